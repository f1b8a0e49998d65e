//! Titles and sources that look alike.

use super::mention::Byline;
use super::{Source, Work, identity};

pub(super) fn differ(a: &Option<String>, b: &Option<String>) -> bool {
    matches!((a, b), (Some(a), Some(b)) if identity(a) != identity(b))
}

pub(super) fn other_part(a: &Work, b: &Work) -> bool {
    differ(&a.volume, &b.volume)
        || differ(&a.issue, &b.issue)
        || differ(&a.series_number, &b.series_number)
}

/// Titles are the same but for a subtitle or slips of the pen. Their numerals
/// must agree, or every volume of a series would be its neighbour.
pub(super) fn same_title(a: &str, b: &str, likeness: f64) -> bool {
    let main = |title: &str| identity(title.split([':', '.']).next().unwrap_or(title));
    // The distance takes quadratic time, and a title's opening is enough.
    let opening = |title: &str| title.chars().take(200).collect::<String>();
    let (whole_a, whole_b) = (identity(a), identity(b));
    numerals(a) == numerals(b)
        && (whole_a == main(b)
            || whole_b == main(a)
            || strsim::normalized_levenshtein(&opening(&whole_a), &opening(&whole_b)) >= likeness)
}

fn numerals(title: &str) -> Vec<&str> {
    let is_numeral = |word: &&str| {
        let roman = word.chars().all(|c| matches!(c, 'I' | 'V' | 'X' | 'L'));
        !word.is_empty() && (roman || word.starts_with(char::is_numeric))
    };
    let words = title.split(|c: char| !c.is_alphanumeric());
    words.filter(is_numeral).collect()
}

/// The pairs of sources, by index, that look like one work entered twice: much
/// the same first author and title, whatever the year, and no other volume.
pub fn near_duplicates(sources: &[Source]) -> Vec<(usize, usize)> {
    /// Sorting brings likely pairs this close, which keeps the time linear.
    const NEIGHBOURS: usize = 6;
    let entries = sources.iter().enumerate().map(|(index, source)| {
        let surname = Byline::of(source).surname;
        let initials: String = surname.chars().take(3).collect();
        (initials, identity(title(source)), surname, index)
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort();
    let mut pairs = Vec::new();
    for (at, (_, _, surname, a)) in entries.iter().enumerate() {
        for (_, _, other, b) in entries[at + 1..].iter().take(NEIGHBOURS) {
            if strsim::normalized_levenshtein(surname, other) >= 0.8
                && look_alike(&sources[*a], &sources[*b])
            {
                pairs.push((*a.min(b), *a.max(b)));
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

pub(super) fn title(source: &Source) -> &str {
    source.work.as_ref().map_or(&source.text, |w| &w.title)
}

fn look_alike(a: &Source, b: &Source) -> bool {
    match (&a.work, &b.work) {
        _ if !(a.is_published() && b.is_published()) && a.is_elsewhere(b) => false,
        (Some(work), _) if work.title == Work::UNTITLED => false,
        (Some(a), Some(b)) => !other_part(a, b) && same_title(&a.title, &b.title, 0.88),
        _ => same_title(&identity(&a.text), &identity(&b.text), 0.88),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_near_duplicates_and_volumes_are_not() {
        let sources = [
            "Quill, H. 1913. Old Boards of the North. Leeds: Pawn.",
            "Reed, A. 1920. Digging at Ur II. York: Spade.",
            "Quil, H. 1931. Old Boards of teh North. Leeds: Pawn.",
            "Reed, A. 1921. Digging at Ur III. York: Spade.",
        ];
        assert_eq!(
            near_duplicates(&sources.map(|text| Source::given(text).parsed())),
            [(0, 2)]
        );
    }
}
