//! How a battle ends, apart from what its court decides.

use serde::Deserialize;

use super::cells::Cells;
use super::check::Safety;
use super::compile::Context;
use super::moves::Move;
use super::piece::{Kinds, letter_neighbours, naming};
use super::region::{self, Region};
use super::{Battle, Position};
use crate::rules::ending::{Ending, Endings, Outcome};
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "endings.stalemate",
        &[
            Word::new("draw", "stalemate is a draw").mechanism("stalemate-draws", "Stalemate is a draw"),
            Word::new("stalemated-wins", "a player who is stalemated wins")
                .mechanism("stalemated-wins", "The stalemated player wins"),
            Word::new("stalemated-loses", "a player who is stalemated loses")
                .mechanism("stalemated-loses", "The stalemated player loses"),
            Word::new("forbidden", "no move may leave the opponent stalemated")
                .mechanism("stalemate-forbidden", "A player may not give stalemate"),
        ],
    )
    .about("The default is a draw. A player whose every move is forbidden may make any of them, and draws."),
    Setting::choice(
        "endings.bare_king",
        &[
            Word::new("off", "a bare king plays on"),
            Word::new("wins", "the first player to strip the other down to the king wins")
                .mechanism("bare-king", "Taking all but the king wins"),
            Word::new("reply-draws", "a bared king loses, unless it can at once bare the other, which draws")
                .mechanism("bare-king", "Taking all but the king wins"),
        ],
    )
    .about("Mate is tested first, then the bare king, and stalemate last. Two bare kings draw."),
    Setting::other("endings.bare_despite", "a king counts as bare even with a {value}", letter_neighbours).worded(naming),
    Setting::other("endings.mate_draws_against", "checkmate only draws while the mated side has a {value}", letter_neighbours)
        .worded(naming),
    Setting::other("endings.citadels", "a king that enters the {value} draws the game", |_, _| Vec::new())
        .worded(region::naming)
        .mechanism("citadels", "A king that reaches a citadel draws"),
    Setting::flag("endings.no_forces", "the game ends with no victor when only kings are left, or no king is"),
];

pub const CHECKMATE: Ending = Ending::nth(0);
pub const STALEMATE: Ending = Ending::nth(1);
pub const BARE_KING: Ending = Ending::nth(2);
pub const KING_CAPTURED: Ending = Ending::nth(3);
pub const THRONE: Ending = Ending::nth(4);
pub const ALL_KINGS: Ending = Ending::nth(5);
pub const NO_FORCES: Ending = Ending::nth(6);
pub const CITADEL: Ending = Ending::nth(7);
pub const COUNT: Ending = Ending::nth(8);
pub const EARLY_MATE: Ending = Ending::nth(9);

/// Each ending's name, setting and words, in the order of the constants above.
const ENDINGS: [(&str, &str, &str); 10] = [
    ("checkmate", "king.safety", "checkmate"),
    ("stalemate", "endings.stalemate", "stalemate"),
    ("bare-king", "endings.bare_king", "a bare king"),
    ("king-captured", "king.safety", "the capture of the king"),
    ("throne", "thrones.stake", "a king's reaching a throne"),
    (
        "all-kings",
        "all_kings",
        "the capture of all the other kings",
    ),
    ("no-forces", "endings.no_forces", "lack of forces"),
    ("citadel", "endings.citadels", "a king's reaching a citadel"),
    (
        "count",
        "counting",
        "the end of the count against a bare king",
    ),
    (
        "early-mate",
        "endings.mate_draws_against",
        "a mate that came too early",
    ),
];

pub fn declare() -> Endings {
    let mut endings = Endings::default();
    for (name, setting, words) in ENDINGS {
        endings.add(name, setting, words);
    }
    endings
}

/// The ending with this name, whatever a source calls it.
pub fn named(name: &str) -> Option<Ending> {
    let index = ENDINGS.iter().position(|ending| ending.0 == name)?;
    Some(Ending::nth(index as u8))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub stalemate: Option<Stalemate>,
    pub bare_king: BareKing,
    pub bare_despite: Option<String>,
    pub mate_draws_against: Option<String>,
    pub citadels: Option<String>,
    pub no_forces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stalemate {
    StalematedWins,
    StalematedLoses,
    Draw,
    Forbidden,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BareKing {
    #[default]
    Off,
    Wins,
    ReplyDraws,
}

#[derive(Debug, PartialEq)]
pub struct Conditions {
    stalemate: Stalemate,
    bare_king: BareKing,
    bare_despite: Kinds,
    mate_draws_against: Kinds,
    citadels: Option<Region>,
    no_forces: bool,
    /// A bad throw only loses the turn, so with dice it is mate or stalemate
    /// when no throw would help, and that has to be seen before the throw.
    before_the_throw: bool,
}

impl Conditions {
    pub fn compile(all: &super::settings::Settings, context: &mut Context) -> Conditions {
        let settings = &all.endings;
        let can_be_stuck = all.king.safety == Safety::Check || settings.stalemate.is_some();
        Conditions {
            stalemate: settings.stalemate.unwrap_or(Stalemate::Draw),
            bare_king: settings.bare_king,
            bare_despite: context
                .kinds("endings.bare_despite", &settings.bare_despite)
                .unwrap_or_default(),
            mate_draws_against: (context
                .kinds("endings.mate_draws_against", &settings.mate_draws_against))
            .unwrap_or_default(),
            citadels: context.region("endings.citadels", &settings.citadels),
            no_forces: settings.no_forces,
            before_the_throw: all.dice.is_some() && all.armies.len() == 2 && can_be_stuck,
        }
    }

    #[inline]
    pub fn forbid_stalemate(&self) -> bool {
        self.stalemate == Stalemate::Forbidden
    }
}

impl<C: Cells> Battle<C> {
    /// The outcome that the pieces on the board decide. Without dice, mate and
    /// stalemate are left for whoever next looks for a move.
    #[inline]
    pub(super) fn judge(&self, position: &Position<C>) -> Option<Outcome> {
        let endings = &self.endings;
        if endings.bare_king != BareKing::Off
            && (endings.bare_despite != Kinds::NONE
                || !(position.army(0).several() && position.army(1).several()))
            && let Some(outcome) = self.bared(position)
        {
            return Some(outcome);
        }
        if self.safety == Safety::Capture || self.elimination.is_some() {
            let mut crowned = self.armies().filter(|&army| position.king(army).is_some());
            if let (Some(army), None) = (crowned.next(), crowned.next()) {
                let ending = if self.safety == Safety::Capture {
                    KING_CAPTURED
                } else {
                    CHECKMATE
                };
                return Some(self.by_points(
                    position,
                    Outcome::won(position.court.commander(army), ending),
                ));
            }
        }
        if endings.no_forces {
            let kings = C::gather(position.kings.into_iter().flatten());
            if !kings.any() || kings == position.occupied {
                return Some(self.by_points(position, Outcome::drawn(NO_FORCES)));
            }
        }
        if let Some(citadels) = &endings.citadels
            && self.armies().any(|army| {
                position
                    .king(army)
                    .is_some_and(|cell| citadels.has(army, cell))
            })
        {
            return Some(Outcome::drawn(CITADEL));
        }
        let counted_out = position.rights().moves_left == Some(0);
        if (endings.before_the_throw || counted_out) && !self.has_step(position) {
            return Some(self.without_a_move(position));
        }
        counted_out.then_some(Outcome::drawn(COUNT))
    }

    pub(super) fn is_bare(&self, position: &Position<C>, army: u8) -> bool {
        let counts = |kind| Some(kind) != self.king && !self.endings.bare_despite.has(kind);
        position.king(army).is_some()
            && position.rights().hands[usize::from(army)] == 0
            && !position.kinds(army).any(counts)
    }

    /// Mate is tested first, then the bare king, and stalemate last.
    fn bared(&self, position: &Position<C>) -> Option<Outcome> {
        let (mover, other) = (position.turn, position.turn ^ 1);
        let can_reply = || {
            let mut bares = false;
            self.steps(position, Kinds::ALL, |step| {
                let mut after = position.clone();
                self.apply(&mut after, step, &mut ());
                bares |= self.is_bare(&after, other);
            });
            bares
        };
        match (self.is_bare(position, mover), self.is_bare(position, other)) {
            (false, false) => None,
            _ if self.in_check(position, mover) && !self.has_step(position) => {
                Some(self.without_a_move(position))
            }
            (true, true) => Some(Outcome::drawn(BARE_KING)),
            (true, false) if self.endings.bare_king == BareKing::ReplyDraws && can_reply() => None,
            (true, false) => Some(Outcome::won(other, BARE_KING)),
            (false, true) => Some(Outcome::won(mover, BARE_KING)),
        }
    }

    /// The outcome when the one of two armies that is to move cannot.
    pub(super) fn without_a_move(&self, position: &Position<C>) -> Outcome {
        let (mover, other) = (position.turn, position.turn ^ 1);
        if self.in_check(position, mover) {
            return match position
                .kinds(mover)
                .any(|kind| self.endings.mate_draws_against.has(kind))
            {
                true => Outcome::drawn(EARLY_MATE),
                false => Outcome::won(other, CHECKMATE),
            };
        }
        match self.endings.stalemate {
            Stalemate::StalematedWins => Outcome::won(mover, STALEMATE),
            Stalemate::StalematedLoses => Outcome::won(other, STALEMATE),
            Stalemate::Draw | Stalemate::Forbidden => Outcome::drawn(STALEMATE),
        }
    }

    pub(super) fn stalemates(&self, position: &Position<C>, play: Move) -> bool {
        let mut after = position.clone();
        self.make(&mut after, play, &mut ());
        after.outcome.is_none() && !self.has_step(&after) && !self.in_check(&after, after.turn)
    }

    /// Drops the moves that give stalemate, unless there are no others.
    pub(super) fn drop_stalemates(&self, position: &Position<C>, moves: &mut Vec<Move>) {
        if moves.iter().any(|&play| !self.stalemates(position, play)) {
            moves.retain(|&play| !self.stalemates(position, play));
        }
    }
}
