use crate::{Outcome, kreyon};
use std::fs;

#[test]
fn each_case_is_corrected_for_its_reason() {
    let failure = |case: &str| {
        let [typed, expected, reason] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("bad case: {case}") };
        let found = kreyon("normalize --json").write_stdin(typed).json_lines().remove(0);
        let has_reason = found["edits"].as_array().unwrap().iter().any(|edit| edit["reason"] == reason);
        (found["text"] != expected || !has_reason).then(|| format!("{case}\n  {found}"))
    };
    let failures: Vec<String> = include_str!("../cases/corrected.tsv").lines().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn right_text_is_left_alone_whatever_style_comes_before() {
    for before in ["", "mouin rinmin Jézu, sé li ki sové-m\n", "mw pagen kob poum ale lekol\n"] {
        let changed =
            |line: &&str| !kreyon("normalize").write_stdin(format!("{before}{line}")).printed().ends_with(line);
        let changed: Vec<&str> = include_str!("../cases/unchanged.txt").lines().filter(changed).collect();
        assert_eq!(changed, [""; 0], "after {before:?}");
    }
}

#[test]
fn earlier_lines_tell_the_style() {
    let last_line = |text: &str| kreyon("normalize").write_stdin(text).printed().lines().last().unwrap().to_owned();
    assert_eq!(last_line("Mouin rinmin Jézu\nSé li ki sové-m\nLi se yon roua"), "Li se yon wa");
    assert_ne!(last_line("Li se yon roua"), "Li se yon wa");
}

#[test]
fn white_space_and_line_ends_are_kept() {
    let typed = "  lekol\u{a0}la\t\tfemen \r\n\r\n\nmap vini\rmesi";
    assert_eq!(kreyon("normalize").write_stdin(typed).printed(), "  lekòl\u{a0}la\t\tfèmen \r\n\r\n\nm ap vini\rmèsi");
    assert_eq!(kreyon("normalize --json").write_stdin(typed).json_lines().len(), 5);
}

#[test]
fn edits_point_into_the_typed_line() {
    let line = kreyon("normalize --json").write_stdin("Wè lekol la").json_lines().remove(0);
    let edit = &line["edits"][0];
    assert_eq!((&edit["start"], &edit["end"], &edit["original"]), (&4.into(), &9.into(), &"lekol".into()));
    assert!(edit["confidence"].as_f64().unwrap() > 0.9 && edit["alternatives"].is_array());
}

#[test]
fn saved_files_read_like_clean_ones() {
    let typed = "Mwen fé devwa lekol la";
    let utf16: Vec<u8> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = b"Mwen f\xe9 devwa lekol la".to_vec();
    let cases = [
        ("normalize", format!("\u{feff}{typed}").into_bytes()),
        ("normalize", typed.replace('é', "e\u{301}").into_bytes()),
        ("normalize", utf16.clone()),
        ("normalize --encoding windows-1252", legacy.clone()),
    ];
    for (command, bytes) in cases {
        assert_eq!(kreyon(command).write_stdin(bytes).printed(), "Mwen fè devwa lekòl la");
    }
    kreyon("normalize").write_stdin(legacy).fails_with("--encoding");
    kreyon("normalize").write_stdin(&utf16[2..10]).fails_with("--encoding");
}

#[test]
fn files_do_not_run_into_each_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), "mesi anpil").unwrap();
    assert_eq!(kreyon("normalize a a").current_dir(&folder).printed(), "mèsi anpil\nmèsi anpil");
}

#[test]
fn a_line_of_any_length_is_handled() {
    let (word, marks) = ("k".repeat(100_000), "\u{301}".repeat(50_000));
    let found = kreyon("normalize").write_stdin(format!("{}{word} e{marks}", "map ale lekol ".repeat(5000))).printed();
    assert!(found == format!("{}{word} e{marks}", "m ap ale lekòl ".repeat(5000)));
}

#[test]
fn a_missing_file_or_a_broken_model_gets_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let model = include_bytes!("../../public/models/hat-spelling.kreyon");
    fs::write(folder.path().join("cut"), &model[..model.len() / 2]).unwrap();
    fs::write(folder.path().join("spelling"), model).unwrap();
    fs::write(folder.path().join("text"), "bonjou").unwrap();
    let cases = [
        ("normalize absent.txt", "cannot read absent.txt"),
        ("normalize --model cut text", "cannot load cut: the file is cut short"),
        ("normalize --model text text", "cannot load text: not a Kreyon file"),
        ("score --model spelling text", "not a language model"),
        ("export nowhere", "holds no trained model"),
    ];
    for (command, cause) in cases {
        kreyon(command).current_dir(&folder).fails_with(cause);
    }
}

#[test]
fn each_preference_does_its_part_and_only_when_asked() {
    for case in include_str!("../cases/preferred.tsv").lines() {
        let [option, typed, expected] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("bad case: {case}") };
        assert_eq!(kreyon(&format!("normalize {option}")).write_stdin(typed).printed(), expected);
    }
    let plain = "m ap ale Port-au-Prince.";
    assert_eq!(kreyon("normalize").write_stdin(plain).printed(), plain);
}

#[test]
fn an_unknown_word_is_listed_unless_the_word_list_has_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("words"), "\u{feff}LEKOL \r\n\r\nzxqvblorp\r\n").unwrap();
    let found = |arguments| {
        let line =
            kreyon(arguments).current_dir(&folder).write_stdin("Jean ale lekol ak zxqvblorp la").json_lines().remove(0);
        let unknown = line["unknown"].as_array().unwrap().iter().map(|word| word["original"].to_string());
        [line["text"].to_string(), unknown.collect()].join(" ")
    };
    assert_eq!(found("normalize --json"), r#""Jean ale lekòl ak zxqvblorp la" "zxqvblorp""#);
    assert_eq!(found("normalize --json --words words"), r#""Jean ale lekol ak zxqvblorp la" "#);
}
