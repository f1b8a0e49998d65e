//! The court: kings that are taken and held while play goes on, thrones,
//! ransom, and the stakes or points that are won.

mod kings;
mod points;
mod state;
mod thrones;

pub use kings::{SETTINGS as KING_SETTINGS, Stakes};
pub use points::{SETTINGS as POINT_SETTINGS, Settings as PointSettings};
pub use state::{CourtState, FIELDS};
pub use thrones::{SETTINGS as THRONE_SETTINGS, Settings as ThroneSettings};

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::piece::Piece;
use super::settings::Settings;
use super::{Battle, Position};
use crate::rules::events::{Event, Log};
use points::Points;
use thrones::Thrones;

#[derive(Debug, PartialEq)]
pub struct Court {
    thrones: Option<Thrones>,
    all_kings: Option<Stakes>,
    ransom: Option<Event>,
    points: Option<Points>,
}

/// How a king's move came to its cell.
#[derive(Clone, Copy)]
struct Arrival {
    cell: Cell,
    /// The army whose king it took there.
    fallen: Option<u8>,
}

impl Court {
    /// None for a game in which no rule looks at who took a king.
    pub fn compile(settings: &Settings, context: &mut Context) -> Option<Court> {
        let court = Court {
            thrones: (settings.thrones.as_ref()).map(|thrones| Thrones::compile(thrones, context)),
            all_kings: settings.all_kings.map(Stakes::filled),
            ransom: (settings.ransom).then(|| context.events.add("ransom", "a king is ransomed")),
            points: (settings.points.as_ref()).map(|points| Points::compile(points, context)),
        };
        (court.is_scored() || court.ransom.is_some()).then_some(court)
    }

    pub fn is_scored(&self) -> bool {
        self.thrones.is_some() || self.all_kings.is_some() || self.points.is_some()
    }

    pub fn has_thrones(&self) -> bool {
        self.thrones.is_some()
    }

    pub fn counts_points(&self) -> bool {
        self.points.is_some()
    }

    /// Pays a stake to the seat that is moving, unless points are played for.
    fn pay<C: Cells>(&self, position: &mut Position<C>, stake: u8) {
        if self.points.is_none() {
            position.court.add_score(position.seat(), stake.into());
        }
    }
}

impl<C: Cells> Battle<C> {
    pub(super) fn credit_capture(&self, court: &Court, position: &mut Position<C>, victim: Piece) {
        if Some(victim.kind()) == self.king {
            position.court.change().holders[usize::from(victim.army())] = Some(position.turn);
        }
        if let Some(points) = &court.points {
            position
                .court
                .add_score(position.seat(), points.of(victim.kind()));
        }
    }

    /// Settles what a move means for the kings, in this order: command of the
    /// ally, the taking of all kings, a throne's stake, a ransom. Gives whether
    /// anything lasting has changed.
    #[inline]
    pub(super) fn hold_court(
        &self,
        court: &Court,
        position: &mut Position<C>,
        mover: Piece,
        cell: Cell,
        victim: Piece,
        log: &mut impl Log,
    ) -> bool {
        let fallen = (Some(victim.kind()) == self.king).then(|| victim.army());
        let by_king = (Some(mover.kind()) == self.king).then_some(Arrival { cell, fallen });
        let command = by_king.and_then(|arrival| self.mount_ally(court, position, arrival, log));
        let mut outcome = None;
        if fallen.is_some() || command.is_some() {
            outcome = self.all_kings(court, position, by_king);
        }
        // The taking of all kings outranks any throne, and its stake alone is paid.
        match (outcome, command, by_king) {
            (None, Some(stake), _) => court.pay(position, stake),
            (None, None, Some(arrival)) => outcome = self.mount_enemy(court, position, arrival),
            _ => {}
        }
        let mut ransomed = false;
        if let Some(outcome) = outcome {
            position.outcome = Some(self.by_points(position, outcome));
        } else if let Some(ransom) = court.ransom {
            ransomed = self.ransom(position);
            log.note(ransomed, ransom);
        }
        command.is_some() || ransomed
    }
}
