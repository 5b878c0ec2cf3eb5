//! The spoken text of SubRip subtitles: not their numbers, times or tags.

use super::passage::{Passage, Piece};
use crate::text::{self, span_of};

pub fn passages(source: &str) -> Vec<Passage> {
    let is_timing = |line: &str| line.starts_with(|c: char| c.is_ascii_digit()) && line.contains("-->");
    let mut passages: Vec<Passage> = Vec::new();
    let mut lines = text::lines(source).map(str::trim).peekable();
    // Where the cue's last line ended, and how many tags are open.
    let (mut last_end, mut depth) = (None, 0);
    while let Some(line) = lines.next() {
        let is_number = line.parse::<u64>().is_ok() && lines.peek().is_some_and(|next| is_timing(next));
        if line.is_empty() || is_number || is_timing(line) {
            (last_end, depth) = (None, 0);
            continue;
        }
        let (span, mut pieces) = (span_of(source, line), pieces(source, line, &mut depth));
        let speaker = pieces.first_mut().filter(|first| spoken(&first.text) != first.text);
        let goes_on = speaker.is_none();
        if let Some(first) = speaker {
            let spoken = spoken(&first.text).to_owned();
            (first.span.start, first.text) = (first.span.end - spoken.len(), spoken);
        }
        match last_end.replace(span.end).zip(passages.last_mut()).filter(|_| goes_on) {
            Some((end, passage)) => {
                passage.pieces.extend([Piece::line_break(end..span.start)].into_iter().chain(pieces))
            }
            None => passages.push(Passage { pieces, ..Passage::default() }),
        }
    }
    passages
}

/// Without the dash or the `NAME:` that brings in another speaker.
fn spoken(line: &str) -> &str {
    let line = line.strip_prefix(['-', '–', '—']).map_or(line, str::trim_start);
    let is_name = |name: &str| name.len() > 1 && name.chars().all(|c| c.is_uppercase() || c == ' ');
    line.split_once(": ").filter(|(name, _)| is_name(name)).map_or(line, |(_, rest)| rest)
}

/// What stands between tags such as `<i>` and `{\an8}`.
fn pieces(source: &str, line: &str, depth: &mut usize) -> Vec<Piece> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    let mut push = |text: &str, depth: usize| {
        let mut piece = Piece::of(source, span_of(source, text));
        piece.depth = depth;
        pieces.extend((!text.is_empty()).then_some(piece));
    };
    for (start, _) in line.match_indices(['<', '{']) {
        let rest = &line[start + 1..];
        let opens = rest.starts_with(|c: char| c.is_ascii_alphabetic());
        let length = rest.find(['<', '>', '{', '}']).filter(|&at| rest[at..].starts_with(['>', '}']));
        if let Some(length) = length.filter(|_| opens || rest.starts_with(['/', '\\'])) {
            push(&line[done..start], *depth);
            *depth = (*depth + usize::from(opens)).saturating_sub(usize::from(rest.starts_with('/')));
            done = start + length + 2;
        }
    }
    push(&line[done..], *depth);
    pieces
}
