//! Which dashes and small words part the two ends of a range.

use super::token::{Link, Part, Token};

/// The tokens without the links that part no ends: the hyphens of
/// `mid-19th-century` and `17-Jun-1996`, the *or* of `1148 or before`, and doubled dashes.
pub fn tidied(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for (at, &token) in tokens.iter().enumerate() {
        let (before, behind) = (&tokens[..at], &tokens[at + 1..]);
        match token {
            Token::Link(link) if is_idle(link, &kept, behind) => {}
            Token::Link(Link::Towards)
                if !kept.iter().any(Token::is_dated) || behind.is_empty() =>
            {
                kept.push(token)
            }
            Token::Link(Link::Towards) => kept.push(Token::Link(Link::To)),
            Token::Later | Token::Earlier => kept.push(comparative(token, before, behind)),
            // In `années 1920-1935` they are only years.
            Token::Years if matches!(behind, [_, Token::Link(_), _, ..]) => {}
            _ => kept.push(token),
        }
    }
    kept
}

fn is_idle(link: Link, kept: &[Token], behind: &[Token]) -> bool {
    use Link::{And, Hyphen, Or, Slash, To, Towards};
    use Token::{After, Before, C, Circa, Era, Month, Number, Ordinal, Part, Period, Unit};
    match (kept.last(), link, behind) {
        (Some(Part(_) | After | Before), Hyphen, [Number(_) | Ordinal(_) | Period(..), ..]) => true,
        (_, Hyphen, [Unit(_), ..]) => true,
        (Some(Month(_)), Hyphen, [Number(_)] | [Number(_), Token::Link(_) | Era(_), ..]) => true,
        (Some(Number(day)), Hyphen, [Month(_), Token::Link(Hyphen), ..]) => day.digits <= 2,
        (Some(Token::Link(_)), To | Slash | Towards | Hyphen, _) => true,
        // `intorno al 1400`, `anterior a 1400`
        (Some(Circa | After | Before), Towards, _) if !kept.iter().any(Token::is_dated) => true,
        // `au XVe siècle`, but not `a 1400`, which dictionaries write for *ante*.
        (None, Towards, [next, ..]) => !matches!(next, Number(_) | Token::Day(_)),
        // `in or before 1148`
        (None | Some(C | Circa), Or, [After | Before, ..]) => !kept.iter().any(Token::is_dated),
        (_, Or | And, _) => is_bare_limit(behind),
        _ => false,
    }
}

/// Whether all that comes before the next link is a limit, such as `slightly later`.
fn is_bare_limit(tokens: &[Token]) -> bool {
    use Token::{After, Before, Earlier, Later};
    let mut end = tokens.iter().take_while(|t| !matches!(t, Token::Link(_)));
    !end.clone().any(Token::is_dated) && end.any(|t| matches!(t, After | Before | Later | Earlier))
}

/// What *later* or *earlier* means where it stands. Elsewhere it is left, and refused.
fn comparative(token: Token, before: &[Token], behind: &[Token]) -> Token {
    let (limit, index) = match token {
        Token::Later => (Token::After, 2),
        _ => (Token::Before, 0),
    };
    let previous = before.iter().rfind(|&&token| token != Token::Circa);
    match (previous, behind) {
        (_, [Token::Ordinal(_), ..] | [Token::Number(_), Token::Plural, ..]) => {
            Token::Part(Part { index, of: 3 })
        }
        (_, [next, ..]) if next.is_dated() => token,
        (Some(Token::Link(_)), _) => limit,
        _ => token,
    }
}

/// The first link that is no minus sign.
pub fn between_ends(tokens: &[Token]) -> Option<(usize, Link)> {
    use Token::{After, Before, C, Circa, From, Making};
    let leads = |token: &&Token| matches!(token, C | Circa | From | After | Before | Making);
    let start = tokens.iter().take_while(leads).count();
    tokens
        .iter()
        .enumerate()
        .find_map(|(at, token)| match *token {
            Token::Link(Link::Minus) if at == start => None,
            Token::Link(link) => Some((at, link)),
            _ => None,
        })
}
