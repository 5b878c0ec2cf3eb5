//! The disaster SMS. Our labels hold only ids and edits, and meet the messages here.

use super::line::{ENGLISH, HAITIAN, Line, Role};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
struct Message {
    id: String,
    /// In English.
    message: String,
    original: String,
}

fn parse(table: &str) -> Result<Vec<Message>> {
    Ok(csv::Reader::from_reader(table.as_bytes()).deserialize().collect::<Result<_, _>>()?)
}

/// The validation and test messages, read only to keep them out of training.
pub fn held_out(table: &str) -> Result<Vec<Line>> {
    Ok(parse(table)?
        .into_iter()
        .map(|message| Line { role: Role::Test, ..Line::new(HAITIAN, message.original) })
        .collect())
}

/// `labels` has lines of `id<TAB>start-end=replacement|…`, counted in characters.
pub fn labelled(table: &str, labels: &str) -> Result<Vec<Line>> {
    let messages: HashMap<_, _> = parse(table)?.into_iter().map(|message| (message.id.clone(), message)).collect();
    let line = |label: &str| {
        let (id, edits) = label.split_once('\t').unwrap_or((label, ""));
        let Message { original, message, .. } = messages.get(id)?;
        // The English does not mark people's names, so it goes where there is one.
        let english = Some(message).filter(|_| !edits.contains('{'));
        Some(
            Line { typed: Some(original.clone()), ..Line::new(HAITIAN, edited(original, edits)?) }
                .with(ENGLISH, english),
        )
    };
    labels.lines().map(|label| line(label).with_context(|| format!("the label `{label}` fits no message"))).collect()
}

fn edited(typed: &str, edits: &str) -> Option<String> {
    let chars: Vec<char> = typed.chars().collect();
    let mut result = String::new();
    let mut done = 0;
    for edit in edits.split_terminator('|') {
        let (span, replacement) = edit.split_once('=')?;
        let (start, end) = span.split_once('-')?;
        result.extend(chars.get(done..start.parse().ok()?)?);
        result.push_str(replacement);
        done = end.parse().ok()?;
    }
    result.extend(chars.get(done..)?);
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_rebuild_the_reference() {
        let table = "id,message,original\n7,,\"wè, map vini Jo\"\n";
        let lines = labelled(table, "7\t4-7=m ap|13-13={|15-15=}\n").unwrap();
        assert_eq!(lines[0].text, "wè, m ap vini {Jo}");
        assert!(labelled(table, "7\t90-91=x").is_err());
    }
}
