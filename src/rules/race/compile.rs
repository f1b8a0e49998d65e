//! Puts a race together from its mechanisms.

use super::again::Again;
use super::capture::{Capture, Enemy};
use super::endings::{Aim, Win};
use super::entry::Entry;
use super::evaluate::{headway, pace};
use super::finish::Finish;
use super::forks::{Forks, When};
use super::gates::Gates;
use super::hazard::Hazard;
use super::home::{Credit, Home};
use super::kept::Kept;
use super::lone::Lone;
use super::opening::Opening;
use super::play::Happenings;
use super::position::{Man, Position, crowd_of};
use super::routes::RouteCache;
use super::saving::Saving;
use super::seats::Seats;
use super::settings::Settings;
use super::stretch::Exits;
use super::throws::{self, Meaning};
use super::track::{Mark, Spots, Stop, Track, Way};
use super::wake::{By, Wake};
use super::wiring::{BarList, Wiring};
use super::{Army, Race};
use crate::rules::board::Board;
use crate::rules::components::Components;
use crate::rules::dice::Dice;
use crate::rules::ending::Endings;
use crate::rules::events::EventList;
use crate::rules::faults::Faults;

pub fn compile(rules: &Settings, faults: &mut Faults) -> Option<Race> {
    let board = Board::compile(&rules.board, faults);
    let dice = Dice::compile_in_order(&rules.dice, rules.opening.is_some(), faults);
    rules.limits.check(faults);
    let seats = Seats::compile(rules, faults);
    let (board, seats) = board.zip(seats)?;
    let ways = rules.track.ways(&rules.seats, &board, faults)?;
    let length = ways.iter().map(Vec::len).min()? as u8;
    let starts = seats.starts(&rules.start, length, faults);
    let (dice, mut endings) = (dice?, Endings::default());
    let mut wiring = Wiring {
        board: &board,
        dice: &dice,
        ways: &ways,
        length,
        events: EventList::default(),
        bars: BarList::default(),
        faults,
    };
    let wiring = &mut wiring;

    // Bars are named in the order in which they are added, the nearest first.
    let restarts = rules.capture.enemy == Enemy::Restarts && rules.capture.back_to == 0;
    let men_wait = restarts || starts.iter().any(|start| start.len() < rules.men.into());
    let entry = Entry::compile(rules.entry, men_wait, wiring);
    let wake = rules.wake.map(|wake| Wake::compile(wake, wiring));
    let kept = rules.kept.as_ref().map(|kept| Kept::compile(kept, wiring));
    let gates = Gates::compile(&rules.gates, wiring);
    let home = Home::compile(rules, wiring);
    let exits = Exits::compile(&rules.goal.exits, wiring);
    let men_finish = rules.goal.gather.is_empty() && rules.goal.win != Win::Capture;
    let finish = Finish::compile(&rules.goal, men_finish, wiring);
    let at_start = (wiring.bars).add_fixed("track", "a man that has not begun cannot go back");

    let mut meanings = throws::compile(rules, &exits, wiring);
    let mut saving = Saving::compile(&rules.saving, kept, wiring);
    let credits = saving
        .iter_mut()
        .flat_map(|saving| &mut saving.kept)
        .flat_map(|kept| &mut kept.parts);
    let strides = throws::number_strides(
        meanings
            .iter_mut()
            .flat_map(Meaning::parts_mut)
            .chain(credits),
    );
    let has_grace = strides.iter().any(|stride| stride.grace);
    check_together(rules, has_grace, men_finish, wiring.faults);

    let mut race = Race {
        happenings: Happenings::compile(rules, &meanings, wiring),
        forks: Forks::compile(rules, wiring),
        stretch: rules
            .stretch
            .as_ref()
            .map(|stretch| stretch.compile(&strides, wiring)),
        opening: (rules.opening).map(|kind| Opening::compile(kind, rules.seats.len(), wiring)),
        capture: Capture::compile(rules, wiring),
        again: Again::compile(rules, wiring),
        hazard: Hazard::compile(&rules.hazard, wiring),
        lone: Lone::compile(&rules.lone, wiring),
        aim: Aim::compile(rules, &mut endings, wiring),
        mark: mark(rules, wiring.faults),
        bars: std::mem::take(&mut wiring.bars),
        pace: pace(&dice, &meanings),
        components: Components {
            events: std::mem::take(&mut wiring.events),
            players: seats
                .seatings
                .iter()
                .map(|seats| seats.count_ones() as usize)
                .collect(),
            pieces: seats.colours[..rules.seats.len()]
                .iter()
                .map(|colours| usize::from(rules.men) * colours.len())
                .collect(),
            teams: std::array::from_fn(|seat| seats.team(seat as u8)),
            endings,
            dice: Some(dice),
            ..Components::new(board, rules.seats.clone(), rules.limits)
        },
        armies: Vec::new(),
        plain: false,
        duty: rules.play.duty,
        stack: rules.stack,
        seats,
        meanings,
        at_start,
        gates,
        exits,
        saving,
        entry,
        wake,
        home,
        finish,
    };
    race.plain = race.is_plain();
    race.components.endings.rename(&rules.terms, faults);
    faults.is_empty().then_some(())?;
    race.armies = faults.take(
        "track",
        race.raise_armies(rules, &ways, starts, strides.len()),
    )?;
    Some(race)
}

/// The faults that lie between mechanisms.
fn check_together(rules: &Settings, has_grace: bool, men_finish: bool, faults: &mut Faults) {
    let wakes_by_grace = rules.wake.is_some_and(|wake| wake.by == By::Grace);
    for (setting, needs_grace) in [
        ("entry.needs_grace", rules.entry.needs_grace),
        ("wake.by", wakes_by_grace),
    ] {
        faults.require(has_grace || !needs_grace, setting, "no throw gives a grace");
    }
    faults.require(
        !men_finish || rules.laps.is_none_or(|laps| laps.when != When::Always),
        "laps.when",
        "no man can finish, so say where they must `goal.gather`, or let `goal.win` be `capture`",
    );
}

fn mark(rules: &Settings, faults: &mut Faults) -> Option<Mark> {
    let marks = [
        (
            rules.home.needs_capture == Some(Credit::Man),
            Mark::Captor,
            "home.needs_capture",
        ),
        (rules.wake.is_some(), Mark::Asleep, "wake.by"),
        (
            !rules.lone.cells.trim().is_empty(),
            Mark::Lone,
            "lone.cells",
        ),
    ];
    let mut used = marks.into_iter().filter(|&(used, ..)| used);
    let (_, mark, setting) = used.next()?;
    for (.., other) in used {
        faults.add(
            other,
            format!("a game cannot have both this and `{setting}`"),
        );
    }
    Some(mark)
}

impl Race {
    fn raise_armies(
        &self,
        rules: &Settings,
        ways: &[Way],
        starts: Vec<Vec<u8>>,
        strides: usize,
    ) -> Result<Vec<Army>, String> {
        let mut spots = Spots::new(&rules.track, self.home.rules.from);
        let mut armies = Vec::new();
        for ((name, seat), start) in self.seats.armies.iter().cloned().zip(starts) {
            let others = (0..).zip(&self.seats.armies);
            let foes = others.filter(|(_, (_, other))| !self.components.are_partners(seat, *other));
            let foes = foes.map(|(army, _)| crowd_of(army, u8::MAX)).sum();
            let marked_to = match self.mark {
                None => 0,
                // In the lane the credit is spent, and such men are all alike.
                Some(Mark::Captor) => self.home.rules.from.map_or(0, |lane| lane - 1),
                Some(Mark::Asleep) => start.last().copied().unwrap_or(0),
                Some(Mark::Lone) => u8::MAX,
            };
            let furnish = |cell| {
                let safe = self.capture.safe_cells.contains(&cell);
                Stop {
                    safe,
                    again: self.again.cells.contains(&cell),
                    hazard: self.hazard.cells.contains(&cell),
                    prey: if self.capture.rules.takes() && !safe {
                        foes
                    } else {
                        0
                    },
                    ..Stop::default()
                }
            };
            let track = Track::new(
                armies.len() as u8,
                ways[usize::from(seat)].clone(),
                &self.forks,
                marked_to,
                &mut spots,
                furnish,
            )?;
            let (headway, routes) = (headway(&self.forks, track.goal), RouteCache::new(strides));
            armies.push(Army {
                name,
                seat,
                foes,
                start,
                track,
                headway,
                routes,
            });
        }
        if spots.are_too_many() {
            return Err("the tracks together may have 255 different cells at most".to_owned());
        }
        Ok(armies)
    }

    /// The starting layout of a game in which these seats are taken.
    pub(super) fn seated(&self, playing: u8) -> Position {
        let mut position = Position::empty(playing, self.seats.men(playing));
        for army in self.armies_in_play(&position) {
            let Army { start, track, .. } = self.army(army);
            let mut men: Vec<Man> = start
                .iter()
                .map(|&step| track.man(step, self.wake.is_some()))
                .collect();
            men.resize(self.seats.men(playing).into(), Man::WAITING);
            position.set(army, track, &men);
            self.mark_lone(&mut position, army);
        }
        position
    }
}
