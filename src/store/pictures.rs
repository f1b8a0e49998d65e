//! The bytes of attachments. None is ever deleted, since an undo may need it.

use rusqlite::params;

use super::{Change, Result, Store};
use crate::evidence::attachment::Picture;

impl Change<'_> {
    pub fn put_picture(&self, picture: &Picture) -> Result {
        let facts = picture.attachment("");
        self.store.run(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)",
            params![facts.sha256, facts.media_type, picture.bytes()],
        )
    }
}

impl Store {
    pub fn picture(&self, sha256: &str) -> Result<Vec<u8>> {
        self.value("SELECT content FROM pictures WHERE sha256 = ?", [sha256])
    }

    /// A picture's media type and size in bytes, if it is here.
    pub fn picture_facts(&self, sha256: &str) -> Result<Option<(String, u32)>> {
        let sql = "SELECT media_type, length(content) FROM pictures WHERE sha256 = ?";
        self.row(sql, [sha256], |row| row.try_into())
    }
}
