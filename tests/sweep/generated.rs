//! The files that are made from the code and the bundled games: the profiles,
//! and the reference of settings. `UPDATE=1` rewrites them.

use std::fmt::Write;

use rayon::prelude::*;
use toml::Value;

use super::{assert_current, assert_none};
use crate::check::{Library, profile_key};
use crate::rules::{FamilyName, Given, Ruleset, Setting, Values, leaves, sentence};

#[test]
fn each_kept_profile_is_what_the_engine_finds() {
    let library = Library::bundled();
    let lines = library.rulesets().par_iter().map(|listed| {
        let profile = serde_json::to_string(&library.work_out_profile(listed).unwrap());
        format!("{}{}\n", profile_key(listed), profile.unwrap())
    });
    assert_current("data/profiles.tsv", |_| lines.collect());
}

#[test]
fn the_reference_has_every_setting_with_an_example_from_a_bundled_game() {
    let library = Library::bundled();
    let rulesets = Vec::from_iter(
        library
            .rulesets()
            .iter()
            .map(|listed| listed.ruleset().unwrap()),
    );
    let mut unused = Vec::new();
    for family in FamilyName::ALL.iter().copied().map(Some).chain([None]) {
        let name = family.map_or("shared", FamilyName::name);
        let own = rulesets
            .iter()
            .filter(|one| family.is_none_or(|family| one.header.family == family));
        let own = Vec::from_iter(own.map(|one| &**one));
        let settings = match family {
            Some(family) => Vec::from_iter(Setting::of_family(family)),
            None => Vec::from_iter(Setting::shared()),
        };
        let mut page = heading(family);
        for setting in settings {
            // Dice are set alike in every family that throws them.
            let others = rulesets.iter().map(|one| &**one);
            let others = others.filter(|_| setting.path.starts_with("dice."));
            let mut users = own.iter().copied().chain(others);
            match users.find_map(|ruleset| example(setting, ruleset)) {
                Some(example) => page += &entry(setting, &example),
                None => unused.push(format!("no bundled game uses {name}'s `{}`", setting.path)),
            }
        }
        assert_current(&format!("docs/settings/{name}.md"), |_| page);
    }
    assert_none(unused);
}

fn heading(family: Option<FamilyName>) -> String {
    let (title, also) = match family.map(FamilyName::name) {
        Some(name) => (
            format!("Settings of the {name} family"),
            format!(
                "See also the [shared settings](shared.md), and [how the family plays](../{name}.md)."
            ),
        ),
        None => (
            "Settings that every family shares".to_owned(),
            "Each family has a page of its own in this folder.".to_owned(),
        ),
    };
    format!(
        "# {title}\n\nA [rule](../rulesets.md) makes these under `set`. A `*` stands for a name of your own.\n{also}\n\
        This page is made from the settings' own declarations in the code.\n"
    )
}

/// A line of a ruleset, what it means, and where it is from.
fn example(setting: &'static Setting, ruleset: &Ruleset) -> Option<String> {
    let all = &ruleset.values(&vec![0; ruleset.readings.len()]);
    let mut made = ruleset.every_rule().flat_map(|rule| leaves(&rule.set));
    let (path, value): (String, &Value) = made.find(|(path, _)| setting.matches(path))?;
    let key = |key: &str| match key
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    {
        true => key.to_owned(),
        false => format!("{key:?}"),
    };
    let spelt = Vec::from_iter(path.split('.').map(key)).join(".");
    let meaning = match (Given {
        setting,
        path: &path,
        value,
        all,
    })
    .sentence()
    {
        silent if silent.is_empty() => ".".to_owned(),
        clause => format!(": {clause}."),
    };
    Some(format!(
        "```toml\nset.{spelt} = {value}\n```\n\nIn `{}`{meaning}\n",
        ruleset.header.id
    ))
}

fn entry(setting: &Setting, example: &str) -> String {
    let plain = |clause: &str| {
        sentence(
            &clause
                .replace("{value}", "VALUE")
                .replace("{1}", "NAME")
                .replace("{2}", "KEY"),
        )
    };
    let (kind, words) = match setting.values {
        Values::Label => ("It has no bearing on play.", &[][..]),
        Values::Flag => ("`true` or `false`.", &[][..]),
        Values::Number => ("A number.", &[][..]),
        Values::Numbers => ("A list of numbers.", &[][..]),
        Values::Places => ("A list of places, in one string.", &[][..]),
        Values::Choice(words) => ("One of the words below.", words),
        Values::Words(words) => ("A list of the words below.", words),
        Values::Other(_) => ("", &[][..]),
    };
    let mechanism = |id| format!("Mechanism: `{id}`.");
    let said = [
        Some(setting.sentence)
            .filter(|clause| !clause.is_empty())
            .map(plain),
        Some(kind.to_owned()),
        Some(setting.about.to_owned()),
        setting.mechanism.map(|one| mechanism(one.id)),
    ];
    let said = Vec::from_iter(said.into_iter().flatten().filter(|text| !text.is_empty()));
    let mut entry = format!("\n## `{}`\n\n{}\n\n", setting.path, said.join(" "));
    for word in words {
        let mechanism = word.mechanism.map(|one| format!(" {}", mechanism(one.id)));
        writeln!(
            entry,
            "- `{}`: {}{}",
            word.word,
            plain(word.sentence),
            mechanism.unwrap_or_default()
        )
        .unwrap();
    }
    entry + if words.is_empty() { "" } else { "\n" } + example
}
