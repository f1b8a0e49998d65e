//! The settings of a battle, as rules write them. Each is described beside the
//! code that plays it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::check::Safety;
use super::endings::{BareKing, Stalemate};
use super::{
    armies, castling, check, counting, court, deployment, endings, freezing, kind, meeting,
    passing, privilege, promotion, region, rotation, setup, throws, triumph,
};
use crate::rules::faults::Faults;
use crate::rules::limits::Limits;
use crate::rules::setting::Setting;
use crate::rules::{board, dice};

/// In the order in which the reference gives them.
pub const SETTINGS: &[&[Setting]] = &[
    armies::SETTINGS,
    region::SETTINGS,
    setup::SETTINGS,
    deployment::SETTINGS,
    kind::SETTINGS,
    privilege::SETTINGS,
    passing::SETTINGS,
    castling::SETTINGS,
    promotion::SETTINGS,
    freezing::SETTINGS,
    meeting::SETTINGS,
    triumph::SETTINGS,
    rotation::SETTINGS,
    dice::SETTINGS,
    throws::SETTINGS,
    check::SETTINGS,
    endings::SETTINGS,
    counting::SETTINGS,
    court::THRONE_SETTINGS,
    court::KING_SETTINGS,
    court::POINT_SETTINGS,
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub board: board::Settings,
    pub armies: Vec<String>,
    pub first: Option<String>,
    pub allies: Vec<[String; 2]>,
    pub prey: armies::Prey,
    pub headings: BTreeMap<String, region::Heading>,
    pub regions: BTreeMap<String, String>,
    /// For each army, the cells of each letter.
    pub setup: BTreeMap<String, BTreeMap<String, String>>,
    pub deployment: BTreeMap<String, deployment::Settings>,
    /// By letter.
    pub pieces: BTreeMap<String, kind::Settings>,
    pub capture_as_they_move: Option<String>,
    pub castling: Option<String>,
    pub rotation: Option<rotation::Settings>,
    pub dice: Option<dice::Settings>,
    pub throws: BTreeMap<String, String>,
    pub king: check::Settings,
    pub endings: endings::Settings,
    pub counting: Option<counting::Settings>,
    pub thrones: Option<court::ThroneSettings>,
    pub all_kings: Option<court::Stakes>,
    pub ransom: bool,
    pub points: Option<court::PointSettings>,
    pub limits: Limits,
    pub terms: BTreeMap<String, String>,
}

impl Settings {
    /// Refuses mechanisms that lack what they need, or that cannot work together.
    pub fn check(&self, faults: &mut Faults) {
        let (king, endings) = (&self.king, &self.endings);
        let mut need = |met: bool, why: &str, users: &[(&str, bool)]| {
            for &(setting, used) in users {
                faults.require(met || !used, setting, why);
            }
        };
        let bare_king = ("endings.bare_king", endings.bare_king != BareKing::Off);
        let counting = ("counting", self.counting.is_some());
        let castling = ("castling", self.castling.is_some());
        let facing = ("king.never_faces", king.never_faces);
        let early_mate = (
            "endings.mate_draws_against",
            endings.mate_draws_against.is_some(),
        );
        need(
            king.piece.is_some(),
            "say which piece is the king, with `king.piece`",
            &[
                ("thrones", self.thrones.is_some()),
                ("all_kings", self.all_kings.is_some()),
                ("ransom", self.ransom),
                ("king.safety", king.safety != Safety::None),
                ("endings.no_forces", endings.no_forces),
                ("endings.citadels", endings.citadels.is_some()),
                bare_king,
                counting,
                castling,
            ],
        );
        let stalemate = ("endings.stalemate", endings.stalemate.is_some());
        let two = [bare_king, stalemate, counting, castling, facing, early_mate];
        need(
            self.armies.len() == 2,
            "this needs a game of two armies",
            &two,
        );
        let checked = [
            ("king.alone_answers_check", king.alone_answers_check),
            facing,
            early_mate,
            castling,
        ];
        need(
            king.safety == Safety::Check,
            "this needs `king.safety = \"check\"`",
            &checked,
        );
        let paired = self.armies.len() == 4 && self.allies.len() == 2;
        need(
            paired,
            "this needs two pairs of `allies`",
            &[("ransom", self.ransom)],
        );
        need(
            self.dice.is_none(),
            "no throw says when this applies, so it cannot go with dice",
            &[
                ("rotation", self.rotation.is_some()),
                ("deployment", !self.deployment.is_empty()),
                (
                    "endings.stalemate",
                    endings.stalemate == Some(Stalemate::Forbidden),
                ),
            ],
        );
        let initials: std::collections::BTreeSet<_> =
            self.armies.iter().map(|army| army.chars().next()).collect();
        let distinct = initials.len() == self.armies.len()
            && initials.iter().flatten().all(char::is_ascii_lowercase);
        faults.require(
            distinct,
            "armies",
            "positions name an army by its first letter, so each needs a different one",
        );
    }
}
