use super::*;

/// Some tables as phpMyAdmin writes them, and some as mysqldump does.
pub const DUMP: &str = r#"-- phpMyAdmin SQL Dump
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
CREATE TABLE `Ages` (`Id` int(11) NOT NULL, `Age` enum('a,b','c'), PRIMARY KEY (`Id`), KEY `k` (`Age`));
INSERT INTO `Ages` VALUES (1,'Child'),(2,'Adult');
INSERT INTO `Evidence` (`Misc`, `Id`, `GameId`, `RulesetId`, `DateStart`, `DateStartBC`, `DateEnd`, `DateEndBC`, `Location`, `KML`, `Username`, `DateAdded`, `Later`, `TypeId`, `Rules`) VALUES
('It''s a \"slab\";\r\n-- (worn), C:\\', 1, 7, 3, '2900-01-00', 1, '0050-12-31', 0, ' 1°30''0"S,  2° 0''0"W; 3°0''0"N, 4°0''0"E', 'Sinai; Wag', 'A.Compiler', '0000-00-00 00:00:00', 'new', NULL, NULL),
('', 2, 7, NULL, '1923-01-01', 127, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO `EvidenceAges` (`Id`, `EvidenceId`, `AgeId`) VALUES (1, 1, 2), (2, 1, 1), (3, 1, 2), (4, 2, 9);
INSERT INTO `EvidenceSources` (`SourceId`, `EvidenceId`) VALUES (5, 1), (5, 1);
INSERT INTO `Unneeded` VALUES ('INSERT INTO `Evidence`; (', 0x00, NOW());
INSERT IGNORE INTO `db`.`games` (`Id`, `Name`, `knownAliases`, `Date`) VALUES (7, 'Pebbles', 'Stones,\r\nPips.', '1970-00-00');
INSERT INTO `GameRulesets` (`Id`, `GameId`, `Name`, `Type`, `Author`, `Reference`) VALUES (3, 7, 'Roe', 6, 'A. Roe', 'Roe 1901: 5');
INSERT INTO `RulesetTypes` (`Id`, `Type`) VALUES (6, 'Scholarly');
INSERT INTO `Sources` (`Id`, `Source`, `URL`) VALUES (5, 'Roe, A. 1901. Slabs.\r\n', 'https://example.org');
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
"#;

#[test]
fn records_are_joined_from_their_tables_by_column_name() {
    let heard = accepted(DUMP);
    assert_eq!(heard.column("id"), ["DLP.Evidence.1", "DLP.Evidence.2"]);
    for (field, value) in [
        ("content", "It's a \"slab\";\n-- (worn), C:\\"),
        ("game", "Pebbles"),
        ("named_ruleset", "Roe"),
        ("date", "2900-01-00BCE - 0050-12-31"),
        ("areas", "Sinai; Wag"),
        ("ages", "Adult; Child"),
        ("sources", "Roe, A. 1901. Slabs. <https://example.org>"),
        ("compiler", "A Compiler"),
        ("compiled_on", "-"),
        ("extra.Later", "new"),
    ] {
        assert_eq!(heard.column(field)[0], value);
    }
    assert_eq!(
        heard.records[0]
            .points
            .iter()
            .map(|point| point.latitude)
            .collect::<Vec<_>>(),
        [-1.5, 3.0]
    );
    assert_remarks(
        &heard.warnings,
        &[
            "line 8: EvidenceAges links EvidenceId 2 to row 9",
            "line 7: DLP.Evidence.2: the date",
        ],
    );
}

#[test]
fn each_column_that_a_dump_lacks_is_warned_of() {
    let renamed = DUMP
        .replace("`DateStartBC`", "`StartBC`")
        .replace("`SourceId`", "`Work`");
    assert_remarks(
        &accepted(renamed).warnings[..2],
        &[
            "no column `DateStartBC`, so every start is read as CE: if it is now `StartBC`",
            "EvidenceSources has no column `SourceId`",
        ],
    );
}

#[test]
fn what_a_routine_would_insert_is_no_evidence() {
    let body =
        "BEGIN IF 1 THEN SELECT 1; END IF; INSERT INTO Evidence (Id, GameId) VALUES (99, 7); END";
    for routine in [
        format!("DELIMITER $$\nCREATE PROCEDURE p() {body}$$\nDELIMITER ;\n"),
        format!("CREATE DEFINER=`a`@`b` TRIGGER t AFTER INSERT ON Games FOR EACH ROW {body};\n"),
    ] {
        let dump = DUMP.replacen(
            "INSERT INTO `Ages`",
            &format!("{routine}INSERT INTO `Ages`"),
            1,
        );
        assert_eq!(accepted(dump).records, accepted(DUMP).records, "{routine}");
    }
}

#[test]
fn an_ansi_dump_has_names_in_double_quotes_and_perhaps_no_escapes() {
    assert_eq!(
        accepted(DUMP.replace('`', "\"")).records,
        accepted(DUMP).records
    );
    let plain = r#"INSERT INTO "Games" ("Id", "Name") VALUES (1, 'Go');
        INSERT INTO "main"."Evidence" ("Id", "GameId", "Misc") VALUES (1, 1, 'C:\');"#;
    assert_eq!(accepted(plain).column("content"), ["C:\\"]);
}

#[test]
fn games_come_with_their_described_rulesets() {
    let [Item::Source(_), Item::Game(game)] = &accepted(DUMP).others[..] else {
        panic!()
    };
    assert_eq!(
        (game.aliases.join("/"), game.date.as_deref()),
        ("Stones/Pips".into(), Some("1970"))
    );
    let ruleset = &game.described_rulesets[0];
    let facts =
        [&ruleset.kind, &ruleset.author, &ruleset.reference].map(|fact| fact.as_deref().unwrap());
    assert_eq!(facts, ["Scholarly", "A. Roe", "Roe 1901: 5"]);
}

#[test]
fn a_dump_cut_off_anywhere_is_refused_before_any_record() {
    for end in "-- phpMyAdmin".len()..DUMP.rfind("*/").unwrap() + 2 {
        let heard = hear(&DUMP.as_bytes()[..end]);
        assert!(heard.refusal.is_some() && heard.records.is_empty(), "{end}");
    }
    assert_refused(
        &DUMP[..DUMP.find("worn").unwrap()],
        "f, line 6: the dump is cut off",
    );
}

#[test]
fn another_database_or_a_broken_row_is_refused() {
    assert_refused(
        "CREATE TABLE shop (id int);\nINSERT INTO shop VALUES (1);\n",
        "not the Digital Ludeme Project's",
    );
    assert_refused(
        DUMP.replace("(1,'Child')", "(1)"),
        "line 4: this is not SQL as a dump has it: expected 2 values",
    );
}
