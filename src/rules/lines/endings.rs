//! The parts that end a game. Each is a goal of one side, or of both.

use serde::Deserialize;

use super::Lines;
use super::compile::Builder;
use super::moves::other_side;
use super::position::{Piece, Position};
use super::wording::{king, side_words, text, with_places};
use crate::rules::board::{Places, region_neighbours};
use crate::rules::ending::{Ending, Outcome};
use crate::rules::setting::{Given, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "end.*.kind",
        &[
            Word::new("all-captured", "a side wins by capturing every enemy"),
            Word::new("reduced", "a side wins by leaving the other too few men"),
            Word::new("blocked", "a side wins by leaving the other no move").mechanism("win-by-blocking", "A win by blocking"),
            Word::new("row", "a side wins by making a row").mechanism("win-by-row", "A win by making a row"),
            Word::new("escaped", "a side wins by bringing its king to safety").mechanism("escape", "A win by the king's escape"),
            Word::new("filled", "a side wins by filling its goal with its men").mechanism("win-by-crossing", "A win by crossing to a goal"),
            Word::new("confined", "a side wins by shutting the other up in a part of the board").mechanism("confinement", "A win by shutting the enemy in a pen"),
            Word::new("king-captured", "a side wins by capturing the king"),
            Word::new("arrived", "when a side has all its men on its goal, whoever has more men wins").mechanism("win-by-crossing", "A win by crossing to a goal"),
            Word::new("outnumbered", "when neither side can move, whoever has more men wins"),
            Word::new("area", "after two passes in a row, whoever holds or surrounds more places wins").mechanism("territory", "A win by holding more of the board"),
        ],
    )
    .worded(specific)
    .heads_table()
    .about("The word is the `reason` of the result."),
    Setting::other("end.*.side", "it is the side {value} that wins so", other_side)
        .worded(|_| String::new())
        .heads_table()
        .about("The default is either side."),
    Setting::number("end.*.men", "a side wins when the other has {value} left, or fewer").worded(specific).about("For `reduced`. Men in hand are counted."),
    Setting::other("end.*.places", "the goal is {value}", region_neighbours)
        .worded(|given| with_places(given, match text(given.sibling("kind")) {
            Some("confined") => "the place of confinement takes in {value}".to_owned(),
            Some("escaped") => format!("the {} is safe on {{value}}", king(given)),
            _ => format!("the goal of {} takes in {{value}}", side(given)),
        }))
        .about("A region, for `escaped`, `filled`, `confined` and `arrived`. For `filled` and `arrived` the default is where the other side began. A side is confined when it can neither leave nor capture, however many moves it is given."),
    Setting::flag("end.*.not_at_home", "a row does not win on the places where its own side began"),
Setting::number("end.*.rows", "it takes {value} rows to win"),
    Setting::flag("end.*.unanswered", "rows win only while the other side has none"),
];

fn side(given: &Given) -> String {
    text(given.sibling("side")).map_or("a side".to_owned(), |side| side_words(given, side))
}

fn specific(given: &Given) -> String {
    let goal = if given.sibling("places").is_some() {
        "its goal"
    } else {
        "the other side's starting places"
    };
    let clause = given
        .template()
        .replacen("a side", &side(given), 1)
        .replace("its goal", goal);
    clause.replace(" king", &format!(" {}", king(given)))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sort {
    AllCaptured,
    Reduced,
    Blocked,
    Row,
    Escaped,
    Filled,
    Confined,
    KingCaptured,
    Arrived,
    Outnumbered,
    Area,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    kind: Option<Sort>,
    side: Option<String>,
    men: Option<u16>,
    places: Option<String>,
    not_at_home: bool,
    rows: Option<u8>,
    unanswered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The other side has this many men, or fewer.
    Reduced(usize),
    Blocked,
    Rows {
        count: usize,
        not_at_home: bool,
        unanswered: bool,
    },
    Escaped(Places),
    Filled(Places),
    Confined(Places),
    KingCaptured,
    Arrived(Places),
    Outnumbered,
    Area,
}

pub struct Goal {
    side: Option<usize>,
    aim: Aim,
    ending: Ending,
}

/// For each side, what it aims at.
#[derive(PartialEq)]
pub struct Goals(pub [Vec<(Aim, Ending)>; 2]);

impl Builder<'_> {
    pub fn goal(
        &mut self,
        path: String,
        settings: &Settings,
        has_rows: bool,
        has_homes: bool,
    ) -> Option<Goal> {
        let sort = self.kind(
            &path,
            settings.kind,
            "an ending needs a `kind`, such as all-captured, blocked or row",
        )?;
        let has_places = matches!(
            sort,
            Sort::Escaped | Sort::Filled | Sort::Confined | Sort::Arrived
        );
        let is_row = sort == Sort::Row;
        self.refuse_idle(
            &path,
            &[
                (
                    "side",
                    settings.side.is_some(),
                    !matches!(sort, Sort::Outnumbered | Sort::Area),
                ),
                ("men", settings.men.is_some(), sort == Sort::Reduced),
                ("places", settings.places.is_some(), has_places),
                ("not_at_home", settings.not_at_home, is_row),
                ("rows", settings.rows.is_some(), is_row),
                ("unanswered", settings.unanswered, is_row),
            ],
        );
        let side = self.side(&format!("{path}.side"), settings.side.as_deref());
        let places = self
            .region(&path, "places", &settings.places)
            .unwrap_or_default();
        let has_king = |side: usize| self.kinds.has(side, Piece::King);
        let lacks = [
            (
                has_places
                    && !places.any()
                    && (settings.places.is_some()
                        || !matches!(sort, Sort::Filled | Sort::Arrived)
                        || !has_homes),
                "this ending needs `places`",
            ),
            (
                sort == Sort::Reduced && settings.men.is_none(),
                "this ending needs a number of `men`",
            ),
            (
                is_row && !has_rows,
                "say how long a row is, with `rows.length`",
            ),
            (settings.rows == Some(0), "it takes 1 row or more to win"),
            (
                sort == Sort::KingCaptured && !side.is_some_and(|side| has_king(side ^ 1)),
                "this ending needs a `side`, whose opponent has a king",
            ),
        ];
        for (_, why) in lacks.into_iter().filter(|&(is_lacking, _)| is_lacking) {
            self.fault(&path, "kind", why);
        }
        let (aim, name, words) = match sort {
            Sort::AllCaptured => (Aim::Reduced(0), "all-captured", "capturing every enemy"),
            Sort::Reduced => (
                Aim::Reduced(settings.men?.into()),
                "reduced",
                "leaving the other side too few men",
            ),
            Sort::Blocked => (Aim::Blocked, "blocked", "blocking the other side"),
            Sort::Row => (
                Aim::Rows {
                    count: settings.rows.map_or(1, usize::from),
                    not_at_home: settings.not_at_home,
                    unanswered: settings.unanswered,
                },
                "row",
                "making a row",
            ),
            Sort::Escaped => (Aim::Escaped(places), "escaped", "the king's escape"),
            Sort::Filled => (Aim::Filled(places), "filled", "filling the goal"),
            Sort::Confined => (
                Aim::Confined(places),
                "confined",
                "shutting the other side in",
            ),
            Sort::KingCaptured => (Aim::KingCaptured, "king-captured", "capturing the king"),
            Sort::Arrived => (
                Aim::Arrived(places),
                "arrived",
                "the count of men, once a side has crossed",
            ),
            Sort::Outnumbered => (
                Aim::Outnumbered,
                "outnumbered",
                "the count of men, when neither side can move",
            ),
            Sort::Area => (Aim::Area, "area", "the count of places"),
        };
        let ending = self
            .components
            .endings
            .add(name, format!("{path}.kind"), words);
        Some(Goal { side, aim, ending })
    }
}

impl Goals {
    pub fn new(goals: &[Goal], start: &Position) -> Goals {
        Goals([0, 1].map(|side| {
            let or_far_home = |places: Places| {
                if places.any() {
                    places
                } else {
                    start.men[side ^ 1]
                }
            };
            let aim = |goal: &Goal| match goal.aim {
                Aim::Filled(places) => Aim::Filled(or_far_home(places)),
                Aim::Arrived(places) => Aim::Arrived(or_far_home(places)),
                aim => aim,
            };
            let own = goals
                .iter()
                .filter(|goal| goal.side.is_none_or(|only| only == side));
            own.map(|goal| (aim(goal), goal.ending)).collect()
        }))
    }

    pub fn find(&self, side: usize, wanted: &Aim) -> Option<Ending> {
        self.0[side]
            .iter()
            .find(|(aim, _)| aim == wanted)
            .map(|&(_, ending)| ending)
    }

    pub fn for_blocking(&self, side: usize) -> Option<Ending> {
        self.find(side, &Aim::Blocked)
    }

    pub fn counts_area(&self) -> bool {
        self.find(0, &Aim::Area).is_some()
    }

    pub fn at_standstill(&self, position: &Position) -> Option<Outcome> {
        let ending = self
            .find(0, &Aim::Outnumbered)
            .filter(|_| position.passes > 0)?;
        Some(by_count([0, 1].map(|side| position.left(side)), ending))
    }
}

fn by_count([first, second]: [usize; 2], ending: Ending) -> Outcome {
    let winner = (first != second).then_some(u8::from(second > first));
    Outcome { winner, ending }
}

impl Lines {
    /// How the game has ended, unless by a side having no move. The goals of
    /// the side that has just moved come first.
    #[inline(always)]
    pub(super) fn outcome(&self, position: &Position) -> Option<Outcome> {
        match self.goal_met(position, position.mover() ^ 1) {
            None => self.goal_met(position, position.mover()),
            outcome => outcome,
        }
    }

    #[inline(always)]
    fn goal_met(&self, position: &Position, side: usize) -> Option<Outcome> {
        for (aim, ending) in &self.parts.goals.0[side] {
            // The commonest aim is ruled out without a choice among all the others.
            let is_far =
                matches!(aim, Aim::Reduced(men @ 1..) if position.men[side ^ 1].exceeds(*men));
            if !is_far && self.is_met(position, side, aim) {
                return Some(match aim {
                    Aim::Arrived(_) => by_count([0, 1].map(|side| position.left(side)), *ending),
                    Aim::Area => by_count([0, 1].map(|side| self.area(position, side)), *ending),
                    _ => Outcome::won(side as u8, *ending),
                });
            }
        }
        None
    }

    #[inline]
    fn is_met(&self, position: &Position, side: usize, aim: &Aim) -> bool {
        let (own, enemy) = (&position.men[side], &position.men[side ^ 1]);
        match aim {
            Aim::Reduced(0) => position.in_hand(side ^ 1) == 0 && !enemy.any(),
            Aim::Reduced(men) => !position.has_more_left(side ^ 1, *men),
            Aim::Blocked | Aim::Outnumbered => false,
            Aim::Rows {
                count,
                not_at_home,
                unanswered,
            } => self.parts.rows.as_ref().is_some_and(|rows| {
                let home = self.parts.start.men[side];
                let winning = rows
                    .all(own)
                    .filter(|row| !not_at_home || (*row - home).any());
                winning.count() >= *count && (!unanswered || rows.all(enemy).next().is_none())
            }),
            Aim::Escaped(places) => (*own & position.kings & *places).any(),
            Aim::Filled(places) => !(*places - *own).any(),
            Aim::Confined(places) => side != position.mover() && self.is_confined(position, places),
            Aim::KingCaptured => {
                !(*enemy & position.kings).any() && position.hand[side ^ 1][1] == 0
            }
            Aim::Arrived(places) => own.any() && !(*own - *places).any(),
            Aim::Area => position.passes >= 2,
        }
    }

    /// Whether the side to move could neither leave `pen` nor capture, even if
    /// the other side stood still.
    fn is_confined(&self, position: &Position, pen: &Places) -> bool {
        let (own, side) = (position.own(), position.mover());
        if !own.any() || (*own - *pen).any() || position.in_hand(side) > 0 {
            return false;
        }
        own.iter().all(|start| {
            let (mut reached, mut open, mut is_free) = (Places::of(start), vec![start], false);
            while let Some(cell) = open.pop().filter(|_| !is_free) {
                let mut moved = position.clone();
                let piece = moved.lift(side, start);
                moved.put(side, piece, cell);
                let (alone, blocked) = (Places::of(cell), moved.occupied());
                self.captures(&moved, &alone, &blocked, &mut |_| is_free = true);
                self.plain_moves(&moved, &alone, &blocked, &mut |step| {
                    is_free |= !pen.has(step.to);
                    open.extend((!reached.has(step.to)).then_some(step.to));
                    reached.insert(step.to);
                });
            }
            !is_free
        })
    }
}
