//! Moves that are not a plain sowing, written as steps: stylised openings,
//! seeds entered from the hand or the store, and part of a hole lifted.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Stage, Written};
use super::holes::{Hole, Holes, hand, store};
use super::moves::Start;
use super::position::Position;
use super::region::Region;
use super::relay::Then;
use super::transfer::{Amount, Place, Transfer};
use super::turn::{Sight, Sower, Step, Witness};
use super::wording::{part_sentence, region_neighbours, region_sentence};
use crate::rules::components::Components;
use crate::rules::events::Event;
use crate::rules::setting::{Given, Mechanism, Neighbour, Setting, Word};

const MOST_STEPS: usize = 64;

pub const SETTINGS: &[Setting] = &[
    Setting::other("special.*.steps", "the special move “{1}” is made of the steps {value}", fewer_steps)
        .worded(sentence)
        .mechanisms(mechanisms)
        .heads_table()
        .about("Steps are separated by spaces. Each is `FROM>TO`, which moves seeds in a heap, or `FROM>TO..`, which sows them beginning at TO. FROM is holes (`a1-c1,e1`), `here` (the hole chosen), `+2` (so many holes on from it), `store` or `hand`, and may end in `*2` (so many from each), `*any` or `*some` (any but the last)."),
    Setting::flag("special.*.repeat", "the special move “{1}” is repeated from the following hole, until it has gone round").worded(part_sentence),
    Setting::other("special.*.within", "the special move “{1}” sows only a hole that is {value}", region_neighbours)
        .worded(region_sentence),
    Setting::choice("special.*.use", &[
        Word::new("compulsory", "when the special move “{1}” can be made, no plain sowing may be"),
        Word::new("instead", "the special move “{1}” takes the place of a plain sowing from that hole"),
        Word::new("optional", "the player chooses whether to make the special move “{1}”"),
    ]).worded(part_sentence)
    .about("The default is `compulsory`."),
    Setting::choice("special.*.then", &[
        Word::new("end", "the special move “{1}” ends the turn"),
        Word::new("land", "the last seed of the special move “{1}” acts like that of any sowing"),
        Word::new("last", "after the special move “{1}” the hole last filled is lifted and sown"),
    ]).worded(part_sentence)
    .about("The default is `end`."),
];

fn fewer_steps(given: &Given, _: &Components) -> Vec<Neighbour> {
    let steps: Vec<&str> = given.text().split_whitespace().collect();
    let fewer = [steps.split_first(), steps.split_last()]
        .into_iter()
        .flatten();
    let fewer = fewer.filter(|(_, rest)| !rest.is_empty());
    fewer
        .map(|(_, rest)| Neighbour::new(rest.join(" ")))
        .collect()
}

fn sentence(given: &Given) -> String {
    let steps: Vec<String> = given
        .text()
        .split_whitespace()
        .map(Transfer::words)
        .collect();
    format!(
        "in the special move “{{1}}” the player {}",
        steps.join(", then ")
    )
}

fn mechanisms(given: &Given) -> Vec<Mechanism> {
    let is_opening = given.sibling("turn").or(given.sibling("move")).is_some();
    let (id, text) = match given.text() {
        _ if is_opening => ("stylised-opening", "The game opens with a set move"),
        steps if steps.starts_with("store") => (
            "sowing-from-store",
            "Captured seeds may be brought back into play",
        ),
        steps if steps.starts_with("hand") => ("seeds-in-hand", "Seeds are entered from a reserve"),
        _ => return Vec::new(),
    };
    vec![Mechanism::new(id, text)]
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    steps: Option<String>,
    repeat: bool,
    within: Option<String>,
    r#use: Use,
    then: Sequel,
    #[serde(flatten)]
    when: Written,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Use {
    #[default]
    Compulsory,
    Instead,
    Optional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sequel {
    #[default]
    End,
    Land,
    Last,
}

#[derive(Debug, PartialEq)]
pub struct Special {
    pub name: String,
    when: Condition,
    /// There is at least one.
    steps: Vec<Transfer>,
    repeat: bool,
    within: Option<Region>,
    pub r#use: Use,
    then: Sequel,
    event: Event,
}

impl Special {
    pub fn compile(specials: &BTreeMap<String, Settings>, builder: &mut Builder) -> Vec<Special> {
        builder.parts("special", specials, |path, special, builder| {
            let when = Condition::compile(
                &special.when,
                path,
                &["steps", "repeat", "within", "use", "then"],
                builder,
            );
            let within = special
                .within
                .as_ref()
                .map(|text| builder.region(text))
                .transpose();
            let within = builder.faults.take(&format!("{path}.within"), within)?;
            let steps = builder.needed(path, "steps", special.steps.as_ref())?;
            let steps = steps
                .split_whitespace()
                .map(|step| Transfer::read(step, &builder.components.board));
            let steps = steps
                .collect::<Result<Vec<_>, _>>()
                .and_then(|steps| match steps.len() {
                    1..=MOST_STEPS if steps[1..].iter().any(Transfer::is_chosen) => Err(
                        "only the first step may leave the number of seeds to the player"
                            .to_owned(),
                    ),
                    1..=MOST_STEPS => Ok(steps),
                    _ => Err(format!("there must be from 1 to {MOST_STEPS} steps")),
                });
            let (name, path) = (path.split_once('.')?.1, format!("{path}.steps"));
            let steps = builder.faults.take(&path, steps)?;
            let is_off_board = matches!(steps[0].from[0], Place::Store | Place::Hand)
                && !steps.iter().any(Transfer::is_relative);
            Some(Special {
                name: name.to_owned(),
                when,
                steps,
                repeat: special.repeat,
                within,
                // A move from the store or the hand has no plain sowing to stand in for.
                r#use: if special.r#use == Use::Instead && is_off_board {
                    Use::Optional
                } else {
                    special.r#use
                },
                then: special.then,
                event: builder.event(&path, &format!("the special move “{name}” is made")),
            })
        })
    }

    /// Whether the hole that the player picks for it may be empty.
    pub fn may_begin_empty(&self) -> bool {
        self.steps.iter().any(Transfer::is_relative)
            && self.steps[0].from != [Place::Ahead(0)]
            && self.when.holds().is_none_or(|holds| holds.has(0))
    }

    /// Whether the direction of sowing can make any difference to it.
    pub fn has_direction(&self) -> bool {
        matches!(self.then, Sequel::Land | Sequel::Last)
            || self.repeat
            || self.steps.iter().any(Transfer::has_direction)
    }
}

impl Sowing {
    /// The places at which a special move can begin.
    pub(super) fn special_holes(&self, special: &Special, position: &Position) -> Holes {
        let sower = Sower::new(position.mover, self.ways.usual());
        if !special
            .when
            .met_in(Stage::State, self, position, &sower, sower.last)
        {
            return Holes::NONE;
        }
        let first = &special.steps[0];
        let holes = match special.steps.iter().any(Transfer::is_relative) {
            true => self.open_holes(position, &sower),
            false => Holes::of(self.resolve(first.from[0], position, &sower, sower.last)),
        };
        holes.filter(|hole| {
            let has_seeds =
                |&place: &Place| position[self.resolve(place, position, &sower, hole)] > 0;
            first.from.iter().any(has_seeds)
                && special
                    .when
                    .met_in(Stage::Hole, self, position, &sower, hole)
        })
    }

    /// The numbers of seeds that the player may choose, or only 0 if he has no choice.
    pub(super) fn special_amounts(
        &self,
        special: &Special,
        position: &Position,
        hole: Hole,
    ) -> std::ops::RangeInclusive<u8> {
        let (first, sower) = (
            &special.steps[0],
            Sower::new(position.mover, self.ways.usual()),
        );
        let seeds = position[self.resolve(first.from[0], position, &sower, hole)];
        match first.amount {
            Amount::Any => 1..=seeds,
            Amount::Some => 1..=seeds.saturating_sub(1),
            Amount::AtMost(_) => 0..=0,
        }
    }

    fn resolve(&self, place: Place, position: &Position, sower: &Sower, here: Hole) -> Hole {
        match place {
            Place::Named(hole) => self.layout.turned(sower.seat, hole),
            Place::Ahead(steps) => (0..steps).fold(here, |hole, _| {
                self.next(position, sower.seat, sower.clockwise, hole)
            }),
            Place::Store => store(sower.seat),
            Place::Hand => hand(sower.seat),
        }
    }

    #[inline(never)]
    pub(super) fn play_special(
        &self,
        special: &Special,
        start: Start,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Step {
        witness.note(special.event);
        let mut here = start.hole;
        sower.origin = here;
        for _ in 0..self.layout.holes {
            for step in &special.steps {
                self.transfer(special, step, (here, start.seeds), position, sower, witness);
            }
            here = self.next(position, sower.seat, sower.clockwise, sower.last);
            if !special.repeat || (sower.emptied | sower.reached).has(here) || position[here] == 0 {
                break;
            }
        }
        match special.then {
            Sequel::Land if position[sower.last] > 0 && sower.last != hand(sower.seat) => {
                Step::Land
            }
            Sequel::Last => self.follow(Then::Last, position, sower),
            Sequel::End | Sequel::Land => Step::End,
        }
    }

    fn transfer(
        &self,
        special: &Special,
        step: &Transfer,
        (here, chosen): (Hole, u8),
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) {
        let most = match step.amount {
            Amount::AtMost(most) => most,
            Amount::Any | Amount::Some => chosen,
        };
        let to = self.resolve(step.to, position, sower, here);
        if position.closed.has(to) && !step.is_sown {
            return;
        }
        let mut seeds = 0;
        for &place in &step.from {
            sower.origin = self.resolve(place, position, sower, here);
            sower.emptied |= Holes::of(sower.origin);
            seeds += position.take(sower.origin, most);
        }
        if seeds > 0 && step.is_sown {
            let within = special.within.as_ref();
            let barred = within.map_or(Holes::NONE, |within| {
                Holes::EVERY - within.holes(self, position, sower)
            });
            self.scatter(
                position,
                sower,
                self.before(sower, to),
                seeds,
                barred,
                witness,
            );
        } else if seeds > 0 {
            position[to] += seeds;
            (sower.last, sower.lifted, sower.sown) = (to, seeds, Holes::of(to));
            sower.reached |= sower.sown;
            witness.see(position, sower, Sight::Shift(seeds));
        }
    }
}
