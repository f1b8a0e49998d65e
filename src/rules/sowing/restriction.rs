//! Rules about which moves may be chosen: `ban` forbids those that meet its
//! conditions, and `must` those that do not.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Measure, Stage, Written};
use super::holes::Holes;
use super::moves::Start;
use super::position::{Phase, Position};
use super::turn::{Sower, Step};
use super::wording::{Key, part_sentence};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::flag(
        "ban.*.if_able",
        "the ban “{1}” gives way when it would leave no move",
    )
    .worded(part_sentence)
    .about("Rules that give way are applied last, in the order of their names."),
    Setting::flag(
        "must.*.if_able",
        "the duty “{1}” gives way when no move can meet it",
    )
    .worded(part_sentence),
    Setting::flag(
        "must.*.ignores_reverse",
        "the duty “{1}” gives way when only a reverse sowing can meet it",
    )
    .worded(part_sentence)
    .about("For a duty that has `if_able`."),
];

#[derive(Deserialize)]
pub struct Settings {
    #[serde(default)]
    if_able: bool,
    #[serde(default)]
    ignores_reverse: bool,
    #[serde(flatten)]
    when: Written,
}

#[derive(Debug)]
pub struct Restriction {
    /// The setting that says most about it, which leads to its rule.
    pub setting: String,
    /// What it says, as a clause.
    pub words: String,
    is_ban: bool,
    /// It gives way unless a move in the usual direction meets it.
    pub ignores_reverse: bool,
    pub when: Condition,
}

/// Two restrictions that are worded apart may be one rule.
impl PartialEq for Restriction {
    fn eq(&self, other: &Restriction) -> bool {
        (self.is_ban, self.ignores_reverse, &self.when)
            == (other.is_ban, other.ignores_reverse, &other.when)
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Restrictions {
    pub firm: Vec<Restriction>,
    /// Those that give way, in the order in which they are applied.
    pub soft: Vec<Restriction>,
    /// A hole with more seeds than this cannot be emptied by the other side's move.
    pub ceiling: u8,
}

impl Restrictions {
    pub fn compile(
        bans: &BTreeMap<String, Settings>,
        musts: &BTreeMap<String, Settings>,
        builder: &mut Builder,
    ) -> Restrictions {
        let mut all = Vec::new();
        for (part, tables) in [("ban", bans), ("must", musts)] {
            all.extend(builder.parts(part, tables, |path, table, builder| {
                builder
                    .faults
                    .require(!table.when.is_empty(), path, "needs a condition");
                let name = path.split_once('.')?.1.to_owned();
                Some((
                    name,
                    table.if_able,
                    Restriction::compile(path, table, builder),
                ))
            }));
        }
        all.sort_by(|one, other| one.0.cmp(&other.0));
        let mut restrictions = Restrictions::default();
        for (_, if_able, restriction) in all {
            let list = if if_able {
                &mut restrictions.soft
            } else {
                &mut restrictions.firm
            };
            list.push(restriction);
        }
        restrictions
    }
}

impl Restriction {
    /// Whether it asks what a move leads to.
    fn looks_ahead(&self) -> bool {
        self.when.asks(Stage::Lap) || self.when.captures.is_some() || self.when.starves.is_some()
    }

    fn compile(path: &str, table: &Settings, builder: &mut Builder) -> Restriction {
        let is_ban = path.starts_with("ban");
        let keys = table
            .when
            .iter()
            .filter_map(|(name, value)| Some((Key::named(name)?, value)));
        let (state, own): (Vec<_>, Vec<_>) =
            keys.partition(|(key, _)| key.kind.stage() == Stage::State);
        let join = |keys: &[(&Key, &toml::Value)]| {
            let clauses: Vec<String> = keys.iter().map(|(key, value)| key.clause(value)).collect();
            clauses.join(" and ")
        };
        let rule = match (is_ban, join(&own)) {
            (_, clause) if clause.is_empty() => "no move is allowed".to_owned(),
            (true, clause) => format!("a move is not allowed if {clause}"),
            (false, clause) => format!("a move is allowed only if {clause}"),
        };
        let when = Condition::compile(&table.when, path, &["if_able"], builder);
        Restriction {
            setting: own
                .first()
                .map_or(path.to_owned(), |(key, _)| format!("{path}.{}", key.name)),
            words: if state.is_empty() {
                rule
            } else {
                format!("when {}, {rule}", join(&state))
            },
            is_ban,
            ignores_reverse: table.ignores_reverse,
            when: if builder.enters_seeds {
                when
            } else {
                when.at_least(Measure::Holds, 1)
            },
        }
    }
}

impl Sowing {
    /// Whether a restriction bears on this position at all.
    #[inline(never)]
    fn binds(&self, restriction: &Restriction, position: &Position) -> bool {
        let sower = self.idle(position.mover);
        restriction
            .when
            .met_in(Stage::State, self, position, sower, sower.last)
    }

    pub(super) fn breaks(
        &self,
        restriction: &Restriction,
        position: &Position,
        start: Start,
    ) -> bool {
        self.binds(restriction, position) && self.goes_against(restriction, position, start)
    }

    fn goes_against(&self, restriction: &Restriction, position: &Position, start: Start) -> bool {
        let (when, sower) = (
            &restriction.when,
            Sower::idle(position.mover, start.clockwise),
        );
        restriction.is_ban
            == (when.met_in(Stage::Hole, self, position, sower, start.hole)
                && (!(when.asks(Stage::Lap) || when.captures.is_some())
                    || self.first_lap_meets(when, position, start))
                && when
                    .starves
                    .is_none_or(|is| is == self.starves(position, start)))
    }

    /// Whether no restriction of any kind bears on this position.
    #[inline(always)]
    pub(super) fn is_unrestricted(&self, position: &Position, occupied: Holes) -> bool {
        let sower = self.idle(position.mover);
        for firm in &self.restrictions.firm {
            if firm.when.admits_occupied(occupied, self, position, sower)
                && self.binds(firm, position)
            {
                return false;
            }
        }
        self.restrictions.soft.is_empty()
    }

    /// A test of whether a move passes the firm restrictions.
    #[inline]
    pub(super) fn allowed<'a>(&'a self, position: &'a Position) -> impl Fn(Start) -> bool + 'a {
        let firm = &self.restrictions.firm;
        let binding = firm.iter().rev().fold(0_u64, |bits, one| {
            bits << 1 | u64::from(self.binds(one, position))
        });
        move |start| {
            let is_against = |index: usize| {
                binding >> index & 1 != 0 && self.goes_against(&firm[index], position, start)
            };
            binding == 0 || !(0..firm.len()).any(is_against)
        }
    }

    fn first_lap_meets(&self, when: &Condition, position: &Position, start: Start) -> bool {
        let mut after = position.clone();
        let mut sower = Sower::new(position.mover, start.clockwise);
        let step = self.begin(&mut after, &mut sower, start, &mut ());
        let captures =
            || sower.has_captured() || (step == Step::Land && self.would_capture(&after, &sower));
        when.met_in(Stage::Lap, self, &after, &sower, start.hole)
            && when.captures.is_none_or(|is| is == captures())
    }

    /// Whether the next player would have nothing to play, leaving aside what
    /// his own move would leave to others.
    #[inline]
    fn starves(&self, position: &Position, start: Start) -> bool {
        let seat = self.layout.after(position.mover);
        let is_firm_simple = self.restrictions.firm.iter().all(Restriction::looks_ahead);
        let is_safe = |hole| position[hole] > self.restrictions.ceiling;
        let theirs = position.side(seat) - position.locked() - Holes::of(start.hole);
        if is_firm_simple && theirs.iter().any(is_safe) {
            return false;
        }
        let mut after = position.clone();
        let mut sower = Sower::new(position.mover, start.clockwise);
        let step = self.begin(&mut after, &mut sower, start, &mut ());
        self.run(&mut after, &mut sower, step, &mut ());
        (after.mover, after.bound, after.pending) = (seat, None, None);
        let is_open = |start| {
            let mut firm = self
                .restrictions
                .firm
                .iter()
                .filter(|firm| !firm.looks_ahead());
            !firm.any(|firm| self.breaks(firm, &after, start))
        };
        after.phase == Phase::Play && !self.any_start(&after, is_open)
    }
}
