//! What games of every family have: a board, seats, pieces, perhaps dice, and
//! the ways in which things happen and end.

use super::board::Board;
use super::dice::Dice;
use super::ending::{Ending, Endings};
use super::events::EventList;
use super::family::MOST_SEATS;
use super::faults::{Faults, index_of, is_plain_name};
use super::limits::Limits;

#[derive(Debug, PartialEq)]
pub struct Components {
    pub board: Board,
    pub dice: Option<Dice>,
    /// In the order of play.
    pub seats: Vec<String>,
    /// The numbers that can play, the usual one first.
    pub players: Vec<usize>,
    /// How many each seat starts with, on the board or in hand.
    pub pieces: Vec<usize>,
    pub seeds: Option<Seeds>,
    /// For each seat, a bit for every seat that shares its victory.
    pub teams: [u8; MOST_SEATS],
    pub limits: Limits,
    pub events: EventList,
    pub endings: Endings,
}

/// Counters that are all alike, and belong to nobody while they are in play.
#[derive(Debug, PartialEq)]
pub struct Seeds {
    pub total: usize,
    /// Where every hole that starts with any has the same number.
    pub per_hole: Option<usize>,
    /// The stores that the board has, which are not among its cells.
    pub stores: usize,
}

impl Components {
    /// For a game of all these seats, each on its own, with nothing else yet.
    pub fn new(board: Board, seats: Vec<String>, limits: Limits) -> Components {
        Components {
            board,
            dice: None,
            players: vec![seats.len()],
            seats,
            pieces: Vec::new(),
            seeds: None,
            teams: std::array::from_fn(|seat| 1 << seat),
            limits,
            events: EventList::default(),
            endings: Endings::default(),
        }
    }

    pub fn reason(&self, ending: Ending) -> &str {
        self.endings.reason(ending)
    }

    /// `2, 3 or 4`
    pub fn numbers_of_players(&self) -> String {
        let mut numbers: Vec<String> = self.players.iter().map(usize::to_string).collect();
        numbers.sort();
        match numbers.split_last() {
            Some((last, first @ [_, ..])) => format!("{} or {last}", first.join(", ")),
            _ => numbers.concat(),
        }
    }

    /// Whether two seats win together. Each is its own partner.
    pub fn are_partners(&self, seat: u8, other: u8) -> bool {
        self.teams[usize::from(seat)] >> other & 1 != 0
    }

    pub fn seat(&self, name: &str) -> Result<u8, String> {
        index_of("seat", name, &self.seats).map(|seat| seat as u8)
    }
}

/// Whether these can be the names of a game's seats or armies. `reserved` has
/// the words that name a field in a position of its family.
pub fn check_names(
    names: &[String],
    reserved: &[&str],
    setting: &str,
    faults: &mut Faults,
) -> bool {
    let fault = if !(2..=MOST_SEATS).contains(&names.len()) {
        Some(format!(
            "there must be from 2 to {MOST_SEATS}, not {}",
            names.len()
        ))
    } else {
        names.iter().enumerate().find_map(|(index, name)| {
            if !is_plain_name(name)
                || name.contains(char::is_uppercase)
                || reserved.contains(&name.as_str())
                || ["draw", "none"].contains(&name.as_str())
            {
                Some(format!(
                    "`{name}` cannot be a name: use a word in lower case, such as `red`"
                ))
            } else {
                names[..index]
                    .contains(name)
                    .then(|| format!("`{name}` is named twice"))
            }
        })
    };
    faults.take(setting, fault.map_or(Ok(()), Err)).is_some()
}

/// For each of `names`, the other one of its pair.
pub fn pair_up(
    pairs: &[[String; 2]],
    names: &[String],
    setting: &str,
    faults: &mut Faults,
) -> [Option<u8>; MOST_SEATS] {
    let mut other = [None; MOST_SEATS];
    for pair in pairs {
        let found = pair
            .each_ref()
            .map(|name| faults.take(setting, index_of("name", name, names)));
        let [Some(a), Some(b)] = found else { continue };
        let free = a != b && other[a].is_none() && other[b].is_none();
        faults.require(free, setting, "each may stand in one pair only");
        (other[a], other[b]) = (Some(b as u8), Some(a as u8));
    }
    other
}
