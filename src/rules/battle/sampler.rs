//! Draws one legal move without finding them all.
//!
//! Unless a game has special steps, every legal step is in the list of what its piece could do on an empty
//! board, once. So a draw from all those lists, if it proves legal, is uniform
//! over the legal moves; and so is the full list, made when many have failed.

use super::cells::Cells;
use super::check::{Exposure, Safety};
use super::moves::{Move, Step};
use super::piece::Kinds;
use super::rotation::ROTATIONS;
use super::{Battle, Position};
use crate::rules::family::{Random, pick};

const MOST_DRAWS: usize = 16;
/// The moves of a larger army are listed.
const MOST_PIECES: usize = 32;

impl<C: Cells> Battle<C> {
    pub(super) fn draw(
        &self,
        position: &Position<C>,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        scratch.clear();
        let can_draw = !(self.has_special_steps || self.must_list(position));
        let kinds = self.movers(position).filter(|_| can_draw);
        if let Some(step) = kinds.and_then(|kinds| self.draw_step(position, kinds, random)) {
            return Some(Move::of(step));
        }
        self.list(position, scratch);
        pick(scratch.len(), random).map(|index| scratch[index])
    }

    #[inline]
    fn draw_step(&self, position: &Position<C>, kinds: Kinds, random: &mut Random) -> Option<Step> {
        // For each piece, its cell and where its list ends among all of them.
        let (mut cells, mut ends) = ([0; MOST_PIECES], [0_u32; MOST_PIECES]);
        let (mut pieces, mut listed) = (0, 0);
        for from in position.free_pieces(kinds).each() {
            listed += self.reach(position.at(from), from).steps.len() as u32;
            *cells.get_mut(pieces)? = from;
            ends[pieces] = listed;
            pieces += 1;
        }
        let total = listed as usize + self.rotation.as_ref().map_or(0, |_| ROTATIONS.len());
        let exposure = match self.safety {
            // Testing one step is cheaper than finding which need a test.
            Safety::Check if !self.king_alone_answers => Exposure::UNKNOWN,
            _ => self.exposure(position),
        };
        for _ in 0..total.min(MOST_DRAWS) {
            let index = pick(total, random)? as u32;
            // Counted rather than sought, for where a search would stop cannot be foreseen.
            let piece = ends[..pieces].iter().filter(|&&end| end <= index).count();
            let step = match index.checked_sub(listed) {
                None => {
                    let steps = &self.reach(position.at(cells[piece]), cells[piece]).steps;
                    steps[steps.len() - (ends[piece] - index) as usize]
                }
                Some(rotation) => ROTATIONS[rotation as usize],
            };
            if self.is_possible(position, step) && self.is_safe(position, &exposure, step) {
                return Some(step);
            }
        }
        None
    }

    /// Whether a listed step can be made here, the king's safety aside.
    #[inline]
    fn is_possible(&self, position: &Position<C>, step: Step) -> bool {
        if step.is_rotation() {
            return self.can_rotate(position, step);
        }
        let reach = self.reach(position.at(step.from), step.from);
        self.targets(position, step.from, reach, self.prey(position))
            .has(step.to)
            && (!reach.promotions.has(step.to)
                || self.promotions(position, step).0.has(step.becomes))
    }
}
