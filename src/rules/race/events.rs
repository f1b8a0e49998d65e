//! What can happen in a move of a race, and the setting behind each.

use super::Race;
use super::settings::{Duty, Enemy, Stacks};
use crate::rules::legacy::{Events, Mechanism};

pub const ENTRY: Events = Events::bit(0);
pub const CAPTURE: Events = Events::bit(1);
pub const STACK_TAKEN: Events = Events::bit(2);
pub const RUN: Events = Events::bit(3);
pub const SAFE: Events = Events::bit(4);
pub const LINK: Events = Events::bit(5);
pub const LAP: Events = Events::bit(6);
pub const HOME_LANE: Events = Events::bit(7);
pub const FINISH: Events = Events::bit(8);
pub const SPLIT: Events = Events::bit(9);
pub const PASS: Events = Events::bit(10);
pub const VOID: Events = Events::bit(11);
pub const AGAIN_BY_THROW: Events = Events::bit(12);
pub const AGAIN_BY_CAPTURE: Events = Events::bit(13);
pub const AGAIN_BY_CELL: Events = Events::bit(14);
pub const FOR_PARTNER: Events = Events::bit(15);

/// The event of the group that has this index among the ruleset's.
pub fn group_event(index: u8) -> Events {
    Events::bit(16 + index)
}

/// Whether the hops of a move have earned another throw.
#[inline]
pub fn earns_throw(events: Events) -> bool {
    events.has(AGAIN_BY_CAPTURE) || events.has(AGAIN_BY_CELL)
}

impl Race {
    pub(super) fn list_mechanisms(&self) -> Vec<Mechanism> {
        let rules = &self.rules;
        let takes = matches!(rules.capture.enemy, Enemy::Restarts | Enemy::Lost);
        let enters = rules.capture.enemy == Enemy::Restarts || self.start.hindmost(0) == 0;
        let splits = self
            .meanings
            .iter()
            .flat_map(|meaning| &meaning.ways)
            .any(|way| way.parts.len() > 1);
        let passing = if rules.play.duty == Duty::None {
            "a throw is declined or lost"
        } else {
            "a throw cannot be played"
        };
        let track = if rules.track.is_shared() {
            "track.cells"
        } else {
            "track.own"
        };
        let again = rules.throws.iter().find(|(_, throw)| throw.again);
        let again = again.map(|(throw, _)| format!("throws.{throw}.again"));
        let groups = (0..).zip(&rules.groups).map(|(index, (name, group))| {
            Mechanism::new(
                group_event(index),
                format!("groups.{name}.on"),
                format!("{} men move as one ({name})", group.men),
            )
        });
        let all = [
            (true, RUN, track, "a man moves along the track"),
            (enters, ENTRY, "entry", "a man enters"),
            (takes, CAPTURE, "capture.enemy", "a man is captured"),
            (
                takes && rules.capture.stacks != Stacks::Immune && rules.stack.most != Some(1),
                STACK_TAKEN,
                "capture.stacks",
                "a stack is captured",
            ),
            (
                !rules.safe.cells.is_empty(),
                SAFE,
                "safe.cells",
                "a man reaches a safe cell",
            ),
            (
                !rules.links.is_empty(),
                LINK,
                "links",
                "a man follows a link",
            ),
            (
                rules.laps.is_some(),
                LAP,
                "laps",
                "a man starts another lap",
            ),
            (
                rules.home.from.is_some(),
                HOME_LANE,
                "home.from",
                "a man enters the home lane",
            ),
            (
                rules.goal.gather.is_empty(),
                FINISH,
                "goal.finish",
                "a man finishes",
            ),
            (splits, SPLIT, "play.dice", "a throw is played in parts"),
            (true, PASS, "play.duty", passing),
            (
                rules.play.void_run.is_some(),
                VOID,
                "play.void_run",
                "a repeated throw is void",
            ),
            (
                again.is_some(),
                AGAIN_BY_THROW,
                again.as_deref().unwrap_or_default(),
                "a throw earns another",
            ),
            (
                rules.capture.again,
                AGAIN_BY_CAPTURE,
                "capture.again",
                "a capture earns a throw",
            ),
            (
                !rules.again.cells.is_empty(),
                AGAIN_BY_CELL,
                "again.cells",
                "a cell earns a throw",
            ),
            (
                !rules.partners.is_empty(),
                FOR_PARTNER,
                "partners",
                "a player throws for a partner",
            ),
        ];
        let present = all.into_iter().filter(|&(present, ..)| present);
        present
            .map(|(_, event, setting, what)| Mechanism::new(event, setting, what))
            .chain(groups)
            .collect()
    }
}
