//! The works that records cite.

mod issued;
mod key;
mod likeness;
mod matching;
mod mention;
mod name;
mod parse;
mod wording;
mod work;

use serde::{Deserialize, Serialize};

pub use issued::Issued;
pub use likeness::near_duplicates;

pub use matching::identity;
pub use mention::{cited_pages, unmatched_citations};
pub use name::Name;
pub use work::{Kind, Work, bare_doi};

/// A work that records cite: the wording given, beside what was read from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    /// Given by the catalogue and never changed: `murray1913`.
    pub key: Option<String>,
    pub text: String,
    pub url: Option<String>,
    /// `None` until the text is parsed, and after that if it does not parse.
    pub work: Option<Box<Work>>,
}

/// The link from a record to a source, with the pages it cites.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Citation {
    #[serde(flatten)]
    pub source: Source,
    pub pages: Option<String>,
    /// The source's `url` is one that this citation gave, and may differ from
    /// that of the stored source.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_url: bool,
}

impl Source {
    /// A reference in free text, not yet parsed.
    pub fn given(text: impl Into<String>) -> Source {
        Source {
            text: text.into(),
            ..Source::default()
        }
    }

    /// An entry of a bibliography. It has no wording of its own, so it gets ours.
    pub fn from_entry(mut work: Work, url: Option<String>) -> Source {
        work.from_bibliography = true;
        Source {
            key: None,
            text: work.wording(),
            url,
            work: Some(Box::new(work)),
        }
    }

    /// The same source with its text parsed, unless it has its fields already.
    pub fn parsed(mut self) -> Source {
        if self.work.is_none() {
            self.work = parse::work(&self.text).map(Box::new);
        }
        self
    }

    /// Whether it is a work in many copies. One that did not parse may not be.
    pub fn is_published(&self) -> bool {
        self.work
            .as_ref()
            .is_some_and(|work| work.kind.is_published())
    }

    /// Where it can be read: the URL given with it, or else one in its text.
    pub fn link(&self) -> Option<&str> {
        self.url.as_deref().or_else(|| parse::url(&self.text))
    }
}

impl Citation {
    /// A reference in free text. The pages of a short one (`Murray 1913: 57`)
    /// go to the link, so that other pages of that work make no new source.
    pub fn given(text: &str) -> Citation {
        let (text, pages) = mention::split_pages(text);
        Citation {
            source: Source::given(text),
            pages,
            own_url: false,
        }
    }
}

impl From<Source> for Citation {
    fn from(source: Source) -> Citation {
        Citation {
            source,
            pages: None,
            own_url: false,
        }
    }
}
