//! Estimates the channel's rules and their costs from aligned examples.

use super::align::{self, Link};
use super::examples::Example;
use super::noise::KEYBOARD;
use kreyon_shared::spelling::Reason;
use kreyon_shared::spelling::channel::{Channel, MAX_RULE_CHARS, Rule};
use kreyon_shared::spelling::style::Style;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

const MAX_COST: f32 = 9.5;
/// The most that a slip of the finger costs. There are too many for the examples to show each one.
const SLIP_COST: f32 = 7.5;
/// A rule with context must beat the bare rule by this many nats to be worth trying.
const CONTEXT_GAIN: f32 = 1.0;
/// A rule must be seen in this many distinct words. Whole words are the habits' job.
const REAL_WORDS: usize = 2;
const SYNTHETIC_WORDS: usize = 5;

type Pair = (String, String);
/// How often each word was typed for each intended one.
type WordCounts<'a> = FxHashMap<(&'a str, &'a str), usize>;

pub fn estimate(examples: &[&Example]) -> Channel {
    let mut kinds: BTreeMap<(bool, usize), WordCounts> = BTreeMap::new();
    for example in examples {
        let words = kinds.entry((example.is_real, example.style as usize)).or_default();
        for (piece, _) in
            example.pieces.iter().filter(|(piece, mark)| mark.is_none() && !piece.typed.contains(char::is_numeric))
        {
            *words.entry((&piece.typed, &piece.intended)).or_default() += 1;
        }
    }

    let mut cheapest: BTreeMap<Pair, (f32, bool)> = finger_slips().map(|pair| (pair, (SLIP_COST, false))).collect();
    for ((is_real, style), words) in kinds {
        for (pair, cost) in costs(&words, if is_real { REAL_WORDS } else { SYNTHETIC_WORDS }) {
            let best = cheapest.entry(pair).or_insert((f32::INFINITY, false));
            if cost < best.0 {
                *best = (cost, style == Style::Pressoir as usize);
            }
        }
    }
    let rule = |((typed, intended), &(cost, is_pressoir)): (&Pair, &(f32, bool))| {
        let core = differing(typed, intended);
        let is_bare = core.0 == *typed && core.1 == *intended;
        let is_redundant = !is_bare && cheapest.get(&core).is_some_and(|bare| bare.0 < cost + CONTEXT_GAIN);
        let reason = reason(&core, is_pressoir);
        (!is_redundant).then(|| Rule { typed: typed.clone(), intended: intended.clone(), cost, reason })
    };
    Channel::try_from(cheapest.iter().filter_map(rule).collect::<Vec<_>>()).expect("costs are not negative")
}

/// Two letters swapped, one too many or too few, or the neighbouring key.
fn finger_slips() -> impl Iterator<Item = Pair> {
    let letters = || ('a'..='z').chain(['è', 'ò']);
    let swaps = letters()
        .flat_map(move |a| letters().filter(move |&b| a != b).map(move |b| (format!("{a}{b}"), format!("{b}{a}"))));
    let neighbours = (1..KEYBOARD.len())
        .map(|at| (&KEYBOARD[at - 1..at], &KEYBOARD[at..=at]))
        .filter(|(a, b)| *a != " " && *b != " ");
    let one_way = letters()
        .map(|letter| (letter.to_string(), String::new()))
        .chain(neighbours.map(|(a, b)| (a.to_owned(), b.to_owned())));
    swaps.chain(one_way.flat_map(|(a, b)| [(a.clone(), b.clone()), (b, a)]))
}

/// −ln P(typed | intended) for each rule in one kind of text.
fn costs(words: &WordCounts, min_words: usize) -> Vec<(Pair, f32)> {
    let mut rules: FxHashMap<Pair, (f64, usize)> = FxHashMap::default();
    let mut chances: FxHashMap<String, f64> = FxHashMap::default();
    for (&(typed, intended), &count) in words {
        // Common words are damped, or they alone would set the costs.
        let weight = (count as f64).sqrt().round();
        let letters: Vec<char> = format!(" {intended} ").chars().collect();
        *chances.entry(String::new()).or_default() += weight * (letters.len() - 1) as f64;
        for part in (1..=MAX_RULE_CHARS).flat_map(|length| letters.windows(length)) {
            *chances.entry(part.iter().collect()).or_default() += weight;
        }
        if !typed.contains(' ') {
            for pair in rules_of(&align::letters(typed, intended)) {
                let (total, distinct) = rules.entry(pair).or_default();
                (*total, *distinct) = (*total + weight, *distinct + 1);
            }
        }
    }
    let cost = |(pair, (total, distinct)): (Pair, (f64, usize))| {
        let cost = ((chances.get(&pair.1)? + 3.0) / total).ln().max(0.0) as f32;
        (distinct >= min_words && cost <= MAX_COST).then_some((pair, cost))
    };
    rules.into_iter().filter_map(cost).collect()
}

/// Every short stretch of the alignment that holds a difference, with at most two like letters around it.
fn rules_of(links: &[Link]) -> FxHashSet<Pair> {
    let edge = [(Some(' '), Some(' '))];
    let links = [&edge, links, &edge].concat();
    let is_same = |link: &&Link| link.0 == link.1;
    let stretches = (1..=MAX_RULE_CHARS - 1).flat_map(|length| links.windows(length));
    let wanted = stretches.filter(|stretch| stretch.iter().filter(is_same).count() < stretch.len().min(3));
    wanted
        .map(|stretch| {
            (stretch.iter().filter_map(|link| link.0).collect(), stretch.iter().filter_map(|link| link.1).collect())
        })
        .collect()
}

/// The pair without the start and end that both sides share.
fn differing(typed: &str, intended: &str) -> Pair {
    let (mut typed, mut intended) = (typed.chars(), intended.chars());
    while typed.clone().next().is_some_and(|c| Some(c) == intended.clone().next()) {
        (_, _) = (typed.next(), intended.next());
    }
    while typed.clone().next_back().is_some_and(|c| Some(c) == intended.clone().next_back()) {
        (_, _) = (typed.next_back(), intended.next_back());
    }
    (typed.collect(), intended.collect())
}

fn reason((typed, intended): &Pair, is_pressoir: bool) -> Reason {
    const FRENCH: [&str; 12] = ["e>", "r>", "s>", "t>", "h>", "s>z", "g>j", "t>s", "ti>sy", "ai>è", "e>a", "i>e"];
    let looks_french = typed.contains(['c', 'q', 'x', 'u', 'é'])
        || typed.contains("oi")
        || FRENCH.contains(&&*format!("{typed}>{intended}"));
    Reason::evident(typed, intended).unwrap_or(match () {
        () if is_pressoir => Reason::Pressoir,
        () if looks_french => Reason::French,
        () => Reason::Typo,
    })
}
