//! Collects whole spellings from real typing and from the lexicon's lists.

use super::examples::Example;
use super::material::Material;
use crate::data::labelled::Mark;
use kreyon_shared::spelling::Reason;
use kreyon_shared::spelling::habits::{Habit, Habits, MAX_PHRASE_WORDS, Reading};
use kreyon_shared::text::without_accents;

pub fn collect(material: &Material, examples: &[&Example]) -> Habits {
    let lexicon = &material.lexicon;
    let mut habits = Habits { either_spacing: lexicon.either_spacing.iter().cloned().collect(), ..Habits::default() };
    for entry in &lexicon.entries {
        let forms: Vec<String> = entry.forms().collect();
        habits
            .either_spacing
            .extend(forms.iter().filter(|form| form.contains(' ') && forms.contains(&form.replace(' ', ""))).cloned());
        // An accent may still be mended, and a short form is too often a slip for something else.
        for form in forms.iter().filter(|form| form.len() > 3 && !form.contains(' ')) {
            for other in forms.iter().filter(|other| without_accents(other) != without_accents(form)) {
                habits.variants.entry(form.clone()).or_default().push(other.clone());
            }
        }
    }

    let pieces = examples.iter().filter(|example| example.is_real).flat_map(|example| &example.pieces);
    for (piece, _) in pieces.filter(|(_, mark)| *mark != Some(Mark::Person)) {
        // Digits may be somebody's number or address; the lexicon lists the real abbreviations.
        let is_usable = (1..=MAX_PHRASE_WORDS).contains(&piece.typed_words.len())
            && !piece.intended.contains(char::is_numeric)
            && !piece.typed.split(' ').any(|word| word.chars().all(char::is_numeric));
        if is_usable {
            let habit = habits.typed.entry(piece.typed.clone()).or_default();
            *(if piece.typed == piece.intended {
                &mut habit.kept
            } else {
                &mut reading(habit, &piece.intended).count
            }) += 1;
        }
    }
    // A word that was left alone once or twice teaches little, and could be a name that the labels missed.
    habits.typed.retain(|_, habit| habit.kept > 2 || !habit.readings.is_empty());

    let mut list = |typed: &str, official: &str, reason| {
        for typed in [typed.to_owned(), without_accents(typed)].into_iter().filter(|typed| typed != official) {
            reading(habits.typed.entry(typed).or_default(), official).listed.get_or_insert(reason);
        }
    };
    lexicon.abbreviations.iter().for_each(|(typed, official)| list(typed, official, Reason::Abbreviation));
    lexicon.older.iter().for_each(|(typed, official)| list(typed, official, Reason::Pressoir));
    for (official, french) in &material.cognates {
        if material.foreign_words.contains_key(french) && without_accents(french) != without_accents(official) {
            list(french, official, Reason::French);
        }
    }
    habits
}

fn reading<'a>(habit: &'a mut Habit, text: &str) -> &'a mut Reading {
    let at = habit.readings.iter().position(|reading| reading.text == text).unwrap_or_else(|| {
        habit.readings.push(Reading { text: text.to_owned(), count: 0, listed: None });
        habit.readings.len() - 1
    });
    &mut habit.readings[at]
}
