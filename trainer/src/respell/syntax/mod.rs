//! The syntactic half: French lemmas in Haitian order, with Haitian markers.

mod nouns;
mod verbs;

use super::analysis::Word;
use super::tagger::Tag;
use super::unit::{Role, Unit};

/// Set phrases that the other rules would take apart, and the one word that each becomes.
const PHRASES: [(&[&str], &str); 14] = [
    (&["que", "est", "ce", "que"], "quoi"),
    (&["que", "est", "ce", "qui"], "qu'est-ce-qui"),
    (&["est", "ce", "que"], "est-ce-que"),
    (&["ne", "est", "ce", "pas"], "n'est-ce-pas"),
    (&["se", "il", "vous", "plaît"], "s'il-vous-plaît"),
    (&["se", "il", "te", "plaît"], "s'il-vous-plaît"),
    (&["parce", "que"], "car"),
    (&["à", "la", "fois"], "à-la-fois"),
    (&["la", "plupart"], "plupart"),
    (&["au", "moins"], "au-moins"),
    (&["au", "cours"], "durant"),
    (&["au", "sein"], "dans"),
    (&["au", "lieu"], "au-lieu"),
    (&["tout", "le", "monde"], "tout-le-monde"),
];

struct Reorderer<'a> {
    words: &'a [Word<'a>],
    at: usize,
    units: Vec<Unit<'a>>,
    /// The markers of a noun that a relative clause follows, and whether that clause has had its verb.
    deferred: Option<(&'static [&'static str], bool)>,
}

pub fn reorder<'a>(words: &'a [Word<'a>]) -> Vec<Unit<'a>> {
    let mut reorderer = Reorderer { words, at: 0, units: Vec::new(), deferred: None };
    while reorderer.at < words.len() {
        if !(reorderer.set_phrase() || reorderer.verb_group() || reorderer.noun_phrase()) {
            reorderer.other_word();
        }
    }
    reorderer.close_clause();
    reorderer.units
}

/// The stressed pronoun of the same person as a pronoun or a possessive; Haitian has one for every use.
fn person(form: &str) -> Option<&'static str> {
    Some(match form {
        "je" | "me" | "moi" | "mon" | "ma" | "mes" => "moi",
        "tu" | "te" | "toi" | "ton" | "ta" | "tes" => "toi",
        "il" | "elle" | "le" | "la" | "lui" | "son" | "sa" | "ses" => "lui",
        "nous" | "notre" | "nos" => "nous",
        "vous" | "votre" | "vos" => "vous",
        "ils" | "elles" | "les" | "eux" | "leur" | "leurs" => "eux",
        _ => return None,
    })
}

impl<'a> Reorderer<'a> {
    fn word(&self, at: usize) -> Option<&'a Word<'a>> {
        self.words.get(at)
    }

    fn tag(&self, at: usize) -> Tag {
        self.word(at).map_or(Tag::Punctuation, |word| word.tag)
    }

    fn is(&self, at: usize, forms: &str) -> bool {
        self.word(at).is_some_and(|word| word.is(forms))
    }

    fn push(&mut self, role: Role, text: &'a str) {
        self.units.push(Unit::new(role, text));
    }

    fn mark(&mut self, markers: &[&'static str]) {
        markers.iter().for_each(|marker| self.push(Role::Marker, marker));
    }

    fn close_clause(&mut self) {
        if let Some((markers, _)) = self.deferred.take() {
            self.mark(markers);
        }
    }

    fn phrase_at(&self, at: usize) -> Option<(usize, &'static str)> {
        let fits = |forms: &[&str]| forms.iter().zip(at..).all(|(form, at)| self.is(at, form));
        PHRASES.iter().find(|phrase| fits(phrase.0)).map(|(forms, whole)| (forms.len(), *whole))
    }

    fn set_phrase(&mut self) -> bool {
        let Some((length, whole)) = self.phrase_at(self.at) else { return false };
        self.push(Role::Word, whole);
        self.at += length;
        true
    }

    fn other_word(&mut self) {
        let word = &self.words[self.at];
        self.at += 1;
        if matches!(word.tag, Tag::Punctuation | Tag::Subordinator) && !word.is("que") {
            self.close_clause();
        }
        match (word.tag, person(&word.token.form)) {
            (Tag::Pronoun, Some(pronoun)) => self.push(Role::Word, pronoun),
            _ if word.is("se") && self.is(self.at, "il ils") => self.push(Role::Word, "si"),
            _ if word.is("de ne") || (word.is("à") && self.tag(self.at) == Tag::Infinitive) => {
                self.push(Role::Silent, &word.token.form)
            }
            (Tag::Relative, _) if word.is("que dont") => self.push(Role::Silent, &word.token.form),
            _ => self.units.push(Unit::of(word)),
        }
    }
}
