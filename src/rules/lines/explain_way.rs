//! Why no part takes a piece from one place to another. The part that comes
//! nearest gives the answer.

use super::Lines;
use super::capture::Kind as Capture;
use super::explain::by;
use super::moves::{Kind, Mover};
use super::position::Position;
use super::rays::{Along, Heading, Rays};
use super::turn::Progress;
use crate::rules::board::{Cell, Places};
use crate::rules::family::Refusal;

/// A piece's way that was asked for.
struct Way<'p> {
    position: &'p Position,
    from: Cell,
    to: Cell,
    blocked: Places,
    /// `a tiger`
    one: String,
}

impl Way<'_> {
    /// The places between its ends, if one of these rays joins them.
    fn between<'r>(&self, rays: &'r Rays) -> Option<&'r [Cell]> {
        let mut ways = rays.from(self.from).iter().map(|ray| rays.ahead(ray));
        ways.find_map(|way| Some(&way[..way.iter().position(|&cell| cell == self.to)?]))
    }

    /// The other side's rays point the other way, so they show what a heading forbids.
    fn refuse_heading(&self, path: &str, rays: &[Rays; 2]) -> Option<Refusal> {
        let side = self.position.mover();
        let is_barred =
            self.between(&rays[side]).is_none() && self.between(&rays[side ^ 1]).is_some();
        is_barred.then(|| {
            by(
                path,
                "heading",
                format!("{} may not go in that direction", self.one),
            )
        })
    }
}

impl Lines {
    pub(super) fn refuse_way(
        &self,
        position: &Position,
        progress: &Progress,
        from: Cell,
        to: Cell,
    ) -> Refusal {
        let (board, side, piece) = (self.board(), position.mover(), position.piece(from));
        let mut captors = self.parts.captors.iter();
        let lands_on_enemy =
            captors.any(|captor| matches!(&captor.kind, Capture::Hop(hop) if hop.over_own));
        if position.own().has(to) || (position.enemy().has(to) && !lands_on_enemy) {
            return Refusal::plain(format!("{} is occupied", board.name(to)));
        }
        let way = Way {
            position,
            from,
            to,
            blocked: position.occupied() | progress.lying,
            one: self.names.one(side, piece),
        };
        let straight =
            [Along::All, Along::Lines].map(|along| Rays::new(board, along, Heading::Any, 0));
        let passed = straight.iter().find_map(|rays| way.between(rays));
        let touched: Places = passed
            .unwrap_or_default()
            .iter()
            .copied()
            .chain([to])
            .collect();
        if (touched & progress.lying).any() {
            return Refusal::by(
                "capturing.lifted_after",
                "a captured piece stays in the way until the turn ends",
            );
        }
        if (touched & way.blocked).any()
            && let Some(refusal) = self.refuse_hop(&way)
        {
            return refusal;
        }
        let mut movers = self.parts.movers.iter().filter(|mover| {
            mover.scope.kinds.has(side, piece)
                && matches!(mover.kind, Kind::Slide { .. } | Kind::Fly)
        });
        let nearly = movers
            .clone()
            .find_map(|mover| self.refuse_mover(&way, mover));
        nearly.unwrap_or_else(|| match movers.next() {
            Some(mover) => by(&mover.path, "kind", self.cannot(&way)),
            None => Refusal::by(
                "move",
                format!("{} does not move once it is on the board", way.one),
            ),
        })
    }

    fn cannot(&self, way: &Way) -> String {
        let (from, to) = (self.board().name(way.from), self.board().name(way.to));
        format!("{} cannot go from {from} to {to}", way.one)
    }

    /// None if the game has no hops.
    fn refuse_hop(&self, way: &Way) -> Option<Refusal> {
        let (side, piece, one) = (way.position.mover(), way.position.piece(way.from), &way.one);
        let hops = self
            .parts
            .captors
            .iter()
            .filter_map(|captor| match &captor.kind {
                Capture::Hop(hop) => Some((captor, hop)),
                _ => None,
            });
        let (captor, hop) = hops.min_by_key(|(captor, _)| !captor.scope.kinds.has(side, piece))?;
        let path = &captor.path;
        if !captor.scope.kinds.has(side, piece) {
            let key = if captor.scope.kinds.has_side(side) {
                "piece"
            } else {
                "side"
            };
            return Some(by(path, key, format!("{one} may not hop")));
        }
        let how = match hop.over_own {
            true => "one of its own side, onto an enemy just beyond",
            false => "one enemy in a straight line, to an empty place beyond",
        };
        (self.refuse_scope(way.position, path, &captor.scope))
            .or_else(|| way.refuse_heading(path, &hop.rays))
            .or_else(|| {
                Some(by(
                    path,
                    "kind",
                    format!("{one} hops {how}, and this is no such hop"),
                ))
            })
    }

    /// None unless the part would go that way but for one of its conditions.
    fn refuse_mover(&self, way: &Way, mover: &Mover) -> Option<Refusal> {
        let (position, path, cannot) = (way.position, &mover.path, self.cannot(way));
        if let Kind::Slide { rays, range, .. } = &mover.kind {
            let Some(between) = way.between(&rays[position.mover()]) else {
                return way.refuse_heading(path, rays);
            };
            (between.len() < *range).then_some(())?;
            if let Some(&cell) = between.iter().find(|&&cell| way.blocked.has(cell)) {
                return Some(by(
                    path,
                    "kind",
                    format!("the piece on {} is in the way", self.board().name(cell)),
                ));
            }
        }
        let alone = || {
            by(
                path,
                "beside_enemy",
                format!("{cannot} unless it stands beside an enemy"),
            )
        };
        let start = || {
            by(
                path,
                "from",
                format!("{cannot}: that move is not made from there"),
            )
        };
        (mover.is_kept_out(position, way.from, way.to).then(alone))
            .or_else(|| self.refuse_scope(position, path, &mover.scope))
            .or_else(|| (!mover.from.has(way.from)).then(start))
            .or_else(|| self.refuse_end(mover, way.to))
    }
}
