//! Files whose prose changes, and nothing else.

use crate::{Outcome, kreyon, tests_path};
use assert_cmd::Command;
use std::fs;
use std::io::{Cursor, Read, Write};

fn among_samples(arguments: &str) -> Command {
    let mut command = kreyon(arguments);
    command.current_dir(tests_path("fixtures/documents"));
    command
}

/// The sample with the first of each text replaced, in turn.
fn sample_with(name: &str, changes: &[(&str, &str)]) -> String {
    let sample = fs::read_to_string(tests_path("fixtures/documents").join(name)).unwrap();
    changes.iter().fold(sample, |text, (old, new)| text.replacen(old, new, 1))
}

fn unpacked(archive: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(archive)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn markdown_keeps_its_code_addresses_labels_and_front_matter() {
    let changes = [
        ("Lekol la femen", "Lekòl la fèmen"),
        ("**lekol", "**lekòl"),
        ("sit lekol", "sit lekòl"),
        ("> Mesi", "> Mèsi"),
        ("| lekol", "| lekòl"),
        ("mw pagen kob", "mwen pa gen kòb"),
    ];
    assert_eq!(among_samples("normalize notice.md").printed(), sample_with("notice.md", &changes));
}

#[test]
fn translated_markdown_has_its_formatting_on_the_same_words() {
    let found = among_samples("translate --from hat --to eng notice.md").printed();
    let kept = [
        "---\ntitle: lekol la\n---\n\n# ",
        " {#lekol}\n",
        " **a school** today",
        "`mesi anpil`",
        "](https://lekol.example/fe \"lekol\")",
        "\\*",
        "&amp;",
        "[lekol]",
        "```sh\necho mesi anpil\n```",
        "| Monday |",
        "- [x] I",
    ];
    assert_eq!(kept.iter().filter(|part| !found.contains(**part)).collect::<Vec<_>>(), [&""; 0], "{found}");
    assert_eq!(found.lines().count(), sample_with("notice.md", &[]).lines().count(), "{found}");
}

#[test]
fn subtitles_keep_their_times_tags_and_lines() {
    let changes = [("lekol", "lekòl"), ("Eske", "Èske"), ("mesi", "mèsi")];
    assert_eq!(among_samples("normalize film.srt").printed(), sample_with("film.srt", &changes));

    let (found, typed) =
        (among_samples("translate --from hat --to eng film.srt").printed(), sample_with("film.srt", &[]));
    let [found, typed] = [&found, &typed].map(|text| text.split("\r\n").collect::<Vec<_>>());
    assert_eq!([0, 1, 4, 5, 6, 9].map(|at| found[at]), [0, 1, 4, 5, 6, 9].map(|at| typed[at]));
    assert!(
        found[2].starts_with("<i>") && found[2].ends_with("today</i>") && found[3].starts_with("because"),
        "{found:?}"
    );
    assert!(found[7].starts_with("{\\an8}- Are you") && found[8].contains("<font color=\"red\">thank"), "{found:?}");
}

#[test]
fn a_table_changes_only_in_its_chosen_columns() {
    let expected = sample_with("messages.csv", &[("mw pagen kob", "mwen pa gen kòb"), ("\"mesi", "\"mèsi")]);
    assert_eq!(among_samples("normalize --column Mesaj messages.csv").printed(), expected);
    among_samples("normalize messages.csv")
        .fails_with("--column, choose among its columns, by name or by number: non, mesaj, kob");
    among_samples("normalize --column 4 messages.csv").fails_with("--column");
    among_samples("normalize --column 1 notice.md").fails_with("no columns");

    let table = |text: &str| kreyon("normalize --format csv --column 2").write_stdin(text.to_owned()).printed();
    assert_eq!(table("a,mesi\n\nb,\"mesi\" \nc,mesi,d\ne"), "a,mèsi\n\nb,\"mèsi \"\nc,mèsi,d\ne");
    assert_eq!(table("a\tmesi, wi\rb\tmesi"), "a\tmèsi, wi\rb\tmèsi");
    kreyon("normalize --format csv --column 2").write_stdin("a,b\nc,\"mesi\nd,e\n").fails_with("line 2");
}

#[test]
fn a_translated_cell_is_quoted_when_it_needs_it() {
    let found = kreyon("translate --from fra --to eng --format csv --column 2").write_stdin("a,1 250 000\n").printed();
    assert_eq!(found, "a,\"1,250,000\"\n");
}

#[test]
fn word_keeps_its_runs_tables_and_other_files() {
    let run = |arguments| among_samples(arguments).assert().success().get_output().stdout.clone();
    let (typed, corrected) =
        (fs::read(tests_path("fixtures/documents/letter.docx")).unwrap(), run("normalize letter.docx"));
    let split = r#"lek</w:t></w:r><w:r><w:rPr><w:b/><w:lang w:val="fr-HT"/></w:rPr><w:t xml:space="preserve">ol"#;
    let expected =
        unpacked(&typed, "word/document.xml").replace(split, "lekòl").replace("Mesi", "Mèsi").replace("map", "m ap");
    assert_eq!(unpacked(&corrected, "word/document.xml"), expected);
    assert!(unpacked(&corrected, "word/footer1.xml").contains("Lekòl la fèmen"));
    assert_eq!(unpacked(&corrected, "_rels/.rels"), unpacked(&typed, "_rels/.rels"));

    let english = unpacked(&run("translate --from hat --to eng letter.docx"), "word/document.xml");
    assert!(english.contains(r#"<w:b/></w:rPr><w:t xml:space="preserve">school<"#), "{english}");
    roxmltree::Document::parse(&english).unwrap();
    kreyon("normalize --format docx").write_stdin(&typed[..typed.len() / 2]).fails_with("not a sound .docx");
}

#[test]
fn check_lists_each_correction_where_it_stands_and_diff_shows_it() {
    let listed =
        |arguments| String::from_utf8(among_samples(arguments).assert().code(1).get_output().stdout.clone()).unwrap();
    assert!(listed("normalize --check notice.md").contains("notice.md:8:35: lekol → lekòl [accent]\n"));
    assert!(listed("normalize --check film.srt").contains("film.srt:9:25: mesi → mèsi [accent]\n"));
    assert!(listed("normalize --check --column 2 messages.csv").contains("messages.csv:3:15: mesi → mèsi [accent]\n"));
    assert!(listed("normalize --check letter.docx").contains("letter.docx:2:21: map → m ap [split]\n"));
    assert_eq!(kreyon("normalize --check").write_stdin("Mèsi anpil.\n").printed(), "");

    let diff = kreyon("normalize --diff").write_stdin("Bonjou.\nMesi anpil.\n").printed();
    assert_eq!(diff, "--- standard input\n+++ standard input\n@@ -1,2 +1,2 @@\n Bonjou.\n-Mesi anpil.\n+Mèsi anpil.\n");
    let marked = kreyon("normalize --diff").write_stdin("\u{feff}Mesi anpil.\r\n").printed();
    assert!(marked.ends_with("-\u{feff}Mesi anpil.\r\n+\u{feff}Mèsi anpil.\r\n"), "{marked}");
}

#[test]
fn output_replaces_a_file_only_when_all_went_well() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good"), folder.path().join("bad"));
    fs::write(&good, "mesi anpil\n").unwrap();
    fs::write(&bad, b"mesi\nf\xe8\n").unwrap();
    kreyon("normalize good -o good").current_dir(&folder).printed();
    kreyon("normalize bad -o bad").current_dir(&folder).fails_with("--encoding");
    assert_eq!([good, bad].map(|path| fs::read(path).unwrap()), ["mèsi anpil\n".as_bytes(), b"mesi\nf\xe8\n"]);
}

#[test]
fn a_correction_leaves_markup_sound() {
    let cases = [
        ("md", "manman-**m** ap vini, m'**ap** ale", "manman **m** ap vini, m **ap** ale"),
        ("md", "Li koute 5$, lekol la koute 10$.", "Li koute 5$, lekòl la koute 10$."),
        (
            "md",
            "Mesi <code>cd *lekol*</code> {{ lekol }} lekol la",
            "Mèsi <code>cd *lekol*</code> {{ lekol }} lekòl la",
        ),
        ("md --place-names", "Mwen rete [Les](a) Cayes.", "Mwen rete [Okay](a)."),
        ("md --sentence-capitals", "`git` se yon zouti. li bon.", "`git` se yon zouti. Li bon."),
        ("md", "---\ra: lekol la\r---\r\rlekol la", "---\ra: lekol la\r---\r\rlekòl la"),
        ("csv --column mesaj", "Lekol\n\nnon;mesaj\na;mesi, wi\n", "Lekol\n\nnon;mesaj\na;mèsi, wi\n"),
        ("csv --column mesaj", "sep=;\nnon;mesaj\na;mesi, wi\n", "sep=;\nnon;mesaj\na;mèsi, wi\n"),
    ];
    for (format, typed, expected) in cases {
        assert_eq!(kreyon(&format!("normalize --format {format}")).write_stdin(typed).printed(), expected);
    }
}

#[test]
fn a_translation_stays_out_of_pictures_speakers_fields_and_raised_numbers() {
    let translate = |format: &str, bytes: &[u8]| {
        let mut command = kreyon(&format!("translate --from hat --to eng --format {format}"));
        command.write_stdin(bytes).assert().success().get_output().stdout.clone()
    };
    let picture = translate("md", b"![2](a.png) Kay mwen");
    assert!(picture.starts_with(b"![2](a.png) My"), "{}", picture.escape_ascii());
    let cue = translate("srt", b"1\n0 --> 1\nJAN: Wi.\nMARI: Non.\n");
    assert_eq!(str::from_utf8(&cue).unwrap(), "1\n0 --> 1\nJAN: Yes.\nMARI: No.\n");

    let kept = r#"<r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r><fldSimple><r><t>dlo</t></r></fldSimple>"#;
    let namespace = "http://purl.oclc.org/ooxml/wordprocessingml/main";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, r#"<document xmlns="{namespace}"><p><r><t>Mwen vle dlo</t></r>{kept}</p></document>"#).unwrap();
    let english = unpacked(&translate("docx", archive.finish().unwrap().get_ref()), "word/document.xml");
    assert!(english.contains("want water") && english.contains(kept), "{english}");
}
