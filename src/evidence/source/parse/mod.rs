//! Reads a free-text reference into its fields.
//!
//! A reference is `NAMES YEAR. TITLE. PUBLICATION`. The year may be in
//! brackets, or come with the publication, or be missing. Where the parts
//! cannot be told apart the answer is `None`, and the text is cited as given.

/// A regular expression that is compiled when first used.
macro_rules! pattern {
    ($($part:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!($($part),+)).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

mod book;
mod names;
mod publication;
mod sentence;
#[cfg(test)]
mod tests;

use unicode_normalization::UnicodeNormalization;

use super::{Issued, Kind, Work};
use crate::evidence::text::one_line;
use names::Role;
pub use names::list as names;
pub use sentence::breaks;
use sentence::tidy;

/// Longer than any reference. It bounds the time that one can take.
const LONGEST: usize = 2_000;

/// A greater number is a shelfmark or an inventory number.
const LATEST_YEAR: i32 = 2100;

pub fn work(text: &str) -> Option<Work> {
    if text.len() > LONGEST {
        return None;
    }
    let line = one_line(&text.nfc().collect::<String>());
    let line = pattern!(r"([a-zé]{3}\.)([A-Z][a-z])").replace_all(without_link(&line), "$1 $2");
    if has_misleading_number(&line) {
        return None;
    }
    let (mut work, body) = dated(&line).or_else(|| dated_later(&line))?;
    let body = reprint(&body, &mut work);
    publication::read(&body, &mut work)?;
    if work.kind == Kind::Document && url(text).is_some() {
        work.kind = Kind::Webpage;
    }
    let doi =
        pattern!(r"(?:doi\.org/|(?:doi|DOI): ?)(10\.[0-9]+/[!-~]*[0-9A-Za-z])").captures(text);
    work.doi = doi.map(|doi| doi[1].to_owned());
    close_quotation(&mut work.title);
    work.title.contains(char::is_alphabetic).then_some(work)
}

/// Whether what stands in the year's place is a shelfmark, a year of another
/// calendar, or no year at all. It would be taken for a year CE, or for the title.
fn has_misleading_number(line: &str) -> bool {
    pattern!(
        r"^[^0-9]*(?:\b(?:MSS?|Ms|Cod|Codex|Inv|Papyrus)\b\.?(?: [A-Za-z]+\.?)? [0-9]",
        r"|\b(?:AH|A\. ?H\.) [0-9]",
        r"|[0-9]+\)? ?(?:AH\b|A\. ?H\.|H\.|VS\b|BS\b|BE\b)",
        r"|[.,] [(\[]?(?:[0-9]{2}[-?]{2}|[0-9]{3}[-?]\??[\]).]|(?i:forthcoming|in press)\)?[.,]))",
    )
    .is_match(line)
}

/// The mark that ended a title may also have closed a quotation inside it.
fn close_quotation(title: &mut String) {
    let count = |mark| title.matches(mark).count();
    if count('“') > count('”') + count('„') {
        title.push('”');
    } else if count('"') % 2 == 1 {
        title.push('"');
    }
}

/// The first web address in a text.
pub fn url(text: &str) -> Option<&str> {
    let is_url = |word: &&str| word.starts_with("http://") || word.starts_with("https://");
    let url = text.split_whitespace().find(is_url)?;
    Some(url.trim_end_matches(['.', ',', ';'])).filter(|url| !url.ends_with("//"))
}

fn without_link(line: &str) -> &str {
    let link = pattern!(r" (?:(?:Retrieved from |<)?https?://|doi:|DOI:|[Aa]ccessed [0-9A-Z])");
    link.find(line).map_or(line, |link| &line[..link.start()])
}

/// Reads `NAMES YEAR.`, and gives what follows.
fn dated(line: &str) -> Option<(Work, String)> {
    let years = pattern!(
        r"(?:[(\[](?<original>[^()\[\]]*[0-9][^()\[\]]*)[)\]] ?)?",
        r"\(?(?:n\.d\.|(?<issued>(?:\bca?\. ?)?",
        r"(?:[0-9]{1,4}(?:[-–][0-9]{1,4})? BCE?(?:[-–][0-9]{1,4} CE)?|[0-9]{3,4}(?:[-–/][0-9]{1,4})?))",
        r"(?<letter>[a-z])?)\)?(?: ?\[(?<after>[0-9]{3,4})\])?(?:[.:,] ?| )",
    );
    let found = years.captures(line)?;
    let whole = found.get(0)?;
    let (head, body) = (&line[..whole.start()], &line[whole.end()..]);
    // In `Quill, H. Hastings 1066.` the title has begun.
    let is_in_title = pattern!(r"^[^,.]+, (?:\p{Lu}\. ?)+ \p{Lu}\p{Ll}+(?: [\p{L}]+)* $")
        .is_match(head)
        && !names::is_joined(head);
    if head.ends_with(char::is_numeric) || is_in_title {
        return None;
    }
    let date = |name| found.name(name).map(|text| Issued::read(text.as_str()));
    let (issued, original) = (date("issued"), date("original").or(date("after")));
    let is_future = issued
        .flatten()
        .is_some_and(|issued| issued.year.get() > LATEST_YEAR);
    if issued == Some(None) || original == Some(None) || is_future {
        return None;
    }
    let (head, role) = names::without_role(head);
    let (body, role) = match body.strip_prefix('(').and_then(|b| b.split_once(')')) {
        Some((marker, rest)) if Role::of(marker).is_some() => (rest, Role::of(marker)),
        _ => (body, role),
    };
    let work = Work {
        issued: issued.flatten(),
        original: original.flatten(),
        letter: found.name("letter").and_then(|m| m.as_str().chars().next()),
        ..credited(head, role)?
    };
    Some((work, body.trim_start_matches(['.', ' ']).to_owned()))
}

/// Reads a reference whose title follows the names at once. Only `Family,
/// Given` shows where the names end: `Ovid. Tristia.` might be all title.
fn dated_later(line: &str) -> Option<(Work, String)> {
    let (mut work, body) = line.match_indices(". ").find_map(|(at, _)| {
        let (head, body) = (&line[..=at], &line[at + 2..]);
        let (head, role) = names::without_role(head);
        let work = credited(head, role).filter(|_| head.contains(','))?;
        let whole = work
            .creators()
            .iter()
            .all(|n| n.given.is_some() || n.is_others());
        (whole && !names::go_on(body)).then_some((work, body))
    })?;
    let year = pattern!(r"(?:, ([12][0-9]{3})\.?$| ?\((?:[A-Z][a-z]+ )?([12][0-9]{3})\)(:))");
    // A year that closes a title, as in `Digs at Ur, 1922`, dates no book.
    let published =
        |at: usize| breaks(body).any(|stop| stop < at) || body[..at].contains(['"', '”']);
    let Some(found) = year
        .captures(body)
        .filter(|f| published(f.get_match().start()))
    else {
        return Some((work, body.to_owned()));
    };
    work.issued = Issued::read(found.get(1).or(found.get(2))?.as_str());
    Some((work, year.replace(body, "$3").into_owned()))
}

fn credited(head: &str, role: Option<Role>) -> Option<Work> {
    let names = names::list(head)?;
    let mut work = Work::default();
    match role {
        None => work.authors = names,
        Some(Role::Editor) => work.editors = names,
        Some(Role::Translator) => work.translators = names,
    }
    Some(work)
}

/// Keeps a reprint's date apart from the original's, and gives the rest of the
/// text, with the reprint's publisher if it names one.
fn reprint(body: &str, work: &mut Work) -> String {
    let first =
        pattern!(r" \(?(?:First|Originally|Original work) published (?:in )?([0-9]{3,4})\)?");
    if let Some(found) = first.captures(body) {
        work.original = Issued::read(&found[1]);
        return first.replace(body, "").into_owned();
    }
    let again = pattern!(
        r"^(?<body>.*?) \(?Repr(?:inted|int|\.)(?: in)?[,:]?(?<where>.*?),? (?<year>[12][0-9]{3})\)?",
        r"(?<rest>.*)$",
    );
    let Some(found) = again.captures(body) else {
        return body.to_owned();
    };
    work.original = std::mem::replace(&mut work.issued, Issued::read(&found["year"]));
    match tidy(&found["where"]) {
        "" => found["body"].to_owned(),
        place => {
            let title = book::split_imprint(tidy(&found["body"])).map(|imprint| imprint.before);
            let title = title.unwrap_or(tidy(&found["body"]));
            format!("{title}. {place}{}", &found["rest"])
        }
    }
}
