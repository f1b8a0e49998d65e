//! A move in plain words.

use super::{Leap, Path, Stride, UNLIMITED, all_directions, groups};

/// `moves one cell straight ahead, and captures one cell diagonally ahead`.
/// `both` is the verb for the strides that can do either.
pub fn describe(strides: &[Stride], both: &str) -> String {
    let part = |keep: fn(Stride) -> Option<Stride>| {
        let kept: Vec<Stride> = strides.iter().copied().filter_map(keep).collect();
        ways(&kept)
    };
    let either = part(|it| (it.moves == it.captures).then_some(it));
    let moving = part(|it| {
        (it.moves != it.captures && it.moves > 0).then_some(Stride { captures: 0, ..it })
    });
    let taking = part(|it| {
        (it.moves != it.captures && it.captures > 0).then_some(Stride { moves: 0, ..it })
    });
    let only_moves = match (either.is_empty(), taking.is_empty()) {
        (true, false) => "moves",
        _ => "moves without capturing",
    };
    let parts = [(both, either), (only_moves, moving), ("captures", taking)];
    let said = parts.iter().filter(|(_, ways)| !ways.is_empty());
    let said: Vec<String> = said.map(|(verb, ways)| format!("{verb} {ways}")).collect();
    said.join(", and ")
}

/// Where these strides lead, whatever they may do there.
pub(super) fn ways(strides: &[Stride]) -> String {
    let groups = groups(strides);
    let mut phrases = Vec::new();
    let mut rest = &groups[..];
    while let [group, tail @ ..] = rest {
        let as_straight = |it: &Stride| Stride { right: 0, ..*it };
        rest = match tail {
            [next, after @ ..]
                if (group[0].leap(), next[0].leap(), group.len() + next.len())
                    == ((1, 0), (1, 1), 8)
                    && group[0].is_like(&as_straight(&next[0])) =>
            {
                phrases.push(phrase(&group[0], "in any direction"));
                after
            }
            _ => {
                phrases.push(phrase(&group[0], &bearing(group)));
                tail
            }
        };
    }
    phrases.join(" or ")
}

fn phrase(stride: &Stride, bearing: &str) -> String {
    let (long, short) = stride.leap();
    let once = match (long, short, stride.path) {
        (1, _, _) => "one cell".to_owned(),
        (_, _, Path::Blockable) if is_oblique((long, short)) => {
            format!(
                "{} straight and then {} diagonally",
                cells(long - short),
                number(short)
            )
        }
        (_, _, Path::Blockable) => cells(long),
        (2, 1, _) => "by a knight's leap".to_owned(),
        _ if is_oblique((long, short)) => {
            format!(
                "by a leap of {} one way and {} the other",
                cells(long),
                number(short)
            )
        }
        _ => format!("by a leap of {}", cells(long)),
    };
    let once = format!("{once} {bearing}").trim_end().to_owned();
    let text = match (stride.path, stride.range()) {
        (Path::Bent(onward), _) => {
            let way = bearing_of_all(onward);
            let optional = if stride.least == 0 {
                ", if it likes,"
            } else {
                ""
            };
            return format!(
                "{once} and then{optional} {} outward {way}",
                distance(stride)
            );
        }
        (_, 1) => once,
        _ if long == 1 => format!("{} {bearing}", distance(stride)),
        (_, UNLIMITED) => format!("{once}, repeated at will"),
        (_, most) => format!("{once}, up to {} times", number(most.into())),
    };
    match stride.path {
        Path::Blockable => text + " if nothing stands in the way",
        Path::Hop => text + " over exactly one piece",
        _ => text,
    }
}

fn distance(stride: &Stride) -> String {
    match (stride.least, stride.range()) {
        (_, 1) => cells(1),
        (..=1, UNLIMITED) => "any distance".to_owned(),
        (..=1, most) => format!("up to {}", cells(most.into())),
        (least, _) => format!("{} or more cells", number(least.into())),
    }
}

fn is_oblique((long, short): Leap) -> bool {
    short != 0 && short != long
}

fn bearing_of_all(leap: Leap) -> &'static str {
    match leap {
        (_, 0) => "along a rank or file",
        _ if is_oblique(leap) => "",
        _ => "diagonally",
    }
}

/// The directions of strides that are otherwise alike.
fn bearing(group: &[Stride]) -> String {
    let leap = group[0].leap();
    if group.len() == all_directions(leap).len() {
        return bearing_of_all(leap).to_owned();
    }
    let has = |right, forward| {
        group
            .iter()
            .any(|it| (it.right, it.forward) == (right, forward))
    };
    let mut names: Vec<String> = Vec::new();
    for stride in group.iter().rev() {
        let along = if stride.forward > 0 { "ahead" } else { "back" };
        let side = if stride.right > 0 {
            "to its right"
        } else {
            "to its left"
        };
        let paired = has(-stride.right, stride.forward);
        let name = match (stride.right, stride.forward) {
            (0, _) => format!("straight {along}"),
            (_, 0) if paired => "sideways".to_owned(),
            (_, 0) => side.to_owned(),
            (right, forward) => {
                let slant = match right.abs().cmp(&forward.abs()) {
                    std::cmp::Ordering::Less => "steeply",
                    std::cmp::Ordering::Equal => "diagonally",
                    std::cmp::Ordering::Greater => "widely",
                };
                match paired {
                    true => format!("{slant} {along}"),
                    false => format!("{slant} {along} {side}"),
                }
            }
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(" or ")
}

fn number(count: i32) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven"];
    let word = usize::try_from(count)
        .ok()
        .and_then(|count| words.get(count));
    word.map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn cells(count: i32) -> String {
    format!(
        "{} cell{}",
        number(count),
        if count == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::super::parse;
    use super::*;

    #[test]
    fn moves_are_put_into_words() {
        for (text, words) in [
            ("K", "goes one cell in any direction"),
            (
                "mQ",
                "moves without capturing any distance in any direction",
            ),
            (
                "fmW fcF",
                "moves one cell straight ahead, and captures one cell diagonally ahead",
            ),
            ("A", "goes by a leap of two cells diagonally"),
            ("F3", "goes up to three cells diagonally"),
            ("B2+", "goes two or more cells diagonally"),
            ("fsW", "goes one cell sideways or straight ahead"),
            (
                "nN",
                "goes one cell straight and then one diagonally if nothing stands in the way",
            ),
            (
                "pR",
                "goes any distance along a rank or file over exactly one piece",
            ),
            (
                "t[NB]",
                "goes by a knight's leap and then, if it likes, any distance outward diagonally",
            ),
        ] {
            assert_eq!(describe(&parse(text).unwrap(), "goes"), words);
        }
    }
}
