//! Where a track does not just go on to its next step: forks, laps and links.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::wiring::Wiring;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::number("links.*", "a man that lands on step {1} goes to step {value}")
        .worded(|given| match given.value.as_integer() {
            Some(0) => "a man that lands on step {1} must start again".to_owned(),
            _ => given.setting.sentence.to_owned(),
        })
        .mechanism("linked-cells", "Landing on a cell sends a man to another"),
    Setting::number("laps.from", "a lap ends at step {value}"),
    Setting::number("laps.to", "a further lap begins at step {value}"),
    Setting::choice("laps.when", &[
        Word::new("barred", "a man goes round again only when it may not enter the home lane"),
        Word::new("optional", "a man may go round again whenever its owner likes"),
        Word::new("always", "men go round and round, and never leave the track"),
    ])
    .mechanism("further-laps", "A man can go round the track again")
    .heads_table(),
    Setting::number("forks.*.from", "the way called {1} leaves from step {value}")
        .about("The cells of a branch are listed in the track like any others, and forks join their steps up."),
    Setting::number("forks.*.to", "the way called {1} leads to step {value}"),
    Setting::choice("forks.*.when", &[
        Word::new("optional", "any man may take the way called {1}")
            .mechanism("branching-track", "The track forks, and the player chooses"),
        Word::new("landed", "only a man that has stopped at its fork may take the way called {1}")
            .mechanism("branching-track", "The track forks, and the player chooses"),
        Word::new("always", "every man must take the way called {1}"),
    ])
    .heads_table(),
];

/// The step after `from` may be `to`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    pub from: u8,
    pub to: u8,
    pub when: When,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    /// Only for a man that may not enter the home lane.
    Barred,
    Optional,
    /// Only as the first step of a hop.
    Landed,
    Always,
}

#[derive(PartialEq)]
pub struct Fork {
    pub from: u8,
    pub to: u8,
    pub when: When,
    pub setting: String,
    pub taken: Event,
}

#[derive(PartialEq)]
pub struct Forks {
    pub all: Vec<Fork>,
    /// Whether there are others than a lap, so that a higher step need not be
    /// nearer home.
    pub branch: bool,
    links: Vec<(u8, u8)>,
    pub linked: Event,
}

impl Forks {
    pub fn compile(rules: &super::settings::Settings, wiring: &mut Wiring) -> Forks {
        let mut all = Vec::new();
        let mut add = |setting: String, fork: &Written, what: &str, wiring: &mut Wiring| {
            wiring.step(&format!("{setting}.from"), fork.from);
            wiring.step(&format!("{setting}.to"), fork.to);
            let setting = format!("{setting}.when");
            let taken = wiring.events.add(&setting, what);
            all.push(Fork {
                from: fork.from,
                to: fork.to,
                when: fork.when,
                setting,
                taken,
            });
        };
        if let Some(laps) = &rules.laps {
            check_laps(laps, rules.home.from, wiring);
            add("laps".to_owned(), laps, "a man starts another lap", wiring);
        }
        for (name, fork) in wiring.named("forks", rules.forks.iter()) {
            let setting = format!("forks.{name}");
            let why = "only `laps` can be for a man that is barred";
            (wiring.faults).require(fork.when != When::Barred, &format!("{setting}.when"), why);
            let what = format!("a man goes on from step {} to {}", fork.from, fork.to);
            add(setting, fork, &what, wiring);
        }
        Forks {
            all,
            branch: !rules.forks.is_empty(),
            links: links(&rules.links, wiring),
            linked: wiring.event_if(!rules.links.is_empty(), "links", "a man follows a link"),
        }
    }

    /// The step on which a man that lands on this one ends up.
    #[inline]
    pub fn leads_to(&self, step: u8) -> u8 {
        let link = self.links.iter().find(|&&(from, _)| from == step);
        link.map_or(step, |&(_, to)| to)
    }

    pub fn links(&self) -> &[(u8, u8)] {
        &self.links
    }

    /// The forks that leave from a step, each with its index.
    pub fn at(&self, step: u8) -> impl Iterator<Item = (u8, &Fork)> {
        (0..)
            .zip(&self.all)
            .filter(move |(_, fork)| fork.from == step)
    }

    /// Whether a man may go from this step to the one with the next number.
    pub fn runs_on(&self, step: u8) -> bool {
        self.at(step).all(|(_, fork)| fork.when != When::Always)
    }
}

fn check_laps(laps: &Written, lane: Option<u8>, wiring: &mut Wiring) {
    let faults = &mut *wiring.faults;
    faults.require(
        laps.to < laps.from,
        "laps.to",
        "a lap goes back to an earlier step",
    );
    faults.require(
        laps.when != When::Landed,
        "laps.when",
        "only a fork can be for a man that has landed",
    );
    let at_lane = lane.is_some() && lane == laps.from.checked_add(1);
    faults.require(
        at_lane || (laps.when != When::Barred && lane.is_none()),
        "laps.from",
        "a lap leaves from the step before `home.from`",
    );
}

fn links(written: &BTreeMap<String, u8>, wiring: &mut Wiring) -> Vec<(u8, u8)> {
    let length = wiring.length;
    let link = |(from, &to): (&String, &u8)| {
        let start = from.parse().ok().filter(|step| (1..=length).contains(step));
        let link = start.zip(Some(to).filter(|&to| to <= length));
        let why = format!("a link joins two steps from 1 to {length}, or leads to 0");
        wiring
            .faults
            .take(&format!("links.{from}"), link.ok_or(why))
    };
    written.iter().filter_map(link).collect()
}
