use super::{Format, reading};
use crate::evidence::source::{Name, Work};

/// The work that an entry with these fields is, and the warnings about it.
fn entry(fields: &str) -> (Work, Vec<String>) {
    let mut read = reading(
        Format::Bibtex,
        &format!("@book{{a, date={{1900}}, {fields}}}"),
    );
    assert_eq!(read.faults, [""; 0], "{fields}");
    (*read.sources.remove(0).work.unwrap(), read.warnings)
}

#[test]
fn names_are_parted_as_their_writers_meant() {
    for (written, names, warns) in [
        (r"H.~J.~Quill", "Quill, H. J.", false),
        (
            r"Fran\c cois Reed and Bj\o rn Ash",
            "Reed, François | Ash, Bjørn",
            false,
        ),
        (
            r"{\'E}mile Nu\~nez and \'Eva de~la Elm",
            "Nuñez, Émile | de la Elm, Éva",
            false,
        ),
        (r"{\noopsort{Brek}}de Brek, W.", "de Brek, W.", false),
        (
            "family=Brek, given=Wim, prefix=de, useprefix=true",
            "de Brek, Wim",
            false,
        ),
        (
            "Quill, Jr., Hal and Reed, Al, Jr. and Bo Ash III",
            "Quill, Hal, Jr. | Reed, Al, Jr. | Ash, Bo, III",
            false,
        ),
        (
            "{Toys, Games and Dice} and {Studio AB}",
            "Toys, Games and Dice | Studio AB",
            false,
        ),
        (
            "Rhys Quill, Thomas William",
            "Rhys Quill, Thomas William",
            false,
        ),
        (
            "Earl of Elm and Alfonso X",
            "Elm, Earl of | Alfonso X",
            false,
        ),
        (
            "Ash A, Birch BC, Cedar C, Dale D",
            "Ash, A. | Birch, B. C. | Cedar, C. | Dale, D.",
            false,
        ),
        ("Ash AB and Birch C", "Ash, A. B. | Birch, C.", false),
        (
            "Ash A, Birch B, et al.",
            "Ash, A. | Birch, B. | et al.",
            false,
        ),
        (
            "Ann Ash, Bo Birch, Cy Cedar",
            "Ash, Ann | Birch, Bo | Cedar, Cy",
            true,
        ),
        ("Ash, A., Birch, B.", "Ash, A. | Birch, B.", true),
        ("Ash, Ann; Birch, Bo", "Ash, Ann | Birch, Bo", true),
        ("Ash, Birch, Cedar, Dale", "Ash, Birch, Cedar, Dale", true),
    ] {
        let (work, warnings) = entry(&format!("title={{T}}, author={{{written}}}"));
        let read = Vec::from_iter(work.authors.iter().map(Name::family_first));
        assert_eq!(read.join(" | "), names);
        assert_eq!(!warnings.is_empty(), warns, "{written}: {warnings:?}");
    }
}

#[test]
fn a_title_is_what_tex_would_print() {
    for (written, title) in [
        (r#""A {"}board{"} of " # "M\"uhle""#, "A \"board\" of Mühle"),
        (r"{{\ayn}Al{\=\i} and \textsubdot{H}asan}", "ʿAlī and Ḥasan"),
        (
            r"{$\kappa\upsilon\beta o\varsigma$ on $8^2$ \textDelta}",
            "κυβoς on 82 Δ",
        ),
        (
            r"{\href{http://x.example}{Dice} \textcolor{red}{now} \url{a/~b--c}}",
            "Dice now a/~b--c",
        ),
        (
            r"{`King's men' \char34 x\symbol{33} \textonehalf{} \~{}}",
            "‘King's men’ \"x! ½ ~",
        ),
    ] {
        let (work, warnings) = entry(&format!("title={written}"));
        assert_eq!((work.title.as_str(), warnings.len()), (title, 0));
    }
}

#[test]
fn what_is_left_out_is_named() {
    for (fields, warning) in [
        (r"title={Dice\mine}", "`\\mine` is not known"),
        ("title={Dice}, title={Boards}", "gives `title` twice"),
        (
            "title={Dice}, crossref={set}",
            "`set`, which the file lacks",
        ),
        ("title={Dice}, origdate={1822-34}", "write `1822/1834`"),
    ] {
        let (work, warnings) = entry(fields);
        assert_eq!(work.title, "Dice");
        assert!(
            warnings.len() == 1 && warnings[0].contains(warning),
            "{warnings:?}"
        );
    }
    let read = reading(Format::Bibtex, "@book{a, title={Dice}}, year={1900}}");
    assert!(read.faults[0].contains("closes before `year={1900}}`"));
}

#[test]
fn nothing_is_inherited_from_an_entry_with_no_key() {
    let bib = "@book{, title={A}, author={Ash, B.}, year=1900}\n@book{b, title={B}, crossref={}}";
    assert_eq!(reading(Format::Bibtex, bib).sources[1].text, "B. n.d.");
}

#[test]
fn a_doi_has_no_prefix_and_a_genre_says_something() {
    for doi in [
        "doi:10.1/a",
        "DOI 10.1/a",
        "https://dx.doi.org/10.1%2Fa",
        "https://doi.org/doi:10.1/a",
    ] {
        let (work, _) = entry(&format!(
            "title={{T}}, doi={{{doi}}}, type={{Book Section}}"
        ));
        assert_eq!((work.doi.as_deref(), work.genre), (Some("10.1/a"), None));
    }
    let (work, _) = entry("title={T}, type={Working paper}");
    assert_eq!(work.genre.as_deref(), Some("Working paper"));
}
