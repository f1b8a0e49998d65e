//! What holds for all captures: whether they must be made, and how they go on.

use serde::Deserialize;

use super::capture::Captor;
use super::compile::Builder;
use super::rays::Course;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "capturing.duty",
        &[
            Word::new("optional", "a player need not capture"),
            Word::new("compulsory", "a player who can capture must")
                .mechanism("compulsory-capture", "Capture is compulsory"),
            Word::new(
                "huff",
                "a piece that fails to capture may be removed by the other player, who then moves",
            )
            .mechanism("huff", "A piece that fails to capture is huffed"),
        ],
    )
    .about("A game with hops must give it. Otherwise the default is `optional`."),
    Setting::flag(
        "capturing.chain",
        "after a capture, a piece may go on to capture again in the same turn",
    )
    .otherwise("a turn ends with its first capture")
    .mechanism("multiple-capture", "Several captures in one turn")
    .about("A game with hops must give it."),
    Setting::flag(
        "capturing.must_finish",
        "a piece that has captured must go on while it can",
    )
    .otherwise("a piece that has captured may stop although it could go on"),
    Setting::number(
        "capturing.chain_from_move",
        "a turn may hold several captures from move {value} of the game on",
    ),
    Setting::flag(
        "capturing.any_piece",
        "a further capture in the same turn may be made by any piece",
    )
    .otherwise("a further capture in the same turn is made by the same piece"),
    Setting::flag(
        "capturing.most",
        "of several ways to capture, one that takes the most must be chosen",
    )
    .otherwise("of several ways to capture, any may be chosen")
    .mechanism(
        "longest-capture",
        "The capture that takes most is compulsory",
    ),
    Setting::flag(
        "capturing.no_reverse",
        "between two captures a piece may not turn straight back",
    ),
    Setting::flag(
        "capturing.no_straight_on",
        "between two captures a piece must change direction",
    ),
    Setting::flag(
        "capturing.lifted_after",
        "captured pieces stay in the way until the turn ends, and are not hopped twice",
    )
    .otherwise("captured pieces are lifted one by one, as they are taken"),
    Setting::flag(
        "capturing.replace",
        "each captured piece is replaced by one of the captor's",
    )
    .mechanism("conversion", "Captured men are replaced by the captor's"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Duty {
    #[default]
    Optional,
    Compulsory,
    Huff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chain {
    None,
    Optional,
    Compulsory,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    duty: Option<Duty>,
    chain: Option<bool>,
    must_finish: bool,
    chain_from_move: Option<u8>,
    any_piece: bool,
    most: bool,
    no_reverse: bool,
    no_straight_on: bool,
    lifted_after: bool,
    replace: bool,
}

#[derive(PartialEq)]
pub struct Capturing {
    pub duty: Duty,
    pub chain: Chain,
    pub chain_from_move: u8,
    pub any_piece: bool,
    pub most: bool,
    no_reverse: bool,
    no_straight_on: bool,
    pub lifted_after: bool,
    pub huffed: Option<Event>,
    pub chained: Option<Event>,
    /// Set if captured pieces are replaced.
    pub replaced: Option<Event>,
}

impl Builder<'_> {
    pub fn capturing(&mut self, settings: &Settings, captors: &[Captor]) -> Capturing {
        if let Some(hop) = captors.iter().find(|captor| captor.is_hop()) {
            let keys = [
                ("duty", settings.duty.is_none()),
                ("chain", settings.chain.is_none()),
            ];
            for (key, _) in keys.into_iter().filter(|&(_, is_missing)| is_missing) {
                let why = format!(
                    "a game with hops must set `capturing.{key}`, if only by an assumed rule"
                );
                self.fault(&hop.path, "kind", why);
            }
        }
        if settings.chain_from_move == Some(0) {
            self.fault("capturing", "chain_from_move", "moves are counted from 1");
        }
        let duty = settings.duty.unwrap_or_default();
        let chain = match settings.chain {
            Some(true) if settings.most || settings.must_finish => Chain::Compulsory,
            Some(true) => Chain::Optional,
            _ => Chain::None,
        };
        let chains = chain != Chain::None;
        let mut event =
            |is_used: bool, key, what| is_used.then(|| self.event("capturing", key, what));
        Capturing {
            duty,
            chain,
            chain_from_move: settings.chain_from_move.filter(|_| chains).unwrap_or(1),
            any_piece: chains && settings.any_piece,
            most: settings.most,
            no_reverse: chains && settings.no_reverse,
            no_straight_on: chains && settings.no_straight_on,
            lifted_after: chains && settings.lifted_after,
            huffed: event(
                duty == Duty::Huff,
                "duty",
                "a piece that failed to capture is huffed",
            ),
            chained: event(
                chains,
                "chain",
                "a further capture is made in the same turn",
            ),
            replaced: event(
                settings.replace,
                "replace",
                "a captured piece is replaced by the captor's",
            ),
        }
    }
}

impl Capturing {
    /// The setting that keeps a piece from going on so after a capture, and why.
    #[inline]
    pub fn forbids(&self, last: Course, next: Course) -> Option<(&'static str, &'static str)> {
        if self.no_reverse && next == last.reversed() {
            return Some((
                "capturing.no_reverse",
                "a piece may not turn straight back between two captures",
            ));
        }
        let goes_straight_on = self.no_straight_on && next == last;
        goes_straight_on.then_some((
            "capturing.no_straight_on",
            "a piece must change direction between two captures",
        ))
    }
}
