//! A position as a demonstration expects it, and as JSON gives it.

use super::Sowing;
use super::fields::join;
use super::holes::{Hole, hand, store};
use super::position::Position;
use super::spelling::{read_count, rows};
use crate::mistake::unknown;

impl Sowing {
    /// What a demonstration expects of one field or one hole, and what is so.
    pub(super) fn compare(
        &self,
        position: &Position,
        name: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        let board = &self.components.board;
        let or_found = |wanted: Option<u8>, hole: Hole| wanted.unwrap_or(position[hole]);
        let mut expected = position.clone();
        match name {
            "holes" => {
                for (hole, count) in self.read_board(wanted)? {
                    expected[hole] = or_found(count, hole);
                }
            }
            "stores" | "hand" => {
                for (seat, count) in (0..).zip(self.by_seat(wanted, read_count)?) {
                    let heap = if name == "hand" {
                        hand(seat)
                    } else {
                        store(seat)
                    };
                    expected[heap] = or_found(count, heap);
                }
            }
            "sides" => {
                let sizes = (0..self.layout.seats).map(|seat| position.side(seat).len());
                return Ok([join(wanted.split_whitespace()), join(sizes)]);
            }
            _ if self.field_names().contains(&name) => self.set(&mut expected, name, wanted)?,
            _ => {
                let hole = board
                    .cell(name)
                    .map_err(|_| unknown("field", name, self.field_names()))?
                    as Hole;
                return Ok([or_found(read_count(wanted)?, hole), position[hole]]
                    .map(|seeds| seeds.to_string()));
            }
        }
        Ok([&expected, position].map(|position| self.field(position, name)))
    }

    pub(super) fn json(&self, position: &Position) -> serde_json::Map<String, serde_json::Value> {
        let row = |holes: Vec<Hole>| holes.into_iter().map(|hole| position[hole]).collect();
        let holes: Vec<Vec<u8>> = rows(&self.components.board).into_iter().map(row).collect();
        let stores = (0..self.layout.seats).map(|seat| {
            (
                self.seat_name(seat).to_owned(),
                position[store(seat)].into(),
            )
        });
        let stores = serde_json::Value::Object(stores.collect());
        [
            ("holes".to_owned(), holes.into()),
            ("stores".to_owned(), stores),
        ]
        .into_iter()
        .collect()
    }
}
