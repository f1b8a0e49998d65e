//! How a record's parts are put into words, in the terminal and the browser alike.

use crate::evidence::date::Date;
use crate::evidence::field::Field;
use crate::evidence::place::{Placement, country_name};
use crate::evidence::text::fold;

/// `1 record`, `2 records`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `Social status` for `social_status`.
pub fn label(field: &Field) -> String {
    let (initial, rest) = field.name().split_at(1);
    initial.to_uppercase() + &rest.replace('_', " ")
}

/// The years, with the wording that they were read from if that says more.
pub fn date(date: &Date) -> String {
    match date.to_string() {
        years if date.is_from_name() => {
            format!("{years} (inferred from the name {})", date.wording())
        }
        years if fold(&years) == fold(&date.text) => years,
        years => format!("{years} (given as {})", date.text),
    }
}

/// The finest thing known of where a record is from.
pub fn place(areas: &[String], placement: &Placement) -> String {
    if !areas.is_empty() {
        areas.join("; ")
    } else if placement.inferred {
        format!("{} (inferred)", placement.regions[0])
    } else {
        countries(placement)
    }
}

pub fn countries(placement: &Placement) -> String {
    let names = placement
        .countries
        .iter()
        .map(|code| country_name(code).unwrap_or(code));
    Vec::from_iter(names).join("; ")
}

/// A record's game, with the others that it may be: `Senet, or Mehen (uncertain)`.
pub fn game(game: Option<&str>, or_games: &[String]) -> String {
    match (game, or_games.join(", or ")) {
        (game, others) if others.is_empty() => game.unwrap_or_default().to_owned(),
        (Some(game), others) => format!("{game}, or {others} (uncertain)"),
        (None, others) => format!("{others} (uncertain)"),
    }
}

/// Text as one word of a POSIX shell, for a command that is to be copied.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.:=/".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
