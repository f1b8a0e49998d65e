//! The groups into which a figure divides its records, and their signs. Each has
//! a shape of its own, so that none is told from another by colour alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

use maud::{Markup, html};

use super::{INK, Plot, fixed};

/// From Okabe and Ito's colours for colour-blind readers, dark and light by turns.
const SIGNS: [Sign; 6] = [
    Sign {
        colour: "#0072b2",
        shape: Shape::Circle,
    },
    Sign {
        colour: "#e69f00",
        shape: Shape::Polygon(3, 0.0, 1.35),
    },
    Sign {
        colour: "#000000",
        shape: Shape::Polygon(4, 0.5, 1.2),
    },
    Sign {
        colour: "#56b4e9",
        shape: Shape::Polygon(4, 0.0, 1.25),
    },
    Sign {
        colour: "#d55e00",
        shape: Shape::Polygon(3, 0.5, 1.35),
    },
    Sign {
        colour: "#f0e442",
        shape: Shape::Star,
    },
];
const REST: Sign = Sign {
    colour: "#9a9a9a",
    shape: Shape::Polygon(6, 0.5, 0.85),
};

#[derive(Clone, Copy)]
pub struct Sign {
    pub colour: &'static str,
    shape: Shape,
}

#[derive(Clone, Copy)]
enum Shape {
    Circle,
    /// Its corners, how far it is turned in corners, and its size beside a circle.
    Polygon(u8, f64, f64),
    Star,
}

pub struct Series {
    pub name: String,
    pub sign: Sign,
    /// Indices of the plot's items, in order.
    pub items: Vec<usize>,
}

/// As many keys as there are signs, and then one group for the records that have none of them.
pub fn divide(plot: &Plot) -> Vec<Series> {
    let all = 0..plot.items.len();
    let Some(by) = &plot.by else {
        return vec![Series {
            name: "Records".to_owned(),
            sign: SIGNS[0],
            items: all.collect(),
        }];
    };
    let mut keys = BTreeMap::<&String, Vec<usize>>::new();
    for (index, item) in plot.items.iter().enumerate() {
        item.keys
            .iter()
            .for_each(|key| keys.entry(key).or_default().push(index));
    }
    let mut keys = Vec::from_iter(keys);
    keys.sort_by_key(|(key, items)| {
        let place = plot.order.iter().position(|first| first == *key);
        (place.unwrap_or(usize::MAX), Reverse(items.len()))
    });
    let is_cut = keys.len() > SIGNS.len();
    let named = keys.into_iter().zip(SIGNS);
    let mut series = Vec::from_iter(named.map(|((key, items), sign)| Series {
        name: key.clone(),
        sign,
        items,
    }));
    let items = Vec::from_iter(all.filter(|&item| !series.iter().any(|one| one.has(item))));
    let name = if is_cut {
        "Other".to_owned()
    } else {
        format!("No {by}")
    };
    series.extend((!items.is_empty()).then_some(Series {
        name,
        sign: REST,
        items,
    }));
    series
}

impl Series {
    pub fn has(&self, item: usize) -> bool {
        self.items.binary_search(&item).is_ok()
    }
}

impl Sign {
    pub const PLAIN: Sign = Sign {
        colour: "#777777",
        shape: Shape::Circle,
    };

    pub fn draw(self, (x, y): (f64, f64), radius: f64, is_open: bool) -> Markup {
        let corners = |count: u8, turn: f64, reach: &dyn Fn(u8) -> f64| {
            let corner = |corner: u8| {
                let (sin, cos) = ((f64::from(corner) + turn) * TAU / f64::from(count)).sin_cos();
                let reach = radius * reach(corner);
                format!("{:.1},{:.1}", x + reach * sin, y - reach * cos)
            };
            Vec::from_iter((0..count).map(corner)).join(" ")
        };
        let outline = |fill: &str, stroke: &str, width: f64| {
            let points = match self.shape {
                Shape::Circle => None,
                Shape::Polygon(count, turn, size) => Some(corners(count, turn, &|_| size)),
                Shape::Star => Some(corners(10, 0.0, &|corner| {
                    if corner % 2 == 0 { 1.45 } else { 0.7 }
                })),
            };
            html! { @match points {
                Some(points) => polygon points=(points) fill=(fill) stroke=(stroke) stroke-width=(width) {},
                None => circle cx=(fixed(x)) cy=(fixed(y)) r=(fixed(radius)) fill=(fill) stroke=(stroke) stroke-width=(width) {},
            } }
        };
        html! {
            @if is_open { (outline("#fff", INK, 1.7)) (outline("none", self.colour, 1.0)) }
            @else { (outline(self.colour, INK, 0.45)) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::plot::Item;

    #[test]
    fn keys_that_were_asked_for_come_first_then_the_commonest_then_the_rest() {
        let item = |keys: &str| Item {
            points: Vec::new(),
            is_rough: false,
            date: None,
            keys: keys.chars().map(String::from).collect(),
        };
        let plot = Plot {
            items: ["a", "b", "bc", "d", "e", "f", "g", "z", ""]
                .map(item)
                .into(),
            by: Some("game".to_owned()),
            order: vec!["z".to_owned()],
            query: String::new(),
            remarks: Vec::new(),
            width: 85,
        };
        let series = divide(&plot)
            .into_iter()
            .map(|one| format!("{} {}", one.name, one.items.len()));
        assert_eq!(
            Vec::from_iter(series),
            ["z 1", "b 2", "a 1", "c 1", "d 1", "e 1", "Other 3"]
        );
    }
}
