//! The lines of play that an address holds: the one that is being played, and
//! those that were left for it.

use crate::evidence::text::quoted;
use crate::rules::Entry;
use crate::web::address::Address;
use crate::web::problem::{Answer, Problem};

/// Throws and moves together.
const MOST_ENTRIES: usize = 5_000;
/// Beyond this many, the oldest is left to the browser's own history.
const MOST_LEFT: usize = 8;

/// Throws and moves, in notation.
pub type Line = Vec<String>;

#[derive(Clone)]
pub struct Lines {
    pub played: Line,
    /// The one that was left last comes first.
    pub left: Vec<Line>,
}

pub fn of(entries: &[Entry]) -> Line {
    entries.iter().map(|entry| entry.text.clone()).collect()
}

/// How many entries two lines start with in common.
pub fn shared(a: &[String], b: &[String]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

impl Lines {
    pub fn read(address: &Address) -> Answer<Lines> {
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        let played = words(address.text("moves")?.unwrap_or_default());
        if played.len() > MOST_ENTRIES {
            return Err(Problem::bad(format!(
                "`moves` has {} throws and moves, and the limit is {MOST_ENTRIES}",
                played.len()
            )));
        }
        let left = address.all("was").map(|text| {
            let (number, rest) = text.split_once(' ').unwrap_or((text, ""));
            let shared = number.parse().ok().and_then(|number| played.get(..number));
            let shared = shared.ok_or_else(|| {
                let (most, number) = (played.len(), quoted(number));
                Problem::bad(format!(
                    "`was` must start with a number from 0 to {most}, not {number}"
                ))
            })?;
            Ok([shared, &words(rest)].concat())
        });
        let left = left.collect::<Answer<_>>()?;
        Ok(Lines { played, left })
    }

    /// A line that was left is written as the number of entries that it shares
    /// with the one played, and then its own.
    pub fn write(&self, start: &Address) -> Address {
        let left = self.left.iter().map(|line| {
            let shared = shared(line, &self.played);
            format!("{shared} {}", line[shared..].join(" "))
        });
        start
            .and("moves", self.played.join(" "))
            .and_each("was", left)
    }

    /// Plays another line. Nothing is dropped that it does not hold.
    pub fn switched(&self, played: Line) -> Lines {
        let all = [&self.played].into_iter().chain(&self.left);
        let left = all.filter(|line| !played.starts_with(line)).take(MOST_LEFT);
        Lines {
            left: left.cloned().collect(),
            played,
        }
    }

    /// Takes back all but `kept` entries. If that undoes the move for which a
    /// line was left, that line is played again.
    pub fn undone(&self, kept: usize) -> Lines {
        let mut lines = self.clone();
        let parting = self.left.first().map(|line| shared(line, &self.played));
        if parting.is_some_and(|parting| kept <= parting && parting < self.played.len()) {
            lines.played = lines.left.remove(0);
        } else {
            lines.played.truncate(kept);
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(query: &str) -> Lines {
        Lines::read(&Address::parse("/", query.as_bytes()))
            .ok()
            .unwrap()
    }

    fn written(lines: &Lines) -> String {
        lines.write(&Address::new("/")).to_string()
    }

    #[test]
    fn every_line_that_is_left_is_kept_until_it_is_played_again() {
        let line = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        let second = lines("moves=a+b+c").switched(line("a x"));
        assert_eq!(written(&second), "/?moves=a+x&was=1+b+c");
        let third = second.switched(line("y"));
        assert_eq!(written(&third), "/?moves=y&was=0+a+x&was=0+a+b+c");
        assert_eq!(
            written(&third.switched(line("a b c"))),
            "/?moves=a+b+c&was=0+y&was=1+x"
        );
    }

    #[test]
    fn undoing_the_first_move_of_a_new_line_restores_the_old_one() {
        let longer = lines("moves=a+x+y&was=1+b+c");
        assert_eq!(written(&longer.undone(2)), "/?moves=a+x&was=1+b+c");
        assert_eq!(written(&longer.undone(1)), "/?moves=a+b+c");
    }
}
