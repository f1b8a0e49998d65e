//! Putting pieces on the board, and refusing positions that cannot be played.

use super::piece::{KindId, Piece};
use super::settings::{Safety, Settings};
use super::{Battle, Position};
use crate::rules::board::Cell;
use crate::rules::faults::{Faults, index_of};

/// Follows the letter of a piece that faces the other way from its army.
pub const TURNED: char = '^';
/// Follows a piece that is back on its starting cell, its first move spent.
pub const MOVED: char = '~';

impl Battle {
    pub(super) fn set_up(&mut self, settings: &Settings, faults: &mut Faults) {
        let mut start = Position::empty();
        for (name, pieces) in &settings.setup {
            let army = faults.take(
                &format!("setup.{name}"),
                index_of("army", name, &self.components.seats),
            );
            for (key, list) in pieces.iter().filter(|_| army.is_some()) {
                let placed = self
                    .letters()
                    .one(key.trim_end_matches(TURNED))
                    .and_then(|kind| {
                        let piece =
                            self.piece(army.unwrap_or(0) as u8, kind, key.ends_with(TURNED));
                        let piece = piece.unmoved(self.kind(kind).first_strides.is_some());
                        self.components
                            .board
                            .cells(list)?
                            .into_iter()
                            .try_for_each(|cell| self.place(&mut start, cell, piece))
                    });
                faults.take(&format!("setup.{name}.{key}"), placed);
            }
        }
        for name in &self.components.seats {
            faults.require(
                settings.setup.contains_key(name),
                &format!("setup.{name}"),
                "this army has no pieces",
            );
        }
        if let Some(first) = &settings.first {
            start.turn = faults
                .take("first", self.components.seat(first))
                .unwrap_or(0);
        }
        self.start = start;
    }

    pub(super) fn piece(&self, army: u8, kind: KindId, turned: bool) -> Piece {
        Piece::new(army, kind).turned_if(turned && self.kind(kind).faces)
    }

    /// Whether a piece like this starts on `cell` with a special first move.
    pub(super) fn starts_unmoved(&self, piece: Piece, cell: Cell) -> bool {
        self.start.at(cell) == piece.unmoved(true)
    }

    pub(super) fn place(
        &self,
        position: &mut Position,
        cell: Cell,
        piece: Piece,
    ) -> Result<(), String> {
        if position.occupied.has(cell) {
            return Err(format!(
                "two pieces stand on {}",
                self.components.board.name(cell)
            ));
        }
        if Some(piece.kind()) == self.king && position.king(piece.army()).is_some() {
            return Err(format!("{} has two kings", self.army_name(piece.army())));
        }
        position.put(cell, piece, self.king);
        Ok(())
    }

    /// Works out what follows from where the pieces stand.
    pub(super) fn complete(&self, mut position: Position) -> Result<Position, String> {
        position.frozen = self.frozen(&position);
        let kingless: Vec<u8> = self
            .armies()
            .filter(|&army| position.king(army).is_none())
            .collect();
        match (self.safety, &kingless[..]) {
            (Safety::Check, &[army, ..]) => {
                return Err(format!("{} has no king", self.army_name(army)));
            }
            (Safety::Capture, all) if all.len() == self.components.seats.len() => {
                return Err("there is no king".to_owned());
            }
            _ => {}
        }
        let waiting = position.turn ^ 1;
        if self.throws.is_empty() && self.in_check(&position, waiting) {
            return Err(format!(
                "{} is in check, but it is not their turn",
                self.army_name(waiting)
            ));
        }
        if let Some(army) = self.armies().find(|&army| {
            position.court.holders[usize::from(army)].is_some() && !kingless.contains(&army)
        }) {
            return Err(format!(
                "the king of {} is both held and on the board",
                self.army_name(army)
            ));
        }
        position.outcome = position.outcome.or_else(|| self.judge(&position));
        Ok(position)
    }
}
