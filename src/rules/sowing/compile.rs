//! From a ruleset's settings to a game.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::capture::{self, Capture};
use super::claim::{self, Claim};
use super::condition::{Condition, Measure, Written};
use super::direction::{self, Ways};
use super::ending::{self, Ends, Leftover};
use super::layout::{Layout, Stores};
use super::quiet::Quiet;
use super::region::{Region, Word};
use super::relay::{self, Sequels};
use super::restriction::{self, Restrictions};
use super::rounds::{self, Rounds};
use super::sow::{self, Sow};
use super::special::{self, Special};
use super::start::{self, Start};
use super::{Memory, Sowing, resow, track, wording};
use crate::rules::board::{self, Board};
use crate::rules::components::Components;
use crate::rules::events::Event;
use crate::rules::family::Compile;
use crate::rules::faults::{Faults, is_plain_name};
use crate::rules::limits::Limits;
use crate::rules::setting::Setting;

/// The most tables that one kind of part may have.
pub const MOST_PARTS: usize = 16;

type Parts<T> = BTreeMap<String, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    board: board::Settings,
    holes: track::Settings,
    stores: Stores,
    start: start::Settings,
    arrange: start::ArrangeSettings,
    sow: sow::Settings,
    skip: Parts<Written>,
    reverse: Parts<direction::ReverseSettings>,
    relay: Parts<relay::RelaySettings>,
    stop: Parts<relay::StopSettings>,
    again: Parts<relay::AgainSettings>,
    capture: Parts<capture::Settings>,
    claim: Parts<claim::Settings>,
    mark: Parts<Written>,
    special: Parts<special::Settings>,
    ban: Parts<restriction::Settings>,
    must: Parts<restriction::Settings>,
    turns: ending::TurnSettings,
    end: Parts<ending::Settings>,
    count: ending::CountSettings,
    rounds: Option<rounds::Settings>,
    limits: Limits,
    terms: Parts<String>,
}

/// What the parts of a game share while they are compiled.
pub struct Builder<'b> {
    pub components: Components,
    pub layout: &'b Layout,
    pub faults: &'b mut Faults,
    /// A move may begin at an empty hole.
    pub enters_seeds: bool,
    memory: Memory,
}

impl Builder<'_> {
    /// Compiles each table of one kind of part, given its dotted path.
    pub fn parts<'p, S, T>(
        &mut self,
        part: &str,
        tables: &'p Parts<S>,
        mut compile: impl FnMut(&str, &'p S, &mut Self) -> Option<T>,
    ) -> Vec<T> {
        let limit = format!("there may be at most {MOST_PARTS} of these");
        self.faults.require(tables.len() <= MOST_PARTS, part, limit);
        let one = |(name, table): (&String, &'p S)| {
            let path = format!("{part}.{name}");
            self.faults.require(
                is_plain_name(name),
                &path,
                "a name has only letters, digits and hyphens",
            );
            compile(&path, table, self)
        };
        tables.iter().take(MOST_PARTS).filter_map(one).collect()
    }

    /// Nothing more is said of a table that has a faulty key, which may be this one misspelt.
    pub fn needed<T>(&mut self, path: &str, key: &str, value: Option<T>) -> Option<T> {
        if value.is_none() && !self.faults.any_within(path) {
            self.faults.add(path, format!("the key `{key}` is missing"));
        }
        value
    }

    pub fn event(&mut self, setting: &str, what: &str) -> Event {
        self.components.events.add(setting, what)
    }

    /// Reads a region, and has positions remember what it asks about.
    pub fn region(&mut self, text: &str) -> Result<Region, String> {
        let region = Region::read(text, &self.components.board, self.layout)?;
        self.memory.moved |= region.uses(Word::Moved);
        self.memory.lifted |= region.uses(Word::Same);
        self.memory.onward |= region.uses(Word::Onward);
        Ok(region)
    }

    /// Has positions count at least this many of each player's turns.
    pub fn count_turns(&mut self, turns: u8) {
        self.memory.turns = self.memory.turns.max(turns);
    }
}

fn seat_names(seats: u8) -> Vec<String> {
    let names: &[&str] = match seats {
        2 => &["south", "north"],
        3 => &["south", "east", "west"],
        _ => &["south", "east", "north", "west"],
    };
    names.iter().map(|&name| name.to_owned()).collect()
}

impl Compile for Sowing {
    type Settings = Settings;

    const SETTINGS: &[&[Setting]] = &[
        track::SETTINGS,
        start::SETTINGS,
        direction::SETTINGS,
        sow::SETTINGS,
        relay::SETTINGS,
        capture::SETTINGS,
        resow::SETTINGS,
        claim::SETTINGS,
        special::SETTINGS,
        restriction::SETTINGS,
        ending::SETTINGS,
        rounds::SETTINGS,
        wording::SETTINGS,
    ];
    const SEATS: &str = "holes";
    const PIECES: &str = "start";

    fn compile(settings: Settings, faults: &mut Faults) -> Option<Sowing> {
        settings.limits.check(faults);
        let board = Board::compile(&settings.board, faults)?;
        let layout = Layout::compile(&settings.holes, settings.stores, &board, faults)?;
        let mut shared = Builder {
            components: Components::new(board, seat_names(layout.seats), settings.limits),
            layout: &layout,
            faults,
            enters_seeds: false,
            memory: Memory::default(),
        };
        let builder = &mut shared;
        let start = Start::compile(&settings.start, &settings.arrange, builder);
        let ways = Ways::compile(&settings.sow, &settings.reverse, builder);
        let sow = Sow::compile(&settings.sow, &settings.skip, builder);
        let sequels = Sequels::compile(&settings.stop, &settings.again, &settings.relay, builder);
        let captures = Capture::compile(&settings.capture, builder);
        let claims = Claim::compile(&settings.claim, builder);
        let marks = builder.parts("mark", &settings.mark, |path, written, builder| {
            Some(Condition::compile(written, path, &[], builder).at_least(Measure::Holds, 1))
        });
        let specials = Special::compile(&settings.special, builder);
        builder.enters_seeds = specials.iter().any(Special::may_begin_empty);
        let mut restrictions = Restrictions::compile(&settings.ban, &settings.must, builder);
        let is_free = restrictions.firm.is_empty();
        let ends = Ends::compile(
            &settings.end,
            &settings.turns,
            &settings.count,
            is_free,
            builder,
        );
        let rounds = settings
            .rounds
            .and_then(|rounds| Rounds::compile(&rounds, builder));
        builder
            .components
            .endings
            .rename(&settings.terms, builder.faults);

        let has_one_lap = !sequels.has_relays() && claims.is_empty() && specials.is_empty();
        let ceiling = captures.iter().map(Capture::ceiling).max().unwrap_or(0);
        restrictions.ceiling = if has_one_lap { ceiling } else { u8::MAX };
        let (start, ways, sow) = (start?, ways?, sow?);
        let mut memory = builder.memory;
        memory.capturer = ends.leftover == Leftover::LastCapturer;
        memory.last_mover = ends.leftover == Leftover::LastMover;
        memory.is_needed = memory != Memory::default()
            || !(claims.is_empty() && marks.is_empty() && rounds.is_none())
            || captures.iter().any(|capture| capture.marks)
            || !ways.is_fixed()
            || sequels.binds_way();
        let game = Sowing {
            only_captures: claims.is_empty()
                && marks.is_empty()
                && sequels.is_empty()
                && !captures.iter().any(|capture| capture.optional),
            has_one_move_a_hole: specials.is_empty()
                && ways.is_fixed()
                && ways.reverses.is_empty()
                && !sequels.binds_way(),
            acts_in_mid_lap: captures.iter().any(Capture::is_in_mid_lap),
            components: shared.components,
            layout,
            start,
            ways,
            sow,
            sequels,
            captures,
            claims,
            marks,
            specials,
            restrictions,
            ends,
            rounds,
            memory,
            quiet: None,
        };
        let quiet = Quiet::new(&game);
        Some(Sowing { quiet, ..game })
    }
}
