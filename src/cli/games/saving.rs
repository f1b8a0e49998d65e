//! Saved games as files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choose::{Holdings, read_text};
use super::narrate;
use crate::check::Library;
use crate::cli::catalogue::terminal;
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};
use crate::play::saved::{ReplayError, SavedGame};
use crate::rules::{Choice, Game, Match, Ruleset};

/// A saved game, and the game that it is to be played in.
pub struct Loaded {
    pub saved: SavedGame,
    pub game: Game,
    path: PathBuf,
}

impl Loaded {
    /// `ruleset` and `choices` take the place of those that the file names.
    pub fn open(
        context: &Context,
        holdings: &Holdings,
        path: &Path,
        ruleset: Option<&String>,
        choices: &[Choice],
    ) -> Outcome<Loaded> {
        let refuse = |why: String| Failure::Refused(format!("{}: {why}", path.display()));
        let saved = SavedGame::parse(&read_text(path)?).map_err(refuse)?;
        let ruleset = match ruleset {
            Some(name) => holdings.ruleset(context, name)?,
            None => its_ruleset(holdings, &saved, path)?.ok_or_else(|| {
                refuse(format!(
                    "its ruleset, {}, is neither bundled nor imported: import it, or name its file",
                    saved.ruleset
                ))
            })?,
        };
        let game = saved.game(ruleset, choices)?;
        let warnings = saved
            .change_in(&game)
            .into_iter()
            .chain(saved.doubts(&game));
        warnings.for_each(terminal::warn);
        Ok(Loaded {
            saved,
            game,
            path: path.to_owned(),
        })
    }

    pub fn replay<'g>(
        &'g self,
        library: &Library,
        watch: impl FnMut(&Match<'g>),
    ) -> Outcome<Match<'g>> {
        let current = self.saved.replay(&self.game, watch).map_err(|error| {
            let excuse = self.saved.excuse(&self.game);
            let why = match error {
                ReplayError::Start(why) => why,
                ReplayError::Move(illegal) => narrate::illegal(library, &self.game, &illegal),
            };
            Failure::Refused(format!("{}: {excuse}{why}", self.path.display()))
        })?;
        self.saved
            .change_of_result(&current)
            .into_iter()
            .for_each(terminal::warn);
        Ok(current)
    }
}

/// The ruleset of the saved id or the saved file; of the two, the one whose
/// hash is right. The file is looked for beside the saved game as well.
fn its_ruleset(
    holdings: &Holdings,
    saved: &SavedGame,
    path: &Path,
) -> Outcome<Option<Arc<Ruleset>>> {
    let listed = holdings
        .library
        .find(&saved.ruleset)
        .map(|listed| listed.ruleset())
        .transpose()?;
    if listed
        .as_ref()
        .is_some_and(|ruleset| ruleset.hash() == saved.hash)
    {
        return Ok(listed);
    }
    let mut files = saved.file.iter().flat_map(|file| {
        [
            PathBuf::from(file),
            path.with_file_name(Path::new(file).file_name().unwrap_or_default()),
        ]
    });
    match files.find(|file| file.is_file()) {
        Some(file) => Ok(Some(Arc::new(Library::admit(
            &file.to_string_lossy(),
            &read_text(&file)?,
        )?))),
        None => Ok(listed),
    }
}

/// A file that a game is written to, as often as it changes.
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// Another saved game that is there is kept, with `~` added to its name.
    /// Anything else that is there is left alone.
    pub fn claim(path: &Path) -> Outcome<SaveFile> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            if !read_text(path).is_ok_and(|text| SavedGame::parse(&text).is_ok()) {
                return Err(Failure::Refused(format!(
                    "{} is there already and is no saved game: choose another name",
                    path.display()
                )));
            }
            let mut earlier = path.as_os_str().to_owned();
            earlier.push("~");
            std::fs::copy(path, &earlier)
                .map_err(|error| Failure::Refused(format!("{}: {error}", earlier.display())))?;
            terminal::note(format_args!(
                "the game that was in {} is kept as {}",
                path.display(),
                earlier.display()
            ));
        }
        Ok(SaveFile::resumed(path))
    }

    /// The file that the game came from.
    pub fn resumed(path: &Path) -> SaveFile {
        SaveFile(path.to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes it whole or not at all.
    pub fn write(&self, current: &Match, notes: &[String]) -> Outcome {
        let mut saved = SavedGame::of(current);
        let ruleset = &current.game.ruleset;
        saved.file = (ruleset.origin != ruleset.header.id).then(|| ruleset.origin.clone());
        saved.notes.extend_from_slice(notes);
        let write = || {
            let folder = self
                .0
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(saved.to_string().as_bytes())?;
            file.persist(&self.0).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error: std::io::Error| {
            Failure::Refused(format!(
                "cannot save to {}: {}",
                self.0.display(),
                error.kind()
            ))
        })
    }
}
