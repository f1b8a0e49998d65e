//! The ways in which a game can end. Each family declares its own.

use std::collections::BTreeMap;

use super::faults::Faults;
use super::setting::Setting;
use crate::mistake::unknown;

pub const SETTINGS: &[Setting] = &[Setting::other(
    "terms.*",
    "the source calls the ending {1} “{value}”",
    |_, _| Vec::new(),
)
.about("The word then stands as the `reason` of a result.")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A seat; none for a draw or a limit.
    pub winner: Option<u8>,
    pub ending: Ending,
}

impl Outcome {
    pub fn won(seat: u8, ending: Ending) -> Outcome {
        let winner = Some(seat);
        Outcome { winner, ending }
    }

    pub fn drawn(ending: Ending) -> Outcome {
        Outcome {
            winner: None,
            ending,
        }
    }
}

/// One of a game's [`Endings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(u8);

impl Ending {
    /// Play was stopped by us, and not by any rule of the game.
    pub const LIMIT: Ending = Ending(u8::MAX);

    /// The ending that is added after `index` others, for a family whose
    /// endings are the same in every game.
    pub const fn nth(index: u8) -> Ending {
        Ending(index)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Declared {
    name: String,
    setting: String,
    words: String,
    /// The source's own word for it.
    term: Option<String>,
}

/// Every way in which one game can end, besides [`Ending::LIMIT`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Endings(Vec<Declared>);

impl Endings {
    /// `name` is the reason that scripts see, `setting` brings the ending
    /// about, and `words` follow "wins by" or "drawn by". A family must keep
    /// their number under 255.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        setting: impl Into<String>,
        words: impl Into<String>,
    ) -> Ending {
        self.0.push(Declared {
            name: name.into(),
            setting: setting.into(),
            words: words.into(),
            term: None,
        });
        Ending(self.0.len() as u8 - 1)
    }

    /// Gives endings the source's own words, as the setting `terms` has them.
    pub fn rename(&mut self, terms: &BTreeMap<String, String>, faults: &mut Faults) {
        for (name, term) in terms.iter().filter(|(name, _)| *name != "limit") {
            if self.0.iter().all(|ending| ending.name != *name) {
                let names = self.0.iter().map(|ending| ending.name.as_str());
                faults.add(&format!("terms.{name}"), unknown("ending", name, names));
            }
            for ending in self.0.iter_mut().filter(|ending| ending.name == *name) {
                ending.term = Some(term.clone());
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Ending> + use<> {
        (0..self.0.len() as u8).map(Ending)
    }

    fn get(&self, ending: Ending) -> Option<&Declared> {
        self.0.get(usize::from(ending.0))
    }

    /// The source's own word, or else the ending's name.
    pub fn reason(&self, ending: Ending) -> &str {
        self.get(ending).map_or("limit", |ending| {
            ending.term.as_ref().unwrap_or(&ending.name)
        })
    }

    /// What follows "wins by" or "drawn by".
    pub fn words(&self, ending: Ending) -> &str {
        self.get(ending).map_or("the ruleset's limit", |ending| {
            ending.term.as_ref().unwrap_or(&ending.words)
        })
    }

    pub fn setting(&self, ending: Ending) -> &str {
        self.get(ending).map_or("limits", |ending| &ending.setting)
    }

    /// The first ending that has this [`Endings::reason`].
    pub fn find(&self, reason: &str) -> Option<Ending> {
        let mut all = self.all().chain([Ending::LIMIT]);
        all.find(|&ending| self.reason(ending) == reason)
    }
}
