//! A Frictionless data package: a folder fit to deposit. It holds no time and
//! no path, so the same catalogue always gives the same bytes.

mod checksum;
mod credit;
mod descriptor;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Entry;
use super::atomic::NewFolder;
use super::csv::{Columns, Table};
use super::json::{self, Array};
use crate::cite::Exchange;
use crate::evidence::attachment::Attachment;
use crate::evidence::claim::Claim;
use crate::evidence::contribution::Contribution;
use crate::evidence::date::NamedPeriod;
use crate::evidence::game::Game;
use crate::evidence::place::Area;
use crate::evidence::source::Source;

pub use checksum::checksum;
pub use credit::Credit;

pub const DESCRIPTOR: &str = "datapackage.json";

/// The version of the layout, which `import` checks.
pub const FORMAT: u32 = 2;

/// The names of resources that `import` looks for. The last two are folders.
pub const CHANGES: &str = "changes";
pub const PICTURES: &str = "attachments";
pub const RULESETS: &str = "rulesets";

/// What a package holds besides its records.
pub struct Contents<'a> {
    pub sources: Vec<Source>,
    pub games: Vec<Game>,
    /// A user's additions to the gazetteer.
    pub areas: Vec<Area>,
    pub periods: Vec<NamedPeriod>,
    pub claims: Vec<Claim>,
    /// Each ruleset's id, and the text of its file.
    pub rulesets: Vec<(&'a str, &'a str)>,
    pub bases: Vec<RuleBasis<'a>>,
    /// For `export --mine`.
    pub changes: Option<Contribution>,
    pub has_quotations: bool,
}

/// The basis that a rule has earned, which may be less than its file says.
#[derive(Serialize)]
pub struct RuleBasis<'a> {
    pub ruleset: &'a str,
    pub rule: String,
    pub basis: &'static str,
    pub open: Vec<String>,
}

type Out = BufWriter<File>;

pub struct Package {
    folder: NewFolder,
    columns: Columns,
    credit: Credit,
    table: Table<Out>,
    records: Array<Out>,
    /// The files that not every package has, each with what it holds.
    others: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Claims<'a> {
    format: u32,
    #[serde(skip_serializing_if = "<[Claim]>::is_empty")]
    claim: &'a [Claim],
}

impl Package {
    pub fn create(path: &Path, columns: Columns, credit: Credit) -> io::Result<Package> {
        check_replaceable(path)?;
        let folder = NewFolder::create(path)?;
        let file = |name| create(&folder.path(), name);

        Ok(Package {
            table: Table::new(file("records.csv")?, columns.clone())?,
            records: Array::new(file("records.json")?),
            others: Vec::new(),
            columns,
            credit,
            folder,
        })
    }

    pub fn push(&mut self, entry: &Entry) -> io::Result<()> {
        self.credit.admit(entry.record);
        self.table.push(entry)?;
        self.records.push(&json::record(entry))
    }

    pub fn add_picture(&mut self, attachment: &Attachment, bytes: &[u8]) -> io::Result<()> {
        let name = format!(
            "{PICTURES}/{}.{}",
            attachment.sha256,
            attachment.extension()
        );
        write_new(&self.folder.path(), &name, bytes)?;
        self.others.push((name, attachment.to_string()));
        Ok(())
    }

    /// Every file is closed before the folder is renamed, as Windows requires.
    pub fn finish(mut self, contents: &Contents) -> io::Result<()> {
        self.table.finish()?;
        self.records.finish()?;

        let root = self.folder.path();
        write_array(&root, "sources.json", &contents.sources)?;
        write_array(&root, "games.json", &contents.games)?;
        write_array(&root, "areas.json", &contents.areas)?;
        if !contents.periods.is_empty() {
            write_array(&root, "periods.json", &contents.periods)?;
            let what = "Named periods that dates may take their years from.";
            self.others
                .push(("periods.json".to_owned(), what.to_owned()));
        }
        let claims = toml::to_string(&Claims {
            format: 2,
            claim: &contents.claims,
        });
        fs::write(root.join("claims.toml"), claims.map_err(io::Error::other)?)?;
        let mut bibliography = Vec::new();
        Exchange::CslJson.write(&contents.sources, &mut bibliography)?;
        write_new(&root, "bibliography.json", &bibliography)?;
        for (id, toml) in &contents.rulesets {
            let name = format!("{RULESETS}/{}.toml", file_name(id));
            write_new(&root, &name, toml.as_bytes())?;
            self.others
                .push((name, "An executable reconstruction.".to_owned()));
        }
        if !contents.bases.is_empty() {
            write_array(&root, "bases.json", &contents.bases)?;
            let what = "The basis that each rule has earned, and what its claims leave open.";
            self.others.push(("bases.json".to_owned(), what.to_owned()));
        }
        if let Some(changes) = &contents.changes {
            let name = format!("{CHANGES}.json");
            write_new(&root, &name, &serde_json::to_vec_pretty(changes)?)?;
            let what = "Its author's additions, corrections and removals, with their reasons.";
            self.others.push((name, what.to_owned()));
        }
        fs::write(root.join("CITATION.cff"), self.credit.cff())?;
        let quotations = contents.has_quotations;
        let descriptor =
            descriptor::of(&root, &self.columns, &self.others, &self.credit, quotations)?;
        write_new(&root, DESCRIPTOR, format!("{descriptor:#}\n").as_bytes())?;
        self.folder.commit()
    }
}

fn create(root: &Path, name: &str) -> io::Result<Out> {
    File::create(root.join(name)).map(BufWriter::new)
}

fn write_new(root: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn write_array<T: Serialize>(root: &Path, name: &str, elements: &[T]) -> io::Result<()> {
    let mut array = Array::new(create(root, name)?);
    elements
        .iter()
        .try_for_each(|element| array.push(element))?;
    array.finish().map(drop)
}

/// An id in the few characters that both a path and a resource's name may hold.
fn file_name(id: &str) -> String {
    let spelled = id.chars().map(|c| match c {
        'a'..='z' | '0'..='9' | '-' => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    });
    spelled.collect()
}

/// Only an empty folder, or a package of ours that nobody has touched, is replaced.
fn check_replaceable(path: &Path) -> io::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let listed = descriptor::intact_files(path);
    let folders = [path.to_owned(), path.join(RULESETS), path.join(PICTURES)];
    let is_ours =
        |file: &PathBuf| listed.contains(file) || folders.contains(file) || is_litter(file);
    for folder in &folders {
        if folder != path && !folder.exists() {
            continue;
        }
        for entry in fs::read_dir(folder)? {
            let file = entry?.path();
            if !is_ours(&file) {
                return Err(io::Error::other(format!(
                    "{} is not as an export left it, and would be lost; choose a new folder",
                    file.display()
                )));
            }
        }
    }
    Ok(())
}

/// What a file manager leaves in a folder that it has shown.
fn is_litter(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    file.is_file()
        && (matches!(&*name, ".DS_Store" | "Thumbs.db" | "desktop.ini") || name.starts_with("._"))
}
