//! Who plays, with which men, and where those begin.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Value;

use super::notation::{RESERVED, read_steps};
use super::position::MOST_MEN;
use super::settings::Settings;
use crate::rules::components::{Components, check_names, pair_up};
use crate::rules::family::MOST_SEATS;
use crate::rules::faults::{Faults, index_of};
use crate::rules::setting::{Given, Neighbour, Setting, list};

pub const SETTINGS: &[Setting] = &[
    Setting::other("seats", "the order of play is {value}", other_way_round)
        .about("It has two to four names."),
    Setting::other("seating", "{value} can play", fewer_seatings)
        .worded(numbers_of_players)
        .about("It lists the seats taken by each number of players, the usual first. The default is all."),
    Setting::other("partners", "partners win together, and one who has finished throws for the other", |_, _| Vec::new())
        .mechanism("partnership", "Players are paired as partners")
        .about("It lists pairs of seats. Partners do not capture each other."),
    Setting::other("colours.*", "{1} plays {value}, one colour in a turn", other_way_round)
        .mechanism("two-colours", "A player has men of two colours"),
    Setting::number("men", "each player has {value} men").worded(men_words),
    Setting::number("sets.*", "when {1} play, each has {value} sets of men"),
    Setting::other("start.*", "the men of {1} begin on steps {value}", one_man_moved)
        .worded(start_words)
        .about("The name is an army's, or `all`. The value is a list of steps, or is written as in a position. The other men wait."),
];

/// Steps as a list of numbers, or as a position writes them.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a list of steps, such as [1, 2, 3] or \"1-3\"")]
pub enum Start {
    Listed(Vec<u8>),
    Written(String),
}

#[derive(PartialEq)]
pub struct Seats {
    /// The name and the seat of each army.
    pub armies: Vec<(String, u8)>,
    /// For each seat, its armies, in the order in which they must finish.
    pub colours: [Range<u8>; MOST_SEATS],
    /// The same, as a bit for each army.
    pub army_bits: [u8; MOST_SEATS],
    /// For each number of players, a bit for each seat that is taken.
    pub seatings: Vec<u8>,
    pub partners: [Option<u8>; MOST_SEATS],
    /// In each army, by the number of players.
    men: [u8; MOST_SEATS + 1],
}

impl Seats {
    pub fn compile(rules: &Settings, faults: &mut Faults) -> Option<Seats> {
        let fits = |men: usize| (1..=MOST_MEN).contains(&men);
        let too_many = format!("an army may have from 1 to {MOST_MEN} men");
        faults.require(fits(rules.men.into()), "men", &too_many);
        check_names(&rules.seats, RESERVED, "seats", faults).then_some(())?;
        let (armies, colours) = colours(rules, faults)?;
        let seatings = seatings(rules, faults);
        let mut men = [rules.men; MOST_SEATS + 1];
        for (players, &sets) in &rules.sets {
            let (setting, all) = (format!("sets.{players}"), rules.men.saturating_mul(sets));
            let can_play =
                |players: &u32| seatings.iter().any(|seats| seats.count_ones() == *players);
            match players.parse().ok().filter(can_play) {
                Some(players) => men[players as usize] = all,
                None => faults.add(&setting, "name a number of players that `seating` has"),
            }
            faults.require(fits(all.into()), &setting, &too_many);
        }
        let partners = pair_up(&rules.partners, &rules.seats, "partners", faults);
        let colours: [Range<u8>; MOST_SEATS] =
            std::array::from_fn(|seat| colours.get(seat).cloned().unwrap_or_default());
        Some(Seats {
            armies,
            army_bits: colours
                .clone()
                .map(|armies| armies.map(|army| 1 << army).sum()),
            colours,
            seatings,
            partners,
            men,
        })
    }

    /// How many men an army has when these seats are taken.
    pub fn men(&self, playing: u8) -> u8 {
        self.men[playing.count_ones() as usize]
    }

    /// A bit for this seat, and one for its partner.
    pub fn team(&self, seat: u8) -> u8 {
        1 << seat | self.partners[usize::from(seat & 3)].map_or(0, |partner| 1 << partner)
    }

    /// For each army, the steps of the men that do not begin by waiting.
    pub fn starts(
        &self,
        written: &BTreeMap<String, Start>,
        length: u8,
        faults: &mut Faults,
    ) -> Vec<Vec<u8>> {
        let names: Vec<String> = self.armies.iter().map(|(name, _)| name.clone()).collect();
        let men = self.men.iter().copied().min().unwrap_or(0);
        let mut starts = BTreeMap::new();
        for (name, start) in written {
            let setting = format!("start.{name}");
            if name != "all" {
                faults.take(&setting, index_of("army", name, &names));
            }
            let mut steps = faults.take(&setting, start.steps()).unwrap_or_default();
            faults.require(
                steps.len() <= men.into() && steps.iter().all(|&step| step <= length),
                &setting,
                format!("give at most {men} steps, from 0 to {length}"),
            );
            steps.retain(|&step| step > 0);
            steps.sort_unstable();
            starts.insert(name.as_str(), steps);
        }
        let of = |name: &String| starts.get(name.as_str()).or(starts.get("all")).cloned();
        names
            .iter()
            .map(|name| of(name).unwrap_or_default())
            .collect()
    }
}

impl Start {
    fn steps(&self) -> Result<Vec<u8>, String> {
        match self {
            Start::Listed(steps) => Ok(steps.clone()),
            Start::Written(text) => read_steps(text),
        }
    }
}

type Armies = Vec<(String, u8)>;

fn colours(rules: &Settings, faults: &mut Faults) -> Option<(Armies, Vec<Range<u8>>)> {
    for (seat, colours) in &rules.colours {
        let setting = format!("colours.{seat}");
        faults.take(&setting, index_of("seat", seat, &rules.seats));
        faults.require(!colours.is_empty(), &setting, "a seat needs a colour");
    }
    let (mut names, mut seats, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
    for (seat, name) in (0..).zip(&rules.seats) {
        let first = names.len() as u8;
        let own = rules.colours.get(name);
        names.extend_from_slice(own.map_or(std::slice::from_ref(name), Vec::as_slice));
        seats.resize(names.len(), seat);
        ranges.push(first..names.len() as u8);
    }
    let sound =
        check_names(&names, RESERVED, "colours", faults) && !ranges.iter().any(Range::is_empty);
    sound.then(|| (names.into_iter().zip(seats).collect(), ranges))
}

fn seatings(rules: &Settings, faults: &mut Faults) -> Vec<u8> {
    let everyone = (1u8 << rules.seats.len()) - 1;
    let mut seatings: Vec<u8> = Vec::new();
    for names in &rules.seating {
        let seats = (names.iter())
            .filter_map(|name| faults.take("seating", index_of("seat", name, &rules.seats)));
        let seats = seats.fold(0u8, |seats, seat| seats | 1 << seat);
        let fresh = (seatings.iter()).all(|other| other.count_ones() != seats.count_ones());
        faults.require(
            fresh && seats.count_ones() >= 2,
            "seating",
            "give one list for each number of players, from 2",
        );
        faults.require(
            rules.partners.is_empty() || seats == everyone,
            "seating",
            "with `partners`, every seat is taken",
        );
        seatings.push(seats);
    }
    if seatings.is_empty() {
        vec![everyone]
    } else {
        seatings
    }
}

fn items<'r>(given: &Given<'r>) -> &'r [Value] {
    given.value.as_array().map_or(&[], Vec::as_slice)
}

/// The first of several seats stays first, for sources seldom say who starts.
fn other_way_round(given: &Given, _: &Components) -> Vec<Neighbour> {
    let mut names = items(given).to_vec();
    let fixed = usize::from(given.path == "seats").min(names.len());
    names[fixed..].reverse();
    vec![Neighbour::new(names)]
}

fn fewer_seatings(given: &Given, _: &Components) -> Vec<Neighbour> {
    Neighbour::each_left_out(items(given)).collect()
}

fn numbers_of_players(given: &Given) -> String {
    let size = |seats: &Value| seats.as_array().map_or(0, Vec::len).to_string();
    let mut numbers: Vec<String> = items(given).iter().map(size).collect();
    numbers.sort();
    format!(
        "{} can play",
        list(&numbers.into()).replace(" and ", " or ")
    )
}

fn men_words(given: &Given) -> String {
    let owner = given.get("colours").map_or("player", |_| "colour");
    match given.value.as_integer() {
        Some(1) => format!("each {owner} has one man"),
        _ => format!("each {owner} has {{value}} men"),
    }
}

fn start_steps(given: &Given) -> Vec<u8> {
    let start = given.value.clone().try_into::<Start>().ok();
    start
        .and_then(|start| start.steps().ok())
        .unwrap_or_default()
}

fn start_words(given: &Given) -> String {
    let mut steps = start_steps(given);
    steps.sort_unstable();
    let whose = if given.key(1) == "all" {
        "each player"
    } else {
        "{1}"
    };
    if let [first, _, .., last] = steps[..]
        && steps.iter().copied().eq(first..=last)
    {
        return format!("{whose} begins with a man on each of steps {first} to {last}");
    }
    let stack = |men: &[u8]| match men.len() {
        1 => format!("a man on step {}", men[0]),
        count => format!("{count} men on step {}", men[0]),
    };
    let stacks: Vec<String> = steps.chunk_by(|a, b| a == b).map(stack).collect();
    format!("{whose} begins with {}", list(&stacks.into()))
}

/// The hindmost man a step back, and the foremost a step on.
fn one_man_moved(given: &Given, _: &Components) -> Vec<Neighbour> {
    let mut steps = start_steps(given);
    steps.sort_unstable();
    let moved = |(index, by): (usize, i8)| {
        let mut steps = steps.clone();
        let step = steps.get_mut(index)?;
        *step = step.checked_add_signed(by)?;
        Some(Neighbour::new(steps))
    };
    let ends = [(0, -1), (steps.len().saturating_sub(1), 1)];
    ends.into_iter().filter_map(moved).collect()
}
