//! The short way with the commonest move of all: one man, moved by a whole throw,
//! in a game that has none of the rarer mechanisms. It does what `play` would.

use super::Race;
use super::capture::Enemy;
use super::hop::Hop;
use super::moves::Move;
use super::plays::Duty;
use super::position::{Man, Position};
use super::worth::Part;
use crate::rules::bits;
use crate::rules::events::Log;
use crate::rules::family::{Random, pick};

impl Race {
    pub(super) fn is_plain(&self) -> bool {
        let capture = &self.capture.rules;
        let rarer = [
            self.bars.vary,
            self.opening.is_some(),
            self.saving.is_some(),
            self.mark.is_some(),
            self.again.void_run.is_some() || self.again.tells_first(),
            self.seats.partners.iter().any(Option::is_some),
            self.home.rules.from.is_some(),
            self.hazard.ends_turn,
            capture.passing || capture.again_each,
            !(self.forks.all.is_empty() && self.aim.gather.is_empty()),
        ];
        !rarer.contains(&true)
    }

    /// A random move, where it needs only a count of the men that can make one.
    #[inline(always)]
    pub(super) fn draw_man(
        &self,
        position: &Position,
        army: u8,
        part: Part,
        random: &mut Random,
    ) -> Option<Move> {
        let routes = self.routes(army, part);
        (routes.plain && part.sizes == Part::SINGLE && !self.bars.vary).then_some(())?;
        let (mut free, mut last) = (0_u32, Man::LOST);
        for &man in position.army(army).iter().rev() {
            let route = routes.first(man);
            let is_free = (man != last) & (route.bars == 0) & route.has_room_for_one(position);
            (free, last) = (2 * free + u32::from(is_free), man);
        }
        let small = u16::try_from(free);
        let count = small.map_or_else(|_| free.count_ones() as usize, bits::count_small);
        let index = pick(count + usize::from(self.duty == Duty::None), random);
        let Some(index) = index.filter(|&index| index < count) else {
            return Some(Move::PASS);
        };
        let man = position.man(
            army,
            match small {
                Ok(free) => bits::nth_small(free, index),
                Err(_) => bits::nth(free.into(), index as u32),
            },
        );
        Some(Move::by(army).then(Hop::single(man, routes.first(man).aim)))
    }

    /// Returns whether a man is captured.
    #[inline(always)]
    pub(super) fn make_plain(
        &self,
        position: &mut Position,
        throw: u8,
        army: u8,
        hop: Hop,
        log: &mut impl Log,
    ) -> bool {
        let (track, meaning) = (self.track(army), self.meaning(throw));
        let landed = track.arrival(hop.to);
        let stop = track.stop(landed);
        let captures = position.crowd(stop.spot) & stop.prey != 0;
        if captures {
            self.capture_at(position, army, stop.spot, log);
        }
        position.shift(army, track, hop.from, landed);
        position.state.throw = None;
        self.note_hop(hop, stop, landed, log);
        log.note(meaning.earns > 0, meaning.earned);
        if landed == Man::HOME || (captures && self.capture.rules.enemy == Enemy::Lost) {
            self.conclude(position, log);
        }
        let earned = meaning
            .earns
            .max(u8::from(stop.again | (captures & self.capture.rules.again)));
        self.end_throw(position, earned, false);
        captures
    }
}
