//! Thrones: a king wins by reaching the cell on which an enemy's king began,
//! and takes command of its ally by reaching the ally's.

use serde::Deserialize;

use super::play::COMMAND;
use super::{Battle, Position};
use crate::rules::board::Cell;
use crate::rules::ending::Outcome;
use crate::rules::family::MOST_SEATS;
use crate::rules::legacy::Events;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    stake: u8,
    /// The stake when the throne's own king is taken on it.
    capturing_stake: Option<u8>,
    #[serde(default)]
    pub commands_ally: bool,
}

pub struct Thrones {
    pub settings: Settings,
    pub cells: [Option<Cell>; MOST_SEATS],
}

impl Battle {
    /// The army whose throne this is, if it is not that of the army to move.
    #[inline]
    fn throne_at(&self, position: &Position, cell: Cell) -> Option<(u8, Settings)> {
        let thrones = self.thrones.as_ref()?;
        let owner = self
            .armies()
            .find(|&army| thrones.cells[usize::from(army)] == Some(cell))?;
        (owner != position.turn).then_some((owner, thrones.settings))
    }

    /// A king has come to `cell`, taking the king of `fallen` if any.
    pub(super) fn mount_ally(
        &self,
        position: &mut Position,
        cell: Cell,
        fallen: Option<u8>,
    ) -> Events {
        let army = position.turn;
        let Some((owner, settings)) = self.throne_at(position, cell) else {
            return Events::NONE;
        };
        // Command is taken once, and a commanded king cannot take it back.
        let both_free = position.commander(army) == army && position.commander(owner) == owner;
        if !(settings.commands_ally && self.allies[usize::from(army)] == Some(owner) && both_free) {
            return Events::NONE;
        }
        position.court.commanders[usize::from(owner)] = army;
        self.pay(position, settings.stake_for(fallen == Some(owner)));
        COMMAND
    }

    pub(super) fn mount_enemy(
        &self,
        position: &mut Position,
        cell: Cell,
        fallen: Option<u8>,
    ) -> Option<Outcome> {
        let (owner, settings) = self.throne_at(position, cell)?;
        if self.allies[usize::from(position.turn)] == Some(owner) {
            return None;
        }
        self.pay(position, settings.stake_for(fallen == Some(owner)));
        Some(Outcome::won(position.seat(), super::endings::THRONE))
    }
}

impl Settings {
    fn stake_for(self, captured: bool) -> u8 {
        self.capturing_stake
            .filter(|_| captured)
            .unwrap_or(self.stake)
    }
}
