//! Reads a French verb form as an infinitive and a tense, by the endings in `rules/verbs.tsv`.

use super::rule_rows;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Where a form has several readings, the earlier is the likelier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tense {
    Infinitive,
    Present,
    Imperfect,
    Future,
    Conditional,
    SimplePast,
    Participle,
    Gerund,
}

/// By a form's ending: the ending of its infinitive, and its tense.
static ENDINGS: LazyLock<FxHashMap<String, Vec<(&str, Tense)>>> = LazyLock::new(|| {
    const IMPERFECT: &str = "ais ait ions iez aient";
    let mut endings: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for [infinitive, present, imperfect, future, participle, past] in rule_rows(include_str!("rules/verbs.tsv")) {
        let (past, persons) = past.strip_suffix('a').map_or((past, "s t rent"), |stem| (stem, "ai as a âmes èrent"));
        let forms = [
            (Tense::Infinitive, "", infinitive),
            (Tense::Present, "", present),
            (Tense::Imperfect, imperfect, IMPERFECT),
            (Tense::Future, future, "ai as a ons ez ont"),
            (Tense::Conditional, future, IMPERFECT),
            (Tense::SimplePast, past, persons),
            (Tense::Participle, "", participle),
            (Tense::Participle, participle, "e s es"),
            (Tense::Gerund, imperfect, "ant"),
        ];
        for (tense, stem, suffixes) in forms {
            for suffix in suffixes.split_whitespace() {
                endings.entry(format!("{stem}{suffix}")).or_default().push((infinitive, tense));
            }
        }
    }
    endings
});

/// Every infinitive that the form could belong to, real or not.
pub fn readings(form: &str) -> Vec<(String, Tense)> {
    let mut readings = Vec::new();
    for (at, _) in form.char_indices() {
        let (stem, ending) = form.split_at(at);
        for &(infinitive, tense) in ENDINGS.get(ending).into_iter().flatten() {
            readings.push((format!("{stem}{infinitive}"), tense));
            if infinitive == "er" {
                readings.extend(unaltered(stem).into_iter().map(|stem| (stem + "er", tense)));
            }
        }
    }
    readings
}

/// Undoes the changes of stem in `lançons`, `mangeons`, `appelle`, `nettoie`, `lève` and `cède`.
fn unaltered(stem: &str) -> Vec<String> {
    let ends = [("ç", "c"), ("ge", "g"), ("ell", "el"), ("ett", "et"), ("oi", "oy"), ("ai", "ay"), ("ui", "uy")];
    let mut stems: Vec<_> =
        ends.iter().filter_map(|(from, to)| Some(stem.strip_suffix(from)?.to_owned() + to)).collect();
    if let Some((before, after)) = stem.rsplit_once('è') {
        stems.extend(['e', 'é'].map(|vowel| format!("{before}{vowel}{after}")));
    }
    stems
}
