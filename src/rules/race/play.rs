//! Makes a move, and says what happens in it.

use super::Race;

use super::capture::Enemy;
use super::hop::Hop;
use super::moves::Move;
use super::plays::Duty;
use super::position::{Man, Position};
use super::settings::Settings;
use super::throws::Meaning;
use super::track::Stop;
use super::wiring::Wiring;
use crate::rules::events::{Event, Log};

/// What the hops of a move have brought about, besides moving men.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub captured: u8,
    /// A man has landed on a cell that earns a throw.
    pub again: bool,
    /// One has landed on a cell that ends the turn.
    pub halted: bool,
    /// Most moves cannot end the game, and need no judging.
    pub could_end: bool,
}

/// The events that belong to no mechanism of their own.
#[derive(PartialEq)]
pub struct Happenings {
    run: Event,
    split: Event,
    lost: Event,
    declined: Event,
    for_partner: Event,
}

impl Happenings {
    pub fn compile(rules: &Settings, meanings: &[Meaning], wiring: &mut Wiring) -> Happenings {
        let track = if rules.track.cells.is_empty() {
            "track.own"
        } else {
            "track.cells"
        };
        let splits =
            (meanings.iter().flat_map(|meaning| &meaning.ways)).any(|way| way.parts.len() > 1);
        let declines = rules.play.duty == Duty::None;
        // Where any throw may be declined, no duty explains one that is lost.
        let duty = if declines { "dice" } else { "play.duty" };
        Happenings {
            run: wiring.events.add(track, "a man moves along the track"),
            split: wiring.event_if(splits, "play.dice", "a throw is played in parts"),
            lost: wiring.events.add(duty, "a throw cannot be played"),
            declined: wiring.event_if(declines, "play.duty", "a throw is declined"),
            for_partner: wiring.event_if(
                !rules.partners.is_empty(),
                "partners",
                "a player throws for a partner",
            ),
        }
    }
}

impl Race {
    /// Returns whether the limits count afresh.
    #[inline(always)]
    pub(super) fn make(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        let captures = match (position.state.throw, play.hop(0)) {
            (Some(throw), hop) if self.plain && play.size() == 1 && hop.men == 1 => {
                self.make_plain(position, throw, play.army(), hop, log)
            }
            _ => self.make_any(position, play, log),
        };
        // A man that restarts can bring back an earlier position, which a limit
        // on repetitions alone must still see.
        let for_good = self.capture.rules.enemy == Enemy::Lost;
        captures & (for_good | self.components.limits.quiet_moves.is_some())
    }

    /// Returns whether a man is captured.
    #[inline(never)]
    fn make_any(&self, position: &mut Position, play: Move, log: &mut impl Log) -> bool {
        if position.state.opening && self.open(position, log) {
            return false;
        }
        let mut effects = Effects::default();
        if let Some(saving) = &self.saving {
            self.save_throw(saving, position, log);
        }
        if play.is_pass() && (self.saving.is_none() || position.state.saved.spending) {
            self.note_pass(position, log);
            effects.could_end = self.lose_stranded(position, log);
        }
        log.note(
            self.mover(position) != position.state.turn,
            self.happenings.for_partner,
        );
        log.note(play.size() > 1, self.happenings.split);
        let taken = self.take_throw(position, log);
        for hop in (0..play.size()).map(|index| play.hop(index)) {
            self.apply(position, play.army(), hop, &mut effects, log);
            let throw = taken.map_or(play.spends().0, |taken| taken.throw);
            let turns_back = hop.to <= self.track(play.army()).step(hop.from);
            if hop.men > 1 || turns_back || self.forks.branch {
                self.note_means(self.meaning(throw), play.army(), hop, log);
            }
        }
        if effects.could_end {
            self.conclude(position, log);
        }
        if let Some(saving) = &self.saving {
            if let Some(kept) = &saving.kept {
                log.note(!play.is_pass() && play.spends().0 == kept.throw, kept.spent);
            }
            self.spend(saving, position, play, effects);
        } else {
            let earned = self.earned(taken.map_or(0, |taken| taken.earns), effects);
            self.end_throw(position, earned, effects.halted);
        }
        effects.captured > 0
    }

    fn note_pass(&self, position: &Position, log: &mut impl Log) {
        if self.is_void(position) {
            return;
        }
        let mut declined = false;
        for army in self
            .colours_of(self.mover(position))
            .filter(|_| self.duty == Duty::None)
        {
            (self.parts_in_hand(position))
                .for_each(|part| self.hops(position, army, part, |_, _| declined = true));
        }
        log.note(declined, self.happenings.declined);
        log.note(!declined && self.lacks_grace(position), self.entry.refused);
        log.note(!declined, self.happenings.lost);
    }

    /// Whether a man waits for a grace, and the throws to be played have none.
    pub(super) fn lacks_grace(&self, position: &Position) -> bool {
        let mut armies = self.colours_of(self.mover(position));
        self.entry.needs_grace()
            && armies.any(|army| position.hindmost(army) == Man::WAITING)
            && !self.parts_in_hand(position).any(|part| part.stride.grace)
    }

    /// Makes one hop and its captures, but does not end the turn.
    #[inline]
    pub(super) fn apply(
        &self,
        position: &mut Position,
        army: u8,
        hop: Hop,
        effects: &mut Effects,
        log: &mut impl Log,
    ) {
        let track = self.track(army);
        let mut landed = self.landed(army, hop.from, hop.to, false);
        let (from, stop) = (track.stop(hop.from), track.stop(landed));
        let mut captured = 0;
        if self.capture.rules.passing {
            captured = self.capture_passed(position, army, hop, log);
        }
        if position.crowd(stop.spot) & stop.prey != 0 {
            captured += self.capture_at(position, army, stop.spot, log);
        }
        if captured > 0 {
            landed = self.landed(army, hop.from, hop.to, true);
            effects.captured += captured;
            effects.could_end |= self.capture.rules.enemy == Enemy::Lost;
        }
        position.shift(army, track, hop.from, landed);
        if hop.men > 1 {
            self.bring_along(position, army, hop, captured > 0);
        }
        effects.again |= stop.again;
        effects.could_end |= landed == Man::HOME || !self.aim.gather.is_empty();
        self.note_hop(hop, stop, landed, log);
        let hit = &mut position.state.hit[usize::from(army & 3)];
        *hit = hit.saturating_sub((hop.from == Man::WAITING).into());
        effects.halted |= stop.hazard && self.hazard.ends_turn;
        log.note(effects.halted, self.hazard.halted);

        if let Some(lane) = self.home.rules.from {
            log.note(from.step < lane && lane <= stop.step, self.home.entered);
        }
        if let Some(kept) = self.kept() {
            kept.pay(position, from.step, log);
        }
        if let Some(wake) = self.wake.as_ref().filter(|_| from.marked) {
            log.note(true, wake.woken);
            self.wake_others(wake, position, army);
        }
        if let Some(lone) = &self.lone {
            log.note(from.marked, lone.leapt);
        }
    }

    #[inline]
    pub(super) fn note_hop(&self, hop: Hop, stop: &Stop, landed: Man, log: &mut impl Log) {
        let enters = hop.from == Man::WAITING;
        log.note(
            true,
            if enters {
                self.entry.entered
            } else {
                self.happenings.run
            },
        );
        log.note(stop.safe, self.capture.sheltered);
        log.note(stop.again, self.again.by_cell);
        log.note(stop.step != hop.to, self.forks.linked);
        log.note(landed == Man::HOME, self.finish.finished);
    }

    /// Notes the group and the fork by which a hop is made, if it has them.
    fn note_means(&self, meaning: &Meaning, army: u8, hop: Hop, log: &mut impl Log) {
        if let Some(&(_, event)) = meaning.groups.iter().rfind(|&&(men, _)| men == hop.men) {
            log.note(true, event);
        }
        let mut routes = (meaning.parts()).flat_map(|part| self.routes(army, part).from(hop.from));
        if let Some(fork) = routes
            .find(|route| route.aim == hop.to)
            .and_then(|route| route.fork)
        {
            log.note(true, self.forks.all[usize::from(fork)].taken);
        }
    }

    /// The seat whose men move: a player who has finished throws for a partner.
    #[inline]
    pub(super) fn mover(&self, position: &Position) -> u8 {
        let turn = position.state.turn;
        let partner = self.seats.partners[usize::from(turn & 3)];
        partner
            .filter(|_| !self.has_men(position, turn))
            .unwrap_or(turn)
    }
}
