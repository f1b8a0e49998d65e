//! A capture as a ruleset writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::super::compile::Builder;
use super::super::condition::{Condition, Measure, Written};
use super::super::region::Region;
use super::super::relay::{Then, then_words};
use super::super::resow::Resow;
use super::super::wording::part_sentence;
use super::{At, By, Capture, Chain, Takes};
use crate::mistake::unknown;
use crate::rules::setting::{Setting, Word};

const ACROSS: [&str; 2] = ["capture-opposite", "Capture from across the board"];
const BEYOND: [&str; 2] = [
    "capture-beyond",
    "Capture beyond the hole where the sowing ended",
];
const PASSING: [&str; 2] = ["capture-in-passing", "Capture in the middle of a sowing"];
const CHAIN: [&str; 2] = ["chained-capture", "A capture runs on along the row"];

pub const SETTINGS: &[Setting] = &[
    Setting::choice("capture.*.takes", &[
        Word::new("hole", "the capture “{1}” takes the seeds in the hole"),
        Word::new("opposite", "the capture “{1}” takes the seeds in the hole opposite").mechanism(ACROSS[0], ACROSS[1]),
        Word::new("both", "the capture “{1}” takes the seeds in the hole and in the one opposite").mechanism(ACROSS[0], ACROSS[1]),
        Word::new("file", "the capture “{1}” takes the seeds in all the opponent's holes of that file").mechanism(ACROSS[0], ACROSS[1]),
        Word::new("behind", "the capture “{1}” takes the seeds in the opponent's outer hole of that file").mechanism(ACROSS[0], ACROSS[1]),
        Word::new("next", "the capture “{1}” takes the seeds in the following hole").mechanism(BEYOND[0], BEYOND[1]),
    ]).worded(part_sentence)
    .heads_table()
    .about("A capture is made only where there is something to take."),
    Setting::choice("capture.*.at", &[
        Word::new("last", "the capture “{1}” is made where the last seed falls"),
        Word::new("passing", "the capture “{1}” is made where any seed but the last falls").mechanism(PASSING[0], PASSING[1]),
        Word::new("any", "the capture “{1}” is made where any seed falls").mechanism(PASSING[0], PASSING[1]),
        Word::new("next", "the capture “{1}” is made at the hole after the last").mechanism(BEYOND[0], BEYOND[1]),
        Word::new("beside", "the capture “{1}” is made at the holes on each side of the last"),
        Word::new("sown", "the capture “{1}” is made after the lap, at every hole sown"),
        Word::new("board", "the capture “{1}” is made after the lap, anywhere on the board"),
        Word::new("lift", "the capture “{1}” is made at a hole as it is lifted, and its seeds join the lap"),
    ]).worded(part_sentence)
    .about("The hole at which its conditions are tested. The default is `last`."),
    Setting::choice("capture.*.chain", &[
        Word::new("backward", "the capture “{1}” is repeated at each hole before, until it fails").mechanism(CHAIN[0], CHAIN[1]),
        Word::new("forward", "the capture “{1}” is repeated at each hole after, until it fails").mechanism(CHAIN[0], CHAIN[1]),
        Word::new("alternate", "the capture “{1}” is repeated at every second hole after, until it fails").mechanism(CHAIN[0], CHAIN[1]),
    ]).worded(part_sentence),
    Setting::number("capture.*.links", "the capture “{1}” is repeated at no more than {value} further holes").worded(part_sentence),
    Setting::number("capture.*.most", "the capture “{1}” takes no more than {value} from a hole").worded(part_sentence),
    Setting::flag("capture.*.with_last", "the capture “{1}” takes the last seed too").worded(part_sentence),
    Setting::choice("capture.*.by", &[
        Word::new("mover", "the seeds of the capture “{1}” go to the player who is sowing"),
        Word::new("owner", "the seeds of the capture “{1}” go to the player on whose side they lie")
            .mechanism("capture-by-owner", "Seeds go to the owner of the hole, whoever is sowing"),
        Word::new("nobody", "the seeds of the capture “{1}” leave play, and are nobody's"),
    ]).worded(part_sentence)
    .about("The default is `mover`."),
    Setting::other("capture.*.after", "the capture “{1}” is made only along with the capture “{value}”", |_, _| Vec::new()),
    Setting::number("capture.*.choose", "for the capture “{1}” the player chooses {value} of the holes").worded(part_sentence)
        .mechanism("chosen-capture", "The player chooses a further hole to capture")
        .about("Each choice is a move of its own, written `xc3`, and nothing more is then sown."),
    Setting::flag("capture.*.optional", "the player may decline the capture “{1}”").worded(part_sentence)
        .about("He answers `xc3` or `pass`. If he declines, the seed lands as if this capture did not exist."),
    Setting::flag("capture.*.marks", "the capture “{1}” leaves its hole marked for the round").worded(part_sentence),
    Setting::flag("capture.*.spares", "the capture “{1}” is not made if it would take all the opponent's seeds").worded(part_sentence),
    Setting::choice("capture.*.then", then_words!("the capture “{1}”")).worded(part_sentence).about("The default is `end`."),
];

const KEYS: &[&str] = &[
    "takes",
    "at",
    "chain",
    "links",
    "most",
    "with_last",
    "by",
    "after",
    "choose",
    "optional",
    "marks",
    "spares",
    "then",
    "resow",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    takes: Option<Takes>,
    at: At,
    chain: Option<Chain>,
    links: Option<u8>,
    most: Option<u8>,
    with_last: bool,
    by: By,
    after: Option<String>,
    choose: Option<u8>,
    optional: bool,
    marks: bool,
    spares: bool,
    then: Then,
    resow: Option<Resow>,
    #[serde(flatten)]
    when: Written,
}

impl Capture {
    pub fn compile(captures: &BTreeMap<String, Settings>, builder: &mut Builder) -> Vec<Capture> {
        builder.parts("capture", captures, |path, capture, builder| {
            capture.check(path, builder);
            let leaders = captures
                .iter()
                .map(|(name, leader)| (name, leader.after.is_none()));
            let after = capture.after.as_ref().map(|name| {
                let index = leaders.clone().position(|leader| leader == (name, true));
                let names = leaders
                    .filter(|leader| leader.1)
                    .map(|leader| leader.0.as_str());
                index.ok_or_else(|| unknown("capture", name, names))
            });
            let after = builder
                .faults
                .take(&format!("{path}.after"), after.transpose())?;
            capture.compile(path, after, builder)
        })
    }
}

impl Settings {
    fn check(&self, path: &str, builder: &mut Builder) {
        let has_four_rows = builder.layout.ranks == 4;
        let mut require =
            |holds, key, why| builder.faults.require(holds, &format!("{path}.{key}"), why);
        for (key, number) in [
            ("links", self.links),
            ("most", self.most),
            ("choose", self.choose),
        ] {
            require(number != Some(0), key, "must be 1 or more");
        }
        require(
            self.links.is_none() || self.chain.is_some(),
            "links",
            "needs a `chain`",
        );
        require(
            self.takes != Some(Takes::Behind) || has_four_rows,
            "takes",
            "only four rows have a hole behind",
        );
        require(
            self.resow
                .is_none_or(|resow| has_four_rows || !resow.needs_four_rows()),
            "resow",
            "needs four rows",
        );
        let is_at_end = !matches!(self.at, At::Passing | At::Lift);
        for (key, is_set) in [
            ("after", self.after.is_some()),
            ("choose", self.choose.is_some()),
            ("optional", self.optional),
            ("spares", self.spares),
            ("resow", self.resow.is_some()),
            ("then", self.then != Then::End),
        ] {
            require(
                is_at_end || !is_set,
                key,
                "is only for a capture at the end of a lap",
            );
        }
        let ends_turn = self.resow.is_none() && self.then <= Then::Again;
        require(
            self.choose.is_none() || self.takes == Some(Takes::Hole),
            "choose",
            "needs `takes = \"hole\"`",
        );
        require(
            self.choose.is_none() || ends_turn,
            "choose",
            "nothing more is sown after a chosen capture",
        );
        require(
            self.resow.is_none() || self.by == By::Mover,
            "by",
            "seeds that are sown again go to nobody's store",
        );
    }

    fn compile(&self, path: &str, after: Option<usize>, builder: &mut Builder) -> Option<Capture> {
        let mut when = Condition::compile(&self.when, path, KEYS, builder);
        let takes = match builder.needed(path, "takes", self.takes)? {
            Takes::File if builder.layout.ranks == 2 => Takes::Opposite,
            Takes::Both if when.holds().is_some_and(|holds| holds.most() == 0) => Takes::Opposite,
            takes => takes,
        };
        let is_at_seed = matches!(self.at, At::Last | At::Passing | At::Any);
        if takes == Takes::Hole || (is_at_seed && self.chain.is_none()) {
            when = when.at_least(Measure::Holds, 1);
        }
        match takes {
            Takes::Opposite => when = when.at_least(Measure::Opposite, 1),
            Takes::Behind => when = when.at_least(Measure::Behind, 1),
            Takes::Next => when = when.at_least(Measure::Next, 1),
            _ => {}
        }
        let empties_last =
            is_at_seed && matches!(takes, Takes::Hole | Takes::Both) && self.most.is_none();
        let what = match self.resow {
            Some(_) => "seeds are captured and sown again",
            None => "seeds are captured",
        };
        Some(Capture {
            name: path.split_once('.')?.1.to_owned(),
            raids: when.region().is_some_and(Region::is_claimed),
            when,
            takes,
            at: self.at,
            chain: self.chain,
            links: self.links.unwrap_or(u8::MAX),
            most: self.most.unwrap_or(u8::MAX),
            with_last: self.with_last && !empties_last,
            by: self.by,
            after,
            choose: self.choose.unwrap_or(0),
            optional: self.optional,
            marks: self.marks,
            spares: self.spares.then(|| {
                builder.event(
                    &format!("{path}.spares"),
                    "a capture of everything is not made",
                )
            }),
            then: if empties_last && self.then == Then::Last {
                Then::End
            } else {
                self.then
            },
            resow: self.resow,
            event: builder.event(&format!("{path}.takes"), what),
        })
    }
}
