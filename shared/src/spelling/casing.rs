//! Gives a replacement the letter case of what was typed.

/// `shouting` says that the text around is in capitals, which settles `D` → `ÈD` against `Èd`.
pub fn recase(typed: &str, replacement: &str, shouting: bool) -> String {
    let letters = |text: &str| text.chars().filter(|c| c.is_lowercase() || c.is_uppercase()).collect::<Vec<_>>();
    let capitals: Vec<bool> = letters(typed).iter().map(|c| c.is_uppercase()).collect();
    let letter_for_letter = capitals.len() == letters(replacement).len();
    let count = capitals.iter().filter(|&&capital| capital).count();
    let all_capitals = 2 * count > capitals.len() && (count > 1 || shouting);

    let mut result = String::with_capacity(replacement.len());
    let mut position = 0;
    for c in replacement.chars() {
        let follows_typed = letter_for_letter || position == 0;
        let capital = if follows_typed { capitals.get(position) == Some(&true) } else { all_capitals };
        if capital {
            result.extend(c.to_uppercase());
        } else {
            result.push(c);
        }
        position += usize::from(c.is_lowercase());
    }
    result
}

#[cfg(test)]
mod tests {
    use super::recase;

    #[test]
    fn case_follows_the_typed_word() {
        let cases = [
            ("Eske", "èske", false, "Èske"),
            ("papa-Li", "papa li", false, "papa Li"),
            ("MW", "mwen", false, "MWEN"),
            ("Mw", "mwen", true, "Mwen"),
            ("K", "ke", false, "Ke"),
            ("K", "ke", true, "KE"),
            ("Bon-Dieu", "bondye", false, "Bondye"),
            ("FE\u{301}M", "fè m", true, "FÈ M"),
        ];
        let found = cases.map(|(typed, replacement, shouting, _)| recase(typed, replacement, shouting));
        assert_eq!(found, cases.map(|case| case.3));
    }
}
