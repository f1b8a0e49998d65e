//! Throws that are saved up until the player has thrown out, and are then
//! played one by one, in any order.
//!
//! Every throw is still followed by a move, so a throw that is saved is
//! followed by `pass`. The moves that spend the throws then follow each other.

use serde::Deserialize;

use super::Race;
use super::kept::Kept;
use super::moves::Move;
use super::play::Effects;
use super::plays::{Duty, Orders};
use super::position::Position;
use super::throw_names::{self, throws_named};
use super::wiring::Wiring;
use crate::rules::events::{Event, Log};
use crate::rules::family::MOST_SEATS;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "saving.throws",
        "a player makes all the throws of a turn, and then plays them in any order",
    )
    .otherwise("each throw is played before the next is made")
    .mechanism(
        "saved-throws",
        "All the throws of a turn are made before any is played",
    )
    .about("A throw that is saved is followed by `pass`. It needs lots, or one die."),
    Setting::other(
        "saving.cancelling",
        "three of {value} in a row cancel each other",
        throw_names::neighbours,
    )
    .worded(|given| {
        format!(
            "when {} falls three times running, all three are cancelled",
            throw_names::listed(given)
        )
    })
    .mechanism("void-throws", "A run of like throws is void"),
];

pub const MOST_THROWS: usize = 12;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    throws: bool,
    cancelling: Vec<String>,
}

#[derive(PartialEq)]
pub struct Saving {
    pub cancelling: Vec<u8>,
    pub kept: Option<Kept>,
    saved: Event,
    cancelled: Event,
}

/// The throws that have yet to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Saved {
    /// By seat and throw.
    pub counts: [[u8; MOST_THROWS]; MOST_SEATS],
    /// The last throws, while all are of those that cancel.
    pub streak: [Option<u8>; 2],
    /// The seat has thrown out, and is playing its throws.
    pub spending: bool,
}

impl Position {
    /// The throws of the seat whose turn it is.
    pub fn saved(&self) -> &[u8; MOST_THROWS] {
        &self.state.saved.counts[usize::from(self.state.turn & 3)]
    }

    pub fn saved_mut(&mut self) -> &mut [u8; MOST_THROWS] {
        &mut self.state.saved.counts[usize::from(self.state.turn & 3)]
    }
}

impl Saving {
    pub fn compile(written: &Written, kept: Option<Kept>, wiring: &mut Wiring) -> Option<Saving> {
        let (dice, cancels) = (wiring.dice, !written.cancelling.is_empty());
        let faults = &mut *wiring.faults;
        faults.require(
            written.throws || !cancels,
            "saving.cancelling",
            "this needs `saving.throws`",
        );
        faults.require(
            written.throws || kept.is_none(),
            "kept.throw",
            "this needs `saving.throws`",
        );
        written.throws.then_some(())?;
        faults.require(
            dice.throws.len() <= MOST_THROWS && dice.throws[0].faces.len() == 1,
            "saving.throws",
            format!("only lots, or one die of up to {MOST_THROWS} faces, can be saved"),
        );
        let cancelling = faults.take("saving.cancelling", throws_named(&written.cancelling, dice));
        Some(Saving {
            cancelling: cancelling.unwrap_or_default(),
            kept,
            saved: wiring.events.add(
                "saving.throws",
                "a throw is saved, to be played later in the turn",
            ),
            cancelled: wiring.event_if(
                cancels,
                "saving.cancelling",
                "three throws cancel each other",
            ),
        })
    }

    /// Whether the throw that has fallen cancels the two before it, and itself.
    pub fn cancels(&self, position: &Position) -> bool {
        let state = &position.state;
        state.saved.streak[1].is_some()
            && state
                .throw
                .is_some_and(|throw| self.cancelling.contains(&throw))
    }

    pub fn kept_throw(&self) -> Option<u8> {
        self.kept.as_ref().map(|kept| kept.throw)
    }
}

impl Race {
    /// Adds the throw that has fallen, if one has, to those that are saved.
    pub(super) fn save_throw(&self, saving: &Saving, position: &mut Position, log: &mut impl Log) {
        let cancels = saving.cancels(position);
        let Some(taken) = self.take_throw(position, log) else {
            return;
        };
        let streak = std::mem::take(&mut position.state.saved.streak);
        let counts = position.saved_mut();
        if cancels {
            for earlier in streak.into_iter().flatten().map(usize::from) {
                counts[earlier] = counts[earlier].saturating_sub(1);
            }
        } else if !taken.void {
            let count = &mut counts[usize::from(taken.throw)];
            *count = count.saturating_add(1);
        }
        let state = &mut position.state;
        state.throws.owed = state.throws.owed.saturating_add(taken.earns);
        state.saved.spending = state.throws.owed == 0;
        let goes_on = !(state.saved.spending || cancels || taken.void);
        if goes_on && saving.cancelling.contains(&taken.throw) {
            state.saved.streak = [
                streak[0].or(Some(taken.throw)),
                streak[0].and(Some(taken.throw)),
            ];
        }
        log.note(goes_on, saving.saved);
        log.note(cancels, saving.cancelled);
    }

    /// The position with any throw that has fallen put among the saved.
    pub(super) fn settled(&self, position: &Position) -> Position {
        let mut settled = position.clone();
        if let Some(saving) = &self.saving {
            self.save_throw(saving, &mut settled, &mut ());
        }
        settled
    }

    /// The throws that a seat must play if it can, in a settled position.
    pub(super) fn due_throws(
        &self,
        saving: &Saving,
        position: &Position,
    ) -> impl Iterator<Item = u8> + use<> {
        let (counts, kept) = (*position.saved(), saving.kept_throw());
        let spending = position.state.saved.spending;
        (0..MOST_THROWS as u8)
            .filter(move |&throw| spending && counts[usize::from(throw)] > 0 && Some(throw) != kept)
    }

    pub(super) fn list_saved(
        &self,
        saving: &Saving,
        position: &Position,
        orders: Orders,
        moves: &mut Vec<Move>,
    ) {
        let state = &position.state;
        if state.throw.is_some() && (state.throws.owed > 0 || self.earned_by_throw(position) > 0) {
            return moves.push(Move::PASS);
        }
        let settled = state.throw.map(|_| self.settled(position));
        let position = settled.as_ref().unwrap_or(position);
        for throw in self.due_throws(saving, position) {
            let first = moves.len();
            self.list_plays(position, &self.meaning(throw).ways, orders, moves);
            (moves[first..].iter_mut()).for_each(|play| *play = play.spending((throw, 1)));
        }
        let may_pass = moves.is_empty() || self.duty == Duty::None;
        if let Some(kept) = saving
            .kept
            .as_ref()
            .filter(|_| position.state.saved.spending)
        {
            self.list_kept(kept, position, moves);
        }
        if may_pass {
            moves.push(Move::PASS);
        }
    }

    /// Ends a move that was made with a saved throw, or a pass.
    pub(super) fn spend(
        &self,
        saving: &Saving,
        position: &mut Position,
        play: Move,
        effects: Effects,
    ) {
        if position.state.saved.spending {
            let (throw, times) = play.spends();
            let count = &mut position.saved_mut()[usize::from(throw)];
            *count = count.saturating_sub(times);
            position.state.throws.owed =
                (position.state.throws.owed).saturating_add(self.earned(0, effects));
            if position.outcome.is_none() {
                if !(play.is_pass() || effects.halted) && self.has_more_to_play(saving, position) {
                    return;
                }
                self.drop_unplayed(saving, position);
            }
            position.state.saved.spending = false;
        }
        self.end_throw(position, 0, effects.halted);
    }

    fn has_more_to_play(&self, saving: &Saving, position: &Position) -> bool {
        self.due_throws(saving, position).next().is_some()
            || saving.kept.as_ref().is_some_and(|kept| {
                let mut moves = Vec::new();
                self.list_kept(kept, position, &mut moves);
                !moves.is_empty()
            })
    }

    fn drop_unplayed(&self, saving: &Saving, position: &mut Position) {
        if !(saving.kept.as_ref()).is_some_and(|kept| self.keeps_all(kept, position)) {
            for throw in self.due_throws(saving, position) {
                position.saved_mut()[usize::from(throw)] = 0;
            }
        }
    }
}
