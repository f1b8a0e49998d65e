//! BibTeX's lists of names.

use super::tex;
use crate::evidence::source::Name;
use crate::evidence::text::one_line;
use crate::import::bibliography::{draft, names};

pub fn list(tex: &str, warnings: &mut Vec<String>) -> Vec<Name> {
    let tex = one_line(tex);
    let names = tex::split(&tex, " and ").into_iter();
    let mut names = Vec::from_iter(names.flat_map(|tex| read(tex.trim(), warnings)));
    names.retain(|name| !name.family.is_empty());
    names
}

fn plain(tex: &str) -> String {
    draft::text(&tex::print(tex).text).unwrap_or_default()
}

/// `von Last, Jr, First`, `von Last, First` or `First von Last`; or several
/// names, where their writer did not know to put `and` between them.
fn read(tex: &str, warnings: &mut Vec<String>) -> Vec<Name> {
    if tex == "others" {
        return vec![Name::whole(Name::OTHERS)];
    }
    let parts = tex::split(tex.trim_end_matches(','), ",");
    if let Some(name) = labelled(&parts) {
        return vec![name];
    }
    let is_protected = parts.len() < 3 && tex::is_group(parts[0].trim());
    let printed = Vec::from_iter(parts.iter().map(|part| plain(part)));
    if !is_protected && let Some(names) = names::run_together(&printed, warnings) {
        return names;
    }
    vec![match &printed[..] {
        [_] => forward(parts[0]),
        parts => names::inverted(parts),
    }]
}

/// BibLaTeX's `family=Voogt, given=Alex, prefix=de`.
fn labelled(parts: &[&str]) -> Option<Name> {
    let part = |wanted: &str| {
        let mut labelled = parts.iter().filter_map(|part| part.split_once('='));
        let (_, value) = labelled.find(|(label, _)| label.trim().eq_ignore_ascii_case(wanted))?;
        Some(plain(value))
    };
    let family = names::with_particle(part("prefix").unwrap_or_default(), &part("family")?);
    Some(Name {
        suffix: part("suffix"),
        ..Name::new(&family, &part("given").unwrap_or_default())
    })
}

fn forward(tex: &str) -> Name {
    let marked = tex::words(tex);
    let mut words = Vec::from_iter(marked.iter().map(|word| plain(word)));
    if marked.len() > 1
        && !marked.iter().any(|word| tex::is_group(word))
        && let Some(name) = names::surname_first(&words.join(" "))
    {
        return name;
    }
    let count = words.len();
    let suffix = words.pop_if(|last| count > 2 && names::is_suffix(last));
    // A word in braces may hold spaces, and is never a particle.
    let is_particle =
        |(word, tex): (&String, &&str)| word.starts_with(char::is_lowercase) && !tex::is_group(tex);
    let mut start = words.iter().zip(&marked).position(is_particle);
    // The `of` of `Earl of Carnarvon` ends a title.
    if let Some(at) = start
        .as_mut()
        .filter(|at| words[**at] == "of" && **at + 1 < words.len())
    {
        if Name::new("", &words[..=*at].join(" "))
            .given_and_title()
            .1
            .is_none()
        {
            return Name::whole(&plain(tex));
        }
        *at += 1;
    }
    let (given, family) = words.split_at(start.unwrap_or(words.len().saturating_sub(1)));
    Name {
        suffix,
        ..Name::new(&family.join(" "), &given.join(" "))
    }
}
