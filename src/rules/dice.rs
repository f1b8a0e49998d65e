//! Dice, cowries and sticks: every throw, with its true odds.

use rand::RngExt;
use serde::Deserialize;
use toml::Value;

use super::components::Components;
use super::family::Random;
use super::faults::Faults;
use super::setting::{Given, Mechanism, Neighbour, Setting, list};
use crate::evidence::text::quoted;

const MOST_DICE: usize = 4;
const MOST_FACES: usize = 20;
const MOST_LOTS: u8 = 10;
const MOST_THROWS: usize = 250;

pub const SETTINGS: &[Setting] = &[
    Setting::label("dice.name", "the things thrown are called {value}").worded(|_| String::new()),
    Setting::number("dice.count", "{value} like dice are thrown").worded(|given| {
        match given.value.as_integer() {
            Some(1) => "one die is thrown".to_owned(),
            _ => format!("{{value}} {} are thrown", called(given, "dice")),
        }
    }),
    Setting::numbers("dice.faces", "a die bears {value}")
        .mechanisms(|given| Vec::from_iter(kind_of_die(given))),
    Setting::number("dice.lots", "{value} two-sided lots are thrown")
        .worded(|given| format!("{{value}} {} are thrown", called(given, "two-sided lots")))
        .mechanisms(kind_of_lots)
        .about("The throw is the number that fall face up, each with even odds."),
    Setting::other(
        "dice.unlike",
        "dice that differ are thrown",
        one_more_or_fewer,
    )
    .worded(unlike_words)
    .mechanisms(kind_of_lots)
    .about("It lists the faces of each, and a throw keeps their order."),
];

fn called<'r>(given: &Given<'r>, otherwise: &'r str) -> &'r str {
    let name = given.sibling("name").and_then(Value::as_str);
    name.unwrap_or(otherwise)
}

fn kind_of_die(given: &Given) -> Option<Mechanism> {
    match given.value.as_array()?.len() {
        4 => Some(Mechanism::new("four-sided-dice", "Dice with four faces")),
        6 => Some(Mechanism::new("six-sided-dice", "Dice with six faces")),
        _ => None,
    }
}

/// Only their name tells shells from sticks, for both fall in two ways.
fn kind_of_lots(given: &Given) -> Vec<Mechanism> {
    let kinds = [
        (
            "cowr",
            Mechanism::new("cowries", "Cowrie shells are thrown"),
        ),
        (
            "stick",
            Mechanism::new("stick-dice", "Two-sided sticks are thrown"),
        ),
        (
            "knuckle",
            Mechanism::new("knucklebones", "Knucklebones are thrown"),
        ),
    ];
    let named = |(word, kind)| called(given, "").contains(word).then_some(kind);
    kinds.into_iter().filter_map(named).collect()
}

fn unlike_words(given: &Given) -> String {
    let each = given.value.as_array().map_or(&[][..], Vec::as_slice);
    let (count, name) = (each.len(), called(given, "dice"));
    if each.iter().all(|faces| *faces == Value::from(vec![0, 1])) {
        return format!("{count} {name} are thrown, each of which is told from the others");
    }
    let faces: Vec<String> = each
        .iter()
        .map(|faces| format!("one with {}", list(faces)))
        .collect();
    format!("{count} {name} are thrown, {}", faces.join(", and "))
}

fn one_more_or_fewer(given: &Given, _: &Components) -> Vec<Neighbour> {
    let each = given.value.as_array().map_or(&[][..], Vec::as_slice);
    let more = each
        .last()
        .map(|last| [each, std::slice::from_ref(last)].concat());
    Neighbour::each_left_out(each)
        .chain(more.map(Neighbour::new))
        .collect()
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// What they are called: `cowries`.
    name: Option<String>,
    count: Option<u8>,
    faces: Option<Vec<u8>>,
    /// Two-sided lots, of which the number that fall face up is counted.
    lots: Option<u8>,
    /// Dice that differ, each by its faces. Their order matters.
    unlike: Option<Vec<Vec<u8>>>,
}

#[derive(Debug, PartialEq)]
pub struct Dice {
    pub name: String,
    /// How many things are thrown.
    pub count: usize,
    /// The faces of one die, where all are alike and numbered.
    pub faces: Option<Vec<u8>>,
    pub throws: Vec<Throw>,
    ordered: bool,
    /// The index of the throw for each equally likely way they can fall.
    falls: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Throw {
    /// The highest first; for lots, the one number that fell face up.
    pub faces: Vec<u8>,
    /// In how many of the equally likely ways it falls.
    pub weight: u32,
    pub text: String,
}

impl Dice {
    pub fn compile(settings: &Settings, faults: &mut Faults) -> Option<Dice> {
        Dice::compile_in_order(settings, false, faults)
    }

    /// With `ordered`, like dice too are told apart, as when each of two players
    /// throws one.
    pub fn compile_in_order(
        settings: &Settings,
        ordered: bool,
        faults: &mut Faults,
    ) -> Option<Dice> {
        let each = faults.take("dice", settings.each())?;
        let mut dice = Dice {
            name: settings.name.clone().unwrap_or_else(|| "dice".to_owned()),
            count: each.len(),
            faces: settings.faces.clone(),
            throws: Vec::new(),
            ordered: ordered || settings.unlike.is_some(),
            falls: Vec::new(),
        };
        let mut falls = falls(&each);
        for fall in &mut falls {
            if settings.lots.is_some() {
                *fall = vec![fall.iter().sum()];
            } else if !dice.ordered {
                fall.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        falls.sort_unstable();
        for same in falls.chunk_by(|a, b| a == b) {
            if dice.throws.len() == MOST_THROWS {
                faults.add(
                    "dice",
                    format!(
                        "these dice have over {MOST_THROWS} different throws, which is the limit"
                    ),
                );
                return None;
            }
            let index = dice.throws.len() as u8;
            dice.falls.extend(same.iter().map(|_| index));
            let faces: Vec<String> = same[0].iter().map(u8::to_string).collect();
            dice.throws.push(Throw {
                faces: same[0].clone(),
                weight: same.len() as u32,
                text: faces.join(","),
            });
        }
        Some(dice)
    }

    /// One lot, which falls as `1` or `2`.
    pub fn lot() -> Dice {
        let settings = Settings {
            name: Some("lot".to_owned()),
            faces: Some(vec![1, 2]),
            ..Settings::default()
        };
        Dice::compile(&settings, &mut Faults::default()).expect("two faces make a die")
    }

    #[inline]
    pub fn roll(&self, random: &mut Random) -> u8 {
        self.falls[random.random_range(0..self.total()) as usize]
    }

    /// The sum of all weights.
    pub fn total(&self) -> u32 {
        self.falls.len() as u32
    }

    /// The index of a throw that is written as its faces, like dice in any order.
    pub fn read(&self, text: &str) -> Result<u8, String> {
        let faces: Result<Vec<u8>, _> = text.split(',').map(|face| face.trim().parse()).collect();
        let mut faces = faces.unwrap_or_default();
        if !self.ordered {
            faces.sort_unstable_by(|a, b| b.cmp(a));
        }
        let index = self.throws.iter().position(|throw| throw.faces == faces);
        index.map(|index| index as u8).ok_or_else(|| {
            let all: Vec<&str> = self
                .throws
                .iter()
                .map(|throw| throw.text.as_str())
                .collect();
            let known = match &self.faces {
                Some(faces) if self.count > 1 => format!(
                    "give {} of {faces:?}, as in {}",
                    self.count,
                    all[all.len() / 2]
                ),
                _ => format!("the throws are {}", all.join(" ")),
            };
            format!("{} is no throw of the {}: {known}", quoted(text), self.name)
        })
    }
}

impl Settings {
    /// The faces of each thing that is thrown.
    fn each(&self) -> Result<Vec<Vec<u8>>, String> {
        let each = match (&self.faces, self.lots, &self.unlike, self.count) {
            (Some(faces), None, None, count) => vec![faces.clone(); count.unwrap_or(1).into()],
            (None, None, Some(unlike), None) => unlike.clone(),
            (None, Some(lots @ 1..=MOST_LOTS), None, None) => {
                return Ok(vec![vec![0, 1]; lots.into()]);
            }
            (None, Some(_), None, None) => {
                return Err(format!("there may be from 1 to {MOST_LOTS} lots"));
            }
            _ => {
                return Err(
                    "give the dice `faces` and a `count`, or `lots`, or `unlike`".to_owned(),
                );
            }
        };
        if !(1..=MOST_DICE).contains(&each.len()) {
            return Err(format!("there may be from 1 to {MOST_DICE} dice"));
        }
        if each
            .iter()
            .any(|faces| !(2..=MOST_FACES).contains(&faces.len()))
        {
            return Err(format!("a die may have from 2 to {MOST_FACES} faces"));
        }
        Ok(each)
    }
}

/// Every way that the dice can fall.
fn falls(each: &[Vec<u8>]) -> Vec<Vec<u8>> {
    each.iter().fold(vec![Vec::new()], |falls, faces| {
        let extend = |fall: &Vec<u8>| {
            faces
                .iter()
                .map(|&face| [fall, &[face][..]].concat())
                .collect::<Vec<_>>()
        };
        falls.iter().flat_map(extend).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(settings: &str) -> Option<Dice> {
        Dice::compile(&toml::from_str(settings).unwrap(), &mut Faults::default())
    }

    fn weight(dice: &Dice, throw: &str) -> u32 {
        dice.throws[usize::from(dice.read(throw).unwrap())].weight
    }

    #[test]
    fn cowries_fall_by_the_binomial() {
        let cowries = dice("lots = 4").unwrap();
        assert_eq!(
            ["0", "1", "2", "3", "4"].map(|up| weight(&cowries, up)),
            [1, 4, 6, 4, 1]
        );
        assert!(cowries.read("5").is_err());
    }

    #[test]
    fn like_dice_are_read_in_any_order_and_unlike_dice_are_not() {
        let long = dice("count = 3\nfaces = [1, 2, 5, 6]").unwrap();
        assert_eq!((long.throws.len(), long.total()), (20, 64));
        assert_eq!(
            ["6,6,6", "1,6,6", "1,6,5"].map(|throw| weight(&long, throw)),
            [1, 3, 6]
        );
        let bones = dice("unlike = [[1, 2, 3, 4], [0, 1]]").unwrap();
        assert!(bones.read("3,1").is_ok() && bones.read("1,3").is_err());
    }

    #[test]
    fn too_many_dice_are_refused() {
        assert!(dice("count = 200\nfaces = [1, 2]").is_none());
        assert!(dice("lots = 11").is_none());
    }
}
