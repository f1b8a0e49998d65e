//! Facets in an address: the parameters that a click on a count adds.

use crate::catalogue::{Aspect, Facet, Period};
use crate::chart::period;
use crate::evidence::date::Year;
use crate::evidence::place::Circle;
use crate::evidence::text::quoted;
use crate::web::address::Address;
use crate::web::problem::{Answer, Problem};

pub const PARAMETERS: [&str; 6] = [
    "only-game",
    "only-region",
    "only-type",
    "only-years",
    "only-near",
    "only-area",
];

pub fn read_all(address: &Address) -> Answer<Vec<Facet>> {
    let given = address.parameters().iter();
    let facets = given.filter_map(|(name, value)| {
        let facet = read(name, value)?;
        Some(facet.map_err(|why| Problem::bad(format!("`{name}`: {why}"))))
    });
    facets.collect()
}

/// `None` if the parameter is no facet.
pub fn read(name: &str, value: &str) -> Option<Result<Facet, String>> {
    let label = |aspect| Ok(Facet::Label(aspect, value.to_owned()));
    Some(match name {
        _ if value.trim().is_empty() => return None,
        "only-game" => label(Aspect::Game),
        "only-region" => label(Aspect::Region),
        "only-type" => label(Aspect::Type),
        "only-years" => years(value).map(Facet::Years),
        "only-near" => value
            .parse::<Circle>()
            .map(Facet::Near)
            .map_err(|why| why.to_string()),
        "only-area" => Ok(Facet::Areas(value.split(';').map(str::to_owned).collect())),
        _ => return None,
    })
}

/// `-500..-1`, `1801..`: historians' years, of which there is no 0.
fn years(text: &str) -> Result<Period, String> {
    let year = |text: &str| match text.trim() {
        "" => Some(None),
        text => Year::new(text.parse().ok()?).map(Some),
    };
    let ends = text
        .split_once("..")
        .and_then(|(from, to)| Some((year(from)?, year(to)?)));
    let period = ends.map(|(from, to)| Period { from, to });
    let period = period.and_then(|period| period::common(period, period::ALL_TIME));
    period.ok_or_else(|| format!("{} is no span of years, such as -500..-1", quoted(text)))
}

fn write(facet: &Facet) -> (&'static str, String) {
    let year = |year: Option<Year>| year.map_or(String::new(), |year| year.get().to_string());
    match facet {
        Facet::Label(Aspect::Game, label) => ("only-game", label.clone()),
        Facet::Label(Aspect::Region, label) => ("only-region", label.clone()),
        Facet::Label(Aspect::Type, label) => ("only-type", label.clone()),
        Facet::Years(Period { from, to }) => {
            ("only-years", format!("{}..{}", year(*from), year(*to)))
        }
        Facet::Near(Circle { centre, km }) => (
            "only-near",
            format!("{},{},{km}", centre.latitude, centre.longitude),
        ),
        Facet::Areas(areas) => ("only-area", areas.join(";")),
    }
}

/// The same search with one more facet, and without any that this makes idle.
pub fn narrowed(search: &Address, facet: &Facet) -> Address {
    let is_implied = |old: Facet| match (old, facet) {
        (Facet::Years(old), Facet::Years(new)) => period::common(old, *new) == Some(*new),
        (old, new) => old == *new,
    };
    let (name, value) = write(facet);
    let kept = search
        .keeping(|name, value| !read(name, value).is_some_and(|old| old.is_ok_and(is_implied)));
    kept.and(name, value)
}

/// A heading and a value, as a chip shows them.
pub fn words(facet: &Facet) -> (&'static str, String) {
    match facet {
        Facet::Label(aspect, label) => (heading(*aspect), label.clone()),
        Facet::Years(years) => ("Period", period::name(*years)),
        Facet::Near(Circle { centre, km }) => {
            let km = km.ceil();
            (
                "Within",
                format!("{km} km of {:.2}, {:.2}", centre.latitude, centre.longitude),
            )
        }
        Facet::Areas(areas) => ("Placed only by the area", areas.join(" or ")),
    }
}

/// In words that follow "Records".
pub fn clause(facet: &Facet) -> String {
    let lead = match facet {
        Facet::Label(Aspect::Game, _) => "of",
        Facet::Label(Aspect::Region, _) => "from",
        Facet::Label(Aspect::Type, _) => "of the type",
        Facet::Years(_) => "with dates in",
        Facet::Near(_) => "within",
        Facet::Areas(_) => "placed only in",
    };
    format!("{lead} {}", words(facet).1)
}

pub fn heading(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Game => "Game",
        Aspect::Region => "Region",
        Aspect::Type => "Type",
    }
}
