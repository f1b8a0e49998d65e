//! Where a command's data goes: standard output, or a file that appears whole.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::cli::Outcome;
use crate::cli::catalogue::terminal;
use crate::cli::failure::Failure;
use crate::escape::Escaped;
use crate::export::atomic::NewFile;

/// The file that `-o` names, where `-` is none.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// Control codes are escaped, in a file too.
pub fn write(path: Option<&Path>, job: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    write_exact(path, |out| {
        let mut out = BufWriter::new(Escaped::new(out));
        job(&mut out)?;
        Ok(out.flush()?)
    })
}

/// A file gets every byte as it is, for a format that has no escapes and must read back whole.
pub fn write_exact(path: Option<&Path>, job: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    let Some(path) = file(path) else {
        let mut out = terminal::data();
        job(&mut out)?;
        return Ok(out.flush()?);
    };
    at(path, || {
        if is_database(path) {
            return Err(Failure::Refused(
                "it is a database, which would be lost".to_owned(),
            ));
        }
        let mut out = BufWriter::new(NewFile::create(path)?);
        job(&mut out)?;
        Ok(out
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?
            .commit()?)
    })
}

/// Runs a job that writes to the path, and names the path if it fails.
pub fn at(path: &Path, job: impl FnOnce() -> Outcome) -> Outcome {
    job().map_err(|failure| match failure {
        Failure::Refused(cause) => {
            Failure::Refused(format!("cannot write {}: {cause}", path.display()))
        }
        other => other,
    })
}

/// `-o` is an easy slip for `--db`.
fn is_database(path: &Path) -> bool {
    let mut header = [0; 16];
    path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut header).is_ok())
        && header == *b"SQLite format 3\0"
}

/// The path's extension in lower case, which may show the format meant.
pub fn extension(path: Option<&Path>) -> Option<String> {
    Some(path?.extension()?.to_str()?.to_lowercase())
}
