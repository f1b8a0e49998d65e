//! Records counted by some key, with the earliest and the latest of each.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use serde::Serialize;

use super::mechanisms::vocabulary;
use super::wording::counted;
use super::{Catalogue, Filter, Noted, Result, Row, Selection};
use crate::evidence::date::{Century, Year};
use crate::evidence::place::country_name;
use crate::mistake::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Game,
    /// A subregion or a continent.
    Region,
    Country,
    Type,
    Mechanism,
    Century,
}

impl Key {
    pub const ALL: [Key; 6] = [
        Key::Game,
        Key::Region,
        Key::Country,
        Key::Type,
        Key::Mechanism,
        Key::Century,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Key::Game => "game",
            Key::Region => "region",
            Key::Country => "country",
            Key::Type => "type",
            Key::Mechanism => "mechanism",
            Key::Century => "century",
        }
    }

    /// What a record lacks if it has no value for this key.
    fn lack(self) -> &'static str {
        match self {
            Key::Game => "a game",
            Key::Region => "a region",
            Key::Country => "a country",
            Key::Type => "a type",
            Key::Mechanism => "claims that attest a mechanism",
            Key::Century => "a date with both ends",
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Key, String> {
        let found = Key::ALL.into_iter().find(|key| key.name() == name);
        found.ok_or_else(|| unknown("key", name, Key::ALL.map(Key::name)))
    }
}

/// Says what each record has for one key. It may have several values, or none.
pub struct Grouping {
    pub key: Key,
    /// By record, if that is the key.
    mechanisms: HashMap<String, Vec<String>>,
}

impl Grouping {
    pub fn values(&self, row: &Row) -> Vec<String> {
        let owned = |values: &[&str]| values.iter().map(|&value| value.to_owned()).collect();
        match self.key {
            Key::Game => row.game.iter().cloned().collect(),
            Key::Type => row.evidence_type.iter().cloned().collect(),
            Key::Region => owned(&row.placement.regions),
            Key::Country => {
                let names = row
                    .placement
                    .countries
                    .iter()
                    .map(|code| country_name(code).unwrap_or(code));
                owned(&Vec::from_iter(names))
            }
            Key::Mechanism => self.mechanisms.get(&row.id).cloned().unwrap_or_default(),
            Key::Century => shares(row)
                .map(|(century, _)| century.to_string())
                .collect(),
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Group {
    pub key: String,
    pub records: usize,
    /// The record with the first year that any of their dates names, and the last.
    pub earliest: Option<Dated>,
    pub latest: Option<Dated>,
    #[serde(flatten)]
    pub century: Option<Weight>,
}

#[derive(Debug, Serialize)]
pub struct Dated {
    pub id: String,
    pub year: Year,
}

#[derive(Debug, Serialize)]
pub struct Weight {
    pub start_year: Year,
    pub end_year: Year,
    /// Each record weighs 1, spread evenly over its years (aoristic analysis).
    pub weight: f64,
}

/// A group as a row of a table.
#[derive(Serialize)]
pub struct Flat<'g> {
    key: &'g str,
    records: usize,
    earliest_id: Option<&'g str>,
    earliest_year: Option<Year>,
    latest_id: Option<&'g str>,
    latest_year: Option<Year>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_year: Option<Year>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_year: Option<Year>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

impl Group {
    pub fn flat(&self) -> Flat<'_> {
        let (earliest, latest, century) = (
            self.earliest.as_ref(),
            self.latest.as_ref(),
            self.century.as_ref(),
        );
        Flat {
            key: &self.key,
            records: self.records,
            earliest_id: earliest.map(|one| one.id.as_str()),
            earliest_year: earliest.map(|one| one.year),
            latest_id: latest.map(|one| one.id.as_str()),
            latest_year: latest.map(|one| one.year),
            start_year: century.map(|one| one.start_year),
            end_year: century.map(|one| one.end_year),
            weight: century.map(|one| one.weight),
        }
    }

    fn add(&mut self, row: &Row) {
        self.records += 1;
        let years = || {
            row.date
                .iter()
                .flat_map(|date| [date.start, date.end])
                .flatten()
        };
        let dated = |year| {
            Some(Dated {
                id: row.id.clone(),
                year,
            })
        };
        if let Some(first) = years().min().filter(|&first| {
            self.earliest
                .as_ref()
                .is_none_or(|other| first < other.year)
        }) {
            self.earliest = dated(first);
        }
        if let Some(last) = years()
            .max()
            .filter(|&last| self.latest.as_ref().is_none_or(|other| last > other.year))
        {
            self.latest = dated(last);
        }
    }
}

/// Each century that a closed date reaches into, with its share of the years.
/// A reversed range stands for the years between its ends.
fn shares(row: &Row) -> impl Iterator<Item = (Century, f64)> {
    let ends = row.date.as_ref().and_then(|date| date.start.zip(date.end));
    ends.into_iter()
        .flat_map(|(a, b)| Century::shares(a.min(b), a.max(b)))
}

impl Catalogue {
    /// By mechanism, only those that the filter names, if it names any.
    pub fn grouping(&self, key: Key, filter: &Filter) -> Result<Grouping> {
        let mut mechanisms: HashMap<String, Vec<String>> = HashMap::new();
        if key == Key::Mechanism {
            let mut all = vocabulary(&self.library()?)?;
            if !filter.mechanisms.is_empty() {
                all = super::mechanisms::called(&filter.mechanisms, all)?;
            }
            for one in all {
                for record in one.records {
                    mechanisms.entry(record).or_default().push(one.id.clone());
                }
            }
        }
        Ok(Grouping { key, mechanisms })
    }

    /// Centuries come in order, and other groups the largest first.
    pub fn summary(&self, filter: &Filter, key: Key) -> Result<Noted<Vec<Group>>> {
        self.summary_of(self.select(filter)?, filter, key)
    }

    /// The same of any selection, for which `filter` was among the tests.
    pub fn summary_of(
        &self,
        selection: Noted<Selection>,
        filter: &Filter,
        key: Key,
    ) -> Result<Noted<Vec<Group>>> {
        let Noted { found, mut notes } = selection;
        let rows = self.rows(&found)?;
        let (groups, mut counts) = match key {
            Key::Century => by_century(&rows),
            _ => by_value(&rows, &self.grouping(key, filter)?),
        };
        let mut tell = |count: usize, words: &str| {
            notes.extend((count > 0).then(|| format!("{} {words}", counted(count, "record"))))
        };
        tell(
            counts.iter().filter(|&&count| count == 0).count(),
            &format!("left out for lack of {}", key.lack()),
        );
        counts.retain(|&count| count > 1 && key != Key::Century);
        tell(
            counts.len(),
            &format!("counted under more than one {}", key.name()),
        );
        let inferred = rows
            .iter()
            .filter(|row| key == Key::Region && row.placement.inferred);
        tell(
            inferred.count(),
            "placed only by the game's region (inferred)",
        );
        Ok(Noted {
            found: groups,
            notes,
        })
    }
}

/// The groups, and the number of them that each record is in.
fn by_value(rows: &[Row], grouping: &Grouping) -> (Vec<Group>, Vec<usize>) {
    let (mut groups, mut counts) = (BTreeMap::<String, Group>::new(), Vec::new());
    for row in rows {
        let values = grouping.values(row);
        counts.push(values.len());
        for value in values {
            groups.entry(value).or_default().add(row);
        }
    }
    let mut groups = Vec::from_iter(
        groups
            .into_iter()
            .map(|(key, group)| Group { key, ..group }),
    );
    groups.sort_by_key(|group| std::cmp::Reverse(group.records));
    (groups, counts)
}

fn by_century(rows: &[Row]) -> (Vec<Group>, Vec<usize>) {
    let (mut groups, mut counts) = (BTreeMap::<Century, (Group, f64)>::new(), Vec::new());
    for row in rows {
        counts.push(shares(row).count());
        for (century, share) in shares(row) {
            let (group, weight) = groups.entry(century).or_default();
            group.add(row);
            *weight += share;
        }
    }
    let group = |(century, (group, weight)): (Century, (Group, f64))| Group {
        key: century.to_string(),
        century: Some(Weight {
            start_year: century.first(),
            end_year: century.last(),
            weight,
        }),
        ..group
    };
    (groups.into_iter().map(group).collect(), counts)
}
