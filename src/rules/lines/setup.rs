//! The two sides, and the men that they begin with.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::compile::{Builder, Settings};
use super::moves::other_side;
use super::position::{MOST_HEAPS, Piece, Position};
use super::wording::{Names, of_side, side_words};
use crate::rules::board::{Places, region_neighbours};
use crate::rules::setting::Setting;

/// What `first` may say in place of a side's name.
const FIRST_LISTED: &str = "first-listed";
pub const MOST_IN_HAND: u16 = 400;

pub const SETTINGS: &[Setting] = &[
    Setting::label("sides", "the sides are {value}")
        .about("There are two. The first sits at rank 1, so that forward is up the board for it."),
    Setting::label("noun.*", "a piece of the side {1} is called a {value}")
        .worded(|_| String::new())
        .about("Rules and refusals then use that word."),
    Setting::other("first", "{value} moves first", other_side)
        .worded(|given| {
            let listed = given.get("sides").and_then(|sides| sides.get(0)?.as_str());
            let side = listed
                .filter(|_| given.text() == FIRST_LISTED)
                .unwrap_or(given.text());
            format!("{} moves first", side_words(given, side))
        })
        .about("It is a side's name, or `first-listed`, which is the default."),
    Setting::other(
        "men.*.start",
        "the side {1} starts with men on {value}",
        region_neighbours,
    )
    .worded(of_side)
    .about("It is a region."),
    Setting::number(
        "men.*.heap",
        "the side {1} starts with {value} men in a heap on each of its places",
    )
    .worded(of_side)
    .mechanism("heaps", "Men start in heaps")
    .about("Only the top man moves or is captured, and no man moves onto a heap."),
    Setting::number("men.*.hand", "the side {1} starts with {value} in hand").worded(of_side),
    Setting::other(
        "men.*.king",
        "the side {1} starts with a king on {value}",
        region_neighbours,
    )
    .worded(of_side),
    Setting::number(
        "men.*.kings_in_hand",
        "the side {1} starts with {value} king in hand",
    )
    .worded(of_side),
    Setting::label("kings.name", "a king is called a {value}")
        .worded(|_| String::new())
        .about("In notation it is still `K`."),
];

/// What one side begins with.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Men {
    start: Option<String>,
    heap: Option<u8>,
    hand: u16,
    king: Option<String>,
    kings_in_hand: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kings {
    name: Option<String>,
}

impl Builder<'_> {
    pub fn start(&mut self, men: &BTreeMap<String, Men>, first: Option<&str>) -> Position {
        let mut position = Position::default();
        position.number = 1;
        let first = first.filter(|&first| first != FIRST_LISTED);
        position.side = self.side("first", first).unwrap_or(0) as u8;
        for (name, men) in men {
            if let Some(side) = self.side(&format!("men.{name}"), Some(name)) {
                self.set_out(&mut position, side, men);
            }
        }
        position
    }

    fn set_out(&mut self, position: &mut Position, side: usize, men: &Men) {
        let path = format!("men.{}", self.components.seats[side]);
        for (key, list, piece) in [
            ("start", &men.start, Piece::Man),
            ("king", &men.king, Piece::King),
        ] {
            let places = self.region(&path, key, list).unwrap_or(Places::NONE);
            if let Some(twice) = (places & position.occupied()).iter().next() {
                let name = self.components.board.name(twice);
                self.fault(&path, key, format!("{name} has a piece on it already"));
            }
            places
                .iter()
                .for_each(|cell| position.put(side, piece, cell));
        }
        let under = men.heap.map_or(Some(0), |height| height.checked_sub(1));
        let heaped = |under| {
            (position.men[side] - position.kings)
                .iter()
                .all(|cell| position.heap_up(cell, under).is_some())
        };
        if under != Some(0) && !under.is_some_and(heaped) {
            self.fault(
                &path,
                "heap",
                format!("there may be up to {MOST_HEAPS} heaps, each of 1 man or more"),
            );
        }
        position.hand[side] = [men.hand, men.kings_in_hand];
        if men.hand.max(men.kings_in_hand) > MOST_IN_HAND {
            self.fault(
                &path,
                "hand",
                format!("a side may have up to {MOST_IN_HAND} in hand"),
            );
        }
    }

    pub fn names(&mut self, settings: &Settings) -> Names {
        for name in settings.noun.keys() {
            self.side(&format!("noun.{name}"), Some(name));
        }
        let noun = |side: usize| {
            let side = &self.components.seats[side];
            (settings.noun.get(side).cloned()).unwrap_or_else(|| format!("{side} piece"))
        };
        Names {
            men: [noun(0), noun(1)],
            king: settings.kings.name.as_deref().unwrap_or("king").to_owned(),
        }
    }
}
