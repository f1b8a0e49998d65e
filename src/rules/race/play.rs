//! Makes a move, passes the turn, and sees who has won.

use super::Race;
use super::events::*;
use super::home::Credit;
use super::hop::{Hop, Move};
use super::position::{Man, Position};
use super::settings::{Enemy, Win};
use crate::rules::ending::Outcome;
use crate::rules::legacy::Events;

impl Race {
    #[inline]
    pub(super) fn make(&self, position: &mut Position, play: Move) -> Events {
        let mut events = Events::NONE;
        events.note(play.hops().is_empty(), PASS);
        events.note(play.hops().len() > 1, SPLIT);
        events.note(self.is_void(position), VOID);
        events.note(self.mover(position) != position.turn, FOR_PARTNER);
        for &hop in play.hops() {
            events |= self.apply(position, play.army, hop);
            if hop.men > 1 {
                let groups = &self.meanings[usize::from(position.throw.unwrap_or(0))].groups;
                let group = groups.iter().rfind(|&&(_, men)| men == hop.men);
                events |= group.map_or(Events::NONE, |&(index, _)| group_event(index));
            }
        }
        events |= self.end_turn(position, events);
        events
    }

    /// Makes one hop and its captures, but does not end the turn.
    #[inline]
    pub(super) fn apply(&self, position: &mut Position, army: u8, hop: Hop) -> Events {
        let track = &self.army(army).track;
        let step = track.stop(hop.to).leads_to;
        let stop = track.stop(step);
        let takes = matches!(self.rules.capture.enemy, Enemy::Restarts | Enemy::Lost);
        let mut events = if takes && !stop.safe && step < self.goal {
            self.capture(position, army, stop.spot)
        } else {
            Events::NONE
        };

        let earns_credit =
            events.has(CAPTURE) && self.rules.home.needs_capture == Some(Credit::Man);
        let lane = self.rules.home.from.unwrap_or(self.goal);
        for moved in 0..hop.men {
            let man = Man::new(hop.from, moved < hop.credited);
            if let Some(index) = position.army(army).iter().position(|&other| other == man) {
                // In the lane the credit is spent, and such men are all alike.
                position.replace(
                    army,
                    index,
                    Man::new(step, (earns_credit || man.has_captured()) && step < lane),
                );
            }
        }
        if hop.from == 0 {
            let hit = &mut position.hit[usize::from(army & 3)];
            *hit = hit.saturating_sub(1);
            events |= ENTRY;
        }
        events.note(hop.from > 0, RUN);
        events.note(stop.safe, SAFE);
        events.note(stop.again, AGAIN_BY_CELL);
        events.note(step != hop.to, LINK);
        events.note(hop.to <= hop.from, LAP);
        events.note(hop.from < lane && lane <= step, HOME_LANE);
        events.note(step == self.goal, FINISH);
        events
    }

    #[inline]
    fn capture(&self, position: &mut Position, army: u8, spot: u16) -> Events {
        let mut events = Events::NONE;
        let restarts = self.rules.capture.enemy == Enemy::Restarts;
        for enemy in self.enemies(position, army) {
            let taken = self.standing_on(position, enemy, spot);
            if taken == 0 {
                continue;
            }
            let (track, men) = (
                &self.army(enemy).track,
                &mut position.men[usize::from(enemy)],
            );
            for man in men
                .iter_mut()
                .filter(|man| track.stop(man.step()).spot == spot)
            {
                *man = if restarts { Man::WAITING } else { Man::LOST };
            }
            men[..self.men].sort_unstable();
            position.hit[usize::from(enemy)] +=
                taken * u8::from(restarts && self.rules.entry.hit_first);
            events |= CAPTURE;
            events.note(taken > 1, STACK_TAKEN);
            events.note(self.rules.capture.again, AGAIN_BY_CAPTURE);
        }
        if events.has(CAPTURE) {
            self.credit(position, army);
        }
        events
    }

    /// Notes that an army has captured, where the home lane asks for that.
    pub(super) fn credit(&self, position: &mut Position, army: u8) {
        let credited = match self.rules.home.needs_capture {
            Some(Credit::Player) => self.colours_of(self.army(army).seat),
            Some(Credit::Colour) => army..army + 1,
            Some(Credit::Man) | None => 0..0,
        };
        credited.for_each(|colour| position.captured |= 1 << colour);
    }

    #[inline]
    pub(super) fn end_turn(&self, position: &mut Position, events: Events) -> Events {
        let void = self.is_void(position);
        let throw = position.throw.take().unwrap_or(0);
        let by_throw = self.meanings[usize::from(throw)].again;
        let times = position
            .run
            .take()
            .map_or(0, |(last, times)| if last == throw { times } else { 0 });
        position.outcome = self.outcome_after(position, events);
        if position.outcome.is_some() {
            return Events::NONE;
        }
        if (by_throw || earns_throw(events)) && self.has_men(position, self.mover(position)) {
            position.run =
                (self.rules.play.void_run.is_some() && !void).then(|| (throw, times + 1));
        } else {
            self.pass_turn(position);
        }
        if by_throw {
            AGAIN_BY_THROW
        } else {
            Events::NONE
        }
    }

    #[inline]
    fn pass_turn(&self, position: &mut Position) {
        let seats = self.components.seats.len() as u8;
        for _ in 0..seats {
            position.turn = if position.turn + 1 == seats {
                0
            } else {
                position.turn + 1
            };
            if position.playing >> position.turn & 1 != 0
                && self.has_men(position, self.mover(position))
            {
                return;
            }
        }
    }

    /// The seat whose men move: a player who has finished throws for a partner.
    #[inline]
    pub(super) fn mover(&self, position: &Position) -> u8 {
        let partner = self.partners[usize::from(position.turn & 3)];
        partner
            .filter(|_| !self.has_men(position, position.turn))
            .unwrap_or(position.turn)
    }

    #[inline]
    fn has_men(&self, position: &Position, seat: u8) -> bool {
        self.colours_of(seat)
            .any(|army| position.hindmost(army) < self.goal)
    }

    pub(super) fn men_home(&self, position: &Position, army: u8) -> usize {
        position
            .army(army)
            .iter()
            .filter(|man| man.step() == self.goal)
            .count()
    }

    /// Most moves cannot end the game, and need no judging.
    #[inline]
    pub(super) fn outcome_after(&self, position: &Position, events: Events) -> Option<Outcome> {
        let could_end =
            events.has(FINISH) || events.has(CAPTURE) || !self.rules.goal.gather.is_empty();
        could_end.then(|| self.judge(position))?
    }

    pub(super) fn judge(&self, position: &Position) -> Option<Outcome> {
        let goal = &self.rules.goal;
        let team = |seat: u8| {
            [seat]
                .into_iter()
                .chain(self.partners[usize::from(seat)])
                .flat_map(|seat| self.colours_of(seat))
        };
        let home = |seat: u8| {
            team(seat)
                .map(|army| self.men_home(position, army))
                .sum::<usize>()
        };
        // Of two partners, the one who made the winning move is named.
        let mut seats = [position.turn].into_iter().chain(self.seats(position));
        if !goal.gather.is_empty() {
            let gathered = |army| {
                position.army(army)[..self.men]
                    .iter()
                    .all(|man| goal.gather.contains(&man.step()))
            };
            return seats
                .find(|&seat| team(seat).all(gathered))
                .map(|seat| Outcome::won(seat, super::endings::GATHERED));
        }
        if goal.win == Win::FirstHome {
            let finished = |&seat: &u8| {
                team(seat).all(|army| position.hindmost(army) >= self.goal) && home(seat) > 0
            };
            return seats
                .find(finished)
                .map(|seat| Outcome::won(seat, super::endings::ALL_HOME));
        }
        if self
            .seats(position)
            .any(|seat| self.has_men(position, seat))
        {
            return None;
        }
        let best = self.seats(position).max_by_key(|&seat| home(seat))?;
        let is_rival = |seat: &u8| !self.components.are_partners(best, *seat);
        let alone = self
            .seats(position)
            .filter(is_rival)
            .all(|seat| home(seat) < home(best));
        Some(Outcome {
            winner: alone.then_some(best),
            ending: super::endings::MOST_HOME,
        })
    }
}
