//! The core of the product: holds what records claim against what rulesets play.
//!
//! A [`Library`] has the rulesets and the claims. A [`Check`] is one claim run
//! against one game, an [`Assessment`] is all that bear on it, and [`Support`]
//! is how firmly they pin down one of its rules.

mod assessment;
mod bundled;
mod citation;
mod coverage;
mod diff;
mod fit;
mod library;
mod link;
mod names;
mod pin;
mod profile;
mod relatives;
mod support;
mod verdict;

pub use assessment::{Assessment, Witness};
pub use citation::reconstruction;
pub use coverage::{Coverage, Played};
pub use diff::{Difference, Side};
pub use fit::{FIT_CAVEAT, Fit, ranks};
pub use library::{Library, Listed};
pub use link::{Link, LinkKind};
pub use names::{ByGame, Described, GameNames};
pub use profile::Attestation;
#[cfg(test)]
pub use profile::key as profile_key;
pub use profile::profiles_digest;
pub use support::{Explanation, Label, Support, Weighed};
pub use verdict::{About, Check, Counts, Verdict};
