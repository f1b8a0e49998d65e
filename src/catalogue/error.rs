//! Why the catalogue did not do what was asked.

use super::wording::counted;
use crate::evidence::field::FieldError;
use crate::evidence::text::quoted;
use crate::import::Remark;
use crate::{import, rules, search, store};

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("the search index: {0}")]
    Index(#[from] search::Error),
    #[error("{0}\nNothing was imported.")]
    File(#[from] import::Error),
    #[error("{}", list_faults(.0))]
    Faults(Vec<Remark>),
    #[error(transparent)]
    Ruleset(#[from] rules::Error),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("there is no {noun} {}{}", quoted(.name), suggest(.nearest))]
    Unknown {
        noun: &'static str,
        name: String,
        nearest: Vec<String>,
    },
    #[error("{id} was removed by change {change}; `ludarium undo {change}` brings it back")]
    Removed { id: String, change: i64 },
    #[error("there is no change {0}; `ludarium history` lists them")]
    NoChange(i64),
    /// A request that makes no sense of any catalogue.
    #[error("{0}")]
    Usage(String),
    /// A request that makes no sense of the catalogue as it stands.
    #[error("{0}")]
    Refused(String),
}

fn list_faults(faults: &[Remark]) -> String {
    let lines: String = faults.iter().map(|fault| format!("\n  {fault}")).collect();
    let faults = counted(faults.len(), "fault");
    format!("nothing was imported, because of {faults}:{lines}\n--skip-invalid imports the rest.")
}

/// `; did you mean A, B or C?`
pub(super) fn suggest(nearest: &[String]) -> String {
    match nearest {
        [] => String::new(),
        [only] => format!("; did you mean {only}?"),
        [first @ .., last] => format!("; did you mean {} or {last}?", first.join(", ")),
    }
}
