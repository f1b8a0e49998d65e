//! Mechanisms: which rulesets have each, and which records attest it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Serialize;

use super::error::suggest;
use super::names::nearest;
use super::{Catalogue, Error, Filter, Noted, Result};
use crate::check::Library;
use crate::evidence::field::distinct;
use crate::evidence::text::{fold, quoted};
use crate::store::Condition;

#[derive(Debug, Serialize)]
pub struct Mechanism {
    pub id: String,
    pub text: String,
    /// Whatever their basis for it.
    pub rulesets: Vec<String>,
    /// Those whose own claims attest it.
    pub records: Vec<String>,
}

/// Every mechanism that some ruleset has, by id.
pub(super) fn vocabulary(library: &Library) -> Result<Vec<Mechanism>> {
    let mut all: BTreeMap<String, (String, Vec<String>, BTreeSet<String>)> = BTreeMap::new();
    for (listed, profile) in library.rulesets().iter().zip(library.profiles()?) {
        for one in profile.mechanisms {
            let (_, rulesets, records) =
                all.entry(one.id)
                    .or_insert((one.text, Vec::new(), BTreeSet::new()));
            if rulesets.last() != Some(&listed.header.id) {
                rulesets.push(listed.header.id.clone());
            }
            records.extend(one.records);
        }
    }
    let mechanism = |(id, (text, rulesets, records))| Mechanism {
        id,
        text,
        rulesets,
        records: Vec::from_iter(records),
    };
    Ok(all.into_iter().map(mechanism).collect())
}

/// Those of these names, each an id or its words.
pub(super) fn called(names: &[String], mut all: Vec<Mechanism>) -> Result<Vec<Mechanism>> {
    let is_called = |one: &Mechanism, name: &String| fold(&one.id) == fold(name);
    if let Some(name) = names
        .iter()
        .find(|name| !all.iter().any(|one| is_called(one, name)))
    {
        let ids = || all.iter().map(|one| one.id.as_str());
        let holding = ids().filter(|id| fold(id).contains(&fold(name))).take(5);
        let near = distinct(
            nearest(name, ids())
                .into_iter()
                .chain(holding.map(str::to_owned)),
        );
        let mend = Some(suggest(&near)).filter(|mend| !mend.is_empty());
        let mend = mend.unwrap_or_else(|| "; `ludarium mechanisms` lists them".to_owned());
        return Err(Error::Refused(format!(
            "there is no mechanism {}{mend}",
            quoted(name)
        )));
    }
    all.retain(|one| names.iter().any(|name| is_called(one, name)));
    Ok(all)
}

fn plain_name(id: &str, text: &str) -> String {
    format!("{}: {text}", id.replace('-', " "))
}

/// What [`Catalogue::mechanism_names`] has for one record, without reading every profile.
pub(super) fn attested_by(library: &Library, record: &str) -> Result<Vec<String>> {
    let mut names = BTreeMap::new();
    for listed in library.citing(record) {
        for one in library.profile(listed)?.mechanisms {
            if one.records.contains(record) {
                names.insert(one.id.clone(), plain_name(&one.id, &one.text));
            }
        }
    }
    Ok(names.into_values().collect())
}

impl Catalogue {
    /// For each record, the plain names of the mechanisms that it attests.
    pub(super) fn mechanism_names(&self) -> Result<HashMap<String, Vec<String>>> {
        let mut names = HashMap::<_, Vec<_>>::new();
        for one in vocabulary(&self.library()?)? {
            let name = plain_name(&one.id, &one.text);
            for record in one.records {
                names.entry(record).or_default().push(name.clone());
            }
        }
        Ok(names)
    }

    /// The most widely attested first, each with its records that pass the
    /// filter, oldest first. With a filter, only those that such a record or its
    /// ruleset has.
    pub fn mechanisms(&self, filter: &Filter) -> Result<Noted<Vec<Mechanism>>> {
        let library = self.library()?;
        let mut all = vocabulary(&library)?;
        let attesting =
            BTreeSet::from_iter(all.iter().flat_map(|one| &one.records).map(String::as_str));
        let sieve = self.sieve(filter)?;
        let condition = Condition::ids(&Vec::from_iter(attesting)).and(sieve.passes.clone());
        let mut order = BTreeMap::new();
        for number in self.store.select_by_date(&condition)? {
            order.insert(self.store.outline(number)?.id, order.len());
        }
        let rulesets = (!filter.is_empty())
            .then(|| self.rulesets(&library, filter))
            .transpose()?;
        let rulesets = rulesets.map(|noted| {
            HashSet::<_>::from_iter(noted.found.into_iter().map(|one| &one.header.id))
        });
        for one in &mut all {
            one.records.retain(|id| order.contains_key(id));
            one.records.sort_by_key(|id| order[id]);
            one.rulesets
                .retain(|id| rulesets.as_ref().is_none_or(|passing| passing.contains(id)));
        }
        all.retain(|one| !(one.records.is_empty() && one.rulesets.is_empty()));
        all.sort_by_key(|one| std::cmp::Reverse(one.records.len()));
        self.noted(&sieve, all)
    }
}
