//! Finding records and games by what people call them.

use super::{Catalogue, Error, Result};
use crate::evidence::game::Game;
use crate::evidence::record::{DLP_PREFIX, Record};
use crate::evidence::text::fold;
use crate::store::Kind;

const MOST_SUGGESTED: usize = 3;

impl Catalogue {
    /// The number of the record that an id names. `1983` is short for
    /// `DLP.Evidence.1983`, and case counts only where it has to. The id of a
    /// record that was merged leads to its successor.
    pub(super) fn number_of(&self, id: &str) -> Result<i64> {
        let spellings = spellings(id);
        for id in &spellings {
            if let Some(number) = self.store.record_number(id)? {
                return Ok(number);
            }
        }
        let removals = self.store.removals(Kind::Record)?;
        if let Some((id, removal)) = spellings.iter().find_map(|id| removals.get_key_value(id)) {
            return match self.store.resolve::<Record>(id, &removals)? {
                Some(successor) => self.number_of(&successor.id),
                None => Err(Error::Removed {
                    id: id.clone(),
                    change: removal.change,
                }),
            };
        }
        let ids = self.store.record_ids()?;
        let alike = Vec::from_iter(ids.iter().filter(|known| known.eq_ignore_ascii_case(id)));
        if let [only] = alike[..] {
            return self.number_of(only);
        }
        Err(Error::Unknown {
            noun: "record",
            name: id.to_owned(),
            nearest: nearest_ids(id, &ids),
        })
    }
}

/// The ids that a user may mean by this one.
pub(super) fn spellings(id: &str) -> [String; 2] {
    [id.to_owned(), format!("{DLP_PREFIX}{id}")]
}

/// The prefix is left out, or every DLP id would be near every other.
fn nearest_ids(id: &str, ids: &[String]) -> Vec<String> {
    let short = |id: &str| fold(id.strip_prefix(DLP_PREFIX).unwrap_or(id));
    closest(&short(id), ids.iter().map(|id| (short(id), id.as_str())))
}

/// The names that `name` is most likely a slip for, or a part of.
pub(super) fn nearest<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    closest(
        &fold(name),
        names.into_iter().map(|name| (fold(name), name)),
    )
}

fn closest<'a>(wanted: &str, names: impl Iterator<Item = (String, &'a str)>) -> Vec<String> {
    let likeness = |folded: &str| {
        let is_part = folded.split(' ').any(|word| word == wanted)
            || (wanted.len() > 3 && folded.contains(wanted));
        strsim::jaro_winkler(wanted, folded).max(if is_part { 0.9 } else { 0.0 })
    };
    let rated = names.map(|(folded, name)| (likeness(&folded), name));
    let mut near = Vec::from_iter(rated.filter(|(likeness, _)| *likeness > 0.8));
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    let mut names =
        crate::evidence::field::distinct(near.iter().map(|(_, name)| (*name).to_owned()));
    names.truncate(MOST_SUGGESTED);
    names
}

/// `Chaturanga` for `Chaturanga (al-Adli)`.
fn family(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(family, _)| family)
}

fn other_names(game: &Game) -> impl Iterator<Item = &String> {
    game.native_name.iter().chain(&game.aliases)
}

/// A note of the games that have this name as an alias, and are not among those found by it.
pub(super) fn also_called(name: &str, games: &[Game], found: &[&Game]) -> Option<String> {
    let wanted = fold(name);
    let others = games.iter().filter(|game| {
        other_names(game).any(|alias| fold(alias) == wanted)
            && !found.iter().any(|one| one.name == game.name)
    });
    let others = Vec::from_iter(others.map(|game| game.name.as_str()));
    let (name, list) = (crate::evidence::text::quoted(name), others.join(", "));
    (!others.is_empty())
        .then(|| format!("{name} is also an alias of {list}, whose records are left out"))
}

/// The games of that name with their variants, or else those of that alias.
pub(super) fn games_called<'a>(name: &str, games: &'a [Game]) -> Result<Vec<&'a Game>> {
    let with_variants = |names: &[String]| {
        let named = |name: &str| names.contains(&fold(name));
        Vec::from_iter(
            games
                .iter()
                .filter(|game| named(&game.name) || named(family(&game.name))),
        )
    };
    let wanted = fold(name);
    let mut found = with_variants(std::slice::from_ref(&wanted));
    if found.is_empty() {
        let aliased = games
            .iter()
            .filter(|game| other_names(game).any(|n| fold(n) == wanted));
        found = with_variants(&Vec::from_iter(aliased.map(|game| fold(&game.name))));
    }
    if found.is_empty() {
        let names = games.iter().flat_map(|game| {
            let others = other_names(game).map(String::as_str);
            let all = others.chain([game.name.as_str(), family(&game.name)]);
            all.map(|name| (fold(name), game.name.as_str()))
        });
        return Err(Error::Unknown {
            noun: "game",
            name: name.to_owned(),
            nearest: closest(&wanted, names),
        });
    }
    Ok(found)
}
