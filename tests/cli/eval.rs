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
