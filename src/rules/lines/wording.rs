//! The words for pieces, and for what each part lets them do.

use toml::Value;

use super::position::Piece;
use crate::rules::setting::{Given, list};

/// What the ruleset calls its pieces.
pub struct Names {
    /// One piece of each side: `tiger`, `white piece`.
    pub men: [String; 2],
    pub king: String,
}

impl Names {
    /// `a tiger`, `a king`
    pub fn one(&self, side: usize, piece: Piece) -> String {
        with_article(self.of(side, piece))
    }

    pub fn of(&self, side: usize, piece: Piece) -> &str {
        match piece {
            Piece::Man => &self.men[side],
            Piece::King => &self.king,
        }
    }
}

pub fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}

pub fn text(value: Option<&Value>) -> Option<&str> {
    value.and_then(Value::as_str)
}

pub fn king<'r>(given: &Given<'r>) -> &'r str {
    text(given.get("kings.name")).unwrap_or("king")
}

/// Whom a part applies to: `a piece`, `a king`, `a tiger`, `a white man`.
fn subject(given: &Given) -> String {
    let side = text(given.sibling("side"));
    let noun = side.and_then(|side| text(given.get(&format!("noun.{side}"))));
    let piece = match text(given.sibling("piece")) {
        Some("king") => return with_article(king(given)),
        Some(_) => "man",
        None => "piece",
    };
    with_article(&match (noun, side) {
        (Some(noun), _) => noun.to_owned(),
        (None, Some(side)) => format!("{side} {piece}"),
        (None, None) => piece.to_owned(),
    })
}

fn verb(given: &Given) -> &'static str {
    match text(given.sibling("kind")).unwrap_or_default() {
        "place" => "is placed",
        "step" => "steps",
        "slide" => "slides",
        "fly" => "flies",
        "pass" => "passes",
        "hop" | "hop-own" => "hops",
        "custody" => "captures by custody",
        "surround" => "captures by surrounding",
        "intervention" => "captures by intervention",
        "approach" => "captures by approach",
        "withdrawal" => "captures by withdrawal",
        "row" => "captures by making a row",
        "enclosure" => "captures by enclosure",
        _ => "does so",
    }
}

/// A part's clause, with its own pieces and verb for "a piece" and "does so".
pub fn specific(given: &Given) -> String {
    let template = given.template().replacen("a piece", &subject(given), 1);
    with_places(given, template.replace("does so", verb(given)))
}

/// `white`, or `the side of the tigers` if its pieces have a noun of their own.
pub fn side_words(given: &Given, side: &str) -> String {
    match given.get(&format!("noun.{side}")) {
        Some(_) => format!("the side of the {side}"),
        None => side.to_owned(),
    }
}

/// The clause of a setting of `men.SIDE`.
pub fn of_side(given: &Given) -> String {
    let clause = of_kings(given).replace("the side {1}", &side_words(given, given.key(1)));
    with_places(given, clause)
}

/// Fills in a value that is a region: `the corners and the centre`.
pub fn with_places(given: &Given, clause: String) -> String {
    let Some(region) = given.value.as_str() else {
        return clause;
    };
    let item = |item: &str| match item {
        "middles" => "the middles of the sides".to_owned(),
        _ if item.len() > 1 && !item.contains(|c: char| c.is_ascii_digit()) => {
            format!("the {item}")
        }
        _ => item.to_owned(),
    };
    clause.replace(
        "{value}",
        &list(&Vec::from_iter(region.split_whitespace().map(item)).into()),
    )
}

/// A clause with the ruleset's own name for "king".
pub fn of_kings(given: &Given) -> String {
    given.template().replace("king", king(given))
}
