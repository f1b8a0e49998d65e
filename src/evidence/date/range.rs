//! Ranges, whose ends lean on each other: `300-200 BC`, `1148–9`, `5th-4th century`.

use super::end::{End, Span};
use super::token::{Era, Link, Number, Part, Token};
use super::{Doubt, Reading, Unread, links};

/// Reads one date or range.
pub fn read(tokens: &[Token]) -> Result<Reading, Unread> {
    let tokens = links::tidied(tokens);
    let Some((at, link)) = links::between_ends(&tokens) else {
        return alone(End::gather(&tokens)?);
    };
    let behind = &tokens[at + 1..];
    let behind = if behind == [Token::Present] {
        &[]
    } else {
        behind
    };
    let (mut start, mut end) = (End::gather(&tokens[..at])?, End::gather(behind)?);
    if start.is_empty() || end.is_empty() {
        match (start.era, end.era, &start.words[..]) {
            // `1st century BC/AD`
            (Some(Era::Bce), Some(Era::Ce), [n, Token::Unit(_)] | [Token::Unit(_), n])
                if n.count() == Some(1) =>
            {
                end.words = start.words.clone();
            }
            _ => return one_ended(start, link, end),
        }
    }
    if let Some(words) = month_in_figures(&start, link, &end) {
        return alone(End {
            words,
            era: end.era,
            circa: start.circa || end.circa,
            after: start.after || end.after,
            before: start.before || end.before,
            ..start
        });
    }
    let mut doubts = Vec::new();
    complete_year(&start, link, &mut end, &mut doubts);
    share_part(&mut start, &mut end, &mut doubts);
    share_words(&mut start, &mut end);
    share_era(&mut start, &mut end, &mut doubts);
    let spans = (start.span(&mut doubts)?, end.span(&mut doubts)?);
    let closed = Reading {
        approximate: start.circa || end.circa || link == Link::Or,
        bare_minus: start.has_bare_minus() || end.has_bare_minus(),
        has_era: has_era(&start) || has_era(&end),
        by_name: start.is_period() || end.is_period(),
        ..between(spans, doubts)
    };
    opened(closed, open_sides(&start, link, &end))
}

fn has_era(end: &End) -> bool {
    end.era.is_some() || end.minus || end.is_period()
}

/// Whether the start and the end are open. A limit at the outside of a range
/// is on all of it; in `after 1400 - before 1450` each only closes its side.
fn open_sides(start: &End, link: Link, end: &End) -> (bool, bool) {
    if link == Link::Or {
        return (start.before || end.before, start.after || end.after);
    }
    let closes = end.before && !end.limit_trails;
    let after_all = start.after && !start.from && !start.limit_trails && !closes;
    (
        start.before || (end.before && end.limit_trails),
        end.after || after_all,
    )
}

fn opened(closed: Reading, sides: (bool, bool)) -> Result<Reading, Unread> {
    match sides {
        (true, true) => Err(Unread::Wording),
        (before, after) => Ok(Reading {
            start: closed.start.filter(|_| !before),
            end: closed.end.filter(|_| !after),
            ..closed
        }),
    }
}

/// `1774 -` or `until 1926`. What stands on the empty side, as in `500- BC`,
/// belongs to the other.
fn one_ended(start: End, link: Link, end: End) -> Result<Reading, Unread> {
    let is_until = start.is_empty();
    let (mut only, empty) = if is_until { (end, start) } else { (start, end) };
    let is_dash = matches!(link, Link::To | Link::Hyphen | Link::Slash);
    // `500 BC/BCE` says its era twice, and `500 BC/AD` does not say it.
    let has_two_eras = only.era.is_some() && empty.era.is_some();
    if !is_dash || has_two_eras || empty.margin != 0 {
        return Err(Unread::Wording);
    }
    only.era = only.era.or(empty.era);
    only.before |= is_until || empty.before;
    only.after |= !is_until || empty.after;
    alone(only)
}

fn alone(end: End) -> Result<Reading, Unread> {
    let mut doubts = Vec::new();
    let span = end.span(&mut doubts)?;
    let closed = Reading {
        approximate: end.circa,
        bare_minus: end.has_bare_minus(),
        has_era: has_era(&end),
        by_name: end.is_period(),
        ..between((span, span), doubts)
    };
    opened(closed, (end.before, end.after))
}

fn between((start, end): (Span, Span), mut doubts: Vec<Doubt>) -> Reading {
    let same_year = start.first == end.last;
    if start.first > end.last || (same_year && end.day.is_some() && start.day > end.day) {
        doubts.push(Doubt::reversed());
    }
    doubts.dedup();
    Reading {
        start: Some(start.first),
        end: Some(end.last),
        approximate: false,
        precision: start.precision.max(end.precision),
        day: start.day.filter(|_| same_year && start.day == end.day),
        bare_minus: false,
        has_era: false,
        by_name: false,
        is_label: false,
        doubts,
    }
}

/// `1892-03` and `03/1892` are months, as no range could be meant.
fn month_in_figures(start: &End, link: Link, end: &End) -> Option<Vec<Token>> {
    let (left, right) = (start.year()?, end.year()?);
    if !matches!(link, Link::Hyphen | Link::Slash) || end.minus || start.era.is_some() {
        return None;
    }
    let is_month = |n: Number| n.digits <= 2 && (1..=12).contains(&n.value);
    let padded = |n: Number| n.digits == 2 && n.value < 10;
    let (year, month) = if left.digits == 4 && is_month(right) {
        let no_range = if start.minus || end.is_bce() {
            padded(right)
        } else {
            completed(left, right) <= left.value
        };
        no_range.then_some((left, right))?
    } else if right.digits == 4 && is_month(left) && !start.minus {
        (link == Link::Slash || padded(left)).then_some((right, left))?
    } else {
        return None;
    };
    Some(vec![Token::Month(month.value), Token::Number(year)])
}

/// `start` with its last digits replaced by those of `end`.
fn completed(start: Number, end: Number) -> i32 {
    let modulus = 10_i32.pow(end.digits as u32);
    start.value - start.value % modulus + end.value
}

/// Writes out the end of `1148–9`, `1899/00` and `432/1 BC`.
fn complete_year(start: &End, link: Link, end: &mut End, doubts: &mut Vec<Doubt>) {
    let (Some(left), Some(right)) = (start.year(), end.year()) else {
        return;
    };
    let both_have_eras = start.era.is_some() && (end.era.is_some() || start.is_bce());
    if right.digits > 2 || right.digits >= left.digits || both_have_eras || start.minus || end.minus
    {
        return;
    }
    let (mut value, modulus) = (completed(left, right), 10_i32.pow(right.digits as u32));
    if end.is_bce() {
        // Years BCE are written in full, as in `100-44 BC`, but for a split year.
        let split_year = link == Link::Slash && (left.value - 1) % modulus == right.value;
        if split_year {
            value = left.value - 1;
        } else if right.digits == 1 || right.value >= 10 {
            if value < left.value {
                doubts.push(Doubt::ambiguous(&format!(
                    "may be short for {}–{value} BCE; it is read as ending in {} BCE",
                    left.value, right.value
                )));
            }
            return;
        }
    } else if left.value - value >= modulus / 2 {
        value += modulus;
    }
    let bare = start.era.is_none() && end.era.is_none();
    if link == Link::Hyphen && bare && left.digits == 4 && (1..=12).contains(&right.value) {
        let message = format!(
            "may be a month of {}; it is read as the years up to {value}",
            left.value
        );
        doubts.push(Doubt::ambiguous(&message));
    }
    if bare && left.digits == 3 && left.value % 100 == 0 && right.value >= 10 {
        let message = format!("may lack a BCE; it is read as the years up to {value} CE");
        doubts.push(Doubt::ambiguous(&message));
    }
    end.words = vec![Token::Number(Number { value, ..left })];
}

/// Makes a part of the `1st` in `1st-2nd quarter 15th century`.
fn share_part(start: &mut End, end: &mut End, doubts: &mut Vec<Doubt>) {
    let Some(Part { index, of }) = end.part.filter(|_| start.part.is_none()) else {
        return;
    };
    // In `15th century, 1st-2nd quarter` it follows the century.
    let length = if end.words.is_empty() { 3 } else { 1 };
    let last = start.words.last().filter(|_| start.words.len() == length);
    let Some(n) = last
        .and_then(Token::count)
        .filter(|n| (1..=index).contains(n))
    else {
        return;
    };
    if !end.is_fraction || start.era.is_some() && length == 1 {
        return;
    }
    if !end.is_bce() && end.words.iter().any(|word| word.count() == Some(n + 1)) {
        doubts.push(Doubt::ambiguous(
            "may start with a whole century; it is read as starting with a part of the same one",
        ));
    }
    start.words.pop();
    start.part = Some(Part { index: n - 1, of });
}

/// Gives the start of `5th-4th century`, `early-mid 1890s`, `May-June 1892` or
/// `3-5 June 1892` what only the end says, and the end of `siglos XIV-XV`,
/// `19thC (early-mid)` or `1920s-30s` what only the start does.
fn share_words(start: &mut End, end: &mut End) {
    use Token::{Month, Number, Ordinal, Plural, Unit};
    let small = |token: Token| token.count().is_some();
    match (&start.words[..], &end.words[..]) {
        (_, []) => {
            (end.words, end.era) = (start.words.clone(), end.era.or(start.era));
        }
        (&[unit @ Unit(_), _], &[n]) if small(n) => end.words.push(unit),
        (&[Number(full), Plural], &[Number(short), Plural])
            if full.digits == 4 && short.digits == 2 && completed(full, short) > full.value =>
        {
            let value = completed(full, short);
            end.words[0] = Number(self::Number { value, ..full });
        }
        _ => {}
    }
    let shared = match (&start.words[..], &end.words[..]) {
        ([], all) => all,
        ([n], [_, Unit(_)] | [_, Month(_), _]) if small(*n) && start.era.is_none() => {
            &end.words[1..]
        }
        ([Ordinal(_)], [_, Unit(_)]) => &end.words[1..],
        ([Ordinal(_)], [Unit(_), _]) => &end.words[..1],
        ([Month(_)], [.., year @ Number(_)]) => std::slice::from_ref(year),
        ([day, Month(_)] | [Month(_), day], [_, .., year @ Number(_)])
            if small(*day) && start.era.is_none() =>
        {
            std::slice::from_ref(year)
        }
        _ => &[],
    };
    start.words.extend(shared);
}

/// An era at the outside of a range covers both ends: `300-200 BC`. But days
/// in figures come from databases, where each end has its own.
fn share_era(start: &mut End, end: &mut End, doubts: &mut Vec<Doubt>) {
    if start.is_period() {
        return;
    }
    let in_figures = matches!(start.words[..], [Token::Day(_)]);
    match (start.era, end.era) {
        (None, Some(era)) if !in_figures && !start.minus => start.era = Some(era),
        (Some(era), None) if start.era_leads && !has_era(end) => end.era = Some(era),
        (Some(Era::Bce), None) if !in_figures && !has_era(end) => {
            doubts.push(Doubt::ambiguous(
                "gives its end no era; the end is read as CE",
            ));
        }
        _ => {}
    }
}
