//! What the ranker sees. Changing a template changes the meaning of stored weights.

use super::candidates::{Action, Candidate, Options, Typed};
use super::ranker::Feature;
use super::search::Derivation;
use super::token::{Class, Gap, SHORT_FORMS, Shape, Token};
use super::vocabulary::{FOREIGN, NAME, UNKNOWN, Vocabulary};
use super::{Reason, SpellingModel};
use std::rc::Rc;

/// Real values are scaled by this, to be of a size with the features that are 0 or 1.
const NATS: f32 = 0.2;

fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

fn code(action: Action) -> u32 {
    match action {
        Action::Keep => 0,
        Action::KeepAs(class) => class,
        Action::Change(reason) => 16 + reason as u32,
        Action::Guess(reason) => 32 + reason as u32,
    }
}

/// Like [`code`], with the reasons in three groups.
fn coarse(action: Action) -> u32 {
    match action {
        Action::Change(Reason::Accent) => 16,
        Action::Change(reason) if reason <= Reason::RForW => 17,
        Action::Change(_) => 18,
        Action::Guess(_) => 32,
        stays => code(stays),
    }
}

fn log_bin(count: f32) -> u32 {
    (count + 1.0).log2().min(7.0) as u32
}

fn foreign_bin(typed: &Typed) -> u32 {
    typed.foreign_rarity.map_or(0, |rarity| u32::from(rarity.max(4)) / 2)
}

fn accents(form: &str) -> u32 {
    u32::from(form.contains(['è', 'ò', 'à'])) + 2 * u32::from(form.contains('é'))
}

fn letter_cost(model: &SpellingModel, word: &str) -> f32 {
    -model.letters.log_probs(word.bytes().map(u32::from)).sum::<f32>()
}

pub(super) fn of_candidate(
    model: &SpellingModel,
    typed: &Typed,
    reading: &Derivation,
    words: &[u32],
    action: Action,
) -> Vec<Feature> {
    let vocabulary = &model.vocabulary;
    let (form, act, group) = (typed.form, code(action), coarse(action));
    let standing = |id: Option<u32>| {
        id.and_then(|id| vocabulary.word(id))
            .map_or(0, |word| 1 + u32::from(word.parts != 0) + 2 * u32::from(word.is_name))
    };
    let known = standing(typed.id);
    let is_phrase = u32::from(form.contains(' '));
    let last_part = form.rsplit_once(['-', '\'']).map(|(_, last)| last);
    let marks = last_part.map_or(0, |last| 1 + u32::from(last.len() <= 2) + u32::from(SHORT_FORMS.contains(&last)));
    let mut features = vec![
        Feature::new("action", &[act, known, is_phrase]),
        Feature::new("length", &[act, known.min(1), form.chars().count().min(10) as u32]),
        Feature::new("foreign", &[group, known.min(1), foreign_bin(typed)]),
        Feature::new("accents", &[act, known.min(1), accents(form)]),
        Feature::new("marks", &[group, marks, u32::from(form.contains('\''))]),
        Feature::new("rarity", &[group]).times(NATS * words.iter().map(|&id| vocabulary.rarity(id)).sum::<f32>()),
    ];
    if let Some(id) = typed.id {
        features.push(Feature::new("typed rarity", &[group, vocabulary.rarity(id) as u32 / 2]));
    }
    let habit = typed.habit.filter(|habit| habit.total() > 0.0);
    // Only a common form is named, so that nobody's name can become a feature.
    if known > 0 || habit.is_some_and(|habit| habit.total() >= 3.0) || is_phrase == 1 {
        features.push(Feature::new("pair", &[group, hash(form), hash(&reading.text)]));
    }

    let habitual = typed.reading(&reading.text);
    if let Some(habit) = habit {
        let stays = action.reason().is_none();
        let count = if stays { habit.kept } else { habitual.map_or(0, |known| known.count) } as f32;
        let share = (count + 0.1) / (habit.total() + 0.2);
        features.push(Feature::new("habit", &[stays.into(), known.min(1), log_bin(count), (share * 4.0) as u32]));
        features.push(Feature::new("habit share", &[stays.into(), known.min(1)]).times(share.ln() * NATS));
    }
    if let Some(reason) = habitual.and_then(|known| known.listed) {
        features.push(Feature::new("listed", &[reason as u32, known.min(1)]));
    }

    match action {
        Action::Keep => {}
        Action::KeepAs(FOREIGN) => {
            features
                .push(Feature::new("foreign rarity", &[]).times(NATS * f32::from(typed.foreign_rarity.unwrap_or(0))));
        }
        Action::KeepAs(class) => {
            let cost = letter_cost(model, form);
            let all_parts_known = form.split('-').all(|part| vocabulary.id(part).is_some());
            features.push(Feature::new("letters", &[class, known.min(1)]).times(NATS * cost));
            features
                .push(Feature::new("letters each", &[class, (2.0 * cost / (form.len() + 1) as f32).min(12.0) as u32]));
            features.push(Feature::new("compound", &[class, marks, all_parts_known.into()]));
        }
        Action::Change(_) | Action::Guess(_) => {
            let unknown = reading.text.split(' ').zip(words).filter(|&(_, &id)| id == UNKNOWN);
            let weakest = words.iter().map(|&id| standing(Some(id))).min().unwrap_or(0);
            let distance = strsim::levenshtein(form, &reading.text);
            features.extend([
                Feature::new("cost", &[group, known.min(1), reading.rules.is_empty().into()])
                    .times(NATS * reading.cost),
                Feature::new("cost bin", &[group, (reading.cost / 1.5) as u32]),
                Feature::new("distance", &[group, distance.min(5) as u32, (form.len() / 3).min(3) as u32]),
                Feature::new("target", &[group, weakest, words.len() as u32]),
                Feature::new("guess letters", &[])
                    .times(NATS * unknown.map(|(word, _)| letter_cost(model, word)).sum::<f32>()),
            ]);
            for rule in &reading.rules {
                features.push(Feature::new("rule", &[hash(&rule.typed), hash(&rule.intended)]));
                features.push(Feature::new("rule reason", &[rule.reason as u32, known.min(1)]));
            }
            if let [first, .., last] = words {
                let common = |&id: &u32| common_word(vocabulary, id);
                features.push(Feature::new("split first", &[common(first), marks.min(1)]));
                features.push(Feature::new("split last", &[common(last), marks.min(1)]));
            }
        }
    }
    features
}

/// A candidate's first or last word, as its neighbour sees it. Grammar tells `chante` from `chantè`
/// where the n-gram model has seen neither.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Face {
    kind: u32,
    /// The word's hash if it is very common, and otherwise 1.
    common_word: u32,
}

pub(super) fn faces(vocabulary: &Vocabulary, words: &[u32]) -> [Face; 2] {
    [words.first(), words.last()].map(|id| {
        id.map_or(Face::default(), |&id| Face { kind: vocabulary.kind(id), common_word: common_word(vocabulary, id) })
    })
}

fn common_word(vocabulary: &Vocabulary, id: u32) -> u32 {
    vocabulary.word(id).filter(|_| vocabulary.rarity(id) < 7.0).map_or(1, |word| hash(&word.text))
}

/// The features of reading `tokens[at]` onwards as `candidate`, given what stands around it.
pub(super) fn in_context(
    tokens: &[Token],
    options: &[Rc<Options>],
    at: usize,
    end: usize,
    candidate: &Candidate,
) -> [Feature; 8] {
    let (token, group) = (&tokens[at], coarse(candidate.action));
    let (shape, known) = (token.shape as u32, u32::from(options[at].is_known));
    let before = at.checked_sub(1).filter(|_| token.gap_before == Gap::Space);
    let after = tokens.get(end).filter(|next| next.gap_before == Gap::Space).map(|_| end);
    let neighbour = |index: Option<usize>| match index.map(|index| (&tokens[index], &options[index])) {
        None => 0,
        Some((token, _)) if token.class != Class::Word => 1,
        Some((token, options)) => 2 + u32::from(options.is_known) + 2 * u32::from(token.shape == Shape::Proper),
    };
    let is_capitalised = u32::from(matches!(token.shape, Shape::Proper | Shape::Initial));
    let beside_name = [before, after].into_iter().flatten().any(|index| tokens[index].shape == Shape::Proper);
    let as_name = u32::from(candidate.is_name || candidate.action == Action::KeepAs(NAME));
    let facing = |index: Option<usize>, side: usize| index.map_or(Face::default(), |index| options[index].faces[side]);
    let (left, right, [first, last]) = (facing(before, 1), facing(after, 0), candidate.faces);
    [
        Feature::new("after word", &[first.kind, left.common_word]),
        Feature::new("after kind", &[first.kind, left.kind]),
        Feature::new("before word", &[last.kind, right.common_word]),
        Feature::new("before kind", &[last.kind, right.kind]),
        Feature::new("shape", &[code(candidate.action), shape, candidate.is_name.into(), known]),
        Feature::new("first name", &[group, shape, options[at].is_first_name.into(), as_name, beside_name.into()]),
        Feature::new("neighbours", &[group, is_capitalised, neighbour(before), neighbour(after)]),
        Feature::new(
            "short",
            &[group, shape, token.form.len().min(5) as u32, tokens.get(end).map_or(3, |next| next.gap_before as u32)],
        ),
    ]
}

/// A coarse description of a typed word, for telling styles apart.
pub(super) fn signature(typed: &Typed, candidates: &[Rc<Candidate>]) -> u32 {
    let changes = candidates.iter().filter(|candidate| matches!(candidate.action, Action::Change(_)));
    let best = changes.min_by(|a, b| a.rough_cost.total_cmp(&b.rough_cost));
    let own_cost = if typed.id.is_some() { candidates[0].rough_cost } else { 9.0 };
    let lead = best.map_or(0.0, |best| (own_cost - best.rough_cost + 4.0).clamp(0.0, 8.0)) as u32 / 2;
    let reason = best.filter(|_| lead > 0).map_or(0, |best| code(best.action));
    let foreign = typed.foreign_rarity.map_or(0, |rarity| if rarity < 8 { 2 } else { 1 });
    Feature::new("signature", &[typed.id.is_some().into(), reason, lead, accents(typed.form), foreign]).key
}

pub(super) fn of_style(token: &Token, options: &Options) -> Feature {
    Feature::new(
        "style",
        &[options.signature, matches!(token.shape, Shape::Proper | Shape::Acronym | Shape::Mixed).into()],
    )
}
