//! An army's men in writing: `0 0 1 9`, or more shortly `13x5 1-6z c2 84...`.

use crate::evidence::text::quoted;
use crate::rules::race::endings::Win;
use crate::rules::race::position::Man;
use crate::rules::race::{Race, steps};

const LOST: &str = "x";
/// Follows a word that stands for all the men that are not listed.
const REST: &str = "...";

/// `13x5` as `13` and 5.
pub(super) fn counted(word: &str) -> (&str, usize) {
    let split = word.rsplit_once('x').filter(|(what, _)| !what.is_empty());
    let counted = split.and_then(|(what, count)| Some((what, count.parse::<u8>().ok()?.into())));
    counted.unwrap_or((word, 1))
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',']).filter(|word| !word.is_empty())
}

/// The step of each man in a list such as `1x2 5-7`.
pub fn read_steps(list: &str) -> Result<Vec<u8>, String> {
    let mut all = Vec::new();
    for word in words(list) {
        let (run, count) = counted(word);
        let fault = || format!("{} should be like `5`, `5x2` or `1-6`", quoted(word));
        let (from, to) = steps::run(run).ok_or_else(fault)?;
        all.extend((from..=to).flat_map(|step| std::iter::repeat_n(step, count)));
    }
    Ok(all)
}

impl Race {
    pub(super) fn write_men(&self, army: u8, men: &[Man]) -> String {
        let write = |&man: &Man| {
            let stop = self.track(army).stop(man);
            let sign = String::from_iter(self.sign().filter(|_| stop.marked));
            if man == Man::LOST {
                LOST.to_owned()
            } else {
                format!("{}{sign}", stop.step)
            }
        };
        men.iter().map(write).collect::<Vec<_>>().join(" ")
    }

    /// Men that are not listed are waiting; or lost, where no man ever waits.
    pub(super) fn read_men(&self, army: u8, list: &str, count: u8) -> Result<Vec<Man>, String> {
        let never_wait = self.aim.win == Win::Capture || self.wake.is_some();
        let (mut men, mut rest) = (
            Vec::new(),
            if never_wait { Man::LOST } else { Man::WAITING },
        );
        for word in words(list) {
            match word.strip_suffix(REST) {
                Some(word) => rest = self.read_word(army, word)?.pop().unwrap_or(rest),
                None => men.extend(self.read_word(army, word)?),
            }
        }
        if men.len() > count.into() {
            return Err(format!(
                "an army has {count} men, but {} are given",
                men.len()
            ));
        }
        men.resize(count.into(), rest);
        men.sort_unstable();
        Ok(men)
    }

    /// A cell stands for the first step that is on it.
    fn read_word(&self, army: u8, word: &str) -> Result<Vec<Man>, String> {
        let track = self.track(army);
        let (plain, signs) = self.unsigned(word);
        let (what, count) = counted(plain);
        if what == LOST {
            return Ok(vec![Man::LOST; count]);
        }
        let on_cell = || {
            let cell = self.components.board.cell(what).ok()?;
            let (_, step) = track.steps().find(|&(other, _)| other == cell)?;
            Some((step, step))
        };
        let run = steps::run(what)
            .or_else(on_cell)
            .filter(|&(_, to)| to <= track.goal);
        let fault = || {
            format!(
                "{} is no step: they run from 0, waiting, to {}, home",
                quoted(word),
                track.goal
            )
        };
        let (from, to) = run.ok_or_else(fault)?;
        let men = (from..=to).map(|step| track.man(step, signs > 0));
        Ok(men
            .flat_map(|man| std::iter::repeat_n(man, count))
            .collect())
    }
}
