//! Indexes the bundled data, so that starting the program reads none of it and
//! takes no longer as it grows. `src/bundle.rs` has the types.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

struct File {
    /// Below `data/`, with `/` on every system.
    name: String,
    path: PathBuf,
    table: Table,
}

fn main() {
    println!("cargo::rerun-if-changed=data");
    let data = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("data");
    let (claims, rulesets): (Vec<File>, Vec<File>) = files(&data, "games")
        .into_iter()
        .partition(|file| file.name.ends_with(".claims.toml"));
    let mut evidence = files(&data, "evidence");
    evidence.extend(claims);
    let index = [
        index_rulesets(rulesets),
        index_records(&evidence),
        index_claims(&evidence),
        index_conventions(&files(&data, "conventions")),
        index_areas(&files(&data, "gazetteer")),
    ];
    let out = Path::new(&env::var_os("OUT_DIR").unwrap()).join("index.rs");
    fs::write(out, index.concat()).unwrap();
}

/// The TOML files in a folder and those below it, and nothing that an editor or
/// a file browser leaves there.
fn files(data: &Path, folder: &str) -> Vec<File> {
    let mut all = Vec::new();
    for entry in fs::read_dir(data.join(folder)).into_iter().flatten() {
        let path = entry.unwrap().path();
        let own = path.file_name().unwrap().to_string_lossy();
        let name = format!("{folder}/{own}");
        if path.is_dir() {
            all.extend(files(data, &name));
        } else if own.ends_with(".toml") && !own.starts_with('.') {
            let text = fs::read_to_string(&path).unwrap();
            let table = text
                .parse()
                .unwrap_or_else(|error| panic!("data/{name}: {error}"));
            all.push(File { name, path, table });
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

/// A string, or those of a list.
fn strings<'t>(table: &'t Table, key: &str) -> Vec<&'t str> {
    match table.get(key) {
        Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
        other => other.and_then(Value::as_str).into_iter().collect(),
    }
}

fn tables<'t>(table: &'t Table, key: &str) -> impl Iterator<Item = &'t Table> {
    let items = table.get(key).and_then(Value::as_array);
    items.into_iter().flatten().filter_map(Value::as_table)
}

impl File {
    fn stem(&self) -> String {
        self.path
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .into_owned()
    }

    fn source(&self) -> String {
        format!(
            "File {{ name: {:?}, text: include_str!({:?}) }}",
            self.name, self.path
        )
    }
}

fn index_rulesets(mut files: Vec<File>) -> String {
    files.sort_by_key(File::stem);
    let mut code = String::from("pub static RULESETS: &[Ruleset] = &[\n");
    for file in &files {
        let named = strings(&file.table, "id") == [file.stem()];
        assert!(
            named,
            "data/{}: a ruleset's file is named after its id",
            file.name
        );
        write!(code, "Ruleset {{ file: {}", file.source()).unwrap();
        for key in [
            "id", "game", "title", "family", "standing", "caveat", "summary", "author",
        ] {
            write!(code, ", {key}: {:?}", strings(&file.table, key).concat()).unwrap();
        }
        for key in ["aliases", "records"] {
            write!(code, ", {key}: &{:?}", strings(&file.table, key)).unwrap();
        }
        code += " },\n";
    }
    code + "];\n"
}

/// Apart from the claims, so that a new catalogue need not parse those.
fn index_records(files: &[File]) -> String {
    let each = |key: &'static str| {
        let all = files.iter().flat_map(move |file| tables(&file.table, key));
        all.map(move |table| {
            let alone = Table::from_iter([(key.to_owned(), vec![table.clone()].into())]);
            (strings(table, "id").concat(), alone.to_string())
        })
    };
    let games = String::from_iter(each("area").chain(each("game")).map(|(_, text)| text));
    let records = Vec::from_iter(each("record"));
    let mut digest = DefaultHasher::new();
    (&games, &records).hash(&mut digest);
    format!(
        "pub static GAMES: &str = {games:?};
        pub static RECORDS: &[(&str, &str)] = &{records:?};
        pub const EVIDENCE_DIGEST: u64 = {};\n",
        digest.finish()
    )
}

fn index_claims(files: &[File]) -> String {
    let mut code = String::from("pub static CLAIMS: &[File] = &[\n");
    let mut claimed = BTreeSet::new();
    for (number, file) in files
        .iter()
        .filter(|file| file.table.contains_key("claim"))
        .enumerate()
    {
        writeln!(code, "{},", file.source()).unwrap();
        let defaults = file.table.get("defaults").and_then(Value::as_table);
        for claim in tables(&file.table, "claim").chain(defaults) {
            let records = [strings(claim, "record"), strings(claim, "also_in")].concat();
            claimed.extend(records.into_iter().map(|record| (record, number)));
        }
    }
    let claimed = Vec::from_iter(claimed);
    writeln!(
        code,
        "];\npub static CLAIMED: &[(&str, usize)] = &{claimed:?};"
    )
    .unwrap();
    code
}

fn index_conventions(files: &[File]) -> String {
    let entry = |file: &File| format!("({:?}, {}),\n", file.stem(), file.source());
    let entries: String = files.iter().map(entry).collect();
    format!("pub static CONVENTIONS: &[(&str, File)] = &[\n{entries}];\n")
}

/// As lines of text, which a program need not relocate when it starts.
fn index_areas(files: &[File]) -> String {
    const KEYS: [&str; 3] = ["name", "aliases", "within"];
    let mut lines = String::new();
    for area in files.iter().flat_map(|file| tables(&file.table, "area")) {
        let is_plain = area.keys().all(|key| KEYS.contains(&key.as_str()));
        assert!(is_plain, "a bundled area has only {KEYS:?}: {area}");
        lines += &(KEYS.map(|key| strings(area, key).join("|")).join("\t") + "\n");
    }
    format!("pub static AREAS: &str = {lines:?};\n")
}
