//! Writes records for other programs, one file a format. Every writer takes
//! one record at a time, so that memory does not grow with the catalogue.

pub mod atomic;
mod column;
pub mod csv;
pub mod geojson;
pub mod json;
pub mod package;
pub mod quotation;

use crate::evidence::game::Game;
use crate::evidence::place::Placement;
use crate::evidence::record::Record;

/// A record, with what the catalogue has worked out about it.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub record: &'a Record,
    pub placement: &'a Placement,
    /// The ids of the rulesets that it links to.
    pub rulesets: &'a [String],
    /// Its game, where the output tells of it.
    pub game: Option<&'a Game>,
}
