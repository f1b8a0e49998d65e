//! What historians know: records, their dates, places and sources, and the
//! claims they make about play. Nothing here does I/O.

pub mod attachment;
pub mod claim;
pub mod contribution;
pub mod date;
pub mod field;
pub mod game;
pub mod place;
pub mod record;
pub mod source;
pub mod text;
