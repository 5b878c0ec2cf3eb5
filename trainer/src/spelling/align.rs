//! Lines up typed words with their reference, letter by letter.

use kreyon_shared::text::without_accents;
use std::ops::Range;

/// A typed and an intended letter; one of them may be missing.
pub type Link = (Option<char>, Option<char>);

/// Typed words and reference words that stand for each other, between spaces that both have.
#[derive(Debug, PartialEq)]
pub struct Piece {
    pub typed_words: Range<usize>,
    pub intended_words: Range<usize>,
    pub typed: String,
    pub intended: String,
}

pub fn pieces(typed: &[&str], intended: &[&str]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let (mut typed_at, mut intended_at) = (0, 0);
    for links in letters(&typed.join(" "), &intended.join(" ")).split(|&link| link == (Some(' '), Some(' '))) {
        let typed: String = links.iter().filter_map(|link| link.0).collect();
        let intended: String = links.iter().filter_map(|link| link.1).collect();
        let typed_words = typed_at..typed_at + typed.split_whitespace().count();
        let intended_words = intended_at..intended_at + intended.split_whitespace().count();
        (typed_at, intended_at) = (typed_words.end, intended_words.end);
        pieces.push(Piece { typed_words, intended_words, typed, intended });
    }
    pieces
}

/// The cheapest alignment. Accents and the marks between words are cheap to confuse.
pub fn letters(typed: &str, intended: &str) -> Vec<Link> {
    if typed == intended {
        return typed.chars().map(|c| (Some(c), Some(c))).collect();
    }
    let with_base = |text: &str| -> Vec<(char, char)> {
        let base = |c: char| {
            if matches!(c, '-' | '\'') {
                ' '
            } else {
                without_accents(c.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(c)
            }
        };
        text.chars().map(|c| (c, base(c))).collect()
    };
    let (typed, intended) = (with_base(typed), with_base(intended));
    let gap = |(_, base): (char, char)| if base == ' ' { 7 } else { 10 };
    let swap = |a: (char, char), b: (char, char)| match () {
        () if a.0 == b.0 => 0,
        () if a.1 == b.1 => 2,
        () if a.1 == ' ' || b.1 == ' ' => 25,
        () if "aeiouyw".contains(a.1) == "aeiouyw".contains(b.1) => 10,
        () => 13,
    };

    // costs[i * width + j] aligns what follows the first i and j letters.
    let width = intended.len() + 1;
    let mut costs = vec![0u32; (typed.len() + 1) * width];
    let moves = |costs: &[u32], i: usize, j: usize| {
        let (a, b) = (typed.get(i).copied(), intended.get(j).copied());
        let both = a.zip(b).map(|(a, b)| (swap(a, b) + costs[(i + 1) * width + j + 1], (Some(a.0), Some(b.0))));
        let extra = a.map(|a| (gap(a) + costs[(i + 1) * width + j], (Some(a.0), None)));
        let missing = b.map(|b| (gap(b) + costs[i * width + j + 1], (None, Some(b.0))));
        [both, extra, missing].into_iter().flatten().min_by_key(|(cost, _)| *cost)
    };
    for i in (0..=typed.len()).rev() {
        for j in (0..width).rev() {
            costs[i * width + j] = moves(&costs, i, j).map_or(0, |(cost, _)| cost);
        }
    }
    let (mut i, mut j, mut links) = (0, 0, Vec::new());
    while let Some((_, link)) = moves(&costs, i, j) {
        i += usize::from(link.0.is_some());
        j += usize::from(link.1.is_some());
        links.push(link);
    }
    links
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_and_joins_become_pieces() {
        let found = pieces(&["tan", "pri", "édé-m", "svp"], &["tanpri", "ede", "m", "silvouplè"]);
        let found: Vec<_> = found.iter().map(|piece| (piece.typed_words.clone(), &*piece.intended)).collect();
        assert_eq!(found, [(0..2, "tanpri"), (2..3, "ede m"), (3..4, "silvouplè")]);
    }
}
