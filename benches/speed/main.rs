//! Times commands as whole processes, beside their peers where those are
//! installed. `cargo bench -- catalogue`, `-- engine`, `-- open-spiel` or
//! `-- opponents` runs one part.
//!
//! The catalogue's part reads the DLP's dump from the corpus: `LUDARIUM_CORPUS`,
//! or else `../shared/corpus`. Memory is measured on Linux.

mod bench;
mod catalogue;
mod open_spiel;
mod play;

use bench::{Bench, Result};

fn main() -> Result {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts = [
        ("catalogue", catalogue::run as fn(&Bench) -> Result),
        ("engine", play::engine),
        ("open-spiel", open_spiel::run),
        ("opponents", play::opponents),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            run(&Bench::new()?)?;
        }
    }
    Ok(())
}
