use crate::{Outcome, kreyon};

#[test]
fn error_reduction_counts_what_is_mended_and_what_is_left() {
    // Four errors in seven words: `map` is two, and nothing can turn `zzz` into `la`.
    let pairs = "typed\treference\r\nmap ale lekol\tm ap ale lekòl\r\n\r\nki jan kay zzz\tkijan kay la\r\n";
    let report = kreyon("eval spelling -").write_stdin(pairs).printed();
    assert_eq!(report.lines().next(), Some("word errors 57.14% -> 14.29%, error reduction 75.0%"));
    let report = kreyon("eval spelling --json -").write_stdin(pairs).json_lines().remove(0);
    let kinds = &report["kinds"];
    assert_eq!([&kinds["accent"]["helped"], &kinds["split"]["helped"], &kinds["other letters"]["left"]], [1, 1, 1]);
}

#[test]
fn a_header_names_the_columns() {
    let table = "My messages\nid\tReference\tTyped\n1\tlekòl la\tlekol la\n";
    assert!(kreyon("eval spelling -").write_stdin(table).printed().starts_with("word errors 50.00% -> 0.00%"));
}

#[test]
fn a_row_without_its_reference_is_named() {
    kreyon("eval spelling -").write_stdin("a\ta\nb\n").fails_with("line 2");
}

const REFERENCE: &str =
    "Li te vini wè mwen yè.\nPri a se 1,250.50 $ & 3 - 4 goud.\nNon\nBonjou tout moun nan kay la!\n";
const SYSTEM: &str = "Li te (vin) wè m, yè.\nPri a se 1,250.50$ &amp; 3-4 goud.\n\nBonjou tout moun\n";

/// The command, on files of the reference and of each system.
fn evaluate(folder: &tempfile::TempDir, texts: &[&str]) -> assert_cmd::Command {
    let mut command = kreyon("eval translation --json --reference");
    for (index, text) in texts.iter().enumerate() {
        std::fs::write(folder.path().join(index.to_string()), text).unwrap();
        command.arg(index.to_string()).current_dir(folder);
    }
    command
}

#[test]
fn translation_scores_are_sacrebleus_however_the_file_was_saved() {
    let saved = format!("\u{feff}{}\r\n", SYSTEM.replace('\n', "\r\n").replace('è', "e\u{300}").replace(' ', "\u{a0}"));
    for report in evaluate(&tempfile::tempdir().unwrap(), &[REFERENCE, SYSTEM, &saved]).json_lines() {
        for (name, wanted) in [("bleu", 57.8566), ("chrf++", 58.8468), ("cer", 31.3953)] {
            assert!((report[name].as_f64().unwrap() - wanted).abs() < 1e-3, "{name}: {report}");
        }
        assert_eq!([&report["by_length"][0]["sentences"], &report["by_length"][1]["sentences"]], [3, 1]);
    }
}

#[test]
fn a_real_gain_is_significant_and_an_equal_system_is_not() {
    let [reference, system] = [REFERENCE, SYSTEM].map(|text| text.repeat(10));
    let reports = evaluate(&tempfile::tempdir().unwrap(), &[&reference, &system, &reference, &system]).json_lines();
    let p_values =
        |system: usize| [&reports[system]["bootstrap_p"]["chrf++"], &reports[system]["wilcoxon_p"]].map(|p| p.as_f64());
    assert_eq!([p_values(0), p_values(2)], [[None; 2], [Some(1.0); 2]]);
    assert!(p_values(1).iter().all(|p| p.unwrap() < 0.01), "{:?}", p_values(1));
}

#[test]
fn files_of_different_lengths_are_refused_with_both_counts() {
    let folder = tempfile::tempdir().unwrap();
    evaluate(&folder, &[REFERENCE, "a\nb\n"]).fails_with("1 has 2 lines, but 0 has 4");
    evaluate(&folder, &["a\n", SYSTEM]).fails_with("1 has 4 lines, but 0 has 1");
    evaluate(&folder, &["a", &"a".repeat(30_000)]).fails_with("line 1: longer than");
}
