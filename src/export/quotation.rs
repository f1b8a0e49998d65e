//! Leaving out other people's sentences, which a user may have no right to
//! publish. Facts stay, and so do summaries and claims, which are in own words.

use crate::evidence::claim::Claim;
use crate::evidence::contribution::{Contribution, Signed};
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::source::Source;

/// Stands for a machine-extracted claim's words, so that it keeps its mark.
const LEFT_OUT: &str = "[left out]";

pub trait Quoting {
    fn drop_quotations(&mut self);
}

impl Quoting for Record {
    /// Any extra column may hold a museum's prose, so all of them go. Pictures
    /// go too, being other people's as often as not.
    fn drop_quotations(&mut self) {
        self.rules = None;
        self.content = None;
        self.extra.clear();
        self.attachments.clear();
        for citation in &mut self.sources {
            citation.source.drop_quotations();
        }
    }
}

impl Quoting for Source {
    fn drop_quotations(&mut self) {
        if let Some(work) = &mut self.work {
            work.note = None;
        }
    }
}

impl Quoting for Game {
    fn drop_quotations(&mut self) {
        self.description = None;
        for ruleset in &mut self.described_rulesets {
            ruleset.summary = None;
            ruleset.description = None;
            ruleset.rules = None;
        }
    }
}

impl Quoting for Claim {
    fn drop_quotations(&mut self) {
        if self.extracted_from.is_some() {
            self.extracted_from = Some(LEFT_OUT.to_owned());
        }
    }
}

impl Quoting for Contribution {
    fn drop_quotations(&mut self) {
        let of_record = |field: &str| {
            matches!(field, "rules" | "content" | "attachments") || field.starts_with("extra.")
        };
        drop_signed(&mut self.records, of_record);
        drop_signed(&mut self.games, |field| {
            matches!(field, "description" | "described_rulesets")
        });
        drop_signed(&mut self.sources, |field| field == "note");
        drop_signed(&mut self.claims, |_| false);
    }
}

/// A field that is left out must not be signed, or it would arrive as cleared.
fn drop_signed<T: Quoting>(things: &mut [Signed<T>], quotes: impl Fn(&str) -> bool) {
    for thing in things {
        thing.versions().for_each(T::drop_quotations);
        for signature in &mut thing.signatures {
            signature.fields.retain(|field| !quotes(field));
        }
        if !thing.removed {
            thing
                .signatures
                .retain(|signature| !signature.fields.is_empty());
        }
    }
}
