//! The matches on a map and on a timeline. Each dot and bar narrows the search.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::narrowing::narrowed;
use crate::catalogue::{Facet, Facets, Period};
use crate::chart::cluster::clusters;
use crate::chart::map::{Find, project};
use crate::chart::period;
use crate::chart::timeline::Timeline;
use crate::evidence::date::Date;
use crate::evidence::place::{Gazetteer, Point};
use crate::web::address::{Address, LONGEST_VALUE};
use crate::web::layout::{counted, thousands};
use crate::web::map::{self, Ring};

/// In pixels. Widths are in hundredths, so that the lettering never shrinks.
const TALLEST: f64 = 64.0;
const BASE: f64 = 82.0;

pub fn places(facets: &Facets, search: &Address, gazetteer: &Gazetteer) -> Markup {
    let finds = facets.records.iter().flat_map(|(row, points)| {
        let (record, game) = (row.id.as_str(), row.game.as_deref());
        points.iter().map(move |&point| Find {
            record,
            game,
            point,
        })
    });
    let unmapped = facets
        .records
        .iter()
        .filter(|(_, points)| points.is_empty());
    let unmapped = Vec::from_iter(unmapped.map(|(row, _)| &row.areas));
    let in_areas = unmapped.iter().filter(|areas| !areas.is_empty()).count();
    let areas = BTreeSet::from_iter(unmapped.iter().copied().flatten());
    let areas = areas
        .into_iter()
        .filter_map(|area| Some((area.as_str(), gazetteer.centre(area)?)));
    let rings = rings(&Vec::from_iter(areas), facets, search);
    html! {
        figure {
            (map::draw(&Vec::from_iter(finds), &rings, |circle| narrowed(search, &Facet::Near(circle))))
            figcaption {
                (thousands(facets.records.len() - unmapped.len())) " on the map; "
                @if in_areas > 0 { (thousands(in_areas)) " with a named area but no coordinates; " }
                (thousands(unmapped.len() - in_areas)) " with no place. A larger dot has more records."
                @if !rings.is_empty() { " A ring is the rough middle of a named area." }
            }
        }
    }
}

fn rings(areas: &[(&str, Point)], facets: &Facets, search: &Address) -> Vec<Ring> {
    let points = Vec::from_iter(areas.iter().map(|&(_, point)| project(point)));
    let rings = clusters(&points, usize::MAX).into_iter().map(|cluster| {
        // As many as an address can hold.
        let mut length = 0;
        let names = cluster.members.iter().map(|&area| areas[area].0.to_owned());
        let names = Vec::from_iter(names.take_while(|name| {
            length += name.len() + 1;
            length <= LONGEST_VALUE
        }));
        let (named, facet) = (names.join(", "), Facet::Areas(names));
        Ring {
            point: areas[cluster.members[0]].1,
            levels: cluster.levels,
            label: format!(
                "{}: somewhere in {named}",
                counted(facets.count(&facet), "record")
            ),
            href: narrowed(search, &facet),
        }
    });
    rings.collect()
}

/// `window` is the years that `search` already asks for.
pub fn dates(facets: &Facets, search: &Address, window: Period) -> Markup {
    let dates = facets
        .records
        .iter()
        .filter_map(|(row, _)| row.date.as_ref());
    let dates: Vec<&Date> = dates.filter(|date| date.has_years()).collect();
    let timeline = Timeline::new(&dates, window);
    html! {
        figure {
            @if let Some(timeline) = &timeline { (bars(timeline, search)) }
            figcaption {
                (thousands(dates.len())) " dated; " (thousands(facets.records.len() - dates.len())) " with no date. "
                @if let Some(timeline) = &timeline {
                    "A bar spans " (counted(timeline.span as usize, "year"))
                    ", and counts each record whose dates reach into it."
                }
            }
        }
    }
}

fn bars(timeline: &Timeline, search: &Address) -> Markup {
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let width = 1.0 / timeline.bars.len() as f64;
    let most = timeline.bars.iter().map(|bar| bar.count).max().unwrap_or(1);
    html! {
        svg.timeline width="100%" height="106" role="group" aria-label="Timeline of the matches" {
            line.guide x1="0" x2="100%" y1=(BASE - TALLEST) y2=(BASE - TALLEST) {}
            text x="0" y=(BASE - TALLEST - 5.0) { (thousands(most)) }
            @for (index, bar) in timeline.bars.iter().enumerate().filter(|(_, bar)| bar.count > 0) {
                @let x = percent(width * index as f64);
                @let height = (TALLEST * bar.count as f64 / most as f64).max(2.0).round();
                a href=(narrowed(search, &Facet::Years(bar.period))) tabindex="-1" {
                    title { (period::name(bar.period)) ": " (counted(bar.count, "record")) }
                    rect.reach x=(x) y="0" width=(percent(width)) height=(BASE) {}
                    rect.bar x=(x) y=(BASE - height) width=(percent(width)) height=(height) {}
                }
            }
            line x1="0" x2="100%" y1=(BASE) y2=(BASE) {}
            @for (along, year) in timeline.ticks() {
                line x1=(percent(along)) x2=(percent(along)) y1=(BASE) y2=(BASE + 5.0) {}
                text x=(percent(along)) y=(BASE + 19.0) text-anchor="middle" {
                    (period::name(Period { from: Some(year), to: Some(year) }))
                }
            }
        }
    }
}
