//! The list of families. No other file outside a family's own folder names one.

use serde::{Deserialize, Serialize};

pub(super) use super::battle::AnyBattle as Battle;
use super::battle::AnyBattleState;
pub(super) use super::lines::Lines;
pub(super) use super::race::Race;
pub(super) use super::sowing::Sowing;
use super::state::GameState;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FamilyName {
    Battle,
    Race,
    Sowing,
    Lines,
}

impl FamilyName {
    pub const ALL: &[FamilyName] = &[
        FamilyName::Battle,
        FamilyName::Race,
        FamilyName::Sowing,
        FamilyName::Lines,
    ];

    pub fn name(self) -> &'static str {
        match self {
            FamilyName::Battle => "battle",
            FamilyName::Race => "race",
            FamilyName::Sowing => "sowing",
            FamilyName::Lines => "lines",
        }
    }
}

impl std::str::FromStr for FamilyName {
    type Err = String;

    fn from_str(name: &str) -> Result<FamilyName, String> {
        let all = || FamilyName::ALL.iter().copied();
        (all().find(|family| family.name() == name))
            .ok_or_else(|| crate::mistake::unknown("family", name, all().map(FamilyName::name)))
    }
}

/// One thing of whichever family a game belongs to.
#[derive(Clone, PartialEq)]
pub enum ByFamily<B, R, S, L> {
    Battle(B),
    Race(R),
    Sowing(S),
    Lines(L),
}

pub type Engine = ByFamily<Battle, Box<Race>, Box<Sowing>, Box<Lines>>;
pub type AnyState<'g> =
    ByFamily<AnyBattleState<'g>, GameState<'g, Race>, GameState<'g, Sowing>, GameState<'g, Lines>>;

/// Runs the same generic code on any family, so that the choice between them
/// is made once, outside any loop.
macro_rules! by_family {
    ($any:expr, $one:pat => $body:expr) => {
        match $any {
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Small($one)) => $body,
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Medium($one)) => $body,
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Large($one)) => $body,
            $crate::rules::ByFamily::Race($one) => $body,
            $crate::rules::ByFamily::Sowing($one) => $body,
            $crate::rules::ByFamily::Lines($one) => $body,
        }
    };
}

/// The same, where the result is again one thing of that family.
macro_rules! map_family {
    ($any:expr, $one:pat => $body:expr) => {
        match $any {
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Small($one)) => {
                $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Small($body))
            }
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Medium($one)) => {
                $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Medium($body))
            }
            $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Large($one)) => {
                $crate::rules::ByFamily::Battle($crate::rules::ByWidth::Large($body))
            }
            $crate::rules::ByFamily::Race($one) => $crate::rules::ByFamily::Race($body),
            $crate::rules::ByFamily::Sowing($one) => $crate::rules::ByFamily::Sowing($body),
            $crate::rules::ByFamily::Lines($one) => $crate::rules::ByFamily::Lines($body),
        }
    };
}

/// Runs code with `$F` as the type of the family named, and `$wrap` as its
/// variant of [`ByFamily`].
macro_rules! with_family {
    ($name:expr, $F:ident, $wrap:pat => $body:expr) => {
        match $name {
            $crate::rules::FamilyName::Battle => with_family!(@ Battle, $F, $wrap => $body),
            $crate::rules::FamilyName::Race => with_family!(@ Race, $F, $wrap => $body),
            $crate::rules::FamilyName::Sowing => with_family!(@ Sowing, $F, $wrap => $body),
            $crate::rules::FamilyName::Lines => with_family!(@ Lines, $F, $wrap => $body),
        }
    };
    // A battle is compiled for one of three widths of board, each in its own box.
    (@ Battle, $F:ident, $wrap:pat => $body:expr) => {{
        type $F = $crate::rules::families::Battle;
        let $wrap: fn(Box<$F>) -> $crate::rules::families::Engine = |any| $crate::rules::ByFamily::Battle(*any);
        $body
    }};
    (@ $family:ident, $F:ident, $wrap:pat => $body:expr) => {{
        type $F = $crate::rules::families::$family;
        let $wrap: fn(Box<$F>) -> $crate::rules::families::Engine = $crate::rules::ByFamily::$family;
        $body
    }};
}

pub(crate) use {by_family, map_family, with_family};
