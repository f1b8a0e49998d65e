//! `cite` and `export`, and the bibliographies and packages that come back in.

mod bibliographies;
mod cite;
mod consumers;
mod export;
mod package;
mod pandoc;
mod plot;
mod study;

use crate::support::{Desk, corpus};

/// Records whose text and sources are as awkward as real ones.
const FINDS: &str = r#"id,game,date,location,rules,content,source,Find no.
A1,Senet,c. 1400 BCE,"25.7, 32.6",=1+1,"<script>alert(1)</script> de Voogt 2019: 57-58.","de Voogt, A. 2019. 50% of Board #3. London: Longmans, Green & Co. <https://example.org/d?a=1&b=2>",-7
A2,Senet,840-1140,,'=quoted,"@Two lines,
of ""text"". Rhys Davids 1899: pl. 4","Rhys Davids, T. 1899. 'Dice & <q>Boards</q>.' Play 4(10): 24-34.
de Voogt, A. 2019. 50% of Board #3. London: Longmans, Green & Co.",
A3,Mehen,,"-12.5, -77; -16.5, -68.1",,चतुरङ्ग,"Varro, M. 116 BCE. On Play. Rome: Atticus.
al-Bīrūnī. 840–1140. On India. Ghazna: Court.
Codex Quillianus.",
"#;

/// A desk whose default catalogue holds nothing.
fn empty() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk
}

fn with_finds() -> Desk {
    let desk = empty();
    desk.write("finds.csv", FINDS);
    desk.ok(&["import", "finds.csv"]);
    desk
}

fn with_dump() -> Desk {
    let desk = empty();
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    desk
}

/// Runs a command whose arguments hold no spaces.
#[track_caller]
fn ok(desk: &Desk, line: &str) -> String {
    desk.ok(&line.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn json(desk: &Desk, line: &str) -> Vec<serde_json::Value> {
    serde_json::from_str(&ok(desk, line)).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
