//! Output that appears whole or not at all: it is written beside its place,
//! and renamed into it when done.
//!
//! Its writer holds a lock on it meanwhile. What is staged and not locked was
//! left by a run that was killed, and the next run in that folder clears it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempDir};

const PREFIX: &str = ".ludarium-";
const SUFFIX: &str = ".part";
/// In a staged folder, the file that is locked.
const LOCK: &str = "lock";

/// A file that takes its name on [`NewFile::commit`], and vanishes if dropped.
pub enum NewFile {
    Staged(NamedTempFile, PathBuf),
    /// A pipe or a device cannot be replaced, so it is written to as it is.
    Direct(File),
}

impl NewFile {
    pub fn create(path: &Path) -> io::Result<NewFile> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return File::options().write(true).open(path).map(NewFile::Direct);
        }
        let path = resolved(path)?;
        // Made as any file is, and not with a temporary's private permissions.
        clear_abandoned(folder_of(&path));
        let file = staging().make_in(folder_of(&path), locked)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(NewFile::Staged(file, path))
    }

    pub fn commit(self) -> io::Result<()> {
        if let NewFile::Staged(file, path) = self {
            file.as_file().sync_all()?;
            file.persist(path)?;
        }
        Ok(())
    }

    fn file(&self) -> &File {
        match self {
            NewFile::Staged(file, _) => file.as_file(),
            NewFile::Direct(file) => file,
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// A folder that takes its name on [`NewFolder::commit`], replacing what had it.
pub struct NewFolder {
    /// First, so that it is closed before the folder that holds it is deleted.
    _lock: File,
    stage: TempDir,
    target: PathBuf,
}

impl NewFolder {
    pub fn create(path: &Path) -> io::Result<NewFolder> {
        let target = resolved(path)?;
        clear_abandoned(folder_of(&target));
        let stage = staging().tempdir_in(folder_of(&target))?;
        let _lock = locked(&stage.path().join(LOCK))?;
        let folder = NewFolder {
            _lock,
            stage,
            target,
        };
        fs::create_dir(folder.path())?;
        Ok(folder)
    }

    /// Where to write meanwhile.
    pub fn path(&self) -> PathBuf {
        self.stage.path().join("new")
    }

    pub fn commit(self) -> io::Result<()> {
        let old = self.stage.path().join("old");
        let replaces = self.target.exists();
        if replaces {
            fs::rename(&self.target, &old)?;
        }
        let renamed = fs::rename(self.path(), &self.target);
        if renamed.is_err() && replaces {
            fs::rename(&old, &self.target)?;
        }
        renamed
    }
}

fn staging() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

fn locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where there are no locks, nothing is ever cleared either.
    let _ = file.lock();
    match path.exists() {
        true => Ok(file),
        // Another run cleared it before it was locked. This error asks for another name.
        false => Err(io::ErrorKind::AlreadyExists.into()),
    }
}

/// Does what it can: the output does not depend on it.
fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_staged = name
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let (path, Ok(kind), true) = (entry.path(), entry.file_type(), is_staged) else {
            continue;
        };
        let lock = if kind.is_dir() {
            path.join(LOCK)
        } else {
            path.clone()
        };
        // Killed between its two renames, a run has left the only copy of the old folder.
        let holds_old = path.join("old").exists() && path.join("new").exists();
        let lock = (kind.is_dir() || kind.is_file()).then(|| File::open(lock).ok());
        if let Some(_held) = lock
            .flatten()
            .filter(|lock| !holds_old && lock.try_lock().is_ok())
        {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}

/// Through any symbolic link, so that the link survives.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // A missing folder is reported here, in words that name no temporary file.
    fs::metadata(folder_of(&path))?;
    Ok(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_run_left_is_cleared_and_work_in_hand_is_not() {
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        let mut file = NewFile::create(&path("a.csv")).unwrap();
        let package = NewFolder::create(&path("deposit")).unwrap();
        fs::create_dir_all(path(".ludarium-2.part/new")).unwrap();
        for name in [".ludarium-1.part", ".ludarium-2.part/lock", "mine.part"] {
            fs::write(path(name), "half").unwrap();
        }
        NewFile::create(&path("b.csv")).unwrap().commit().unwrap();
        file.write_all(b"whole").unwrap();
        file.commit().unwrap();
        package.commit().unwrap();
        let names = fs::read_dir(folder.path()).unwrap();
        let mut names = Vec::from_iter(names.map(|entry| entry.unwrap().file_name()));
        names.sort();
        assert_eq!(names, ["a.csv", "b.csv", "deposit", "mine.part"]);
    }

    #[test]
    fn a_file_changes_only_on_commit() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("finds.csv");
        fs::write(&path, "old").unwrap();
        for (commits, expected) in [(false, "old"), (true, "new")] {
            let mut file = NewFile::create(&path).unwrap();
            file.write_all(b"new").unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            match commits {
                true => file.commit().unwrap(),
                false => drop(file),
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
