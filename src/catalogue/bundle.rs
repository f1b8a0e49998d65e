//! The bundled records, which arrive like an import once for each release.

use super::Result;
use super::merge::Merger;
use crate::import::{self, Locus, Position};
use crate::store::{Action, Attribution, Store};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The number of the change, if it altered what an earlier release had left.
pub fn merge_if_new(store: &Store) -> Result<Option<i64>> {
    let Some(merged) = store.bundled_release()? else {
        return Ok(None);
    };
    let release = release();
    if merged == release || version(&merged) > version(&release) || store.is_read_only() {
        return Ok(None);
    }
    let origin = format!("bundled with Ludarium {VERSION}");
    let change = store.begin(Action::Bundle, &Attribution::default())?;
    let mut merger = Merger::new(&change)?;
    let at = Locus {
        file: origin.as_str().into(),
        position: Position::Whole,
        column: None,
    };
    for item in import::bundled()? {
        merger.take(item, &at)?;
    }
    let number = change.commit(&origin)?;
    store.set_bundled_release(&release)?;
    Ok(number.filter(|_| !merged.is_empty()))
}

/// The version and a digest, since the data also changes between releases.
fn release() -> String {
    format!("{VERSION} {:016x}", crate::bundle::EVIDENCE_DIGEST)
}

fn version(release: &str) -> Vec<u64> {
    let numbers = release.split(['.', '-', ' ']).take(3);
    numbers.map_while(|number| number.parse().ok()).collect()
}
