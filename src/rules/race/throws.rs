//! What each throw lets a player do, worked out once for every throw.

use serde::Deserialize;

use super::groups;
use super::settings::Settings;
use super::stretch::Exits;
use super::throw_names::{self, Name, throws_named};
use super::wiring::Wiring;
use super::worth::{self, LONGEST_PART, Part, Sharing, Stride, Way};
use crate::rules::dice::Throw;
use crate::rules::events::Event;
use crate::rules::setting::{Given, Mechanism, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other("throws.*.play", "a throw of {1} counts {value}", worth::neighbours)
        .worded(|given| {
            let worth = worth::read(given.text()).unwrap_or_default();
            format!("{} counts {}", throw_names::in_path(given), worth::words(&worth))
        })
        .mechanisms(|given| {
            let grace = Mechanism::new("grace", "A throw gives a grace, a single step that can start a man");
            Vec::from_iter(given.text().contains("grace").then_some(grace))
        })
        .about(
            "By default a throw counts its faces. Otherwise it is like `25`, `-10`, `8 + grace` (two parts), \
            `8 with grace` (one man) or `4 or grace`. A throw is named by its faces, or as `doubles`, `2-up`, \
            `with-6` or `any`; of these the earlier overrules the later.",
        ),
    Setting::flag("throws.*.again", "a throw of {1} earns another")
        .worded(|given| says(given, "earns another throw", "earns no other throw"))
        .mechanism("extra-throw", "Certain throws earn another"),
    Setting::number("throws.*.extra", "a throw of {1} earns {value} more")
        .worded(|given| format!("{} earns {{value}} more throws", throw_names::in_path(given)))
        .mechanism("extra-throw", "Certain throws earn another"),
    Setting::flag("throws.*.enters", "a throw of {1} can start a man, as a grace does")
        .worded(|given| says(given, "can start a man", "cannot start a man")),
    Setting::flag("throws.*.apart", "the parts of a throw of {1} go to different men")
        .worded(|given| says(given, "must be shared among different men", "may be played by one man")),
    Setting::choice("play.dice", &[
        Word::new("singly", "each die is a move of its own"),
        Word::new("singly-or-added", "each die is a move of its own, or a man leaps the sum of several"),
        Word::new("added", "the dice are added, and move one man"),
        Word::new("divided", "the sum of the dice moves one man, or is divided between two in any way")
            .mechanism("divided-throw", "A throw is divided at will"),
    ])
    .about("The default is `singly`."),
    Setting::flag("play.doubles_twice", "each die of a double is played twice")
        .otherwise("a double counts no more than its two dice")
        .mechanism("doubles-twice", "A double is played twice over"),
];

fn says(given: &Given, yes: &str, no: &str) -> String {
    let holds = given.value.as_bool() == Some(true);
    format!(
        "{} {}",
        throw_names::in_path(given),
        if holds { yes } else { no }
    )
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    play: Option<String>,
    again: Option<bool>,
    extra: Option<u8>,
    enters: Option<bool>,
    apart: Option<bool>,
}

pub struct Meaning {
    /// The player picks one.
    pub ways: Vec<Way>,
    /// What it counts, in words.
    pub worth: String,
    /// The setting that says so.
    pub setting: String,
    /// How many more throws it earns, and the setting that says so.
    pub earns: u8,
    pub earns_by: String,
    pub earned: Event,
    /// The groups that it can move, each by its number of men.
    pub groups: Vec<(u8, Event)>,
}

/// To write out what a throw counts anyway changes nothing.
impl PartialEq for Meaning {
    fn eq(&self, other: &Meaning) -> bool {
        (&self.ways, self.earns, &self.groups) == (&other.ways, other.earns, &other.groups)
    }
}

impl Meaning {
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<'_> {
        self.ways.iter().flat_map(|way| way.parts.iter().copied())
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.ways.iter_mut().flat_map(|way| &mut way.parts)
    }

    fn plain(throw: &Throw, rules: &Settings) -> Meaning {
        let (faces, setting) = match throw.faces[..] {
            [one, other] if one == other && rules.play.doubles_twice => {
                (vec![one; 4], "play.doubles_twice")
            }
            _ => (throw.faces.clone(), "dice"),
        };
        let counted = match rules.play.dice {
            Sharing::Singly | Sharing::SinglyOrAdded => Sharing::Singly,
            Sharing::Added | Sharing::Divided => Sharing::Added,
        };
        Meaning {
            ways: worth::shares(&faces, rules.play.dice),
            worth: worth::words(&worth::shares(&faces, counted)),
            setting: setting.to_owned(),
            earns: 0,
            earns_by: String::new(),
            earned: Event::default(),
            groups: Vec::new(),
        }
    }
}

/// The settings of each throw, with their names, the narrowest name first.
type Named<'s> = Vec<(&'s str, &'s Written)>;

pub fn compile(rules: &Settings, exits: &Exits, wiring: &mut Wiring) -> Vec<Meaning> {
    let dice = wiring.dice;
    let mut named: Vec<Named> = vec![Vec::new(); dice.throws.len()];
    for (name, written) in &rules.throws {
        let throws = (wiring.faults).take(&format!("throws.{name}"), throws_named(&[name], dice));
        for throw in throws.into_iter().flatten() {
            named[usize::from(throw)].push((name, written));
        }
        if let Some(play) = &written.play {
            (wiring.faults).take(&format!("throws.{name}.play"), worth::read(play));
        }
    }
    let twice = !rules.play.doubles_twice || dice.throws[0].faces.len() == 2;
    (wiring.faults).require(twice, "play.doubles_twice", "this needs two dice");
    let mut meanings = Vec::new();
    for (throw, named) in dice.throws.iter().zip(&mut named) {
        named.sort_by_key(|(name, _)| std::cmp::Reverse(Name::of(name)));
        meanings.push(meaning(throw, named, rules, wiring));
    }
    groups::add(rules, &mut meanings, wiring);
    for (throw, meaning) in (0..).zip(&mut meanings) {
        // Of plays that are one move the first is listed, so let it be the shortest.
        meaning.ways.sort_by_key(|way| way.parts.len());
        (meaning.parts_mut()).for_each(|part| part.stride.exits = exits.opened_by(throw));
    }
    wiring.faults.require(
        (meanings.iter().flat_map(Meaning::parts)).all(|part| part.stride.steps <= LONGEST_PART),
        "dice",
        format!("no throw may move a man over {LONGEST_PART} steps"),
    );
    meanings
}

fn meaning(throw: &Throw, named: &Named, rules: &Settings, wiring: &mut Wiring) -> Meaning {
    let mut meaning = Meaning::plain(throw, rules);
    let mut plays =
        (named.iter()).filter_map(|&(name, written)| Some((name, written.play.as_ref()?)));
    if let Some((name, play)) = plays.next() {
        meaning.setting = format!("throws.{name}.play");
        meaning.ways = worth::read(play).unwrap_or_default();
        meaning.worth = worth::words(&meaning.ways);
        if let Some((rival, _)) = plays
            .next()
            .filter(|(rival, _)| Name::of(rival).is_like(Name::of(name)))
        {
            let why = format!(
                "{} is also `{rival}`, so give it a `play` of its own",
                throw.text
            );
            wiring.faults.add(&meaning.setting, why);
        }
    }
    let earns = |&(name, written): &(&str, &Written)| match (written.extra, written.again) {
        (Some(extra), _) => Some((extra, format!("throws.{name}.extra"))),
        (None, again) => Some((again?.into(), format!("throws.{name}.again"))),
    };
    if let Some((earns @ 1.., setting)) = named.iter().find_map(earns) {
        let name = setting.split('.').nth(1).unwrap_or_default();
        let what = match name {
            "doubles" => "a double earns another throw".to_owned(),
            _ => format!("a throw of {name} earns another"),
        };
        meaning.earned = wiring.events.add(&setting, what);
        (meaning.earns, meaning.earns_by) = (earns, setting);
    }
    let holds = |flag: fn(&Written) -> Option<bool>| {
        named.iter().find_map(|(_, written)| flag(written)) == Some(true)
    };
    if holds(|written| written.enters) {
        (meaning.parts_mut()).for_each(|part| part.stride.grace = true);
    }
    if holds(|written| written.apart) {
        (meaning.ways.iter_mut()).for_each(|way| way.apart |= way.parts.len() > 1);
    }
    meaning
}

/// Gives each part the index of its stride, and returns the strides.
pub fn number_strides<'p>(parts: impl Iterator<Item = &'p mut Part>) -> Vec<Stride> {
    let mut strides: Vec<Stride> = Vec::new();
    for part in parts {
        let known = strides.iter().position(|&stride| stride == part.stride);
        part.table = known.unwrap_or_else(|| {
            strides.push(part.stride);
            strides.len() - 1
        }) as u16;
    }
    strides
}
