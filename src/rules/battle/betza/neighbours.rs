//! The moves that lie next to a piece's own: with a direction, a range, or the
//! power to move or to capture added or taken away.

use super::words::ways;
use super::{LEAPS, Leap, Path, Stride, UNLIMITED, all_directions, groups, merged, parse};
use crate::rules::setting::Neighbour;

/// What stands in for an unlimited range when it is cut short.
const SHORT_RANGE: u8 = 3;

/// `it` names the piece, as in `the horse`. `besides` is what it can do in any
/// case, so that to add the same here would change nothing.
pub fn neighbours(text: &str, besides: &str, it: &str) -> Vec<Neighbour> {
    let (own, besides) = (
        parse(text).unwrap_or_default(),
        parse(besides).unwrap_or_default(),
    );
    let whole = |strides: &[Stride]| merged([strides, &besides].concat());
    let mut all = Vec::new();
    let mut offer = |taken: &[Stride], given: Vec<Stride>, open: String| {
        let kept = own.iter().copied().filter(|stride| !taken.contains(stride));
        let strides = merged(kept.chain(given).collect());
        if !strides.is_empty() && whole(&strides) != whole(&own) {
            all.push(Neighbour::new(write(&strides)).leaving_open(open));
        }
    };
    for group in groups(&own) {
        directions(&group, &own, it, &mut offer);
        ranges(&group, &own, it, &mut offer);
        powers(&group, it, &mut offer);
    }
    for step in ["W", "F"] {
        let step = parse(step).unwrap_or_default();
        if own.iter().all(|stride| stride.leap() != step[0].leap()) {
            let open = format!("nothing rules out that {it} also goes {}", ways(&step));
            offer(&[], step, open);
        }
    }
    all
}

fn verb(stride: &Stride) -> &'static str {
    if stride.moves == 0 {
        "captures"
    } else {
        "moves"
    }
}

fn directions(
    group: &[Stride],
    own: &[Stride],
    it: &str,
    offer: &mut impl FnMut(&[Stride], Vec<Stride>, String),
) {
    let verb = verb(&group[0]);
    for (right, forward) in all_directions(group[0].leap()) {
        let one = [Stride {
            right,
            forward,
            ..group[0]
        }];
        let goes = |it: &Stride| (it.path, it.right, it.forward) == (one[0].path, right, forward);
        if group.contains(&one[0]) {
            offer(
                &one,
                Vec::new(),
                format!("nothing shows that {it} {verb} {}", ways(&one)),
            );
        } else if !own.iter().any(goes) {
            offer(
                &[],
                one.to_vec(),
                format!("nothing rules out that {it} also {verb} {}", ways(&one)),
            );
        }
    }
}

fn ranges(
    group: &[Stride],
    own: &[Stride],
    it: &str,
    offer: &mut impl FnMut(&[Stride], Vec<Stride>, String),
) {
    let (first, verb) = (group[0], verb(&group[0]));
    let with = |least, range| -> Vec<Stride> {
        let keep = |power: u8| if power == 0 { 0 } else { range };
        let change = |it: &Stride| Stride {
            least,
            moves: keep(it.moves),
            captures: keep(it.captures),
            ..*it
        };
        group.iter().map(change).collect()
    };
    let (least, range) = (first.least, first.range());
    let usual = u8::from(!matches!(first.path, Path::Bent(_)));
    let mut others = Vec::new();
    if least > usual {
        others.extend([with(least - 1, range), with(least.saturating_add(1), range)]);
    } else if range == UNLIMITED {
        others.push(with(least, SHORT_RANGE));
    } else {
        // A leap of the piece's own may already land where one more step would.
        let (long, short) = first.leap();
        let further = (
            long * (i32::from(range) + 1),
            short * (i32::from(range) + 1),
        );
        others.extend(
            own.iter()
                .all(|it| it.leap() != further)
                .then(|| with(least, range + 1)),
        );
        others.extend((range > 1).then(|| with(least, range - 1)));
    }
    if first.path == Path::Blockable {
        let leaping = group.iter().map(|&it| Stride {
            path: Path::Direct,
            ..it
        });
        offer(
            group,
            leaping.collect(),
            format!("nothing shows that {it} can be blocked"),
        );
    }
    for other in others {
        let open = format!(
            "nothing rules out that {it} {verb} {} instead",
            ways(&other)
        );
        offer(group, other, open);
    }
}

fn powers(group: &[Stride], it: &str, offer: &mut impl FnMut(&[Stride], Vec<Stride>, String)) {
    let with = |moves, captures| {
        group
            .iter()
            .map(|&it| Stride {
                moves,
                captures,
                ..it
            })
            .collect()
    };
    let (
        Stride {
            moves, captures, ..
        },
        ways,
    ) = (group[0], ways(group));
    let (changed, open) = match moves {
        0 => (
            captures,
            format!("nothing rules out that {it} also goes {ways} without capturing"),
        ),
        _ => (
            0,
            format!("nothing shows that {it} goes {ways} without capturing"),
        ),
    };
    offer(group, with(changed, captures), open);
    let (changed, open) = match captures {
        0 => (
            moves,
            format!("nothing rules out that {it} also captures {ways}"),
        ),
        _ => (0, format!("nothing shows that {it} captures {ways}")),
    };
    offer(group, with(moves, changed), open);
}

/// Spells each direction and power by itself.
fn write(strides: &[Stride]) -> String {
    let mut terms = Vec::new();
    for stride in strides {
        let powers = match stride.moves == stride.captures {
            true => vec![("", stride.moves)],
            false => vec![("m", stride.moves), ("c", stride.captures)],
        };
        let powers = powers.into_iter().filter(|&(_, range)| range > 0);
        terms.extend(powers.map(|(power, range)| write_term(stride, power, range)));
    }
    terms.join(" ")
}

fn write_term(stride: &Stride, power: &str, range: u8) -> String {
    let letter = |leap: Leap| LEAPS.iter().find(|it| it.1 == leap).map_or('W', |it| it.0);
    let sign = |number: i32, names: [&'static str; 3]| names[(number.signum() + 1) as usize];
    let (side, along) = (
        sign(stride.right, ["l", "", "r"]),
        sign(stride.forward, ["b", "", "f"]),
    );
    // Of two letters, the second names the way in which the leap is longer.
    let way = match stride.forward.abs() > stride.right.abs() {
        true => format!("{side}{along}"),
        false => format!("{along}{side}"),
    };
    let repeats = match (stride.least, range) {
        (least, UNLIMITED) => format!("{least}+"),
        (_, range) => range.to_string(),
    };
    let first = letter(stride.leap());
    match stride.path {
        Path::Direct => format!("{power}{way}{first}{repeats}"),
        Path::Blockable => format!("{power}n{way}{first}{repeats}"),
        Path::Hop => format!("{power}p{way}{first}{repeats}"),
        Path::Bent(onward) => format!("{power}{way}t[{first}{}{repeats}]", letter(onward)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back() {
        for text in [
            "N", "fmW2 fcF", "mR cpR", "nZ", "t[FR3+]", "t[NB]", "B2+", "mR cW", "ffN",
        ] {
            let strides = parse(text).unwrap();
            assert_eq!(parse(&write(&strides)).unwrap(), strides, "{text}");
        }
    }

    #[test]
    fn a_horse_has_a_neighbour_that_cannot_capture() {
        let all = neighbours("N", "", "the horse");
        let moves = |it: &Neighbour| parse(it.value.as_ref().unwrap().as_str().unwrap());
        let harmless = all.iter().find(|it| moves(it) == parse("mN")).unwrap();
        let open = "nothing shows that the horse captures by a knight's leap";
        assert_eq!(harmless.open.as_deref(), Some(open));
        // Eight directions, a range, two powers and two steps.
        assert_eq!(all.len(), 13);
    }
}
