//! The rulesets of other games that are most like a game's own. Likeness is no
//! evidence that one came from the other.

use std::collections::BTreeSet;

use super::{Library, Listed};
use crate::rules::{Error, Header};

pub struct Relative<'l> {
    pub header: &'l Header,
    /// The one of the game's own rulesets that it is most like.
    pub like: &'l Header,
    /// The mechanisms that both have, and those that either has.
    pub shared: usize,
    pub either: usize,
}

impl Relative<'_> {
    fn likeness(&self) -> f64 {
        self.shared as f64 / self.either as f64
    }
}

impl Library {
    /// By the share of their mechanisms that they have in common (Jaccard's
    /// index), within a family. The most alike come first, and each game once.
    pub fn relatives(&self, own: &[&Listed]) -> Result<Vec<Relative<'_>>, Error> {
        let profiles = self.profiles()?;
        let all = self
            .rulesets()
            .iter()
            .zip(&profiles)
            .map(|(listed, profile)| {
                (
                    &listed.header,
                    BTreeSet::from_iter(profile.mechanisms.iter().map(|one| &one.id)),
                )
            });
        let (ours, others): (Vec<_>, Vec<_>) =
            all.partition(|(header, _)| own.iter().any(|listed| listed.header.id == header.id));
        let mut relatives = Vec::new();
        for (like, has) in &ours {
            let kin = others
                .iter()
                .filter(|(header, _)| header.family == like.family);
            relatives.extend(kin.map(|(header, theirs)| Relative {
                header,
                like,
                shared: has.intersection(theirs).count(),
                either: has.union(theirs).count(),
            }));
        }
        relatives.retain(|relative| relative.shared > 0);
        relatives.sort_by(|a, b| b.likeness().total_cmp(&a.likeness()));
        let mut games = BTreeSet::new();
        relatives.retain(|relative| games.insert(&relative.header.game));
        Ok(relatives)
    }
}
