//! The map of a page. No borders are drawn, since today's would mislead; the
//! names of countries and a small map of the world show where it is.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::address::Address;
use super::layout::{counted, record_address};
use crate::chart::cluster;
use crate::chart::map::{Dot, Find, SQUEEZE, View, dots, names, project};
use crate::evidence::place::{Circle, Point};

/// In pixels, as in `assets/map.js`: how far apart dots are kept, and the size of a name.
const SPACING: f64 = 11.0;
const LETTERING: f64 = 11.0;
/// The size that the map is taken to have until a script has measured it.
const LIKELY_SIZE: (f64, f64) = (420.0, 320.0);

/// Named areas, for records that have no point of their own.
pub struct Ring {
    pub point: Point,
    pub levels: RangeInclusive<u8>,
    pub label: String,
    pub href: Address,
}

/// A dot leads to its record, or if it has several, to `narrowed` to its circle.
/// The marks of every level are there, and a script shows those of its zoom.
pub fn draw(finds: &[Find], rings: &[Ring], narrowed: impl Fn(Circle) -> Address) -> Markup {
    let mut dots = dots(finds);
    // Small dots go on top, where they can be clicked.
    dots.sort_by_key(|dot| std::cmp::Reverse(dot.finds.len()));
    let points = finds.iter().map(|find| find.point);
    let view = View::holding(points.chain(rings.iter().map(|ring| ring.point)));
    let scale = view.scale(LIKELY_SIZE);
    let level = cluster::level(SPACING * scale);
    let zoomed = |levels: &RangeInclusive<u8>, mark: Markup| {
        html! {
            g.away[!levels.contains(&level)] data-levels={ (levels.start()) " " (levels.end()) } { (mark) }
        }
    };
    let land = html! { use.land href="/assets/land.svg#land" transform=(format!("scale({SQUEEZE} 1)")) {} };
    let (x, y) = (view.left + view.width / 2.0, view.top + view.height / 2.0);
    html! {
        .map {
            svg.near viewBox=(view.text()) role="group" aria-label="Map of the find-spots" {
                (land)
                @for ring in rings { (zoomed(&ring.levels, mark("area", ring.point, &ring.href, &ring.label))) }
                g.names font-size=(format!("{:.3}", LETTERING * scale)) {
                    @for name in names(&dots) {
                        @let (x, y) = project(name.point);
                        (zoomed(&name.levels, html! {
                            text x=(format!("{x:.2}")) y=(format!("{y:.2}")) dy="-0.9em" { (name.text) }
                        }))
                    }
                }
                @for dot in &dots { (zoomed(&dot.levels, site(dot, &narrowed))) }
            }
            svg.world viewBox=(View::holding([]).text()) aria-hidden="true" {
                (land)
                path.here d=(format!("M{x:.0} {y:.0}h.01")) {}
            }
            .zoom.scripted {
                button type="button" data-zoom="in" aria-label="Zoom in" { "+" }
                button type="button" data-zoom="out" aria-label="Zoom out" { "−" }
                button type="button" data-zoom="fit" { "Fit" }
            }
            a.credit href="https://www.naturalearthdata.com/" { "Made with Natural Earth" }
        }
    }
}

fn site(dot: &Dot, narrowed: impl Fn(Circle) -> Address) -> Markup {
    let (class, href, what) = match dot.finds[..] {
        [only] => ("site", record_address(only.record), only.record.to_owned()),
        ref many => (
            if many.len() < 10 {
                "site some"
            } else {
                "site many"
            },
            narrowed(dot.circle),
            counted(many.len(), "record"),
        ),
    };
    mark(class, dot.circle.centre, &href, &(what + &games(dot)))
}

/// A stroke of no length, so that it keeps its size at any zoom. The keyboard
/// passes over it: the list has the same records.
fn mark(class: &str, point: Point, href: &Address, label: &str) -> Markup {
    let (x, y) = project(point);
    let stroke = format!("M{x:.2} {y:.2}h.01");
    html! {
        a class=(class) href=(href) tabindex="-1" { title { (label) } path.rim d=(stroke) {} path d=(stroke) {} }
    }
}

/// `: Senet, Mehen`
fn games(dot: &Dot) -> String {
    const MOST_NAMED: usize = 4;
    let mut games = Vec::from_iter(dot.finds.iter().filter_map(|find| find.game));
    games.sort_unstable();
    games.dedup();
    match games.len() {
        0 => String::new(),
        1..=MOST_NAMED => format!(": {}", games.join(", ")),
        many => format!(": {many} games"),
    }
}
