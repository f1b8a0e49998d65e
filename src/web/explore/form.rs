//! The search box, the filters, and those that are in force.

use maud::{Markup, html};

use super::narrowing;
use crate::web::address::{Address, LONGEST_VALUE};
use crate::web::facets::chip;

/// Each filter that takes text: its name, its label and an example.
const FIELDS: [(&str, &str, &str); 10] = [
    ("game", "Game", "Senet"),
    ("category", "Category of game", "race"),
    ("mechanism", "Mechanism attested", "bare-king"),
    ("type", "Type of evidence", "Artifact"),
    ("region", "Region or country", "Cyprus"),
    ("near", "Near", "latitude,longitude,km"),
    ("source", "Source", "Murray 1913"),
    ("from", "From", "500 BCE"),
    ("to", "To", "9th century"),
    ("min-confidence", "Least confidence", "0 to 100"),
];

const FLAGS: [(&str, &str); 2] = [
    ("within", "Wholly within those dates"),
    ("playable", "Its game has a ruleset"),
];

/// It shows whatever was typed, so that a mistake can be mended. The
/// browser is told not to restore it, or Back would leave it unlike the page.
pub fn search(address: &Address, unfolded: bool) -> Markup {
    html! {
        form.search action="/" role="search" autocomplete="off" {
            @for (name, value) in address.parameters() {
                @if let Some(Ok(_)) = narrowing::read(name, value) { input type="hidden" name=(name) value=(value); }
            }
            .query {
                input type="search" name="q" value=[address.all("q").next()] maxlength=(LONGEST_VALUE)
                    aria-label="Search the evidence" placeholder="Search the evidence";
                button.primary { "Search" }
            }
            details open[unfolded] {
                summary { "Filters and search syntax" }
                .fields {
                    @for (name, label, example) in FIELDS {
                        @let values = Vec::from_iter(address.all(name));
                        @for value in if values.is_empty() { vec![""] } else { values } {
                            label { (label) input name=(name) value=(value) placeholder=(example); }
                        }
                    }
                }
                .flags {
                    @for (name, label) in FLAGS {
                        label {
                            input type="checkbox" name=(name) value="yes"
                                checked[address.flag(name).unwrap_or(false)]; " " (label)
                        }
                    }
                    button { "Apply" }
                }
                p.note {
                    "Every word is required. You can also write " code { "\"a phrase\"" } ", " code { "this OR that" } ", "
                    code { "-word" } ", " code { "game:NAME" } " and " code { "source:WORD" } "."
                }
            }
        }
    }
}

/// Each filter in force, as a link that drops it. The query is among them on a
/// page that has no search box.
pub fn in_force(address: &Address, with_query: bool) -> Markup {
    let words = |name: &str, value: &str| {
        let query = (with_query && name == "q").then_some("Search");
        let field = FIELDS
            .iter()
            .find(|field| field.0 == name)
            .map(|field| field.1);
        let flag = FLAGS.iter().find(|flag| flag.0 == name);
        let facet = narrowing::read(name, value).and_then(Result::ok);
        let field = query.or(field).map(|label| (label, value.to_owned()));
        field
            .or(flag.map(|flag| ("", flag.1.to_owned())))
            .or(facet.as_ref().map(narrowing::words))
    };
    let dropping = |name: &str, value: &str| {
        let rest = address.keeping(|key, other| (key, other) != (name, value));
        match rest.all("from").chain(rest.all("to")).count() {
            0 => rest.without("within"),
            _ => rest,
        }
    };
    let chips = address.parameters().iter().filter_map(|(name, value)| {
        let (heading, shown) = words(name, value)?;
        Some(chip(heading, &shown, &dropping(name, value)))
    });
    let chips = Vec::from_iter(chips);
    html! {
        @if !chips.is_empty() { ul.chips aria-label="Filters in force" { @for chip in chips { (chip) } } }
    }
}
