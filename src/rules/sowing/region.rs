//! A part of the board as the mover sees it: `own`, `inner right`, `a1 z1`,
//! `opponent !claimed`. Each word narrows it, and `!` turns an item round.

use toml::Value;

use super::Sowing;
use super::holes::{Hole, Holes, store};
use super::layout::{Layout, cells};
use super::position::Position;
use super::turn::Sower;
use crate::mistake::unknown;
use crate::rules::board::{Board, Cell};
use crate::rules::family::MOST_SEATS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Word {
    All,
    Inner,
    Outer,
    Left,
    Right,
    Store,
    Own,
    Opponent,
    Claimed,
    OwnClaim,
    OpponentClaim,
    Marked,
    Moved,
    Leftmost,
    Rightmost,
    Heaped,
    Origin,
    Emptied,
    Sown,
    Same,
    Onward,
    /// Picks from what the other words leave, so it comes last.
    Foremost,
}

/// Each word, and what it says of a hole.
const WORDS: [(Word, &str, &str); 22] = [
    (Word::All, "all", "on the board"),
    (Word::Inner, "inner", "in an inner row"),
    (Word::Outer, "outer", "in an outer row"),
    (Word::Left, "left", "in the left half"),
    (Word::Right, "right", "in the right half"),
    (Word::Store, "store", "the player's store"),
    (Word::Own, "own", "on the player's side"),
    (Word::Opponent, "opponent", "on the opponent's side"),
    (Word::Claimed, "claimed", "claimed"),
    (Word::OwnClaim, "own-claim", "claimed by the player"),
    (
        Word::OpponentClaim,
        "opponent-claim",
        "claimed by the opponent",
    ),
    (Word::Marked, "marked", "marked"),
    (
        Word::Moved,
        "moved",
        "one that has been emptied in this round",
    ),
    (Word::Leftmost, "leftmost", "the player's leftmost"),
    (Word::Rightmost, "rightmost", "the player's rightmost"),
    (Word::Heaped, "heaped", "one with several seeds"),
    (
        Word::Foremost,
        "foremost",
        "the player's furthest such hole with seeds",
    ),
    (Word::Origin, "origin", "the one that the seeds came from"),
    (Word::Emptied, "emptied", "one that was lifted in this turn"),
    (Word::Sown, "sown", "one that was just sown"),
    (
        Word::Same,
        "same",
        "the match of the one that the opponent played",
    ),
    (
        Word::Onward,
        "onward",
        "the next after the end of the opponent's capturing move",
    ),
];

const CONTRARIES: [[&str; 2]; 5] = [
    ["own", "opponent"],
    ["inner", "outer"],
    ["left", "right"],
    ["leftmost", "rightmost"],
    ["own-claim", "opponent-claim"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// By seat, what does not change in play.
    fixed: [Holes; MOST_SEATS],
    /// The words that do, and whether each is turned round.
    words: Vec<(Word, bool)>,
    /// By seat, the same within the sides as they first are.
    at_home: [Holes; MOST_SEATS],
    /// It has no words but those for the sides, as most regions do.
    is_settled: bool,
}

/// An item without its `!`, and whether it had one.
fn items(text: &str) -> impl Iterator<Item = (&str, bool)> {
    (text.split_whitespace()).map(|item| {
        item.strip_prefix('!')
            .map_or((item, false), |rest| (rest, true))
    })
}

fn names_holes(item: &str) -> bool {
    item.contains(|c: char| c.is_ascii_digit())
}

impl Region {
    pub fn read(text: &str, board: &Board, layout: &Layout) -> Result<Region, String> {
        if text.trim().is_empty() {
            return Err("give some holes, or a word such as `own`".to_owned());
        }
        let mut fixed = [Holes::EVERY; MOST_SEATS];
        let mut listed = [Holes::NONE; MOST_SEATS];
        let mut words = Vec::new();
        for (item, not) in items(text) {
            let word = WORDS.iter().find(|word| word.1 == item).map(|word| word.0);
            let named = match word {
                Some(word) if word >= Word::Own => {
                    words.push((word, not));
                    continue;
                }
                Some(_) => Vec::new(),
                None if names_holes(item) => cells(board, item)?,
                None => return Err(unknown("word", item, WORDS.map(|word| word.1))),
            };
            for (index, seat) in (0..layout.seats).enumerate() {
                let holes = match word {
                    None => named
                        .iter()
                        .map(|&hole| layout.turned(seat, hole))
                        .collect(),
                    Some(Word::Inner) => layout.inner,
                    Some(Word::Outer) => layout.all - layout.inner,
                    Some(Word::Store) => Holes::of(store(seat)),
                    Some(half @ (Word::Left | Word::Right)) => {
                        layout.half(seat, half == Word::Right)
                    }
                    Some(_) => layout.all,
                };
                match (not, word) {
                    (true, _) => fixed[index] -= holes,
                    (false, Some(_)) => fixed[index] &= holes,
                    (false, None) => listed[index] |= holes,
                }
            }
        }
        for (fixed, listed) in fixed
            .iter_mut()
            .zip(listed)
            .filter(|(_, listed)| !listed.is_empty())
        {
            *fixed &= listed;
        }
        words.sort();
        words.dedup();
        let sides = |(word, _): &&(Word, bool)| matches!(word, Word::Own | Word::Opponent);
        let all = layout
            .homes
            .into_iter()
            .fold(Holes::NONE, |all, home| all | home);
        let at_home = std::array::from_fn(|seat| {
            words
                .iter()
                .filter(sides)
                .fold(fixed[seat], |holes, &(word, not)| {
                    let own = layout.homes[seat];
                    let meant = if word == Word::Own { own } else { all - own };
                    if not { holes - meant } else { holes & meant }
                })
        });
        let is_settled = words.iter().all(|word| sides(&word));
        Ok(Region {
            fixed,
            words,
            at_home,
            is_settled,
        })
    }

    pub fn uses(&self, word: Word) -> bool {
        self.words.iter().any(|&(own, _)| own == word)
    }

    /// Whether [`Region::at_first`] is all that there is to know of it.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Whether it has no holes but those that a word means.
    pub fn lies_in(&self, word: Word) -> bool {
        self.words.contains(&(word, false))
    }

    /// All that it can be in a plain position, and just what it is if it is settled.
    pub fn at_home(&self, seat: usize) -> Holes {
        self.at_home[seat]
    }

    /// Whether it is made of claimed holes.
    pub fn is_claimed(&self) -> bool {
        let claims = Word::Claimed..=Word::OpponentClaim;
        self.words
            .iter()
            .any(|(word, not)| claims.contains(word) && !not)
    }

    /// What it is before any play, which leaves only sides to be known.
    pub fn at_first(&self, layout: &Layout, seat: u8) -> Holes {
        let own = layout.homes[usize::from(seat)];
        let narrow = |holes, &(word, not): &(Word, bool)| match (word, not) {
            (Word::Own, false) | (Word::Opponent, true) => holes & own,
            (Word::Own, true) | (Word::Opponent, false) => holes - own,
            _ => holes,
        };
        self.words
            .iter()
            .fold(self.fixed[usize::from(seat)] & layout.all, narrow)
    }

    #[inline(always)]
    pub fn holes(&self, game: &Sowing, position: &Position, sower: &Sower) -> Holes {
        let seat = usize::from(sower.seat) % MOST_SEATS;
        if self.is_settled & position.is_plain {
            return self.at_home[seat];
        }
        match self.words[..] {
            [(Word::Origin, false)] => self.fixed[seat] & Holes::of(sower.origin),
            [(Word::Own, false)] => self.fixed[seat] & position.side(sower.seat),
            _ => self.narrowed(self.fixed[seat], game, position, sower),
        }
    }

    #[inline(never)]
    fn narrowed(
        &self,
        mut holes: Holes,
        game: &Sowing,
        position: &Position,
        sower: &Sower,
    ) -> Holes {
        for &(word, not) in &self.words {
            let meant = word.holes(holes, game, position, sower);
            holes = if not { holes - meant } else { holes & meant };
        }
        holes
    }
}

impl Word {
    fn holes(self, among: Holes, game: &Sowing, position: &Position, sower: &Sower) -> Holes {
        let (layout, seat) = (&game.layout, sower.seat);
        let own = position.side(seat) - position.closed;
        let one = |hole: Option<Hole>| hole.into_iter().collect();
        match self {
            Word::Own => position.side(seat),
            Word::Opponent => position.others(seat),
            Word::Origin => Holes::of(sower.origin),
            Word::Claimed => position.claimed(),
            Word::OwnClaim => position.claim(seat),
            Word::OpponentClaim => position.claimed() - position.claim(seat),
            Word::Marked => position.marked,
            Word::Moved => layout.all - position.unmoved,
            // A side that has grown may reach round behind its first hole.
            Word::Leftmost => own.filter(|hole| !own.has(game.next(position, seat, true, hole))),
            Word::Rightmost => own.filter(|hole| !own.has(game.next(position, seat, false, hole))),
            Word::Foremost => {
                let mut full = layout.along(seat, among & own & position.occupied(layout.holes));
                one(if sower.clockwise {
                    full.next()
                } else {
                    full.next_back()
                })
            }
            Word::Heaped => layout.all.filter(|hole| position[hole] > 1),
            Word::Emptied => sower.emptied,
            Word::Sown => sower.sown,
            Word::Same => one(position.lifted.map(|hole| layout.turned(1, hole))),
            Word::Onward => one(position.onward),
            _ => Holes::EVERY,
        }
    }
}

/// Words that follow "the hole is": `on the player's side and not claimed`.
pub fn words(text: &str) -> String {
    let hole = |name: &str| match name.as_bytes() {
        [letter @ b'u'..=b'z', ..] => {
            let nth = [
                "last",
                "second last",
                "third last",
                "fourth last",
                "fifth last",
                "sixth last",
            ];
            format!(
                "the {} of row {}",
                nth[usize::from(b'z' - letter)],
                &name[1..]
            )
        }
        _ => name.to_owned(),
    };
    let run = |item: &str| item.split('-').map(hole).collect::<Vec<_>>().join(" to ");
    let (mut clauses, mut listed) = (Vec::new(), Vec::new());
    for (item, not) in items(text) {
        match (WORDS.iter().find(|word| word.1 == item), not) {
            (Some(word), false) => clauses.push(word.2.to_owned()),
            (Some(word), true) => clauses.push(format!("not {}", word.2)),
            (None, true) => clauses.push(format!("not {}", run(item))),
            (None, false) => listed.push(run(item)),
        }
    }
    if !listed.is_empty() {
        clauses.push(format!("{} (from the player's seat)", listed.join(" or ")));
    }
    clauses.join(" and ")
}

/// Each word left out or changed for its contrary; and of holes that are
/// listed, the first and the last left out, and one that adjoins them added.
pub fn neighbours(text: &str, board: &Board) -> Vec<Value> {
    let is_listed = |item: &&str| names_holes(item) && !item.starts_with('!');
    let (listed, others): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(is_listed);
    let mut near = Vec::new();
    for (index, item) in others.iter().enumerate() {
        let with = |instead: &str| {
            [&others[..index], &[instead], &others[index + 1..], &listed]
                .concat()
                .join(" ")
        };
        let pair = CONTRARIES.iter().find(|pair| pair.contains(item));
        near.push(with(""));
        near.extend(pair.map(|pair| with(pair[usize::from(pair[0] == *item)])));
    }
    let listed = cells(board, &listed.join(" ")).unwrap_or_default();
    let listed: Vec<Cell> = listed.into_iter().map(Cell::from).collect();
    if let [_, rest @ ..] = &listed[..] {
        let beside = |&cell: &Cell| {
            let (file, rank) = board.place(cell);
            [board.at(file + 1, rank), board.at(file - 1, rank)]
        };
        let added = listed
            .iter()
            .flat_map(beside)
            .flatten()
            .find(|cell| !listed.contains(cell));
        let more = added.map(|cell| [&listed[..], &[cell]].concat());
        let fewer = [rest.to_vec(), listed[..rest.len()].to_vec()];
        let lists = fewer
            .into_iter()
            .filter(|list| !list.is_empty())
            .chain(more);
        near.extend(lists.map(|list| format!("{} {}", others.join(" "), board.names(list))));
    }
    near.retain(|text| !text.trim().is_empty());
    near.iter().map(|text| text.trim().into()).collect()
}
