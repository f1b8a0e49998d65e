//! Ranked search: how text becomes terms, the query syntax, the tantivy index
//! and snippets. The index is derived from the store and may be deleted.

mod analyzer;
mod compile;
mod folder;
mod index;
mod lone_word;
mod query;
mod snippet;
mod spelling;
mod words;

pub use folder::{Folder, Writable};
pub use index::{Document, Index, Match, Stamp, Update};
pub use query::Query;
pub use snippet::{Highlighter, Snippet};

/// A failure to read or write the index.
pub type Error = tantivy::TantivyError;
