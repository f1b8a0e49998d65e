//! A map for print, with a scale and the degrees along its frame.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use maud::{Markup, html};

use super::series::{Series, Sign};
use super::{INK, Part, Plot, fixed, legend, records};
use crate::chart::cluster::{self, clusters};
use crate::chart::land;
use crate::chart::map::{KM_TO_A_DEGREE, View, project, unproject};
use crate::evidence::place::Point;

/// Places nearer than this in the figure are drawn as one.
const SPACING: f64 = 6.5;
/// The least number of records for each size of sign, and its radius.
const SIZES: [(usize, f64, &str); 3] = [
    (1, 2.2, "1 record"),
    (2, 3.2, "2–9"),
    (10, 4.6, "10 or more"),
];
/// The least that a figure spans, so that some coast is likely to be in it.
const NARROWEST_DEGREES: f64 = 8.0;

/// The map's place in the figure.
struct Frame {
    view: View,
    scale: f64,
    width: f64,
    height: f64,
}

/// The parts, and sentences for the caption.
pub fn draw(plot: &Plot, series: &[Series], width: f64) -> Option<(Vec<Part>, Vec<String>)> {
    let items = plot.items.iter().enumerate();
    let finds = Vec::from_iter(
        items.flat_map(|(index, item)| item.points.iter().map(move |&point| (index, point))),
    );
    finds.first()?;
    let frame = Frame::holding(finds.iter().map(|find| find.1), width);
    let placed = |items: &[usize]| {
        items
            .iter()
            .filter(|&&item| !plot.items[item].points.is_empty())
            .count()
    };
    let named = series
        .iter()
        .filter(|one| plot.by.is_some() && placed(&one.items) > 0);
    let named = named.map(|one| {
        (
            one.sign.draw((0.0, 0.0), 3.6, false),
            format!("{} ({})", one.name, placed(&one.items)),
        )
    });
    let plain = if plot.by.is_some() {
        Sign::PLAIN
    } else {
        series[0].sign
    };
    let mut sizes = Vec::from(
        SIZES.map(|(_, radius, words)| (plain.draw((0.0, 0.0), radius, false), words.to_owned())),
    );
    let rough = plot.items.iter().filter(|item| item.is_rough).count();
    sizes.extend((rough > 0).then(|| (plain.draw((0.0, 0.0), 3.2, true), "area only".to_owned())));

    let unplaced = plot
        .items
        .iter()
        .filter(|item| item.points.is_empty())
        .count();
    let mut caption = vec![format!("{} shown.", records(plot.items.len() - unplaced))];
    caption.extend((rough > 0).then(|| {
        format!(
            "{} placed only at the rough middle of a named area.",
            records(rough)
        )
    }));
    caption.extend(
        (unplaced > 0).then(|| format!("{} left out for lack of a place.", records(unplaced))),
    );
    caption.push("Nearby places are merged. Modern coasts from Natural Earth.".to_owned());
    let map = Part {
        drawing: html! {
            svg width=(width) height=(fixed(frame.height)) {
                path d=(land::path(&frame.view, frame.scale)) fill="#ececec" fill-rule="evenodd" stroke="#8a8a8a"
                    stroke-width="0.4" stroke-linejoin="round" {}
                (frame.degrees())
                (signs(plot, series, &finds, &frame))
            }
            rect x="0.3" y="0.3" width=(fixed(width - 0.6)) height=(fixed(frame.height)) fill="none" stroke=(INK) stroke-width="0.6" {}
        },
        height: frame.height,
    };
    let parts = vec![
        map,
        frame.scale_bar(),
        legend(named.collect(), width),
        legend(sizes, width),
    ];
    Some((parts, caption))
}

/// At each place, one sign for each group that is there, side by side.
fn signs(plot: &Plot, series: &[Series], finds: &[(usize, Point)], frame: &Frame) -> Markup {
    let points = Vec::from_iter(finds.iter().map(|find| project(find.1)));
    let level = cluster::level(SPACING * frame.scale);
    let mut signs = Vec::new();
    for place in clusters(&points, usize::MAX)
        .iter()
        .filter(|place| place.levels.contains(&level))
    {
        let here = BTreeSet::from_iter(place.members.iter().map(|&find| finds[find].0));
        let groups = series.iter().filter_map(|one| {
            let items = Vec::from_iter(here.iter().copied().filter(|&item| one.has(item)));
            let (_, radius, _) = SIZES.iter().rfind(|size| size.0 <= items.len())?;
            Some((
                one.sign,
                *radius,
                items.iter().all(|&item| plot.items[item].is_rough),
            ))
        });
        let (groups, (x, y)) = (
            Vec::from_iter(groups),
            frame.place(points[place.members[0]]),
        );
        let count = groups.len() as f64;
        for (index, (sign, radius, is_rough)) in groups.into_iter().enumerate() {
            let aside = if count > 1.0 {
                radius * 0.8 + 0.35 * count
            } else {
                0.0
            };
            let (sin, cos) = (TAU * index as f64 / count).sin_cos();
            signs.push((
                radius,
                sign.draw((x - aside * cos, y - aside * sin), radius, is_rough),
            ));
        }
    }
    // Small signs go on top.
    signs.sort_by(|a, b| b.0.total_cmp(&a.0));
    html! { g.signs stroke-linejoin="round" { @for (_, sign) in signs { (sign) } } }
}

/// 1, 2, 5, 10, 20…
fn round_numbers() -> impl DoubleEndedIterator<Item = f64> {
    (0..5).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
}

impl Frame {
    /// From half as tall as it is wide, to a little taller than square.
    fn holding(points: impl Iterator<Item = Point>, width: f64) -> Frame {
        let least = View::holding(points);
        let narrowest = project(Point {
            longitude: NARROWEST_DEGREES,
            latitude: 0.0,
        })
        .0;
        let height = (width * least.height / least.width).clamp(0.5 * width, 1.05 * width);
        let scale = least
            .scale((width - 12.0, height - 12.0))
            .max(narrowest / width);
        let view = View {
            left: least.left + (least.width - scale * width) / 2.0,
            top: least.top + (least.height - scale * height) / 2.0,
            width: scale * width,
            height: scale * height,
        };
        Frame {
            view,
            scale,
            width,
            height,
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            (x - self.view.left) / self.scale,
            (y - self.view.top) / self.scale,
        )
    }

    /// Round longitudes along the top, and latitudes down the left.
    fn degrees(&self) -> Markup {
        let View {
            left,
            top,
            width,
            height,
        } = self.view;
        let (first, last) = (
            unproject((left, top + height)),
            unproject((left + width, top)),
        );
        let ticks = |from: f64, to: f64, most: f64| {
            let step = round_numbers()
                .find(|step| (to - from) / step <= 5.0)
                .unwrap_or(100.0);
            let all = ((from / step).ceil() as i32..=(to / step).floor() as i32)
                .map(move |n| f64::from(n) * step);
            all.filter(move |degrees| degrees.abs() <= most)
        };
        let at = |longitude, latitude| {
            self.place(project(Point {
                longitude,
                latitude,
            }))
        };
        html! {
            g font-size="8.5" fill="#555" {
                @for longitude in ticks(first.longitude, last.longitude, 180.0) {
                    @let x = at(longitude, 0.0).0;
                    path d={ "M" (fixed(x)) " 0v3" } stroke=(INK) stroke-width="0.6" {}
                    @if (14.0..self.width - 14.0).contains(&x) {
                        text x=(fixed(x)) y="11" text-anchor="middle" { (degrees(longitude, ['E', 'W'])) }
                    }
                }
                @for latitude in ticks(first.latitude, last.latitude, 90.0) {
                    @let y = at(0.0, latitude).1;
                    path d={ "M0 " (fixed(y)) "h3" } stroke=(INK) stroke-width="0.6" {}
                    @if (18.0..self.height - 6.0).contains(&y) { text x="4.5" y=(fixed(y + 3.0)) { (degrees(latitude, ['N', 'S'])) } }
                }
            }
        }
    }

    /// The projection stretches each latitude differently, so the bar names its own.
    fn scale_bar(&self) -> Part {
        let latitude = unproject((0.0, self.view.top + self.view.height / 2.0))
            .latitude
            .round()
            .clamp(-80.0, 80.0);
        let degree = project(Point {
            longitude: 1.0,
            latitude,
        })
        .0 / self.scale;
        let length = |km: f64| km * degree / (KM_TO_A_DEGREE * latitude.to_radians().cos());
        let km = round_numbers()
            .rfind(|&km| length(km) <= self.width / 4.0)
            .unwrap_or(1.0);
        Part {
            drawing: html! {
                path.scale d={ "M0.5 6v4h" (fixed(length(km))) "v-4" } fill="none" stroke=(INK) stroke-width="0.8" {}
                text x=(fixed(length(km) + 5.0)) y="12" { (km) " km east to west at " (degrees(latitude, ['N', 'S'])) }
            },
            height: 14.0,
        }
    }
}

fn degrees(value: f64, [positive, negative]: [char; 2]) -> String {
    match value {
        0.0 => "0°".to_owned(),
        0.0.. => format!("{value}°{positive}"),
        _ => format!("{}°{negative}", -value),
    }
}
