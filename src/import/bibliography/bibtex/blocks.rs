//! Cuts a file into entries, in a form that the biblatex crate reads rightly.

/// The type of the entry that a line opens, and the bracket that opens it.
pub fn opens(line: &str) -> Option<(String, char)> {
    let named = line.trim_start().strip_prefix('@')?;
    let rest = named.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let bracket = rest
        .trim_start()
        .chars()
        .next()
        .filter(|c| matches!(c, '{' | '('))?;
    let kind = named[..named.len() - rest.len()].to_lowercase();
    (!kind.is_empty()).then_some((kind, bracket))
}

/// Each entry's first line and its text, in braces and without comments.
pub fn blocks(text: &str) -> Vec<(usize, String)> {
    let mut blocks: Vec<(usize, String, char, String)> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if let Some((kind, bracket)) = opens(line) {
            blocks.push((index + 1, kind, bracket, String::new()));
        }
        if let Some((.., block)) = blocks.last_mut() {
            let is_comment = line.trim_start().starts_with('%');
            block.extend([if is_comment { "" } else { line }, "\n"]);
        }
    }
    blocks.retain(|(_, kind, ..)| !matches!(kind.as_str(), "comment" | "preamble"));
    let braced = blocks.into_iter().map(|(line, _, bracket, mut block)| {
        let closing = if bracket == '(' { ')' } else { '}' };
        if let Some(end) = block.rfind(closing) {
            block.replace_range(end.., "}");
        }
        (line, block.replacen(bracket, "{", 1))
    });
    braced.collect()
}

/// Each brace and quotation mark that no backslash escapes, with its offset
/// and the number of braces that are open before it.
fn marks(block: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut depth, mut escaped) = (0_usize, false);
    block.char_indices().filter_map(move |(at, c)| {
        let (before, is_mark) = (depth, !escaped && matches!(c, '{' | '}' | '"'));
        escaped = c == '\\' && !escaped;
        match c {
            '{' if is_mark => depth += 1,
            '}' if is_mark => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_mark.then_some((at, c, before))
    })
}

/// With `{value}` for `"value"`. The crate would end `"a {"}b{"}"` at its second mark.
pub fn with_values_braced(block: &str) -> String {
    let mut braced = block.to_owned();
    let mut opening = None;
    for (at, ..) in marks(block).filter(|&(_, mark, depth)| mark == '"' && depth == 1) {
        if let Some(opening) = opening.take() {
            braced.replace_range(opening..=opening, "{");
            braced.replace_range(at..=at, "}");
        } else if block[..at].trim_end().ends_with(['=', '#']) {
            opening = Some(at);
        }
    }
    braced
}

/// What follows the entry's closing brace, if it is more fields. BibTeX would
/// take them for a comment.
pub fn stray_fields(block: &str) -> Option<&str> {
    let (end, ..) = marks(block).find(|&(_, mark, depth)| mark == '}' && depth == 1)?;
    let rest = block[end + 1..].split('@').next()?;
    let (before, value) = rest.split_once('=')?;
    let name = before.rsplit_once(',')?.1.trim();
    let is_field = !name.is_empty() && name.chars().all(char::is_alphanumeric);
    (is_field && value.contains('}')).then(|| rest.trim_start_matches([',', ' ', '\n']))
}
