//! A race's positions and moves in writing.
//!
//! A position gives each army's steps: `south: 0 0 1 9; north: 0 0 0 4; turn:
//! south`. A move gives its hops: `1-9,0-1`, `24-36x2`, `red:24-30`.

mod men;
mod moves;
mod muster;
mod position;

pub use men::read_steps;

use super::Race;
use super::track::Mark;
use crate::rules::faults::index_of;

/// The words that no army may take as its name. A field that is added must have
/// two words, so that no stored ruleset loses its names.
pub const RESERVED: &[&str] = &[
    "turn",
    "throw",
    "result",
    "score",
    "held",
    "commanded",
    "ransomed",
    "captured",
    "hit",
    "run",
];

/// The signs that follow a man that has itself captured, and one that is asleep.
const SIGNS: [char; 2] = ['*', 'z'];

impl Race {
    pub(super) fn army_named(&self, name: &str) -> Result<u8, String> {
        let names: Vec<String> = self.armies.iter().map(|army| army.name.clone()).collect();
        index_of("army", name, &names).map(|army| army as u8)
    }

    /// The sign of this game's mark. A last man needs none.
    fn sign(&self) -> Option<char> {
        match self.mark? {
            Mark::Captor => Some(SIGNS[0]),
            Mark::Asleep => Some(SIGNS[1]),
            Mark::Lone => None,
        }
    }

    /// A word without its signs, and how many of them are this game's.
    fn unsigned<'t>(&self, word: &'t str) -> (&'t str, usize) {
        let plain = word.trim_end_matches(SIGNS);
        let signs = word[plain.len()..]
            .chars()
            .filter(|&sign| Some(sign) == self.sign());
        (plain, signs.count())
    }

    pub(super) fn throw_text(&self, throw: u8) -> &str {
        &self.dice().throws[usize::from(throw)].text
    }
}
