//! Each condition as a setting: its key, its sentence and its neighbours.

use super::condition::{Area, Fact, Kind, Measure, Stage};
use super::counts::Counts;
use super::region;
use crate::rules::components::Components;
use crate::rules::setting::{Given, Mechanism, Neighbour, Setting};

pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// What it says, and for a fact what it says when it is `false`.
    clauses: [&'static str; 2],
}

macro_rules! conditions {
    ($($name:literal $kind:ident($what:expr) $clause:literal $(else $otherwise:literal)?,)*) => {
        /// In the order in which they are tested, the cheapest first.
        pub const KEYS: &[Key] = &[$(Key {
            name: $name,
            kind: Kind::$kind($what),
            clauses: [$clause, concat!("" $(, $otherwise)?)],
        }),*];

        pub const SETTINGS: &[Setting] = &[$(
            Setting::other(
                concat!("*.*.", $name),
                concat!("a part acts only when ", $clause),
                neighbours,
            )
            .worded(sentence)
            .mechanisms(mechanisms)
        ),*];
    };
}

conditions! {
    "holds" Count(Measure::Holds) "the hole holds {value}",
    "in" Area(Area::In) "the hole is {value}",
    "opposite" Count(Measure::Opposite) "the hole opposite holds {value}",
    "behind" Count(Measure::Behind) "the opponent's outer hole in that file holds {value}",
    "next" Count(Measure::Next) "the following hole holds {value}",
    "owner_holes" Count(Measure::OwnerHoles) "the number of holes left to its owner is {value}",
    "from" Area(Area::From) "the seeds came from a hole that is {value}",
    "clockwise" Fact(Fact::Clockwise) "the sowing is clockwise" else "the sowing is anticlockwise",
    "first_lap" Fact(Fact::FirstLap) "it is the first lap of the turn" else "it is a later lap of the turn",
    "resown" Fact(Fact::Resown) "the seeds were just captured" else "the seeds were not just captured",
    "last_seed" Fact(Fact::LastSeed) "the seed is the last in hand" else "the seed is not the last in hand",
    "skipped" Fact(Fact::Skipped) "the last seed has passed over a hole" else "the last seed has passed over no hole",
    "captured" Fact(Fact::Captured) "the player has captured in this turn" else "the player has not captured in this turn",
    "opened_by_capture" Fact(Fact::OpenedByCapture) "the first lap of the turn captures" else "the first lap of the turn captured nothing",
    "last" Count(Measure::Last) "the last seed makes {value}",
    "lifted" Count(Measure::Lifted) "the number of seeds lifted is {value}",
    "last_in" Area(Area::LastIn) "the last seed falls in a hole that is {value}",
    "reached" Area(Area::Reached) "a seed falls in a hole that is {value}",
    "unreached" Area(Area::Unreached) "no seed falls in a hole that is {value}",
    "captures" Fact(Fact::Captures) "the lap captures" else "the lap captures nothing",
    "starves" Fact(Fact::Starves) "the move leaves the opponent nothing to play" else "the move leaves the opponent something to play",
    "turn" Count(Measure::Turn) "the number of the player's turn is {value}",
    "move" Count(Measure::Move) "the number of the move, counting both players', is {value}",
    "round" Count(Measure::Round) "the number of the round is {value}",
    "won" Count(Measure::Won) "the player's store holds {value}",
    "hand" Count(Measure::Hand) "the player has {value} in hand",
    "board" Count(Measure::Board) "the number of seeds in play is {value}",
    "empty" Area(Area::Empty) "every hole that is {value} is empty",
    "occupied" Area(Area::Occupied) "some hole that is {value} has seeds",
    "singles" Area(Area::Singles) "no hole that is {value} has more than one seed",
    "plural" Area(Area::Plural) "some hole that is {value} has more than one seed",
    "took" Area(Area::Took) "the player has just captured from each hole that is {value}",
    "stuck" Fact(Fact::Stuck) "the player cannot move" else "the player can move",
}

impl Key {
    pub fn named(name: &str) -> Option<&'static Key> {
        KEYS.iter().find(|key| key.name == name)
    }

    fn of(given: &Given) -> Option<&'static Key> {
        Key::named(given.path.rsplit('.').next()?)
    }

    pub fn clause(&self, value: &toml::Value) -> String {
        let words = match self.kind {
            Kind::Count(_) => Counts::read(value).map_or(String::new(), |counts| counts.words()),
            Kind::Area(_) => region::words(value.as_str().unwrap_or_default()),
            Kind::Fact(_) => String::new(),
        };
        self.clauses[usize::from(value.as_bool() == Some(false))].replace("{value}", &words)
    }
}

fn sentence(given: &Given) -> String {
    let Some(key) = Key::of(given) else {
        return String::new();
    };
    let (part, at) = (
        given.key(1),
        given.sibling("at").and_then(toml::Value::as_str),
    );
    let subject = match part {
        "capture" => "the capture “{2}” is made only when",
        "claim" => "the claim “{2}” is made only when",
        "relay" => "the relay “{2}” goes on only when",
        "stop" => "the rule “{2}” ends a turn only when",
        "again" => "the rule “{2}” gives another move only when",
        "skip" => "the rule “{2}” skips a hole only when",
        "mark" => "the rule “{2}” marks a hole only when",
        "ban" => "the rule “{2}” forbids a move only when",
        "must" if key.kind.stage() == Stage::State => "the rule “{2}” binds only when",
        "must" => "the rule “{2}” requires that",
        "reverse" => "the rule “{2}” allows the other direction only when",
        "special" => "the special move “{2}” is made only when",
        _ => "the ending “{2}” comes only when",
    };
    let hole = match (part, at) {
        ("ban" | "must" | "reverse" | "special", _) | (_, Some("lift")) => "the hole played",
        ("skip", _) | (_, Some("passing" | "any" | "sown" | "board" | "beside")) => "the hole",
        (_, Some("next")) => "the hole after the last",
        _ => "the last hole",
    };
    let clause = key.clause(given.value);
    match clause
        .strip_prefix("the hole ")
        .filter(|_| key.name != "opposite")
    {
        Some(rest) => format!("{subject} {hole} {rest}"),
        None => format!("{subject} {clause}"),
    }
}

fn neighbours(given: &Given, components: &Components) -> Vec<Neighbour> {
    match Key::of(given).map(|key| key.kind) {
        Some(Kind::Count(_)) => count_neighbours(given, components),
        Some(Kind::Area(_)) => region_neighbours(given, components),
        _ => vec![Neighbour::new(given.value.as_bool() != Some(true))],
    }
}

pub fn count_neighbours(given: &Given, _: &Components) -> Vec<Neighbour> {
    let near = Counts::read(given.value).map_or(Vec::new(), |counts| counts.neighbours());
    near.into_iter().map(Neighbour::new).collect()
}

pub fn region_neighbours(given: &Given, components: &Components) -> Vec<Neighbour> {
    let near = region::neighbours(given.text(), &components.board);
    near.into_iter().map(Neighbour::new).collect()
}

/// A setting's own sentence, with its value worded as a region.
pub fn region_sentence(given: &Given) -> String {
    given
        .setting
        .sentence
        .replace("{value}", &region::words(given.text()))
}

/// Most parts that are all conditions are mechanisms by being there at all.
fn mechanisms(given: &Given) -> Vec<Mechanism> {
    let counts = Counts::read(given.value).ok();
    let is_parity = ["even", "odd"].contains(&given.text());
    let (id, text) = match (given.key(1), Key::of(given).map_or("", |key| key.name)) {
        ("again", _) => ("extra-move", "A sowing may earn another move"),
        ("skip", "in") if given.text() == "origin" => {
            ("skip-origin", "A full circuit skips the emptied hole")
        }
        ("skip", _) => ("skipped-holes", "Some holes are passed over in sowing"),
        ("reverse", _) => (
            "reverse-sowing",
            "Sowing may go the other way on conditions",
        ),
        ("must", "empty") | (_, "starves") => {
            ("feeding", "The opponent must be left seeds to play")
        }
        ("must", "captures") => (
            "compulsory-sowing-capture",
            "A sowing that captures must be chosen",
        ),
        ("ban" | "must", "holds")
            if counts.is_some_and(|counts| counts.has(1) != counts.has(2)) =>
        {
            ("single-seed-limit", "The play of single seeds is limited")
        }
        ("capture", "holds") if is_parity => {
            ("capture-by-parity", "Capture on an even or an odd number")
        }
        ("capture", "holds")
            if counts.is_some_and(|counts| (2..u8::MAX).contains(&counts.most())) =>
        {
            ("capture-by-count", "Capture on making a set number")
        }
        ("capture", "in") if given.text().contains("claim") && !given.text().contains('!') => (
            "raiding-claimed-holes",
            "Seeds are taken from a claimed hole",
        ),
        _ => return Vec::new(),
    };
    vec![Mechanism::new(id, text)]
}
