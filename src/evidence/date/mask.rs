//! Years with digits left out.

use super::lexer::plain_tokens;
use super::token::Token;
use super::{Doubt, Reading, range};

/// Librarians mask the digits that they do not know: `[19--]`, `18??`, `189-?`.
pub fn read(text: &str) -> Option<Reading> {
    let text = text.replace(['[', ']'], "");
    let (lead, text) = text
        .trim_end()
        .split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (known, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let (mask, behind) = rest.split_at_checked(4_usize.checked_sub(known.len())?)?;
    let is_mask = (1..=2).contains(&mask.len()) && mask.chars().all(|c| "-?_Xxu".contains(c));
    let is_recent = ("10".."21").contains(&known);
    let is_bare = plain_tokens(lead)?
        .iter()
        .all(|word| [Token::C, Token::Circa].contains(word));
    // In `c. 189?` the mark is one of doubt.
    let is_doubt = rest == "?" && !lead.trim().is_empty();
    if !is_mask || !is_recent || !is_bare || is_doubt || !["", "?"].contains(&behind) {
        return None;
    }
    let filled = |digit: &str| format!("{known}{}", digit.repeat(mask.len()));
    let range = format!("{lead}{}-{}{behind}", filled("0"), filled("9"));
    let mut reading = range::read(&plain_tokens(&range)?).ok()?;
    if ["-", "?"].contains(&rest) {
        reading.doubts.push(Doubt::ambiguous(&format!(
            "is read as the {known}0s; for the year {known}, give its era"
        )));
    }
    Some(reading)
}
