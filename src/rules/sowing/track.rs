//! The track, the sides and the stores as a ruleset writes them.

use serde::Deserialize;

use super::holes::{Hole, Holes};
use super::layout::cells;
use crate::rules::board::{Board, Cell};
use crate::rules::components::Components;
use crate::rules::family::MOST_SEATS;
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::number("holes.players", "{value} play")
        .about("From 2 to 4. With more than two, each has an equal run of the track unless `holes.sides` says otherwise."),
    Setting::other("holes.track", "the first player's seeds follow the track {value}", backwards)
        .about("Written in the direction that counts as anticlockwise, and turned round for the second player. Two rows make one loop, and four rows make a loop for each player, without this setting."),
    Setting::other("holes.sides", "the first player's side is {value}", shorter)
        .worded(|given| match given.value.is_array() {
            true => "the players' sides are, in order, {value}".to_owned(),
            false => given.setting.sentence.to_owned(),
        })
        .about("One list of holes, which is turned round for the second player, or a list for each player. By default a side is the nearer half of the rows."),
    Setting::number("stores.count", "the board has {value} stores")
        .about("Without it, captured seeds are kept beside the board. They count alike."),
    Setting::choice("stores.sown", &[
        Word::new("own", "a player sows into his own store as he passes it")
            .mechanism("sown-stores", "Stores are sown into"),
        Word::new("all", "a player sows into every store that he passes")
            .mechanism("sown-stores", "Stores are sown into"),
    ]),
    Setting::choice("stores.end", &[
        Word::new("right", "a player's store is on his right"),
        Word::new("left", "a player's store is on his left"),
    ])
    .about("The default is `right`."),
];

fn backwards(given: &Given, components: &Components) -> Vec<Neighbour> {
    let track = cells(&components.board, given.text()).unwrap_or_default();
    let back = track.into_iter().rev().map(Cell::from);
    vec![Neighbour::new(components.board.names(back))]
}

fn shorter(given: &Given, components: &Components) -> Vec<Neighbour> {
    let side = cells(&components.board, given.text()).unwrap_or_default();
    let without = |end: &Hole| {
        let rest = side.iter().filter(|&hole| hole != end);
        Neighbour::new(components.board.names(rest.map(|&hole| Cell::from(hole))))
    };
    side.first()
        .into_iter()
        .chain(side.last())
        .map(without)
        .collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub players: Option<u8>,
    track: Option<String>,
    sides: Option<Sides>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a list of holes, or one for each player")]
enum Sides {
    First(String),
    Each(Vec<String>),
}

impl Settings {
    pub fn track(&self, board: &Board) -> Result<Vec<Hole>, String> {
        let track = match (&self.track, board.ranks) {
            (Some(track), _) => cells(board, track)?,
            (None, 1) => cells(board, "a1-z1")?,
            (None, 2 | 4) => cells(board, "a1-z1 z2-a2")?,
            (None, _) => return Err("a board of this many rows needs its track".to_owned()),
        };
        let is_loop = track.len() >= 2 && Holes::from_iter(track.clone()).len() == track.len();
        let fault = "a track has at least two holes, and none of them twice";
        is_loop.then_some(track).ok_or(fault.to_owned())
    }

    pub fn homes(
        &self,
        board: &Board,
        track: &[Hole],
        turned: &[Vec<Hole>],
    ) -> Result<[Holes; MOST_SEATS], String> {
        let seats = turned.len();
        let for_each = |first: Vec<Hole>| -> Vec<Vec<Hole>> {
            let turn = |turned: &Vec<Hole>| {
                first
                    .iter()
                    .map(|&hole| turned[usize::from(hole)])
                    .collect()
            };
            turned.iter().map(turn).collect()
        };
        let is_near = |&hole: &Hole| board.place(hole.into()).1 < i32::from(board.ranks / 2);
        let sides = match &self.sides {
            Some(Sides::First(list)) => for_each(cells(board, list)?),
            Some(Sides::Each(lists)) => {
                (lists.iter().map(|list| cells(board, list))).collect::<Result<_, _>>()?
            }
            None if seats == 2 && board.ranks > 1 => {
                for_each((0..board.size() as Hole).filter(is_near).collect())
            }
            None if track.len().is_multiple_of(seats) => track
                .chunks(track.len() / seats)
                .map(<[Hole]>::to_vec)
                .collect(),
            None => {
                return Err(format!(
                    "{} holes cannot be shared among {seats}",
                    track.len()
                ));
            }
        };
        if sides.len() != seats || sides.iter().any(Vec::is_empty) {
            return Err(format!("each of the {seats} players needs some holes"));
        }
        let mut homes = [Holes::NONE; MOST_SEATS];
        for (seat, side) in sides.into_iter().enumerate() {
            let side = Holes::from_iter(side);
            if homes.iter().any(|home| home.meets(side)) {
                return Err("no hole may be on two sides".to_owned());
            }
            homes[seat] = side;
        }
        Ok(homes)
    }
}
