//! Family trees from a matrix of binary characters, with bootstrap support.

mod joining;
mod likelihood;
mod search;
mod tree;

pub use tree::Clade;

use super::Matrix;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use likelihood::{Fit, Patterns};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use tree::Tree;

/// With more, a character's likelihood could underflow.
pub const MAX_ROWS: usize = 200;
pub const MAX_COLUMNS: usize = 10_000;
/// The search for the best tree starts this many times, since it can end on a lesser peak.
const STARTS: u64 = 20;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Method {
    /// Maximum likelihood under the binary model, with gamma-distributed rates
    Likelihood,
    /// Neighbour joining on the share of characters that differ
    Joining,
}

pub struct Estimate {
    /// The tree has no root, so this is its middle.
    pub middle: Clade,
    /// The log-likelihood and the gamma shape, by that method.
    pub fit: Option<[f64; 2]>,
}

/// The same seed gives the same tree, on any number of cores.
pub fn estimate(matrix: &Matrix, method: Method, replicates: u64, seed: u64) -> Result<Estimate> {
    ensure!(
        (4..=MAX_ROWS).contains(&matrix.rows.len()),
        "a tree takes 4 to {MAX_ROWS} rows, not {}",
        matrix.rows.len()
    );
    ensure!(matrix.width() <= MAX_COLUMNS, "a tree takes at most {MAX_COLUMNS} columns");
    for (name, row) in matrix.names.iter().zip(&matrix.rows) {
        ensure!(row.iter().any(Option::is_some), "nothing is known of `{name}`");
    }
    let resampled = |stream: u64| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream);
        Patterns::of(matrix, (0..matrix.width()).map(|_| random.random_range(0..matrix.width())))
    };
    let patterns = Patterns::of(matrix, 0..matrix.width());
    let (best, fit) = match method {
        Method::Joining => (joining::join(&patterns), None),
        Method::Likelihood => {
            let start = |stream| if stream == 0 { joining::join(&patterns) } else { joining::join(&resampled(stream)) };
            let climb = |stream| search::climb(Fit::new(start(stream), &patterns)).into_parts();
            let peaks: Vec<(Tree, [f64; 2])> = (0..STARTS).into_par_iter().map(climb).collect();
            let (best, fit) = peaks.into_iter().max_by(|a, b| a.1[0].total_cmp(&b.1[0])).expect("there are starts");
            (best, Some(fit))
        }
    };
    let progress = ProgressBar::new(replicates).with_finish(ProgressFinish::AndClear);
    let replicate = |stream| {
        progress.inc(1);
        let patterns = resampled(stream);
        let tree = joining::join(&patterns);
        if method == Method::Joining { tree } else { search::climb(Fit::new(tree, &patterns)).into_parts().0 }.splits()
    };
    let replicates: Vec<_> = (STARTS..STARTS + replicates).into_par_iter().map(replicate).collect();
    Ok(Estimate { middle: best.clade(&matrix.names, &replicates), fit })
}
