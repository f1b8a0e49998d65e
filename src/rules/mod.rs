//! Rulesets and the families of game that they compile to.
//!
//! A [`Ruleset`] is what was written. With its readings chosen it compiles to
//! a [`Game`], and a [`Match`] is that game being played.

mod alteration;
mod battle;
mod bits;
mod board;
mod comparable;
mod components;
mod dice;
mod ending;
mod equipment;
mod events;
mod examine;
mod families;
mod family;
mod faults;
mod fields;
mod game;
mod game_match;
mod limits;
mod lines;
mod race;
mod ruleset;
mod scene;
mod seen;
mod setting;
mod sowing;
mod state;
mod trial;

pub use alteration::Alteration;
pub use battle::ByWidth;
pub use board::{Board, Cell, Line, Mark, Shape, Style, distance};
pub use comparable::Comparable;
pub use ending::{Ending, Outcome};
pub use equipment::compare_equipment;
pub use events::{Event, Events};
pub use examine::examine;
pub(crate) use families::by_family;
pub use families::{ByFamily, FamilyName};
pub use family::{Family, MOST_SEATS, Notation, Random, Turn};
pub use game::{Game, InForce};
pub use game_match::{Draft, Entry, EntryKind, Illegal, Match};
pub use limits::Limit;
pub use ruleset::{
    Basis, Choice, Error, Header, Reading, Rule, Ruleset, Standing, paragraph, sentence,
};
pub use scene::{
    Action, End, Frame, Gesture, Hole, Labels, Piece, Place, Scene, Store, Surface, Tag, Tray,
};
pub use setting::Mechanism;
#[cfg(test)]
pub use setting::{Given, Setting, Values, leaves};
pub use state::GameState;
pub use trial::{Trial, adapt, demonstrate};
