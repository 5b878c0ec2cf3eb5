//! Divides new text among the pieces that held the old, so that formatting stays on the words that had it.

use super::passage::Piece;
use crate::text::{canonical, span_of};
use unicode_segmentation::UnicodeSegmentation;

/// Words that are less alike are unrelated.
const ALIKE: f64 = 0.6;
/// What it costs a phrase to take a word that its own translation lacks.
const STRANGER: f64 = 0.3;
/// What it costs to move a word the whole length of the sentence.
const DRIFT: f64 = 0.3;
/// What it costs to leave a piece without a word.
const EMPTY: f64 = 5.0;
const CLOSERS: [char; 8] = ['.', ',', ';', ':', '!', '?', ')', '…'];

/// The part of a piece that a replacement covers.
pub struct Portion<'a> {
    pub index: usize,
    pub text: &'a str,
    pub piece: &'a Piece,
    /// The piece translated on its own.
    pub hint: Option<&'a str>,
}

/// For a respelling: each piece keeps as many letters as it had, and a space goes to the plainer side.
pub fn by_letters(portions: &[Portion], mut rest: &str) -> Vec<String> {
    let letters = |text: &str| text.matches(char::is_alphabetic).count();
    let is_rewritten = letters(rest) != portions.iter().map(|portion| letters(portion.text)).sum::<usize>();
    let take = |at: usize| {
        let (Portion { text, piece, .. }, later) = (&portions[at], &portions[at + 1..]);
        let ends = rest.match_indices(char::is_alphabetic).map(|(at, letter)| at + letter.len());
        let mut end = ends.take(letters(text)).last().unwrap_or(0);
        if is_rewritten && later.iter().all(|portion| portion.piece.depth < piece.depth) {
            end += rest[end..].find(' ').unwrap_or(rest.len() - end);
        }
        let takes_space =
            text.ends_with(char::is_whitespace) || (piece.depth <= later[0].piece.depth && !later[0].piece.is_break);
        let taken;
        (taken, rest) = rest.split_at(end + usize::from(takes_space && rest[end..].starts_with(' ')));
        // Without it, the marks of `*tan* *pri*` would run together.
        let parts_marks = at > 0 && piece.depth < portions[at - 1].piece.depth.min(later[0].piece.depth);
        if taken.is_empty() && parts_marks { *text } else { taken }.to_owned()
    };
    let mut shares: Vec<String> = (0..portions.len() - 1).map(take).collect();
    shares.push(rest.to_owned());
    shares
}

/// For a translation: the pieces keep their order, and each takes the words that are most like its own.
pub fn by_words(portions: &[Portion], translation: &str) -> Vec<String> {
    let holders: Vec<usize> = (0..portions.len()).filter(|&at| !portions[at].text.trim().is_empty()).collect();
    let units = units(translation);
    let owners = owners(&holders.iter().map(|&at| &portions[at]).collect::<Vec<_>>(), &units);
    let mut shares = vec![String::new(); portions.len()];
    let mut last: Option<(usize, usize)> = None;
    for (unit, owner) in units.iter().zip(owners) {
        let (span, owner) = (span_of(translation, unit), holders[owner]);
        let (before, end) = last.unwrap_or((owner, 0));
        let rank = |&at: &usize| (!portions[at].piece.is_break, portions[at].piece.depth);
        let spacer = (before..=owner).min_by_key(rank).unwrap_or(owner);
        let gap = &translation[end..span.start];
        shares[spacer].push_str(if portions[spacer].piece.is_break && !gap.is_empty() { " " } else { gap });
        shares[owner].push_str(unit);
        last = Some((owner, span.end));
    }
    shares
}

/// Words and marks. A link, an amount or a tag is never cut, so only the marks at its ends stand apart.
fn units(text: &str) -> Vec<&str> {
    let is_mark = |c: char| ".,;:!?()\"«»“”…".contains(c);
    let cut = |chunk| -> Vec<&str> {
        let word = str::trim_matches(chunk, is_mark);
        let Some(at) = chunk.find(word).filter(|_| !word.is_empty()) else { return vec![chunk] };
        chunk[..at].graphemes(true).chain([word]).chain(chunk[at + word.len()..].graphemes(true)).collect()
    };
    text.split_whitespace().flat_map(cut).collect()
}

/// The portion of each unit, never descending, at the least cost.
fn owners(portions: &[&Portion], found: &[&str]) -> Vec<usize> {
    let found: Vec<String> = found.iter().map(|unit| canonical(unit)).collect();
    let total = portions.iter().map(|portion| portion.text.len()).sum::<usize>() as f64;
    // By the number of units used: the least cost so far, and how many units each portion took.
    let mut costs: Vec<f64> = (0..=found.len()).map(|used| if used == 0 { 0.0 } else { f64::INFINITY }).collect();
    let (mut starts, mut from) = (Vec::new(), 0.0);
    for portion in portions {
        let to = from + portion.text.len() as f64 / total;
        let own = [portion.text, portion.hint.unwrap_or_default()].map(units).concat();
        let own: Vec<String> = own.into_iter().map(canonical).collect();
        let cost = |at: usize| {
            let alike = own.iter().map(|word| strsim::normalized_levenshtein(word, &found[at])).fold(0.0, f64::max);
            let place = (at as f64 + 0.5) / found.len() as f64;
            let drift = DRIFT * (place - place.clamp(from, to)).abs();
            drift + if alike >= ALIKE { -alike } else { portion.hint.map_or(0.0, |_| STRANGER) }
        };
        let empty = if portion.text.contains(char::is_alphanumeric) || portion.piece.depth > 0 { EMPTY } else { 0.0 };
        let (mut start, mut running) = (vec![0], (f64::INFINITY, 0));
        let mut next = vec![costs[0] + empty];
        for at in 0..found.len() {
            // A word's closing mark does not go where a word stood.
            let is_torn = portion.text.starts_with(char::is_alphanumeric) && found[at].starts_with(CLOSERS);
            let opening = costs[at] + if is_torn { EMPTY } else { 0.0 };
            running = if opening < running.0 { (opening, at) } else { running };
            running.0 += cost(at);
            let best = if running.0 <= costs[at + 1] + empty { running } else { (costs[at + 1] + empty, at + 1) };
            next.push(best.0);
            start.push(best.1);
        }
        (costs, from) = (next, to);
        starts.push(start);
    }
    let (mut owners, mut end) = (vec![0; found.len()], found.len());
    for (owner, start) in starts.iter().enumerate().rev() {
        owners[start[end]..end].fill(owner);
        end = start[end];
    }
    owners
}
