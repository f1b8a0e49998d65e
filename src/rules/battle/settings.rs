//! The settings of a battle, as rules write them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{freezing, kings, promotion, rotation, thrones};

use crate::rules::limits::Limits;
use crate::rules::{board, dice};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub board: board::Settings,
    /// In the order of play.
    pub armies: Vec<String>,
    pub first: Option<String>,
    pub headings: BTreeMap<String, Heading>,
    pub allies: Vec<[String; 2]>,
    /// By letter.
    pub pieces: BTreeMap<String, PieceSettings>,
    /// For each army, the cells of each letter.
    pub setup: BTreeMap<String, BTreeMap<String, String>>,
    pub king: KingSettings,
    pub endings: Endings,
    pub dice: Option<dice::Settings>,
    /// The letters of the pieces that each face moves.
    pub throws: BTreeMap<String, String>,
    pub rotation: Option<rotation::Settings>,
    pub thrones: Option<thrones::Settings>,
    pub all_kings: Option<kings::Stakes>,
    pub ransom: bool,
    pub points: Option<kings::Points>,
    pub limits: Limits,
    pub terms: BTreeMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PieceSettings {
    pub name: Option<String>,
    /// In Betza's notation.
    pub moves: Option<String>,
    /// What it does instead, until it has moved.
    pub first_move: Option<String>,
    /// Its lines run on over other pieces.
    pub passes_over: bool,
    pub crosses_centre: Option<bool>,
    pub promotion: Option<promotion::Settings>,
    pub freezes: Option<freezing::Range>,
    /// Two of one army that meet head on are both lost.
    pub lost_on_meeting: bool,
    /// One that completes a square of four of its kind takes the other three.
    pub triumph: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KingSettings {
    pub piece: Option<String>,
    pub safety: Safety,
    pub alone_answers_check: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Safety {
    /// It is taken like any piece, and play goes on.
    #[default]
    None,
    /// It may not be left attacked, and checkmate wins.
    Check,
    /// The last army to keep its king wins.
    Capture,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Endings {
    pub stalemate: Option<Stalemate>,
    pub bare_king: BareKing,
    /// A draw when only kings are left, or no king is.
    pub no_forces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stalemate {
    StalematedWins,
    StalematedLoses,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BareKing {
    #[default]
    Off,
    /// The side that strips the other to its king wins.
    Wins,
    /// The same, unless the bared king can at once do likewise.
    ReplyDraws,
}

/// Which way is forward for an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    #[serde(alias = "inward")]
    Up,
    Down,
    #[serde(alias = "clockwise")]
    Left,
    #[serde(alias = "anticlockwise")]
    Right,
}

impl Heading {
    /// A step to the piece's right and forward, as files and ranks.
    pub fn orient(self, right: i32, forward: i32) -> (i32, i32) {
        match self {
            Heading::Up => (right, forward),
            Heading::Down => (-right, -forward),
            Heading::Left => (-forward, right),
            Heading::Right => (forward, -right),
        }
    }
}
