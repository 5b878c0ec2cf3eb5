//! BLEU, chrF++ and character errors of translations, whole and by length, and against a baseline.

use super::{bleu, chrf, significance};
use kreyon_shared::text::single_spaced;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use serde::Serialize;

/// Character errors take the product of two lines' lengths.
pub const MAX_LINE_BYTES: usize = 20_000;
/// The fewest words of a reference in each band of lengths.
const BANDS: [usize; 5] = [0, 10, 20, 30, 40];

#[derive(Clone, Copy, Default, Serialize)]
pub struct Scores {
    pub bleu: f64,
    #[serde(rename = "chrf++")]
    pub chrf: f64,
    /// Edits per hundred characters of the references.
    pub cer: f64,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub scores: Scores,
    /// Half the width of each 95% interval.
    pub margin: Scores,
    /// Against the first system.
    pub bootstrap_p: Option<Scores>,
    /// The same, on each sentence's chrF++.
    pub wilcoxon_p: Option<f64>,
    pub by_length: Vec<Band>,
    pub signature: String,
}

#[derive(Serialize)]
pub struct Band {
    pub words: String,
    pub sentences: usize,
    #[serde(flatten)]
    pub scores: Scores,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    bleu: bleu::Matches,
    chrf: chrf::Matches,
    edits: usize,
    characters: usize,
}

impl Counts {
    fn of((hypothesis, reference): (&&str, &&str)) -> Self {
        // BLEU and chrF++ ignore the kind and amount of white space, so the character errors do too.
        let [hypothesis, reference] = &[hypothesis, reference].map(|text| single_spaced(text));
        Self {
            bleu: bleu::Matches::of(hypothesis, reference),
            chrf: chrf::Matches::of(hypothesis, reference),
            edits: strsim::levenshtein(hypothesis, reference),
            characters: reference.chars().count(),
        }
    }
}

impl Scores {
    fn of<'a>(sentences: impl Iterator<Item = &'a Counts>) -> Self {
        let all = sentences.fold(Counts::default(), |sum, counts| Counts {
            bleu: sum.bleu.plus(counts.bleu),
            chrf: sum.chrf.plus(counts.chrf),
            edits: sum.edits + counts.edits,
            characters: sum.characters + counts.characters,
        });
        Self {
            bleu: all.bleu.score(),
            chrf: all.chrf.score(),
            cer: 100.0 * all.edits as f64 / all.characters.max(1) as f64,
        }
    }

    /// Finds each score from a function that picks it.
    fn each(find: impl Fn(fn(&Self) -> f64) -> f64) -> Self {
        Self { bleu: find(|scores| scores.bleu), chrf: find(|scores| scores.chrf), cer: find(|scores| scores.cer) }
    }
}

/// Every system has a line for each reference, and `samples` is above 0.
pub fn compare(references: &[&str], systems: &[Vec<&str>], samples: usize, seed: u64) -> Vec<Report> {
    let counts: Vec<Vec<Counts>> =
        systems.iter().map(|lines| lines.par_iter().zip(references).map(Counts::of).collect()).collect();
    let resample = |sample: usize| -> Vec<Scores> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(sample as u64);
        let drawn: Vec<usize> = references.iter().map(|_| random.random_range(0..references.len())).collect();
        counts.iter().map(|system| Scores::of(drawn.iter().map(|&line| &system[line]))).collect()
    };
    let resampled: Vec<Vec<Scores>> = (0..samples).into_par_iter().map(resample).collect();
    let column = |system: usize, pick: fn(&Scores) -> f64| -> Vec<f64> {
        resampled.iter().map(|all| pick(&all[system])).collect()
    };
    let version = env!("CARGO_PKG_VERSION");
    let signature = format!(
        "BLEU nrefs:1|bs:{samples}|seed:{seed}|case:mixed|eff:no|tok:13a|smooth:exp|version:kreyon-{version} \
         chrF2++ nrefs:1|bs:{samples}|seed:{seed}|case:mixed|eff:yes|nc:6|nw:2|space:no|version:kreyon-{version}"
    );

    let report = |(system, own): (usize, &Vec<Counts>)| {
        let [scores, baseline] = [own, &counts[0]].map(|counts| Scores::of(counts.iter()));
        let bootstrap = |pick: fn(&Scores) -> f64| {
            significance::bootstrap(pick(&scores) - pick(&baseline), &column(0, pick), &column(system, pick))
        };
        let gains = own.iter().zip(&counts[0]).map(|(own, first)| own.chrf.score() - first.chrf.score());
        Report {
            scores,
            margin: Scores::each(|pick| significance::margin(&column(system, pick))),
            bootstrap_p: (system > 0).then(|| Scores::each(bootstrap)),
            wilcoxon_p: (system > 0).then(|| significance::wilcoxon(gains.collect())),
            by_length: bands(references, own),
            signature: signature.clone(),
        }
    };
    counts.iter().enumerate().map(report).collect()
}

fn bands(references: &[&str], counts: &[Counts]) -> Vec<Band> {
    let mut members = BANDS.map(|_| Vec::new());
    for (reference, counts) in references.iter().zip(counts) {
        let words = reference.split_whitespace().count();
        members[BANDS.partition_point(|&fewest| fewest <= words) - 1].push(counts);
    }
    let band = |(index, members): (usize, Vec<_>)| Band {
        words: BANDS[index].to_string() + &BANDS.get(index + 1).map_or("+".into(), |next| format!("-{}", next - 1)),
        sentences: members.len(),
        scores: Scores::of(members.into_iter()),
    };
    members.into_iter().enumerate().filter(|(_, members)| !members.is_empty()).map(band).collect()
}
