//! The fields of a written position: `south: 1 9; north: 4; turn: south`.

use crate::evidence::text::quoted;
use crate::mistake::unknown;

/// Each field's name and value, checked against the names that are `known`.
pub fn split<'t>(text: &'t str, known: &[&str]) -> Result<Vec<(&'t str, &'t str)>, String> {
    let mut fields: Vec<(&str, &str)> = Vec::new();
    for field in text.split(';').filter(|field| !field.trim().is_empty()) {
        let Some((name, value)) = field.split_once(':') else {
            return Err(format!("{} should read `NAME: VALUE`", quoted(field)));
        };
        let name = name.trim();
        if !known.contains(&name) {
            return Err(unknown("field", name, known.iter().copied()));
        }
        if fields.iter().any(|&(earlier, _)| earlier == name) {
            return Err(format!("`{name}` is given twice"));
        }
        fields.push((name, value.trim()));
    }
    Ok(fields)
}

/// The items of a list parted by commas.
pub fn items(value: &str) -> impl Iterator<Item = &str> {
    value
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Adds a field, unless it has no items.
pub fn append(text: &mut String, name: &str, items: impl IntoIterator<Item = String>) {
    let items: Vec<String> = items.into_iter().collect();
    if !items.is_empty() {
        *text += &format!("; {name}: {}", items.join(", "));
    }
}

/// Reads `red 2`: a name and a number.
pub fn counted<N: std::str::FromStr>(item: &str) -> Result<(&str, N), String> {
    let parts = item.split_once(' ');
    let pair = parts.and_then(|(name, number)| Some((name, number.trim().parse().ok()?)));
    pair.ok_or_else(|| format!("{} should be a name and a number", quoted(item)))
}
