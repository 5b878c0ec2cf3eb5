//! All the page's words, in Haitian.

use kreyon_shared::spelling::Reason;

pub const SPELL: &str = "Òtograf";
pub const SCORE: &str = "Nòt";
pub const TRANSLATE: &str = "Tradui";
pub const YOUR_TEXT: &str = "Tèks ou a";
pub const EXAMPLE: &str = "Eske map jwenn ed pou lekol la";
pub const PRIVACY: &str = "Tèks ou a pa janm kite aparèy ou a.";
pub const LOADING: &str = "N ap chaje modèl la…";
pub const FAILED: &str = "Sa pa mache. Tcheke koneksyon ou.";
pub const RETRY: &str = "Eseye ankò";

pub const RESULT: &str = "Nan òtograf ofisyèl la";
pub const CHANGED: &str = "korije";
pub const DOUBTFUL: &str = "pou verifye";
pub const AS_TYPED: &str = "Jan ou ekri l la";
pub const COPY: &str = "Kopye";
pub const COPIED: &str = "Li kopye.";
pub const NOT_COPIED: &str = "Li pa kopye. Seleksyone tèks la pou w kopye l.";

pub const PERPLEXITY: &str = "Pèpleksite";
pub const CORRECTED: &str = "Apre koreksyon";
pub const BITS_PER_CHAR: &str = "bit pa karaktè";
pub const ABOUT_PERPLEXITY: &str = "Plis chif la piti, se plis tèks la sanble ak kreyòl moun konn ekri.";

pub const TRANSLATION: &str = "Tradiksyon";
pub const HAITIAN: &str = "Kreyòl";
pub const LANGUAGES: [(&str, &str); 2] = [("eng", "Angle"), ("fra", "Franse")];
pub const OTHER_LANGUAGE: &str = "Lòt lang lan";
pub const SWAP: &str = "Chanje sans";
pub const ABOUT_TRANSLATION: &str =
    "Se yon machin ki tradui, li ka fè erè. Pou sante oswa lalwa, fè yon moun verifye l.";

/// What HTML calls a language.
pub fn language_tag(code: &str) -> &'static str {
    match code {
        "eng" => "en",
        "fra" => "fr",
        _ => "ht",
    }
}

pub fn engine(on_gpu: bool) -> &'static str {
    if on_gpu { "WebGPU" } else { "wasm SIMD" }
}

pub fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Accent => "Aksan fòs la ale sou è, ò ak à. Pa gen é an kreyòl.",
        Reason::Split => "Se plizyè mo: chak mo ekri apa.",
        Reason::Join => "Se yon sèl mo.",
        Reason::Hyphen => "Pa gen tirè la a.",
        Reason::Apostrophe => "Nou mete yon espas, pa yon apostwòf.",
        Reason::RForW => "Devan o, ò, on ak ou, nou ekri w.",
        Reason::Stretched => "Gen lèt ki repete.",
        Reason::Pressoir => "Se ansyen òtograf la.",
        Reason::French => "Se òtograf franse.",
        Reason::Typo => "Sa sanble yon erè tape.",
        Reason::Abbreviation => "Se yon abrevyasyon.",
    }
}
