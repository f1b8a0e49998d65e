//! Betza's notation for how a piece moves: `N`, `fmW fcF`, `F3`, `mR cpR`, `t[FR]`.

mod neighbours;
mod words;

pub use neighbours::neighbours;
pub use words::describe;

/// One direction in which a piece can go, seen from the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stride {
    pub path: Path,
    pub right: i32,
    pub forward: i32,
    /// How many times it must be repeated.
    pub least: u8,
    /// How many times it can be repeated to end on an empty cell; 0 for never.
    pub moves: u8,
    /// The same, to end on an enemy.
    pub captures: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    /// Only the cells on which it lands need be empty.
    Direct,
    /// It goes straight and then diagonally, and can be blocked on the way.
    Blockable,
    /// It passes over exactly one piece, as a cannon does.
    Hop,
    /// After one leap it turns outward, and what is repeated is this other
    /// leap. Where `least` is 0 it may also stop at the bend.
    Bent(Leap),
}

/// The sides of a leap, the longer first.
pub type Leap = (i32, i32);

pub const UNLIMITED: u8 = u8::MAX;
const MOST_STRIDES: usize = 256;

const LEAPS: [(char, Leap); 9] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
];

impl Stride {
    pub fn leap(&self) -> Leap {
        let (across, along) = (self.right.abs(), self.forward.abs());
        (across.max(along), across.min(along))
    }

    pub fn range(&self) -> u8 {
        self.moves.max(self.captures)
    }

    /// Whether two differ in direction alone.
    fn is_like(&self, other: &Stride) -> bool {
        let form = |it: &Stride| (it.path, it.leap(), it.least, it.moves, it.captures);
        form(self) == form(other)
    }
}

/// One stride for each direction and path, in order, so that two spellings of
/// one move are equal.
pub fn merged(mut strides: Vec<Stride>) -> Vec<Stride> {
    strides.retain(|stride| stride.range() > 0);
    strides.sort_unstable();
    strides.dedup_by(|next, kept| {
        let way = |it: &Stride| (it.path, it.right, it.forward, it.least);
        let same = way(next) == way(kept);
        if same {
            kept.moves = kept.moves.max(next.moves);
            kept.captures = kept.captures.max(next.captures);
        }
        same
    });
    strides
}

/// The strides in sets that differ in direction alone, the shortest leap first.
fn groups(strides: &[Stride]) -> Vec<Vec<Stride>> {
    let mut sorted = strides.to_vec();
    sorted.sort_by_key(|it| (it.path, it.leap(), it.least, it.moves, it.captures));
    sorted
        .chunk_by(Stride::is_like)
        .map(<[_]>::to_vec)
        .collect()
}

pub fn parse(text: &str) -> Result<Vec<Stride>, String> {
    let mut strides = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        rest = term(rest, &mut strides)?.trim_start();
        if strides.len() > MOST_STRIDES {
            return Err(format!("a piece may move in {MOST_STRIDES} ways at most"));
        }
    }
    if strides.is_empty() {
        return Err("a piece needs a move, such as `K` or `N`".to_owned());
    }
    Ok(merged(strides))
}

/// Reads one leap with what comes before and after it, and gives the rest.
fn term<'t>(text: &'t str, strides: &mut Vec<Stride>) -> Result<&'t str, String> {
    let (prefix, tail) = text.split_at(
        text.find(|c| !"mcnpfblrvsh".contains(c))
            .unwrap_or(text.len()),
    );
    if tail.is_empty() {
        return Err(format!(
            "`{prefix}` must be followed by a leap, as in `{prefix}W`"
        ));
    }
    let bend = tail.strip_prefix("t[");
    let (leaps, usual) = atom(bend.unwrap_or(tail))?;
    let (path, (least, range), rest) = match (bend, prefix.contains('n'), prefix.contains('p')) {
        (Some(inner), false, false) => {
            let wrong = || "a bent move is one leap and then another, as in `t[FR]`".to_owned();
            let (second, rest) = inner[1..].split_once(']').ok_or_else(wrong)?;
            let (onward, usual) = atom(second)?;
            match (&onward[..], repeats(second, 0, usual)?) {
                (&[onward], (range, "")) => (Path::Bent(onward), range, rest),
                _ => return Err(wrong()),
            }
        }
        (None, blockable, hops) if !(blockable && hops) => {
            let (range, rest) = repeats(tail, 1, usual)?;
            let path = match (blockable, hops) {
                (_, true) if range.1 == 1 => {
                    return Err("a hop needs a range, as in `pR`".to_owned());
                }
                (_, true) => Path::Hop,
                (true, _) if leaps[0].0 > 1 => Path::Blockable,
                _ => Path::Direct,
            };
            (path, range, rest)
        }
        _ => return Err("a move may have only one of `n`, `p` and `t[…]`".to_owned()),
    };
    let ways: String = prefix.chars().filter(|c| !"mcnp".contains(*c)).collect();
    let (moves, captures) = (prefix.contains('m'), prefix.contains('c'));
    for leap in leaps {
        strides.extend(
            directions(leap, &ways)?
                .into_iter()
                .map(|(right, forward)| Stride {
                    path,
                    right,
                    forward,
                    least,
                    moves: if moves || !captures { range } else { 0 },
                    captures: if captures || !moves { range } else { 0 },
                }),
        );
    }
    Ok(rest)
}

/// The leaps that the first letter of `text` stands for, and their range.
fn atom(text: &str) -> Result<(Vec<Leap>, u8), String> {
    let letter = text.chars().next().unwrap_or(']');
    let (letters, range) = match letter {
        'K' => ("WF", 1),
        'R' => ("W", UNLIMITED),
        'B' => ("F", UNLIMITED),
        'Q' => ("WF", UNLIMITED),
        _ => (text.get(..1).unwrap_or_default(), 1),
    };
    let named = LEAPS.iter().filter(|(name, _)| letters.contains(*name));
    let leaps: Vec<Leap> = named.map(|&(_, leap)| leap).collect();
    if leaps.is_empty() {
        return Err(format!(
            "`{letter}` is not in Betza's notation: the leaps are W F D N A H C Z G K R B Q, after any of m c n p f b l r v s h"
        ));
    }
    Ok((leaps, range))
}

/// The least and most repeats of the letter that begins `text`. After it may
/// come the most, the least and `+`, or the letter again for no limit.
fn repeats(text: &str, least: u8, usual: u8) -> Result<((u8, u8), &str), String> {
    let (letter, tail) = text.split_at(1);
    if let Some(tail) = tail.strip_prefix(letter) {
        return Ok(((least, UNLIMITED), tail));
    }
    let (digits, tail) = tail.split_at(
        tail.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(tail.len()),
    );
    match (digits.parse::<u8>(), tail.strip_prefix('+')) {
        _ if digits.is_empty() => Ok(((least, usual), tail)),
        (Ok(number), Some(tail)) => Ok(((number.max(least), UNLIMITED), tail)),
        (Ok(0), None) => Ok(((least, UNLIMITED), tail)),
        (Ok(range), None) => Ok(((least, range), tail)),
        (Err(_), _) => Err(format!("a range of {digits} is longer than any board")),
    }
}

/// Every direction of a leap, as steps to the right and forward.
pub fn all_directions((long, short): Leap) -> Vec<(i32, i32)> {
    let mut all: Vec<(i32, i32)> = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .flat_map(|(x, y)| [(x * short, y * long), (x * long, y * short)])
        .collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// Those of a leap's directions that the letters in `ways` pick.
fn directions((long, short): Leap, ways: &str) -> Result<Vec<(i32, i32)>, String> {
    let mut all = all_directions((long, short));
    let mut picked = Vec::new();
    let mut rest = ways.as_bytes();
    while let [first, tail @ ..] = rest {
        let second = tail
            .first()
            .filter(|&&second| short != 0 && joins(*first, second, long == short));
        rest = &tail[usize::from(second.is_some())..];
        let before = picked.len();
        picked.extend(all.iter().filter(|&&step| match second {
            None => points(*first, step),
            Some(b'h') => leans(*first, step),
            Some(&second) => leans(*first, step) && points(second, step),
        }));
        if picked.len() == before {
            return Err(format!("`{ways}` names no direction of this leap"));
        }
    }
    all.retain(|step| ways.is_empty() || picked.contains(step));
    Ok(all)
}

/// Whether two letters name one direction together, as `fl` and `ff` do.
fn joins(first: u8, second: u8, diagonal: bool) -> bool {
    let oblique_only = |letters: &[u8]| !diagonal && letters.contains(&second);
    match first {
        b'f' | b'b' => b"lr".contains(&second) || oblique_only(&[first, b's', b'h']),
        b'l' | b'r' => b"fb".contains(&second) || oblique_only(&[first, b'v', b'h']),
        _ => false,
    }
}

/// Whether a step goes that way at all.
fn leans(way: u8, (right, forward): (i32, i32)) -> bool {
    match way {
        b'f' => forward > 0,
        b'b' => forward < 0,
        b'l' => right < 0,
        b'r' => right > 0,
        b'v' => forward != 0,
        b's' => right != 0,
        _ => false,
    }
}

/// Whether a step goes that way at least as much as any other.
fn points(way: u8, (right, forward): (i32, i32)) -> bool {
    let (along, across) = if b"fbv".contains(&way) {
        (forward, right)
    } else {
        (right, forward)
    };
    leans(way, (right, forward)) && along.abs() >= across.abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> Vec<(i32, i32)> {
        let strides = parse(text).unwrap();
        strides
            .iter()
            .map(|stride| (stride.right, stride.forward))
            .collect()
    }

    #[test]
    fn directions_pick_among_a_leaps_steps() {
        assert_eq!(steps("N").len(), 8);
        assert_eq!(steps("ffN"), [(-1, 2), (1, 2)]);
        assert_eq!(steps("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(steps("fhN").len(), 4);
        assert_eq!(steps("fF"), [(-1, 1), (1, 1)]);
        assert_eq!(steps("frF"), [(1, 1)]);
        assert_eq!(steps("vrR"), [(0, -1), (0, 1), (1, 0)]);
        assert_eq!(steps("frW"), [(0, 1), (1, 0)]);
    }

    #[test]
    fn a_pawn_moves_one_way_and_captures_another() {
        let pawn = parse("fmW2 fcF").unwrap();
        let modes: Vec<_> = pawn.iter().map(|s| (s.moves, s.captures)).collect();
        assert_eq!(modes, [(0, 1), (2, 0), (0, 1)]);
        assert_eq!(parse("WW"), parse("R"));
    }

    #[test]
    fn two_spellings_of_a_move_are_equal() {
        for (one, other) in [
            ("mN cN", "N"),
            ("W R", "R"),
            ("FW", "K"),
            ("nW", "W"),
            ("B1+", "B"),
        ] {
            assert_eq!(parse(one), parse(other), "{one}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        let bent = ["t[", "t[F", "t[F]", "t[FQ]", "t[FRR2]", "nt[FR]", "t[Fé]"];
        for text in ["", "X", "fm", "hW", "W999", "é", "pW", "npR"]
            .iter()
            .chain(&bent)
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
