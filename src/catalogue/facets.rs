//! A selection at a glance, and the facets by which it is narrowed. One test
//! both counts a facet and narrows by it, so the two cannot differ.

use std::collections::BTreeMap;

use super::{Catalogue, Period, Result, Row, Selection};
use crate::evidence::date::Date;
use crate::evidence::place::{Circle, Point};

/// Unlike a filter's value it is taken exactly, and each further one narrows further.
#[derive(Clone, Debug, PartialEq)]
pub enum Facet {
    Label(Aspect, String),
    /// The record's dates reach into these years.
    Years(Period),
    Near(Circle),
    /// The record has no point, and names one of these areas.
    Areas(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Without its variants.
    Game,
    /// A subregion or a continent.
    Region,
    Type,
}

/// Every record of a selection, with its points.
pub struct Facets {
    pub records: Vec<(Row, Vec<Point>)>,
}

impl Aspect {
    fn labels(self, row: &Row) -> impl Iterator<Item = &str> {
        let (one, many) = match self {
            Aspect::Game => (row.game.as_deref(), &[][..]),
            Aspect::Region => (None, &row.placement.regions[..]),
            Aspect::Type => (row.evidence_type.as_deref(), &[][..]),
        };
        one.into_iter().chain(many.iter().copied())
    }
}

impl Facet {
    fn admits(&self, (row, points): &(Row, Vec<Point>)) -> bool {
        match self {
            Facet::Label(aspect, label) => aspect.labels(row).any(|own| own == label),
            Facet::Years(period) => row.date.as_ref().is_some_and(|date| reaches(date, *period)),
            Facet::Near(circle) => points.iter().any(|&point| circle.contains(point)),
            Facet::Areas(areas) => {
                points.is_empty() && row.areas.iter().any(|own| areas.contains(own))
            }
        }
    }
}

/// An open end reaches all on its side. A reversed range stands for the years
/// between its ends.
pub fn reaches(date: &Date, period: Period) -> bool {
    let (first, last) = match (date.start, date.end) {
        (None, None) => return false,
        (Some(a), Some(b)) => (Some(a.min(b)), Some(a.max(b))),
        open => open,
    };
    last.zip(period.from)
        .is_none_or(|(last, from)| last >= from)
        && first.zip(period.to).is_none_or(|(first, to)| first <= to)
}

impl Facets {
    pub fn count(&self, facet: &Facet) -> usize {
        self.records
            .iter()
            .filter(|record| facet.admits(record))
            .count()
    }

    /// Each label with its count, the commonest first.
    pub fn labels(&self, aspect: Aspect) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::new();
        for label in self.records.iter().flat_map(|(row, _)| aspect.labels(row)) {
            *counts.entry(label).or_insert(0) += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
    }
}

impl Catalogue {
    pub fn facets(&self, selection: &Selection) -> Result<Facets> {
        let rows = self.rows(selection)?.into_iter().zip(&selection.numbers);
        let records = rows.map(|(row, &number)| Ok((row, self.store.points(number)?)));
        Ok(Facets {
            records: records.collect::<Result<_>>()?,
        })
    }

    /// Those of a selection, in its order, that have every one of the facets.
    pub fn having(&self, mut selection: Selection, facets: &[Facet]) -> Result<Selection> {
        if !facets.is_empty() {
            let mut records = self.facets(&selection)?.records.into_iter();
            let has_all = |record| facets.iter().all(|facet| facet.admits(&record));
            selection
                .numbers
                .retain(|_| records.next().is_some_and(has_all));
        }
        Ok(selection)
    }
}
