//! What `cite`'s arguments name: records, sources and reconstructions.

use crate::catalogue::{self, Catalogue, Filter, Selection};
use crate::check::reconstruction;
use crate::cite::{Cited, record_source};
use crate::cli::catalogue::{heed, terminal};
use crate::cli::failure::Failure;
use crate::cli::games::Holdings;
use crate::cli::{Context, Outcome};
use crate::evidence::source::{Citation, Source};
use crate::evidence::text::nearest;
use crate::rules::{Choice, Game};

/// What the user asked to cite.
pub struct Request {
    pub ids: Vec<String>,
    pub choices: Vec<Choice>,
    pub filter: Filter,
    /// The records are cited themselves, in place of their sources.
    pub themselves: bool,
}

pub struct Subjects {
    request: Request,
    /// Bundled rulesets are cited without a catalogue.
    records: Option<(Catalogue, Selection)>,
    /// What is cited without a record: reconstructions, and sources by key.
    named: Vec<Source>,
}

impl Subjects {
    pub fn find(context: &Context, request: Request) -> Outcome<Subjects> {
        let (mut named, others) = reconstructions(context, &request)?;
        let mut records = None;
        if request.ids.is_empty() {
            let catalogue = context.catalogue()?;
            let selection = heed(catalogue.select(&request.filter)?);
            records = Some((catalogue, selection));
        } else if !others.is_empty() {
            let catalogue = context.catalogue()?;
            let ids = record_ids(others, &catalogue, &mut named)?;
            let selection = heed(catalogue.select_ids(&ids, &request.filter)?);
            records = Some((catalogue, selection));
        }
        Ok(Subjects {
            request,
            records,
            named,
        })
    }

    /// Each source once. With no ids and no filter, also those that no record cites.
    pub fn sources(&self) -> Outcome<Vec<Source>> {
        let Request {
            ids,
            filter,
            themselves,
            ..
        } = &self.request;
        if let Some((catalogue, _)) = self
            .records
            .as_ref()
            .filter(|_| ids.is_empty() && !themselves)
        {
            let mut cited = Cited::default();
            for counted in catalogue.sources(filter)?.found {
                let (source, mut links) = (counted.source, counted.links);
                links.extend(links.is_empty().then_some(None));
                for link in links {
                    let url = link.or_else(|| source.url.clone());
                    cited.add(&Source {
                        url,
                        ..source.clone()
                    });
                }
            }
            return Ok(cited.into_sources());
        }
        let mut cited = Cited::default();
        self.each_citation(|_, citation| cited.add(&citation.source))?;
        Ok(cited.into_sources())
    }

    /// Each citation, with the id of the record that makes it.
    pub fn citations(&self) -> Outcome<Vec<(Option<String>, Citation)>> {
        let mut citations = Vec::new();
        self.each_citation(|id, citation| citations.push((id.map(str::to_owned), citation)))?;
        Ok(citations)
    }

    fn each_citation(&self, mut visit: impl FnMut(Option<&str>, Citation)) -> Outcome {
        if let Some((catalogue, selection)) = &self.records {
            for entry in catalogue.entries(selection)? {
                let record = entry?.record;
                if self.request.themselves {
                    visit(None, record_source(&record).into());
                    continue;
                }
                let id = &record.id;
                if record.sources.is_empty() && !self.request.ids.is_empty() {
                    terminal::note(format_args!(
                        "{id} cites no source; --records cites the record"
                    ));
                }
                for citation in record.sources {
                    visit(Some(id), citation);
                }
            }
        }
        for source in &self.named {
            visit(None, source.clone().into());
        }
        Ok(())
    }
}

/// The citations of the ids that are rulesets, and the other ids. With a
/// reading, a record's id stands for its ruleset.
fn reconstructions(context: &Context, request: &Request) -> Outcome<(Vec<Source>, Vec<String>)> {
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    let holdings = Holdings::open(context)?;
    // A record's id may look like a path: `1928,1009/378`.
    let is_record = |id| {
        holdings
            .catalogue
            .as_ref()
            .is_some_and(|c| c.entry(id).is_ok())
    };
    for id in &request.ids {
        let ruleset = match request.choices.is_empty() {
            true if is_record(id) => None,
            true => holdings.ruleset_if_any(id)?,
            false => Some(holdings.ruleset(context, id)?),
        };
        match ruleset {
            Some(ruleset) => {
                sources.push(reconstruction(&Game::new(ruleset, &request.choices)?).source())
            }
            None => others.push(id.clone()),
        }
    }
    Ok((sources, others))
}

/// The ids that are records'. Any other must be the key of a source.
fn record_ids(
    ids: Vec<String>,
    catalogue: &Catalogue,
    keyed: &mut Vec<Source>,
) -> Outcome<Vec<String>> {
    let mut records = Vec::new();
    for id in ids {
        match catalogue.entry(&id) {
            Ok(_) => records.push(id),
            Err(catalogue::Error::Unknown { nearest, .. }) => {
                keyed.push(source(id, nearest, catalogue)?)
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(records)
}

/// The source of this key. `near` has the records' ids that it may be a slip for.
fn source(key: String, mut near: Vec<String>, catalogue: &Catalogue) -> Outcome<Source> {
    if let Some(source) = catalogue.current(&key)? {
        return Ok(source);
    }
    let all = catalogue.sources(&Filter::default())?.found;
    let sources = || all.iter().map(|counted| &counted.source);
    let library = catalogue.library()?;
    let rulesets = library
        .rulesets()
        .iter()
        .map(|listed| listed.header.id.as_str());
    let names = sources()
        .filter_map(|source| source.key.as_deref())
        .chain(rulesets);
    near.extend(nearest(&key, names).map(str::to_owned));
    Err(Failure::from(catalogue::Error::Unknown {
        noun: "record, source or ruleset",
        name: key,
        nearest: near,
    }))
}
