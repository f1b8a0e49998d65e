//! Attaching a picture to a record, and taking one off.

use std::path::PathBuf;

use super::{Done, Job, Request};
use crate::catalogue::{Catalogue, Error, Result};
use crate::evidence::attachment::Attachment;
use crate::evidence::text::{one_line, quoted};
use crate::import::read_picture;
use crate::store::{Action, Provenance};

pub struct Attach {
    pub file: PathBuf,
    /// A picture that is attached already keeps its own, unless one is given.
    pub credit: Option<String>,
    pub caption: Option<String>,
}

impl Catalogue {
    pub fn attach(&self, id: &str, attach: &Attach, request: &Request) -> Result<Done> {
        let picture = read_picture(&attach.file)
            .map_err(|cause| Error::Refused(format!("{}: {cause}", attach.file.display())))?;
        let name = one_line(
            &attach
                .file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        self.correct(Action::Edit, request, |job| {
            job.change.put_picture(&picture)?;
            let mut new = picture.attachment(&name);
            let is_credited = job.alter_attachments(id, |attachments| {
                let at = attachments.iter().position(|old| old.sha256 == new.sha256);
                let old = at.map(|at| attachments.remove(at)).unwrap_or_default();
                let given = |text: &Option<String>, old: Option<String>| {
                    text.as_deref()
                        .map(one_line)
                        .or(old)
                        .filter(|text| !text.is_empty())
                };
                new.credit = given(&attach.credit, old.credit);
                new.caption = given(&attach.caption, old.caption);
                attachments.insert(at.unwrap_or(attachments.len()), new.clone());
                Ok(new.credit.is_some())
            })?;
            if !is_credited {
                let advice = "it has no credit; attach it again with --credit to say who made it";
                job.done.notes.push(advice.to_owned());
            }
            Ok(())
        })
    }

    /// `name` is that of its file, or the start of its digest.
    pub fn detach(&self, id: &str, name: &str, request: &Request) -> Result<Done> {
        self.correct(Action::Edit, request, |job| {
            job.alter_attachments(id, |attachments| {
                let is_it = |one: &Attachment| {
                    one.name == name || (name.len() >= 8 && one.sha256.starts_with(name))
                };
                let cause = match attachments.iter().filter(|one| is_it(one)).count() {
                    1 => {
                        attachments.retain(|one| !is_it(one));
                        return Ok(());
                    }
                    0 => "is not attached to it",
                    _ => "names several of its pictures: give the digest in brackets",
                };
                let all = String::from_iter(attachments.iter().map(|one| format!("\n  {one}")));
                Err(Error::Refused(format!(
                    "{id}: {} {cause}{all}",
                    quoted(name)
                )))
            })
        })
    }

    pub fn picture(&self, attachment: &Attachment) -> Result<Vec<u8>> {
        Ok(self.store.picture(&attachment.sha256)?)
    }
}

impl Job<'_> {
    fn alter_attachments<T>(
        &mut self,
        id: &str,
        alter: impl FnOnce(&mut Vec<Attachment>) -> Result<T>,
    ) -> Result<T> {
        let (old, _) = self.change.store.record(self.catalogue.number_of(id)?)?;
        let mut new = old.clone();
        let outcome = alter(&mut new.attachments)?;
        self.change.put(Some(&old), &new, Provenance::default())?;
        self.done.names = vec![new.id];
        Ok(outcome)
    }
}
