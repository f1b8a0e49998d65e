//! The rulesets that fit a record, with how near each is in place and time.

use std::collections::HashMap;

use super::{Catalogue, Filter, Noted, Result};
use crate::check::{Fit, Library, ranks};
use crate::evidence::claim::Claim;
use crate::evidence::date::Year;
use crate::evidence::place::{Gazetteer, Point};
use crate::evidence::record::Record;

/// In ordering ties, a year apart counts as much as this many kilometres.
const KM_PER_YEAR: f64 = 2.0;

pub struct Candidate {
    pub fit: Fit,
    /// Ties share one.
    pub rank: usize,
    /// From the record to the nearest that the ruleset is built from.
    pub km: Option<f64>,
    pub years: Option<u32>,
}

/// Where and when a record is from, as far as can be told.
struct Origin {
    points: Vec<Point>,
    years: Option<(Year, Year)>,
}

impl Catalogue {
    /// The record's claims, and the rulesets that pass the filter and of which
    /// any claim holds. The best come first, and among equals the nearest.
    pub fn fit(
        &self,
        library: &Library,
        record: &Record,
        filter: &Filter,
    ) -> Result<(Vec<Claim>, Noted<Vec<Candidate>>)> {
        let Noted { found, notes } = self.rulesets(library, filter)?;
        let (claims, gazetteer) = (library.claims(record), self.gazetteer()?);
        let mut centres = HashMap::new();
        let here = Origin::of(record, &gazetteer, &mut centres);
        let mut all = Vec::new();
        for fit in library.fits(&claims, &found)? {
            let mut theirs = Vec::new();
            for id in &fit.game.ruleset.header.records {
                if let Ok(number) = self.number_of(id) {
                    theirs.push(Origin::of(
                        &self.store.record(number)?.0,
                        &gazetteer,
                        &mut centres,
                    ));
                }
            }
            let apart = theirs
                .iter()
                .map(|there| (here.km_to(there), here.years_to(there)));
            let (km, years) = apart
                .min_by(|a, b| remoteness(*a).total_cmp(&remoteness(*b)))
                .unwrap_or_default();
            all.push(Candidate {
                fit,
                rank: 0,
                km,
                years,
            });
        }
        let far = |one: &Candidate| remoteness((one.km, one.years));
        all.sort_by(|a, b| {
            a.fit
                .score()
                .cmp(&b.fit.score())
                .then(far(a).total_cmp(&far(b)))
        });
        let ranks = ranks(all.iter().map(|one| &one.fit));
        all.iter_mut()
            .zip(ranks)
            .for_each(|(one, rank)| one.rank = rank);
        Ok((claims, Noted { found: all, notes }))
    }
}

/// What is not known is taken as far: half the world, or five thousand years.
fn remoteness((km, years): (Option<f64>, Option<u32>)) -> f64 {
    km.unwrap_or(20_000.0) + KM_PER_YEAR * f64::from(years.unwrap_or(5_000))
}

impl Origin {
    /// A record with no point stands at the centre of each of its areas.
    fn of(
        record: &Record,
        gazetteer: &Gazetteer,
        centres: &mut HashMap<String, Option<Point>>,
    ) -> Origin {
        let mut points = record.points.clone();
        if points.is_empty() {
            let centre = |area: &String| {
                *centres
                    .entry(area.clone())
                    .or_insert_with(|| gazetteer.centre(area))
            };
            points.extend(record.areas.iter().filter_map(centre));
        }
        let years = || {
            record
                .date
                .iter()
                .flat_map(|date| [date.start, date.end])
                .flatten()
        };
        Origin {
            points,
            years: years().min().zip(years().max()),
        }
    }

    fn km_to(&self, other: &Origin) -> Option<f64> {
        let pairs = self
            .points
            .iter()
            .flat_map(|a| other.points.iter().map(|&b| a.km_to(b)));
        pairs.min_by(f64::total_cmp)
    }

    fn years_to(&self, other: &Origin) -> Option<u32> {
        let ((first, last), (their_first, their_last)) = self.years.zip(other.years)?;
        let gap = first.max(their_first).astronomical() - last.min(their_last).astronomical();
        Some(gap.max(0) as u32)
    }
}
