//! Sets the weights of word choice by coordinate ascent on chrF++.

use crate::metrics::chrf::Matches;
use crate::respell::choice::Weights;
use crate::respell::{RespellingModel, Stages};
use rayon::prelude::*;

pub const START: Weights = [0.6, 0.3, 0.3, 0.3, 1.2, -0.2, 0.3, 0.3, -0.3, 0.5, -1.0];
const STEPS: [f32; 3] = [0.4, 0.2, 0.1];
/// A smaller gain is likely chance.
const MIN_GAIN: f64 = 0.03;

/// `pairs` are of Haitian and French. Returns the score before and after.
pub fn tune(model: &mut RespellingModel, pairs: &[(String, String)]) -> [f64; 2] {
    let score = |model: &RespellingModel| {
        let matches =
            |(haitian, french): &(String, String)| Matches::of(&model.respell(french, Stages::default()), haitian);
        pairs.par_iter().map(matches).reduce(Matches::default, Matches::plus).score()
    };
    let first = score(model);
    let mut best = first;
    for (step, index) in STEPS.into_iter().flat_map(|step| (0..START.len()).map(move |index| (step, index))) {
        for change in [step, -step] {
            loop {
                let kept = model.chooser.weights;
                model.chooser.weights[index] += change;
                let found = score(model);
                if found < best + MIN_GAIN {
                    model.chooser.weights = kept;
                    break;
                }
                best = found;
            }
        }
    }
    [first, best]
}
