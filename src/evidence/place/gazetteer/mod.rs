//! From the names of places to today's countries and regions.

mod area;
mod doubt;
mod name;
mod region;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Extent, Point, world};
use crate::evidence::text::fold;
use area::{bundled, bundled_extents};
use name::parts;
use region::{add_once, modern, modern_names};

pub use area::Area;
pub use doubt::Stated;
pub use region::{Placement, Region};

/// The bundled areas, read when first needed, and a user's own, which overrule them.
#[derive(Debug, Default)]
pub struct Gazetteer {
    own: Vec<Area>,
    by_name: OnceLock<FxHashMap<String, Known>>,
}

/// What a name stands for.
#[derive(Clone, Debug)]
struct Known {
    /// The same for all the names of one area.
    key: String,
    within: Vec<Region>,
    /// It is a country or a region of today's, and no area.
    is_modern: bool,
}

impl Known {
    fn country(&self) -> Option<&'static str> {
        match self.within[..] {
            [Region::Country(code), ..] => Some(code),
            _ => None,
        }
    }
}

impl Gazetteer {
    pub fn new(own: Vec<Area>) -> Gazetteer {
        Gazetteer {
            own,
            by_name: OnceLock::new(),
        }
    }

    /// Places a record by its points' countries and its named areas, and only
    /// failing both by the regions of its game.
    pub fn place(
        &self,
        point_countries: &[String],
        areas: &[String],
        game_regions: &[String],
    ) -> Placement {
        let mut placement = Placement::default();
        for country in point_countries.iter().filter_map(|code| modern(code)) {
            placement.add(&country);
        }
        for name in areas {
            add_once(&mut placement.areas, fold(name));
            for part in parts(name) {
                add_once(
                    &mut placement.areas,
                    self.exactly(part)
                        .map_or_else(|| fold(part), |known| known.key),
                );
            }
            self.within(name)
                .iter()
                .for_each(|region| placement.add(region));
        }
        if placement.regions.is_empty() {
            let regions = game_regions.iter().flat_map(|name| self.within(name));
            regions.for_each(|region| placement.add(&region));
            placement.inferred = !placement.regions.is_empty();
        }
        placement
            .regions
            .sort_by_key(|&name| world::continent(name) == Some(name));
        placement
    }

    /// A name that is no country or region is an area, known to us or not.
    pub fn region(&self, name: &str) -> Region {
        let name = name.trim();
        let area = || {
            self.by_name()
                .get(&fold(name))
                .map(|known| Region::Area(known.key.clone()))
        };
        let code = || modern(&name.to_uppercase());
        // A user's outline of `Egypt` is meant to be used.
        let is_drawn = |own: &Area| !own.outline.is_empty() && fold(&own.name) == fold(name);
        modern(name)
            .filter(|_| !self.own.iter().any(is_drawn))
            .or_else(area)
            .or_else(code)
            .unwrap_or_else(|| Region::Area(fold(name)))
    }

    /// Whether a name says where on Earth it is.
    pub fn knows(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Every name that it knows, for suggesting the nearest.
    pub fn names(&self) -> Vec<&str> {
        let areas = self
            .areas()
            .flat_map(|area| area.aliases.iter().chain([&area.name]));
        modern_names()
            .map(|(name, _)| name)
            .chain(areas.map(String::as_str))
            .collect()
    }

    fn areas(&self) -> impl Iterator<Item = &Area> {
        bundled().iter().chain(&self.own)
    }

    fn by_name(&self) -> &FxHashMap<String, Known> {
        self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::default();
            for area in self.areas() {
                let within = area.within.iter().filter_map(|name| modern(name)).collect();
                let known = Known {
                    key: fold(&area.name),
                    within,
                    is_modern: false,
                };
                by_name.extend(
                    area.aliases
                        .iter()
                        .chain([&area.name])
                        .map(|name| (fold(name), known.clone())),
                );
            }
            by_name
        })
    }

    fn exactly(&self, name: &str) -> Option<Known> {
        let key = fold(name);
        let area = self.by_name().get(&key).cloned();
        area.or_else(|| {
            Some(Known {
                within: vec![modern(name)?],
                key,
                is_modern: true,
            })
        })
    }

    /// A part of a name, which may have a side or a hedge.
    fn loosely(&self, part: &str) -> Option<Known> {
        // Folded, the `GA` of `Athens, GA` is not taken for Gabon.
        self.exactly(&fold(part))
            .or_else(|| self.exactly(&name::core(part)))
    }

    /// Of `Nineveh (Iraq)` or `Paris, Texas` only the last, widest part counts:
    /// if we do not know that, the first may be a namesake.
    fn find(&self, name: &str) -> Option<Known> {
        self.exactly(name).or_else(|| {
            let parts = Vec::from_iter(parts(name));
            let last = self.loosely(parts.last()?);
            let first = self.leading_country(name, &parts, last.as_ref());
            first.or(last)
        })
    }

    /// Museums also write the widest part first: `Egypt, Thebes`, `USA, Georgia`.
    fn leading_country(&self, name: &str, parts: &[&str], last: Option<&Known>) -> Option<Known> {
        let (narrowest, wider) = parts.split_last().filter(|_| name.contains([',', '>']))?;
        let wider = wider.iter().map_while(|part| self.loosely(part));
        let mut wider = wider.take_while(|known| known.is_modern);
        let (country, code) = wider.find_map(|known| known.country().map(|code| (known, code)))?;
        let is_overruled = match last {
            // Only in the USA are places named after other countries.
            _ if code == "US" => false,
            Some(last) if last.is_modern => last.country().is_some(),
            Some(last) => last.within == [Region::Country("US")],
            None => name::may_be_state(narrowest),
        };
        (!is_overruled).then_some(country)
    }

    /// Where the area with this key lies, as far as we know.
    pub fn extent(&self, key: &str) -> Option<Extent> {
        let own = self.own.iter().rfind(|area| fold(&area.name) == key);
        let Some(own) = own else {
            return bundled_extents().get(key).cloned();
        };
        // An area that only gains an alias keeps its outline; one that is moved does not.
        let is_same = |area: &Area| {
            let within = |area: &Area| Vec::from_iter(area.within.iter().map(|name| modern(name)));
            fold(&area.name) == key && within(area) == within(own)
        };
        match own.extent() {
            none if none.is_empty() && bundled().iter().any(is_same) => {
                bundled_extents().get(key).cloned()
            }
            extent => Some(extent).filter(|extent| !extent.is_empty()),
        }
    }

    /// The extent of the narrowest area that a name has in it. A namesake in
    /// another country, as the Paris of `USA, Paris` is, does not count.
    pub fn narrowest_extent(&self, name: &str) -> Option<Extent> {
        let whole = self.find(name)?;
        let is_inside = |part: &Known| {
            let lies_in = |region| whole.within.contains(region);
            !part.is_modern && part.within.iter().any(lies_in)
        };
        let known = self.exactly(name).into_iter();
        let known = known.chain(parts(name).filter_map(|part| self.loosely(part)));
        let extents = known
            .filter(is_inside)
            .filter_map(|part| self.extent(&part.key));
        extents.min_by_key(|extent| extent.radius.is_none())
    }

    /// One point that stands for a named area or a country on a map.
    pub fn centre(&self, name: &str) -> Option<Point> {
        let of_country = || {
            let known = self.find(name)?;
            let code = known.country().filter(|_| known.within.len() == 1)?;
            bundled_extents().get(code).cloned()
        };
        self.narrowest_extent(name).or_else(of_country)?.centre()
    }

    /// The countries and regions that a named area lies in.
    pub fn within(&self, name: &str) -> Vec<Region> {
        self.find(name).map_or_else(Vec::new, |known| known.within)
    }
}
