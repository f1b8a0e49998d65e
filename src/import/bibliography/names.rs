//! Names as they are typed into a field that expects one, in any format.

use super::draft::text;
use crate::evidence::source::Name;
use crate::evidence::text::quoted;

/// The names in a field that should hold `Family, Given`. EndNote marks the
/// name of a body with a comma at its end.
pub fn read(raw: &str, warnings: &mut Vec<String>) -> Vec<Name> {
    let field = text(raw).unwrap_or_default();
    let mut names = match field.strip_suffix(',') {
        Some(body) if !body.ends_with('.') => vec![Name::whole(&body.replace(",,", ","))],
        _ => {
            let parts = field.trim_end_matches(',').split(',');
            let parts = Vec::from_iter(parts.map(|part| part.trim().to_owned()));
            let one = || match &parts[..] {
                [name] => vec![uninverted(name)],
                _ => vec![inverted(&parts)],
            };
            run_together(&parts, warnings).unwrap_or_else(one)
        }
    };
    names.retain(|name| !name.family.is_empty());
    names
}

/// Without a comma, only initials show that a name is a person's and not a body's.
fn uninverted(name: &str) -> Name {
    let is_initial = |word: &str| word.chars().nth(1) == Some('.') && word.ends_with('.');
    match name.rsplit_once(' ') {
        Some((given, family)) if is_initial(family) && !given.contains('.') => {
            surname_first(name).unwrap_or_else(|| Name::whole(name))
        }
        Some((given, _)) if given.rsplit(' ').next().is_some_and(is_initial) => Name::forward(name),
        _ => Name::whole(name),
    }
}

/// One name from the parts between its commas. A suffix may stand second, as
/// in BibTeX, or third.
pub fn inverted(parts: &[String]) -> Name {
    let (family, given, suffix) = match parts {
        [family, suffix, given] if is_suffix(suffix) && !is_suffix(given) => {
            (family, given, Some(suffix))
        }
        [family, given, suffix] => (family, given, Some(suffix)),
        [family, given] => (family, given, None),
        _ => return Name::whole(&parts.join(", ")),
    };
    Name {
        suffix: suffix.filter(|suffix| !suffix.is_empty()).cloned(),
        ..Name::new(family, given)
    }
}

/// The several names that these parts are, unless they are those of one name.
/// What cannot be told apart stays whole, so that nobody is lost.
pub fn run_together(parts: &[String], warnings: &mut Vec<String>) -> Option<Vec<Name>> {
    let whole = parts.join(", ");
    let before_others = whole.trim_end_matches('.').strip_suffix(" et al");
    if let Some(named) = before_others.filter(|named| !named.contains(" et al")) {
        let parts = named.trim_end_matches(',').split(", ");
        let parts = Vec::from_iter(parts.map(str::to_owned));
        let one = || match &parts[..] {
            [name] => vec![surname_first(name).unwrap_or_else(|| Name::forward(name))],
            _ => vec![inverted(&parts)],
        };
        let mut names = run_together(&parts, warnings).unwrap_or_else(one);
        names.push(Name::whole(Name::OTHERS));
        return Some(names);
    }
    let compact: Option<Vec<Name>> = parts.iter().map(|part| surname_first(part)).collect();
    if let Some(names) =
        compact.filter(|names| names.len() > 1 && names.iter().any(|n| n.given.is_some()))
    {
        return Some(names);
    }
    let is_forward =
        |part: &String| part.contains(' ') && !part.ends_with('.') && !part.contains([';', '&']);
    let is_led_by_initial = |part: &String| part.chars().nth(1) == Some('.') && is_forward(part);
    let is_title = |part: &String| Name::new("", part).given_and_title().1.is_some();
    let is_one = match parts {
        [_, _] => !parts.iter().all(is_led_by_initial),
        [_, middle, last] => [middle, last]
            .iter()
            .any(|p| p.is_empty() || is_suffix(p) || is_title(p)),
        _ => parts.len() < 2,
    };
    if is_one && !whole.contains("; ") {
        return None;
    }
    let forward = || parts.iter().map(|part| Name::forward(part)).collect();
    let names = parts.iter().all(is_forward).then(forward);
    let names = names.or_else(|| Name::list(&whole));
    let names = names
        .filter(|names: &Vec<Name>| names.len() > 1 && names.iter().all(|n| n.given.is_some()));
    warnings.push(match &names {
        Some(names) => format!("{} is read as {} names", quoted(&whole), names.len()),
        None => format!(
            "{} is not one name as `Family, Given`, and is kept whole",
            quoted(&whole)
        ),
    });
    Some(names.unwrap_or_else(|| vec![Name::whole(&whole)]))
}

/// `Ash AB`, as the sciences write names. `Alfonso X` stays whole.
pub fn surname_first(text: &str) -> Option<Name> {
    let (family, last) = text.rsplit_once(' ')?;
    let letters = Vec::from_iter(last.chars().filter(|c| !matches!(c, '.' | '-')));
    let is_initials = (1..=3).contains(&letters.len()) && letters.iter().all(|c| c.is_uppercase());
    if !is_initials || !family.ends_with(char::is_lowercase) || family.contains('.') {
        return None;
    }
    if last.chars().all(|c| "IVX".contains(c)) {
        return (!family.contains(' ')).then(|| Name::whole(text));
    }
    let initials = Vec::from_iter(letters.iter().map(|letter| format!("{letter}.")));
    Some(Name::new(family, &initials.join(" ")))
}

pub fn is_suffix(word: &str) -> bool {
    const SUFFIXES: &str =
        "jr sr jnr snr junior senior ii iii iv 2nd 3rd 4th fils père filho esq sj op osb";
    let word = word.replace('.', "").to_lowercase();
    SUFFIXES.split(' ').any(|suffix| suffix == word)
}

/// `de Voogt`, `al-Bīrūnī`, `d'Allemagne`.
pub fn with_particle(particle: String, family: &str) -> String {
    match particle.is_empty() || particle.ends_with(['-', '\'', '’']) {
        true => particle + family,
        false => format!("{particle} {family}"),
    }
}
