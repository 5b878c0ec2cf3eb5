use crate::{Outcome, kreyon};
use sha2::{Digest, Sha256};
use std::fs;
use std::sync::{Arc, Mutex};
use tempfile::TempDir;
use tiny_http::{Response, Server};

const TEST_LINE: &str = "Machann nan leve bonè pou l al vann mango nan mache a.";

/// A local server of one training source and one test set, and a catalogue that points to it.
struct Mirror {
    folder: TempDir,
    text: String,
    /// The first byte of each request for the training source.
    starts: Arc<Mutex<Vec<usize>>>,
}

impl Mirror {
    fn new(honours_ranges: bool, tampers: bool) -> Self {
        let near_copy = "MACHANN NAN LEVE BONE POUL AL VANN MANGO NAN MACHE A";
        let text =
            format!("{}{near_copy}\nYon  lòt fraz.\nyon lo\u{300}t fraz\n", include_str!("../fixtures/text.txt"));
        let server = Server::http("127.0.0.1:0").unwrap();
        let folder = tempfile::tempdir().unwrap();
        let (mut sources, mut files) = (String::new(), "file\taddress\tsha256\n".to_owned());
        for (name, usage, body) in [("talk", "ship", &*text), ("exam", "evaluate", TEST_LINE)] {
            sources += &format!(
                "[[source]]\nname='{name}'\nuse='{usage}'\nlicence='CC0'\ncredit='Us'\ncontents=''\nformat='lines'\n"
            );
            files += &format!(
                "{name}/a.txt\thttp://{}/{name}\t{}\n",
                server.server_addr(),
                hex::encode(Sha256::digest(body))
            );
        }
        fs::write(folder.path().join("sources.toml"), sources).unwrap();
        fs::write(folder.path().join("files.tsv"), files).unwrap();

        let starts = Arc::new(Mutex::new(Vec::new()));
        let (served, log) = (if tampers { text.replace('a', "e") } else { text.clone() }, starts.clone());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let range = request.headers().iter().find(|header| header.field.equiv("Range")).unwrap();
                let start: usize = range.value.as_str().trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
                let body = if request.url() == "/talk" { served.as_bytes() } else { TEST_LINE.as_bytes() };
                log.lock().unwrap().extend((request.url() == "/talk").then_some(start));
                let (status, body) = if honours_ranges { (206, &body[start..]) } else { (200, body) };
                request.respond(Response::from_data(body).with_status_code(status)).unwrap();
            }
        });
        Self { folder, text, starts }
    }

    fn data(&self, verb: &str) -> assert_cmd::Command {
        let mut command = kreyon(&format!("data {verb} --catalogue ."));
        command.current_dir(&self.folder).env("NO_PROXY", "*");
        command
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.path().join(path)).unwrap()
    }
}

#[test]
fn a_broken_download_resumes_and_a_good_file_is_not_fetched_again() {
    let good = &include_bytes!("../fixtures/text.txt")[..1000];
    let cases: [(bool, &[u8], &[usize]); 3] =
        [(true, good, &[1000]), (false, good, &[1000]), (true, b"garbage", &[7, 0])];
    for (honours_ranges, partial, starts) in cases {
        let mirror = Mirror::new(honours_ranges, false);
        kreyon::files::write_atomically(&mirror.folder.path().join("data/raw/talk/a.txt.part"), partial).unwrap();
        mirror.data("fetch").printed();
        mirror.data("fetch").printed();
        assert_eq!(mirror.read("data/raw/talk/a.txt"), mirror.text);
        assert_eq!(*mirror.starts.lock().unwrap(), starts);
    }
}

#[test]
fn an_altered_download_is_refused_and_not_kept() {
    let mirror = Mirror::new(true, true);
    mirror.data("fetch talk").fails_with("checksum");
    assert_eq!(fs::read_dir(mirror.folder.path().join("data/raw/talk")).unwrap().count(), 0);
}

#[test]
fn preparing_splits_and_removes_duplicates_and_test_lines() {
    let mirror = Mirror::new(true, false);
    mirror.data("fetch talk").printed();
    // Without the test set, nothing could be kept out of training.
    mirror.data("prepare talk").fails_with("exam/a.txt");
    mirror.data("fetch").printed();
    mirror.data("prepare").printed();
    let (train, dev) = (mirror.read("data/prepared/talk/train.hat.txt"), mirror.read("data/prepared/talk/dev.hat.txt"));
    assert!(train.lines().count() > 350 && dev.lines().count() > 0);
    assert!(dev.lines().all(|line| !train.lines().any(|other| other == line)));
    assert!(!train.contains("MACHANN NAN"));
    assert_eq!((train + &dev).to_lowercase().matches("yon lòt fraz").count(), 1);
    assert!(!mirror.folder.path().join("data/prepared/exam").exists());
}

#[test]
fn the_list_gives_each_licence_before_any_download() {
    assert!(kreyon("data list mit-haiti-mono").printed().contains("licence: CC BY-NC-SA 4.0"));
    kreyon("data list nothing").fails_with("no source is named `nothing`");
}
