//! The folder that holds the index, beside the catalogue's file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tantivy::Directory;
use tantivy::directory::error::{DeleteError, LockError, OpenReadError, OpenWriteError};
use tantivy::directory::{
    DirectoryLock, FileHandle, Lock, MmapDirectory, WatchCallback, WatchHandle, WritePtr,
};

use super::{Error, Index};

const LOCK: &str = "lock";
const META: &str = "meta.json";

/// Checksums of this many bytes take about a millisecond.
const ALWAYS_VERIFIED_BYTES: u64 = 4_000_000;

#[derive(Clone)]
pub struct Folder(PathBuf);

/// The right to write in the folder. It ends with the process at the latest.
pub struct Writable {
    folder: Folder,
    _lock: File,
}

impl Folder {
    pub fn beside(catalogue: &Path) -> Folder {
        let mut path = catalogue.as_os_str().to_owned();
        path.push(".index");
        Folder(path.into())
    }

    /// `None` if the index is missing or damaged, or a writer has just
    /// replaced its files.
    pub fn open(&self) -> Option<Index> {
        let directory = self.directory().ok()?;
        let index = tantivy::Index::open(directory).ok()?;
        if self.needs_verifying().ok()? && !index.validate_checksum().ok()?.is_empty() {
            return None;
        }
        Index::load(index)
    }

    fn directory(&self) -> Result<Unlocked, Error> {
        Ok(Unlocked {
            files: MmapDirectory::open(&self.0)?,
            path: self.0.clone(),
        })
    }

    /// A large index is verified only if something has written to it since
    /// tantivy did, which writes `meta.json` last.
    fn needs_verifying(&self) -> io::Result<bool> {
        let committed = self.0.join(META).metadata()?.modified()?;
        let mut bytes = 0;
        for entry in fs::read_dir(&self.0)? {
            let entry = entry?;
            let file = entry.metadata()?;
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if !hidden && file.len() > 0 && file.modified()? > committed {
                return Ok(true);
            }
            bytes += file.len();
        }
        Ok(bytes <= ALWAYS_VERIFIED_BYTES)
    }

    /// Waits until no other process is writing the index.
    pub fn lock(&self) -> io::Result<Writable> {
        fs::create_dir_all(&self.0)?;
        let lock = File::create(self.0.join(LOCK))?;
        lock.lock()?;
        Ok(Writable {
            folder: self.clone(),
            _lock: lock,
        })
    }
}

impl Writable {
    /// Replaces whatever is there with an empty index.
    pub fn reset(&self) -> Result<Index, Error> {
        for entry in fs::read_dir(&self.folder.0)? {
            let entry = entry?;
            if entry.file_name() != LOCK {
                // Windows keeps a file that another process has mapped. No new
                // file will have its name, so it can stay until the next reset.
                let _ = fs::remove_file(entry.path());
            }
        }
        Index::create(self.folder.directory()?)
    }
}

/// A directory without tantivy's lock files, which a reader could not make in
/// a read-only folder and on which a second writer fails instead of waiting.
/// [`Folder::lock`] stands in for them.
#[derive(Clone, Debug)]
struct Unlocked {
    files: MmapDirectory,
    path: PathBuf,
}

impl Directory for Unlocked {
    fn acquire_lock(&self, _: &Lock) -> Result<DirectoryLock, LockError> {
        Ok(Box::new(()).into())
    }

    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        self.files.get_file_handle(path)
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        self.files.delete(path)
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        self.files.exists(path)
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        self.files.open_write(path)
    }

    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        self.files.atomic_read(path)
    }

    fn atomic_write(&self, path: &Path, data: &[u8]) -> io::Result<()> {
        self.files.atomic_write(path, data)?;
        // It makes a file that only its owner may read, unlike all the others.
        let usual = self.path.join(LOCK).metadata()?.permissions();
        fs::set_permissions(self.path.join(path), usual)
    }

    fn sync_directory(&self) -> io::Result<()> {
        self.files.sync_directory()
    }

    fn watch(&self, callback: WatchCallback) -> tantivy::Result<WatchHandle> {
        self.files.watch(callback)
    }
}
