//! Sets of steps, as settings write them: `1-7 9`.

use std::fmt;

use crate::evidence::text::quoted;
use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour, list};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steps([u64; 4]);

impl Steps {
    pub fn read(list: &str, last: u8) -> Result<Steps, String> {
        let mut steps = Steps::default();
        for word in list.split_whitespace() {
            let run = run(word).filter(|&(_, to)| to <= last);
            let fault = || {
                format!(
                    "{} should be a step from 0 to {last}, or a run such as `1-6`",
                    quoted(word)
                )
            };
            let (from, to) = run.ok_or_else(fault)?;
            (from..=to).for_each(|step| steps.0[usize::from(step / 64)] |= 1 << (step % 64));
        }
        Ok(steps)
    }

    #[inline]
    pub fn has(&self, step: u8) -> bool {
        self.0[usize::from(step / 64)] >> (step % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        *self == Steps::default()
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> + use<'_> {
        (0..=u8::MAX).filter(|&step| self.has(step))
    }
}

impl fmt::Display for Steps {
    /// `steps 1 to 7 and 9`
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps: Vec<u8> = self.iter().collect();
        let words = |run: &[u8]| match *run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        let runs: Vec<String> = steps.chunk_by(|a, b| a + 1 == *b).map(words).collect();
        let noun = if steps.len() == 1 { "step" } else { "steps" };
        write!(f, "{noun} {}", list(&runs.into()))
    }
}

/// The ends of `3-7`, or of `3`.
pub fn run(word: &str) -> Option<(u8, u8)> {
    let (from, to) = word.split_once('-').unwrap_or((word, word));
    Some((from.parse().ok()?, to.parse().ok()?)).filter(|(from, to)| from <= to)
}

/// A setting's sentence, with its value as `steps 1 to 7`.
pub fn worded(given: &Given) -> String {
    let steps = Steps::read(given.text(), u8::MAX).unwrap_or_default();
    given
        .setting
        .sentence
        .replace("{value}", &steps.to_string())
}

/// Each run made one step longer or shorter, at either end.
pub fn neighbours(given: &Given, _: &Components) -> Vec<Neighbour> {
    let words: Vec<&str> = given.text().split_whitespace().collect();
    let mut all = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some((from, to)) = run(word).map(|(from, to)| (i32::from(from), i32::from(to))) else {
            continue;
        };
        let first = from;
        for (from, to) in [
            (from - 1, to),
            (from + 1, to),
            (from, to - 1),
            (from, to + 1),
        ] {
            // Step 0 is off the board, and lies next to no run that is on it.
            if (first.min(1)..=to).contains(&from) {
                let (mut words, changed) = (words.clone(), format!("{from}-{to}"));
                words[index] = &changed;
                all.push(Neighbour::new(words.join(" ")));
            }
        }
    }
    all
}
