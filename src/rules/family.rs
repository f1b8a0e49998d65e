//! What every family of games provides.

use rand::RngExt;
use serde::de::DeserializeOwned;

use super::components::Components;
use super::ending::Outcome;
use super::events::Log;
use super::faults::Faults;
use super::scene::{Advice, Frame, Gesture, Scene};
use super::setting::Setting;
use crate::evidence::claim::{Demonstration, Roles};

pub const MOST_SEATS: usize = 4;

/// The generator behind every throw and random choice, so that a seed repeats.
pub type Random = rand_chacha::ChaCha8Rng;

/// The mechanics of a family. Positions are small, and a throw is an explicit
/// step, so that nothing here is random unless it is handed a generator.
pub trait Family: Sync {
    type Position: Clone + PartialEq + Send + Sync;
    /// The whole play of one throw.
    type Move: Copy + PartialEq + Send;

    fn components(&self) -> &Components;

    /// `players` is one of the components' numbers of players.
    fn start(&self, players: usize) -> Self::Position;

    /// What comes next. A seat that is to move may turn out to have no move,
    /// and the game then ends as [`Family::stuck`] says.
    fn turn(&self, position: &Self::Position) -> Turn;

    fn stuck(&self, position: &Self::Position) -> Outcome;

    /// Records the throw that has this index among the dice's throws.
    fn throw(&self, position: &mut Self::Position, throw: u8);

    /// The throw that is waiting to be played.
    fn thrown(&self, position: &Self::Position) -> Option<u8>;

    /// Replaces `moves` with the legal ones, no two of which reach the same
    /// position unless they sow different holes. A seat must be to move.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    fn count_moves(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> usize {
        self.moves(position, scratch);
        scratch.len()
    }

    fn can_move(&self, position: &Self::Position) -> bool {
        self.count_moves(position, &mut Vec::new()) > 0
    }

    /// One of the legal moves, each as likely as any other.
    fn sample(
        &self,
        position: &Self::Position,
        random: &mut Random,
        scratch: &mut Vec<Self::Move>,
    ) -> Option<Self::Move> {
        self.moves(position, scratch);
        pick(scratch.len(), random).map(|index| scratch[index])
    }

    /// Makes a legal move, and tells `log` what happens in it. Returns whether
    /// no earlier position can come again, so that the limits count afresh.
    fn play(&self, position: &mut Self::Position, play: Self::Move, log: &mut impl Log) -> bool;

    #[inline]
    fn after(&self, position: &Self::Position, play: Self::Move) -> Self::Position {
        let mut after = position.clone();
        self.play(&mut after, play, &mut ());
        after
    }

    /// Is called when play has gone round or stood still for as long as the limits
    /// allow. Returns whether the game has a rule of its own for that, now applied.
    fn deadlock(&self, _position: &mut Self::Position, _log: &mut impl Log) -> bool {
        false
    }

    /// Equal for equal positions, and for others next to never.
    fn key(&self, position: &Self::Position) -> u64;

    /// A rough guess at how well each seat stands, where 100 is a clear edge.
    /// A seat that is not playing has none.
    fn evaluate(&self, position: &Self::Position) -> [Option<i32>; MOST_SEATS];

    /// What a move wins at once, on the same scale. A search tries it first.
    fn gain(&self, _position: &Self::Position, _play: Self::Move) -> i32 {
        0
    }

    /// Stakes or points by seat, in games that keep them.
    fn scores(&self, _position: &Self::Position) -> Option<[u16; MOST_SEATS]> {
        None
    }
}

/// How a family is written in a ruleset. Two sets of settings that compile to
/// equal games are the same rules, so neither is a neighbour of the other.
pub trait Compile: PartialEq + Sized {
    type Settings: DeserializeOwned;

    /// Every setting, as each of the family's mechanisms declares its own.
    const SETTINGS: &[&[Setting]];
    /// The setting, or table of them, that says how many play.
    const SEATS: &str;
    /// The one that says how many pieces or seeds there are.
    const PIECES: &str;

    fn compile(settings: Self::Settings, faults: &mut Faults) -> Option<Self>;
}

/// A family in words and pictures.
pub trait Notation: Family {
    fn write_position(&self, position: &Self::Position) -> String;
    fn read_position(&self, text: &str) -> Result<Self::Position, String>;
    fn write_move(&self, position: &Self::Position, play: Self::Move) -> String;

    /// The legal move that `text` names. Its parts may come in another order
    /// than in the list of moves.
    fn read_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Refusal>;

    /// The legal moves in every order in which their parts can be played.
    fn orderings(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// A move as the hand makes it, one piece at a time. A pass has no gesture.
    fn gestures(&self, position: &Self::Position, play: Self::Move) -> Vec<Gesture>;

    /// The position after the first `gestures` of a move.
    fn midway(
        &self,
        position: &Self::Position,
        play: Self::Move,
        gestures: usize,
    ) -> Self::Position;

    fn scene(&self, position: &Self::Position) -> Scene;

    /// The moments of a move that is too long to follow from its result alone.
    fn frames(&self, _position: &Self::Position, _play: Self::Move) -> Vec<Frame> {
        Vec::new()
    }

    /// What the seat to move should know. Its throw, if any, has been made.
    fn advice(&self, _position: &Self::Position) -> Vec<Advice> {
        Vec::new()
    }

    /// `wanted` and what is really so, both spelt alike so that they can be
    /// compared. `army` names an army, or another field that the family knows.
    fn muster(
        &self,
        position: &Self::Position,
        army: &str,
        wanted: &str,
    ) -> Result<[String; 2], String>;

    /// A demonstration in this game's own letters, given the role that its
    /// claim means by each of its own. It fails if the game lacks one of them.
    fn adapt(&self, shown: &Demonstration, _roles: &Roles) -> Result<Demonstration, String> {
        Ok(shown.clone())
    }

    /// What the JSON of a position has in this family alone.
    fn details(&self, _position: &Self::Position) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }
}

/// An index below `count`, if there is one.
#[inline]
pub fn pick(count: usize, random: &mut Random) -> Option<usize> {
    match count {
        0 => None,
        1 => Some(0),
        _ => Some(random.random_range(0..count as u32) as usize),
    }
}

/// Spreads the bits of a word, for hashing (the finaliser of SplitMix64).
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Adds a word to a hash, by folding the two halves of a product together.
#[inline]
pub fn fold(key: u64, word: u64) -> u64 {
    let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_add(word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Throw(u8),
    Move(u8),
    Over(Outcome),
}

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub why: String,
    /// The setting that forbids it, which leads to a rule and its source.
    pub setting: Option<String>,
    /// The text is no move of this game at all, legal or not.
    pub unreadable: bool,
}

impl Refusal {
    pub fn by(setting: impl Into<String>, why: impl Into<String>) -> Refusal {
        let setting = Some(setting.into());
        Refusal {
            setting,
            ..Refusal::plain(why)
        }
    }

    pub fn plain(why: impl Into<String>) -> Refusal {
        Refusal {
            why: why.into(),
            setting: None,
            unreadable: false,
        }
    }

    pub fn unreadable(why: impl Into<String>) -> Refusal {
        Refusal {
            unreadable: true,
            ..Refusal::plain(why)
        }
    }
}
