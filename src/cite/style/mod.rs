//! CSL styles: those bundled with hayagriva, or a user's own.

mod repair;

use hayagriva::archive::{self, ArchivedStyle};
use hayagriva::citationberg::{self, IndependentStyle, Locale};

use crate::evidence::text::{nearest, quoted};

/// The names that people use, beside hayagriva's.
const ALIASES: [(&str, &str); 4] = [
    ("chicago", "chicago-author-date"),
    ("harvard", "harvard-cite-them-right"),
    ("mhra", "modern-humanities-research-association"),
    ("turabian", "turabian-author-date"),
];

/// Real styles nest some 15 elements, and 10 macros, deep. Both are walked by
/// recursion, which without a limit would overflow the stack.
const DEEPEST: usize = 48;

/// A citation style, with the locales that give it its words.
pub struct Style {
    pub(super) csl: IndependentStyle,
    pub(super) locales: Vec<Locale>,
    /// Works that would be cited alike become `1887a` and `1887b`.
    pub(super) letters_years: bool,
    /// Whether addresses are printed. A DOI is none.
    pub urls: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum StyleError {
    #[error("no style is named {}{}", quoted(.0), suggestion(.0))]
    Unknown(String),
    #[error("this is no CSL style: {0}")]
    Invalid(String),
    #[error("this style only points to {0}, which is not bundled: give that style's file")]
    Parent(String),
}

impl Style {
    pub const BIBLIOGRAPHY: &str = "chicago-author-date";
    pub const NOTES: &str = "chicago-notes";

    pub fn named(name: &str) -> Result<Style, StyleError> {
        let lower = name.to_lowercase();
        let alias = ALIASES.iter().find(|(alias, _)| *alias == lower);
        let wanted = alias.map_or(lower.as_str(), |(_, name)| name);
        let archived = usable().find(|style| style.names().contains(&wanted));
        Style::new(
            archived
                .ok_or_else(|| StyleError::Unknown(name.to_owned()))?
                .get(),
        )
    }

    /// Reads the text of a `.csl` file.
    pub fn from_xml(xml: &str) -> Result<Style, StyleError> {
        if nesting(xml) > DEEPEST {
            let cause = format!("its elements nest more than {DEEPEST} deep");
            return Err(StyleError::Invalid(cause));
        }
        let invalid = |error: &dyn std::fmt::Display| StyleError::Invalid(error.to_string());
        let xml = xml.trim_start_matches('\u{feff}');
        // Read as either kind of style, a file's real fault would go unnamed.
        if xml.contains("independent-parent") {
            return Style::new(citationberg::Style::from_xml(xml).map_err(|e| invalid(&e))?);
        }
        let csl = IndependentStyle::from_xml(xml).map_err(|error| invalid(&error))?;
        Style::new(citationberg::Style::Independent(csl))
    }

    /// Each bundled style's names, with its title.
    pub fn bundled() -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
        usable().map(|style| {
            let aliases = ALIASES
                .iter()
                .filter(|(_, name)| style.names().contains(name));
            let names = style.names().iter().chain(aliases.map(|(alias, _)| alias));
            (names.copied().collect(), style.display_name())
        })
    }

    fn new(style: citationberg::Style) -> Result<Style, StyleError> {
        let mut csl = match style {
            citationberg::Style::Independent(csl) => csl,
            citationberg::Style::Dependent(child) => {
                let link = child.parent_link.href;
                let parent = ArchivedStyle::by_id(&link).ok_or(StyleError::Parent(link))?;
                let mut style = Style::new(parent.get())?;
                style.csl.default_locale = child.default_locale.or(style.csl.default_locale);
                return Ok(style);
            }
        };
        let letters_years = csl.citation.disambiguate_add_year_suffix;
        repair::repair(&mut csl)?;
        let locales = archive::locales();
        Ok(Style {
            csl,
            locales,
            letters_years,
            urls: true,
        })
    }
}

/// `alphanumeric` has neither references nor notes, only labels.
fn usable() -> impl Iterator<Item = ArchivedStyle> {
    let all = ArchivedStyle::all().iter().copied();
    all.filter(|style| *style != ArchivedStyle::Alphanumeric)
}

fn suggestion(name: &str) -> String {
    let near = nearest(name, Style::bundled().flat_map(|(names, _)| names));
    near.map(|near| format!("; did you mean `{near}`?"))
        .unwrap_or_default()
}

fn nesting(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for tag in xml.split('<').skip(1) {
        let tag = tag.split('>').next().unwrap_or(tag);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}
