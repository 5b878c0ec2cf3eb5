//! The `kreyon` command, run as a user runs it.

mod corpus;
mod data;
mod documents;
mod eval;
mod hunspell;
mod normalize;
mod respell;
mod score;
mod train;
mod translate;
mod typology;

use assert_cmd::Command;
use serde_json::Value;
use std::path::{Path, PathBuf};

fn tests_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(name)
}

/// `arguments` are separated by spaces.
fn kreyon(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kreyon"));
    command.args(arguments.split(' '));
    command
}

trait Outcome {
    /// Standard output, once the command has succeeded.
    fn printed(&mut self) -> String;

    /// Checks for a failure whose message names `cause`, and is no panic.
    fn fails_with(&mut self, cause: &str);

    fn json_lines(&mut self) -> Vec<Value> {
        self.printed().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Outcome for Command {
    fn printed(&mut self) -> String {
        String::from_utf8(self.assert().success().get_output().stdout.clone()).unwrap()
    }

    fn fails_with(&mut self, cause: &str) {
        let errors = String::from_utf8(self.assert().code(1).get_output().stderr.clone()).unwrap();
        let message = errors.lines().last().unwrap_or_default();
        assert!(message.starts_with("kreyon: ") && message.contains(cause), "expected `{cause}` in: {errors}");
    }
}
