//! Whether a record states rules of play, as far as its words can show.

use std::sync::LazyLock;

use regex::Regex;

use crate::evidence::record::Record;

/// What players do, as against what they do it with.
static DEEDS: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "mov(?:e|es|ed|ing)|captur[a-z]+|sow(?:s|n|ing)?|wins?|loses?|hop(?:s|ping)?|\
        jump(?:s|ing)?|leap(?:s|ing)?|promot[a-z]+|checkmat[a-z]+";
    Regex::new(&format!(r"(?i-u)\b(?:{verbs})\b")).expect("the pattern is fixed")
});

/// It does if its rules text, in English, names a move, a capture or a win.
pub fn states_play(record: &Record) -> bool {
    record
        .rules
        .as_ref()
        .is_some_and(|rules| DEEDS.is_match(rules))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equipment_alone_is_no_rule_of_play() {
        let states = |rules: &str| {
            let rules = Some(rules.to_owned());
            states_play(&Record {
                rules,
                ..Record::default()
            })
        };
        assert!(states("Two rows. Whoever takes the last bean wins.") && states("Men hop."));
        assert!(!states(
            "3x10 board, with a window cut in it. Ten men, from a workshop."
        ));
    }
}
