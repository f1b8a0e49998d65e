//! Times commands as whole processes, beside their peers where those are
//! installed. `cargo bench -- growth engine` runs only those sections.
//!
//! `dump` and `import` read the DLP's dump from the corpus: `LUDARIUM_CORPUS`,
//! or else `../shared/corpus`. Memory is measured on Linux.

mod bench;
mod catalogue;
mod fit;
mod growth;
mod open_spiel;
mod play;

use std::process::ExitCode;

use bench::{Bench, Result};

type Section = fn(&Bench) -> Result;

/// Each section's names. A name that several share runs them all.
const SECTIONS: &[(&[&str], Section)] = &[
    (&["dump", "catalogue"], catalogue::dump),
    (&["import", "catalogue"], catalogue::large),
    (&["growth"], growth::run),
    (&["engine"], play::engine),
    (&["open-spiel"], open_spiel::run),
    (&["opponents"], play::opponents),
    (&["fit"], fit::run),
];

fn main() -> ExitCode {
    let wanted = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-')),
    );
    let is_known = |word: &&String| {
        SECTIONS
            .iter()
            .any(|(names, _)| names.contains(&word.as_str()))
    };
    if let Some(word) = wanted.iter().find(|word| !is_known(word)) {
        let names = Vec::from_iter(SECTIONS.iter().map(|(names, _)| names[0]));
        eprintln!("no section is named {word}: there are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let mut code = ExitCode::SUCCESS;
    for (names, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| names.contains(&word.as_str())) {
            println!("\n{}", names[0]);
            // One that fails does not keep the others from running.
            if let Err(error) = Bench::new().and_then(|bench| run(&bench)) {
                eprintln!("{} failed: {error}", names[0]);
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}
