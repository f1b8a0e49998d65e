//! A guess at who stands better, from nothing but the ruleset's own tables.

use super::cells::{Cell, Cells};
use super::check::Safety;
use super::court::Court;
use super::moves::{Manner, Move};
use super::piece::Piece;
use super::region::{Bearings, all_cells};
use super::{Battle, Position};
use crate::rules::family::{MOST_SEATS, scramble};

/// A king that can be taken, where losing it does not end the game at once.
const KING: i32 = 300;
/// Each step that such a king is nearer to an enemy's throne.
const THRONE_STEP: i32 = 12;

impl<C: Cells> Battle<C> {
    fn worth(&self, piece: Piece, cell: Cell) -> i32 {
        let appraise = |index| self.appraise(Piece::from_index(index));
        let tables = self
            .tables
            .worth
            .get_or_init(|| (0..256).map(appraise).collect());
        tables[piece.index()][usize::from(cell)].into()
    }

    /// A piece is worth what it commands on a board that is a third full:
    /// mostly on average, and a little where it stands.
    fn appraise(&self, piece: Piece) -> Vec<i16> {
        if !self.tables.reach.has(piece) {
            return Vec::new();
        }
        let board = self.board();
        let crowd = |seed: u64| {
            C::gather(
                all_cells(board)
                    .filter(|&cell| scramble(seed << 8 | u64::from(cell)).is_multiple_of(3)),
            )
        };
        let crowds: Vec<C> = (1..=8).map(crowd).collect();
        let command = |cell: Cell| {
            let sights = crowds.iter().map(|&crowd| {
                self.reach(piece.fresh(false), cell)
                    .full_sight(crowd, |_| true)
            });
            sights
                .map(|(moves, captures)| (moves.size() + 2 * captures.size()) as i32)
                .sum::<i32>()
        };
        let commands: Vec<i32> = all_cells(board).map(command).collect();
        let usual = commands.iter().sum::<i32>() / board.size() as i32;
        let (kind, heading) = (self.kind(piece.kind()), self.heading(piece.army()));
        let worth = |(cell, command): (Cell, i32)| {
            let bearings = Bearings::of(board, heading, cell, piece.is_turned());
            let advance = if kind.promotion.is_some() {
                30 * bearings.rank.pow(2) / bearings.ranks.pow(2)
            } else {
                0
            };
            match self.safety {
                _ if Some(piece.kind()) != self.king => {
                    10 + usual + (command - usual) / 10 + advance
                }
                Safety::None => KING - THRONE_STEP * self.steps_to_a_throne(piece.army(), cell),
                Safety::Check | Safety::Capture => 0,
            }
        };
        all_cells(board)
            .zip(commands)
            .map(|pair| worth(pair) as i16)
            .collect()
    }

    fn steps_to_a_throne(&self, army: u8, cell: Cell) -> i32 {
        let (file, rank) = self.board().place(cell.into());
        let enemies = self
            .armies()
            .filter(|&other| other != army && Some(other) != self.allies[usize::from(army)]);
        let counts = self.court.as_ref().is_some_and(Court::has_thrones);
        let thrones = enemies
            .filter_map(|enemy| self.start.king(enemy))
            .filter(|_| counts);
        let steps = thrones
            .map(|throne| self.board().place(throne.into()))
            .map(|(x, y)| (x - file).abs().max((y - rank).abs()));
        steps.min().unwrap_or(0)
    }

    pub(super) fn weigh(&self, position: &Position<C>) -> [Option<i32>; MOST_SEATS] {
        let mut totals = [0; MOST_SEATS];
        for cell in position.occupied.each() {
            let piece = position.at(cell);
            totals[usize::from(position.court.commander(piece.army()))] += self.worth(piece, cell);
        }
        for holder in position.court.get().holders.into_iter().flatten() {
            totals[usize::from(position.court.commander(holder))] += KING / 5;
        }
        let per_point = if self.court.as_ref().is_some_and(Court::counts_points) {
            40
        } else {
            0
        };
        let total =
            |seat: usize| totals[seat] + per_point * i32::from(position.court.get().scores[seat]);
        std::array::from_fn(|seat| (seat < self.components.seats.len()).then(|| total(seat)))
    }

    pub(super) fn spoils(&self, position: &Position<C>, play: Move) -> i32 {
        let steps = play
            .steps()
            .filter(|step| !step.is_rotation() && step.manner != Manner::Placing);
        let spoil = steps.map(|step| match position.at(step.to) {
            Piece::NONE if step.becomes == 0 => 0,
            victim if victim == Piece::NONE || step.manner == Manner::InPlace => {
                self.worth(Piece::new(position.turn, step.becomes), step.to)
            }
            king if Some(king.kind()) == self.king => 10 * KING,
            victim => self.worth(victim, step.to),
        });
        spoil.sum()
    }
}
