//! What the log says of corrections: what was removed, merged and reworded.

use std::collections::{HashMap, HashSet};

use super::sql::json;
use super::{Kind, Result, Store, Stored};
use crate::evidence::source::Source;

/// The revisions in force that somebody made by hand, here or elsewhere. The
/// joins are ordered so that those of a large import are never read.
const CORRECTIONS: &str = "(
    SELECT revisions.* FROM changes CROSS JOIN revisions ON change = number
    WHERE action IN ('add', 'edit', 'remove', 'merge') AND NOT undone
    UNION ALL
    SELECT revisions.* FROM revisions INDEXED BY signed_revisions
    CROSS JOIN changes ON change = number
    WHERE signatures IS NOT NULL AND action = 'import' AND NOT undone)";

/// The latest change in force by which somebody removed a thing.
#[derive(Clone, Debug)]
pub struct Removal {
    pub change: i64,
    /// What it was merged into, or renamed to.
    pub successor: Option<String>,
}

/// By the name of the thing removed. One may have been added again since.
pub type Removals = HashMap<String, Removal>;

impl Store {
    pub fn removals(&self, kind: Kind) -> Result<Removals> {
        let sql = format!(
            "SELECT name, max(change), successor FROM {CORRECTIONS}
             WHERE kind = ? AND iif(earlier IS NULL, fields IS NOT NULL, fields IS NULL)
             GROUP BY name"
        );
        let removals = self.rows(&sql, [kind.name()], |row| {
            let (name, change, successor) = row.try_into()?;
            Ok((name, Removal { change, successor }))
        });
        removals.map(HashMap::from_iter)
    }

    /// The thing of that name, or else what it was merged into or renamed to.
    pub fn resolve<T: Stored>(&self, name: &str, removals: &Removals) -> Result<Option<T>> {
        let (mut name, mut tried) = (name, HashSet::new());
        while tried.insert(name) {
            if let Some(thing) = T::load(self, name)? {
                return Ok(Some(thing));
            }
            match removals.get(name).and_then(|r| r.successor.as_deref()) {
                Some(successor) => name = successor,
                None => break,
            }
        }
        Ok(None)
    }

    /// The names of the things that somebody has corrected, in order.
    pub fn corrected(&self, kind: Kind) -> Result<Vec<String>> {
        let sql = format!("SELECT DISTINCT name FROM {CORRECTIONS} WHERE kind = ? ORDER BY name");
        self.column(&sql, [kind.name()])
    }

    /// Each source as it stood before a correction, with its key. Oldest first.
    pub fn former_sources(&self) -> Result<Vec<Source>> {
        let sql = format!(
            "SELECT name, formerly, earlier FROM {CORRECTIONS}
             WHERE kind = 'source' AND signatures IS NOT '[]' ORDER BY change"
        );
        let revisions = self.rows(&sql, [], |row| {
            let key: Option<String> = row.get(0)?;
            let versions: [Option<Source>; 2] = [json(row, 1)?, json(row, 2)?];
            Ok(versions.into_iter().flatten().map(move |source| Source {
                key: key.clone(),
                ..source
            }))
        })?;
        Ok(revisions.into_iter().flatten().collect())
    }
}
