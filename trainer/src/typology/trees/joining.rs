//! Neighbour joining (Saitou and Nei, 1987).

use super::likelihood::Patterns;
use super::tree::Tree;

/// The share of the characters known in both that differ, or a half if there are none.
fn distance(patterns: &Patterns, a: usize, b: usize) -> f64 {
    let both = patterns.columns.iter().filter_map(|(states, count)| Some((states[a]? != states[b]?, count)));
    let (differing, all) =
        both.fold((0.0, 0.0), |sums, (differs, count)| (sums.0 + f64::from(differs) * count, sums.1 + count));
    if all > 0.0 { differing / all } else { 0.5 }
}

pub fn join(patterns: &Patterns) -> Tree {
    let leaves = patterns.columns[0].0.len();
    let mut tree = Tree::unlinked(leaves);
    let mut distances: Vec<Vec<f64>> =
        (0..leaves).map(|a| (0..leaves).map(|b| distance(patterns, a, b)).collect()).collect();
    // A joined pair takes the row of its first member.
    let mut open: Vec<(usize, usize)> = (0..leaves).map(|leaf| (leaf, leaf)).collect();
    for parent in leaves..tree.nodes() {
        let remoteness = |&(row, _): &(usize, usize)| {
            open.iter().map(|other| distances[row][other.0]).sum::<f64>() / (open.len() - 2) as f64
        };
        let remoteness: Vec<f64> = open.iter().map(remoteness).collect();
        let pairs = (0..open.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let cost = |(first, second): (usize, usize)| {
            distances[open[first].0][open[second].0] - remoteness[first] - remoteness[second]
        };
        let (first, second) = pairs.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).expect("three are open");

        let ((row, node), (other_row, other_node)) = (open[first], open.remove(second));
        let apart = distances[row][other_row];
        let length = ((apart + remoteness[first] - remoteness[second]) / 2.0).clamp(0.0, apart.max(0.0));
        tree.link(parent, node, length);
        tree.link(parent, other_node, (apart - length).max(0.0));
        for &(rest, _) in open.iter().filter(|rest| rest.0 != row) {
            distances[row][rest] = (distances[row][rest] + distances[other_row][rest] - apart) / 2.0;
            distances[rest][row] = distances[row][rest];
        }
        open[first].1 = parent;
    }
    tree.link(open[0].1, open[1].1, distances[open[0].0][open[1].0].max(0.0));
    tree
}
