//! Kings that are taken and held while play goes on: taking them all,
//! ransoming one, and the stakes or points that are won.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::piece::{Letters, Piece};
use super::play::RANSOM;
use super::{Battle, Position};
use crate::rules::board::Cell;
use crate::rules::ending::Outcome;
use crate::rules::faults::Faults;
use crate::rules::legacy::Events;

/// The stakes for taking every other king while keeping one's own, by how the
/// last one falls.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    stake: u8,
    by_king: Option<u8>,
    /// By the king, and on the fallen king's own throne.
    on_throne: Option<u8>,
}

/// Captures score instead of stakes, and the highest score wins.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pieces: BTreeMap<String, u8>,
    /// What the kings are worth together to one who takes them all.
    all_kings: Option<u8>,
}

#[derive(Default)]
pub struct Kings {
    /// Whether any rule looks at who took a king.
    held: bool,
    stakes: Option<Stakes>,
    pub ransom: bool,
    /// By kind.
    points: Option<[u8; 16]>,
    points_for_all: Option<u8>,
}

impl Kings {
    pub fn compile(
        settings: &super::settings::Settings,
        letters: &Letters,
        faults: &mut Faults,
    ) -> Kings {
        let points = settings.points.as_ref().map(|points| {
            let mut by_kind = [0; 16];
            for (letter, &worth) in &points.pieces {
                let kind = faults.take(&format!("points.pieces.{letter}"), letters.one(letter));
                by_kind[usize::from(kind.unwrap_or(0))] = worth;
            }
            by_kind
        });
        Kings {
            held: settings.thrones.is_some()
                || settings.all_kings.is_some()
                || settings.ransom
                || points.is_some(),
            stakes: settings.all_kings,
            ransom: settings.ransom,
            points,
            points_for_all: settings.points.as_ref().and_then(|points| points.all_kings),
        }
    }

    #[inline]
    pub fn are_held(&self) -> bool {
        self.held
    }

    pub fn are_scored(&self) -> bool {
        self.stakes.is_some() || self.points.is_some()
    }

    pub fn count_points(&self) -> bool {
        self.points.is_some()
    }
}

fn add_score(position: &mut Position, amount: u16) {
    let score = &mut position.court.scores[usize::from(position.seat())];
    *score = score.saturating_add(amount);
}

impl Battle {
    pub(super) fn credit_capture(&self, position: &mut Position, victim: Piece) {
        if Some(victim.kind()) == self.king {
            position.court.holders[usize::from(victim.army())] = Some(position.turn);
        }
        if let Some(points) = self.kings.points {
            add_score(position, points[usize::from(victim.kind())].into());
        }
    }

    /// Pays a stake to the seat that is moving, unless points are played for.
    pub(super) fn pay(&self, position: &mut Position, stake: u8) {
        if self.kings.points.is_none() {
            add_score(position, stake.into());
        }
    }

    /// Settles what a move means for the kings, in this order: the ally's
    /// throne, the taking of all kings, an enemy's throne, a ransom.
    #[inline]
    pub(super) fn hold_court(
        &self,
        position: &mut Position,
        mover: Piece,
        to: Cell,
        victim: Piece,
    ) -> Events {
        let by_king = Some(mover.kind()) == self.king;
        let fallen = (Some(victim.kind()) == self.king).then(|| victim.army());
        let mut events = Events::NONE;
        if by_king {
            events |= self.mount_ally(position, to, fallen);
        }
        let mut outcome = None;
        if fallen.is_some() || events != Events::NONE {
            outcome = self.all_kings(position, by_king, to, fallen);
        }
        if by_king && outcome.is_none() {
            outcome = self.mount_enemy(position, to, fallen);
        }
        match outcome {
            Some(outcome) => position.outcome = Some(self.by_points(position, outcome)),
            None => events.note(self.kings.ransom && self.ransom(position), RANSOM),
        }
        events
    }

    /// Whether `seat` has the king of `army`, by its own capture or that of an
    /// army it commands.
    #[inline]
    pub(super) fn holds(position: &Position, seat: u8, army: u8) -> bool {
        let holder = position.court.holders[usize::from(army)];
        holder.is_some_and(|holder| position.commander(holder) == seat)
    }

    fn all_kings(
        &self,
        position: &mut Position,
        by_king: bool,
        to: Cell,
        fallen: Option<u8>,
    ) -> Option<Outcome> {
        let (stakes, seat) = (self.kings.stakes?, position.seat());
        position.king(seat)?;
        if !self
            .armies()
            .all(|army| army == seat || Battle::holds(position, seat, army))
        {
            return None;
        }
        let slain = fallen.filter(|_| by_king);
        let on_throne = stakes
            .on_throne
            .filter(|_| slain.is_some_and(|army| self.start.king(army) == Some(to)));
        self.pay(
            position,
            on_throne
                .or(slain.and(stakes.by_king))
                .unwrap_or(stakes.stake),
        );
        if let (Some(points), Some(for_all), Some(king)) =
            (self.kings.points, self.kings.points_for_all, self.king)
        {
            let counted = u16::from(points[usize::from(king)]) * u16::from(self.armies().end - 1);
            add_score(position, u16::from(for_all).saturating_sub(counted));
        }
        Some(Outcome::won(seat, super::endings::ALL_KINGS))
    }

    /// A player who has both enemy kings and still their own gets back the
    /// ally's from an enemy, once, as soon as its throne is empty.
    #[inline]
    fn ransom(&self, position: &mut Position) -> bool {
        let mut returned = false;
        for army in self.armies() {
            let index = usize::from(army);
            let (Some(holder), Some(ally)) = (position.court.holders[index], self.allies[index])
            else {
                continue;
            };
            let is_enemy = |other: &u8| *other != army && *other != ally;
            let seat = position.commander(ally);
            let earned = position.king(ally).is_some()
                && self
                    .armies()
                    .filter(is_enemy)
                    .all(|enemy| Battle::holds(position, seat, enemy));
            let throne = self
                .start
                .king(army)
                .filter(|&throne| !position.occupied.has(throne));
            if let (true, Some(throne)) = (
                earned && is_enemy(&holder) && !position.court.ransomed[index],
                throne,
            ) {
                position.put(throne, self.start.at(throne), self.king);
                position.court.holders[index] = None;
                position.court.ransomed[index] = true;
                returned = true;
            }
        }
        returned
    }

    /// Where points are played for, they name the winner however the game ends.
    pub(super) fn by_points(&self, position: &Position, outcome: Outcome) -> Outcome {
        if self.kings.points.is_none() {
            return outcome;
        }
        let score = |seat: &u8| position.court.scores[usize::from(*seat)];
        let best = self.armies().max_by_key(score);
        let alone = |best: &u8| {
            self.armies()
                .all(|seat| seat == *best || score(&seat) < score(best))
        };
        Outcome {
            winner: best.filter(alone),
            ..outcome
        }
    }
}
