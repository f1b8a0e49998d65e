//! Links between records and rulesets, and what each link means.

use std::sync::Arc;

use super::{About, Check, Library};
use crate::evidence::record::Record;
use crate::rules::{Error, Game, Standing};

/// A record's claims, checked against one ruleset of its game.
pub struct Link {
    pub game: Arc<Game>,
    pub kind: LinkKind,
    pub checks: Vec<Check>,
}

/// From the closest link to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    DescribesRules,
    OtherAccount,
    ModernRules,
    Unread,
    EquipmentChecked,
    SameGame,
}

impl LinkKind {
    pub fn words(self) -> &'static str {
        match self {
            LinkKind::DescribesRules => "describes these rules",
            LinkKind::OtherAccount => "another account of the game",
            LinkKind::ModernRules => "compared with modern rules",
            LinkKind::Unread => "rules not yet read",
            LinkKind::EquipmentChecked => "equipment checked",
            LinkKind::SameGame => "same game only",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            LinkKind::DescribesRules => {
                "What the record says of play was tested against this ruleset."
            }
            LinkKind::OtherAccount => {
                "The record has a ruleset of its own. This one is built from another."
            }
            LinkKind::ModernRules => {
                "These rules are modern, so agreement with the record does not verify them."
            }
            LinkKind::Unread => {
                "The record states rules of play, but nobody has written its claims yet."
            }
            LinkKind::EquipmentChecked => {
                "Only its board, pieces or dice were compared. That is no evidence for the rules."
            }
            LinkKind::SameGame => "Nothing that it says could be tested against this ruleset.",
        }
    }
}

impl Library {
    pub fn link(&self, record: &Record, game: Arc<Game>) -> Link {
        let claims = self.claims(record).into_iter();
        let checks = Vec::from_iter(claims.map(|claim| self.check(&game, claim)));
        let tested = |about| {
            checks
                .iter()
                .any(|check| check.is_tested() && check.about() == about)
        };
        let header = &game.ruleset.header;
        let kind = match tested(About::Play) {
            true if header.standing != Standing::Reconstruction => LinkKind::ModernRules,
            true if self.is_other_account(header, &record.id) => LinkKind::OtherAccount,
            true => LinkKind::DescribesRules,
            false if self.is_unread(record) => LinkKind::Unread,
            false if tested(About::Equipment) => LinkKind::EquipmentChecked,
            false => LinkKind::SameGame,
        };
        Link { game, kind, checks }
    }

    /// A record's link to each of `rulesets` under its default readings, the
    /// closest first.
    pub fn links(&self, record: &Record, rulesets: &[String]) -> Result<Vec<Link>, Error> {
        let listed = rulesets.iter().filter_map(|id| self.find(id));
        let links = listed.map(|listed| Ok(self.link(record, listed.game()?)));
        let mut links: Vec<Link> = links.collect::<Result<_, Error>>()?;
        links.sort_by_key(|link| link.kind);
        Ok(links)
    }
}
