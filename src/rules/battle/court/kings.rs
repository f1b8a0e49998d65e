//! Taking every other king, and ransoming an ally's.

use serde::Deserialize;

use super::{Arrival, Court};
use crate::rules::battle::cells::Cells;
use crate::rules::battle::endings::ALL_KINGS;
use crate::rules::battle::{Battle, Position};
use crate::rules::ending::Outcome;
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::number("all_kings.stake", "a player who takes all the other kings and still has their own wins, with a stake of {value}")
        .heads_table()
        .mechanism("all-kings", "The game is won by taking every other king"),
    Setting::number("all_kings.by_king", "the stake for all the kings is {value} if the player's own king takes the last"),
    Setting::number("all_kings.on_throne", "the stake for all the kings is {value} if it takes the last on that king's throne"),
    Setting::flag("ransom", "a player who holds both enemy kings and still has their own wins back the ally's, once")
        .otherwise("a king that has been taken never comes back")
        .mechanism("king-ransom", "A captured king can be won back"),
];

/// The stakes for taking every other king, by how the last one falls.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    stake: u8,
    by_king: Option<u8>,
    on_throne: Option<u8>,
}

impl Stakes {
    /// With each stake that is not given the same as the one before.
    pub(super) fn filled(self) -> Stakes {
        let by_king = self.by_king.or(Some(self.stake));
        Stakes {
            by_king,
            on_throne: self.on_throne.or(by_king),
            ..self
        }
    }
}

impl<C: Cells> Battle<C> {
    pub(super) fn all_kings(
        &self,
        court: &Court,
        position: &mut Position<C>,
        by_king: Option<Arrival>,
    ) -> Option<Outcome> {
        let (stakes, seat) = (court.all_kings?, position.seat());
        position.king(seat)?;
        if !self
            .armies()
            .all(|army| army == seat || position.court.holds(seat, army))
        {
            return None;
        }
        let stake = by_king.and_then(|Arrival { cell, fallen }| {
            match self.start.king(fallen?) == Some(cell) {
                true => stakes.on_throne,
                false => stakes.by_king,
            }
        });
        court.pay(position, stake.unwrap_or(stakes.stake));
        if let (Some(points), Some(king)) = (&court.points, self.king) {
            position
                .court
                .add_score(seat, points.bonus(king, self.armies().end - 1));
        }
        Some(Outcome::won(seat, ALL_KINGS))
    }

    /// A player who has both enemy kings and still their own gets back the
    /// ally's from an enemy, once, as soon as its throne is empty.
    #[inline]
    pub(super) fn ransom(&self, position: &mut Position<C>) -> bool {
        if position.court.is_untouched() {
            return false;
        }
        let mut returned = false;
        for army in self.armies() {
            let index = usize::from(army);
            let (Some(holder), Some(ally)) = (position.court.holder(army), self.allies[index])
            else {
                continue;
            };
            let is_enemy = |other: &u8| *other != army && *other != ally;
            // A king that the player only commands is not the player's own.
            let seat = position.court.commander(ally);
            let earned = position.king(seat).is_some()
                && self
                    .armies()
                    .filter(is_enemy)
                    .all(|enemy| position.court.holds(seat, enemy))
                && is_enemy(&holder)
                && !position.court.get().ransomed[index];
            if let Some(throne) = self
                .start
                .king(army)
                .filter(|&throne| earned && !position.occupied.has(throne))
            {
                position.put(throne, self.start.at(throne), self.king);
                let court = position.court.change();
                (court.holders[index], court.ransomed[index]) = (None, true);
                returned = true;
            }
        }
        returned
    }
}
