//! A correction as data. Text outside its spans is never touched.

use super::Reason;
use crate::text::{self, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// Bytes of the original text.
    pub span: Span,
    pub replacement: String,
    /// Other readings, likeliest first.
    pub alternatives: Vec<String>,
    pub reason: Reason,
    /// The model's probability that the replacement is right.
    pub confidence: f32,
}

/// A word that is neither known nor taken for a name, and that nothing is likely to replace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unknown {
    pub span: Span,
    /// Known words that are near it, likeliest first.
    pub alternatives: Vec<String>,
}

/// Each list is in text order, and no two spans overlap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub edits: Vec<Edit>,
    /// Doubtful changes: offered, not applied.
    pub suggestions: Vec<Edit>,
    pub unknown: Vec<Unknown>,
}

impl Correction {
    pub fn apply(&self, original: &str) -> String {
        rewrite(original, 0..original.len(), &self.edits)
    }

    /// Appends the correction of a later part of the text, which starts at byte `offset`.
    pub(super) fn extend(&mut self, later: Self, offset: usize) {
        let shifted = |span: Span| span.start + offset..span.end + offset;
        let moved = |edit: Edit| Edit { span: shifted(edit.span), ..edit };
        self.unknown.extend(later.unknown.into_iter().map(|word| Unknown { span: shifted(word.span), ..word }));
        self.edits.extend(later.edits.into_iter().map(moved));
        self.suggestions.extend(later.suggestions.into_iter().map(moved));
    }

    /// One correction of `original` that does this one and then `later`, whose spans are in this one's result.
    pub(super) fn then(&self, original: &str, later: &[Edit]) -> Self {
        let middle = self.apply(original);
        let mut earlier = self.edits.iter().peekable();
        let mut growth = 0isize;
        let mut edits = Vec::new();
        let mut next = 0;
        loop {
            let shifted = |at: usize, growth: isize| at.wrapping_add_signed(growth);
            let starts = [
                earlier.peek().map(|edit| shifted(edit.span.start, growth)),
                later.get(next).map(|edit| edit.span.start),
            ];
            let Some(start) = starts.into_iter().flatten().min() else { break };

            // Gather the edits of both rounds that overlap in the middle text.
            let (from, first_later) = (shifted(start, -growth), next);
            let mut group: Vec<&Edit> = Vec::new();
            let mut end = start + 1;
            loop {
                if let Some(edit) = earlier.next_if(|edit| shifted(edit.span.start, growth) < end) {
                    growth += edit.replacement.len() as isize - edit.span.len() as isize;
                    end = end.max(shifted(edit.span.end, growth));
                    group.push(edit);
                } else if let Some(edit) = later.get(next).filter(|edit| edit.span.start < end) {
                    end = end.max(edit.span.end);
                    group.push(edit);
                    next += 1;
                } else {
                    break;
                }
            }
            let span = from..shifted(end, -growth);
            let replacement = rewrite(&middle, start..end, &later[first_later..next]);
            if replacement != original[span.clone()] {
                edits.push(Edit {
                    alternatives: if group.len() == 1 { group[0].alternatives.clone() } else { Vec::new() },
                    reason: Reason::heaviest(group.iter().map(|edit| edit.reason)),
                    confidence: group.iter().map(|edit| edit.confidence).fold(1.0, f32::min),
                    span,
                    replacement,
                });
            }
        }
        let is_free = |span: &Span| {
            let after = edits.partition_point(|edit| edit.span.end <= span.start);
            edits.get(after).is_none_or(|edit| edit.span.start >= span.end)
        };
        Self {
            suggestions: self.suggestions.iter().filter(|edit| is_free(&edit.span)).cloned().collect(),
            unknown: self.unknown.iter().filter(|word| is_free(&word.span)).cloned().collect(),
            edits,
        }
    }
}

fn rewrite(text: &str, part: Span, edits: &[Edit]) -> String {
    let within = |span: &Span| span.start - part.start..span.end - part.start;
    text::replaced(&text[part.clone()], edits.iter().map(|edit| (within(&edit.span), &edit.replacement)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(span: Span, replacement: &str) -> Edit {
        Edit { span, replacement: replacement.into(), alternatives: vec![], reason: Reason::Accent, confidence: 1.0 }
    }

    #[test]
    fn two_rounds_compose_into_spans_of_the_original() {
        let original = "fe poumla vi te ed";
        let first = Correction {
            edits: vec![edit(0..2, "fè"), edit(3..9, "pou m la"), edit(13..15, "tè")],
            suggestions: vec![edit(16..18, "èd")],
            unknown: Vec::new(),
        };
        assert_eq!(first.apply(original), "fè pou m la vi tè ed");
        let both = first.then(original, &[edit(10..15, "lavi"), edit(16..19, "te"), edit(20..22, "èd")]);
        assert_eq!(both.edits, [edit(0..2, "fè"), edit(3..12, "pou m lavi"), edit(16..18, "èd")]);
        assert_eq!(both.suggestions, []);
    }
}
