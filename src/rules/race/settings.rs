//! The settings of a race, as rules write them. Each is described beside the
//! code that plays it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    again, capture, endings, entry, finish, forks, gates, groups, hazard, home, kept, lone,
    opening, plays, saving, seats, stretch, throws, track, wake, worth,
};
use crate::rules::limits::Limits;
use crate::rules::setting::Setting;
use crate::rules::{board, dice};

pub const ALL: &[&[Setting]] = &[
    seats::SETTINGS,
    track::SETTINGS,
    forks::SETTINGS,
    gates::SETTINGS,
    dice::SETTINGS,
    opening::SETTINGS,
    throws::SETTINGS,
    plays::SETTINGS,
    again::SETTINGS,
    saving::SETTINGS,
    kept::SETTINGS,
    entry::SETTINGS,
    wake::SETTINGS,
    groups::SETTINGS,
    capture::SETTINGS,
    hazard::SETTINGS,
    lone::SETTINGS,
    home::SETTINGS,
    stretch::SETTINGS,
    finish::SETTINGS,
    endings::SETTINGS,
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub board: board::Settings,
    pub dice: dice::Settings,
    pub seats: Vec<String>,
    pub seating: Vec<Vec<String>>,
    pub partners: Vec<[String; 2]>,
    pub colours: BTreeMap<String, Vec<String>>,
    pub men: u8,
    pub sets: BTreeMap<String, u8>,
    pub start: BTreeMap<String, seats::Start>,
    pub track: track::Settings,
    pub links: BTreeMap<String, u8>,
    pub laps: Option<forks::Written>,
    pub forks: BTreeMap<String, forks::Written>,
    pub gates: BTreeMap<String, gates::Written>,
    pub stretch: Option<stretch::Stretch>,
    pub opening: Option<opening::Kind>,
    pub throws: BTreeMap<String, throws::Written>,
    pub play: Play,
    pub again: again::Written,
    pub saving: saving::Written,
    pub kept: Option<kept::Written>,
    pub entry: entry::Written,
    pub wake: Option<wake::Written>,
    pub stack: groups::Stack,
    pub groups: BTreeMap<String, groups::Group>,
    pub capture: capture::Written,
    pub safe: capture::Safe,
    pub hazard: hazard::Written,
    pub lone: lone::Written,
    pub home: home::Written,
    pub goal: Goal,
    pub score: endings::Score,
    pub limits: Limits,
    pub terms: BTreeMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    pub duty: plays::Duty,
    pub dice: worth::Sharing,
    pub doubles_twice: bool,
    pub void_run: Option<u8>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub cell: Option<String>,
    pub finish: finish::Count,
    pub all_from: Option<u8>,
    pub exits: BTreeMap<String, Vec<String>>,
    pub win: endings::Win,
    pub reduce_to: u8,
    pub play_on: bool,
    pub gather: Vec<u8>,
}
