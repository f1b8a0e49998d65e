//! Sets of kinds, their letters, and a piece on the board in one byte.

use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour};

/// From 1, so that no piece is 0.
pub type KindId = u8;

pub const MOST_KINDS: usize = 15;

/// A set of kinds, with bit 0 standing for "no kind".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const ALL: Kinds = Kinds(u16::MAX);

    pub fn of(kind: KindId) -> Kinds {
        Kinds(1 << kind)
    }

    #[inline]
    pub fn has(self, kind: KindId) -> bool {
        self.0 >> kind & 1 != 0
    }

    pub fn with(self, others: Kinds) -> Kinds {
        Kinds(self.0 | others.0)
    }

    pub fn without(self, others: Kinds) -> Kinds {
        Kinds(self.0 & !others.0)
    }

    pub fn each(self) -> impl Iterator<Item = KindId> {
        let sets = std::iter::successors(Some(self.0), |set| Some(set & set.wrapping_sub(1)));
        sets.take_while(|&set| set != 0)
            .map(|set| set.trailing_zeros() as KindId)
    }
}

impl FromIterator<KindId> for Kinds {
    fn from_iter<I: IntoIterator<Item = KindId>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |set, kind| set | 1 << kind))
    }
}

/// The letters of a game's kinds, in order.
#[derive(Debug, PartialEq)]
pub struct Letters(pub Vec<char>);

impl Letters {
    pub fn kind(&self, letter: char) -> Result<KindId, String> {
        let index = self.0.iter().position(|&known| known == letter);
        index.map(|index| index as KindId + 1).ok_or_else(|| {
            let known: String = self.0.iter().flat_map(|&letter| [' ', letter]).collect();
            format!(
                "`{}` is no piece of this game, whose pieces are{known}",
                letter.escape_debug()
            )
        })
    }

    pub fn one(&self, text: &str) -> Result<KindId, String> {
        self.kind(
            text.parse()
                .map_err(|_| format!("`{text}` should be the letter of one piece"))?,
        )
    }

    pub fn kinds(&self, letters: &str) -> Result<Kinds, String> {
        letters
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(|letter| self.kind(letter))
            .collect()
    }
}

/// The pieces that a setting's letters name: `Horse, Boat or Pawn`.
pub fn names(given: &Given, letters: &str, last_joint: &str) -> String {
    let name = |letter: char| {
        let name = given.get(&format!("pieces.{letter}.name"));
        name.and_then(|name| name.as_str())
            .map_or(letter.to_string(), str::to_owned)
    };
    let names: Vec<String> = letters
        .chars()
        .filter(char::is_ascii_uppercase)
        .map(name)
        .collect();
    match names.split_last() {
        None => "nothing".to_owned(),
        Some((last, [])) => last.clone(),
        Some((last, first)) => format!("{} {last_joint} {last}", first.join(", ")),
    }
}

/// A setting's sentence, with the pieces that it names in place of `{value}`.
pub fn naming(given: &Given) -> String {
    filled(
        given.setting.sentence,
        "{value}",
        &names(given, given.text(), "or"),
    )
}

/// A sentence with a name in one of its places, and `an` for `a` if it needs that.
pub fn filled(sentence: &str, place: &str, name: &str) -> String {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U', 'a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    let sentence = sentence.replace(&format!(" a {place}"), &format!(" {article} {place}"));
    sentence.replace(place, name)
}

/// The letters with each left out, and with one added: the soldier's, as the
/// commonest piece, or else the first that is not the king's.
pub fn other_letters(given: &Given, letters: &str) -> Vec<String> {
    let text = |path: &str| given.get(path).and_then(|value| value.as_str());
    let pieces = given.get("pieces").and_then(|pieces| pieces.as_table());
    let absent = pieces
        .into_iter()
        .flat_map(|pieces| pieces.keys())
        .filter(|letter| {
            // Nothing is promoted to itself.
            let itself = given
                .path
                .starts_with(&format!("pieces.{letter}.promotion"));
            !letters.contains(letter.as_str())
                && !itself
                && text("king.piece") != Some(letter.as_str())
        });
    let added =
        absent.min_by_key(|letter| text(&format!("pieces.{letter}.role")) != Some("soldier"));
    let fewer = letters
        .chars()
        .filter(char::is_ascii_uppercase)
        .map(|letter| letters.replace(letter, ""));
    fewer
        .chain(added.map(|letter| format!("{letters}{letter}")))
        .collect()
}

pub fn letter_neighbours(given: &Given, _: &Components) -> Vec<Neighbour> {
    let others = other_letters(given, given.text()).into_iter();
    others
        .filter(|letters| !letters.trim().is_empty())
        .map(Neighbour::new)
        .collect()
}

/// Kind, army and state, packed so that it can index tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    pub const NONE: Piece = Piece(0);
    const TURNED: u8 = 1 << 6;
    const FRESH: u8 = 1 << 7;

    #[inline]
    pub fn new(army: u8, kind: KindId) -> Piece {
        Piece(army << 4 | kind)
    }

    pub fn from_index(index: usize) -> Piece {
        Piece(index as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn kind(self) -> KindId {
        self.0 & 15
    }

    #[inline]
    pub fn army(self) -> u8 {
        self.0 >> 4 & 3
    }

    /// It faces the other way from its army.
    #[inline]
    pub fn is_turned(self) -> bool {
        self.0 & Piece::TURNED != 0
    }

    /// It still has its special first move, or its privilege.
    #[inline]
    pub fn is_fresh(self) -> bool {
        self.0 & Piece::FRESH != 0
    }

    #[inline]
    pub fn turned_if(self, turns: bool) -> Piece {
        Piece(self.0 ^ (Piece::TURNED * u8::from(turns)))
    }

    #[inline]
    pub fn fresh(self, fresh: bool) -> Piece {
        Piece(self.0 & !Piece::FRESH | (Piece::FRESH * u8::from(fresh)))
    }
}
