//! A record's photographs and drawings.

use axum::http::header;
use axum::response::IntoResponse;
use maud::{Markup, html};

use crate::evidence::attachment::Attachment;
use crate::evidence::record::Record;
use crate::web::address::Address;
use crate::web::layout::record_address;
use crate::web::problem::{Answer, Problem};
use crate::web::routes::Visit;

pub fn draw(record: &Record) -> Markup {
    html! {
        @if !record.attachments.is_empty() {
            section.text.pictures {
                h2.label { "Pictures" }
                @for picture in &record.attachments {
                    @let (address, title) = (address(record, picture), picture.caption.as_ref().unwrap_or(&picture.name));
                    figure {
                        a href=(address) {
                            @if picture.is_for_screens() { img src=(address) alt=(title) loading="lazy"; }
                            @else { "Download " (picture.name) }
                        }
                        figcaption dir="auto" {
                            (title)
                            @if let Some(credit) = &picture.credit { br; "Credit: " (credit) }
                        }
                    }
                }
            }
        }
    }
}

fn address(record: &Record, picture: &Attachment) -> Address {
    record_address(&record.id)
        .file("picture")
        .and("sha256", &picture.sha256)
}

/// Its media type is that of a raster picture, as its bytes showed when it was
/// stored, and every response forbids the browser to guess another.
pub fn picture(visit: &Visit) -> Answer {
    visit.address.allow(&["sha256"])?;
    let (record, wanted) = (
        visit.catalogue.entry(&visit.id)?.record,
        visit.address.text("sha256")?,
    );
    let found = record
        .attachments
        .iter()
        .find(|one| Some(&*one.sha256) == wanted);
    let found =
        found.ok_or_else(|| Problem::missing(format!("{} has no such picture", record.id)))?;
    let name = found
        .name
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let extension = found.extension();
    let name = name.strip_suffix(&format!("-{extension}")).unwrap_or(&name);
    let headers = [
        (header::CONTENT_TYPE, found.media_type.clone()),
        (
            header::CONTENT_DISPOSITION,
            format!("inline; filename=\"{name}.{extension}\""),
        ),
    ];
    Ok((headers, visit.catalogue.picture(found)?).into_response())
}
