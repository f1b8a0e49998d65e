//! Each condition as a setting: its key, its sentence and its neighbours.

use super::condition::{Area, Fact, Kind, Measure, Stage};
use super::counts::Counts;
use super::region;
use crate::rules::components::Components;
use crate::rules::setting::{Given, Mechanism, Neighbour, Setting, Values};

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
    "across" Count(Measure::Across) "the opponent's holes in that file together hold {value}",
    "next" Count(Measure::Next) "the following hole holds {value}",
    "after_next" Count(Measure::AfterNext) "the second hole onward holds {value}",
    "owner_holes" Count(Measure::OwnerHoles) "the number of holes left to its owner is {value}",
    "from" Area(Area::From) "the seeds came from a hole that is {value}",
    "clockwise" Fact(Fact::Clockwise) "the sowing is clockwise" else "the sowing is anticlockwise",
    "resown" Fact(Fact::Resown) "the seeds were just captured" else "the seeds were not just captured",
    "relayed" Fact(Fact::Relayed) "the turn has had a relay" else "the turn has had no relay",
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
        let clause = match (self.name, words.as_str()) {
            ("turn", "1") => "it is the player's first turn",
            ("turn", "at least 2") => "the player's first turn is past",
            ("move", "1") => "it is the very first move",
            ("move", "at least 2") => "the very first move is past",
            _ => self.clauses[usize::from(value.as_bool() == Some(false))],
        };
        smooth(&clause.replace("{value}", &words))
    }
}

fn smooth(clause: &str) -> String {
    (clause.replace("hole that is on ", "hole on "))
        .replace("hole that is in ", "hole in ")
        .replace("hole that is one that", "hole that")
}

/// How many entries the table at `path` has.
fn size(given: &Given, path: &str) -> usize {
    let table = given.get(path).and_then(toml::Value::as_table);
    table.map_or(0, toml::Table::len)
}

/// A part's name is left out of a clause where it is the only one of its kind.
fn unnamed(given: &Given, clause: &str) -> String {
    let part = given.path.split('.').next().unwrap_or_default();
    let named = clause.find(" “{").zip(clause.find("}”"));
    match named.filter(|_| size(given, part) == 1) {
        Some((from, to)) => [&clause[..from], &clause[to + "}”".len()..]].concat(),
        None => clause.to_owned(),
    }
}

/// The sentence of a part's own setting.
pub fn part_sentence(given: &Given) -> String {
    let words = match given.setting.values {
        Values::Choice(words) => words,
        _ => &[],
    };
    let chosen = words.iter().find(|word| word.word == given.text());
    let clause = unnamed(
        given,
        chosen.map_or(given.setting.sentence, |word| word.sentence),
    );
    let clause = (clause.replace("at the ending the player", "the player then"))
        .replace(
            "at the ending play stops and the seeds are",
            "the seeds are then",
        )
        .replace("at the ending the game is", "the game is then");
    match given.value.as_bool() {
        Some(false) => format!("it is not so that {clause}"),
        _ => clause,
    }
}

fn sentence(given: &Given) -> String {
    let Some(key) = Key::of(given) else {
        return String::new();
    };
    let part = given.key(1);
    let modifiers = ["if_able", "optional", "turns_back"].map(|key| given.sibling(key));
    let entries = size(given, &format!("{part}.{}", given.key(2)));
    let is_alone = entries == 1 + modifiers.iter().flatten().count();
    let subject = match (part, is_alone) {
        ("capture", _) => "the capture “{2}” is made only when",
        ("claim", _) => "the claim “{2}” is made only when",
        ("relay", _) => "the relay “{2}” goes on only when",
        ("special", _) => "the special move “{2}” is made only when",
        ("stop", true) => "the sowing stops when",
        ("stop", _) => "the stop “{2}” comes only when",
        ("again", true) => "the player moves again when",
        ("again", _) => "the extra move “{2}” is given only when",
        ("skip", true) => "a hole is skipped when",
        ("skip", _) => "the skipping “{2}” of a hole comes only when",
        ("mark", true) => "a hole is marked when",
        ("mark", _) => "the mark “{2}” is made only when",
        ("ban", true) => "a move is forbidden when",
        ("ban", _) => "the ban “{2}” on a move applies only when",
        ("must", _) if key.kind.stage() == Stage::State => {
            "the duty “{2}” in choosing a move applies only when"
        }
        ("must", true) => "a move is allowed only if",
        ("must", _) => "the duty “{2}” is to choose a move so that",
        ("reverse", _) => "the reverse sowing “{2}” is allowed only when",
        (_, _) if entries == 2 && size(given, part) == 1 => "play ends when",
        _ => "the ending “{2}” comes only when",
    };
    let hole = match (part, given.sibling("at").and_then(toml::Value::as_str)) {
        ("ban" | "must" | "reverse" | "special", _) | (_, Some("lift")) => "the hole played",
        ("skip", _) => "it",
        (_, Some("passing" | "any" | "sown" | "board" | "beside")) => "the hole",
        (_, Some("next")) => "the hole after the last",
        _ => "the last hole",
    };
    let (subject, clause) = (unnamed(given, subject), key.clause(given.value));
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
    let mut near = region::neighbours(given.text(), &components.board);
    // An ending that favours nobody is the same from either side.
    let result = given.sibling("result").and_then(toml::Value::as_str);
    if matches!(result, Some("count" | "draw"))
        && size(given, &format!("end.{}", given.key(2))) == 2
    {
        let side = |text: &str| text.replace("opponent", "own");
        near.retain(|other| other.as_str().map(side) != Some(side(given.text())));
    }
    near.into_iter().map(Neighbour::new).collect()
}

/// A setting's own sentence, with its value worded as a region.
pub fn region_sentence(given: &Given) -> String {
    let clause = unnamed(given, given.setting.sentence);
    smooth(&clause.replace("{value}", &region::words(given.text())))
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
