use crate::{Outcome, kreyon};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use regex::Regex;

fn translate(direction: &str) -> assert_cmd::Command {
    kreyon(&format!("translate --from {} --to {}", &direction[..3], &direction[4..]))
}

#[test]
fn number_words_units_and_negation_survive() {
    let cases: Vec<Vec<&str>> =
        include_str!("../cases/minimal-pairs.tsv").lines().map(|case| case.split('\t').collect()).collect();
    let mut failures = Vec::new();
    for cases in cases.chunk_by(|a, b| a[0] == b[0]) {
        let sources: Vec<&str> = cases.iter().map(|case| case[1]).collect();
        let found = translate(cases[0][0]).write_stdin(sources.join("\n")).printed().to_lowercase();
        let wrong = cases.iter().zip(found.lines()).filter(|(case, line)| !Regex::new(case[2]).unwrap().is_match(line));
        failures.extend(wrong.map(|(case, line)| format!("{} → {line}", case[1])));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn amounts_take_the_target_separators_and_names_are_copied() {
    let found = translate("eng-hat").write_stdin("Widelene Desrosiers paid 1,250 dollars.").printed();
    assert!(found.starts_with("Widelene Desrosiers ") && found.contains(" 1 250 dola"), "{found}");
}

#[test]
fn haitian_is_normalized_first() {
    let lines = translate("hat-eng").arg("--json").write_stdin("mw pagen kob\nmwen pa gen kòb").json_lines();
    assert_eq!(lines[0], lines[1]);
    assert!(lines[0]["text"].as_str().unwrap().contains("money"), "{}", lines[0]);
}

#[test]
fn another_spelling_of_a_known_word_is_translated() {
    let found = translate("hat-eng").write_stdin("Se 7tyèm sant komèsyèl la.").printed();
    assert!(found.contains("7th") && !found.contains("komèsyèl"), "{found}");
}

#[test]
fn an_unknown_word_is_copied_and_its_sentence_is_doubtful() {
    let line =
        translate("eng-hat").arg("--json").write_stdin("Thank you. I bought a zxqvblorp.").json_lines().remove(0);
    assert!(line["sentences"][1]["text"].as_str().unwrap().contains("zxqvblorp"), "{line}");
    assert_eq!([0, 1].map(|index| &line["sentences"][index]["doubtful"]), [false, true]);
}

#[test]
fn saved_files_read_like_clean_ones_and_keep_their_layout() {
    let clean = translate("fra-hat").write_stdin("L'école est fermée.").printed();
    let saved = "\u{feff}  L’e\u{301}cole\u{a0}est fermée.\r\n\r\nL'école est fermée.\tL'école est fermée. \r";
    assert_eq!(translate("fra-hat").write_stdin(saved).printed(), format!("  {clean}\r\n\r\n{clean}\t{clean} \r"));
}

#[test]
fn any_line_stays_one_line_and_keeps_its_literals() {
    const LITERALS: [&str; 7] =
        ["+509 3456-7890", "H2X 1Y4", "A7K9Q2", "2010", "https://kreyon.example/a?b=1", "jo@lakay.example", "👩🏾‍⚕️"];
    let words = "the house is not very big and she calls Marie NOW , . ? ( ) \" - é".split(' ').chain(LITERALS);
    let listed = prop::sample::select(words.collect::<Vec<_>>()).prop_map(str::to_owned);
    let line = prop::collection::vec(prop_oneof![12 => listed, 1 => "[a-z]{1,9}", 1 => "[^\\pC\\pN\\pM]"], 0..25);
    let lines = prop::collection::vec(line.prop_map(|words| words.join(" ")), 60);
    let mut lines = lines.new_tree(&mut TestRunner::deterministic()).unwrap().current();
    // More literals and more words than the network reads at once.
    lines.extend(["in 2010 and ".repeat(40), "a".repeat(5000) + " 2010"]);
    let found = translate("eng-hat").write_stdin(lines.join("\n")).printed();
    assert_eq!(found.lines().count(), lines.len());
    for (line, found) in lines.iter().zip(found.lines()) {
        let counts = |text: &str| LITERALS.map(|literal| text.matches(literal).count());
        assert_eq!(counts(found), counts(line), "{line}\n{found}");
    }
}

#[test]
fn an_unknown_direction_lists_the_known_ones() {
    translate("hat-spa").write_stdin("Bonjou").fails_with("no hat to spa, only hat to eng");
}

#[test]
fn a_name_made_of_common_words_is_copied() {
    let cases = [
        ("Please call Mr. Brown today.", "Brown"),
        ("I spoke to Mark Green yesterday.", "Mark Green"),
        ("She studies at Harvard University.", "nivèsite Harvard"),
    ];
    for (source, expected) in cases {
        let found = translate("eng-hat").write_stdin(source).printed();
        assert!(found.contains(expected), "{found}");
    }
}
