//! How intended letters come to be typed: weighted substring rules (Brill and Moore, 2000).
//! A space is a letter like any other, so the same rules split words and anchor to their edges.

use super::Reason;
use crate::container::require;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub const MAX_RULE_CHARS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub typed: String,
    pub intended: String,
    /// −ln P(typed | intended), in the style where the rule is likeliest.
    pub cost: f32,
    pub reason: Reason,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rule>", into = "Vec<Rule>")]
pub struct Channel {
    /// Cheapest first.
    rules: Vec<Rule>,
    by_typed: FxHashMap<String, Vec<usize>>,
}

impl Channel {
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// For each byte of `typed`, the rules that match there at no more than `budget`, cheapest first.
    pub(super) fn matches(&self, typed: &str, budget: f32) -> Vec<Vec<&Rule>> {
        let mut matches = vec![Vec::new(); typed.len()];
        for (at, _) in typed.char_indices() {
            let rest = &typed[at..];
            let ends = rest.char_indices().map(|(end, _)| end).chain([rest.len()]).take(MAX_RULE_CHARS + 1);
            let mut ids: Vec<usize> = (ends.filter_map(|end| self.by_typed.get(&rest[..end])))
                .flat_map(|ids| ids.iter().copied().take_while(|&id| self.rules[id].cost <= budget))
                .collect();
            ids.sort_unstable();
            matches[at] = ids.into_iter().map(|id| &self.rules[id]).collect();
        }
        matches
    }
}

impl TryFrom<Vec<Rule>> for Channel {
    type Error = &'static str;

    fn try_from(mut rules: Vec<Rule>) -> Result<Self, Self::Error> {
        require(rules.iter().all(|rule| rule.cost >= 0.0), "a rule has a negative cost")?;
        rules.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut by_typed: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (id, rule) in rules.iter().enumerate() {
            by_typed.entry(rule.typed.clone()).or_default().push(id);
        }
        Ok(Self { rules, by_typed })
    }
}

impl From<Channel> for Vec<Rule> {
    fn from(channel: Channel) -> Self {
        channel.rules
    }
}
