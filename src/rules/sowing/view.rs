//! A position as a scene, and a move as a tap and as a film of its laps.

use super::Sowing;
use super::direction::Direction;
use super::holes::{Hole, Holes, OUT, hand, store};
use super::layout::StoreEnd;
use super::moves::Move;
use super::position::{Phase, Position};
use super::turn::{Sight, Sower, Witness};
use crate::rules::board::Cell;
use crate::rules::scene::{self, Action, End, Frame, Gesture, Place, Scene, Store, Surface};

/// A longer relay is shown as far as this, and then at its end.
const MOST_FRAMES: usize = 200;

fn seeds(count: u8) -> String {
    format!("{count} seed{}", if count == 1 { "" } else { "s" })
}

struct Film<'g> {
    game: &'g Sowing,
    frames: Vec<Frame>,
}

impl Witness for Film<'_> {
    fn see(&mut self, position: &Position, sower: &Sower, sight: Sight) {
        if self.frames.len() >= MOST_FRAMES {
            return;
        }
        let game = self.game;
        let names = |holes: Holes| game.components.board.names(game.cells(holes));
        let last = match game.layout.all.has(sower.last) {
            true => game.name(sower.last),
            false => format!("the {}", game.name(sower.last)),
        };
        let (caption, holes) = match sight {
            Sight::Lap => (
                format!("{} sown, the last in {last}", seeds(sower.lifted)),
                sower.sown,
            ),
            Sight::Shift(count) => (format!("{} put in {last}", seeds(count)), sower.sown),
            Sight::Capture(count, holes) => (
                format!("{} captured from {}", seeds(count), names(holes)),
                holes,
            ),
            Sight::Claim(holes) => (format!("{} claimed", names(holes)), holes),
        };
        let mut scene = game.picture(position);
        scene.highlights = game.cells(holes).collect();
        self.frames.push(Frame { scene, caption });
    }
}

impl Sowing {
    fn cells(&self, holes: Holes) -> impl Iterator<Item = Cell> {
        (holes & self.layout.all).iter().map(Cell::from)
    }

    /// Whether seeds are ever set aside, and not all sown again.
    fn keeps_captures(&self) -> bool {
        !self.layout.is_divided() || self.captures.iter().any(|capture| capture.resow.is_none())
    }

    pub(super) fn film(&self, position: &Position, play: Move) -> Vec<Frame> {
        let mut film = Film {
            game: self,
            frames: Vec::new(),
        };
        let mut after = position.clone();
        self.make(&mut after, play, &mut film);
        let is_shown = film.frames.len() < MOST_FRAMES && after.phase == Phase::Play;
        if !is_shown && !film.frames.is_empty() {
            let caption = if after.phase == Phase::Play {
                "the relay goes on to its end"
            } else {
                "play ends"
            };
            film.frames.push(Frame {
                scene: self.picture(&after),
                caption: caption.to_owned(),
            });
        }
        film.frames
    }

    pub(super) fn gesture(&self, position: &Position, play: Move) -> Gesture {
        let legal = self.legal(position);
        let way = |clockwise| {
            if clockwise {
                "clockwise"
            } else {
                "anticlockwise"
            }
        };
        let (hole, label) = match play {
            Move::Start(start) => {
                let name = self.name(start.hole);
                let what = match start.seeds {
                    0 => name,
                    count => format!("{} from {name}", seeds(count)),
                };
                let special = start
                    .special
                    .map(|index| &self.specials[usize::from(index)]);
                (
                    Some(start.hole),
                    match special {
                        Some(special) if !special.has_direction() => {
                            format!("{}: {what}", special.name)
                        }
                        Some(special) => {
                            format!("{}: {what}, {}", special.name, way(start.clockwise))
                        }
                        None => format!("sow {what} {}", way(start.clockwise)),
                    },
                )
            }
            Move::Onward(hole, clockwise) => (Some(hole), format!("sow on {}", way(clockwise))),
            Move::Take(hole) => (Some(hole), format!("capture {}", self.name(hole))),
            Move::Place(hole) => (Some(hole), format!("lay out in {}", self.name(hole))),
            Move::Swap => (None, "turn the board round".to_owned()),
            Move::Deal => (None, "deal the next round".to_owned()),
            Move::Pass => (None, "pass".to_owned()),
        };
        let hole = hole.filter(|&hole| self.layout.all.has(hole));
        let action = hole.map_or(Action::Button, |hole| Action::Tap(Place::Cell(hole.into())));
        Gesture::new(self.spell(play, &legal), label, action)
    }

    /// The hole that sowing goes on to from this one, where that is certain.
    fn onward(&self, position: &Position, hole: Hole) -> Option<Cell> {
        let seat = position
            .owner(hole)
            .filter(|_| self.layout.is_divided())
            .unwrap_or(position.mover);
        let clockwise = match self.ways.direction {
            Direction::Anticlockwise | Direction::Clockwise => self.ways.usual(),
            _ => position.ways[usize::from(seat)]?,
        };
        let next = self.next(position, seat, clockwise, hole);
        (self.layout.all.has(next) && self.layout.track(seat).contains(&hole))
            .then_some(next.into())
    }

    pub(super) fn picture(&self, position: &Position) -> Scene {
        let (layout, components) = (&self.layout, &self.components);
        let mut scene = Scene::new(&components.board, &components.seats);
        let hole = |hole: Hole| scene::Hole {
            cell: hole.into(),
            seeds: position[hole].into(),
            owner: position.claimer(hole).map(usize::from),
            closed: position.closed.has(hole),
            next: self.onward(position, hole),
        };
        let has_stores = (layout.stores.count >= layout.seats || layout.stores.sown.is_some())
            && layout.seats == 2;
        let mut stores = Vec::new();
        for seat in 0..layout.seats {
            let (army, seeds) = (usize::from(seat), position[store(seat)].into());
            let is_right = (layout.stores.end == StoreEnd::Right) == (seat == 0);
            match has_stores {
                true => stores.push(Store {
                    army,
                    seeds,
                    end: if is_right { End::Right } else { End::Left },
                }),
                false if self.keeps_captures() => scene.pile(army, "captured", seeds),
                false => {}
            }
            if position[hand(seat)] > 0 {
                scene.pile(army, "in hand", position[hand(seat)].into());
            }
        }
        scene.surface = Surface::Holes {
            holes: layout.all.iter().map(hole).collect(),
            stores,
        };
        scene.notes = self.notes(position);
        scene
    }

    fn notes(&self, position: &Position) -> Vec<String> {
        let names = |holes: Holes| self.components.board.names(self.cells(holes));
        let mut notes = Vec::new();
        if self.rounds.is_some() {
            notes.push(format!("round {}", position.round));
        }
        let is_plain = self.layout.seats == 2 && [2, 4].contains(&self.layout.ranks);
        for seat in 0..self.layout.seats {
            let (side, name) = (position.side(seat), self.seat_name(seat));
            let gained = side - self.layout.homes[usize::from(seat)];
            let has_nearest_rows =
                is_plain && side.has(self.layout.turned(seat, self.layout.holes / 2 - 1));
            if !gained.is_empty() {
                notes.push(format!("{name} has won {}", names(gained)));
            } else if !has_nearest_rows && position.round == 1 {
                notes.push(format!("{name} has {}", names(side)));
            }
        }
        for (holes, what) in [
            (position.marked, "marked"),
            (position.waiting, "not yet full"),
        ] {
            notes.extend((!holes.is_empty()).then(|| format!("{what}: {}", names(holes))));
        }
        if position[OUT] > 0 {
            notes.push(format!("{} out of play", seeds(position[OUT])));
        }
        notes
    }
}
