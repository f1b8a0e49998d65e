//! What an entry's fields say of a work.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use super::{Entry, MONTHS, names, tex};
use crate::evidence::source::{Kind, Name, Work};
use crate::evidence::text::quoted;
use crate::import::bibliography::date::Form;
use crate::import::bibliography::draft::{self, Draft};

/// An entry's own fields, and those that it inherits.
struct Fields<'a> {
    entry: &'a Entry,
    parents: Vec<&'a Entry>,
    /// Of the fields that were read. The others may hold what they like.
    warnings: RefCell<BTreeSet<String>>,
}

impl<'a> Fields<'a> {
    fn new(entry: &'a Entry, parents: Vec<&'a Entry>) -> Fields<'a> {
        Fields {
            entry,
            parents,
            warnings: RefCell::default(),
        }
    }

    fn warn(&self, warning: String) {
        self.warnings.borrow_mut().insert(warning);
    }

    /// The first of the fields that it has, before any that it inherits.
    fn find<'n>(&self, names: &[&'n str]) -> Option<(&'n str, &str)> {
        let inherited = self
            .parents
            .iter()
            .filter(|_| !matches!(names[0], "title" | "subtitle" | "titleaddon" | "origtitle"));
        let mut entries = std::iter::once(&self.entry).chain(inherited);
        let (name, tex) = entries.find_map(|entry| {
            let field = |name: &&'n str| Some((*name, entry.fields.get(*name)?.as_str()));
            names.iter().find_map(field)
        })?;
        if self.entry.repeated.iter().any(|repeated| repeated == name) {
            self.warn(format!(
                "this entry gives `{name}` twice, and the first is taken"
            ));
        }
        Some((name, tex))
    }

    fn tex(&self, names: &[&str]) -> Option<&str> {
        self.find(names).map(|(_, tex)| tex)
    }

    fn printed(&self, tex: &str) -> Option<String> {
        let printed = tex::print(tex);
        for command in printed.unknown {
            self.warn(format!(
                "the command `\\{command}` is not known, and is left out"
            ));
        }
        draft::text(&printed.text)
    }

    fn text(&self, names: &[&str]) -> Option<String> {
        self.printed(self.tex(names)?)
    }

    /// A URL or DOI is no TeX, though some programs escape it all the same.
    fn verbatim(&self, name: &str) -> Option<String> {
        let raw = self.tex(&[name])?.replace("\\url", "");
        draft::text(&raw.replace(['\\', '{', '}'], ""))
    }

    /// `title`, `booktitle` or `maintitle`, with its subtitle.
    fn title(&self, level: &str) -> Option<String> {
        let title = self.text(&[&format!("{level}title")])?;
        Some(match self.text(&[&format!("{level}subtitle")]) {
            Some(subtitle) if title.ends_with(['?', '!', '”']) => format!("{title} {subtitle}"),
            Some(subtitle) => format!("{title}: {subtitle}"),
            None => title,
        })
    }

    fn names(&self, field: &str) -> Vec<Name> {
        let Some(tex) = self.tex(&[field]).filter(|tex| self.printed(tex).is_some()) else {
            return Vec::new();
        };
        let mut warnings = Vec::new();
        let names = names::list(tex, &mut warnings);
        self.warnings.borrow_mut().extend(warnings);
        names
    }
}

/// `by_key` has the file's entries by their keys in lower case.
pub fn draft(entry: &Entry, by_key: &HashMap<String, &Entry>) -> Draft {
    let keys = |field: &str| {
        let keys = entry.fields.get(field).into_iter();
        keys.flat_map(|keys| keys.split(',')).map(str::trim)
    };
    let keyed = |key: &str| by_key.get(&key.to_lowercase()).copied();
    let title_of = |key| Fields::new(keyed(key)?, Vec::new()).title("");
    let parents = || keys("xdata").chain(keys("crossref"));
    let fields = Fields::new(entry, parents().filter_map(keyed).collect());
    for key in parents().filter(|key| !key.is_empty() && keyed(key).is_none()) {
        fields.warn(format!(
            "this entry takes fields from {}, which the file lacks",
            quoted(key)
        ));
    }
    let reviewed: Vec<_> = keys("related").filter_map(title_of).collect();
    let review = (entry.kind == "review" && !reviewed.is_empty())
        .then(|| format!("Review of {}", reviewed.join("; ")));
    let mut draft = Draft {
        work: work(&fields, keys("crossref").find_map(title_of)),
        url: fields.verbatim("url"),
        ..Draft::default()
    };
    let title = fields
        .title("")
        .or(review)
        .or_else(|| fields.text(&["origtitle"]));
    let parts = title.into_iter().chain(fields.text(&["titleaddon"]));
    draft.work.title = Vec::from_iter(parts).join(". ");
    read_dates(&fields, &mut draft);
    // `howpublished` is where plain BibTeX keeps an address or a shelfmark.
    let work = &mut draft.work;
    let holding = work.holding();
    work.container
        .take_if(|text| Some(&*text) == holding.as_ref());
    if draft.url.is_none() && work.container.take_if(|text| draft::is_url(text)).is_some() {
        draft.url = fields
            .verbatim("howpublished")
            .or(fields.verbatim("organization"));
    }
    draft.warnings.extend(fields.warnings.into_inner());
    draft
}

fn read_dates(fields: &Fields, draft: &mut Draft) {
    let mut date = |iso: &str, printed: &str| match fields.find(&[iso, printed])? {
        (name, _) if name == iso => draft.date(fields.verbatim(iso), Form::Iso),
        (_, year) => draft.date(fields.printed(year), Form::Year),
    };
    let (issued, original) = (date("date", "year"), date("origdate", "origyear"));
    draft.work.original = original;
    draft.work.issued = issued.map(|date| match fields.text(&["month"]) {
        Some(name) if date.month.is_none() => date.on(month(&name), None),
        _ => date,
    });
}

/// `whole` is the title of the entry that its `crossref` names.
fn work(fields: &Fields, whole: Option<String>) -> Work {
    let (kind, genre) = kind(&fields.entry.kind);
    let whole = fields.title("main").or(whole);
    let (container, series) = match kind {
        Kind::Article => (fields.text(&["journaltitle", "journal"]).or(whole), None),
        _ if kind.is_in_book() => (fields.title("book").or(whole), None),
        Kind::Webpage => (fields.text(&["organization", "howpublished"]), None),
        Kind::Document => (fields.text(&["howpublished", "eventtitle"]), whole),
        _ => (fields.text(&["howpublished"]), whole),
    };
    let series = fields.text(&["series"]).or(series);
    let number = fields.text(&["number", "issue"]);
    let numbers_series = !matches!(kind, Kind::Article | Kind::Report) && series.is_some();
    let other_urls = fields.verbatim("otherurls").unwrap_or_default();
    let issuer = (kind != Kind::Webpage).then(|| fields.text(&["organization"]));
    Work {
        kind,
        authors: fields.names("author"),
        editors: fields.names("editor"),
        translators: fields.names("translator"),
        container,
        container_authors: fields.names("bookauthor"),
        series,
        series_number: number.clone().filter(|_| numbers_series),
        issue: number.filter(|_| !numbers_series),
        volume: fields.text(&["volume"]),
        pages: fields.text(&["pages"]),
        edition: fields.text(&["edition"]),
        place: fields.text(&["location", "address"]),
        publisher: fields
            .text(&["publisher", "school", "institution"])
            .or(issuer.flatten()),
        genre: fields
            .text(&["type"])
            .map(genre_in_words)
            .or(genre.map(str::to_owned)),
        language: fields.text(&["language", "langid"]),
        doi: fields.verbatim("doi"),
        isbn: fields.text(&["isbn"]),
        event: fields
            .text(&["eventtitle"])
            .filter(|_| kind == Kind::ConferencePaper),
        library: fields.text(&["library", "archive", "repository"]),
        library_place: fields.text(&["librarylocation", "archiveplace", "archive-place"]),
        archive_location: fields.text(&["archivelocation", "archive_location", "collection"]),
        shelfmark: fields.text(&["shelfmark", "callnumber", "call-number", "call_number"]),
        other_urls: Vec::from_iter(other_urls.split_whitespace().map(str::to_owned)),
        note: fields.text(&["note"]),
        ..Work::default()
    }
}

/// An entry type's kind, with the genre that it implies.
fn kind(entry_type: &str) -> (Kind, Option<&'static str>) {
    let kind = match entry_type.trim_start_matches("mv") {
        "phdthesis" => return (Kind::Thesis, Some("PhD thesis")),
        "mastersthesis" => return (Kind::Thesis, Some("Master's thesis")),
        "book" | "booklet" | "collection" | "proceedings" | "reference" | "manual" => Kind::Book,
        "article" | "review" => Kind::Article,
        "inbook" | "incollection" | "bookinbook" | "suppbook" => Kind::Chapter,
        "inproceedings" | "conference" => Kind::ConferencePaper,
        "inreference" => Kind::Entry,
        "thesis" => Kind::Thesis,
        "report" | "techreport" => Kind::Report,
        "unpublished" | "manuscript" => Kind::Manuscript,
        "online" | "electronic" | "www" => Kind::Webpage,
        "dataset" => Kind::Dataset,
        "software" => Kind::Software,
        _ => Kind::Document,
    };
    (kind, None)
}

fn genre_in_words(genre: String) -> String {
    match genre.as_str() {
        "phdthesis" => "PhD thesis".to_owned(),
        "mathesis" => "Master's thesis".to_owned(),
        "bathesis" => "Bachelor's thesis".to_owned(),
        "candthesis" => "Candidate thesis".to_owned(),
        "resreport" => "Research report".to_owned(),
        "techreport" => "Technical report".to_owned(),
        _ => genre,
    }
}

fn month(name: &str) -> Option<i32> {
    let name = name.to_lowercase();
    let named = (1..).zip(MONTHS).find(|(_, month)| name.starts_with(month));
    named.map(|(number, _)| number).or(name.parse().ok())
}
