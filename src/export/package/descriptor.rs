//! `datapackage.json`: what each file is, with its size and checksum.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Credit, DESCRIPTOR, FORMAT, checksum};

use crate::export::csv::Columns;

/// Each file's name as a resource, its path and what it holds, in the order in
/// which `import` needs them. Pictures and rulesets follow.
const FILES: [(&str, &str, &str); 8] = [
    ("areas", "areas.json", "Named areas added to the gazetteer."),
    (
        "games",
        "games.json",
        "The games that the records are evidence for.",
    ),
    (
        "sources",
        "sources.json",
        "The works cited: each as given, and in its fields.",
    ),
    (
        "records",
        "records.json",
        "The records, whole. Years are historians' years, with no 0.",
    ),
    (
        "claims",
        "claims.toml",
        "What the records say about play, with demonstrations.",
    ),
    (
        "records-table",
        "records.csv",
        "The records as a table. A leading apostrophe guards text that looks like a formula.",
    ),
    (
        "bibliography",
        "bibliography.json",
        "The sources in CSL-JSON, for reference managers.",
    ),
    ("citation", "CITATION.cff", "How to cite this package."),
];

pub fn of(
    root: &Path,
    columns: &Columns,
    others: &[(String, String)],
    credit: &Credit,
    has_quotations: bool,
) -> io::Result<Value> {
    let others = others.iter().map(|(path, description)| {
        let name = path.rsplit_once('.').map_or(&**path, |(name, _)| name);
        (name, path.as_str(), description.as_str())
    });
    let mut resources = Vec::new();
    for (name, path, description) in FILES.into_iter().chain(others) {
        let file = File::options()
            .read(true)
            .write(true)
            .open(root.join(path))?;
        file.sync_all()?;
        let mut resource = json!({
            "name": name.replace('/', "."),
            "path": path,
            "description": description,
            "bytes": file.metadata()?.len(),
            "hash": checksum(&file)?,
        });
        describe_format(&mut resource, path, columns);
        resources.push(resource);
    }
    let mut package = json!({
        "name": "ludarium-evidence",
        "profile": "data-package",
        "title": credit.title(),
        "ludarium": {
            "format": FORMAT,
            "version": env!("CARGO_PKG_VERSION"),
            "quotations": has_quotations,
        },
    });
    credit.describe(&mut package);
    package["resources"] = resources.into();
    Ok(package)
}

fn describe_format(resource: &mut Value, path: &str, columns: &Columns) {
    let format = path.rsplit('.').next().unwrap_or("");
    let (kind, mediatype) = match format {
        "csv" => ("table", "text/csv"),
        "json" => ("json", "application/json"),
        "toml" => ("text", "application/toml"),
        "cff" => ("text", "application/yaml"),
        "jpg" => ("file", "image/jpeg"),
        "tif" => ("file", "image/tiff"),
        "gif" => ("file", "image/gif"),
        "webp" => ("file", "image/webp"),
        _ => ("file", "image/png"),
    };
    resource["type"] = kind.into();
    resource["format"] = format.into();
    resource["mediatype"] = mediatype.into();
    if kind != "file" {
        resource["encoding"] = "utf-8".into();
    }
    if kind == "table" {
        let fields = columns.all.iter();
        let fields = fields.map(|c| json!({"name": c.heading(), "type": c.schema_type()}));
        resource["profile"] = "tabular-data-resource".into();
        resource["dialect"] = json!({"delimiter": ",", "doubleQuote": true});
        resource["schema"] = json!({"fields": fields.collect::<Value>(), "primaryKey": ["id"]});
    }
}

/// The files of a package of ours that are still as it lists them.
pub fn intact_files(root: &Path) -> Vec<PathBuf> {
    let text = fs::read(root.join(DESCRIPTOR)).unwrap_or_default();
    let package: Value = serde_json::from_slice(&text).unwrap_or_default();
    let resources = package["resources"].as_array();
    let Some(resources) = resources.filter(|_| package["ludarium"].is_object()) else {
        return Vec::new();
    };
    let intact = resources.iter().filter_map(|resource| {
        let path = Some(root.join(resource["path"].as_str()?)).filter(|path| path.is_file())?;
        (resource["hash"] == checksum(File::open(&path).ok()?).ok()?).then_some(path)
    });
    intact.chain([root.join(DESCRIPTOR)]).collect()
}
