//! A tree without a root, and its Newick form.

use std::collections::BTreeSet;
use std::fmt;

/// The shortest branch, as in RAxML. One near it stands for no branch at all.
pub const SHORTEST: f64 = 1e-6;

/// The leaves come first, in the order of the matrix's rows. Every other node has three neighbours.
#[derive(Clone)]
pub struct Tree {
    /// Each with the length of the branch to it.
    neighbours: Vec<Vec<(usize, f64)>>,
}

/// For each leaf, whether a branch parts it from the first.
pub type Split = Vec<bool>;

/// A node and all that lies beyond it.
pub struct Clade {
    /// Empty unless it is a leaf.
    pub name: String,
    pub children: Vec<Clade>,
    /// Of the branch that leads to it.
    pub length: f64,
    /// The percentage of bootstrap trees that have that branch.
    pub support: Option<usize>,
}

impl Tree {
    pub fn unlinked(leaves: usize) -> Self {
        Self { neighbours: vec![Vec::new(); 2 * leaves - 2] }
    }

    pub fn leaves(&self) -> usize {
        self.neighbours.len() / 2 + 1
    }

    pub fn nodes(&self) -> usize {
        self.neighbours.len()
    }

    pub fn link(&mut self, a: usize, b: usize, length: f64) {
        self.neighbours[a].push((b, length));
        self.neighbours[b].push((a, length));
    }

    /// Gives the branch's length.
    pub fn unlink(&mut self, a: usize, b: usize) -> f64 {
        let length = self.length(a, b);
        self.neighbours[a].retain(|next| next.0 != b);
        self.neighbours[b].retain(|next| next.0 != a);
        length
    }

    pub fn length(&self, a: usize, b: usize) -> f64 {
        self.neighbours[a].iter().find(|next| next.0 == b).expect("they are linked").1
    }

    /// The neighbours of `node` other than `from`, which may be the node itself to get them all.
    pub fn onward(&self, node: usize, from: usize) -> impl Iterator<Item = (usize, f64)> + use<'_> {
        self.neighbours[node].iter().copied().filter(move |next| next.0 != from)
    }

    /// The branches past `node`, seen from `from`: depth first, each with its nearer end first.
    pub fn branches(&self, node: usize, from: usize) -> Vec<[usize; 2]> {
        let (mut found, mut waiting) = (Vec::new(), vec![[from, node]]);
        while let Some([near, far]) = waiting.pop() {
            found.extend((far != node).then_some([near, far]));
            waiting.extend(self.onward(far, near).map(|(next, _)| [far, next]));
        }
        found
    }

    fn split(&self, near: usize, far: usize) -> Split {
        let mut is_beyond = vec![false; self.nodes()];
        self.branches(far, near).into_iter().chain([[near, far]]).for_each(|[_, node]| is_beyond[node] = true);
        is_beyond[..self.leaves()].iter().map(|&side| side != is_beyond[0]).collect()
    }

    /// Those of branches with some length. The others only show how a tie was broken.
    pub fn splits(&self) -> BTreeSet<Split> {
        let real = self.branches(0, 0).into_iter().filter(|&[a, b]| self.length(a, b) > 10.0 * SHORTEST);
        real.map(|[near, far]| self.split(near, far)).collect()
    }

    /// From the node that is nearest to its farthest leaf.
    pub fn clade(&self, names: &[String], replicates: &[BTreeSet<Split>]) -> Clade {
        let depths = (self.leaves()..self.nodes()).map(|node| (node, self.beyond(node, node, names, &[]).depth()));
        let middle = depths.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a tree has inner nodes").0;
        self.beyond(middle, middle, names, replicates)
    }

    fn beyond(&self, node: usize, from: usize, names: &[String], replicates: &[BTreeSet<Split>]) -> Clade {
        let mut children: Vec<_> =
            self.onward(node, from).map(|(next, _)| self.beyond(next, node, names, replicates)).collect();
        children.sort_by(|a, b| a.depth().total_cmp(&b.depth()));
        let support = (node != from && !children.is_empty() && !replicates.is_empty()).then(|| {
            let split = self.split(from, node);
            100 * replicates.iter().filter(|splits| splits.contains(&split)).count() / replicates.len()
        });
        let length = if node == from { 0.0 } else { self.length(from, node) };
        Clade { name: names.get(node).cloned().unwrap_or_default(), children, length, support }
    }
}

impl Clade {
    /// To its farthest leaf, with its own branch.
    pub fn depth(&self) -> f64 {
        self.length + self.children.iter().map(Self::depth).fold(0.0, f64::max)
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (at, child) in self.children.iter().enumerate() {
            out.write_str(if at == 0 { "(" } else { "," })?;
            child.write(out)?;
            write!(out, ":{:.6}", child.length)?;
        }
        match (&*self.name, self.support) {
            ("", Some(support)) => write!(out, "){support}"),
            ("", None) => out.write_str(")"),
            (name, _) if name.contains(|c| "()[]':;,".contains(c)) => write!(out, "'{}'", name.replace('\'', "''")),
            (name, _) => out.write_str(name),
        }
    }
}

/// Newick.
impl fmt::Display for Clade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out)?;
        out.write_str(";")
    }
}
