//! Captures. All that one seed makes are judged on the board as it falls, so
//! the order in which a ruleset lists them does not matter.

mod prey;
mod settings;

use serde::Deserialize;

pub use settings::{SETTINGS, Settings};

use super::Sowing;
use super::compile::MOST_PARTS;
use super::condition::Condition;
use super::holes::{HELD, Hole, Holes, OUT, store};
use super::position::Position;
use super::relay::Then;
use super::resow::Resow;
use super::turn::{Question, Sight, Sower, Step, Witness};
use crate::rules::events::Event;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Takes {
    Hole,
    Opposite,
    Both,
    File,
    Behind,
    Next,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum At {
    #[default]
    Last,
    Passing,
    Any,
    Next,
    Beside,
    Sown,
    Board,
    Lift,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Chain {
    Backward,
    Forward,
    Alternate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum By {
    #[default]
    Mover,
    Owner,
    Nobody,
}

#[derive(Debug, PartialEq)]
pub struct Capture {
    pub name: String,
    when: Condition,
    takes: Takes,
    at: At,
    /// It takes from claimed holes, which no other capture does.
    raids: bool,
    chain: Option<Chain>,
    links: u8,
    most: u8,
    with_last: bool,
    by: By,
    /// The index of the capture without which it is not made.
    after: Option<usize>,
    /// How many holes the player picks, or 0 if it takes them all.
    choose: u8,
    pub optional: bool,
    pub marks: bool,
    spares: Option<Event>,
    then: Then,
    pub resow: Option<Resow>,
    event: Event,
}

impl Capture {
    /// Its conditions, if it is tested at the last hole alone.
    pub fn at_last(&self) -> Option<&Condition> {
        (self.at == At::Last).then_some(&self.when)
    }

    fn is_in_passing(&self) -> bool {
        matches!(self.at, At::Passing | At::Any)
    }

    pub fn is_in_mid_lap(&self) -> bool {
        self.is_in_passing() || self.at == At::Lift
    }

    /// The player is asked before it is made, and before anything else is.
    fn is_offered(&self) -> bool {
        self.optional && self.choose == 0 && self.after.is_none()
    }

    /// The most seeds that a hole can have and be emptied by it, if nothing
    /// more is then sown.
    pub fn ceiling(&self) -> u8 {
        let is_plain = self.takes == Takes::Hole
            && self.then == Then::End
            && self.resow.is_none()
            && !self.with_last;
        let counts = self
            .when
            .holds()
            .filter(|_| is_plain && self.at != At::Lift);
        counts.map_or(u8::MAX, |counts| counts.most())
    }
}

impl Sowing {
    /// The capture that the player must first accept or decline, if there is one.
    #[inline]
    pub(super) fn offer(&self, position: &Position, sower: &Sower) -> Option<u8> {
        let is_open = |capture: &Capture| {
            capture.is_offered() && !self.prey(capture, position, sower).is_empty()
        };
        self.captures
            .iter()
            .position(is_open)
            .map(|index| index as u8)
    }

    /// Makes the captures of the last seed, or only the one that was `accepted`
    /// with those that follow it. Gives what comes next if there were any.
    #[inline(always)]
    pub(super) fn capture_last(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        accepted: Option<u8>,
        witness: &mut impl Witness,
    ) -> Option<Step> {
        let leads = |index: usize, capture: &Capture| match accepted {
            Some(accepted) => index == usize::from(accepted),
            None => capture.after.is_none() && !capture.is_offered(),
        };
        for (index, capture) in self.captures.iter().enumerate() {
            let when = &capture.when;
            if (capture.at != At::Last
                || when.admits(position[sower.last])
                    & when.range(self, position, sower).has(sower.last))
                && leads(index, capture)
            {
                return self.capture_all(leads, position, sower, witness);
            }
        }
        None
    }

    #[inline(never)]
    fn capture_all(
        &self,
        leads: impl Fn(usize, &Capture) -> bool,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Option<Step> {
        let preys = &mut [Holes::NONE; MOST_PARTS][..self.captures.len()];
        for (index, capture) in self
            .captures
            .iter()
            .enumerate()
            .filter(|&(index, capture)| leads(index, capture))
        {
            preys[index] = self.prey(capture, position, sower);
            if let Some(event) = capture
                .spares
                .filter(|_| self.is_all(preys[index], position, sower))
            {
                witness.note(event);
                preys[index] = Holes::NONE;
            }
        }
        for (index, capture) in self.captures.iter().enumerate() {
            if capture
                .after
                .is_some_and(|leader| !preys[leader].is_empty())
            {
                preys[index] = self.prey(capture, position, sower);
            }
        }
        let made = || {
            (0..)
                .zip(&self.captures)
                .zip(preys.iter().copied())
                .filter(|(_, prey)| !prey.is_empty())
        };
        let then = made().map(|((_, capture), _)| capture.then).max()?;
        let mut resow = None;
        for ((_, capture), prey) in made().filter(|((_, capture), _)| capture.choose == 0) {
            self.seize(capture, prey, position, sower, witness);
            resow = resow.or(capture.resow);
        }
        if let Some(resow) = resow {
            return Some(self.resow(resow, then, position, sower));
        }
        Some(match made().find(|((_, capture), _)| capture.choose > 0) {
            Some(((index, capture), _)) => self.ask_to_take(index, capture.choose, position, sower),
            None => self.follow(then, position, sower),
        })
    }

    /// Whether these holes have all the seeds on the opponent's side.
    fn is_all(&self, holes: Holes, position: &Position, sower: &Sower) -> bool {
        let theirs = position.occupied(self.layout.holes) - position.side(sower.seat);
        !holes.is_empty() && (theirs - holes).is_empty()
    }

    fn ask_to_take(&self, index: u8, left: u8, position: &Position, sower: &Sower) -> Step {
        let capture = &self.captures[usize::from(index)];
        match left == 0 || self.prey(capture, position, sower).is_empty() {
            true if capture.then == Then::Again => Step::Again(None),
            true => Step::End,
            false => Step::Ask(Question::Take(index, left)),
        }
    }

    /// Takes one hole of the player's choice.
    pub(super) fn capture_chosen(
        &self,
        (index, left): (u8, u8),
        hole: Hole,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Step {
        self.seize(
            &self.captures[usize::from(index)],
            Holes::of(hole),
            position,
            sower,
            witness,
        );
        self.ask_to_take(index, left.saturating_sub(1), position, sower)
    }

    /// The holes at which a seed other than the last may capture.
    pub(super) fn watched_in_passing(&self, position: &Position, sower: &Sower) -> Holes {
        let captures = self
            .captures
            .iter()
            .filter(|capture| capture.is_in_passing());
        captures.fold(Holes::NONE, |holes, capture| {
            holes | capture.when.range(self, position, sower)
        })
    }

    pub(super) fn capture_in_passing(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) {
        for capture in self
            .captures
            .iter()
            .filter(|capture| capture.is_in_passing())
        {
            let prey = self.prey_from(capture, position, sower, sower.last);
            if !prey.is_empty() {
                self.seize(capture, prey, position, sower, witness);
            }
        }
    }

    pub(super) fn capture_on_lifting(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        hole: Hole,
        witness: &mut impl Witness,
    ) {
        for capture in self
            .captures
            .iter()
            .filter(|capture| capture.at == At::Lift)
        {
            let prey = self.prey_from(capture, position, sower, hole);
            if !prey.is_empty() {
                self.seize(capture, prey, position, sower, witness);
            }
        }
    }

    fn seize(
        &self,
        capture: &Capture,
        prey: Holes,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) {
        let last =
            (capture.with_last && self.layout.all.has(sower.last)).then_some((sower.last, 1));
        let mut seeds = 0;
        for (hole, most) in prey.iter().map(|hole| (hole, capture.most)).chain(last) {
            let taker = match capture.by {
                By::Mover => Some(sower.seat),
                By::Owner => position.owner(hole),
                By::Nobody => None,
            };
            let is_held = capture.resow.is_some() || capture.at == At::Lift;
            seeds += position.shift(
                hole,
                if is_held {
                    HELD
                } else {
                    taker.map_or(OUT, store)
                },
                most,
            );
            if self.memory.capturer {
                position.heir = taker.or(position.heir);
            }
        }
        if capture.marks {
            position.marked |= prey;
        }
        sower.took |= prey;
        witness.note(capture.event);
        witness.see(position, sower, Sight::Capture(seeds, prey));
    }
}
