//! Putting pieces on the board, and refusing positions that cannot be played.

use super::cells::{Cell, Cells};
use super::check::Safety;
use super::notation::TURNED;
use super::piece::{KindId, Piece, filled, names};
use super::settings::Settings;
use super::{Battle, Position};
use crate::rules::faults::{Faults, index_of};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] =
    &[
        Setting::places("setup.*.*", "{1} starts with a {2} on {value}")
            .worded(|given| {
                let name = names(given, given.key(2), "or");
                let turned = if given.key(2).ends_with(TURNED) {
                    ", facing the other way"
                } else {
                    ""
                };
                let each = if given.text().contains([' ', '-']) {
                    "each of "
                } else {
                    ""
                };
                filled(
                    &format!("{{1}} starts with a {{2}} on {each}{{value}}{turned}"),
                    "{2}",
                    &name,
                )
            })
            .about(
                "By army and then by letter. A letter with `^` faces the other way from its army.",
            ),
    ];

impl<C: Cells> Battle<C> {
    pub(super) fn set_up(&mut self, settings: &Settings, faults: &mut Faults) {
        let mut start = Position::empty();
        for (name, pieces) in &settings.setup {
            let army = index_of("army", name, &self.components.seats);
            let Some(army) = faults.take(&format!("setup.{name}"), army) else {
                continue;
            };
            for (key, list) in pieces {
                faults.take(
                    &format!("setup.{name}.{key}"),
                    self.set_out(&mut start, army as u8, key, list),
                );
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
        for army in self.armies() {
            start.change_rights(|rights| rights.hands[usize::from(army)] = self.full_hand());
        }
        let pieces = self
            .armies()
            .map(|army| start.army(army).size() + self.slots.len());
        self.components.pieces = pieces.collect();
        self.start = start;
    }

    fn set_out(
        &self,
        start: &mut Position<C>,
        army: u8,
        key: &str,
        list: &str,
    ) -> Result<(), String> {
        let kind = self.letters.one(key.trim_end_matches(TURNED))?;
        let piece = self.piece(army, kind, key.ends_with(TURNED));
        let privileged = self
            .kind(kind)
            .privilege
            .as_ref()
            .and_then(|it| it.from.as_ref());
        self.board().cells(list)?.into_iter().try_for_each(|cell| {
            let fresh = self.kind(kind).starts_fresh()
                && privileged.is_none_or(|from| from.has(army, cell as Cell));
            self.place(start, cell as Cell, piece.fresh(fresh))
        })
    }

    pub(super) fn piece(&self, army: u8, kind: KindId, turned: bool) -> Piece {
        Piece::new(army, kind).turned_if(turned && self.kind(kind).faces)
    }

    /// Whether a piece like this starts on `cell` with a first move or a privilege.
    pub(super) fn starts_fresh(&self, piece: Piece, cell: Cell) -> bool {
        self.start.at(cell) == piece.fresh(true)
    }

    pub(super) fn place(
        &self,
        position: &mut Position<C>,
        cell: Cell,
        piece: Piece,
    ) -> Result<(), String> {
        if position.occupied.has(cell) {
            return Err(format!("two pieces stand on {}", self.cell_name(cell)));
        }
        if Some(piece.kind()) == self.king && position.king(piece.army()).is_some() {
            return Err(format!("{} has two kings", self.army_name(piece.army())));
        }
        position.put(cell, piece, self.king);
        Ok(())
    }

    /// Works out what follows from where the pieces stand.
    pub(super) fn complete(&self, mut position: Position<C>) -> Result<Position<C>, String> {
        self.refreeze(&mut position, C::ALL, &mut ());
        self.check_kings(&position)?;
        if position.rights().moves_left.is_some()
            && !self.armies().any(|army| self.is_bare(&position, army))
        {
            return Err("moves are counted only against a bare king".to_owned());
        }
        self.count_down(&mut position, None, &mut ());
        self.eliminate(&mut position, &mut ());
        position.outcome = position.outcome.or_else(|| self.judge(&position));
        Ok(position)
    }

    fn check_kings(&self, position: &Position<C>) -> Result<(), String> {
        let is_out = |army| {
            self.elimination.is_some() && army != position.turn && !position.army(army).any()
        };
        for army in self.armies() {
            let (name, crowned) = (self.army_name(army), position.king(army).is_some());
            if self.safety == Safety::Check && !crowned && !is_out(army) {
                return Err(format!("{name} has no king"));
            } else if crowned && position.court.holder(army).is_some() {
                return Err(format!("the king of {name} is both held and on the board"));
            }
        }
        let waiting = position.turn ^ 1;
        if self.safety == Safety::Capture && position.kings.iter().all(Option::is_none) {
            Err("there is no king".to_owned())
        } else if self.pass.is_none() && self.in_check(position, waiting) {
            Err(format!(
                "{} is in check, but it is not their turn",
                self.army_name(waiting)
            ))
        } else {
            Ok(())
        }
    }
}
