//! The ways in which a race ends.

use crate::rules::ending::{Ending, Endings};

pub const ALL_HOME: Ending = Ending::nth(0);
pub const MOST_HOME: Ending = Ending::nth(1);
pub const GATHERED: Ending = Ending::nth(2);

/// In the order of the constants above.
pub fn declare() -> Endings {
    let mut endings = Endings::default();
    endings.add("all-home", "goal.win", "bringing all the men home");
    endings.add("most-home", "goal.win", "bringing the most men home");
    endings.add("gathered", "goal.gather", "gathering all the men");
    endings
}
