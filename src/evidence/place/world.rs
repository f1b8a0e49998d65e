//! Today's countries, and the regions of the UN's M49 standard.

use std::sync::LazyLock;

#[derive(Debug)]
pub struct Country {
    /// ISO 3166-1 alpha-2.
    pub code: &'static str,
    pub subregion: &'static str,
    /// The usual one first.
    pub names: Vec<&'static str>,
}

/// In the order of their codes.
pub static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let lines = include_str!("../../../data/gazetteer/countries.tsv").lines();
    let country = |line: &'static str| {
        let mut cells = line.split('\t');
        Some(Country {
            code: cells.next()?,
            subregion: cells.next()?,
            names: cells.collect(),
        })
    };
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(country)
        .collect()
});

/// Each continent with its subregions. M49 has no Northern Asia, as it counts
/// all Russia to Europe; the Digital Ludeme Project has, and so have we.
pub const CONTINENTS: [(&str, &[&str]); 6] = [
    (
        "Africa",
        &[
            "Northern Africa",
            "Eastern Africa",
            "Middle Africa",
            "Southern Africa",
            "Western Africa",
        ],
    ),
    (
        "Americas",
        &[
            "Northern America",
            "Central America",
            "Caribbean",
            "South America",
        ],
    ),
    ("Antarctica", &[]),
    (
        "Asia",
        &[
            "Central Asia",
            "Eastern Asia",
            "Northern Asia",
            "South-eastern Asia",
            "Southern Asia",
            "Western Asia",
        ],
    ),
    (
        "Europe",
        &[
            "Eastern Europe",
            "Northern Europe",
            "Southern Europe",
            "Western Europe",
        ],
    ),
    (
        "Oceania",
        &[
            "Australia and New Zealand",
            "Melanesia",
            "Micronesia",
            "Polynesia",
        ],
    ),
];

/// Other names of regions.
pub const REGION_ALIASES: [(&str, &str); 18] = [
    ("North Africa", "Northern Africa"),
    ("East Africa", "Eastern Africa"),
    ("Central Africa", "Middle Africa"),
    ("West Africa", "Western Africa"),
    ("America", "Americas"),
    ("West Indies", "Caribbean"),
    ("East Asia", "Eastern Asia"),
    ("North Asia", "Northern Asia"),
    ("Southeast Asia", "South-eastern Asia"),
    ("Southeastern Asia", "South-eastern Asia"),
    ("South-east Asia", "South-eastern Asia"),
    ("South Asia", "Southern Asia"),
    ("Indian subcontinent", "Southern Asia"),
    ("West Asia", "Western Asia"),
    ("Southwest Asia", "Western Asia"),
    ("South-west Asia", "Western Asia"),
    ("Southwestern Asia", "Western Asia"),
    ("Australasia", "Australia and New Zealand"),
];

/// Names for several subregions and countries together.
pub const GROUPS: [(&str, &[&str]); 6] = [
    (
        "Sub-Saharan Africa",
        &[
            "Eastern Africa",
            "Middle Africa",
            "Southern Africa",
            "Western Africa",
        ],
    ),
    (
        "North America",
        &["Northern America", "Central America", "Caribbean"],
    ),
    (
        "Latin America",
        &["Central America", "Caribbean", "South America"],
    ),
    (
        "Latin America and the Caribbean",
        &["Central America", "Caribbean", "South America"],
    ),
    ("Middle East", &["Western Asia", "EG", "IR"]),
    ("Near East", &["Western Asia", "EG", "IR"]),
];

pub fn country(code: &str) -> Option<&'static Country> {
    let at = COUNTRIES
        .binary_search_by(|country| country.code.bytes().cmp(code.bytes()))
        .ok()?;
    Some(&COUNTRIES[at])
}

/// `Egypt` for `EG`.
pub fn is_continent(region: &str) -> bool {
    CONTINENTS.iter().any(|&(name, _)| name == region)
}

pub fn country_name(code: &str) -> Option<&'static str> {
    country(code)?.names.first().copied()
}

/// The continent of a subregion. That of a continent is itself.
pub fn continent(region: &str) -> Option<&'static str> {
    let holds =
        |(name, subregions): &(&str, &[&str])| *name == region || subregions.contains(&region);
    CONTINENTS.into_iter().find(holds).map(|(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_country_is_in_order_named_and_on_a_continent() {
        assert_eq!(COUNTRIES.len(), 250);
        assert!(COUNTRIES.is_sorted_by_key(|country| country.code));
        for country in COUNTRIES.iter() {
            assert!(
                !country.names.is_empty() && continent(country.subregion).is_some(),
                "{country:?}"
            );
        }
    }
}
