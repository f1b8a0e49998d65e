//! Turns a race's settings into tables.

use std::ops::Range;

use super::home::When;
use super::position::{MOST_MEN, Man, Position};
use super::settings::Settings;
use super::throws::{self, Meaning, Way};
use super::track::Track;
use super::{Army, Race};
use crate::rules::board::{Board, MOST_CELLS};
use crate::rules::components::{Components, check_names, pair_up};
use crate::rules::dice::Dice;
use crate::rules::faults::{Faults, index_of};

impl Race {
    pub(super) fn build(rules: Settings, faults: &mut Faults) -> Option<Race> {
        let board = Board::compile(&rules.board, faults)
            .and_then(|board| board.at_most(MOST_CELLS, faults));
        let dice = Dice::compile(&rules.dice, faults);
        let meanings = dice
            .as_ref()
            .map(|dice| throws::compile(&rules, dice, faults));
        let men = usize::from(rules.men);
        rules.limits.check(faults);
        faults.require(
            (1..=MOST_MEN).contains(&men),
            "men",
            format!("an army may have from 1 to {MOST_MEN} men"),
        );
        check_names(&rules.seats, super::POSITION_WORDS, "seats", faults).then_some(())?;
        let (names, colours) = colours(&rules, faults)?;
        let seatings = seatings(&rules, faults);
        let partners = pair_up(&rules.partners, &rules.seats, "partners", faults);
        let board = board?;
        let tracks = Track::compile(&rules, &board, faults)?;
        let goal = tracks[0].cells.len() as u8 + 1;
        let goal_cell = rules
            .goal
            .cell
            .as_ref()
            .and_then(|cell| faults.take("goal.cell", board.cell(cell)));
        check_steps(&rules, goal, faults);
        let start = start(&rules, &names, goal, faults);
        let (dice, meanings) = dice.zip(meanings).filter(|_| faults.is_empty())?;

        let seats = (0..)
            .zip(&colours)
            .flat_map(|(seat, armies)| armies.clone().map(move |_| seat));
        let army = |(name, seat): (String, u8)| Army {
            name,
            seat,
            track: tracks[usize::from(seat)].clone(),
        };
        Some(Race {
            pace: pace(&dice, &meanings),
            components: Components {
                dice: Some(dice),
                players: seatings
                    .iter()
                    .map(|seats| seats.count_ones() as usize)
                    .collect(),
                pieces: colours.iter().map(|armies| men * armies.len()).collect(),
                teams: std::array::from_fn(|seat| {
                    1 << seat | partners[seat].map_or(0, |partner| 1 << partner)
                }),
                endings: super::endings::declare(),
                ..Components::new(board, rules.seats.clone(), rules.limits)
            },
            listed: Vec::new(),
            armies: names.into_iter().zip(seats).map(army).collect(),
            rules,
            colours,
            seatings,
            partners,
            meanings,
            men,
            goal,
            goal_cell,
            start,
        })
    }

    /// The start of a game in which these seats are taken.
    pub(super) fn seated(&self, playing: u8) -> Position {
        let mut position = Position {
            playing,
            turn: playing.trailing_zeros() as u8,
            ..Position::empty()
        };
        for army in self.armies_in_play(&position.clone()).map(usize::from) {
            position.men[army] = self.start.men[army];
        }
        position
    }
}

/// The name of every army, and each seat's range among them.
fn colours(rules: &Settings, faults: &mut Faults) -> Option<(Vec<String>, Vec<Range<u8>>)> {
    for (seat, colours) in &rules.colours {
        let setting = format!("colours.{seat}");
        faults.take(&setting, index_of("seat", seat, &rules.seats));
        faults.require(!colours.is_empty(), &setting, "a seat needs a colour");
    }
    let (mut names, mut ranges) = (Vec::new(), Vec::new());
    for seat in &rules.seats {
        let first = names.len() as u8;
        names.extend_from_slice(
            rules
                .colours
                .get(seat)
                .map_or(std::slice::from_ref(seat), Vec::as_slice),
        );
        ranges.push(first..names.len() as u8);
    }
    check_names(&names, super::POSITION_WORDS, "colours", faults).then_some((names, ranges))
}

fn seatings(rules: &Settings, faults: &mut Faults) -> Vec<u8> {
    let everyone = (1u8 << rules.seats.len()) - 1;
    let mut seatings: Vec<u8> = Vec::new();
    for names in &rules.seating {
        let seats = names
            .iter()
            .filter_map(|name| faults.take("seating", index_of("seat", name, &rules.seats)));
        let seats = seats.fold(0u8, |seats, seat| seats | 1 << seat);
        let fresh = seatings
            .iter()
            .all(|other| other.count_ones() != seats.count_ones());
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

fn check_steps(rules: &Settings, goal: u8, faults: &mut Faults) {
    let laps = rules
        .laps
        .iter()
        .flat_map(|laps| [("laps.from", laps.from), ("laps.to", laps.to)]);
    let gather = rules.goal.gather.iter().map(|&step| ("goal.gather", step));
    let single = [
        ("home.from", rules.home.from),
        ("goal.all_from", rules.goal.all_from),
    ];
    for (setting, step) in single
        .into_iter()
        .filter_map(|(setting, step)| Some((setting, step?)))
        .chain(laps)
        .chain(gather)
    {
        faults.require(
            (1..goal).contains(&step),
            setting,
            format!("the track has steps 1 to {}", goal - 1),
        );
    }
    let home = &rules.home;
    let needs_lane = home.needs_capture.is_some() || home.in_order || home.last_colour_any_dice;
    faults.require(
        !needs_lane || home.from.is_some(),
        "home",
        "say where the lane begins, with `home.from`",
    );
    if let Some(laps) = rules.laps {
        faults.require(
            laps.to < laps.from,
            "laps.to",
            "a lap goes back to an earlier step",
        );
        let at_lane = home
            .from
            .is_some_and(|lane| Some(lane) == laps.from.checked_add(1));
        faults.require(
            at_lane || (laps.when != When::Barred && home.from.is_none()),
            "laps.from",
            "a lap leaves from the step before `home.from`",
        );
    }
    let endless = rules.laps.is_some_and(|laps| laps.when == When::Always);
    faults.require(
        !endless || !rules.goal.gather.is_empty(),
        "laps.when",
        "no man can finish, so say where they must `goal.gather`",
    );
    faults.require(
        rules.stack.most != Some(0),
        "stack.most",
        "must be 1 or more",
    );
    faults.require(
        rules.play.void_run.is_none_or(|run| run >= 2),
        "play.void_run",
        "must be 2 or more",
    );
}

fn start(rules: &Settings, armies: &[String], goal: u8, faults: &mut Faults) -> Position {
    let men = usize::from(rules.men).min(MOST_MEN);
    for (name, steps) in &rules.start {
        let setting = format!("start.{name}");
        if name != "all" {
            faults.take(&setting, index_of("army", name, armies));
        }
        let fits = steps.len() <= men && steps.iter().all(|&step| step < goal);
        faults.require(
            fits,
            &setting,
            format!("give at most {men} steps, from 0 to {}", goal - 1),
        );
    }
    let mut start = Position::empty();
    for (army, name) in start.men.iter_mut().zip(armies) {
        let mut steps = rules
            .start
            .get(name)
            .or(rules.start.get("all"))
            .into_iter()
            .flatten();
        army[..men].fill_with(|| {
            steps
                .next()
                .map_or(Man::WAITING, |&step| Man::new(step.min(goal), false))
        });
        army.sort_unstable();
    }
    start
}

fn pace(dice: &Dice, meanings: &[Meaning]) -> i32 {
    let length = |way: &Way| {
        way.parts
            .iter()
            .map(|part| u32::from(part.steps))
            .sum::<u32>()
    };
    let steps = |meaning: &Meaning| meaning.ways.iter().map(length).max().unwrap_or(0);
    let total: u32 = dice
        .throws
        .iter()
        .zip(meanings)
        .map(|(throw, meaning)| throw.weight * steps(meaning))
        .sum();
    total.div_ceil(dice.total()).max(1) as i32
}
