//! A battle in words and pictures.

use super::cells::{Cell, Cells};
use super::moves::{Manner, Move, Step};
use super::rotation::ROTATIONS;
use super::{Battle, Position};
use crate::evidence::claim::{Demonstration, Roles};
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{Action, Advice, Gesture, Piece, Place, Scene};

impl<C: Cells> Notation for Battle<C> {
    fn write_position(&self, position: &Position<C>) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position<C>, String> {
        self.read(text)
    }

    fn write_move(&self, _position: &Position<C>, play: Move) -> String {
        self.write_steps(play)
    }

    fn read_move(&self, position: &Position<C>, text: &str) -> Result<Move, Refusal> {
        self.interpret(position, text)
    }

    fn orderings(&self, position: &Position<C>) -> Vec<Move> {
        let mut moves = Vec::new();
        self.orders_of_two_dice(position, |play| moves.push(play));
        if moves.is_empty() {
            self.list(position, &mut moves);
            // A turn of the ring that comes to the same as a listed move is another way to make it.
            let is_listed = |twin: Step| moves.contains(&Move::of(twin));
            let turns = ROTATIONS
                .into_iter()
                .filter(|&turn| self.twin(position, turn).is_some_and(is_listed));
            moves.extend(Vec::from_iter(turns.map(Move::of)));
        }
        moves
    }

    fn gestures(&self, position: &Position<C>, play: Move) -> Vec<Gesture> {
        let gesture = |(made, step)| self.gesture(&self.midway(position, play, made), step);
        play.steps().enumerate().map(gesture).collect()
    }

    fn midway(&self, position: &Position<C>, play: Move, gestures: usize) -> Position<C> {
        let mut midway = position.clone();
        for step in play.steps().take(gestures) {
            self.apply(&mut midway, step, &mut ());
        }
        midway
    }

    fn scene(&self, position: &Position<C>) -> Scene {
        let mut scene = Scene::new(self.board(), &self.components.seats);
        scene.turning_ring = self.rotation.as_ref().map(|ring| ring.rank);
        for cell in position.occupied.each() {
            let piece = position.at(cell);
            let kind = self.kind(piece.kind());
            scene.pieces.push(Piece {
                dot: piece.is_turned().then_some("faces the other way"),
                frozen: position.frozen.has(cell),
                ..Piece::lettered(cell.into(), piece.army().into(), kind.letter, &kind.name)
            });
        }
        scene.notes = self
            .armies()
            .flat_map(|army| self.notes(position, army))
            .collect();
        if let (Some(left), None) = (position.rights().moves_left, position.outcome) {
            scene
                .notes
                .push(format!("moves left in which to mate: {left}"));
        }
        scene
    }

    fn advice(&self, position: &Position<C>) -> Vec<Advice> {
        self.advise(position)
    }

    fn muster(
        &self,
        position: &Position<C>,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        self.compare(position, field, wanted)
    }

    fn adapt(&self, shown: &Demonstration, roles: &Roles) -> Result<Demonstration, String> {
        self.translate(shown, roles)
    }
}

impl<C: Cells> Battle<C> {
    /// What a drawing cannot show of one army.
    fn notes(&self, position: &Position<C>, army: u8) -> Vec<String> {
        let (name, commander) = (self.army_name(army), position.court.commander(army));
        let mut notes = Vec::new();
        if let Some(holder) = position.court.holder(army) {
            notes.push(format!(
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
            notes.push(format!(
                "{} commands {name}{moving}",
                self.army_name(commander)
            ));
        }
        let named = |kind| format!("{} {}", self.kind(kind).letter, self.kind(kind).name);
        let hand: Vec<String> = self.hand(position, army).map(named).collect();
        if !hand.is_empty() {
            notes.push(format!("{name} has yet to place {}", hand.join(", ")));
        }
        if position.outcome.is_none() && self.in_check(position, army) {
            notes.push(format!("{name} is in check"));
        }
        notes
    }

    fn gesture(&self, position: &Position<C>, step: Step) -> Gesture {
        let place = |cell: Cell| Place::Cell(cell.into());
        let action = match step.manner {
            Manner::Anticlockwise | Manner::Clockwise => Action::Button,
            Manner::Placing | Manner::InPlace => Action::Tap(place(step.to)),
            _ => Action::Move(place(step.from), place(step.to)),
        };
        let mut after = position.clone();
        self.apply(&mut after, step, &mut ());
        let touched = match self.rotation.as_ref().filter(|_| step.is_rotation()) {
            Some(ring) => C::gather(ring.cells.iter().copied()),
            None => (position.occupied & !after.occupied | after.occupied & !position.occupied)
                .without(step.from)
                .without(step.to),
        };
        Gesture::new(self.write_step(step), self.label(position, step), action)
            .touching(touched.each().map(Into::into))
    }

    fn label(&self, position: &Position<C>, step: Step) -> String {
        let name = |cell| &self.kind(position.at(cell).kind()).name;
        let (from, to) = (self.cell_name(step.from), self.cell_name(step.to));
        let label = match step.manner {
            Manner::Anticlockwise => return "the ring turns anticlockwise".to_owned(),
            Manner::Clockwise => return "the ring turns clockwise".to_owned(),
            Manner::Placing => {
                return format!("{} is placed on {to}", self.kind(step.becomes).name);
            }
            Manner::InPlace => format!("{} {from} stays", name(step.from)),
            Manner::Castling => format!("{} {from} castles on {to}", name(step.from)),
            Manner::InPassing => format!("{} {from} captures in passing on {to}", name(step.from)),
            _ if position.occupied.has(step.to) => {
                format!("{} {from} takes {} {to}", name(step.from), name(step.to))
            }
            _ => format!("{} {from} to {to}", name(step.from)),
        };
        match step.becomes {
            0 => label,
            kind => format!("{label}, becoming {}", self.kind(kind).name),
        }
    }
}
