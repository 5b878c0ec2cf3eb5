//! The Faublas-Pressoir spelling of a word, as hymnals have it, with their usual wavering.

use rand::prelude::*;

/// `french` is the word's source, which tells whether its i was written u.
pub fn respell(word: &str, french: Option<&str>, random: &mut impl Rng) -> String {
    let has_french_u = french.map(|french| {
        ["ou", "au", "eu", "qu", "gu", "un"]
            .iter()
            .fold(french.to_owned(), |rest, pair| rest.replace(pair, ""))
            .contains('u')
    });
    let u_rate = has_french_u.map_or(0.04, |has| if has { 0.5 } else { 0.0 });
    let letters: Vec<char> = word.chars().collect();
    let is_vowel = |at: usize| letters.get(at).is_some_and(|&c| "aeiouèòà".contains(c));
    let mut result = String::new();
    let mut at = 0;
    while at < letters.len() {
        let rest: String = letters[at..].iter().collect();
        let after_consonant = at > 0 && !is_vowel(at - 1) && letters[at - 1] != ' ';
        let closes = |length: usize| !is_vowel(at + length);
        // What the official letters become, and how often. The first match that fires is taken.
        let rules = [
            ("enn", "in-n", closes(3), 0.9),
            ("enm", "in-m", closes(3), 0.9),
            ("ann", "an-n", closes(3), 0.85),
            ("anm", "an-m", closes(3), 0.85),
            ("onn", "on-n", closes(3), 0.85),
            ("onm", "on-m", closes(3), 0.85),
            ("eny", "ingn", is_vowel(at + 3), 0.7),
            ("any", "angn", is_vowel(at + 3), 0.7),
            ("ony", "ongn", is_vowel(at + 3), 0.5),
            ("en", "in", closes(2), 0.96),
            ("en", "en", closes(2), 1.0),
            ("in", "i-n", closes(2), 0.85),
            ("èn", "è-n", closes(2), 0.8),
            ("òn", "ò-n", closes(2), 0.8),
            ("àn", "a-n", true, 0.9),
            ("oun", "ou-n", closes(3), 0.03),
            ("èy", "ègn", is_vowel(at + 2), 0.1),
            ("ey", "égn", is_vowel(at + 2), 0.1),
            ("ouw", "ou", is_vowel(at + 3) && !rest.starts_with("ouwo") && !rest.starts_with("ouwò"), 0.8),
            ("wo", "ro", true, 0.9),
            ("wò", "rò", true, 0.9),
            ("wi", "ui", after_consonant, 0.5),
            ("w", "ou", is_vowel(at + 1), 0.93),
            ("iy", "i", is_vowel(at + 2), 0.5),
            ("y", "i", after_consonant && is_vowel(at + 1), 0.92),
            ("ui", "ui", true, 1.0),
            ("i", "u", true, u_rate),
            ("e", "é", true, 0.94),
            ("è", "é", true, 0.04),
            ("è", "e", true, 0.02),
            ("ò", "o", true, 0.04),
        ];
        let fired = rules
            .iter()
            .find(|&&(official, _, fits, rate)| fits && rest.starts_with(official) && random.random_bool(rate));
        match fired {
            Some((official, older, ..)) => {
                result.push_str(older);
                at += official.chars().count();
            }
            None => {
                result.push(letters[at]);
                at += 1;
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_form_is_the_hymnals() {
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(0);
        for (official, older) in
            [("mwen", "mouin"), ("renmen", "rinmin"), ("menm", "min-m"), ("syèl", "sièl"), ("pawòl", "paròl")]
        {
            let usual = (0..100).filter(|_| respell(official, None, &mut random) == older).count();
            assert!(usual > 60, "{official} became {older} {usual} times in 100");
        }
    }
}
