//! The settings of a race, as rules write them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{home, throws, track};

use crate::rules::limits::Limits;
use crate::rules::{board, dice};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub board: board::Settings,
    pub dice: dice::Settings,
    /// In the order of play.
    pub seats: Vec<String>,
    /// The seats that are taken by each number of players, the usual first.
    pub seating: Vec<Vec<String>>,
    pub partners: Vec<[String; 2]>,
    /// A seat's armies, where they are not just one of its own name.
    pub colours: BTreeMap<String, Vec<String>>,
    pub men: u8,
    /// The steps on which men begin, by army or for `all`.
    pub start: BTreeMap<String, Vec<u8>>,
    pub track: track::Settings,
    /// From step to step.
    pub links: BTreeMap<String, u8>,
    pub throws: BTreeMap<String, throws::Settings>,
    pub groups: BTreeMap<String, throws::Group>,
    pub play: Play,
    pub entry: Entry,
    pub capture: Capture,
    pub stack: Stack,
    pub safe: Safe,
    pub again: Again,
    pub home: home::Home,
    pub laps: Option<home::Laps>,
    pub goal: Goal,
    pub limits: Limits,
    pub terms: BTreeMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    pub duty: Duty,
    pub dice: Sharing,
    /// The same throw this many times running in one turn does not count.
    pub void_run: Option<u8>,
}

/// How much of a throw has to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Duty {
    /// As much as can be.
    #[default]
    Most,
    /// Any part, or none.
    None,
    /// All of it, or the turn is lost.
    AllOrNothing,
}

/// How several dice are shared among men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sharing {
    /// Each die is a move of its own.
    #[default]
    Singly,
    /// Dice may also be added, and the man leaps the whole way.
    SinglyOrAdded,
    /// All are added for one man.
    Added,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub needs_grace: bool,
    /// A grace must enter a man if it can.
    pub grace_first: bool,
    /// A man that was hit must enter before any other moves.
    pub hit_first: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Capture {
    pub enemy: Enemy,
    pub stacks: Stacks,
    /// It earns another throw.
    pub again: bool,
}

/// What landing on an enemy does to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Enemy {
    #[default]
    Restarts,
    Lost,
    Shares,
    /// No man may land there.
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
pub struct Stack {
    /// No man may join its own colour to make more than this.
    pub most: Option<u8>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Safe {
    pub cells: String,
    /// A man may land beside an enemy there.
    pub shared: bool,
    /// A man there must be the one to move, if it can.
    pub must_leave: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Again {
    /// Landing on one earns another throw.
    pub cells: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    /// Where it is drawn, if it is on the board.
    pub cell: Option<String>,
    pub finish: Finish,
    /// No man may finish until all have reached this step.
    pub all_from: Option<u8>,
    pub win: Win,
    /// Instead of going home, all men must stand on these steps.
    pub gather: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    #[default]
    Exact,
    Overshoot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Win {
    #[default]
    FirstHome,
    /// Play goes on until no man is left, and the most men home win.
    MostHome,
}
