//! What must hold for any text, checked on the shipped model.

use kreyon_shared::container::Stored;
use kreyon_shared::spelling::{Correction, Normalizer, SpellingModel};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::cell::RefCell;

const WORDS: &str = "mw map m ap kap k sak te met mouin rinmin vin Jézu édé-m la vi tan pri poum l' 'm svp s. v. p \
    LEKOL Eske fe\u{300} fé 2mand 33 5 mg please the je suis zzz anpiiil ki jan pa gen a e o Li @ed a.ht 😀 İ ß";
const GAPS: [&str; 12] = [" ", " ", " ", " ", "", ", ", ". ", "-", "’", "\n", "\r\n", "\t"];

fn check(property: impl Fn(&mut Normalizer, &str) -> Result<(), TestCaseError>) {
    let model = SpellingModel::from_bytes(include_bytes!("../../public/models/hat-spelling.kreyon")).unwrap();
    let normalizer = RefCell::new(Normalizer::new(&model));
    let listed = prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    let word = prop_oneof![12 => listed, 2 => "[a-zèòé]{1,9}", 1 => any::<char>().prop_map(String::from)];
    let text = prop::collection::vec((word, prop::sample::select(&GAPS[..])), 0..40);
    let text = text.prop_map(|parts| parts.into_iter().map(|(word, gap)| word + gap).collect::<String>());
    let config = ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    TestRunner::new(config).run(&text, |text| property(&mut normalizer.borrow_mut(), &text)).unwrap();
}

#[test]
fn a_second_pass_changes_nothing() {
    check(|normalizer, text| {
        let once = normalizer.correct(text).apply(text);
        prop_assert_eq!(normalizer.correct(&once).edits, []);
        Ok(())
    });
}

#[test]
fn edits_are_ordered_apart_and_within_a_line() {
    check(|normalizer, text| {
        let correction = normalizer.correct(text);
        prop_assert!(correction.edits.is_sorted_by_key(|edit| edit.span.start));
        let mut all = [correction.edits, correction.suggestions].concat();
        all.sort_by_key(|edit| edit.span.start);
        prop_assert!(all.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        for edit in all {
            let original = &text[edit.span];
            prop_assert!(
                !original.contains(['\n', '\r', '\t', ',', '😀']) && original != edit.replacement,
                "{original}"
            );
            prop_assert!(!edit.replacement.is_empty() && (0.0..=1.0).contains(&edit.confidence));
        }
        Ok(())
    });
}

#[test]
fn numbers_and_handles_survive() {
    check(|normalizer, text| {
        let corrected = normalizer.correct(text).apply(text);
        for kept in ["33", "5", "@ed"] {
            prop_assert_eq!(corrected.matches(kept).count(), text.matches(kept).count(), "{}", corrected);
        }
        Ok(())
    });
}

#[test]
fn revising_gives_what_correcting_does() {
    check(|normalizer, text| {
        for draft in [text.to_owned(), format!("mouin {text}"), format!("{text} SOU")] {
            prop_assert_eq!(normalizer.revise(&draft), normalizer.correct(&draft));
        }
        Ok(())
    });
}

#[test]
fn marks_stay_apart_under_every_preference() {
    check(|normalizer, text| {
        let preferences = &mut normalizer.preferences;
        (preferences.long_pronouns, preferences.sentence_capitals, preferences.place_names) = (true, true, true);
        let Correction { edits, suggestions, unknown } = normalizer.correct(text);
        let mut spans: Vec<_> = edits.into_iter().chain(suggestions).map(|edit| edit.span).collect();
        spans.extend(unknown.into_iter().map(|word| word.span));
        spans.sort_by_key(|span| span.start);
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
        prop_assert!(spans.into_iter().all(|span| text.get(span).is_some_and(|typed| !typed.is_empty())));
        Ok(())
    });
}
