use crate::{Outcome, kreyon, tests_path};
use kreyon::respell::{RespellingModel, Stages};
use kreyon_shared::container::Stored;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::fs;

#[test]
fn each_case_is_respelled_by_its_stages() {
    let failure = |case: &str| {
        let [options, french, expected] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("bad case: {case}") };
        let found = kreyon(format!("respell {options}").trim()).write_stdin(french).printed();
        (found != expected).then(|| format!("{case}\n  {found}"))
    };
    let failures: Vec<String> = include_str!("../cases/respelled.tsv").lines().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn saved_files_read_like_clean_ones_and_keep_their_line_ends() {
    let clean = kreyon("respell").write_stdin("L'école est fermée.").printed();
    let saved = "\u{feff}L’e\u{301}cole\u{a0}est fermée.\r\n\r\nL'école est fermée.\rL'école est fermée.\n";
    assert_eq!(kreyon("respell").write_stdin(saved).printed(), format!("{clean}\r\n\r\n{clean}\r{clean}\n"));
}

#[test]
fn any_line_stays_one_line_and_keeps_its_numbers_and_links() {
    const WORDS: &str = "il Elle ne pas n' l' le la les de du au est a été mangé mangeait sera qui que -t-il ce mon \
        grand maison -là y en se lui plus rien jamais PARIS , . ? « » ( ) - 75 3,5 www.kreyon.example 😀 œ İ";
    let model = RespellingModel::from_bytes(RespellingModel::SHIPPED).unwrap();
    let listed = prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    let line = prop::collection::vec(prop_oneof![12 => listed, 2 => "[a-zéèç]{1,9}", 1 => r"\PC"], 0..30);
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() };
    let cases = (line, any::<[bool; 3]>());
    let property = |(words, [syntax, orthography, word_choice]): (Vec<String>, [bool; 3])| {
        let line = words.join(" ");
        let found = model.respell(&line, Stages { syntax, orthography, word_choice });
        prop_assert!(!found.contains(['\n', '\r', '\t']));
        for kept in ["75", "3,5", "www.kreyon.example", "😀"] {
            prop_assert_eq!(found.matches(kept).count(), line.matches(kept).count(), "{}", found);
        }
        Ok(())
    };
    TestRunner::new(ProptestConfig { cases: 2000, ..config }).run(&cases, property).unwrap();
}

#[test]
fn an_engine_trains_from_a_tiny_dictionary_and_treebank() {
    let folder = tempfile::tempdir().unwrap();
    let mut train = kreyon("train --run run");
    train.arg(tests_path("fixtures/respelling.toml")).arg("--data").arg(tests_path("fixtures"));
    train.current_dir(&folder).printed();
    kreyon("export run --output new").current_dir(&folder).printed();
    // Users keep these files, so the sample is never regenerated.
    fs::copy(tests_path("formats/1/respelling.kreyon"), folder.path().join("format-1")).unwrap();
    for model in ["new", "format-1"] {
        let mut respell = kreyon(&format!("respell --model {model}"));
        assert_eq!(
            respell.current_dir(&folder).write_stdin("Je trouvais le problème.").printed(),
            "Mwen t ap jwenn pwoblèm nan."
        );
    }
}
