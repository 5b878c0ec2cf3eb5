//! Noun phrases: articles, demonstratives, possessives and the plural go after the noun.

use super::{Reorderer, person};
use crate::respell::tagger::Tag;
use crate::respell::unit::{ARTICLE, Role, Unit};

const SINGULAR: &[&str] = &[ARTICLE];
const PLURAL: &[&str] = &["yo"];
/// No phrase is searched for its noun further than this, which keeps the time linear.
const MAX_MODIFIERS: usize = 5;

#[derive(Clone, Copy, Default)]
struct Determiner {
    /// What a contraction such as `au` holds besides its article.
    preposition: Option<(Role, &'static str)>,
    owner: Option<&'static str>,
    markers: &'static [&'static str],
}

impl<'a> Reorderer<'a> {
    fn determiner(&self, at: usize) -> Option<Determiner> {
        let word = self.word(at).filter(|word| matches!(word.tag, Tag::Determiner | Tag::Contraction))?;
        let (form, is_contraction) = (&*word.token.form, word.tag == Tag::Contraction);
        let markers: &[&str] = match form {
            "le" | "la" | "au" => SINGULAR,
            "les" | "aux" | "mes" | "tes" | "ses" | "nos" | "vos" | "leurs" => PLURAL,
            "du" if is_contraction => SINGULAR,
            "des" if is_contraction => PLURAL,
            "ce" | "cet" | "cette" => &["sa", ARTICLE],
            "ces" => &["sa", "yo"],
            "du" | "des" => &[],
            _ => person(form).map(|_| &[][..])?,
        };
        let preposition = match form {
            "au" | "aux" => Some((Role::Word, "à")),
            "du" | "des" => Some((Role::Silent, if is_contraction { "de" } else { "des" })),
            _ => None,
        };
        Some(Determiner { preposition, markers, owner: person(form).filter(|_| !word.is("le la les")) })
    }

    /// The end of the noun that starts at `start`, with its adjectives, and whether it is a name.
    fn noun_end(&self, start: usize) -> Option<(usize, bool)> {
        let is_modifier = |at| matches!(self.tag(at), Tag::Adjective | Tag::Number | Tag::Adverb | Tag::Participle);
        let head = (start..start + MAX_MODIFIERS).find(|&at| !is_modifier(at))?;
        if !matches!(self.tag(head), Tag::Noun | Tag::Name) {
            return (head > start).then_some((head, false));
        }
        let mut end = head + 1;
        loop {
            end += match (self.tag(end), self.tag(end + 1)) {
                (Tag::Adjective | Tag::Name | Tag::Noun | Tag::Number, _) => 1,
                (Tag::Participle, next) if !matches!(next, Tag::Preposition | Tag::Contraction) => 1,
                (Tag::Adverb, Tag::Adjective) => 2,
                (Tag::Conjunction, Tag::Adjective) if self.tag(end - 1) == Tag::Adjective => 2,
                _ => return Some((end, self.tag(head) == Tag::Name)),
            };
        }
    }

    /// A determiner, its noun, and the nouns that `de` chains to it, which share one final marker.
    pub(super) fn noun_phrase(&mut self) -> bool {
        if self.determiner(self.at).is_none() {
            return false;
        }
        let (mut markers, mut owner): (&[&str], _) = (&[], None);
        loop {
            let found = self.determiner(self.at);
            self.at += usize::from(found.is_some());
            let determiner = found.unwrap_or_default();
            if let Some((role, preposition)) = determiner.preposition {
                self.push(role, preposition);
            }
            let (end, is_name) = self.noun_end(self.at).unwrap_or((self.at, true));
            self.units.extend(self.words[self.at..end].iter().map(Unit::of));
            self.at = end + usize::from(self.is(end, "ci là") && self.words[end].token.is_enclitic);

            if determiner.owner.is_some() {
                (markers, owner) = (determiner.markers, determiner.owner);
            } else if !is_name
                && !determiner.markers.is_empty()
                && (markers.is_empty() || determiner.markers != SINGULAR)
            {
                markers = determiner.markers;
            }
            let next = self.at + 1;
            let has_complement = self.is(self.at, "de")
                && (self.determiner(next).is_some() || matches!(self.tag(next), Tag::Noun | Tag::Name));
            let is_contracted = self.is(self.at, "du des") && self.tag(self.at) == Tag::Contraction;
            // An owner stays next to what is owned, unless a bare noun only describes it.
            if owner.is_some() && (is_contracted || self.tag(next) != Tag::Noun) {
                break;
            } else if has_complement {
                self.push(Role::Silent, "de");
                self.at = next;
            } else if !is_contracted {
                break;
            }
        }
        if let Some(owner) = owner {
            self.push(Role::Word, owner);
        }
        if self.tag(self.at) == Tag::Relative && matches!(markers, [_]) && self.deferred.is_none() {
            self.deferred = Some((markers, false));
        } else {
            self.mark(markers);
        }
        true
    }
}
