//! Writes a number with the separators of another language.

/// A number as the target language writes it.
pub struct Restyled {
    pub text: String,
    /// A reader could take its separator either way.
    pub is_ambiguous: bool,
}

/// What a language puts between thousands, and before decimals if it has one habit.
fn separators(language: &str) -> (char, Option<char>) {
    match language {
        "eng" => (',', Some('.')),
        "fra" => (' ', Some(',')),
        _ => (' ', None),
    }
}

/// Anything but an amount, such as a date or a telephone number, stays as it is.
pub fn restyle(number: &str, from: &str, to: &str) -> Restyled {
    let kept = |is_ambiguous| Restyled { text: number.to_owned(), is_ambiguous };
    let groups: Vec<&str> = number.split(|c: char| !c.is_ascii_digit()).collect();
    let marks: Vec<char> =
        number.chars().filter(|c| !c.is_ascii_digit()).map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    let (Some(&last_mark), Some(last_group)) = (marks.last(), groups.last()) else { return kept(false) };
    let own_decimal = separators(from).1;
    let leads_thousands = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let could_group = leads_thousands && last_group.len() == 3 && marks[0] == last_mark;
    let has_decimals = last_mark != ' ' && (!could_group || (marks.len() == 1 && own_decimal == Some(last_mark)));

    let whole = &groups[..groups.len() - usize::from(has_decimals)];
    let is_grouped = leads_thousands
        && whole[1..].iter().all(|group| group.len() == 3)
        && marks[..whole.len() - 1].iter().all(|&mark| mark == marks[0] && !(has_decimals && mark == last_mark));
    let is_amount = marks.iter().all(|mark| " .,".contains(*mark)) && (whole.len() == 1 || is_grouped);
    // Spaces and dots also group the digits of telephones and networks, but those are seldom round.
    let is_round = last_group.ends_with("00");
    let may_be_code = marks[0] != ',' && whole.len() > 2 && !has_decimals && !is_round;
    if !is_amount || may_be_code {
        return kept(false);
    }
    let is_ambiguous = could_group && marks.len() == 1 && last_mark != ' ' && *last_group != "000";
    if is_ambiguous && !has_decimals && own_decimal.is_none() && last_mark == '.' {
        return kept(true);
    }
    let (thousands, decimal) = separators(to);
    let mut text = whole.join(&thousands.to_string());
    if has_decimals {
        text.push(decimal.unwrap_or(last_mark));
        text.push_str(last_group);
    }
    let has_no_habit = if has_decimals { decimal.is_none() } else { own_decimal.is_none() };
    Restyled { text, is_ambiguous: is_ambiguous && has_no_habit }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_take_the_target_separators_and_all_else_stays() {
        let cases = "eng 1,250>fra 1 250|eng 1,250.75>fra 1 250,75|eng 1.250>fra 1,250|eng 2.5>hat 2.5|\
            eng 1,250>hat 1 250|fra 1,250>eng 1.250|fra 1\u{202f}250,5>eng 1,250.5|fra 3 000 000>eng 3,000,000|\
            fra 1,250>hat 1,250?|hat 0,250>eng 0.250|hat 2,5>eng 2.5|hat 1,250>fra 1 250?|hat 1.250>eng 1.250?|\
            hat 5,000>fra 5 000|hat +509 3456-7890>eng +509 3456-7890|fra 612 345 678>eng 612 345 678|\
            eng 192.168.100.254>fra 192.168.100.254|eng 1.2.3>fra 1.2.3|eng 10:30>fra 10:30|eng 2010>fra 2010";
        for (source, target) in cases.split('|').filter_map(|case| case.split_once('>')) {
            let Restyled { text, is_ambiguous } = restyle(&source[4..], &source[..3], &target[..3]);
            assert_eq!(text + if is_ambiguous { "?" } else { "" }, target[4..], "from {source}");
        }
    }
}
