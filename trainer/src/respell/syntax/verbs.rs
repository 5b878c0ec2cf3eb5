//! Verb groups: subject, negation, tense markers, the bare verb, then object pronouns.

use super::{Reorderer, person};
use crate::respell::analysis::Word;
use crate::respell::conjugation::Tense;
use crate::respell::tagger::Tag;
use crate::respell::unit::{Role, Unit};

const SUBJECTS: &str = "je tu il elle on ils elles ce";
const OBJECTS: &str = "me te se le la les lui leur nous vous y en";
/// These make their perfect with `être`; with any other verb it makes a passive.
const VERBS_OF_MOTION: &str = "aller venir revenir devenir parvenir survenir intervenir arriver partir repartir \
    entrer rentrer sortir monter descendre tomber rester retourner passer naître mourir décéder apparaître";
/// These name a state, and take no `ap`.
const STATIVES: &str = "être avoir pouvoir devoir vouloir savoir falloir aimer connaître sembler croire appeler";
/// No group has more pronouns, or more adverbs in a row.
const MAX_RUN: usize = 4;

#[derive(Default)]
struct Group<'a> {
    subject: Option<&'a Word<'a>>,
    objects: Vec<&'a str>,
    is_reflexive: bool,
    is_negative: bool,
    adverbs: Vec<&'a Word<'a>>,
    /// Auxiliaries first.
    verbs: Vec<&'a Word<'a>>,
    end: usize,
}

impl<'a> Reorderer<'a> {
    fn group_at(&self, start: usize) -> Option<Group<'a>> {
        let mut group = Group::default();
        let is_pronoun = |at, forms| self.tag(at) == Tag::Pronoun && self.is(at, forms);
        let precedes_verb = |at| {
            is_pronoun(at, SUBJECTS)
                || is_pronoun(at, OBJECTS)
                || self.is(at, "ne")
                || (self.is(at, "pas") && at > start)
        };
        let verb = (start..=start + MAX_RUN).find(|&at| !precedes_verb(at)).filter(|&at| self.tag(at).is_verb())?;
        let first = &self.words[verb];
        // `nous` and `vous` are subjects if the verb agrees with them.
        let agrees = |word: &Word| match &*word.token.form {
            "nous" => ["ons", "mes"].iter().any(|ending| first.token.form.ends_with(ending)),
            "vous" => ["ez", "tes"].iter().any(|ending| first.token.form.ends_with(ending)),
            _ => word.is(SUBJECTS),
        };
        let mut has_ne = false;
        for (index, word) in self.words[start..verb].iter().enumerate() {
            let form = &*word.token.form;
            let is_own = word.is("me te nous vous")
                && group.subject.is_some_and(|subject| person(&subject.token.form) == person(form));
            match form {
                "ne" => has_ne = true,
                "pas" => group.is_negative = true,
                _ if index == 0 && agrees(word) => group.subject = Some(word),
                _ if word.is(SUBJECTS) => return None,
                _ if form == "se" || is_own => group.is_reflexive = true,
                _ => group.objects.push(form),
            }
        }

        let mut at = verb;
        loop {
            let verb = &self.words[at];
            group.verbs.push(verb);
            at += 1;
            while let Some(word) = self.word(at).filter(|word| word.token.is_enclitic) {
                if agrees(word) && group.subject.is_none() && (word.is(SUBJECTS) || self.is_question()) {
                    group.subject = Some(word);
                } else {
                    group.objects.push(&word.token.form);
                }
                at += 1;
            }
            if self.is(at, "pas point") && self.tag(at) == Tag::Adverb {
                (group.is_negative, at) = (true, at + 1);
            }
            let is_adverb = |at| self.tag(at) == Tag::Adverb || self.is(at, "rien tout tous");
            let next = (at..at + MAX_RUN).find(|&at| !is_adverb(at)).unwrap_or(at);
            let is_auxiliary = verb.is_verb("avoir être") && self.tag(next) == Tag::Participle;
            // Haitian puts these before the verb, wherever French has them.
            let leading = (at..next).take_while(|&at| self.is(at, "jamais déjà toujours")).count();
            let moved = if is_auxiliary { next - at } else { leading };
            group.adverbs.extend(&self.words[at..at + moved]);
            // `ne … que` only restricts.
            group.is_negative |= has_ne && !self.is(next + usize::from(is_auxiliary), "que");
            at += moved;
            if !is_auxiliary {
                return Some(Group { end: at, ..group });
            }
        }
    }

    fn is_question(&self) -> bool {
        self.words.last().is_some_and(|last| last.token.form.contains('?'))
    }

    pub(super) fn verb_group(&mut self) -> bool {
        let Some(mut group) = self.group_at(self.at) else { return false };
        let (first, main) = (group.verbs[0], group.verbs[group.verbs.len() - 1]);
        let follows_noun = matches!(self.tag(self.at.wrapping_sub(1)), Tag::Noun | Tag::Name);
        self.at = group.end;
        if first.tag == Tag::Finite {
            match &mut self.deferred {
                Some((_, has_verb @ false)) => *has_verb = true,
                _ => self.close_clause(),
            }
        }

        let is_existential = main.is_verb("avoir") && group.objects.contains(&"y");
        let is_presentative = main.is_verb("être") && group.subject.is_some_and(|subject| subject.is("ce"));
        match group.subject {
            Some(_) if is_presentative => self.mark(&["se"]),
            Some(subject)
                if is_existential || main.is_verb("falloir") || (subject.token.is_enclitic && follows_noun) =>
            {
                self.push(Role::Silent, "il")
            }
            Some(subject) => self.push(Role::Word, person(&subject.token.form).unwrap_or(&subject.token.form)),
            None => {}
        }
        if group.is_negative {
            self.mark(&["pa"]);
        }
        let is_near_future = main.is_verb("aller") && group.verbs.len() == 1 && self.infinitive_follows();
        self.mark(tense_markers(&group, is_near_future));

        let (after, before): (Vec<_>, Vec<_>) =
            group.adverbs.iter().partition(|adverb| adverb.is("rien tout beaucoup"));
        self.units.extend(before.into_iter().map(|&adverb| Unit::of(adverb)));
        if group.is_reflexive {
            self.push(Role::Silent, "se");
        }
        if group.verbs.len() > 1 && group.verbs[group.verbs.len() - 2].is_verb("être") && !is_perfect(&group) {
            self.push(Role::Silent, "été");
        }
        let names_something = matches!(self.tag(self.at), Tag::Determiner | Tag::Noun | Tag::Name | Tag::Pronoun);
        if is_presentative || (main.is_verb("être") && !names_something) {
            self.push(Role::Silent, "être");
        } else if !is_near_future {
            self.units.push(Unit::of(main));
        }
        // The person comes before the thing: `le lui` is `li li`, `me le` is `mwen li`.
        group.objects.sort_by_key(|object| matches!(*object, "le" | "la" | "les"));
        for object in group.objects {
            self.push(person(object).map_or(Role::Silent, |_| Role::Word), person(object).unwrap_or(object));
        }
        self.units.extend(after.into_iter().map(|&adverb| Unit::of(adverb)));
        true
    }

    fn infinitive_follows(&self) -> bool {
        let verb = (self.at..self.at + MAX_RUN).find(|&at| !self.is(at, OBJECTS) && self.tag(at) != Tag::Adverb);
        verb.is_some_and(|at| self.tag(at) == Tag::Infinitive)
    }
}

fn is_perfect(group: &Group) -> bool {
    match group.verbs[..] {
        [auxiliary, verb] => auxiliary.is_verb("avoir") || group.is_reflexive || verb.is_verb(VERBS_OF_MOTION),
        _ => false,
    }
}

fn tense_markers(group: &Group, is_near_future: bool) -> &'static [&'static str] {
    let first = group.verbs[0];
    match first.tense {
        Some(Tense::Imperfect) if is_near_future => &["ta", "pral"],
        _ if is_near_future => &["pral"],
        Some(Tense::Present) if is_perfect(group) || group.verbs.len() > 2 => &["te"],
        Some(Tense::Imperfect) if !first.is_verb(STATIVES) => &["te", "ap"],
        Some(Tense::Imperfect | Tense::SimplePast) => &["te"],
        Some(Tense::Future) => &["ap"],
        Some(Tense::Conditional) => &["ta"],
        _ => &[],
    }
}
