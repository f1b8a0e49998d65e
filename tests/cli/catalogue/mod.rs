//! The catalogue commands.

mod corpus;
mod corrections;
mod crowded;
mod editing;
mod files;
mod filters;
mod identity;
mod large_imports;
mod links;
mod merging;
mod migration;
#[cfg(unix)]
mod mishaps;
mod pictures;
mod search;
mod sharing;
mod showing;

use serde_json::Value;

use crate::support::Desk;

/// Invented finds, in invented books.
const FINDS: &str = "\
id,type,game,date,latitude,longitude,areas,rules,content,confidence,source
F.1,Artifact,Senet,2600-2500 BCE,29.87,31.22,,3x10 board.,A painted board. Amsel 1920: 14.,100,\"Amsel, R. 1920. Painted Boards. Leiden: Reed Press.\"
F.2,Artifact,Senet,1200-1100 BCE,34.71,32.86,,3x10 board.,Pecked into limestone.,60,\"Brandt, K. 1975. Stones of the Island. Nicosia: Harbour Books.\"
F.3,Contemporary text,Senet,c. 1400 BCE,,,,Two players.,A song about the game.,,
F.9,Ethnography,Lafo,1910,-16.8,179.9,,Discs slide on a mat.,,90,\"Amsel, R. 1920. Painted Boards. Leiden: Reed Press.\"
F.10,Contemporary rule description,Shatranj (Persian),9th century,,,Iran,A stalemated king loses.,,100,
F.11,Artifact,Shatranj,,,,,,An ivory elephant.,100,
";

const GAMES: &str = r#"
format = 1

[[game]]
name = "Senet"
categories = ["race"]
regions = ["Northern Africa"]

[[game]]
name = "Shatranj"
aliases = ["Zatrikion"]
categories = ["war"]

[[game.described_rulesets]]
name = "Short game"
rules = "Each side begins with four pawns."
"#;

/// A desk whose catalogue holds `FINDS` and `GAMES`, by change 1, and no more.
fn stocked() -> Desk {
    let desk = Desk::new();
    desk.write("finds.csv", FINDS);
    desk.write("games.toml", GAMES);
    desk.ok(&["init", "--empty"]);
    desk.ok(&["import", "games.toml", "finds.csv"]);
    desk
}

fn empty() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk
}

#[track_caller]
fn field(desk: &Desk, id: &str, key: &str) -> Value {
    desk.json(&["show", id])[key].clone()
}

/// The ids that a command prints as JSON, in its order.
#[track_caller]
fn ids(desk: &Desk, args: &[&str]) -> Vec<String> {
    column(&desk.json(args), "id")
}

fn column(array: &Value, key: &str) -> Vec<String> {
    let text = |object: &Value| object[key].as_str().unwrap().to_owned();
    array.as_array().unwrap().iter().map(text).collect()
}

/// Imports a table, of Senet unless it says otherwise, and gives the report.
#[track_caller]
fn import(desk: &Desk, table: &str) -> Value {
    desk.write("more.csv", table);
    desk.json(&["import", "more.csv", "--set", "game=Senet"])
}

/// How many records a report says were added, changed and unchanged.
fn tally(report: &Value) -> [u64; 3] {
    ["added", "changed", "unchanged"].map(|key| report[key].as_u64().unwrap())
}
