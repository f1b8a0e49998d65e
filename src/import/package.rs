//! Reads back a data package that `export` wrote.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Component, Path};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Event, Item, Options, Position, Result, Sink, read_picture};
use crate::evidence::claim::Claim;
use crate::evidence::game::Game;
use crate::evidence::text::quoted;
use crate::export::package::{CHANGES, DESCRIPTOR, FORMAT, PICTURES, checksum};

#[derive(Deserialize)]
struct Descriptor {
    ludarium: Option<Stamp>,
    #[serde(default)]
    resources: serde_json::Value,
}

#[derive(Deserialize)]
struct Stamp {
    format: u32,
}

#[derive(Deserialize)]
struct Resource {
    name: String,
    path: String,
    hash: String,
}

#[derive(Deserialize)]
struct Claims {
    #[serde(default)]
    claim: Vec<Claim>,
}

/// A package's folder, or its descriptor.
pub fn is_package(path: &Path) -> bool {
    path.join(DESCRIPTOR).is_file() || path.ends_with(DESCRIPTOR)
}

pub fn read(path: &Path, sink: &mut Sink) -> Result {
    let root = match path.is_dir() {
        true => path,
        false => path.parent().unwrap_or(path),
    };
    let resources = resources(root, sink)?;
    sink.send(Event::Format("a data package".to_owned()))?;
    for resource in &resources {
        verify(root, resource, &sink.part(&resource.path))?;
    }
    for resource in resources
        .iter()
        .filter(|resource| resource.name.starts_with(PICTURES))
    {
        let sink = &mut sink.part(&resource.path);
        let picture = read_picture(&root.join(&resource.path)).map_err(sink.failure())?;
        sink.item(Position::Whole, Item::Picture(picture))?;
    }
    // Its other files then show the same things, for a reader, and say less.
    if let Some(changes) = resources.iter().find(|resource| resource.name == CHANGES) {
        let sink = &mut sink.part(&changes.path);
        return super::contribution::read(&text(&root.join(&changes.path), sink)?, sink);
    }
    for resource in &resources {
        let (file, sink) = (root.join(&resource.path), &mut sink.part(&resource.path));
        match resource.name.as_str() {
            "areas" => array(&file, Item::Area, sink)?,
            "periods" => array(&file, Item::Period, sink)?,
            "games" => array::<Game>(&file, Item::from, sink)?,
            "sources" => array(&file, Item::Source, sink)?,
            "records" => super::json::read(open(&file, sink)?, &Options::default(), sink)?,
            "claims" => claims(&file, sink)?,
            name if name.starts_with("rulesets.") => {
                let toml = text(&file, sink)?;
                sink.item(Position::Whole, Item::Ruleset(toml))?;
            }
            // The table, the bibliography, the bases and the citation follow from the rest.
            _ => {}
        }
    }
    Ok(())
}

fn resources(root: &Path, sink: &mut Sink) -> Result<Vec<Resource>> {
    let descriptor: Descriptor = json(&root.join(DESCRIPTOR), sink)?;
    let refusal = |cause: String| sink.refusal(Position::Whole, cause);
    match descriptor.ludarium {
        None => Err(refusal(
            "another program made this data package: import its tables one by one".to_owned(),
        )),
        Some(Stamp { format }) if format > FORMAT => Err(refusal(format!(
            "this package is in format {format}, and this release reads format {FORMAT}: \
             upgrade Ludarium"
        ))),
        Some(_) => serde_json::from_value(descriptor.resources)
            .map_err(|error| refusal(format!("its list of resources is broken: {error}"))),
    }
}

/// A package may come from anyone, so it can name no file outside itself.
fn verify(root: &Path, resource: &Resource, sink: &Sink) -> Result {
    let refusal = |cause: &str| sink.refusal(Position::Whole, cause);
    let mut path = root.to_owned();
    for part in Path::new(&resource.path).components() {
        path.push(part);
        if !matches!(part, Component::Normal(_)) || path.is_symlink() {
            let path = quoted(&resource.path);
            return Err(refusal(&format!("{path} leads out of the package")));
        }
    }
    if !path.is_file() {
        return Err(refusal("the package lists this file, but does not hold it"));
    }
    match checksum(open(&path, sink)?).map_err(|error| refusal(&error.to_string()))? {
        sum if sum == resource.hash => Ok(()),
        _ => Err(refusal(
            "this file does not match its checksum, so it was changed or damaged; \
             if you changed it, import it by itself",
        )),
    }
}

fn open(path: &Path, sink: &Sink) -> Result<BufReader<File>> {
    let file = File::open(path).map_err(|error| sink.refusal(Position::Whole, error))?;
    Ok(BufReader::new(file))
}

fn text(path: &Path, sink: &Sink) -> Result<String> {
    fs::read_to_string(path).map_err(|error| sink.refusal(Position::Whole, error))
}

fn json<T: DeserializeOwned>(path: &Path, sink: &Sink) -> Result<T> {
    serde_json::from_reader(open(path, sink)?)
        .map_err(|error| sink.refusal(Position::Line(error.line()), error))
}

fn array<T: DeserializeOwned>(path: &Path, item: fn(T) -> Item, sink: &mut Sink) -> Result {
    let mut elements = (1..).zip(json::<Vec<T>>(path, sink)?);
    elements.try_for_each(|(number, element)| sink.item(Position::Entry(number), item(element)))
}

fn claims(path: &Path, sink: &mut Sink) -> Result {
    let file: Claims =
        toml::from_str(&text(path, sink)?).map_err(|error| sink.refusal(Position::Whole, error))?;
    let mut claims = (1..).zip(file.claim);
    claims.try_for_each(|(number, claim)| {
        sink.item(Position::Entry(number), Item::Claim(Box::new(claim)))
    })
}
