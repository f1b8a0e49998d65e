//! A setting describes itself: its sentence, its mechanism and its neighbours.
//!
//! Each is declared once, beside the code that plays it. A rule's text, "how
//! to play", the test of what is attested, and the format's reference all come
//! from these declarations.

mod given;
mod neighbours;

pub use given::{Given, leaves, list};
pub use neighbours::{Changes, Neighbour, apply};

use super::components::Components;
use super::families::{FamilyName, with_family};
use super::family::Compile;
use super::{board, ending, limits};

/// The settings that every family has.
const SHARED: &[&[Setting]] = &[board::SETTINGS, limits::SETTINGS, ending::SETTINGS];

/// Gives the other values that a setting might have had. "Left out" is added.
pub type Neighbours = fn(&Given, &Components) -> Vec<Neighbour>;

#[derive(Clone, Copy)]
pub struct Setting {
    /// Dotted, with `*` for a name of the author's: `pieces.*.moves`.
    pub path: &'static str,
    pub values: Values,
    /// A clause in lower case that says what this setting does, and no more.
    /// `{value}` is its value, and `{1}` and `{2}` are the names in its path.
    pub sentence: &'static str,
    /// What the reference adds to that.
    pub about: &'static str,
    pub mechanism: Option<Mechanism>,
    /// The clause for a flag that is `false`.
    otherwise: Option<&'static str>,
    worded: Option<fn(&Given) -> String>,
    mechanisms: Option<fn(&Given) -> Vec<Mechanism>>,
    pub heads_table: bool,
}

/// A setting's type, from which its neighbours follow.
#[derive(Clone, Copy)]
pub enum Values {
    /// A name or a matter of drawing, which has no bearing on play.
    Label,
    Flag,
    Number,
    /// A set of numbers.
    Numbers,
    Choice(&'static [Word]),
    /// A set of words.
    Words(&'static [Word]),
    /// A set of places, in one string.
    Places,
    Other(Neighbours),
}

/// One word of a choice, with its own clause.
#[derive(Clone, Copy)]
pub struct Word {
    pub word: &'static str,
    pub sentence: &'static str,
    pub mechanism: Option<Mechanism>,
}

/// Something that games have in common, and whose spread a historian may trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mechanism {
    /// `relay-sowing`
    pub id: &'static str,
    /// `Sowing goes on from the hole where it ended`
    pub text: &'static str,
}

impl Mechanism {
    pub const fn new(id: &'static str, text: &'static str) -> Mechanism {
        Mechanism { id, text }
    }
}

impl Word {
    pub const fn new(word: &'static str, sentence: &'static str) -> Word {
        Word {
            word,
            sentence,
            mechanism: None,
        }
    }

    pub const fn mechanism(mut self, id: &'static str, text: &'static str) -> Word {
        self.mechanism = Some(Mechanism { id, text });
        self
    }
}

impl Setting {
    const fn new(path: &'static str, values: Values, sentence: &'static str) -> Setting {
        Setting {
            path,
            values,
            sentence,
            about: "",
            mechanism: None,
            otherwise: None,
            worded: None,
            mechanisms: None,
            heads_table: false,
        }
    }

    pub const fn label(path: &'static str, sentence: &'static str) -> Setting {
        Setting::new(path, Values::Label, sentence)
    }

    /// `sentence` is what `true` means.
    pub const fn flag(path: &'static str, sentence: &'static str) -> Setting {
        Setting::new(path, Values::Flag, sentence)
    }

    pub const fn number(path: &'static str, sentence: &'static str) -> Setting {
        Setting::new(path, Values::Number, sentence)
    }

    pub const fn numbers(path: &'static str, sentence: &'static str) -> Setting {
        Setting::new(path, Values::Numbers, sentence)
    }

    pub const fn choice(path: &'static str, words: &'static [Word]) -> Setting {
        Setting::new(path, Values::Choice(words), "")
    }

    /// In `sentence`, `{value}` lists the clauses of the words that are given.
    pub const fn words(
        path: &'static str,
        sentence: &'static str,
        words: &'static [Word],
    ) -> Setting {
        Setting::new(path, Values::Words(words), sentence)
    }

    pub const fn places(path: &'static str, sentence: &'static str) -> Setting {
        Setting::new(path, Values::Places, sentence)
    }

    pub const fn other(
        path: &'static str,
        sentence: &'static str,
        neighbours: Neighbours,
    ) -> Setting {
        Setting::new(path, Values::Other(neighbours), sentence)
    }

    pub const fn about(mut self, about: &'static str) -> Setting {
        self.about = about;
        self
    }

    /// A game has this mechanism when it has this setting, unless as `false`.
    pub const fn mechanism(mut self, id: &'static str, text: &'static str) -> Setting {
        self.mechanism = Some(Mechanism { id, text });
        self
    }

    /// For mechanisms that depend on the value, as those of a piece's move do.
    pub const fn mechanisms(mut self, of: fn(&Given) -> Vec<Mechanism>) -> Setting {
        self.mechanisms = Some(of);
        self
    }

    /// What a flag means when it is `false`.
    pub const fn otherwise(mut self, sentence: &'static str) -> Setting {
        self.otherwise = Some(sentence);
        self
    }

    /// For a clause that no template can make. It may use `{1}` and the like,
    /// and is empty if there is nothing to say. The reference shows `sentence`.
    pub const fn worded(mut self, words: fn(&Given) -> String) -> Setting {
        self.worded = Some(words);
        self
    }

    /// Leaving this setting out leaves out the whole table that it stands in.
    pub const fn heads_table(mut self) -> Setting {
        self.heads_table = true;
        self
    }

    /// A family's own settings, which come before those that it shares.
    pub fn of_family(family: FamilyName) -> impl Iterator<Item = &'static Setting> {
        with_family!(family, F, _ => F::SETTINGS)
            .iter()
            .copied()
            .flatten()
    }

    pub fn shared() -> impl Iterator<Item = &'static Setting> {
        SHARED.iter().copied().flatten()
    }

    /// The declaration of the setting at a dotted path.
    pub fn find(family: FamilyName, path: &str) -> Option<&'static Setting> {
        let mut all = Setting::of_family(family).chain(Setting::shared());
        all.find(|setting| setting.matches(path))
    }

    /// Whether it is the setting at a dotted path, or lies in the table there.
    pub fn lies_within(&self, path: &str) -> bool {
        let mut own = self.path.split('.');
        path.split('.')
            .all(|key| own.next().is_some_and(|own| own == "*" || own == key))
    }

    pub fn matches(&self, path: &str) -> bool {
        let mut keys = path.split('.');
        let fits = |own| keys.next().is_some_and(|key| own == "*" || own == key);
        self.path.split('.').all(fits) && keys.next().is_none()
    }
}

/// Whether a dotted path is `table`, or lies below it.
pub fn is_within(path: &str, table: &str) -> bool {
    let rest = path.strip_prefix(table);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
