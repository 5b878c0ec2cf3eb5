use crate::{Outcome, kreyon};
use serde_json::Value;

fn scores(text: &str) -> Vec<Value> {
    kreyon("score --json").write_stdin(text).json_lines()
}

fn bits(score: &Value) -> f64 {
    score["bits"].as_f64().unwrap()
}

#[test]
fn natural_text_beats_typed_and_shuffled_text() {
    let found =
        scores("Èske m ap jwenn èd pou lekòl la?\nEske map jwenn ed pou lekol la?\nLa jwenn pou m lekòl èske èd ap?");
    let rate = |line: usize| found[line]["bits_per_char"].as_f64().unwrap();
    assert!(rate(0) < rate(1) && rate(0) < rate(2), "{found:?}");
}

#[test]
fn case_accents_and_neighbours_do_not_change_a_score() {
    let alone = bits(&scores("Mwen renmen lekòl la.")[0]);
    for score in scores("MWEN RENMEN LEKÒL LA.\nmwen  renmen\u{a0}leko\u{300}l la .\r\nMwen renmen lekòl la.") {
        assert!((bits(&score) - alone).abs() < 1e-3, "{score} against {alone}");
    }
}

#[test]
fn words_add_up_to_sentences_and_to_the_line() {
    let line = scores("Li vini. Li pa wè m!").remove(0);
    for (parts, count) in [("words", 6), ("sentences", 2)] {
        let parts = line[parts].as_array().unwrap();
        assert_eq!(parts.len(), count);
        assert!((parts.iter().map(bits).sum::<f64>() - bits(&line)).abs() < 1e-6);
    }
    assert!((line["perplexity"].as_f64().unwrap().log2() - bits(&line) / 6.0).abs() < 1e-6);
    assert!((line["bits_per_char"].as_f64().unwrap() - bits(&line) / 21.0).abs() < 1e-6);
}

#[test]
fn any_character_and_any_length_has_a_probability() {
    let found = scores(&format!("😀 你好 ¿¡\n\n{}\n{}", "li manje ".repeat(400), "zx".repeat(600)));
    let has_figure: Vec<bool> =
        found.iter().map(|score| score["perplexity"].as_f64().is_some_and(|value| value > 1.0)).collect();
    assert_eq!(has_figure, [true, false, true, true]);
}
