//! A race in words and pictures.

use super::Race;
use super::hop::{Hop, Move};
use super::plays::Orders;
use super::position::{Man, Position};
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{Action, Gesture, Labels, Piece, Place, Scene, Tag, Tray};

const WAITING: &str = "waiting";
const HOME: &str = "home";

impl Notation for Race {
    fn write_position(&self, position: &Position) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        self.read(text)
    }

    fn write_move(&self, _position: &Position, play: Move) -> String {
        let hops: Vec<String> = (0..play.hops().len())
            .map(|index| self.write_hop(play, index))
            .collect();
        if hops.is_empty() {
            "pass".to_owned()
        } else {
            hops.join(",")
        }
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        self.interpret(position, text)
    }

    fn orderings(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list(position, Orders::All, &mut moves);
        moves
    }

    fn gestures(&self, position: &Position, play: Move) -> Vec<Gesture> {
        let mut midway = position.clone();
        let gesture = |(index, &hop): (usize, &Hop)| {
            let before = midway.clone();
            self.apply(&mut midway, play.army, hop);
            let captures = self
                .enemies(position, play.army)
                .any(|enemy| midway.army(enemy) != before.army(enemy));
            let ends = [hop.from, hop.to].map(|step| (self.place(play.army, step), step));
            let tag = |(place, step): (Place, u8)| {
                let (cell, army) = (place.cell()?, play.army.into());
                Some(Tag { cell, army, step })
            };
            Gesture {
                text: self.write_hop(play, index),
                label: self.describe(play.army, hop, captures),
                action: Action::Move(ends[0].0, ends[1].0),
                touched: Vec::new(),
                tags: ends.into_iter().filter_map(tag).collect(),
            }
        };
        play.hops().iter().enumerate().map(gesture).collect()
    }

    fn midway(&self, position: &Position, play: Move, gestures: usize) -> Position {
        let mut midway = position.clone();
        for &hop in play.hops().iter().take(gestures) {
            self.apply(&mut midway, play.army, hop);
        }
        midway
    }

    fn scene(&self, position: &Position) -> Scene {
        let names: Vec<String> = self.armies.iter().map(|army| army.name.clone()).collect();
        let mut scene = Scene::new(&self.components.board, &names);
        scene.trays.clear();
        for army in self.armies_in_play(position) {
            self.draw_army(&mut scene, position, army);
        }
        let credited = self
            .armies_in_play(position)
            .filter(|army| position.captured >> army & 1 != 0);
        let credited: Vec<&str> = credited.map(|army| self.army(army).name.as_str()).collect();
        if !credited.is_empty() {
            scene.notes.push(format!(
                "a capture has opened the home lane to {}",
                credited.join(", ")
            ));
        }
        let track = &self.army(self.colours_of(self.mover(position)).start).track;
        let cells = track.cells.iter().copied().chain(self.goal_cell);
        scene.labels = Labels::Steps {
            seat: self.components.seats[usize::from(self.mover(position))].clone(),
            steps: cells.zip(1..).collect(),
        };
        scene
    }

    fn muster(&self, position: &Position, army: &str, wanted: &str) -> Result<[String; 2], String> {
        let army = self.army_named(army)?;
        Ok([&self.read_men(wanted)?, position.army(army)].map(|men| self.write_men(men)))
    }
}

impl Race {
    fn place(&self, army: u8, step: u8) -> Place {
        match self.army(army).track.cell(step) {
            Some(cell) => Place::Cell(cell),
            None if step == 0 => Place::Pile(army.into(), WAITING),
            None => Place::Pile(army.into(), HOME),
        }
    }

    fn describe(&self, army: u8, hop: Hop, captures: bool) -> String {
        let army = self.army(army);
        let who = match (hop.men, self.colours_of(army.seat).len()) {
            (1, 1) => String::new(),
            (1, _) => format!("{} ", army.name),
            (men, 1) => format!("{men} men "),
            (men, _) => format!("{men} {} ", army.name),
        };
        let mut label = match (hop.from, hop.to) {
            (0, to) => format!("{who}enters on {to}"),
            (from, to) if to == self.goal => format!("{who}from {from} to home"),
            (from, to) => format!("{who}from {from} to {to}"),
        };
        let onward = army.track.stop(hop.to).leads_to;
        if onward != hop.to {
            label += &format!(" and along the link to {onward}");
        }
        label + if captures { ", capturing" } else { "" }
    }

    fn draw_army(&self, scene: &mut Scene, position: &Position, army: u8) {
        let (men, track) = (&position.army(army)[..self.men], &self.army(army).track);
        for stack in men.chunk_by(|a, b| a.step() == b.step()) {
            let step = stack[0].step();
            let homeward = self.rules.home.from.is_some_and(|lane| step >= lane);
            scene.pieces.extend(track.cell(step).map(|cell| Piece {
                count: stack.len() as u8,
                step: Some(step),
                dot: homeward.then_some("is in the home lane"),
                ..Piece::man(cell, army.into())
            }));
        }
        let count = |man| men.iter().filter(|&&other| other == man).count() as u16;
        let seat = &self.components.seats[usize::from(self.army(army).seat)];
        scene.trays.push(Tray {
            seat: (*seat != self.army(army).name).then(|| seat.clone()),
            ..Tray::new(army.into())
        });
        // Men that are to be gathered on the board never leave it.
        if self.rules.goal.gather.is_empty() || count(Man::WAITING) > 0 {
            scene.pile(army.into(), WAITING, count(Man::WAITING));
            scene.pile(army.into(), HOME, self.men_home(position, army) as u16);
        }
        if count(Man::LOST) > 0 {
            scene.pile(army.into(), "lost", count(Man::LOST));
        }
        for step in (1..self.goal).filter(|&step| track.stop(step).leads_to != step) {
            let link = track.cell(step).zip(track.cell(track.stop(step).leads_to));
            scene
                .links
                .extend(link.filter(|link| !scene.links.contains(link)));
        }
    }
}
