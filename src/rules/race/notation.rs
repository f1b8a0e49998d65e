//! A race's positions and moves in writing.
//!
//! A position gives each army's steps: `south: 0 0 1 9; north: 0 0 0 4; turn:
//! south`. A move gives its hops: `1-9,0-1`, `24-36x2`, `red:24-30`.

use super::Race;
use super::home::Credit;
use super::hop::{Hop, Move};
use super::position::{MOST_MEN, Man, Position};
use super::throws::MOST_PARTS;
use crate::evidence::text::quoted;
use crate::rules::faults::index_of;
use crate::rules::fields::{self, append, counted, items};

/// Follows a man that has itself captured.
const CREDIT: char = '*';
const LOST: &str = "x";

impl Race {
    pub(super) fn army_named(&self, name: &str) -> Result<u8, String> {
        let names: Vec<String> = self.armies.iter().map(|army| army.name.clone()).collect();
        index_of("army", name, &names).map(|army| army as u8)
    }

    pub(super) fn write_men(&self, men: &[Man; MOST_MEN]) -> String {
        let write = |&man: &Man| match man {
            Man::LOST => LOST.to_owned(),
            _ if man.has_captured() => format!("{}{CREDIT}", man.step()),
            _ => man.step().to_string(),
        };
        men[..self.men]
            .iter()
            .map(write)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Men that are not listed are waiting.
    pub(super) fn read_men(&self, list: &str) -> Result<[Man; MOST_MEN], String> {
        let words: Vec<&str> = list
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .collect();
        if words.len() > self.men {
            return Err(format!(
                "an army has {} men, but {} are given",
                self.men,
                words.len()
            ));
        }
        let mut men = [Man::LOST; MOST_MEN];
        men[..self.men].fill(Man::WAITING);
        let credits = self.rules.home.needs_capture == Some(Credit::Man);
        let lap = 1..self.rules.home.from.unwrap_or(0);
        for (man, word) in men.iter_mut().zip(words) {
            let step = word
                .trim_end_matches(CREDIT)
                .parse()
                .ok()
                .filter(|&step| step <= self.goal);
            *man = match step {
                Some(step) => Man::new(
                    step,
                    credits && word.ends_with(CREDIT) && lap.contains(&step),
                ),
                None if word == LOST => Man::LOST,
                None => {
                    return Err(format!(
                        "{} is no step: they run from 0, waiting, to {}, home",
                        quoted(word),
                        self.goal
                    ));
                }
            };
        }
        men.sort_unstable();
        Ok(men)
    }

    pub(super) fn write(&self, position: &Position) -> String {
        let name = |army| &self.army(army).name;
        let armies = || self.armies_in_play(position);
        let men: Vec<String> = armies()
            .map(|army| format!("{}: {}", name(army), self.write_men(position.army(army))))
            .collect();
        let mut text = format!(
            "{}; turn: {}",
            men.join("; "),
            self.components.seats[usize::from(position.turn)]
        );
        let throw = |throw: u8| {
            self.components
                .dice
                .iter()
                .map(move |dice| dice.throws[usize::from(throw)].text.clone())
        };
        append(
            &mut text,
            "throw",
            position.throw.into_iter().flat_map(throw),
        );
        let run = position
            .run
            .into_iter()
            .flat_map(|(last, times)| throw(last).map(move |last| format!("{last} {times}")));
        append(&mut text, "run", run);
        let captured = armies().filter(|army| position.captured >> army & 1 != 0);
        append(
            &mut text,
            "captured",
            captured.map(|army| name(army).clone()),
        );
        let hit = armies()
            .map(|army| (army, position.hit[usize::from(army)]))
            .filter(|&(_, hit)| hit > 0);
        append(
            &mut text,
            "hit",
            hit.map(|(army, hit)| format!("{} {hit}", name(army))),
        );
        text
    }

    pub(super) fn read(&self, text: &str) -> Result<Position, String> {
        let names = self.armies.iter().map(|army| army.name.as_str());
        let known: Vec<&str> = names
            .chain(["turn", "throw", "run", "captured", "hit"])
            .collect();
        let fields = fields::split(text, &known)?;
        let listed: Vec<u8> = fields
            .iter()
            .filter_map(|&(name, _)| self.army_named(name).ok())
            .collect();
        let playing = listed
            .iter()
            .fold(0u8, |playing, &army| playing | 1 << self.army(army).seat);
        let mut position = self.seated(playing);
        let needed = if self.rules.seating.is_empty() {
            self.seatings[0]
        } else {
            playing
        };
        let absent = (0..)
            .zip(&self.armies)
            .find(|(index, army)| needed >> army.seat & 1 != 0 && !listed.contains(index));
        if let Some((_, army)) = absent {
            return Err(format!(
                "say where the men of {0} are, as in `{0}: 0`",
                army.name
            ));
        }
        if playing.count_ones() < 2
            || (!self.rules.partners.is_empty() && playing != self.seatings[0])
        {
            return Err("list the men of every seat that plays".to_owned());
        }
        for (name, value) in fields {
            self.read_field(&mut position, name, value)
                .map_err(|why| format!("in `{name}`, {why}"))?;
        }
        for (army, &hit) in (0..).zip(&position.hit) {
            if usize::from(hit)
                > position
                    .army(army)
                    .iter()
                    .filter(|&&man| man == Man::WAITING)
                    .count()
            {
                return Err(format!(
                    "more men of {} are hit than are waiting",
                    self.army(army).name
                ));
            }
        }
        position.outcome = self.judge(&position);
        Ok(position)
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        let throw = |text| {
            self.components
                .dice
                .as_ref()
                .ok_or("this game has no dice")?
                .read(text)
        };
        match name {
            "turn" => {
                position.turn = self.components.seat(value)?;
                if position.playing >> position.turn & 1 == 0 {
                    return Err(format!("{value} is not playing"));
                }
            }
            "throw" => position.throw = Some(throw(value)?),
            "run" => {
                let (last, times) = counted(value)?;
                let counts = self
                    .rules
                    .play
                    .void_run
                    .is_some_and(|void| (1..void).contains(&times));
                position.run = Some((throw(last)?, times)).filter(|_| counts);
            }
            "captured" => {
                for item in items(value) {
                    self.credit(position, self.army_named(item)?);
                }
            }
            "hit" => {
                for item in items(value) {
                    let (army, hit): (_, u8) = counted(item)?;
                    position.hit[usize::from(self.army_named(army)?)] =
                        hit * u8::from(self.rules.entry.hit_first);
                }
            }
            _ => position.men[usize::from(self.army_named(name)?)] = self.read_men(value)?,
        }
        Ok(())
    }

    /// The first hop of a move names its colour, where a seat has several.
    pub(super) fn write_hop(&self, play: Move, index: usize) -> String {
        let (army, hop) = (self.army(play.army), play.hops()[index]);
        let named = index == 0 && self.colours_of(army.seat).len() > 1;
        let colour = if named {
            format!("{}:", army.name)
        } else {
            String::new()
        };
        let group = if hop.men > 1 {
            format!("x{}", hop.men)
        } else {
            String::new()
        };
        format!(
            "{colour}{}-{}{group}{}",
            hop.from,
            hop.to,
            CREDIT.to_string().repeat(hop.credited.into())
        )
    }

    /// Each hop as written, with the colour that it or an earlier one names.
    pub(super) fn read_hops(&self, text: &str) -> Result<Vec<(Option<u8>, Hop)>, String> {
        let mut army = None;
        let mut read = |text: &str| {
            let (colour, rest) = text
                .split_once(':')
                .map_or((None, text), |(colour, rest)| (Some(colour), rest));
            army = colour
                .map(|colour| self.army_named(colour))
                .transpose()?
                .or(army);
            let plain = rest.trim_end_matches(CREDIT);
            let (steps, men) = plain.split_once('x').unwrap_or((plain, "1"));
            let hop = steps.split_once('-').and_then(|(from, to)| {
                let men = men.parse().ok().filter(|&men| men > 0)?;
                let credited = u8::try_from(rest.len() - plain.len())
                    .ok()
                    .filter(|&credited| credited <= men)?;
                Some(Hop {
                    from: from.parse().ok()?,
                    to: to.parse().ok()?,
                    men,
                    credited,
                })
            });
            let fault = || {
                format!(
                    "{} is no move: write the steps from and to, as in `5-8`, `5-8x2` or `5-8,0-1`",
                    quoted(text)
                )
            };
            Ok((army, hop.ok_or_else(fault)?))
        };
        let hops = text
            .split(',')
            .map(&mut read)
            .collect::<Result<Vec<_>, String>>()?;
        if hops.len() > MOST_PARTS {
            return Err(format!("a move has {MOST_PARTS} hops at most"));
        }
        Ok(hops)
    }
}
