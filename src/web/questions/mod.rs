//! Questions of the whole catalogue, as the commands of the same names answer them.

mod diff;
mod fit;
mod mechanisms;
mod plot;
mod summary;

pub use diff::page as diff;
pub use fit::page as fit;
pub use mechanisms::page as mechanisms;
pub use plot::file as plot;
pub use summary::{csv as summary_csv, page as summary};

use maud::{Markup, html};

/// A table that scrolls by itself on a narrow screen.
fn table(headings: &[&str], rows: Markup) -> Markup {
    html! {
        .scrolls tabindex="0" {
            table.data {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody { (rows) }
            }
        }
    }
}
