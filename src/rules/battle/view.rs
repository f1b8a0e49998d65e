//! A battle in words and pictures.

use super::moves::{Move, Step};
use super::piece::Kinds;
use super::{Battle, Position};
use crate::rules::board::Cell;
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{Action, Gesture, Piece, Place, Scene};

impl Notation for Battle {
    fn write_position(&self, position: &Position) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        self.read(text)
    }

    fn write_move(&self, _position: &Position, play: Move) -> String {
        let steps: Vec<String> = play.steps().map(|step| self.write_step(step)).collect();
        if steps.is_empty() {
            "pass".to_owned()
        } else {
            steps.join(",")
        }
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        self.interpret(position, text)
    }

    fn orderings(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.orders_of_two_dice(position, |play| moves.push(play));
        if moves.is_empty() {
            self.list(position, &mut moves);
        }
        moves
    }

    fn gestures(&self, position: &Position, play: Move) -> Vec<Gesture> {
        let steps = play.steps().enumerate();
        steps
            .map(|(made, step)| self.gesture(&self.midway(position, play, made), step))
            .collect()
    }

    fn midway(&self, position: &Position, play: Move, gestures: usize) -> Position {
        let mut midway = position.clone();
        for step in play.steps().take(gestures) {
            self.apply(&mut midway, step);
        }
        midway
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut scene = Scene::new(&self.components.board, &self.components.seats);
        scene.turning_ring = self.rotation.as_ref().map(|ring| ring.rank);
        for cell in position.occupied {
            let piece = position.at(cell);
            let kind = self.kind(piece.kind());
            scene.pieces.push(Piece {
                dot: piece.is_turned().then_some("faces the other way"),
                frozen: position.frozen.has(cell),
                ..Piece::lettered(cell, piece.army().into(), kind.letter, &kind.name)
            });
        }
        for army in self.armies() {
            let (name, commander) = (self.army_name(army), position.commander(army));
            if let Some(holder) = position.court.holders[usize::from(army)] {
                scene.notes.push(format!(
                    "{} holds the king of {name}",
                    self.army_name(holder)
                ));
            }
            if commander != army {
                let moving = if position.turn == army {
                    ", whose turn this is"
                } else {
                    ""
                };
                scene.notes.push(format!(
                    "{} commands {name}{moving}",
                    self.army_name(commander)
                ));
            }
            if position.outcome.is_none() && self.in_check(position, army) {
                scene.notes.push(format!("{name} is in check"));
            }
        }
        scene
    }

    /// Compares only the kinds that `wanted` names: by their cells, as in
    /// `Ke1`, or by their number, as in `P=8`.
    fn muster(&self, position: &Position, army: &str, wanted: &str) -> Result<[String; 2], String> {
        let army = self.components.seat(army)?;
        let (counted, placed): (Vec<&str>, Vec<&str>) = wanted
            .split_whitespace()
            .partition(|word| word.contains('='));
        let mut written = Position::empty();
        self.read_army(&mut written, army, &placed.join(" "))?;
        let named: Kinds = written
            .occupied
            .into_iter()
            .map(|cell| written.at(cell).kind())
            .collect();
        let named = if wanted.trim().is_empty() {
            Kinds::ALL
        } else {
            named
        };
        let [mut wanted, mut found] = [&written, position].map(|position| {
            let cells = position
                .army(army)
                .into_iter()
                .filter(|&cell| named.has(position.at(cell).kind()));
            cells
                .map(|cell| self.write_piece(position, cell))
                .collect::<Vec<_>>()
        });
        for (letter, number) in counted.iter().filter_map(|word| word.split_once('=')) {
            wanted.push(format!("{letter}={number}"));
            found.push(format!(
                "{letter}={}",
                position.count(army, self.letters().one(letter)?)
            ));
        }
        Ok([wanted.join(" "), found.join(" ")])
    }
}

impl Battle {
    fn write_piece(&self, position: &Position, cell: Cell) -> String {
        let piece = position.at(cell);
        format!(
            "{}{}{}",
            self.kind(piece.kind()).letter,
            self.components.board.name(cell),
            self.marks(piece, cell)
        )
    }

    fn gesture(&self, position: &Position, step: Step) -> Gesture {
        let text = self.write_step(step);
        if step.is_rotation() {
            let way = if step == Step::CLOCKWISE {
                "clockwise"
            } else {
                "anticlockwise"
            };
            let ring = self.rotation.as_ref().map(|ring| i32::from(ring.rank));
            let board = &self.components.board;
            return Gesture::new(text, format!("the ring turns {way}"), Action::Button).touching(
                board
                    .all()
                    .filter(|&cell| Some(board.place(cell).1) == ring),
            );
        }
        let name = |cell| &self.kind(position.at(cell).kind()).name;
        let (from, to) = (
            self.components.board.name(step.from),
            self.components.board.name(step.to),
        );
        let mut label = match position.occupied.has(step.to) {
            true => format!("{} {from} takes {} {to}", name(step.from), name(step.to)),
            false => format!("{} {from} to {to}", name(step.from)),
        };
        if step.becomes != 0 {
            label += &format!(", becoming {}", self.kind(step.becomes).name);
        }
        let action = Action::Move(Place::Cell(step.from), Place::Cell(step.to));
        Gesture::new(text, label, action)
    }
}
