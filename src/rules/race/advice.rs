//! What the seat to move should know: what its throw is worth, and why it may
//! be unable to play it.

use super::Race;
use super::hop::Hop;
use super::moves::Move;
use super::plays::{Duty, Orders};
use super::position::Position;
use crate::rules::family::{Family, Refusal, Turn};
use crate::rules::scene::Advice;

impl Race {
    pub(super) fn advise(&self, position: &Position) -> Vec<Advice> {
        let mut advice = Vec::new();
        if position.state.opening && position.state.throw.is_none() {
            advice.push(Advice::by(
                "opening",
                "each player throws one die for the start",
            ));
        }
        if !matches!(self.turn(position), Turn::Move(_)) {
            return advice;
        }
        advice.extend(self.advise_on_throw(position));
        let settled = &self.settled(position);
        if let Some(idle) = self.idle_throw(settled) {
            advice.push(from_refusal(idle));
            return advice;
        }
        advice.extend(self.advise_on_saved(settled));
        if self.lacks_grace(settled) {
            advice.push(Advice::by(
                "entry.needs_grace",
                "a waiting man enters only with a grace",
            ));
        }
        let mut moves = Vec::new();
        self.list(position, Orders::One, &mut moves);
        if moves == [Move::PASS] {
            for reason in self.reasons_to_pass(settled).into_iter().map(from_refusal) {
                if advice.iter().all(|given| given.setting != reason.setting) {
                    advice.push(reason);
                }
            }
        }
        advice
    }

    fn advise_on_throw(&self, position: &Position) -> Vec<Advice> {
        let Some(throw) = position.state.throw.filter(|_| !self.only_opens(position)) else {
            return Vec::new();
        };
        let (meaning, text, dice) = (self.meaning(throw), self.throw_text(throw), self.dice());
        let are_lots = dice.throws[0].faces.len() < dice.count;
        let saving = self.saving.as_ref();
        let mut advice = Vec::from_iter(match &meaning.worth {
            _ if saving.is_some_and(|saving| saving.cancels(position)) => Some(Advice::by(
                "saving.cancelling",
                "this throw and the two before it cancel each other",
            )),
            _ if self.kept().is_some_and(|kept| kept.throw == throw) => {
                Some(Advice::by("kept.throw", "this throw is kept as a credit"))
            }
            worth if are_lots => Some(Advice::by(
                &meaning.setting,
                format!("{text} up, counts {worth}"),
            )),
            worth if meaning.setting != "dice" => Some(Advice::by(
                &meaning.setting,
                format!("{text} counts {worth}"),
            )),
            _ => None,
        });
        advice.extend(match self.earned_by_throw(position) {
            0 => None,
            1 => Some(Advice::by(&meaning.earns_by, "this throw earns another")),
            more => Some(Advice::by(
                &meaning.earns_by,
                format!("this throw earns {more} more"),
            )),
        });
        advice
    }

    fn advise_on_saved(&self, settled: &Position) -> Option<Advice> {
        let saving = self.saving.as_ref()?;
        let each = |throw: u8| {
            std::iter::repeat_n(
                self.meaning(throw).worth.as_str(),
                settled.saved()[usize::from(throw)].into(),
            )
        };
        let worths: Vec<&str> = self.due_throws(saving, settled).flat_map(each).collect();
        let more_than_told =
            worths.len() > 1 || (settled.state.throw.is_none() && !worths.is_empty());
        more_than_told.then(|| {
            Advice::by(
                "saving.throws",
                format!("left to play: {}", worths.join("; ")),
            )
        })
    }

    /// What stops each man, by each part of the throws in hand.
    fn reasons_to_pass(&self, settled: &Position) -> Vec<Refusal> {
        let mut reasons = Vec::new();
        for army in self.colours_of(self.mover(settled)) {
            for (part, man) in self
                .parts_in_hand(settled)
                .flat_map(|part| settled.runners(army).map(move |man| (part, man)))
            {
                for route in self.routes(army, part).from(man).filter(|_| part.moves(1)) {
                    let fault =
                        self.fault_in_route(settled, army, Hop::single(man, route.aim), route);
                    let in_part = || {
                        Refusal::by("play.duty", "the whole throw must be played, or none of it")
                    };
                    reasons
                        .extend(fault.or_else(|| (self.duty == Duty::AllOrNothing).then(in_part)));
                }
            }
        }
        reasons
    }
}

fn from_refusal(refusal: Refusal) -> Advice {
    Advice {
        text: refusal.why,
        setting: refusal.setting,
    }
}
