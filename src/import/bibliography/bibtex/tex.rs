//! The text that a BibTeX field's TeX would print.

use std::iter::Peekable;
use std::str::Chars;

use super::symbols;

type Input<'a> = Peekable<Chars<'a>>;

#[derive(Default)]
pub struct Printed {
    /// Its accents are combining marks.
    pub text: String,
    /// The commands that might have printed something, had we known them.
    pub unknown: Vec<String>,
    /// Accents that wait for their letter, the outermost first.
    accents: Vec<&'static str>,
    /// What each open brace prints when it closes.
    groups: Vec<&'static str>,
}

/// Formatting is dropped and its argument kept.
pub fn print(tex: &str) -> Printed {
    let mut printed = Printed::default();
    let mut input = tex.chars().peekable();
    let (mut in_maths, mut in_quotation) = (false, false);
    while let Some(c) = input.next() {
        match c {
            '\\' => printed.command(&mut input),
            '{' => printed.groups.push(""),
            '}' => {
                let closing = printed.groups.pop();
                printed.push(closing.unwrap_or(""));
            }
            '$' => in_maths = !in_maths,
            '^' | '_' if in_maths => {}
            '~' => printed.push(" "),
            '-' if input.next_if_eq(&'-').is_some() => {
                printed.push(input.next_if_eq(&'-').map_or("–", |_| "—"));
            }
            '`' if input.next_if_eq(&'`').is_some() => printed.push("“"),
            '\'' if input.next_if_eq(&'\'').is_some() => printed.push("”"),
            '`' => {
                in_quotation = true;
                printed.push("‘");
            }
            '\'' if in_quotation && !input.peek().is_some_and(|c| c.is_alphabetic()) => {
                in_quotation = false;
                printed.push("’");
            }
            _ => printed.push(c.encode_utf8(&mut [0; 4])),
        }
    }
    printed
}

impl Printed {
    fn push(&mut self, text: &str) {
        if text.is_empty() || (text == " " && !self.accents.is_empty()) {
            return;
        }
        self.text.push_str(match text {
            "ı" if !self.accents.is_empty() => "i",
            "ȷ" if !self.accents.is_empty() => "j",
            _ => text,
        });
        self.text.extend(self.accents.drain(..).rev());
    }

    fn command(&mut self, input: &mut Input) {
        let name = command_name(input);
        let has_argument = input.peek() == Some(&'{');
        let is_bare = !has_argument || input.clone().nth(1) == Some('}');
        match name.as_str() {
            "enquote" | "mkbibquote" | "textquote" if has_argument => self.enclose("“", "”", input),
            "mkbibparens" if has_argument => self.enclose("(", ")", input),
            "mkbibbrackets" if has_argument => self.enclose("[", "]", input),
            "url" | "path" | "nolinkurl" => self.push(&argument(input).replace('\\', "")),
            "char" => self.character(input),
            "symbol" => self.character(&mut argument(input).chars().peekable()),
            // On nothing, these accents stand by themselves.
            "~" | "^" if has_argument && is_bare => self.push(&name),
            name if symbols::hides_argument(name) => drop(argument(input)),
            _ if let Some(mark) = symbols::accent(&name) => self.accents.push(mark),
            _ if let Some(symbol) = symbols::printed(&name) => self.push(&symbol),
            _ if is_bare => self.unknown.push(name),
            _ => {}
        }
    }

    fn enclose(&mut self, opening: &str, closing: &'static str, input: &mut Input) {
        input.next();
        self.push(opening);
        self.groups.push(closing);
    }

    /// A character by its code: `34`, `"22`, `'42` or `` `\" ``.
    fn character(&mut self, input: &mut Input) {
        let radix = match input.next_if(|c| matches!(c, '"' | '\'' | '`')) {
            Some('`') => {
                input.next_if_eq(&'\\');
                return self.push(&String::from_iter(input.next()));
            }
            Some('"') => 16,
            Some(_) => 8,
            None => 10,
        };
        let is_digit = |c: &char| c.is_digit(radix) && !c.is_lowercase();
        let digits: String = std::iter::from_fn(|| input.next_if(is_digit)).collect();
        input.next_if_eq(&' ');
        let code = u32::from_str_radix(&digits, radix).ok();
        self.push(&String::from_iter(code.and_then(char::from_u32)));
    }
}

/// A run of letters, which eats the spaces after it, or one sign.
fn command_name(input: &mut Input) -> String {
    let name: String = std::iter::from_fn(|| input.next_if(char::is_ascii_alphabetic)).collect();
    if name.is_empty() {
        return input.next().map(String::from).unwrap_or_default();
    }
    input.next_if_eq(&'*');
    while input.next_if(char::is_ascii_whitespace).is_some() {}
    name
}

/// What the next braces hold, as it is written.
fn argument(input: &mut Input) -> String {
    if input.next_if_eq(&'{').is_none() {
        return String::new();
    }
    let mut depth = 1;
    let inside = input.take_while(|c| {
        depth += i32::from(*c == '{') - i32::from(*c == '}');
        depth > 0
    });
    inside.collect()
}

/// Whether braces protect all of it. Those of `{\'E}` only make one letter.
pub fn is_group(tex: &str) -> bool {
    let mut input = tex.chars().peekable();
    let inside = argument(&mut input);
    !inside.is_empty() && !inside.starts_with('\\') && input.next().is_none()
}

/// The words of a name. A tie parts them too, and the space that ends a
/// command, as in `Fran\c cois`, does not.
pub fn words(tex: &str) -> Vec<&str> {
    let (mut depth, mut escaped, mut in_command) = (0_usize, false, false);
    let words = tex.split(|c: char| {
        let ends_command = in_command && c == ' ';
        let parts = depth == 0 && !ends_command && (c == ' ' || (c == '~' && !escaped));
        match c {
            '{' if !escaped => depth += 1,
            '}' if !escaped => depth = depth.saturating_sub(1),
            _ => {}
        }
        in_command = (escaped || in_command) && c.is_ascii_alphabetic();
        escaped = c == '\\' && !escaped;
        parts
    });
    words.filter(|word| !word.is_empty()).collect()
}

/// Parts a field at each separator that no braces protect. The separator is in
/// lower case, and matches either.
pub fn split<'a>(tex: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut escaped) = (Vec::new(), 0, 0_usize, false);
    for (at, c) in tex.char_indices() {
        let here = tex.get(at..at + separator.len());
        match c {
            _ if escaped || at < start => {}
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && here.is_some_and(|here| here.eq_ignore_ascii_case(separator)) => {
                parts.push(&tex[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
        escaped = c == '\\' && !escaped;
    }
    parts.push(&tex[start..]);
    parts
}
