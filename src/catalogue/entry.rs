//! Records, with what the catalogue works out about them.

use std::collections::hash_map::{Entry as Slot, HashMap};

use super::{Catalogue, Result, Selection};
use crate::check::ByGame;
use crate::evidence::date::Date;
use crate::evidence::place::{Gazetteer, Placement};
use crate::evidence::record::Record;
use crate::evidence::source::{Citation, cited_pages};
use crate::store::{Place, Store};

pub struct Entry {
    pub record: Record,
    pub placement: Placement,
    /// The ids of its game's playable rulesets.
    pub rulesets: Vec<String>,
}

/// What a table shows of a record. It is much cheaper than an [`Entry`].
pub struct Row {
    pub id: String,
    pub evidence_type: Option<String>,
    pub game: Option<String>,
    pub or_games: Vec<String>,
    pub date: Option<Date>,
    /// As the record names them.
    pub areas: Vec<String>,
    pub placement: Placement,
}

impl Catalogue {
    pub fn entry(&self, id: &str) -> Result<Entry> {
        Describer::of_entries(self)?.entry(self.number_of(id)?)
    }

    /// Reads the selection's records in order, one at a time.
    pub fn entries<'a>(
        &'a self,
        selection: &'a Selection,
    ) -> Result<impl Iterator<Item = Result<Entry>> + 'a> {
        let mut describer = Describer::of_entries(self)?;
        Ok(selection
            .numbers
            .iter()
            .map(move |&number| describer.entry(number)))
    }

    pub fn rows(&self, selection: &Selection) -> Result<Vec<Row>> {
        let mut describer = Describer::of_rows(self)?;
        selection
            .numbers
            .iter()
            .map(|&number| describer.row(number))
            .collect()
    }
}

/// The pages given for a citation, or else those that the record's content
/// cites. These are not stored, so that they follow corrections to either.
pub(super) fn pages(citation: &Citation, content: Option<&str>) -> Option<String> {
    let found = || cited_pages(content?, citation.source.work.as_ref()?);
    citation.pages.clone().or_else(found)
}

/// Works out each place and each game once.
struct Describer<'a> {
    store: &'a Store,
    gazetteer: Gazetteer,
    /// `None` for rows, which name no rulesets.
    by_game: Option<ByGame>,
    games: HashMap<Option<String>, GameFacts>,
}

/// What the records of one game share.
struct GameFacts {
    regions: Vec<String>,
    rulesets: Vec<String>,
    /// The named areas and the placement of each place, by its number.
    places: HashMap<i64, (Vec<String>, Placement)>,
}

impl Describer<'_> {
    fn of_entries(catalogue: &Catalogue) -> Result<Describer<'_>> {
        Ok(Describer {
            by_game: Some(catalogue.by_game(&catalogue.library()?)?),
            ..Describer::of_rows(catalogue)?
        })
    }

    fn of_rows(catalogue: &Catalogue) -> Result<Describer<'_>> {
        Ok(Describer {
            store: &catalogue.store,
            gazetteer: catalogue.gazetteer()?,
            by_game: None,
            games: HashMap::new(),
        })
    }

    fn entry(&mut self, number: i64) -> Result<Entry> {
        let (mut record, place) = self.store.record(number)?;
        for citation in &mut record.sources {
            citation.pages = pages(citation, record.content.as_deref());
            // Whose the link is matters only to the store.
            citation.own_url = false;
        }
        let facts = self.facts(&record.game, place)?;
        Ok(Entry {
            record,
            placement: facts.places[&place].1.clone(),
            rulesets: facts.rulesets.clone(),
        })
    }

    fn row(&mut self, number: i64) -> Result<Row> {
        let outline = self.store.outline(number)?;
        let facts = self.facts(&outline.game, outline.place)?;
        let (areas, placement) = facts.places[&outline.place].clone();
        Ok(Row {
            id: outline.id,
            evidence_type: outline.evidence_type,
            game: outline.game,
            or_games: outline.or_games,
            date: outline.date,
            areas,
            placement,
        })
    }

    /// The facts of a game, with this place among its places.
    fn facts(&mut self, game: &Option<String>, place: i64) -> Result<&GameFacts> {
        let facts = match self.games.entry(game.clone()) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(slot) => {
                let game = game.as_ref().map(|name| self.store.labels_of_game(name));
                let game = game.transpose()?.flatten().unwrap_or_default();
                let rulesets = (self.by_game.iter())
                    .flat_map(|all| all.rulesets_of(&game.name, &game.aliases));
                slot.insert(GameFacts {
                    rulesets: rulesets.map(|r| r.header.id.clone()).collect(),
                    regions: game.regions,
                    places: HashMap::new(),
                })
            }
        };
        if let Slot::Vacant(slot) = facts.places.entry(place) {
            let Place {
                areas, countries, ..
            } = self.store.place(place)?;
            let placement = self.gazetteer.place(&countries, &areas, &facts.regions);
            slot.insert((areas, placement));
        }
        Ok(facts)
    }
}
