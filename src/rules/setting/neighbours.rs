//! The values that lie next to a setting's own, which its claims must rule out.

use toml::{Table, Value};

use super::{Given, Values, Word};
use crate::rules::board::{Board, Cell};
use crate::rules::components::Components;

/// Settings by their paths, each with its new value or none.
pub type Changes = Vec<(String, Option<Value>)>;

/// A game that differs from a ruleset's in one setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    /// None if the setting is left out.
    pub value: Option<Value>,
    /// What stays open if no claim fails under it. By default this is made
    /// from the setting's sentence.
    pub open: Option<String>,
    /// Other settings that must change with it for there to be a game at all.
    pub along: Changes,
}

impl Neighbour {
    pub const LEFT_OUT: Neighbour = Neighbour {
        value: None,
        open: None,
        along: Vec::new(),
    };

    pub fn new(value: impl Into<Value>) -> Neighbour {
        Neighbour {
            value: Some(value.into()),
            ..Neighbour::LEFT_OUT
        }
    }

    /// `nothing shows that the horse captures so`
    pub fn leaving_open(self, open: impl Into<String>) -> Neighbour {
        Neighbour {
            open: Some(open.into()),
            ..self
        }
    }

    pub fn along_with(mut self, path: impl Into<String>, value: Option<Value>) -> Neighbour {
        self.along.push((path.into(), value));
        self
    }

    /// A list with each of its members left out in turn.
    pub fn each_left_out(items: &[Value]) -> impl Iterator<Item = Neighbour> {
        (0..items.len())
            .map(|index| Neighbour::new([&items[..index], &items[index + 1..]].concat()))
    }
}

impl Given<'_> {
    pub fn neighbours(&self, components: &Components) -> Vec<Neighbour> {
        let items = self.value.as_array().map_or(&[][..], Vec::as_slice);
        let mut all = match self.setting.values {
            Values::Label => return Vec::new(),
            Values::Flag => vec![Neighbour::new(self.value.as_bool() != Some(true))],
            Values::Number => (self.value.as_integer().into_iter())
                .flat_map(|number| [number.saturating_sub(1), number.saturating_add(1)])
                .map(Neighbour::new)
                .collect(),
            Values::Numbers => numbers(items),
            Values::Choice(words) => (words.iter())
                .filter(|word| word.word != self.text())
                .map(|word| Neighbour::new(word.word))
                .collect(),
            Values::Words(words) => word_sets(items, words),
            Values::Places => {
                let board = &components.board;
                self.places(board, &board.cells(self.text()).unwrap_or_default())
            }
            Values::Other(neighbours) => neighbours(self, components),
        };
        if all.iter().all(|neighbour| neighbour.value.is_some()) {
            all.push(Neighbour::LEFT_OUT);
        }
        all
    }

    /// Each place left out; and added, the next after the first and the next
    /// before the last.
    pub fn places(&self, board: &Board, members: &[Cell]) -> Vec<Neighbour> {
        let says = |cell: Cell| {
            let value = board.name(cell).into();
            Given {
                value: &value,
                ..*self
            }
            .sentence()
        };
        let fewer = members.iter().map(|&cell| {
            let others = members.iter().copied().filter(|&other| other != cell);
            let open = format!("nothing shows that {}", says(cell));
            Neighbour::new(board.names(others)).leaving_open(open)
        });
        let others: Vec<Cell> = board.all().filter(|cell| !members.contains(cell)).collect();
        let (first, last) = (members.iter().min(), members.iter().max());
        let after = others
            .iter()
            .find(|&cell| Some(cell) > first)
            .or(others.last());
        let before = others
            .iter()
            .rfind(|&cell| Some(cell) < last)
            .filter(|&cell| Some(cell) != after);
        let more = after.into_iter().chain(before).map(|&cell| {
            let open = format!("nothing rules out that {} too", says(cell));
            Neighbour::new(board.names(members.iter().copied().chain([cell]))).leaving_open(open)
        });
        fewer.chain(more).collect()
    }

    /// What stays open if no claim fails under a neighbour.
    pub fn left_open(&self, neighbour: &Neighbour) -> String {
        let says = |given: &Given| match given.sentence() {
            silent if silent.is_empty() => format!("{} is {}", given.path, given.value),
            sentence => sentence,
        };
        match (&neighbour.open, &neighbour.value) {
            (Some(open), _) => open.clone(),
            (None, None | Some(Value::Boolean(false))) => {
                format!("nothing shows that {}", says(self))
            }
            (None, Some(value)) => {
                let mut all = self.all.clone();
                apply(&mut all, &self.changes(neighbour));
                let all = &all;
                format!(
                    "nothing rules out that {}",
                    says(&Given {
                        value,
                        all,
                        ..*self
                    })
                )
            }
        }
    }

    pub fn changes(&self, neighbour: &Neighbour) -> Changes {
        let whole = self.setting.heads_table && neighbour.value.is_none();
        let table = self.path.rsplit_once('.').filter(|_| whole);
        let path = table.map_or(self.path, |(table, _)| table);
        [
            &[(path.to_owned(), neighbour.value.clone())],
            &neighbour.along[..],
        ]
        .concat()
    }
}

pub fn apply(all: &mut Table, changes: &Changes) {
    for (path, value) in changes {
        put(all, path, value.clone());
    }
}

/// Sets or removes a value. A table that is left empty goes too.
fn put(table: &mut Table, path: &str, value: Option<Value>) {
    match (path.split_once('.'), value) {
        (None, Some(value)) => drop(table.insert(path.to_owned(), value)),
        (None, None) => drop(table.remove(path)),
        (Some((key, rest)), value) => {
            if let Value::Table(inner) = table.entry(key).or_insert_with(|| Table::new().into()) {
                put(inner, rest, value);
                if inner.is_empty() {
                    table.remove(key);
                }
            }
        }
    }
}

/// Each member left out; and added, the next below and above, and the first gap.
fn numbers(items: &[Value]) -> Vec<Neighbour> {
    let mut members: Vec<i64> = items.iter().filter_map(Value::as_integer).collect();
    members.sort_unstable();
    let gap = members.windows(2).find(|pair| pair[0] < pair[1] - 1);
    let added = [
        members.first().map(|least| least.saturating_sub(1)),
        gap.map(|pair| pair[0] + 1),
        members.last().map(|most| most.saturating_add(1)),
    ];
    let more = added
        .into_iter()
        .flatten()
        .filter(|&number| number > 0)
        .map(|number| {
            let mut more = members.clone();
            more.insert(members.partition_point(|&member| member < number), number);
            Neighbour::new(more)
        });
    Neighbour::each_left_out(items).chain(more).collect()
}

fn word_sets(items: &[Value], words: &[Word]) -> Vec<Neighbour> {
    let others = words.iter().map(|word| Value::from(word.word));
    let more = (others.filter(|word| !items.contains(word)))
        .map(|word| Neighbour::new([items, &[word]].concat()));
    Neighbour::each_left_out(items).chain(more).collect()
}
