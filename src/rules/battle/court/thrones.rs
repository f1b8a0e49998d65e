//! Thrones: a king wins by reaching the cell on which an enemy's king began,
//! and takes command of its ally by reaching the ally's.

use serde::Deserialize;

use super::{Arrival, Court};
use crate::rules::battle::cells::Cells;
use crate::rules::battle::compile::Context;
use crate::rules::battle::endings::THRONE;
use crate::rules::battle::{Battle, Position};
use crate::rules::ending::Outcome;
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::number(
        "thrones.stake",
        "a king that reaches the cell on which another began wins a stake of {value}",
    )
    .heads_table()
    .mechanism("thrones", "A king wins by reaching another's throne")
    .about("On an enemy's throne it also ends the game."),
    Setting::number(
        "thrones.capturing_stake",
        "the stake is {value} if it takes that king on its throne",
    ),
    Setting::flag(
        "thrones.commands_ally",
        "a king that reaches its ally's throne takes command of both armies",
    ),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    stake: u8,
    capturing_stake: Option<u8>,
    #[serde(default)]
    commands_ally: bool,
}

#[derive(Debug, PartialEq)]
pub struct Thrones {
    stake: u8,
    capturing_stake: u8,
    command: Option<Event>,
}

impl Thrones {
    pub fn compile(settings: &Settings, context: &mut Context) -> Thrones {
        Thrones {
            stake: settings.stake,
            capturing_stake: settings.capturing_stake.unwrap_or(settings.stake),
            command: (settings.commands_ally).then(|| {
                context
                    .events
                    .add("thrones.commands_ally", "an ally's throne is mounted")
            }),
        }
    }
}

impl<C: Cells> Battle<C> {
    /// The other army whose throne a king has come to, and the stake for it.
    #[inline]
    fn throne(
        &self,
        thrones: &Thrones,
        position: &Position<C>,
        arrival: Arrival,
    ) -> Option<(u8, u8)> {
        let owner = self
            .armies()
            .find(|&army| self.start.king(army) == Some(arrival.cell))?;
        let stake = if arrival.fallen == Some(owner) {
            thrones.capturing_stake
        } else {
            thrones.stake
        };
        (owner != position.turn).then_some((owner, stake))
    }

    /// Takes command of the ally whose throne this is, and gives the stake due.
    pub(super) fn mount_ally(
        &self,
        court: &Court,
        position: &mut Position<C>,
        arrival: Arrival,
        log: &mut impl Log,
    ) -> Option<u8> {
        let (thrones, army) = (court.thrones.as_ref()?, position.turn);
        let (command, (owner, stake)) =
            (thrones.command?, self.throne(thrones, position, arrival)?);
        // Command is taken once, and a commanded king cannot take it back.
        let both_free =
            position.court.commander(army) == army && position.court.commander(owner) == owner;
        if self.allies[usize::from(army)] != Some(owner) || !both_free {
            return None;
        }
        position.court.change().commanders[usize::from(owner)] = army;
        log.note(true, command);
        Some(stake)
    }

    pub(super) fn mount_enemy(
        &self,
        court: &Court,
        position: &mut Position<C>,
        arrival: Arrival,
    ) -> Option<Outcome> {
        let (owner, stake) = self.throne(court.thrones.as_ref()?, position, arrival)?;
        if self.allies[usize::from(position.turn)] == Some(owner) {
            return None;
        }
        court.pay(position, stake);
        Some(Outcome::won(position.seat(), THRONE))
    }
}
