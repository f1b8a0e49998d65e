//! Placing men from hand.

use super::compile::Builder;
use super::moves::{Mover, Settings};
use super::position::{Piece, Position};
use super::scope::Kinds;
use super::turn::{Act, Step};
use super::wording::specific;
use crate::rules::board::{Places, region_neighbours};
use crate::rules::setting::{Given, Mechanism, Setting};

/// Every pair is a move of its own, and triples would be too many to list.
const MOST_AT_ONCE: u8 = 2;

pub const SETTINGS: &[Setting] = &[
    Setting::number("move.*.count", "men are placed {value} at a time")
        .mechanisms(in_pairs)
        .about("It is 1 or 2."),
    Setting::other(
        "move.*.first",
        "a piece does so on {value} before any other place",
        region_neighbours,
    )
    .worded(specific)
    .about("It is a region."),
    Setting::number(
        "move.*.up_to",
        "a piece does so only while its side has fewer than {value} on the board",
    )
    .worded(specific)
    .mechanism("reserve", "A captured man is replaced from a reserve"),
    Setting::flag("move.*.unlimited", "a side never runs out of men to place"),
];

fn in_pairs(given: &Given) -> Vec<Mechanism> {
    let pairs = Mechanism::new("placing-in-pairs", "Men are placed two at a time");
    Vec::from_iter((given.value.as_integer() == Some(2)).then_some(pairs))
}

#[derive(PartialEq)]
pub struct Placing {
    pub count: u8,
    /// These must be filled before any other.
    pub first: Places,
    pub up_to: Option<u16>,
    pub unlimited: bool,
}

impl Builder<'_> {
    /// Narrows `kinds` to the pieces that there are in hand.
    pub fn placing(
        &mut self,
        path: &str,
        settings: &Settings,
        start: &Position,
        kinds: &mut Kinds,
    ) -> Placing {
        let count = settings.count.unwrap_or(1);
        if !(1..=MOST_AT_ONCE).contains(&count) {
            self.fault(path, "count", "men are placed 1 or 2 at a time");
        }
        let given = *kinds;
        *kinds = Kinds::those(|side, piece| {
            given.has(side, piece) && (settings.unlimited || start.hand[side][piece as usize] > 0)
        });
        if *kinds == Kinds::default() {
            self.fault(
                path,
                "kind",
                "there is nothing to place: give a side a `hand`",
            );
        }
        Placing {
            count,
            first: self
                .region(path, "first", &settings.first)
                .unwrap_or_default(),
            up_to: settings.up_to,
            unlimited: settings.unlimited,
        }
    }
}

impl Placing {
    pub fn is_plain(&self) -> bool {
        self.count == 1 && !self.first.any() && self.up_to.is_none() && !self.unlimited
    }

    pub fn is_full(&self, position: &Position) -> bool {
        (self.up_to).is_some_and(|most| position.on_board(position.mover()) >= most.into())
    }

    #[inline]
    pub fn has(&self, position: &Position, piece: Piece) -> bool {
        self.unlimited || position.hand[position.mover()][piece as usize] > 0
    }

    /// The places that must be filled next, if there are any.
    #[inline]
    pub fn due(&self, position: &Position) -> Places {
        self.first - position.occupied()
    }

    /// `index` is that of `mover`, the part that this is.
    #[inline]
    pub fn steps(
        &self,
        mover: &Mover,
        index: u8,
        position: &Position,
        emit: &mut impl FnMut(Step),
    ) {
        for piece in Piece::BOTH {
            if self.has(position, piece)
                && mover.scope.kinds.has(position.mover(), piece)
                && !self.is_full(position)
            {
                let (empty, due) = (mover.to - position.occupied(), self.due(position));
                let open = if due.any() { due & empty } else { empty };
                open.iter()
                    .for_each(|to| emit(Step::new(Act::Place(index, piece), to, to)));
            }
        }
    }
}
