//! Climbs to a likelier tree by pruning a subtree and grafting it elsewhere.

use super::likelihood::Fit;

/// How many of a subtree's likeliest places get their branches tuned.
const TRIES: usize = 3;
/// A smaller gain in log-likelihood is none.
const GAIN: f64 = 0.002;

pub fn climb(mut fit: Fit) -> Fit {
    let mut last = f64::NEG_INFINITY;
    loop {
        let mut best = tune(&mut fit);
        if best < std::mem::replace(&mut last, best) + GAIN {
            return fit;
        }
        for stem in fit.tree().leaves()..fit.tree().nodes() {
            for way in 0..3 {
                let subtree = fit.tree().onward(stem, stem).nth(way).expect("an inner node has three ways").0;
                if let Some(better) = regrafted(&mut fit, subtree, stem).filter(|moved| moved.0 > best + GAIN) {
                    (best, fit) = better;
                }
            }
        }
    }
}

/// Tunes the branches and the shape in turn until they settle, and gives the log-likelihood.
fn tune(fit: &mut Fit) -> f64 {
    let mut best = f64::NEG_INFINITY;
    loop {
        fit.tune_shape();
        for _ in 0..2 {
            fit.tree().branches(0, 0).into_iter().for_each(|[a, b]| fit.tune_branch(a, b));
        }
        let last = std::mem::replace(&mut best, fit.log_likelihood(0));
        if best < last + GAIN {
            return best;
        }
    }
}

/// The best other place for `subtree`, which takes its `stem` along, with the log-likelihood there.
fn regrafted<'a>(fit: &mut Fit<'a>, subtree: usize, stem: usize) -> Option<(f64, Fit<'a>)> {
    // Its clones then share the sides that the move leaves alone.
    fit.log_likelihood(stem);
    let mut pruned = fit.clone();
    let ends: Vec<usize> = pruned.tree().onward(stem, subtree).map(|(end, _)| end).collect();
    let length = pruned.unlink(stem, ends[0]) + pruned.unlink(stem, ends[1]);
    pruned.link(ends[0], ends[1], length);

    let branches = [pruned.tree().branches(ends[0], ends[1]), pruned.tree().branches(ends[1], ends[0])].concat();
    let mut places: Vec<_> =
        branches.into_iter().map(|place| (pruned.if_grafted([subtree, stem], place), place)).collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let graft = |&(_, [a, b]): &(f64, [usize; 2])| {
        let mut moved = pruned.clone();
        let half = moved.unlink(a, b) / 2.0;
        moved.link(stem, a, half);
        moved.link(stem, b, half);
        [subtree, a, b, subtree].into_iter().for_each(|next| moved.tune_branch(stem, next));
        (moved.log_likelihood(stem), moved)
    };
    places.iter().take(TRIES).map(graft).max_by(|a, b| a.0.total_cmp(&b.0))
}
