//! What a command names: a record by its id, `source:KEY` or `game:NAME`.

use super::names::{games_called, nearest};
use super::{Catalogue, Error, Result};
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::source::Source;
use crate::evidence::text::fold;
use crate::store::{Kind, Stored};

pub enum Target {
    Record(Box<Record>),
    Source(Box<Source>),
    Game(Box<Game>),
}

impl Target {
    /// As a command takes it.
    pub fn name(&self) -> String {
        match self {
            Target::Record(record) => record.id.clone(),
            Target::Source(source) => written(Kind::Source, source.name()),
            Target::Game(game) => written(Kind::Game, &game.name),
        }
    }
}

/// `source:murray1913`.
pub fn written(kind: Kind, name: &str) -> String {
    format!("{}:{name}", kind.name())
}

impl Catalogue {
    /// The kind of thing that is named, and its name. An id may look like the others.
    pub(super) fn kind_of<'a>(&self, text: &'a str) -> Result<(Kind, &'a str)> {
        let named = |kind: Kind| {
            Some((
                kind,
                text.strip_prefix(kind.name())?.strip_prefix(':')?.trim(),
            ))
        };
        Ok(match named(Kind::Source).or_else(|| named(Kind::Game)) {
            Some(other) if !self.store.has_had(Kind::Record, text)? => other,
            _ => (Kind::Record, text),
        })
    }

    /// The name of a thing that was merged or renamed leads to its successor.
    pub(super) fn target(&self, text: &str) -> Result<Target> {
        Ok(match self.kind_of(text)? {
            (Kind::Source, key) => Target::Source(Box::new(self.source(key)?)),
            (Kind::Game, name) => Target::Game(Box::new(self.game(name)?)),
            (_, id) => Target::Record(Box::new(self.store.record(self.number_of(id)?)?.0)),
        })
    }

    /// The thing of that name, or what it was merged into or renamed to.
    pub(crate) fn current<T: Stored>(&self, name: &str) -> Result<Option<T>> {
        match T::load(&self.store, name)? {
            None if self.store.has_had(T::KIND, name)? => {
                Ok(self.store.resolve(name, &self.store.removals(T::KIND)?)?)
            }
            thing => Ok(thing),
        }
    }

    fn source(&self, key: &str) -> Result<Source> {
        if let Some(source) = self.current(key)? {
            return Ok(source);
        }
        self.refuse_if_removed(Kind::Source, key)?;
        let sources = self.store.sources()?;
        Err(Error::Unknown {
            noun: "source",
            name: key.to_owned(),
            nearest: nearest(key, sources.iter().map(Source::name)),
        })
    }

    /// Never by an alias, nor with its variants: a correction is to one game.
    fn game(&self, name: &str) -> Result<Game> {
        let stored = self.store.game_named(name)?;
        if let Some(game) = self.current(stored.as_deref().unwrap_or(name))? {
            return Ok(game);
        }
        self.refuse_if_removed(Kind::Game, name)?;
        let games = self.store.game_labels()?;
        let called = games_called(name, &games)?;
        let same = Vec::from_iter(called.iter().filter(|game| fold(&game.name) == fold(name)));
        match same[..] {
            [only] => self.game(&only.name),
            _ => Err(Error::Unknown {
                noun: "game",
                name: name.to_owned(),
                nearest: called
                    .iter()
                    .take(5)
                    .map(|game| game.name.clone())
                    .collect(),
            }),
        }
    }

    fn refuse_if_removed(&self, kind: Kind, name: &str) -> Result {
        match self.store.removals(kind)?.remove(name) {
            Some(removal) => Err(Error::Removed {
                id: written(kind, name),
                change: removal.change,
            }),
            None => Ok(()),
        }
    }
}
