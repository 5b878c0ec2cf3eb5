use crate::{Outcome, kreyon, tests_path};
use assert_cmd::Command;

#[test]
fn hunspell_loads_the_exported_lexicon_and_suggests_from_it() {
    let folder = tempfile::tempdir().unwrap();
    kreyon("export --hunspell").arg(tests_path("../trainer/corpus/lexicon")).current_dir(&folder).printed();
    let hunspell = |mode: &str, text: &str| {
        let mut command = Command::new("hunspell");
        command.args([mode, "-i", "UTF-8", "-d", "./ht_HT"]).env("LC_ALL", "C.UTF-8");
        command.current_dir(&folder).write_stdin(text).printed()
    };
    assert_eq!(hunspell("-l", "Èske m ap jwenn èd pou lekol la Pòtoprens, besoin?"), "lekol\nbesoin\n");
    assert!(hunspell("-a", "lekol").contains(": lekòl"));
}

#[test]
fn a_folder_without_a_lexicon_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    kreyon("export --hunspell .").current_dir(&folder).fails_with("holds no lexicon");
}
