//! What a translation must not change: number words, the units after numbers, and negation.
//!
//! `facts.tsv` has each fact's words by language. A word with `?` has other meanings too, and `_` joins two
//! words that override the first. A start with `*` only excuses the fact in a translation, as `un` does `not`.

use crate::text::{Span, canonical, is_apostrophe, span_of};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Facts below this are the numbers themselves. The table's other rows follow in order.
const HUNDRED: u32 = 100;
const THOUSAND: u32 = HUNDRED + 1;
const FIRST_UNIT: u32 = HUNDRED + 5;
const NEGATION: u32 = FIRST_UNIT + 16;

#[derive(Clone, Copy)]
struct Meaning {
    fact: u32,
    is_sure: bool,
}

#[derive(Default)]
struct Words {
    whole: FxHashMap<&'static str, Vec<Meaning>>,
    starts: Vec<(&'static str, u32)>,
}

static LANGUAGES: LazyLock<Vec<(&str, Words)>> = LazyLock::new(|| {
    let mut rows = include_str!("facts.tsv").lines().map(|row| row.split('\t'));
    let mut languages: Vec<_> =
        rows.next().into_iter().flatten().skip(1).map(|code| (code, Words::default())).collect();
    let mut named = HUNDRED..;
    for mut cells in rows {
        let fact = cells.next().and_then(|name| name.parse().ok()).or_else(|| named.next()).expect("they never end");
        for ((_, words), cell) in languages.iter_mut().zip(cells) {
            for word in cell.split_whitespace() {
                let meaning = Meaning { fact, is_sure: !word.ends_with('?') };
                match word.strip_suffix('*') {
                    Some(start) => words.starts.push((start, fact)),
                    None => words.whole.entry(word.trim_end_matches('?')).or_default().push(meaning),
                }
            }
        }
    }
    assert_eq!(named.start, NEGATION + 1, "the constants follow the table");
    languages
});

/// Sets of facts, a bit for each.
#[derive(Default)]
pub struct Facts {
    sure: u128,
    possible: u128,
    excused: u128,
    /// The number words that digits could replace.
    spelled: Vec<(Span, u32)>,
}

impl Facts {
    /// `None` for a language that the table lacks.
    pub fn of(sentence: &str, language: &str) -> Option<Self> {
        let (_, table) = LANGUAGES.iter().find(|(code, _)| *code == language)?;
        let (spans, words): (Vec<Span>, Vec<String>) = words(sentence).unzip();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut facts = Self::default();
        // The number that the next word may add to, and whether a unit may follow.
        let (mut open, mut open_end, mut follows_number) = (None::<Meaning>, None, false);
        for (at, typed) in words.iter().enumerate().filter(|(_, word)| !matches!(**word, "" | "et" | "e")) {
            let word = typed.trim_end_matches(',');
            let starts = table.starts.iter().filter(|(start, _)| word.starts_with(start) && word.len() > 3);
            starts.for_each(|(_, fact)| facts.excused |= 1 << fact);
            let neighbours = [
                at.checked_sub(1).map(|before| [words[before], word]),
                words.get(at + 1).map(|next| [word, next.trim_end_matches(',')]),
            ];
            let is_in_phrase = neighbours.iter().flatten().any(|pair| table.whole.contains_key(&*pair.join("_")));

            let meanings = table.meanings(word.trim_start_matches(|c: char| c.is_ascii_digit()));
            let is_counted = follows_number || word.starts_with(|c: char| c.is_ascii_digit());
            follows_number = word.ends_with(|c: char| c.is_ascii_digit())
                || meanings.iter().any(|found| found.fact < FIRST_UNIT && found.is_sure);
            let number = meanings.iter().find(|meaning| meaning.fact < HUNDRED);
            let sum = open.zip(number).and_then(|(first, second)| added(first.fact, second.fact));
            let is_plain = meanings.len() == 1 && !word.starts_with(|c: char| c.is_ascii_digit());
            if let Some(sum) = sum {
                // With `and` between them, they may be two numbers.
                let is_whole = is_plain && Some(spans[at - 1].end) == open_end;
                let first = facts.spelled.pop_if(|last| Some(last.0.end) == open_end).filter(|_| is_whole);
                facts.spelled.extend(first.map(|(first, _)| (first.start..spans[at].end, sum)));
            } else {
                open.into_iter().for_each(|number| facts.add(number));
                facts.spelled.extend(number.filter(|_| is_plain).map(|number| (spans[at].clone(), number.fact)));
            }
            open_end = Some(spans[at].end);
            open = sum.map(|fact| Meaning { fact, is_sure: true }).or(number.copied());
            for Meaning { fact, is_sure } in meanings {
                let counts =
                    fact == NEGATION || (HUNDRED..FIRST_UNIT).contains(&fact) || (fact >= FIRST_UNIT && is_counted);
                facts.add(Meaning { fact, is_sure: is_sure && counts && !is_in_phrase });
            }
            if typed.ends_with(',') {
                open.take().into_iter().for_each(|number| facts.add(number));
                follows_number = false;
            }
        }
        open.into_iter().for_each(|number| facts.add(number));
        Some(facts)
    }

    fn add(&mut self, Meaning { fact, is_sure }: Meaning) {
        self.possible |= 1 << fact;
        self.sure |= u128::from(is_sure) << fact;
    }

    /// How many facts a translation lost or invented.
    pub fn conflicts(&self, translation: &Self) -> u32 {
        (self.sure & !translation.possible | translation.sure & !(self.possible | self.excused)).count_ones()
    }

    /// The sentence of these facts with digits for each number word that the translation lost, if there is one.
    pub fn with_digits(&self, sentence: &str, translation: &Self) -> Option<String> {
        let lost = self.sure & !translation.possible;
        let mut mended = sentence.to_owned();
        for (span, number) in self.spelled.iter().rev().filter(|(_, number)| lost >> number & 1 == 1) {
            // As in `twenty-first`.
            if !sentence[span.end..].starts_with('-') {
                mended.replace_range(span.clone(), &number.to_string());
            }
        }
        (mended != sentence).then_some(mended)
    }
}

/// Each word in lower case. It keeps the comma after it, though its span does not.
fn words(sentence: &str) -> impl Iterator<Item = (Span, String)> {
    let pieces = sentence.split(|c: char| !c.is_alphanumeric() && c != ',').flat_map(|word| word.split_inclusive(','));
    pieces.map(|piece| {
        let span = span_of(sentence, piece.trim_end_matches(','));
        let word = canonical(piece);
        let before = sentence[..span.start].strip_suffix(is_apostrophe);
        let is_not = word.trim_end_matches(',') == "t" && before.is_some_and(|before| before.ends_with(['n', 'N']));
        (span, if is_not { format!("no{word}") } else { word })
    })
}

impl Words {
    /// Haitian writes `vennsenk` and `twasan` as one word.
    fn meanings(&self, word: &str) -> Vec<Meaning> {
        let sure = |fact| Meaning { fact, is_sure: true };
        let compound = |(at, _)| {
            let [first, second] = [&word[..at], &word[at..]].map(|half| Some(self.whole.get(half)?[0].fact));
            match (first?, second?) {
                (count @ 2..=9, scale @ (HUNDRED | THOUSAND)) => Some(vec![sure(count), sure(scale)]),
                (tens @ 20.., rest) => Some(vec![sure(added(tens, rest)?)]),
                _ => None,
            }
        };
        self.whole.get(word).cloned().or_else(|| word.char_indices().find_map(compound)).unwrap_or_default()
    }
}

/// The number below a hundred that two make together.
fn added(first: u32, second: u32) -> Option<u32> {
    match (first, second) {
        (4, 20) => Some(80),
        (60 | 80, 10..=19) | (10, 7..=9) => Some(first + second),
        (20..HUNDRED, 1..=9) if first.is_multiple_of(10) => Some(first + second),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_number_unit_or_negation_is_a_conflict() {
        let cases = [
            ("eng Take twenty-five drops.", "hat Pran vennsenk gout.", 0),
            ("eng Take twenty-five drops.", "hat Pran senk gout.", 1),
            ("eng ninety-seven days", "fra quatre-vingt-dix-sept jours", 0),
            ("fra soixante et onze", "hat swasannonz", 0),
            ("hat twasan gram", "eng three hundred milligrams", 2),
            ("hat Bwè de grenn twa fwa pa jou.", "eng Take two pills three times a day.", 0),
            ("hat Bwè kat grenn.", "eng Take five pills.", 1),
            ("eng every 8 hours", "hat chak 8 jou", 2),
            ("eng Don’t drink it.", "hat Bwè l.", 1),
            ("eng Drink it.", "hat Pa bwè l.", 1),
            ("eng It is unusual.", "hat Li pa nòmal.", 0),
            ("hat Se pa m.", "fra C'est le mien.", 0),
        ];
        let facts = |side: &str| Facts::of(&side[4..], &side[..3]).unwrap();
        assert_eq!(cases.map(|(source, target, _)| (source, target, facts(source).conflicts(&facts(target)))), cases);
    }

    #[test]
    fn a_lost_number_word_becomes_digits() {
        let cases = [
            ("hat Trèz jou, twa fwa.", Some("13 jou, twa fwa.")),
            ("hat vennsenk, swasanndis", Some("25, 70")),
            ("eng twenty-five or thirty two", Some("25 or 32")),
            ("fra quatre-vingt-dix-sept jours", Some("97 jours")),
            ("fra entre dix et huit", None),
            ("eng the twenty-first", None),
            ("hat senksan", None),
            ("hat kat la", None),
        ];
        let kept = Facts::of("three", "eng").unwrap();
        for (side, expected) in cases {
            let mended = Facts::of(&side[4..], &side[..3]).unwrap().with_digits(&side[4..], &kept);
            assert_eq!(mended.as_deref(), expected);
        }
    }
}
