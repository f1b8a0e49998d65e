//! Where one piece can go from one cell, worked out when it first stands there.

use std::sync::OnceLock;

use super::betza::{Path, Stride};
use super::cells::{Cell, Cells};
use super::gait::Gait;
use super::kind::Kind;
use super::moves::Step;
use super::piece::{Kinds, Piece};
use super::region::all_cells;
use super::route::{self, Stop};
use super::sight::{Lines, cells_where};
use super::{Battle, Position};

#[derive(Debug, Default)]
pub struct Reach<C> {
    /// Leaps to an empty cell.
    moves: C,
    /// Leaps on to an enemy.
    captures: C,
    /// Every cell on which it could give check, if the way were right.
    pub threats: C,
    /// The cells at which it has to be asked what it becomes.
    pub promotions: C,
    /// The cells that it reaches through the centre of the rings.
    pub crossings: C,
    /// None for a piece that only leaps.
    lines: Option<Box<Lines<C>>>,
    /// Every step that it could make in some position.
    pub steps: Box<[Step]>,
    /// A piece on a cell that it does not attack can make or unmake a threat.
    pub indirect: bool,
    /// Its way can be barred at a cell on which it cannot land.
    pub is_lame: bool,
    hops: bool,
    /// There is a kind that it cannot capture.
    spares: bool,
}

impl<C: Cells> Reach<C> {
    /// The cells it could move to and those it could capture on, each as far
    /// as the first piece in the way. Hops are left out.
    #[inline(always)]
    pub fn sight(&self, occupied: C) -> (C, C) {
        let Some(lines) = &self.lines else {
            return (self.moves, self.captures);
        };
        let (moves, captures) = lines.sight(occupied);
        (self.moves | moves, self.captures | captures)
    }

    /// The same with its hops, over the pieces that `is_screen` accepts.
    pub fn full_sight(&self, occupied: C, is_screen: impl Fn(Cell) -> bool) -> (C, C) {
        let (moves, captures) = self.sight(occupied);
        let hops = self
            .lines
            .as_ref()
            .map(|lines| lines.sight_by_hops(occupied, is_screen));
        hops.map_or((moves, captures), |hops| {
            (moves | hops.0, captures | hops.1)
        })
    }

    /// Whether it goes to a cell in some position.
    pub fn includes(&self, to: Cell) -> bool {
        self.steps.iter().any(|step| step.to == to)
    }

    /// Whether a hop is among the ways in which it does.
    pub fn hops_to(&self, to: Cell) -> bool {
        self.lines.as_ref().is_some_and(|lines| lines.hops_to(to))
    }
}

/// A piece's reach from each cell; empty for a piece that cannot exist.
type Row<C> = Box<[OnceLock<Reach<C>>]>;

/// By piece and then by cell.
pub struct Table<C>(Box<[Row<C>; 256]>);

impl<C> Table<C> {
    pub fn new(cells: usize, exists: impl Fn(Piece) -> bool) -> Self {
        let row = |index| {
            let cells = if exists(Piece::from_index(index)) {
                cells
            } else {
                0
            };
            (0..cells).map(|_| OnceLock::new()).collect()
        };
        Table(Box::new(std::array::from_fn(row)))
    }

    pub fn has(&self, piece: Piece) -> bool {
        !self.0[piece.index()].is_empty()
    }

    #[inline]
    pub fn get(&self, piece: Piece, cell: Cell, make: impl FnOnce() -> Reach<C>) -> &Reach<C> {
        self.0[piece.index()][usize::from(cell)].get_or_init(make)
    }
}

impl<C: Cells> Battle<C> {
    #[inline]
    pub(super) fn reach(&self, piece: Piece, from: Cell) -> &Reach<C> {
        let make = || self.work_out(piece, from, self.kind(piece.kind()).gaits(piece.is_fresh()));
        self.tables.reach.get(piece, from, make)
    }

    /// The cells to which the piece on `from` can go, its king's safety aside.
    #[inline(always)]
    pub(super) fn targets(
        &self,
        position: &Position<C>,
        from: Cell,
        reach: &Reach<C>,
        prey: C,
    ) -> C {
        let (moves, captures) = self.sight(position, from, reach, position.occupied);
        let mut victims = captures & prey;
        if reach.spares && victims.any() {
            victims = self.unspared(position, from, victims);
        }
        moves & !position.occupied | victims
    }

    #[inline(never)]
    fn unspared(&self, position: &Position<C>, from: Cell, victims: C) -> C {
        let spares = self.kind(position.at(from).kind()).spares;
        C::gather(
            victims
                .each()
                .filter(|&cell| !spares.has(position.at(cell).kind())),
        )
    }

    /// What the piece on `from` would see, hops and all, if these cells were taken.
    #[inline(always)]
    pub(super) fn sight(
        &self,
        position: &Position<C>,
        from: Cell,
        reach: &Reach<C>,
        occupied: C,
    ) -> (C, C) {
        match reach.hops {
            false => reach.sight(occupied),
            true => self.sight_with_hops(position, from, reach, occupied),
        }
    }

    #[inline(never)]
    fn sight_with_hops(
        &self,
        position: &Position<C>,
        from: Cell,
        reach: &Reach<C>,
        occupied: C,
    ) -> (C, C) {
        let screens = self.kind(position.at(from).kind()).screens;
        reach.full_sight(occupied, |cell| screens.has(position.at(cell).kind()))
    }

    /// A stride as files and ranks, for a piece of this army that faces this way.
    fn oriented(&self, stride: &Stride, army: u8, turned: bool) -> Stride {
        let forward = if turned {
            -stride.forward
        } else {
            stride.forward
        };
        let (right, forward) = self.heading(army).orient(stride.right, forward);
        Stride {
            right,
            forward,
            ..*stride
        }
    }

    #[cold]
    pub(super) fn work_out<'g>(
        &self,
        piece: Piece,
        from: Cell,
        gaits: impl Iterator<Item = &'g Gait>,
    ) -> Reach<C> {
        let (kind, army) = (self.kind(piece.kind()), piece.army());
        let mut reach = Reach::<C>::default();
        let mut landings = C::NONE;
        for gait in gaits {
            let allowed = |cell| {
                gait.within
                    .iter()
                    .chain(&kind.within)
                    .all(|region| region.has(army, cell))
            };
            for stride in gait.strides.iter().filter(|_| allowed(from)) {
                let stride = self.oriented(stride, army, piece.is_turned());
                route::each(
                    self.board(),
                    from,
                    &stride,
                    kind.crosses_centre,
                    &mut Vec::new(),
                    |line| {
                        let line =
                            &line[..line.iter().take_while(|stop| allowed(stop.cell)).count()];
                        landings = landings | self.note_landings(&mut reach, piece, line);
                        reach.indirect |=
                            stride.captures > 0 && line.iter().any(|stop| !stop.captures);
                        reach.is_lame |= line.iter().any(|stop| !stop.moves && !stop.captures);
                        if stride.path == Path::Hop {
                            (reach.indirect, reach.hops) = (true, true);
                            reach.lines.get_or_insert_default().add_hop(line);
                        } else if line.len() > 1 && !kind.passes_over {
                            reach.lines.get_or_insert_default().add(line);
                        } else {
                            reach.moves = reach.moves | cells_where(line, |stop| stop.moves);
                            reach.captures =
                                reach.captures | cells_where(line, |stop| stop.captures);
                        }
                    },
                );
            }
        }
        if self.king.is_some_and(|king| kind.spares.has(king)) {
            reach.threats = C::NONE;
        }
        reach.spares = kind.spares != Kinds::NONE;
        reach.steps = steps(kind, from, landings, reach.promotions);

        reach
    }

    /// Notes what follows from landing on each cell of a line, and gives those cells.
    fn note_landings(&self, reach: &mut Reach<C>, piece: Piece, line: &[Stop]) -> C {
        let landings: C = cells_where(line, |stop| stop.moves || stop.captures);
        let promotes =
            |stop: &Stop| self.promotes_on_arrival(piece.turned_if(stop.crossed), stop.cell);
        reach.threats = reach.threats | cells_where(line, |stop| stop.captures);
        reach.crossings = reach.crossings | landings & cells_where(line, |stop| stop.crossed);
        reach.promotions = reach.promotions | landings & cells_where(line, promotes);
        landings
    }

    /// For each cell, those from which some piece might capture on it.
    pub(super) fn zones(&self) -> Vec<C> {
        let mut strides = Vec::new();
        for (army, kind) in self
            .armies()
            .flat_map(|army| self.kinds.iter().map(move |kind| (army, kind)))
        {
            for stride in kind
                .gaits(true)
                .chain([&kind.usual])
                .flat_map(|gait| &gait.strides)
            {
                let stride = Stride {
                    moves: 0,
                    ..*stride
                };
                strides.extend([false, true].map(|turned| self.oriented(&stride, army, turned)));
            }
        }
        let (board, mut scratch) = (self.board(), Vec::new());
        let mut zones = vec![C::NONE; board.size()];
        for stride in super::betza::merged(strides) {
            for from in all_cells(board) {
                route::each(board, from, &stride, true, &mut scratch, |line| {
                    for stop in line.iter().filter(|stop| stop.captures) {
                        zones[usize::from(stop.cell)] = zones[usize::from(stop.cell)].with(from);
                    }
                });
            }
        }
        zones
    }
}

fn steps<C: Cells>(kind: &Kind, from: Cell, landings: C, promotions: C) -> Box<[Step]> {
    let steps = landings.each().flat_map(|to| {
        let promotion = kind.promotion.as_ref().filter(|_| promotions.has(to));
        let kinds = promotion.map_or(Kinds::of(0), |promotion| promotion.outcomes());
        kinds.each().map(move |becomes| Step {
            becomes,
            ..Step::new(from, to)
        })
    });
    steps.collect()
}
