//! The filters, which are the same for every command that takes them.

use clap::{ArgGroup, Args};

use super::terminal;
use crate::catalogue::{Filter, Noted};
use crate::evidence::date::Date;
use crate::evidence::place::Circle;

#[derive(Args)]
#[command(next_help_heading = "Filters")]
#[command(group = ArgGroup::new("period").args(["from", "to"]).multiple(true))]
pub struct Filters {
    /// A game's name or alias, with its variants; repeat for any of several
    #[arg(long, value_name = "NAME")]
    game: Vec<String>,
    /// A category of games, such as race, chess or sowing; repeatable
    #[arg(long, value_name = "NAME")]
    category: Vec<String>,
    /// A named area, country, subregion or continent; repeatable
    #[arg(long, value_name = "NAME")]
    region: Vec<String>,
    /// Records with a point within KM kilometres
    #[arg(long, value_name = "LAT,LON,KM", allow_hyphen_values = true)]
    near: Option<Circle>,
    /// Dates that reach this one or later: 1500, 500BCE, '9th century'
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    from: Option<Date>,
    /// Dates that begin by this one
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    to: Option<Date>,
    /// Only dates that lie wholly inside --from and --to
    #[arg(long, requires = "period")]
    within: bool,
    /// A type of evidence, or words of one; repeatable
    #[arg(long = "type", value_name = "TYPE")]
    types: Vec<String>,
    /// A source's key, or words of it: 'Murray 1913'; repeatable
    #[arg(long, value_name = "SOURCE")]
    source: Vec<String>,
    /// Records whose own claims attest this mechanism, such as bare-king; repeatable
    #[arg(long, value_name = "ID")]
    mechanism: Vec<String>,
    /// A confidence of at least this, from 0 to 100
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=100))]
    min_confidence: Option<u8>,
    /// Records whose game has a ruleset, though it may be only a modern proposal
    #[arg(long)]
    playable: bool,
}

impl From<Filters> for Filter {
    fn from(filters: Filters) -> Filter {
        Filter {
            games: filters.game,
            categories: filters.category,
            regions: filters.region,
            near: filters.near,
            from: filters.from,
            to: filters.to,
            within: filters.within,
            types: filters.types,
            sources: filters.source,
            mechanisms: filters.mechanism,
            min_confidence: filters.min_confidence,
            playable: filters.playable,
        }
    }
}

/// Tells the user what a filter left out, and gives what it found.
pub fn heed<T>(noted: Noted<T>) -> T {
    noted.notes.iter().for_each(terminal::note);
    noted.found
}
