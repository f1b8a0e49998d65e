//! What happens where men meet: capture, and what keeps a man safe from it.

use serde::Deserialize;

use super::Race;
use super::hop::Hop;
use super::position::{Crowd, Man, Position, count_in, crowd_of};
use super::settings::Settings;
use super::track::Stop;
use super::wiring::Wiring;
use crate::rules::board::Cell;
use crate::rules::events::{Event, Log};
use crate::rules::family::Refusal;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "capture.enemy",
        &[
            Word::new("restarts", "a man that an enemy lands on must start again")
                .mechanism("sent-back", "A captured man must start again"),
            Word::new("lost", "a man that an enemy lands on is taken for good").mechanism(
                "taken-for-good",
                "A man captured in a race does not come back",
            ),
            Word::new("shares", "enemies may share a cell, and none is captured"),
            Word::new("blocks", "no man may land on an enemy"),
        ],
    )
    .about("The default is `restarts`."),
    Setting::number(
        "capture.back_to",
        "a captured man is put back on step {value}",
    )
    .about("By default it waits to enter."),
    Setting::flag(
        "capture.passing",
        "a man also captures the enemies that it passes",
    )
    .mechanism("capture-by-passing", "A man is captured by being overtaken"),
    Setting::choice(
        "capture.stacks",
        &[
            Word::new(
                "open",
                "several men on a cell are captured together, like one",
            ),
            Word::new(
                "taken-by-group",
                "two or more men on a cell can be captured only by two or more",
            )
            .mechanism("safe-in-pairs", "Two men on one cell protect each other"),
            Word::new(
                "immune",
                "no man may land on two or more enemies of one colour",
            )
            .mechanism("safe-in-pairs", "Two men on one cell protect each other"),
        ],
    )
    .about("The default is `open`."),
    Setting::flag("capture.again", "a capture earns another throw")
        .otherwise("a capture earns no other throw")
        .mechanism("throw-for-capture", "A capture earns another throw"),
    Setting::flag(
        "capture.again_each",
        "each man that is captured earns a throw of its own",
    ),
    Setting::places("safe.cells", "a man on {value} cannot be captured")
        .mechanism("safe-cells", "A man on a marked cell cannot be captured"),
    Setting::flag(
        "safe.shared",
        "a man may land beside an enemy on a safe cell",
    )
    .otherwise("no man may land on a safe cell that an enemy holds"),
    Setting::flag(
        "safe.holds_any",
        "a safe cell holds any number of one colour's men",
    ),
    Setting::flag(
        "safe.must_leave",
        "a man on a safe cell must be the one to move, if it can",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    pub enemy: Enemy,
    pub back_to: u8,
    pub passing: bool,
    pub stacks: Stacks,
    pub again: bool,
    pub again_each: bool,
}

/// What landing on an enemy does to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Enemy {
    #[default]
    Restarts,
    Lost,
    Shares,
    Blocks,
}

/// What can capture two or more men of one colour on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stacks {
    #[default]
    Open,
    TakenByGroup,
    Immune,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Safe {
    cells: String,
    shared: bool,
    holds_any: bool,
    must_leave: bool,
}

#[derive(PartialEq)]
pub struct Capture {
    pub rules: Written,
    pub safe_cells: Vec<Cell>,
    safe_shared: bool,
    safe_holds_any: bool,
    pub must_leave: bool,
    pub sheltered: Event,
    captured: Event,
    passed: Event,
    stack_taken: Event,
    earned: Event,
}

/// The bits of a crowd that are set where an army has two men or more.
const SEVERAL: Crowd = 0xfefe_fefe;

impl Written {
    pub fn takes(self) -> bool {
        matches!(self.enemy, Enemy::Restarts | Enemy::Lost)
    }
}

impl Capture {
    pub fn compile(settings: &Settings, wiring: &mut Wiring) -> Capture {
        let (mut rules, takes) = (settings.capture, settings.capture.takes());
        if rules.stacks == Stacks::TakenByGroup
            && settings.groups.is_empty()
            && !settings.stack.together
        {
            rules.stacks = Stacks::Immune;
        }
        let straight = settings.laps.is_none() && settings.forks.is_empty();
        let faults = &mut *wiring.faults;
        faults.require(
            !rules.passing || straight,
            "capture.passing",
            "this needs a track without forks or laps",
        );
        faults.require(
            rules.again || !rules.again_each,
            "capture.again_each",
            "this needs `capture.again`",
        );
        if rules.back_to > 0 {
            faults.require(
                rules.enemy == Enemy::Restarts,
                "capture.back_to",
                "this is for men that restart",
            );
            wiring.step("capture.back_to", rules.back_to);
        }
        let mut safe_cells = wiring.cells("safe.cells", &settings.safe.cells);
        // Where no enemy comes a man is safe anyway.
        if !(settings.safe.must_leave || settings.safe.holds_any) {
            safe_cells.retain(|&cell| wiring.tracks_through(cell) > 1);
        }
        let stacks_fall = takes
            && rules.stacks != Stacks::Immune
            && settings.stack.most != Some(1)
            && settings.men > 1;
        Capture {
            rules,
            captured: wiring.event_if(takes, "capture.enemy", "a man is captured"),
            passed: wiring.event_if(
                takes && rules.passing,
                "capture.passing",
                "a man is captured by being passed",
            ),
            stack_taken: wiring.event_if(stacks_fall, "capture.stacks", "a stack is captured"),
            earned: wiring.event_if(
                rules.again,
                "capture.again",
                "a capture earns another throw",
            ),
            sheltered: wiring.event_if(
                !safe_cells.is_empty(),
                "safe.cells",
                "a man reaches a safe cell",
            ),
            safe_shared: settings.safe.shared && !safe_cells.is_empty(),
            safe_holds_any: settings.safe.holds_any,
            must_leave: settings.safe.must_leave,
            safe_cells,
        }
    }

    /// The part of a crowd that `men` of an army with these foes may not land on.
    pub fn obstacles(&self, foes: Crowd, safe: bool, men: u8) -> Crowd {
        match (self.rules.enemy, self.rules.stacks) {
            _ if safe && self.safe_shared => 0,
            _ if safe => foes,
            (Enemy::Shares, _) => 0,
            (Enemy::Blocks, _) => foes,
            (_, Stacks::Immune) => foes & SEVERAL,
            (_, Stacks::TakenByGroup) if men == 1 => foes & SEVERAL,
            _ => 0,
        }
    }
}

/// Why men cannot land among those that stand there.
#[derive(Clone, Copy)]
pub enum Obstacle {
    OwnStack,
    OwnColour,
    SafeEnemy,
    Enemy,
    EnemyStack,
}

impl Obstacle {
    pub fn refusal(self, step: u8) -> Refusal {
        match self {
            Obstacle::OwnStack => Refusal::by(
                "stack.most",
                format!("that would put too many men of one colour on {step}"),
            ),
            Obstacle::OwnColour => Refusal::by(
                "home.in_order",
                "the colours share no cell of the home lane",
            ),
            Obstacle::SafeEnemy => {
                Refusal::by("safe.cells", format!("the enemy on {step} is safe"))
            }
            Obstacle::Enemy => Refusal::by("capture.enemy", format!("an enemy holds {step}")),
            Obstacle::EnemyStack => Refusal::by(
                "capture.stacks",
                format!("the enemy's men on {step} are safe together from this move"),
            ),
        }
    }
}

impl Race {
    /// How many men of one colour may be made to stand there.
    pub(super) fn most_on(&self, stop: &Stop) -> Option<u8> {
        self.stack
            .most
            .filter(|_| !(stop.safe && self.capture.safe_holds_any))
    }

    pub(super) fn has_room(&self, position: &Position, army: u8, hop: Hop) -> bool {
        self.obstacle(position, army, hop).is_none()
    }

    /// What stands in the way of a hop's landing. A route tests the same at a
    /// glance, for a single man.
    pub(super) fn obstacle(&self, position: &Position, army: u8, hop: Hop) -> Option<Obstacle> {
        let track = self.track(army);
        let stop = track.stop(track.arrival(hop.to));
        track.cell(stop.step)?;
        let crowd = position.crowd(stop.spot);
        let returning = if track.stop(hop.from).spot == stop.spot {
            hop.men
        } else {
            0
        };
        let own = count_in(crowd, army).saturating_sub(returning);
        if own > 0 && self.most_on(stop).is_some_and(|most| own + hop.men > most) {
            return Some(Obstacle::OwnStack);
        }
        if crowd & self.rivals_in_lane(army, stop.step) != 0 {
            return Some(Obstacle::OwnColour);
        }
        let enemy = match self.capture.rules.enemy {
            _ if stop.safe => Obstacle::SafeEnemy,
            Enemy::Blocks => Obstacle::Enemy,
            _ => Obstacle::EnemyStack,
        };
        (crowd
            & self
                .capture
                .obstacles(self.army(army).foes, stop.safe, hop.men)
            != 0)
            .then_some(enemy)
    }

    /// Takes the enemies that a hop passes, and returns their number.
    pub(super) fn capture_passed(
        &self,
        position: &mut Position,
        army: u8,
        hop: Hop,
        log: &mut impl Log,
    ) -> u8 {
        let (track, mut taken) = (self.track(army), 0);
        for step in track.step(hop.from) + 1..hop.to {
            let stop = track.stop(track.man(step, false));
            let crowd = position.crowd(stop.spot);
            if crowd & stop.prey != 0
                && crowd & self.capture.obstacles(stop.prey, false, hop.men) == 0
            {
                taken += self.capture_at(position, army, stop.spot, log);
            }
        }
        log.note(taken > 0, self.capture.passed);
        taken
    }

    /// Takes the enemies on a spot, and returns their number.
    pub(super) fn capture_at(
        &self,
        position: &mut Position,
        army: u8,
        spot: u8,
        log: &mut impl Log,
    ) -> u8 {
        let (capture, mut all) = (&self.capture, 0);
        let prey = position.crowd(spot) & self.army(army).foes;
        for enemy in (0..4).filter(|&enemy| prey & crowd_of(enemy, u8::MAX) != 0) {
            let (track, taken) = (self.track(enemy), count_in(prey, enemy));
            let fate = match capture.rules.enemy {
                Enemy::Restarts => track.man(capture.rules.back_to, false),
                _ => Man::LOST,
            };
            for _ in 0..taken {
                let there = position
                    .runners(enemy)
                    .find(|&man| track.stop(man).spot == spot);
                position.shift(enemy, track, there.unwrap_or(Man::LOST), fate);
            }
            if fate == Man::WAITING && self.entry.hit_first() {
                position.state.hit[usize::from(enemy)] += taken;
            }
            self.mark_lone(position, enemy);
            log.note(taken > 1, capture.stack_taken);
            all += taken;
        }
        self.credit(position, army);
        log.note(true, capture.captured);
        log.note(capture.rules.again, capture.earned);
        all
    }
}
