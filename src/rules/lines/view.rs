//! A game of lines in words and pictures.

use super::Lines;
use super::capturing::Duty;
use super::notation::KING;
use super::position::{Piece, Position};
use super::turn::{Act, Progress, Step};
use super::whole::{Move, Routes};
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{self, Action, Advice, Frame, Gesture, Place, Scene};

impl Notation for Lines {
    fn write_position(&self, position: &Position) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        self.read(text)
    }

    fn write_move(&self, position: &Position, play: Move) -> String {
        self.write_whole(position, play)
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        self.read_whole(position, text)
    }

    fn orderings(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.whole_moves(position, Routes::All, &mut moves);
        moves
    }

    fn gestures(&self, position: &Position, play: Move) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        self.walk(
            &mut position.clone(),
            play,
            &mut (),
            |position, progress, step| {
                gestures.extend(self.gesture(position, progress, step));
                true
            },
        );
        gestures
    }

    fn midway(&self, position: &Position, play: Move, gestures: usize) -> Position {
        let (mut position, mut counts) = (position.clone(), 0..gestures);
        self.walk(&mut position, play, &mut (), |_, _, _| {
            counts.next().is_some()
        });
        position
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut scene = Scene::new(self.board(), &self.components.seats);
        for side in 0..2 {
            scene
                .pieces
                .extend(position.men[side].iter().map(|cell| scene::Piece {
                    count: position.height(cell),
                    dot: position.liable.has(cell).then_some("may be huffed"),
                    ..match position.piece(cell) {
                        Piece::Man => scene::Piece::man(cell, side),
                        Piece::King => scene::Piece::lettered(cell, side, KING, &self.names.king),
                    }
                }));
            let start = &self.parts.start;
            if start.in_hand(side) + position.in_hand(side) > 0 {
                scene.pile(side, "in hand", position.in_hand(side) as u16);
            }
            let can_lose = self
                .parts
                .captors
                .iter()
                .any(|captor| captor.scope.kinds.has_side(side ^ 1));
            if can_lose && start.left(side) > 0 && self.parts.capturing.replaced.is_none() {
                scene.pile(
                    side,
                    "lost",
                    start.left(side).saturating_sub(position.left(side)) as u16,
                );
            }
        }
        if self
            .board()
            .all()
            .any(|cell| self.is_out_of_play(position, cell))
        {
            scene
                .notes
                .push("the empty ranks at the ends are out of play".to_owned());
        }
        scene
    }

    fn frames(&self, position: &Position, play: Move) -> Vec<Frame> {
        let gestures = self.gestures(position, play);
        let frame = |(index, gesture): (usize, &Gesture)| {
            let mut scene = self.scene(&self.midway(position, play, index + 1));
            scene.highlight(std::slice::from_ref(gesture));
            Frame {
                scene,
                caption: gesture.label.clone(),
            }
        };
        let is_long = gestures
            .iter()
            .filter(|gesture| matches!(gesture.action, Action::Move(..)))
            .count()
            > 1;
        gestures
            .iter()
            .enumerate()
            .filter(|_| is_long)
            .map(frame)
            .collect()
    }

    fn advice(&self, position: &Position) -> Vec<Advice> {
        let (parts, mut steps) = (&self.parts, Vec::new());
        self.next_steps(position, &Progress::BEGIN, &mut steps);
        let mut advice = Vec::new();
        if position.liable.any() {
            advice.push(Advice::by(
                "capturing.duty",
                "a piece that failed to capture may be huffed before the move",
            ));
        }
        let Some(step) = steps.first() else {
            return advice;
        };
        advice.extend(match step.act {
            _ if self.must_give_way(position) => Some(Advice::by(
                "turns.blocked",
                "the other side has no move, so a way must be opened for it",
            )),
            Act::Pass(None) => Some(Advice::by(
                "turns.blocked",
                "there is no move, so the turn is passed",
            )),
            Act::Place(part, _) => {
                let mover = &parts.movers[usize::from(part)];
                let text = if mover.places_pairs() {
                    "two men must be placed"
                } else {
                    "a man must be placed"
                };
                mover
                    .compulsory
                    .then(|| Advice::by(format!("{}.compulsory", mover.path), text))
            }
            _ if !self.is_capture(position, step) => None,
            _ if parts.capturing.duty == Duty::Huff => Some(Advice::by(
                "capturing.duty",
                "a piece that can capture and does not may be huffed",
            )),
            _ if parts.capturing.duty == Duty::Optional => None,
            _ if parts.capturing.most => Some(Advice::by(
                "capturing.most",
                "the capture that takes the most must be made",
            )),
            _ => Some(Advice::by("capturing.duty", "a capture must be made")),
        });
        advice
    }

    fn muster(&self, position: &Position, army: &str, wanted: &str) -> Result<[String; 2], String> {
        self.compare(position, army, wanted)
    }
}

impl Lines {
    fn gesture(&self, position: &Position, progress: &Progress, step: &Step) -> Option<Gesture> {
        let board = self.board();
        let (from, to) = (board.name(step.from), board.name(step.to));
        let noun = self.names.of(position.mover(), step.piece(position));
        let tap = Action::Tap(Place::Cell(step.to));
        let (mut label, action) = match step.act {
            Act::Place(..) => (format!("{noun} placed on {to}"), tap),
            Act::Move(_) | Act::Hop(_) => (
                format!("{noun} from {from} to {to}"),
                Action::Move(Place::Cell(step.from), Place::Cell(step.to)),
            ),
            Act::Remove(_) => (format!("the piece on {to} removed"), tap),
            Act::Huff => (format!("the piece on {to} huffed"), tap),
            Act::GiveWay => (format!("the piece on {to} given up"), tap),
            Act::Pass(_) | Act::Stop => return None,
        };
        let mut victims = self.trapped(position, step, &mut ());
        step.victim()
            .into_iter()
            .for_each(|victim| victims.insert(victim));
        if victims.any() {
            label += &format!(", taking {}", board.names(victims.iter()));
        }
        Some(
            Gesture::new(self.write_step(position, progress, step), label, action)
                .touching(victims.iter()),
        )
    }
}
