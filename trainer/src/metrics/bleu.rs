//! BLEU (Papineni et al. 2002), as sacreBLEU computes it: `13a` tokens and exponential smoothing.

use super::{Overlaps, overlap};
use regex::Regex;
use std::sync::LazyLock;

const ORDERS: usize = 4;
const ENTITIES: [(&str, &str); 5] = [("<skipped>", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];

static SPLITS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (r"([{-~\[-`!-&(-+:-@/])", " $1 "),
        (r"([^0-9])([.,])", "$1 $2 "),
        (r"([.,])([^0-9])", " $1 $2"),
        (r"([0-9])(-)", "$1 $2 "),
    ]
    .map(|(pattern, spaced)| (Regex::new(pattern).expect("the patterns are valid"), spaced))
});

#[derive(Clone, Copy, Default)]
pub struct Matches(Overlaps<ORDERS>);

impl Matches {
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        let spaced = [hypothesis, reference].map(|line| {
            let plain = ENTITIES.iter().fold(format!(" {line} "), |line, (entity, mark)| line.replace(entity, mark));
            SPLITS.iter().fold(plain, |line, (pattern, spaced)| pattern.replace_all(&line, *spaced).into_owned())
        });
        let tokens = spaced.each_ref().map(|line| line.split_whitespace().collect());
        Self(Overlaps(std::array::from_fn(|index| overlap(&tokens, index + 1))))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        let Overlaps(orders) = self.0;
        let [written, wanted, matched] = orders[0];
        if matched == 0 || orders[ORDERS - 1][0] == 0 {
            return 0.0;
        }
        let mut for_none = 1.0;
        let log_precisions = orders.map(|[written, _, matched]| {
            for_none /= if matched == 0 { 2.0 } else { 1.0 };
            ((matched as f64).max(for_none) / written as f64).ln()
        });
        let log_brevity = (1.0 - wanted as f64 / written as f64).min(0.0);
        100.0 * (log_brevity + log_precisions.iter().sum::<f64>() / ORDERS as f64).exp()
    }
}
