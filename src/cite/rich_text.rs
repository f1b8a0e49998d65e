//! Formatted text, written out as plain text, Markdown or HTML.

use hayagriva::Formatting;
use hayagriva::citationberg::{FontStyle, FontVariant, FontWeight, VerticalAlign};

/// A noncharacter that keeps hayagriva from reading a code as a number. It is never printed.
pub(super) const VERBATIM: char = '\u{fdd0}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Text,
    Markdown,
    Html,
}

/// One reference or note.
#[derive(Clone, Debug, Default)]
pub struct RichText(Vec<Span>);

#[derive(Clone, Debug)]
struct Span {
    text: String,
    formatting: Formatting,
    link: Option<String>,
}

impl RichText {
    pub fn plain(text: &str) -> RichText {
        let mut plain = RichText::default();
        plain.push(text, Formatting::default());
        plain
    }

    pub(super) fn push(&mut self, text: &str, formatting: Formatting) {
        // hayagriva leaves a space before the colon that follows a volume.
        let text = text
            .strip_prefix(' ')
            .filter(|rest| rest.starts_with(':'))
            .unwrap_or(text);
        let has_ended = self
            .0
            .last()
            .is_some_and(|last| last.link.is_none() && last.text.ends_with(['.', '?', '!']));
        let text = text.strip_prefix('.').filter(|_| has_ended).unwrap_or(text);
        let text = text.chars().filter(|&c| !c.is_control() && c != VERBATIM);
        match self.0.last_mut() {
            Some(last) if last.formatting == formatting && last.link.is_none() => {
                last.text.extend(text);
            }
            _ => self.0.push(Span {
                text: text.collect(),
                formatting,
                link: None,
            }),
        }
    }

    /// Only a web address becomes a link: a source may hold `javascript:`.
    pub(super) fn push_link(&mut self, text: &str, formatting: Formatting, url: &str) {
        if !url.starts_with("http://") && !url.starts_with("https://") {
            return self.push(text, formatting);
        }
        self.0.push(Span {
            text: text.replace(char::is_control, ""),
            formatting,
            link: Some(url.replace(char::is_control, "")),
        });
    }

    /// CSL cannot say that a list was cut short, so `et al.` goes in as a name,
    /// and here loses its conjunction. The rest is punctuation that hayagriva
    /// doubles, or leaves behind from a part that it found empty.
    pub(super) fn tidy(&mut self) {
        const MENDS: [(&str, &str); 8] = [
            (" and et al.", " et al."),
            (" & et al.", " et al."),
            (",)", ")"),
            (",.", "."),
            ("?.", "?"),
            ("!.", "!"),
            (".”.", ".”"),
            ("  ", " "),
        ];
        for span in self.0.iter_mut().filter(|span| span.link.is_none()) {
            for (wrong, right) in MENDS {
                span.text = span.text.replace(wrong, right);
            }
            if let Some(before) = span.text.strip_suffix("Retrieved ") {
                span.text = before.to_owned();
            }
        }
    }

    /// Replaces the first `old`, and says whether there was one.
    pub(super) fn replace(&mut self, old: &str, new: &str) -> bool {
        let span = self.0.iter_mut().find(|span| span.text.contains(old));
        span.map(|span| span.text = span.text.replacen(old, new, 1))
            .is_some()
    }

    pub fn render(&self, markup: Markup) -> String {
        let spans = self.0.iter().map(|span| match markup {
            Markup::Text => span.text.clone(),
            Markup::Markdown => span.markdown(),
            Markup::Html => span.html(),
        });
        let rendered = spans.collect::<String>().trim().to_owned();
        match markup {
            Markup::Markdown => no_list(rendered),
            _ => rendered,
        }
    }
}

impl Span {
    fn html(&self) -> String {
        let mut html = html_escape::encode_text(&self.text).into_owned();
        let formatting = self.formatting;
        for (applies, tag, attributes) in [
            (formatting.font_style == FontStyle::Italic, "i", ""),
            (formatting.font_weight == FontWeight::Bold, "b", ""),
            (formatting.vertical_align == VerticalAlign::Sup, "sup", ""),
            (formatting.vertical_align == VerticalAlign::Sub, "sub", ""),
            (
                formatting.font_variant == FontVariant::SmallCaps,
                "span",
                r#" style="font-variant:small-caps""#,
            ),
        ] {
            if applies {
                html = format!("<{tag}{attributes}>{html}</{tag}>");
            }
        }
        match self
            .link
            .as_deref()
            .map(html_escape::encode_double_quoted_attribute)
        {
            Some(url) => format!(r#"<a href="{url}">{html}</a>"#),
            None => html,
        }
    }

    fn markdown(&self) -> String {
        if let Some(url) = &self.link {
            let url = url
                .replace(' ', "%20")
                .replace('<', "%3C")
                .replace('>', "%3E");
            return match url == self.text {
                true => format!("<{url}>"),
                false => format!("[{}](<{url}>)", escaped(&self.text)),
            };
        }
        let italic = usize::from(self.formatting.font_style == FontStyle::Italic);
        let bold = usize::from(self.formatting.font_weight == FontWeight::Bold);
        let stars = "*".repeat(italic + 2 * bold);
        // Emphasis can neither open nor close on a space.
        let core = self.text.trim();
        match self.text.split_once(core).filter(|_| !core.is_empty()) {
            Some((before, after)) => format!("{before}{stars}{}{stars}{after}", escaped(core)),
            None => self.text.clone(),
        }
    }
}

fn escaped(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let starts_entity = c == '&' && !text[at + 1..].starts_with(' ');
        if starts_entity || "\\`*_[]<>#$~^|@".contains(c) {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}

/// A paragraph that opens with `1913.` or `-` would be read as an item of a list.
fn no_list(mut markdown: String) -> String {
    let digits = markdown.bytes().take_while(u8::is_ascii_digit).count();
    let marks: &[char] = if digits > 0 { &['.', ')'] } else { &['-', '+'] };
    if markdown[digits..].starts_with(marks) {
        markdown.insert(digits, '\\');
    }
    markdown
}
