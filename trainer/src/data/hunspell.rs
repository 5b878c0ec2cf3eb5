//! The lexicon as a Hunspell dictionary, for LibreOffice, Firefox and the like.

use super::lexicon::Lexicon;
use std::collections::BTreeSet;

/// Haitian has no inflection, so these settings only guide the suggestions.
const SETTINGS: &str = "\
# Haitian Creole, from Kreyon's lexicon (CC0; model-written, unchecked by native speakers).
SET UTF-8
TRY aenioltsmkpuyrdvbfwgèòzjhcà
WORDCHARS -
MAP 3
MAP eèé
MAP oò
MAP aà
";
/// What French and Pressoir spelling have for the official letters.
const USUAL_SLIPS: [(&str, &str); 8] =
    [("r", "w"), ("ou", "w"), ("in", "en"), ("oin", "wen"), ("oi", "wa"), ("qu", "k"), ("c", "k"), ("tion", "syon")];

/// The text of the `.aff` file and of the `.dic` file.
pub fn files(lexicon: &Lexicon) -> [(&'static str, String); 2] {
    let lemmas = lexicon.entries.iter().flat_map(|entry| entry.spellings());
    let words: BTreeSet<String> =
        lemmas.flat_map(|lemma| lemma.split(' ')).map(|word| word.replace('/', "\\/")).collect();
    let whole_words = lexicon.abbreviations.iter().chain(&lexicon.older).filter(|pair| !pair.0.contains(' '));
    let replacements: Vec<String> = (whole_words
        .map(|(typed, official)| format!("^{typed}$ {}", official.replace(' ', "_"))))
    .chain(USUAL_SLIPS.map(|(typed, official)| format!("{typed} {official}")))
    .map(|replacement| format!("REP {replacement}\n"))
    .collect();
    [
        ("aff", format!("{SETTINGS}REP {}\n{}", replacements.len(), replacements.concat())),
        ("dic", words.iter().fold(format!("{}\n", words.len()), |list, word| list + word + "\n")),
    ]
}
