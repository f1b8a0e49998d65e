//! What the list of games says of each ruleset. A user's own must be compiled
//! and checked for that, so it is done once for each state of the catalogue.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use crate::catalogue::{Catalogue, Filter, Row, wording};
use crate::check::{Attestation, Library, Listed, Played};
use crate::evidence::date::Date;
use crate::evidence::text::fold;
use crate::rules::{Header, Standing};
use crate::search::Stamp;
use crate::web::problem::Answer;

pub struct Card {
    pub header: Header,
    pub is_bundled: bool,
    /// Its id, title, game and aliases, folded for searching.
    pub names: String,
    pub mechanisms: Vec<Attestation>,
    pub played: Played,
    pub origin: Origin,
}

/// Where and when a game is from.
#[derive(Default)]
pub struct Origin {
    pub place: Option<String>,
    pub regions: BTreeSet<&'static str>,
    /// The earliest first.
    pub dates: Vec<Date>,
    /// These are of the game's earliest record, and not of the ruleset's own sources.
    pub is_first_evidence: bool,
}

/// By title.
pub fn all(catalogue: &Catalogue) -> Answer<Arc<[Card]>> {
    static MADE: Mutex<Option<(Stamp, Arc<[Card]>)>> = Mutex::new(None);
    let stamp = catalogue.stamp()?;
    // Held while they are made, so that requests which come meanwhile wait for the one result.
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    match &*made {
        Some((then, cards)) if *then == stamp => Ok(cards.clone()),
        _ => Ok(made.insert((stamp, make(catalogue)?.into())).1.clone()),
    }
}

fn make(catalogue: &Catalogue) -> Answer<Vec<Card>> {
    let library = catalogue.library()?;
    let playable = Filter {
        playable: true,
        ..Filter::default()
    };
    let rows = catalogue.rows(&catalogue.select(&playable)?.found)?;
    // The oldest come first, so it is they that stay.
    let earliest = rows
        .iter()
        .rev()
        .filter_map(|row| Some((fold(row.game.as_ref()?), row)));
    let earliest = HashMap::<_, _>::from_iter(earliest);
    let cards = library.rulesets().par_iter().map(|listed| {
        let origin = origin(&listed.header, &rows, &earliest);
        card(&library, listed, origin)
    });
    let mut cards: Vec<Card> = cards.collect();
    cards.sort_by_cached_key(|card| fold(&card.header.title));
    Ok(cards)
}

/// One that no longer compiles is listed all the same: its own page says why.
fn card(library: &Library, listed: &Listed, origin: Origin) -> Card {
    let (header, profile) = (&listed.header, library.profile(listed).ok());
    let names = [&header.id, &header.title, &header.game]
        .into_iter()
        .chain(&header.aliases);
    Card {
        header: header.clone(),
        is_bundled: listed.is_bundled,
        names: Vec::from_iter(names.map(|name| fold(name))).join(" "),
        played: profile
            .as_ref()
            .map_or(Played::No, |profile| profile.played),
        mechanisms: profile
            .map(|profile| profile.mechanisms)
            .unwrap_or_default(),
        origin,
    }
}

/// A reconstruction is of its sources' time and place. Other rules are modern,
/// so the game's earliest record stands for them.
fn origin(header: &Header, rows: &[Row], earliest: &HashMap<String, &Row>) -> Origin {
    let is_own =
        |row: &&Row| header.standing == Standing::Reconstruction && header.is_built_from(&row.id);
    let mut rows = Vec::from_iter(rows.iter().filter(is_own));
    let is_first_evidence = rows.is_empty();
    if is_first_evidence {
        let mut names = [&header.game].into_iter().chain(&header.aliases);
        rows.extend(names.find_map(|name| earliest.get(&fold(name))));
    }
    let mut places = rows.iter().map(|row| place(row));
    Origin {
        place: places.find(|place| !place.is_empty()),
        regions: rows
            .iter()
            .flat_map(|row| &row.placement.regions)
            .copied()
            .collect(),
        dates: rows
            .iter()
            .filter_map(|row| row.date.clone())
            .filter(Date::has_years)
            .collect(),
        is_first_evidence,
    }
}

/// Today's countries if they are few, since the name of a realm may tell a newcomer little.
fn place(row: &Row) -> String {
    match row.placement.countries.len() {
        1..=3 => wording::countries(&row.placement),
        _ => wording::place(&row.areas, &row.placement),
    }
}
