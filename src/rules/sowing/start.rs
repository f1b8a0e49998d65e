//! How a game begins: the seeds as they are dealt or laid out, and the opening race.

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::holes::Hole;
use super::holes::{Holes, MOST_SEEDS, PLACES, hand, store};
use super::moves::Move;
use super::position::{Phase, Position};
use super::region::Region;
use super::spelling::read_counts;
use super::turn::{Sower, Witness};
use super::wording::{region_neighbours, region_sentence};
use crate::rules::components::{Components, Seeds};
use crate::rules::events::Event;
use crate::rules::setting::{Given, Neighbour, Setting, Word};

const FREE: [&str; 2] = ["free-arrangement", "Players lay out the seeds as they like"];

pub const SETTINGS: &[Setting] = &[
    Setting::number("start.seeds", "each hole starts with {value}"),
    Setting::other("start.holes", "the holes start with {value}", one_more)
        .about("Counts row by row from the first player's, each from his left, with `/` between rows; `5x7` is seven holes of five. Rows that are left out are those given, turned round. Or name the holes that differ from `start.seeds`, for both players: `a2=0 b2-d2=1`."),
    Setting::number("start.store", "each store starts with {value}"),
    Setting::number("start.hand", "a player starts with {value} in hand"),
    Setting::flag("start.race", "the players make their first moves at once, and the first to finish moves next")
        .mechanism("simultaneous-opening", "The players open at the same time")
        .about("The first moves are played one after the other. Whoever sowed fewest seeds has finished first, and a tie goes to the earlier."),
    Setting::choice("arrange.by", &[
        Word::new("each", "each player lays out the seeds in his hand as he likes").mechanism(FREE[0], FREE[1]),
        Word::new("one", "one player lays out the seeds in his hand, and the other moves first").mechanism(FREE[0], FREE[1]),
    ])
    .heads_table()
    .about("Each move drops one seed. With `one`, only that player has `start.hand`."),
    Setting::other("arrange.in", "a seed is laid out in a hole that is {value}", region_neighbours)
        .worded(region_sentence)
        .about("The default is `own`."),
    Setting::choice("arrange.pairs", &[
        Word::new("opposite", "seeds are laid out in a hole only if some are in the one opposite"),
        Word::new("turned", "seeds are laid out in a hole only if some are in the other player's hole of the same number"),
    ])
    .about("The two need not get as many, nor one just after the other: a seed is refused when too few would be left in hand to complete the pairs."),
    Setting::flag("arrange.swap", "the other player may turn the board round, and so give up the first move"),
];

/// The layout with one seed more in the first hole that it gives.
fn one_more(given: &Given, _: &Components) -> Vec<Neighbour> {
    let text = given.text();
    let begins = text.find('=').map_or(0, |at| at + 1);
    let length = text[begins..].find(|c: char| !c.is_ascii_digit());
    let (number, rest) = text[begins..].split_at(length.unwrap_or(text.len() - begins));
    let more = number
        .parse()
        .map(|number: u64| format!("{}{}{rest}", &text[..begins], number.saturating_add(1)));
    more.into_iter().map(Neighbour::new).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    seeds: u8,
    holes: Option<String>,
    store: u8,
    hand: u8,
    race: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArrangeSettings {
    by: Option<Arranger>,
    r#in: Option<String>,
    pairs: Option<Pairs>,
    swap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Arranger {
    Each,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Pairs {
    Opposite,
    Turned,
}

#[derive(Debug, PartialEq)]
pub struct Start {
    seeds: [u8; PLACES],
    hand: u8,
    race: Option<Event>,
    arranger: Option<Arranger>,
    arranged_in: Region,
    pairs: Option<Pairs>,
    swap: bool,
}

impl Start {
    pub fn compile(
        settings: &Settings,
        arrange: &ArrangeSettings,
        builder: &mut Builder,
    ) -> Option<Start> {
        let layout = builder.layout;
        let mut seeds = [0; PLACES];
        seeds[..layout.holes.into()].fill(settings.seeds);
        if let Some(text) = &settings.holes {
            let counts = read_counts(text, &builder.components.board);
            let counts = builder.faults.take("start.holes", counts)?;
            // What is given for a hole outright comes last, over its turned copy.
            for seat in (0..layout.seats).rev() {
                for &(hole, count) in &counts {
                    seeds[usize::from(layout.turned(seat, hole))] = count.unwrap_or(settings.seeds);
                }
            }
        }
        let on_board = || {
            seeds[..layout.holes.into()]
                .iter()
                .map(|&seeds| usize::from(seeds))
        };
        let hands = if arrange.by == Some(Arranger::One) {
            1
        } else {
            layout.seats.into()
        };
        let total = on_board().sum::<usize>()
            + usize::from(settings.store) * usize::from(layout.seats)
            + usize::from(settings.hand) * hands;
        if !(1..=MOST_SEEDS).contains(&total) {
            let setting = if settings.seeds > 0 {
                "start.seeds"
            } else {
                "start"
            };
            let limit = format!("this game has {total} seeds, and may have from 1 to {MOST_SEEDS}");
            builder.faults.add(setting, limit);
            return None;
        }
        let filled = || on_board().filter(|&seeds| seeds > 0);
        builder.components.pieces = vec![total / usize::from(layout.seats); layout.seats.into()];
        builder.components.seeds = Some(Seeds {
            total,
            per_hole: filled()
                .min()
                .filter(|&least| Some(least) == filled().max()),
            stores: layout.stores.count.into(),
        });
        for seat in 0..layout.seats {
            seeds[usize::from(store(seat))] = settings.store;
        }

        let region = builder.region(arrange.r#in.as_deref().unwrap_or("own"));
        let arranged_in = builder.faults.take("arrange.in", region)?;
        let has_room = (0..layout.seats).all(|seat| !arranged_in.at_first(layout, seat).is_empty());
        let faults = &mut *builder.faults;
        faults.require(has_room, "arrange.in", "there is no such hole");
        faults.require(
            arrange.by.is_none() || settings.hand > 0,
            "arrange.by",
            "needs `start.hand`",
        );
        let can_swap = arrange.by == Some(Arranger::One) && layout.seats == 2;
        faults.require(
            !arrange.swap || can_swap,
            "arrange.swap",
            "needs two players, of whom one lays out the seeds",
        );
        faults.require(
            arrange.pairs.is_none()
                || (can_swap && layout.ranks == 2 && arranged_in.at_first(layout, 0) == layout.all),
            "arrange.pairs",
            "needs two rows, on which one of two players lays out the seeds anywhere",
        );
        builder.count_turns(settings.race.into());
        Some(Start {
            seeds,
            hand: settings.hand,
            race: settings
                .race
                .then(|| builder.event("start.race", "the opening race is decided")),
            arranger: arrange.by,
            arranged_in,
            pairs: arrange.pairs,
            swap: arrange.swap,
        })
    }

    /// What a hole starts with.
    pub fn seeds(&self, hole: Hole) -> u8 {
        self.seeds[usize::from(hole) % PLACES]
    }

    /// Who makes the first sowing of a game.
    pub fn starter(&self) -> u8 {
        (self.arranger == Some(Arranger::One)).into()
    }
}

impl Sowing {
    /// The board as it is first dealt, for a round that `starter` begins.
    pub(super) fn dealt(&self, starter: u8) -> Position {
        let mut position = Position::empty(self.layout.homes);
        (position.seeds, position.starter) = (self.start.seeds, starter);
        self.open_round(&mut position);
        if self.start.arranger == Some(Arranger::One) {
            position.mover = self.layout.before(starter);
            position[hand(self.layout.before(starter))] = self.start.hand;
        } else {
            (0..self.layout.seats).for_each(|seat| position[hand(seat)] = self.start.hand);
        }
        if self.start.arranger.is_some() {
            position.phase = Phase::Arrange;
        }
        position.is_plain = self.is_plain(&position);
        position
    }

    /// Whether this position and all that follow it are [`Position::is_plain`].
    pub(super) fn is_plain(&self, position: &Position) -> bool {
        let locked = position.claimed() | position.waiting | position.closed;
        self.claims.is_empty()
            && self.rounds.is_none()
            && position.sides == self.layout.homes
            && locked.is_empty()
    }

    pub(super) fn open_round(&self, position: &mut Position) {
        (position.phase, position.mover) = (Phase::Play, position.starter);
        if self.memory.moved {
            position.unmoved = position.occupied(self.layout.holes);
        }
    }

    pub(super) fn places_to_fill(&self, position: &Position) -> Holes {
        let sower = Sower::new(position.mover, false);
        let holes = (self.start.arranged_in.holes(self, position, &sower) & self.layout.all)
            - position.closed;
        holes.filter(|hole| {
            self.handful(position, hole)
                .is_some_and(|seeds| seeds <= position[hand(sower.seat)])
        })
    }

    /// Whether enough seeds would be left, after one is laid in `hole`, for the
    /// holes that are empty while their fellows are not.
    pub(super) fn can_be_paired(&self, position: &Position, hole: Hole) -> bool {
        let fellow = |pairs, hole| match pairs {
            Pairs::Opposite => self.layout.facing(hole).opposite,
            Pairs::Turned => self.layout.turned(1, hole),
        };
        self.start.pairs.is_none_or(|pairs| {
            let used = position.occupied(self.layout.holes) | Holes::of(hole);
            let unpaired = used.filter(|hole| !used.has(fellow(pairs, hole)));
            unpaired.len() < position[hand(position.mover)].into()
        })
    }

    /// Makes a move that comes before the sowing of a round.
    pub(super) fn prepare(&self, position: &mut Position, play: Move, witness: &mut impl Witness) {
        match play {
            Move::Place(hole) => {
                let seeds = self.handful(position, hole).unwrap_or(0);
                position.shift(hand(position.mover), hole, seeds);
            }
            Move::Deal => self.deal(position, witness),
            Move::Swap => {
                let before = position.clone();
                for hole in self.layout.all.iter() {
                    position[self.layout.turned(1, hole)] = before[hole];
                }
                position.starter = self.layout.after(position.mover);
                self.open_round(position);
            }
            _ => self.open_round(position),
        }
    }

    /// Hands on the laying out of seeds once the mover has finished.
    pub(super) fn settle_arrangement(&self, position: &mut Position) {
        for _ in 0..self.layout.seats {
            if !self.places_to_fill(position).is_empty() {
                return;
            }
            self.finish_refill(position);
            position.mover = self.layout.after(position.mover);
        }
        self.open_round(position);
        if self.start.swap {
            position.phase = Phase::Swap;
        }
    }

    /// Notes a player's first turn, and when all have made theirs, gives the
    /// move to the one who would have finished first.
    pub(super) fn race(&self, position: &mut Position, sower: &Sower, witness: &mut impl Witness) {
        let Some(event) = self.start.race else { return };
        let ahead = position.lead.filter(|&(_, seeds)| seeds <= sower.dropped);
        let (leader, seeds) = ahead.unwrap_or((sower.seat, sower.dropped));
        position.lead = Some((leader, seeds));
        if !position.turns[..self.layout.seats.into()].contains(&0) {
            witness.note(event);
            (position.mover, position.lead) = (leader, None);
        }
    }
}
