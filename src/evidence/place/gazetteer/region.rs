//! Today's countries and regions, and a record's place among them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::evidence::place::world::{self, CONTINENTS, COUNTRIES, GROUPS, REGION_ALIASES};
use crate::evidence::text::fold;

/// What `--region` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Region {
    /// One of [`Placement::countries`].
    Country(&'static str),
    /// One of [`Placement::regions`].
    M49(&'static str),
    /// Any of several of those: `Sub-Saharan Africa`.
    Group(&'static [&'static str]),
    /// One of [`Placement::areas`].
    Area(String),
}

impl Region {
    /// Whether it is made of subregions, as the regions of games are.
    pub fn is_of_subregions(&self) -> bool {
        matches!(self, Region::M49(_) | Region::Group(_))
    }
}

/// Where a record is from, in today's terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// ISO 3166-1 alpha-2 codes.
    pub countries: Vec<&'static str>,
    /// UN M49 subregions, then continents.
    pub regions: Vec<&'static str>,
    /// The keys under which its named areas are found.
    pub areas: Vec<String>,
    /// The record has no place that we know, so these are its game's regions.
    pub inferred: bool,
}

impl Placement {
    pub fn lies_in(&self, region: &Region) -> bool {
        match region {
            Region::Country(code) => self.countries.contains(code),
            Region::M49(name) => self.regions.contains(name),
            Region::Group(members) => self
                .countries
                .iter()
                .chain(&self.regions)
                .any(|own| members.contains(own)),
            Region::Area(key) => self.areas.contains(key),
        }
    }

    pub(super) fn add(&mut self, region: &Region) {
        let subregion = match region {
            Region::Country(code) => {
                add_once(&mut self.countries, code);
                world::country(code).map(|country| country.subregion)
            }
            Region::M49(name) => Some(*name),
            // Of a group we know no more than the continent of its first member.
            Region::Group(members) => members.first().and_then(|member| world::continent(member)),
            Region::Area(_) => None,
        };
        for name in subregion
            .into_iter()
            .chain(subregion.and_then(world::continent))
        {
            add_once(&mut self.regions, name);
        }
    }
}

pub fn add_once<T: PartialEq>(set: &mut Vec<T>, member: T) {
    if !set.contains(&member) {
        set.push(member);
    }
}

pub fn modern_names() -> impl Iterator<Item = (&'static str, Region)> {
    let countries = COUNTRIES.iter().flat_map(|country| {
        country
            .names
            .iter()
            .map(|name| (*name, Region::Country(country.code)))
    });
    let regions = CONTINENTS
        .into_iter()
        .flat_map(|(continent, subregions)| subregions.iter().copied().chain([continent]));
    let regions = regions.map(|name| (name, name)).chain(REGION_ALIASES);
    countries
        .chain(regions.map(|(alias, name)| (alias, Region::M49(name))))
        .chain(GROUPS.map(|(name, members)| (name, Region::Group(members))))
}

/// The country or region of a name or an ISO code.
pub fn modern(name: &str) -> Option<Region> {
    static BY_NAME: LazyLock<FxHashMap<String, Region>> = LazyLock::new(|| {
        modern_names()
            .map(|(name, region)| (fold(name), region))
            .collect()
    });
    match world::country(name) {
        Some(country) => Some(Region::Country(country.code)),
        None => BY_NAME.get(fold(name).trim_start_matches("the ")).cloned(),
    }
}
