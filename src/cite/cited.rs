//! The sources that citations come to, each once, with the links that they gave.

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

use super::{key, mark};
use crate::evidence::source::Source;

#[derive(Default)]
pub struct Cited(BTreeMap<String, Links>);

struct Links {
    source: Source,
    /// `None` stands for the citations that have no link.
    given: BTreeSet<Option<String>>,
}

impl Cited {
    /// `source` is as a citation has it, with that citation's link.
    pub fn add(&mut self, source: &Source) {
        let links = self
            .0
            .entry(mark(source).to_owned())
            .or_insert_with(|| Links {
                source: source.clone(),
                given: BTreeSet::new(),
            });
        links.given.insert(source.url.clone());
    }

    /// In the order of their keys, which no order of import changes.
    pub fn into_sources(self) -> Vec<Source> {
        self.0.into_values().flat_map(Links::into_sources).collect()
    }
}

impl Links {
    /// A book is one work at however many addresses. Each page of a museum's
    /// collection is a work of its own.
    fn into_sources(self) -> Vec<Source> {
        let Links { mut source, given } = self;
        if given.len() == 1 {
            return vec![source];
        }
        if let Some(work) = source.work.as_mut().filter(|work| work.kind.is_published()) {
            // None of them is the work's own address, as far as anyone has said.
            source.url = None;
            work.other_urls.extend(given.into_iter().flatten());
        } else {
            let page = |link: Option<String>| match link {
                None => Source {
                    url: None,
                    ..source.clone()
                },
                Some(link) => Source {
                    key: Some(linked_key(&source, &link)),
                    url: Some(link),
                    ..source.clone()
                },
            };
            return given.into_iter().map(page).collect();
        }
        vec![source]
    }
}

/// The key of one of a source's several pages. It is the same in every selection.
pub fn linked_key(source: &Source, link: &str) -> String {
    let hash = Sha256::digest(link);
    let digits: String = hash[..5].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}:{digits}", key(source))
}
