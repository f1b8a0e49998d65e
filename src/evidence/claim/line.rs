//! A demonstration on one line: `at POSITION | play e2e3 | then white: Pe3`.

use std::fmt;
use std::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Demonstration;
use crate::evidence::text::{nearest, quoted};

const PARTS: [&str; 14] = [
    "at", "players", "play", "legal", "illegal", "only", "from", "then", "cells", "turn", "result",
    "reason", "score", "note",
];

impl FromStr for Demonstration {
    type Err = String;

    fn from_str(line: &str) -> Result<Demonstration, String> {
        let mut shown = Demonstration::default();
        for part in line.split('|').map(str::trim) {
            let (word, rest) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
            if shown.set(word, rest.trim())? {
                return Err(format!(
                    "{} says again what this demonstration has said",
                    quoted(part)
                ));
            }
        }
        Ok(shown)
    }
}

impl Demonstration {
    /// Returns whether it was set already.
    fn set(&mut self, word: &str, value: &str) -> Result<bool, String> {
        let misread = |form: &str| format!("write `{word} {form}`, not {}", quoted(value));
        let text = match word {
            "at" => &mut self.position,
            "play" => &mut self.moves,
            "legal" => &mut self.legal,
            "illegal" => &mut self.illegal,
            "only" => &mut self.only,
            "from" => &mut self.from,
            "turn" => &mut self.turn,
            "result" => &mut self.result,
            "reason" => &mut self.reason,
            "note" => &mut self.note,
            "players" => {
                let players = value.parse().map_err(|_| misread("NUMBER"))?;
                return Ok(self.players.replace(players).is_some());
            }
            "score" => {
                let score = value.split_once(' ');
                let score =
                    score.and_then(|(seat, score)| Some((seat, score.trim().parse().ok()?)));
                let (seat, score) = score.ok_or_else(|| misread("SEAT NUMBER"))?;
                return Ok(self.score.insert(seat.to_owned(), score).is_some());
            }
            "then" | "cells" => {
                let fields = if word == "then" {
                    &mut self.stands
                } else {
                    &mut self.cells
                };
                let mut again = false;
                for field in value.trim_end_matches(';').split(';') {
                    let (name, wanted) = field
                        .split_once(':')
                        .ok_or_else(|| misread("NAME: VALUE"))?;
                    again |= fields
                        .insert(name.trim().into(), wanted.trim().into())
                        .is_some();
                }
                return Ok(again);
            }
            _ => {
                let mend = nearest(word, PARTS).map_or_else(|| PARTS.join("`, `"), str::to_owned);
                return Err(format!(
                    "{} is no part of a demonstration: begin each part with `{mend}`",
                    quoted(word)
                ));
            }
        };
        Ok(text.replace(value.to_owned()).is_some())
    }
}

/// Reads a list in which each demonstration is a line or a table.
pub fn tables_or_lines<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Demonstration>, D::Error> {
    let list = Vec::<Written>::deserialize(list)?;
    Ok(list.into_iter().map(|written| written.0).collect())
}

struct Written(Demonstration);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(written: D) -> Result<Written, D::Error> {
        written.deserialize_any(TableOrLine).map(Written)
    }
}

struct TableOrLine;

impl<'de> Visitor<'de> for TableOrLine {
    type Value = Demonstration;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a demonstration, as a line of text or a table")
    }

    fn visit_str<E: de::Error>(self, line: &str) -> Result<Demonstration, E> {
        line.parse().map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Demonstration, A::Error> {
        Demonstration::deserialize(MapAccessDeserializer::new(table))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_says_what_a_table_does() {
        let line = "at a: 1; turn: a | play 3 1-4 | then a: 4; b: | only | score a 2 | turn b";
        let table = "position = 'a: 1; turn: a'\nmoves = '3 1-4'\nstands = { a = '4', b = '' }\n\
            only = ''\nscore.a = 2\nturn = 'b'";
        assert_eq!(
            line.parse::<Demonstration>(),
            Ok(toml::from_str(table).unwrap())
        );
    }

    #[test]
    fn a_part_that_is_misspelt_or_repeated_is_refused() {
        let fault = |line: &str| line.parse::<Demonstration>().unwrap_err();
        assert!(fault("ilegal a1").contains("`illegal`"));
        assert!(fault("legal a1 | legal b1").contains("again"));
        assert!(fault("then a1").contains("NAME: VALUE"));
    }
}
