//! Rounds as a ruleset writes them.

use serde::Deserialize;

use super::super::compile::Builder;
use super::super::counts::Counts;
use super::super::holes::Holes;
use super::super::wording::{count_neighbours, region_neighbours, region_sentence};
use super::Rounds;
use crate::rules::dice::Dice;
use crate::rules::setting::{Setting, Word};

const WON: [&str; 2] = [
    "holes-won",
    "The winner of a round takes holes from the loser",
];
const REFILLED: [&str; 2] = [
    "rounds-refilled",
    "Each player refills his holes from what he has won",
];

pub const SETTINGS: &[Setting] = &[
    Setting::choice("rounds.kind", &[
        Word::new("win-holes", "for the next round a player owns as many holes as his seeds will fill, and one who has none has lost").mechanism(WON[0], WON[1]),
        Word::new("win-one-hole", "for the next round the winner owns one hole more, and a player who has none has lost").mechanism(WON[0], WON[1]),
        Word::new("refill", "for the next round each player fills what holes he can from his own seeds, and one who can fill none has lost").mechanism(REFILLED[0], REFILLED[1]),
        Word::new("spread", "for the next round the poorer player spreads his seeds evenly, and one who has none has lost").mechanism(REFILLED[0], REFILLED[1]),
        Word::new("arrange", "for the next round the poorer player lays out his seeds as he likes, and one who has none has lost").mechanism(REFILLED[0], REFILLED[1]),
        Word::new("score", "the winner of a round scores his lead in seeds, and the next begins afresh").mechanism("rounds-scored", "Rounds are played for points"),
    ])
    .heads_table()
    .about("The move `deal` begins the next round."),
    Setting::choice("rounds.starter", &[
        Word::new("alternate", "the players begin rounds by turns"),
        Word::new("loser", "the loser of a round begins the next"),
        Word::new("winner", "the winner of a round begins the next"),
    ])
    .about("The default is `alternate`, which also follows a round that is tied."),
    Setting::choice("rounds.odd_hole", &[
        Word::new("loser", "seeds that are too few to fill a hole go to the loser"),
        Word::new("larger-share", "a hole that neither can fill alone goes to the player who has more towards it"),
    ]),
    Setting::choice("rounds.tie", &[
        Word::new("loser", "a hole of which each has half goes to the loser"),
        Word::new("lot", "a hole of which each has half is given by lot"),
    ])
    .about("For `larger-share`. A lot is a throw: `1` for the first player, `2` for the second."),
    Setting::choice("rounds.from", &[
        Word::new("left", "holes are filled from the player's left"),
        Word::new("right", "holes are filled from the player's right"),
        Word::new("chosen", "the player chooses which holes to fill"),
    ])
    .about("The default is `left`. Holes that are won lie onward from a side that is filled from the left. With the kind `spread`, only the holes for the odd seeds are chosen."),
    Setting::other("rounds.first", "a hole that is {value} is filled before any other", region_neighbours)
        .worded(region_sentence),
    Setting::choice("rounds.remainder", &[
        Word::new("store", "seeds too few to fill a hole stay in store"),
        Word::new("next-hole", "seeds too few to fill a hole go into the next one"),
        Word::new("singly", "seeds too few to fill a hole are spread over the holes that are left"),
        Word::new("one-each", "every hole gets a seed before any is filled"),
    ])
    .about("The default is `store`."),
    Setting::choice("rounds.richer", &[
        Word::new("fills", "the richer player fills all his holes as at first"),
        Word::new("matches", "the richer player copies the poorer player's holes"),
        Word::new("faces", "the richer player copies each of the poorer player's holes in the one opposite"),
        Word::new("as-many", "the richer player fills as many holes as the poorer has used"),
        Word::new("evenly", "the richer player puts as many in each hole as he can, all alike"),
    ])
    .about("The default is `fills`."),
    Setting::choice("rounds.unfilled", &[
        Word::new("open", "a hole that is left empty stays in play"),
        Word::new("closed", "a hole that is left empty is out of play for the round")
            .mechanism("holes-closed", "Holes that cannot be filled are closed"),
        Word::new("waiting", "a hole that is not full is neither lifted nor captured until it is"),
    ])
    .about("The default is `open`."),
    Setting::other("rounds.closing", "holes are closed only if the poorer player has {value}", count_neighbours),
    Setting::flag("rounds.shrinks", "each side loses a hole when the poorer player has under half his first seeds, another under a quarter, and another under an eighth"),
    Setting::number("rounds.least", "a player with fewer than {value} seeds has lost"),
    Setting::number("rounds.target", "the first to {value} points wins"),
];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    WinHoles,
    WinOneHole,
    Refill,
    Spread,
    Arrange,
    Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starter {
    #[default]
    Alternate,
    Loser,
    Winner,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OddHole {
    Loser,
    LargerShare,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tie {
    #[default]
    Loser,
    Lot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    #[default]
    Left,
    Right,
    Chosen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remainder {
    #[default]
    Store,
    NextHole,
    Singly,
    OneEach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Richer {
    #[default]
    Fills,
    Matches,
    Faces,
    AsMany,
    Evenly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unfilled {
    #[default]
    Open,
    Closed,
    Waiting,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    kind: Option<Kind>,
    starter: Starter,
    odd_hole: Option<OddHole>,
    tie: Tie,
    from: Origin,
    first: Option<String>,
    remainder: Remainder,
    richer: Richer,
    unfilled: Unfilled,
    closing: Option<toml::Value>,
    shrinks: bool,
    least: Option<u8>,
    target: Option<u16>,
}

impl Rounds {
    pub fn compile(settings: &Settings, builder: &mut Builder) -> Option<Rounds> {
        let kind = builder.needed("rounds", "kind", settings.kind)?;
        let per_hole = builder.components.seeds.as_ref()?.per_hole;
        settings.check(kind, per_hole.is_some(), builder);
        let closing = settings.closing.as_ref().map(Counts::read).transpose();
        let first = settings
            .first
            .as_ref()
            .map_or(Ok(Holes::NONE), |text| first_holes(text, builder));
        let per_hole = per_hole.unwrap_or(1) as u8;
        let odd_hole = settings
            .odd_hole
            .or((kind == Kind::WinHoles).then_some(OddHole::Loser));
        let can_tie = odd_hole == Some(OddHole::LargerShare) && per_hole.is_multiple_of(2);
        let tie = if can_tie { settings.tie } else { Tie::Loser };
        if tie == Tie::Lot {
            builder.components.dice = Some(Dice::lot());
        }
        let (name, words) = match kind {
            Kind::Score => ("points", "points"),
            Kind::WinHoles | Kind::WinOneHole => ("all-holes", "taking every hole"),
            _ => (
                "too-few-seeds",
                "leaving the opponent too few seeds to go on",
            ),
        };
        Some(Rounds {
            kind,
            starter: settings.starter,
            odd_hole,
            tie,
            from: settings.from,
            first: builder.faults.take("rounds.first", first)?,
            remainder: settings.remainder,
            richer: settings.richer,
            unfilled: settings.unfilled,
            closing: builder
                .faults
                .take("rounds.closing", closing)?
                .map(|counts| counts.without(0)),
            shrinks: settings.shrinks,
            least: settings.least.unwrap_or(1),
            target: settings.target.unwrap_or(0),
            per_hole,
            ending: builder.components.endings.add(name, "rounds.kind", words),
            event: builder.event("rounds.kind", "a new round is dealt"),
        })
    }
}

/// The holes of every side that `rounds.first` names.
fn first_holes(text: &str, builder: &mut Builder) -> Result<Holes, String> {
    let (region, layout) = (builder.region(text)?, builder.layout);
    let own = |seat: u8| region.at_first(layout, seat) & layout.homes[usize::from(seat)];
    match region.is_settled() && !own(0).is_empty() {
        true => Ok((0..layout.seats)
            .flat_map(|seat| own(seat).iter())
            .collect()),
        false => Err("give holes of the player's own side that do not change in play".to_owned()),
    }
}

impl Settings {
    fn check(&self, kind: Kind, is_even: bool, builder: &mut Builder) {
        let (is_pair, is_divided) = (builder.layout.seats == 2, builder.layout.is_divided());
        let mut require =
            |holds, key, why| builder.faults.require(holds, &format!("rounds.{key}"), why);
        let wins_holes = matches!(kind, Kind::WinHoles | Kind::WinOneHole);
        let refills = matches!(kind, Kind::Refill | Kind::Spread | Kind::Arrange);
        require(
            is_pair || kind == Kind::WinHoles,
            "kind",
            "needs two players",
        );
        require(
            !wins_holes || (is_even && !is_divided),
            "kind",
            "needs one track for all, and the same number in every hole",
        );
        require(
            (kind == Kind::Score) == self.target.is_some(),
            "target",
            "goes with the kind `score`, which needs it",
        );
        require(
            self.target
                .is_none_or(|target| (1..=10_000).contains(&target)),
            "target",
            "must be from 1 to 10000",
        );
        require(self.least != Some(0), "least", "must be 1 or more");
        let shares = is_pair && is_even && matches!(kind, Kind::WinHoles | Kind::Refill);
        require(
            self.odd_hole.is_none() || shares,
            "odd_hole",
            "needs two players who fill holes alike",
        );
        for (key, is_set, suits) in [
            (
                "from",
                self.from == Origin::Chosen,
                matches!(kind, Kind::Refill | Kind::Spread) && self.remainder == Remainder::Store,
            ),
            ("first", self.first.is_some(), kind == Kind::Refill),
            (
                "remainder",
                self.remainder != Remainder::Store,
                kind == Kind::Refill,
            ),
            ("richer", self.richer != Richer::Fills, refills),
            ("unfilled", self.unfilled != Unfilled::Open, refills),
            (
                "closing",
                self.closing.is_some(),
                self.unfilled == Unfilled::Closed,
            ),
            ("shrinks", self.shrinks, refills),
        ] {
            require(
                !is_set || suits,
                key,
                "has no meaning with the other settings of `rounds`",
            );
        }
    }
}
