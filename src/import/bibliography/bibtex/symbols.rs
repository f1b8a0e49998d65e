//! What TeX's commands print.

/// Commands that put a mark on the next letter, each followed by its mark.
const ACCENTS: &str = "` \u{300} ' \u{301} ^ \u{302} ~ \u{303} = \u{304} u \u{306} . \u{307} \
    \" \u{308} r \u{30a} H \u{30b} v \u{30c} d \u{323} c \u{327} k \u{328} b \u{331} h \u{309} \
    t \u{361} grave \u{300} acute \u{301} hat \u{302} tilde \u{303} bar \u{304} breve \u{306} \
    dot \u{307} ddot \u{308} check \u{30c} textdotaccent \u{307} textovercross \u{33d} \
    textsubdot \u{323} textsubumlaut \u{324} textsubring \u{325} textcommabelow \u{326} \
    textsubcircum \u{32d} textsubbreve \u{32e} textsubarch \u{32f} textsubtilde \u{330} \
    textsubbar \u{331} textpolhook \u{328} textogonekcentered \u{328}";

/// Commands that print something, each followed by what it prints.
const SYMBOLS: &str = r#"aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß SS ẞ i ı j ȷ dh ð DH Ð
    th þ TH Þ dj đ DJ Đ ng ŋ NG Ŋ textthorn þ textschwa ə textcrh ħ
    ayn ʿ ain ʿ Ayn ʿ textrevapostrophe ʿ textlhalfring ʿ hamza ʾ alif ʾ Hamza ʾ textrhalfring ʾ
    S § P ¶ textsection § textparagraph ¶ dag † ddag ‡ textdagger † textdaggerdbl ‡
    pounds £ textsterling £ euro € texteuro € textyen ¥ textcent ¢ textdollar $
    copyright © textcopyright © textregistered ® texttrademark ™ textnumero №
    textonehalf ½ textonequarter ¼ textthreequarters ¾ textordfeminine ª textordmasculine º
    textdegree ° circ ° times × texttimes × div ÷ pm ± textpm ± sim ~ approx ≈ le ≤ leq ≤ ge ≥ geq ≥
    ne ≠ neq ≠ infty ∞ to → rightarrow → textrightarrow → prime ′ cdot · textperiodcentered ·
    textbullet • ast * textasteriskcentered * dots … ldots … textellipsis …
    textendash – textemdash — textminus − hyphen - hyp - nbhyphen - bibrangedash –
    textbackslash \ backslash \ textbraceleft { textbraceright } lbrace { rbrace } lbrack [ rbrack ]
    textasciitilde ~ textasciicircum ^ textasciigrave ` textasciiacute ´ textless < textgreater >
    textbar | textunderscore _ textampersand & textpercent % slash / textslash / addslash /
    textexclamdown ¡ textquestiondown ¿ textquoteleft ‘ textquoteright ’ lq ‘ rq ’
    textquotesingle ' textquotedbl " dq " textquotedblleft “ textquotedblright ”
    textgravedbl “ textacutedbl ” quotedblbase „ quotesinglbase ‚ glqq „ grqq “ glq ‚ grq ‘
    guillemotleft « guillemotright » guillemetleft « guillemetright » flqq « frqq » og « fg »
    guilsinglleft ‹ guilsinglright › adddot . addperiod . addcomma , addcolon : addsemicolon ;
    psq f. psqq ff. TeX TeX LaTeX LaTeX BibTeX BibTeX"#;

/// Also as `\Pi`, `\varpi` and `\textpi`.
const GREEK: &str = "alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ \
    lambda λ mu μ nu ν xi ξ omicron ο pi π rho ρ sigma σ varsigma ς tau τ upsilon υ phi φ chi χ \
    psi ψ omega ω";

const SPACES: &str = r"\ , ; : space addspace addnbspace addthinspace nobreakspace thinspace
    enspace quad qquad newline linebreak par";

/// Commands that only change the type or the layout.
const SILENT: &str = "em it bf sc rm tt sf sl itshape bfseries scshape upshape slshape mdseries \
    rmfamily sffamily ttfamily normalfont tiny footnotesize small normalsize large Large relax \
    protect xspace unskip nobreak allowbreak noindent isdot nopunct autocap left right";

/// Commands whose first argument is not for print.
const HIDING: &str = "noopsort noop NoopSort SortNoop sortnoop href textcolor color colorbox \
    foreignlanguage textlang selectlanguage begin end hspace vspace index label hyphenation \
    phantom fontfamily fontencoding";

fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    let mut words = table.split_ascii_whitespace();
    let mut pairs = std::iter::from_fn(|| words.next().zip(words.next()));
    pairs.find_map(|(command, printed)| (command == name).then_some(printed))
}

fn is_among(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == name)
}

pub fn accent(name: &str) -> Option<&'static str> {
    look_up(ACCENTS, name)
}

pub fn hides_argument(name: &str) -> bool {
    is_among(HIDING, name)
}

/// What a command prints by itself, if it is one that we know.
pub fn printed(name: &str) -> Option<String> {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
    match look_up(SYMBOLS, name) {
        Some(symbol) => Some(symbol.to_owned()),
        None if is_among(SPACES, name) => Some(" ".to_owned()),
        None if is_among(SILENT, name) => Some(String::new()),
        None if is_word => greek(name.trim_start_matches("text")),
        None => Some(name.replace(['-', '/', '@', '!', '(', ')'], "")),
    }
}

fn greek(name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let letter = look_up(GREEK, &lower).or_else(|| look_up(GREEK, lower.strip_prefix("var")?))?;
    Some(if lower == name {
        letter.to_owned()
    } else {
        letter.to_uppercase()
    })
}
