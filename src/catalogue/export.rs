//! A selection on its way out, as a table, a layer, a package or a list of sources.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Catalogue, Selection};
use crate::cite::Cited;
use crate::evidence::attachment::Attachment;
use crate::evidence::contribution::Contribution;
use crate::evidence::game::Game;
use crate::evidence::source::Source;
use crate::export::csv::{self, Columns, Table};
use crate::export::geojson::Layer;
use crate::export::package::{Contents, Credit, Package, RuleBasis};
use crate::export::quotation::Quoting;
use crate::export::{Entry, json};

/// A catalogue is one snapshot, so every pass over the records agrees.
pub struct Exporter<'a> {
    pub catalogue: &'a Catalogue,
    pub selection: &'a Selection,
    /// Whether other people's sentences go out too.
    pub quotations: bool,
}

/// What a package holds besides its records.
pub enum Scope {
    /// Also whatever no record uses.
    Everything,
    /// What the records use.
    Selection,
    /// The changes, which are all that an import takes of it.
    Changes(Box<Contribution>),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Catalogue(#[from] super::Error),
    #[error("{0}")]
    Output(#[from] io::Error),
}

type Result<T = ()> = std::result::Result<T, Error>;

type Games = BTreeMap<String, Game>;

/// By digest, since records may share a picture.
type Pictures = BTreeMap<String, Attachment>;

fn by_digest(attachment: &Attachment) -> (String, Attachment) {
    (attachment.sha256.clone(), attachment.clone())
}

/// Those of the records that are not removed.
fn attachments(changes: &Contribution) -> Pictures {
    let records = changes
        .records
        .iter()
        .filter_map(|record| match record.removed {
            true => record.into.as_ref(),
            false => Some(&record.value),
        });
    records
        .flat_map(|record| &record.attachments)
        .map(by_digest)
        .collect()
}

impl Exporter<'_> {
    /// The sources that the records cite, each once.
    pub fn sources(&self) -> Result<Vec<Source>> {
        let mut cited = Cited::default();
        self.each(&Games::new(), |entry| {
            entry
                .record
                .sources
                .iter()
                .for_each(|citation| cited.add(&citation.source));
            Ok(())
        })?;
        Ok(cited.into_sources())
    }

    /// Gives the ids of the records that are too long for Excel.
    pub fn write_csv(&self, out: impl Write) -> Result<Vec<String>> {
        let mut table = Table::new(out, self.columns()?)?;
        let mut overlong = Vec::new();
        self.each(&self.games()?, |entry| {
            overlong.extend(csv::overflows_excel(entry.record).then(|| entry.record.id.clone()));
            table.push(entry)
        })?;
        table.finish()?;
        Ok(overlong)
    }

    pub fn write_json(&self, out: impl Write) -> Result {
        let mut array = json::Array::new(out);
        self.each(&self.games()?, |entry| array.push(&json::record(entry)))?;
        array.finish()?;
        Ok(())
    }

    pub fn write_geojson(&self, out: impl Write) -> Result {
        let mut layer = Layer::new(out)?;
        self.each(&self.games()?, |entry| layer.push(entry))?;
        Ok(layer.finish()?)
    }

    /// One file, with the pictures in it.
    pub fn write_changes(&self, changes: Contribution, mut out: impl Write) -> Result {
        let mut changes = self.as_wanted(changes);
        let mut pictures = Vec::new();
        for attachment in attachments(&changes).values() {
            pictures.push(BASE64_STANDARD.encode(self.catalogue.picture(attachment)?));
        }
        changes.pictures = pictures;
        serde_json::to_writer_pretty(&mut out, &changes).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }

    pub fn write_package(&self, path: &Path, scope: Scope, credit: Credit) -> Result {
        let mut package = Package::create(path, self.columns()?, credit)?;
        let games = self.games()?;
        let (mut named, mut linked, mut claimants) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let (mut cited, mut pictures) = (BTreeSet::new(), Pictures::new());
        self.each(&games, |entry| {
            named.extend(entry.record.games().cloned());
            cited.extend(entry.record.sources.iter().map(|c| c.source.key.clone()));
            pictures.extend(entry.record.attachments.iter().map(by_digest));
            linked.extend(entry.rulesets.iter().cloned());
            claimants.insert(entry.record.id.clone());
            package.push(entry)
        })?;
        let whole = matches!(scope, Scope::Everything);
        let changes = match scope {
            Scope::Changes(changes) => Some(self.as_wanted(*changes)),
            _ => None,
        };
        pictures.extend(changes.iter().flat_map(attachments));
        for attachment in pictures.values() {
            package.add_picture(attachment, &self.catalogue.picture(attachment)?)?;
        }
        let library = self.catalogue.library()?;
        let mut rulesets = Vec::from_iter(library.rulesets());
        rulesets.retain(|one| linked.contains(&one.header.id) || (whole && !one.is_bundled));
        claimants.extend(rulesets.iter().flat_map(|one| one.header.records.clone()));
        if whole {
            claimants.extend(
                self.catalogue
                    .stored_claims()?
                    .into_iter()
                    .map(|claim| claim.record),
            );
        }
        let texts = rulesets
            .iter()
            .map(|one| one.ruleset())
            .collect::<std::result::Result<Vec<_>, _>>();
        let texts = texts.map_err(super::Error::from)?;
        let mut bases = Vec::new();
        for listed in &rulesets {
            let mut profile = library.profile(listed).map_err(super::Error::from)?;
            bases.extend(profile.rules.into_iter().map(|(rule, basis)| RuleBasis {
                ruleset: &listed.header.id,
                open: profile.open.remove(&rule).unwrap_or_default(),
                basis: basis.name(),
                rule,
            }));
        }
        let claims = claimants
            .iter()
            .flat_map(|record| library.written_claims(record));
        let games = games
            .into_values()
            .filter(|game| whole || named.contains(&game.name));
        let sources = self
            .catalogue
            .store
            .sources()
            .map_err(super::Error::from)?
            .into_iter();
        Ok(package.finish(&Contents {
            sources: sources
                .filter(|source| whole || cited.contains(&source.key))
                .map(|source| self.as_wanted(source))
                .collect(),
            games: games.map(|game| self.as_wanted(game)).collect(),
            areas: self.catalogue.stored_areas()?,
            periods: self.catalogue.stored_periods()?,
            claims: claims.map(|claim| self.as_wanted(claim)).collect(),
            rulesets: texts
                .iter()
                .map(|one| (one.header.id.as_str(), &*one.text))
                .collect(),
            bases,
            changes,
            has_quotations: self.quotations,
        })?)
    }

    fn games(&self) -> Result<Games> {
        let games = self.catalogue.all_games()?.into_iter();
        Ok(games.map(|game| (game.name.clone(), game)).collect())
    }

    fn columns(&self) -> Result<Columns> {
        let mut columns = Columns::default();
        self.each(&Games::new(), |entry| {
            columns.admit(entry.record);
            Ok(())
        })?;
        Ok(columns)
    }

    fn each(&self, games: &Games, mut visit: impl FnMut(&Entry) -> io::Result<()>) -> Result {
        for entry in self.catalogue.entries(self.selection)? {
            let entry = entry?;
            let record = self.as_wanted(entry.record);
            visit(&Entry {
                game: record.game.as_ref().and_then(|name| games.get(name)),
                record: &record,
                placement: &entry.placement,
                rulesets: &entry.rulesets,
            })?;
        }
        Ok(())
    }

    fn as_wanted<T: Quoting>(&self, mut thing: T) -> T {
        if !self.quotations {
            thing.drop_quotations();
        }
        thing
    }
}
