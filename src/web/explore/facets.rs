//! The counts by which a search is narrowed.

use maud::{Markup, html};

use super::narrowing::{heading, narrowed};
use crate::catalogue::{Aspect, Facet, Facets, Period};
use crate::chart::period;
use crate::web::address::Address;
use crate::web::facets::{Count, group};

/// The filter's own field reaches the rest.
const MOST_LISTED: usize = 600;

/// `window` is the years that `search` already asks for.
pub fn draw(facets: &Facets, search: &Address, window: Period) -> Markup {
    let by = |aspect| {
        let count = |(name, count): (&str, usize)| Count {
            name: name.to_owned(),
            count,
            narrowed: narrowed(search, &Facet::Label(aspect, name.to_owned())),
        };
        let labels = facets.labels(aspect).into_iter().take(MOST_LISTED);
        group(heading(aspect), &Vec::from_iter(labels.map(count)))
    };
    let periods = period::eras().filter_map(|era| {
        let period = period::common(era, window)?;
        let facet = Facet::Years(period);
        Some(Count {
            name: period::name(period),
            count: Some(facets.count(&facet)).filter(|&count| count > 0)?,
            narrowed: narrowed(search, &facet),
        })
    });
    let periods = Vec::from_iter(periods);
    html! {
        nav.facets #narrow aria-label="Narrow the search" {
            (by(Aspect::Game))
            (by(Aspect::Region))
            (group("Period", &periods))
            @if !periods.is_empty() { p.note { "A date with an open end counts in every period on that side." } }
            (by(Aspect::Type))
        }
    }
}
