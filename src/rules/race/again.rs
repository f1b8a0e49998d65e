//! How many throws a turn has, and which of them do not count.

use serde::Deserialize;

use super::Race;
use super::play::Effects;
use super::position::{Man, Position};
use super::settings::Settings;
use super::wiring::Wiring;
use crate::rules::board::Cell;
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::places("again.cells", "landing on {value} earns another throw").mechanism(
        "throw-for-cell",
        "Landing on a marked cell earns another throw",
    ),
    Setting::flag(
        "again.first_only",
        "only the first throw of a turn can earn others by its value",
    ),
    Setting::number(
        "again.throws",
        "a player with a man on the board has {value} throws in a turn",
    ),
    Setting::number(
        "play.void_run",
        "a throw that falls {value} times running does not count the last time",
    )
    .mechanism("void-throws", "A run of like throws is void"),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    cells: String,
    first_only: bool,
    throws: Option<u8>,
}

#[derive(PartialEq)]
pub struct Again {
    pub cells: Vec<Cell>,
    first_only: bool,
    /// The throws that follow the first of a turn, by right.
    further: u8,
    pub void_run: Option<u8>,
    pub by_cell: Event,
    by_right: Event,
    voided: Event,
}

/// What a turn remembers of its throws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throws {
    /// How many are still to come, after any that is due or being played.
    pub owed: u8,
    /// The first has been made, in a game where that one is special.
    pub later: bool,
    /// The last, and how often it has fallen running.
    pub run: Option<(u8, u8)>,
}

/// A throw that has been taken up to be played.
#[derive(Clone, Copy)]
pub struct Taken {
    pub throw: u8,
    pub void: bool,
    pub earns: u8,
}

impl Again {
    pub fn compile(settings: &Settings, wiring: &mut Wiring) -> Again {
        let (written, void_run) = (&settings.again, settings.play.void_run);
        let cells = wiring.cells("again.cells", &written.cells);
        (wiring.faults).require(
            void_run.is_none_or(|run| run >= 2),
            "play.void_run",
            "must be 2 or more",
        );
        (wiring.faults).require(
            written.throws != Some(0),
            "again.throws",
            "must be 1 or more",
        );
        let further = written.throws.unwrap_or(1).saturating_sub(1);
        Again {
            by_cell: wiring.event_if(
                !cells.is_empty(),
                "again.cells",
                "the player throws again, for landing on that cell",
            ),
            by_right: wiring.event_if(
                further > 0,
                "again.throws",
                "the player has several throws in this turn",
            ),
            voided: wiring.event_if(
                void_run.is_some(),
                "play.void_run",
                "a repeated throw is void",
            ),
            cells,
            first_only: written.first_only,
            further,
            void_run,
        }
    }

    /// Whether the first throw of a turn differs from the others.
    #[inline]
    pub fn tells_first(&self) -> bool {
        self.first_only || self.further > 0
    }
}

impl Race {
    #[inline]
    pub(super) fn is_void(&self, position: &Position) -> bool {
        let state = &position.state;
        (state.throws.run).is_some_and(|(last, times)| {
            Some(last) == state.throw && Some(times + 1) == self.again.void_run
        })
    }

    /// How many more throws the one that has fallen earns by its value.
    #[inline]
    pub(super) fn earned_by_throw(&self, position: &Position) -> u8 {
        let state = &position.state;
        let counts = state
            .throw
            .filter(|_| !(self.again.first_only && state.throws.later));
        counts.map_or(0, |throw| self.meaning(throw).earns)
    }

    /// Counts the throw that has fallen among those of the turn.
    #[inline]
    pub(super) fn take_throw(&self, position: &mut Position, log: &mut impl Log) -> Option<Taken> {
        let throw = position.state.throw?;
        let mut taken = Taken {
            throw,
            void: false,
            earns: self.meaning(throw).earns,
        };
        if self.again.void_run.is_some() || self.again.tells_first() {
            (taken.void, taken.earns) = (self.is_void(position), self.earned_by_throw(position));
            self.remember_throw(position, taken, log);
        }
        position.state.throw = None;
        log.note(taken.earns > 0, self.meaning(throw).earned);
        Some(taken)
    }

    fn remember_throw(
        &self,
        position: &mut Position,
        Taken { throw, void, .. }: Taken,
        log: &mut impl Log,
    ) {
        let again = &self.again;
        if again.void_run.is_some() {
            let run = &mut position.state.throws.run;
            let times = run.map_or(0, |(last, times)| if last == throw { times } else { 0 });
            *run = (!void).then_some((throw, times + 1));
            log.note(void, again.voided);
        }
        if again.tells_first() && !position.state.throws.later {
            let on_board = |army| position.runners(army).any(|man| man != Man::WAITING);
            let by_right = again.further > 0 && self.colours_of(self.mover(position)).any(on_board);
            log.note(by_right, again.by_right);
            position.state.throws.later = true;
            position.state.throws.owed =
                (position.state.throws.owed).saturating_add(again.further * u8::from(by_right));
        }
    }

    /// The further throws that a move brings. A throw that captures and would
    /// earn another anyway earns no second, unless every capture counts.
    #[inline]
    pub(super) fn earned(&self, by_throw: u8, effects: Effects) -> u8 {
        let capture = &self.capture.rules;
        if capture.again_each {
            by_throw.saturating_add(effects.captured + u8::from(effects.again))
        } else {
            by_throw.max(u8::from(
                effects.again | (capture.again & (effects.captured > 0)),
            ))
        }
    }

    /// Gives the seat its next throw, counting those that it has just `earned`,
    /// or else ends its turn.
    #[inline]
    pub(super) fn end_throw(&self, position: &mut Position, earned: u8, halted: bool) {
        if position.outcome.is_some() {
            position.state.throws = Throws::default();
            return;
        }
        let owed = position.state.throws.owed.saturating_add(earned);
        if owed > 0 && !halted && self.has_men(position, self.mover(position)) {
            position.state.throws.owed = owed - 1;
            return;
        }
        position.state.throws = Throws::default();
        let seats = self.components.seats.len() as u8;
        for _ in 0..seats {
            let state = &mut position.state;
            state.turn = if state.turn + 1 == seats {
                0
            } else {
                state.turn + 1
            };
            if self.has_men(position, self.mover(position)) {
                return;
            }
        }
    }
}
