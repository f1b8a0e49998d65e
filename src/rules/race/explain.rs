//! Reads a move, and when it is illegal, finds the rule that it breaks.

use super::Race;
use super::hop::Hop;
use super::moves::Move;
use super::play::Effects;
use super::plays::{Duty, Orders};
use super::position::{Man, Position};
use super::routes::Route;
use super::worth::{Part, Way};
use crate::rules::family::{Family, Refusal};

impl Race {
    pub(super) fn interpret(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        let listed = || {
            let mut moves = Vec::new();
            self.list(position, Orders::One, &mut moves);
            moves
        };
        if text == "pass" {
            let refusal = Refusal::by("play.duty", "a throw that can be played must be");
            return listed()
                .contains(&Move::PASS)
                .then_some(Move::PASS)
                .ok_or(refusal);
        }
        let settled = &self.settled(position);
        let (written, named) = self.read_hops(settled, text)?;
        let is_named = |throw: u8| named.is_none_or(|named| named == throw);
        let spending = |spends| {
            written.spending(if self.saving.is_some() {
                spends
            } else {
                (0, 0)
            })
        };
        let plays = |throw: u8, whole: bool| {
            let mut ways = self.meaning(throw).ways.iter();
            ways.any(|way| {
                (!whole || way.parts.len() == written.size())
                    && self.follows(settled, written, way, 0)
            })
        };
        // Most moves spend the whole throw, and that needs no search of the others.
        let mut throws = self
            .throws_in_hand(settled)
            .filter(|&throw| is_named(throw));
        if let Some(throw) = throws
            .find(|&throw| plays(throw, true))
            .filter(|_| self.saving.is_none())
        {
            return Ok(spending((throw, 1)));
        }
        // Any hops that reach the position of a legal move are that move.
        let reached = self.after_hops(settled, written).sum();
        let listed = listed()
            .into_iter()
            .filter(|play| !play.is_pass() && (self.saving.is_none() || is_named(play.spends().0)));
        let mut same = listed
            .filter(|&play| self.after_hops(settled, play).sum() == reached)
            .filter(|&play| {
                self.after(position, play) == self.after(position, spending(play.spends()))
            });
        let as_written = |play: &Move| {
            *play.hops() == *written.hops()
                || plays(settled.state.throw.unwrap_or(play.spends().0), false)
        };
        let first = same
            .next()
            .ok_or_else(|| self.fault_in_move(settled, written, named))?;
        let exact = [first].into_iter().chain(same).find(as_written);
        Ok(exact.map_or(first, |play| spending(play.spends())))
    }

    pub(super) fn after_hops(&self, position: &Position, play: Move) -> Position {
        self.midway_through(position, play, play.size())
    }

    pub(super) fn midway_through(&self, position: &Position, play: Move, hops: usize) -> Position {
        let mut midway = position.clone();
        for &hop in play.hops().iter().take(hops) {
            self.apply(
                &mut midway,
                play.army(),
                hop,
                &mut Effects::default(),
                &mut (),
            );
        }
        midway
    }

    /// Whether each hop that is left takes one of the parts of `way` that are
    /// not yet `used`.
    fn follows(&self, position: &Position, play: Move, way: &Way, used: u8) -> bool {
        let hops = play.hops();
        let (made, left) = hops.split_at(used.count_ones() as usize);
        let Some(&hop) = left.first() else {
            return true;
        };
        if (way.apart && self.moves_twice(play.army(), made, hop)) || self.judge(position).is_some()
        {
            return false;
        }
        let after = self.after_hops(position, Move::by(play.army()).then(hop));
        let mut free = (0..)
            .zip(&way.parts)
            .filter(|(index, _)| used >> index & 1 == 0);
        free.any(|(index, &part)| {
            self.is_due(position, play.army(), part, hop)
                && self.follows(&after, play, way, used | 1 << index)
        })
    }

    fn is_due(&self, position: &Position, army: u8, part: Part, hop: Hop) -> bool {
        let mut due = false;
        self.due_hops(position, army, part, |allowed, _| due |= allowed == hop);
        due
    }

    /// Why the throw that has fallen moves no man at all, if that is so.
    pub(super) fn idle_throw(&self, settled: &Position) -> Option<Refusal> {
        if self.only_opens(settled) {
            Some(Refusal::by(
                "opening",
                "this throw only decides who starts, and equal dice are thrown again",
            ))
        } else if self.is_void(settled) {
            Some(Refusal::by(
                "play.void_run",
                "the same throw has fallen too often running, and does not count",
            ))
        } else if self.saving.is_some() && !settled.state.saved.spending {
            Some(Refusal::by(
                "saving.throws",
                "no man moves until all the throws of the turn are made",
            ))
        } else {
            None
        }
    }

    fn fault_in_move(&self, settled: &Position, play: Move, named: Option<u8>) -> Refusal {
        if let Some(refusal) = self.idle_throw(settled) {
            return refusal;
        }
        let throws: Vec<u8> = self
            .throws_in_hand(settled)
            .filter(|&throw| named.is_none_or(|named| named == throw))
            .collect();
        let ways = || throws.iter().flat_map(|&throw| &self.meaning(throw).ways);
        let parts: Vec<Part> = ways().flat_map(|way| way.parts.clone()).collect();
        let setting = match (&throws[..], self.kept()) {
            (&[throw], _) => self.meaning(throw).setting.as_str(),
            ([], Some(_)) => "kept.uses",
            _ => "dice",
        };
        for (index, &hop) in play.hops().iter().enumerate() {
            let midway = self.midway_through(settled, play, index);
            if let Some(refusal) = self.fault_in_hop(&midway, play.army(), hop, &parts, setting) {
                return refusal;
            }
        }
        let short = ways().any(|way| way.parts.len() > play.size());
        match self.duty {
            Duty::AllOrNothing if short => {
                Refusal::by("play.duty", "the whole throw must be played, or none of it")
            }
            Duty::Most if short => {
                Refusal::by("play.duty", "as much of the throw must be played as can be")
            }
            _ => Refusal::by(setting, "the throw cannot be divided like that"),
        }
    }

    /// What keeps these men from taking a route, if anything does.
    pub(super) fn fault_in_route(
        &self,
        position: &Position,
        army: u8,
        hop: Hop,
        route: &Route,
    ) -> Option<Refusal> {
        let barred = self
            .bars
            .refusal(route.bars & self.closed(position, army).to(hop.from));
        barred.or_else(|| Some(self.obstacle(position, army, hop)?.refusal(hop.to)))
    }

    fn fault_in_hop(
        &self,
        position: &Position,
        army: u8,
        hop: Hop,
        parts: &[Part],
        setting: &str,
    ) -> Option<Refusal> {
        if parts
            .iter()
            .any(|&part| self.is_due(position, army, part, hop))
        {
            return None;
        }
        let mut faults = Vec::new();
        for &part in parts.iter().filter(|part| part.moves(hop.men)) {
            for route in self
                .routes(army, part)
                .from(hop.from)
                .filter(|route| route.aim == hop.to)
            {
                let fault = self.fault_in_route(position, army, hop, route);
                faults
                    .push(fault.unwrap_or_else(|| self.fault_in_choice(position, army, part, hop)));
            }
        }
        faults
            .pop()
            .or_else(|| Some(self.fault_in_distance(army, hop, setting)))
    }

    /// Why men may not take a route that is open to them.
    fn fault_in_choice(&self, position: &Position, army: u8, part: Part, hop: Hop) -> Refusal {
        let mut possible = false;
        self.hops(position, army, part, |allowed, _| {
            possible |= allowed == hop
        });
        match possible {
            true if self.capture.must_leave => Refusal::by(
                "safe.must_leave",
                "a man on a safe cell can move, and so it must",
            ),
            true if self.wake.is_some() => Refusal::by(
                "entry.grace_first",
                "this throw must start a man that has not yet moved",
            ),
            true => Refusal::by("entry.grace_first", "the grace must enter a man"),
            false if hop.from == Man::WAITING => Refusal::by("entry", "men enter one at a time"),
            false if self.stack.bound => Refusal::by(
                "stack.bound",
                "men on one cell move as one, until a grace parts them",
            ),
            false => Refusal::by("track", "those men cannot all go that way"),
        }
    }

    /// Why no part of the throw leads where a hop ends.
    fn fault_in_distance(&self, army: u8, hop: Hop, setting: &str) -> Refusal {
        let (from, to) = (self.track(army).step(hop.from), hop.to);
        let fork = self
            .forks
            .all
            .iter()
            .rfind(|fork| from <= fork.from && fork.to <= to);
        match fork {
            _ if self.is_lone(army, hop.from) => Refusal::by(
                "lone.cells",
                format!("a last man does not leap from {from} to {to}"),
            ),
            Some(fork) if to <= from || self.forks.branch => Refusal::by(
                &fork.setting,
                format!("this throw takes no man round from {from} to {to}"),
            ),
            _ if to <= from => Refusal::by("track", "men only go forward"),
            _ if hop.men > 1 => {
                let mut groups = self.meanings.iter().flat_map(|meaning| &meaning.groups);
                let group = groups
                    .find(|&&(men, _)| men == hop.men)
                    .map(|&(_, event)| event);
                let found = self
                    .components
                    .events
                    .iter()
                    .find(|&(event, _)| Some(event) == group);
                let setting = found.map_or("groups", |(_, happening)| &happening.setting);
                Refusal::by(
                    setting,
                    format!(
                        "this throw does not move {} men together by {}",
                        hop.men,
                        to - from
                    ),
                )
            }
            _ => Refusal::by(
                setting,
                format!("this throw gives no move of {}", to - from),
            ),
        }
    }
}
