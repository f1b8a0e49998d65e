//! The records that an address asks for: a query, the command line's filters,
//! and the facets that have been clicked.

use super::narrowing;
use crate::catalogue::{Catalogue, Facet, Filter, Noted, Period, Query, Selection};
use crate::chart::period;
use crate::evidence::text::quoted;
use crate::web::address::Address;
use crate::web::problem::{Answer, Problem};

const FLAGS: [&str; 2] = ["within", "playable"];
const PARAMETERS: [&str; 13] = [
    "q",
    "game",
    "category",
    "mechanism",
    "region",
    "near",
    "from",
    "to",
    "within",
    "type",
    "source",
    "min-confidence",
    "playable",
];

pub struct Search {
    /// Of the first page of its matches, with no blank parameter.
    pub address: Address,
    pub query: Option<Query>,
    pub filter: Filter,
    pub facets: Vec<Facet>,
}

impl Search {
    /// `others` are the parameters that the page takes besides.
    pub fn read(address: &Address, others: &[&str]) -> Answer<Search> {
        address.allow(&[&PARAMETERS[..], &narrowing::PARAMETERS, others].concat())?;
        let filter = Filter {
            mechanisms: address.values("mechanism")?,
            games: address.values("game")?,
            categories: address.values("category")?,
            regions: address.values("region")?,
            near: address.value("near")?,
            from: address.value("from")?,
            to: address.value("to")?,
            within: address.flag("within")?,
            types: address.values("type")?,
            sources: address.values("source")?,
            min_confidence: address.number("min-confidence", 0, 100)?.map(|n| n as u8),
            playable: address.flag("playable")?,
        };
        check_dates(&filter).map_err(Problem::bad)?;
        let mut tidy = address.at("/").keeping(|name, value| {
            !others.contains(&name) && !FLAGS.contains(&name) && !value.trim().is_empty()
        });
        for (flag, is_set) in FLAGS.into_iter().zip([filter.within, filter.playable]) {
            tidy = tidy.and_each(flag, is_set.then_some("yes"));
        }
        Ok(Search {
            address: tidy,
            query: address.text("q")?.map(Query::parse),
            filter,
            facets: narrowing::read_all(address)?,
        })
    }

    /// What it asks for besides its filter, in words that follow "Records".
    pub fn besides(&self) -> Vec<String> {
        let query = self
            .address
            .all("q")
            .map(|words| format!("matching “{words}”"));
        query
            .chain(self.facets.iter().map(narrowing::clause))
            .collect()
    }

    /// The years that it asks for.
    pub fn window(&self) -> Answer<Period> {
        let narrow = |window, facet: &Facet| match facet {
            Facet::Years(years) => period::common(window, *years).unwrap_or(window),
            _ => window,
        };
        let filtered = self.filter.period()?.unwrap_or(period::ALL_TIME);
        Ok(self.facets.iter().fold(filtered, narrow))
    }

    /// With a query, the first `ranked` are the best. Without, the oldest come first.
    pub fn run(&self, catalogue: &Catalogue, ranked: usize) -> Answer<Noted<Selection>> {
        // Facets may leave out any number of the best.
        let ranked = if self.facets.is_empty() {
            ranked
        } else {
            usize::MAX
        };
        let mut noted = match &self.query {
            Some(query) => catalogue.search(query, &self.filter, ranked)?,
            None => catalogue.select(&self.filter)?,
        };
        if !self.facets.is_empty() {
            noted.found = catalogue.having(noted.found, &self.facets)?;
            noted
                .notes
                .iter_mut()
                .for_each(|note| note.insert_str(0, "before narrowing: "));
        }
        if self.query.as_ref().is_some_and(Query::is_empty) {
            noted.notes.push("the query has no words".to_owned());
        }
        Ok(noted)
    }
}

/// The catalogue would refuse the same, but in the words of the command line.
fn check_dates(filter: &Filter) -> Result<(), String> {
    let open = |field: &str, text: &str, other: &str| {
        let text = quoted(text);
        Err(format!(
            "the date in “{field}”, {text}, is open on that side: did you mean “{other}”?"
        ))
    };
    match (&filter.from, &filter.to) {
        (None, None) if filter.within => {
            Err("“Wholly within those dates” needs a date in “From” or “To”".to_owned())
        }
        (Some(from), _) if from.start.is_none() => open("From", &from.text, "To"),
        (_, Some(to)) if to.end.is_none() => open("To", &to.text, "From"),
        (Some(from), Some(to)) if from.start > to.end => Err(format!(
            "the date in “From”, {}, is later than the one in “To”, {}",
            quoted(&from.text),
            quoted(&to.text)
        )),
        _ => Ok(()),
    }
}
