//! Which catalogue a command means, and `init`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::terminal::{self, counted};
use crate::catalogue::{Catalogue, Filter};
use crate::cli::failure::Failure;
use crate::cli::{Context, Outcome};

impl Context {
    pub fn catalogue_path(&self) -> Outcome<PathBuf> {
        // No other variable moves the data folder on every system.
        let named = std::env::var_os("LUDARIUM_DATA").filter(|folder| !folder.is_empty());
        let folder = || {
            named
                .map(PathBuf::from)
                .or_else(|| Some(dirs::data_dir()?.join("ludarium")))
        };
        let default = || Some(folder()?.join("catalogue.db"));
        let homeless = || Failure::Refused("you have no data folder: name a file with --db".into());
        self.db.clone().or_else(default).ok_or_else(homeless)
    }

    /// The default catalogue is created on first use. A named one must exist.
    pub fn catalogue(&self) -> Outcome<Catalogue> {
        Ok(announced(match &self.db {
            Some(path) => Catalogue::open(path)?,
            None => Catalogue::open_or_create(&self.catalogue_path()?)?,
        }))
    }

    /// For commands that can do without one: it never creates the default.
    pub fn catalogue_if_there(&self) -> Outcome<Option<Catalogue>> {
        match self.catalogue_path() {
            Ok(path) => Ok(Catalogue::open_if_there(&path)?.map(announced)),
            Err(_) => Ok(None),
        }
    }
}

pub fn announced(catalogue: Catalogue) -> Catalogue {
    if let Some(change) = catalogue.updated {
        terminal::note(format_args!(
            "this release has updated the bundled records; `ludarium history --change {change}` shows how"
        ));
    }
    catalogue
}

/// After a change. The change is safe whether or not this works.
pub fn update_index(catalogue: &Catalogue) {
    if let Err(error) = catalogue.update_index() {
        terminal::warn(format_args!("{error}; the next search will try again"));
    }
}

#[derive(Args)]
pub struct Init {
    /// Leave out the bundled records
    #[arg(long)]
    empty: bool,
}

impl Init {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let path = context.catalogue_path()?;
        let catalogue = Catalogue::create(&path, !self.empty)?;
        update_index(&catalogue);
        let records = catalogue.count(&Filter::default())?.found;
        let path = path.display();
        if context.json {
            return terminal::print_json(&json!({"path": path.to_string(), "records": records}));
        }
        let records = counted(records, "record");
        terminal::print(|out| writeln!(out, "Created {path}, with {records}."))
    }
}
