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

impl<C: Cells> Battle<C> {
    pub(super) fn draw(
        &self,
        position: &Position<C>,
        random: &mut Random,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        scratch.clear();
        let can_draw = !(self.has_special_steps || self.must_list(position));
        if let Some(kinds) = self.movers(position).filter(|_| can_draw) {
            let total: usize = self.lists(position, kinds).map(<[Step]>::len).sum();
            let exposure = match self.safety {
                // Testing one step is cheaper than finding which need a test.
                Safety::Check if !self.king_alone_answers => Exposure::UNKNOWN,
                _ => self.exposure(position),
            };
            for _ in 0..total.min(MOST_DRAWS) {
                let mut index = pick(total, random)?;
                let step = self.lists(position, kinds).find_map(|steps| {
                    let step = steps.get(index).copied();
                    index = index.wrapping_sub(steps.len());
                    step
                })?;
                if self.is_possible(position, step) && self.is_safe(position, &exposure, step) {
                    return Some(Move::of(step));
                }
            }
        }
        self.list(position, scratch);
        pick(scratch.len(), random).map(|index| scratch[index])
    }

    #[inline]
    fn lists(&self, position: &Position<C>, kinds: Kinds) -> impl Iterator<Item = &[Step]> {
        let movers = (position.army(position.turn) & !position.frozen).each();
        let lists = movers.map(move |from| match position.at(from) {
            piece if kinds.has(piece.kind()) => &self.reach(piece, from).steps[..],
            _ => &[],
        });
        lists.chain(self.rotation.as_ref().map(|_| &ROTATIONS[..]))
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
