//! A game as something to cite.

use crate::cite::Reconstruction;
use crate::rules::{Game, Standing};

/// The citation of a conjecture or a proposal says so before its title.
pub fn reconstruction(game: &Game) -> Reconstruction {
    let header = &game.ruleset.header;
    let standing = match header.standing {
        Standing::Reconstruction => "",
        Standing::Proposal => "Modern proposal: ",
        Standing::Standard => "Modern standard rules: ",
        Standing::Conjecture => "Conjecture: ",
    };
    let choices = game.choices().into_iter();
    Reconstruction {
        ruleset: header.id.clone(),
        title: format!("{standing}{}", header.title),
        author: header.author.clone(),
        readings: choices
            .map(|choice| (choice.reading, choice.option))
            .collect(),
        hash: game.ruleset.hash(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
    }
}
