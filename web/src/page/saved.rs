//! What stays on the device between visits: the draft, the dictionary and the settings.

use crate::review::{self, Choice};
use crate::wording::{self, Phrase};
use kreyon_shared::spelling::Preferences;
use leptos::ev;
use leptos::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;
use std::time::Duration;
use web_sys::Storage;

const VERSION: u32 = 1;
const KEYS: [&str; 3] = ["kreyon.draft", "kreyon.dictionary", "kreyon.settings"];
/// Set for a moment, to tell other tabs.
const CLEARED: &str = "kreyon.cleared";
/// Typing is saved this long after it starts, and when the page is hidden.
const DELAY: Duration = Duration::from_millis(1000);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    pub choices: Vec<Choice>,
    /// Left alone until the text box is emptied.
    pub ignored: BTreeSet<String>,
    /// The direction of translation.
    pub languages: Option<[String; 2]>,
    /// What a swap took out of the text box, with the text that it put there.
    pub swapped: Option<Box<(Draft, String)>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub interface: wording::Language,
    pub long_pronouns: bool,
    pub sentence_capitals: bool,
    pub place_names: bool,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    value: T,
}

#[derive(Clone, Copy)]
pub struct Saved {
    pub draft: RwSignal<Draft>,
    pub dictionary: RwSignal<BTreeSet<String>>,
    pub settings: RwSignal<Settings>,
    pub trouble: RwSignal<Option<Phrase>>,
}

impl Draft {
    pub fn retype(&mut self, text: String) {
        self.choices = review::moved(&self.choices, &self.text, &text);
        if text.is_empty() {
            (self.ignored, self.swapped) = Default::default();
        }
        self.text = text;
    }

    /// Sets itself aside, and becomes `other`.
    pub fn give_way(&mut self, other: Self) {
        let aside = Self { swapped: None, ..std::mem::replace(self, other) };
        self.swapped = Some(Box::new((aside, self.text.clone())));
    }
}

impl Saved {
    pub fn open() -> Self {
        let trouble = RwSignal::new(None);
        // Each tab has a draft of its own, and a new tab starts from the latest.
        let draft = kept(KEYS[0], true, trouble);
        let saved =
            Self { draft, dictionary: kept(KEYS[1], false, trouble), settings: kept(KEYS[2], false, trouble), trouble };
        wording::speak(saved.settings.read_untracked().interface);
        Effect::new(move || wording::speak(saved.settings.read().interface));
        window_event_listener(ev::storage, move |event| {
            if event.key().as_deref() == Some(CLEARED) && event.new_value().is_some() {
                saved.forget();
            }
        });
        saved
    }

    /// `with_style` adds the user's matters of style to their words.
    pub fn preferences(self, with_style: bool) -> Preferences {
        let (mut preferences, settings) = (Preferences::default(), self.settings.read());
        preferences.long_pronouns = with_style && settings.long_pronouns;
        preferences.sentence_capitals = with_style && settings.sentence_capitals;
        preferences.place_names = with_style && settings.place_names;
        preferences.allow(self.dictionary.read().iter().map(String::as_str));
        preferences
    }

    /// In every tab.
    pub fn clear(self) {
        self.forget();
        stores(false)
            .into_iter()
            .flatten()
            .for_each(|store| _ = (store.set_item(CLEARED, ""), store.remove_item(CLEARED)));
    }

    fn forget(self) {
        stores(true).into_iter().flatten().for_each(|store| KEYS.iter().for_each(|key| _ = store.remove_item(key)));
        self.draft.set(Draft::default());
        self.dictionary.set(BTreeSet::new());
        self.settings.set(Settings::default());
        self.trouble.set(None);
    }
}

/// In the order in which they are read; `None` for one that is blocked.
fn stores(is_per_tab: bool) -> Vec<Option<Storage>> {
    let own = is_per_tab.then(|| window().session_storage());
    own.into_iter().chain([window().local_storage()]).map(|store| store.ok().flatten()).collect()
}

/// `None` if a newer release wrote it, or it is damaged.
fn parse<T: Default + DeserializeOwned>(json: Option<String>) -> Option<T> {
    let Some(json) = json else { return Some(T::default()) };
    serde_json::from_str(&json).ok().filter(|found: &Versioned<T>| found.version == VERSION).map(|found| found.value)
}

fn kept<T>(key: &'static str, is_per_tab: bool, trouble: RwSignal<Option<Phrase>>) -> RwSignal<T>
where
    T: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let read =
        move |is_per_tab| parse::<T>(stores(is_per_tab).iter().flatten().find_map(|store| store.get_item(key).ok()?));
    let found = read(is_per_tab);
    if found.is_none() {
        trouble.set(Some(wording::UNREADABLE));
    }
    let value = RwSignal::new(found.unwrap_or_default());
    let (written, is_due) = (StoredValue::new(value.get_untracked()), StoredValue::new(false));
    let save = move || {
        is_due.set_value(false);
        let value = value.get_untracked();
        // Another tab may have emptied its own text box since.
        let is_wiped = is_per_tab && value != T::default() && read(false) == Some(T::default());
        if *written.read_value() == value && !is_wiped {
            return;
        }
        // What cannot be read is never overwritten.
        if read(false).is_none() {
            return trouble.set(Some(wording::UNREADABLE));
        }
        let json = serde_json::to_string(&Versioned { version: VERSION, value: &value }).expect("plain data");
        let write =
            |store: Storage| if value == T::default() { store.remove_item(key) } else { store.set_item(key, &json) };
        let failures =
            stores(is_per_tab).into_iter().map(|store| store.map(write)).filter(|done| !matches!(done, Some(Ok(()))));
        match failures.count() {
            0 => written.set_value(value),
            _ => trouble.set(Some(wording::NOT_SAVED)),
        }
    };
    Effect::new(move || {
        value.track();
        if !is_due.get_value() {
            is_due.set_value(true);
            set_timeout(save, DELAY);
        }
    });
    window_event_listener(ev::pagehide, move |_| save());
    window_event_listener_untyped("visibilitychange", move |_| save());
    window_event_listener(ev::storage, move |event| {
        if let Some(other) =
            (!is_per_tab && event.key().is_none_or(|changed| changed == key)).then(|| read(false)).flatten()
        {
            written.set_value(other.clone());
            value.set(other);
        }
    });
    value
}
