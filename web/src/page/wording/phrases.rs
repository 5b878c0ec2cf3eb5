//! All the page's words, in Haitian, English and French.

use super::Phrase;
use kreyon_shared::spelling::Reason;

pub const SPELL: Phrase = Phrase(["Òtograf", "Spelling", "Orthographe"]);
pub const SCORE: Phrase = Phrase(["Nòt", "Score", "Score"]);
pub const TRANSLATE: Phrase = Phrase(["Tradui", "Translate", "Traduire"]);
pub const YOUR_TEXT: Phrase = Phrase(["Tèks ou a", "Your text", "Votre texte"]);
pub const PLACEHOLDER: Phrase =
    Phrase(["Ekri oswa kole tèks ou a la.", "Type or paste your text here.", "Écrivez ou collez votre texte ici."]);
pub const EXAMPLES: Phrase = Phrase(["Egzanp", "Examples", "Exemples"]);
pub const PRIVACY: Phrase = Phrase([
    "Tèks ou a pa janm kite aparèy ou a.",
    "Your text never leaves your device.",
    "Votre texte ne quitte jamais votre appareil.",
]);
pub const FAILED: Phrase = Phrase([
    "Sa pa mache. Tcheke koneksyon ou.",
    "That did not work. Check your connection.",
    "Cela a échoué. Vérifiez votre connexion.",
]);
pub const RETRY: Phrase = Phrase(["Eseye ankò", "Try again", "Réessayer"]);
pub const CLOSE: Phrase = Phrase(["Fèmen", "Close", "Fermer"]);
pub const CANCEL: Phrase = Phrase(["Anile", "Cancel", "Annuler"]);
pub const REMOVE: Phrase = Phrase(["Retire", "Remove", "Retirer"]);
pub const COPY: Phrase = Phrase(["Kopye", "Copy", "Copier"]);
pub const COPIED: Phrase = Phrase(["Li kopye.", "Copied.", "Copié."]);
pub const NOT_COPIED: Phrase = Phrase([
    "Li pa kopye. Seleksyone tèks la pou w kopye l.",
    "Not copied. Select the text to copy it.",
    "Non copié. Sélectionnez le texte pour le copier.",
]);
pub const SHARE: Phrase = Phrase(["Pataje", "Share", "Partager"]);
pub const DOWNLOAD: Phrase = Phrase(["Telechaje", "Download", "Télécharger"]);

pub const RESULT: Phrase = Phrase(["Nan òtograf ofisyèl la", "In the official spelling", "En orthographe officielle"]);
pub const CHANGED: Phrase = Phrase(["korije", "corrected", "corrigé"]);
pub const DOUBTFUL: Phrase = Phrase(["pou verifye", "to check", "à vérifier"]);
pub const UNKNOWN: Phrase = Phrase(["enkoni", "unknown", "inconnu"]);
pub const SETTLED: Phrase = Phrase(["verifye", "reviewed", "revu"]);
pub const REVIEW: Phrase = Phrase(["Verifye yon mo", "Review a word", "Revoir un mot"]);
pub const PREVIOUS: Phrase = Phrase(["Anvan", "Previous", "Précédent"]);
pub const NEXT: Phrase = Phrase(["Apre", "Next", "Suivant"]);
pub const KEEP: Phrase = Phrase(["Kenbe", "Keep", "Garder"]);
pub const ACCEPT: Phrase = Phrase(["Aksepte", "Accept", "Accepter"]);
pub const ACCEPT_ALL: Phrase = Phrase(["Aksepte tout", "Accept all", "Tout accepter"]);
pub const UNDO: Phrase = Phrase(["Defèt", "Undo", "Annuler"]);
pub const IGNORE: Phrase = Phrase(["Inyore", "Ignore", "Ignorer"]);
pub const ADD_WORD: Phrase = Phrase(["Mete nan diksyonè m", "Add to my dictionary", "Ajouter à mon dictionnaire"]);
pub const CHECK_IGNORED: Phrase =
    Phrase(["Tcheke mo ou te inyore yo", "Check ignored words", "Vérifier les mots ignorés"]);
pub const SHORTCUTS: Phrase = Phrase([
    "Alt ↓ apre · Alt ↑ anvan · Alt ↵ aksepte · Alt ⇧ ↵ aksepte tout",
    "Alt ↓ next · Alt ↑ previous · Alt ↵ accept · Alt ⇧ ↵ accept all",
    "Alt ↓ suivant · Alt ↑ précédent · Alt ↵ accepter · Alt ⇧ ↵ tout accepter",
]);

pub const PERPLEXITY: Phrase = Phrase(["Pèpleksite", "Perplexity", "Perplexité"]);
pub const AS_TYPED: Phrase = Phrase(["Jan ou ekri l la", "As typed", "Tel quel"]);
pub const CORRECTED: Phrase = Phrase(["Apre koreksyon", "After correction", "Après correction"]);
pub const BITS_PER_CHAR: Phrase = Phrase(["bit pa karaktè", "bits per character", "bits par caractère"]);
pub const ABOUT_PERPLEXITY: Phrase = Phrase([
    "Plis chif la piti, se plis tèks la sanble ak sa moun konn ekri. Sa pa vle di li kòrèk.",
    "The lower the figure, the more the text is like what people write. That does not make it right.",
    "Plus le chiffre est bas, plus le texte ressemble à ce qui s’écrit. Il n’est pas correct pour autant.",
]);
pub const LIKE_PROSE: Phrase = Phrase([
    "Natirèl tankou yon tèks ki byen revize.",
    "As natural as edited prose.",
    "Aussi naturel qu’un texte relu.",
]);
pub const LESS_NATURAL: Phrase = Phrase([
    "Mwens natirèl pase pifò tèks ki revize.",
    "Less natural than most edited prose.",
    "Moins naturel que la plupart des textes relus.",
]);
pub const UNLIKE_PROSE: Phrase =
    Phrase(["Li pa sanble ak yon tèks ki revize.", "Unlike edited prose.", "Loin d’un texte relu."]);
pub const WORD_BY_WORD: Phrase = Phrase(["Mo pa mo", "Word by word", "Mot par mot"]);
pub const UNCOMMON: Phrase = Phrase(["pa kouran", "uncommon", "peu courant"]);
pub const SURPRISING: Phrase = Phrase(["etonan", "surprising", "surprenant"]);
pub const VERY_SURPRISING: Phrase = Phrase(["etonan anpil", "very surprising", "très surprenant"]);
pub const LEAST_NATURAL: Phrase =
    Phrase(["Fraz ki mwens natirèl yo", "The least natural sentences", "Les phrases les moins naturelles"]);

pub const TRANSLATION: Phrase = Phrase(["Tradiksyon", "Translation", "Traduction"]);
pub const FROM: Phrase = Phrase(["Lang tèks la", "Translate from", "Langue du texte"]);
pub const TO: Phrase = Phrase(["Lang tradiksyon an", "Translate to", "Langue de la traduction"]);
pub const SWAP: Phrase = Phrase(["Envèse lang yo", "Swap languages", "Inverser les langues"]);
pub const OTHER_TEXT: Phrase = Phrase(["Tounen nan lòt tèks la", "Back to the other text", "Revenir à l’autre texte"]);
pub const CORRECTED_SOURCE: Phrase =
    Phrase(["Tèks ou a apre koreksyon", "Your text, corrected", "Votre texte, corrigé"]);
pub const TAP_A_WORD: Phrase = Phrase(["Peze oswa ekri yon mo", "Tap or type a word", "Touchez ou tapez un mot"]);
pub const LOOK_UP: Phrase = Phrase(["Chèche", "Look up", "Chercher"]);
pub const NO_ENTRY: Phrase =
    Phrase(["Mo sa a pa nan leksik la.", "This word is not in the lexicon.", "Ce mot n’est pas dans le lexique."]);
pub const ABOUT_TRANSLATION: Phrase = Phrase([
    "Se yon machin ki tradui, li ka fè erè. Pou sante oswa lalwa, fè yon moun verifye l.",
    "A machine translated this, and it can be wrong. For health or law, have a person check it.",
    "Une machine a traduit, et elle peut se tromper. En santé ou en droit, faites relire par une personne.",
]);

pub const FILES: Phrase = Phrase(["Fichye", "Files", "Fichiers"]);
pub const OPEN_FILE: Phrase = Phrase(["Louvri fichye", "Open a file", "Un fichier…"]);
pub const WORKING: Phrase = Phrase(["N ap travay…", "Working…", "En cours…"]);
pub const WHICH_COLUMNS: Phrase = Phrase(["Ki kolòn?", "Which columns?", "Quelles colonnes ?"]);
pub const HAS_HEADER: Phrase =
    Phrase(["Premye liy lan se tit yo", "The first row is a header", "La première ligne est un en-tête"]);
pub const GO_ON: Phrase = Phrase(["Kontinye", "Go on", "Continuer"]);
pub const CORRECTIONS_MADE: Phrase = Phrase(["Koreksyon:", "Corrections:", "Corrections :"]);
pub const DOUBTFUL_SENTENCES: Phrase = Phrase(["Fraz pou verifye:", "Doubtful sentences:", "Phrases douteuses :"]);
pub const OTHER_FORMAT: Phrase = Phrase([
    "Kreyon louvri .txt, .md, .srt, .csv ak .docx sèlman.",
    "Kreyon opens only .txt, .md, .srt, .csv and .docx.",
    "Kreyon n’ouvre que les .txt, .md, .srt, .csv et .docx.",
]);
pub const TOO_LARGE: Phrase = Phrase(["Fichye a twò gwo.", "The file is too large.", "Le fichier est trop gros."]);
pub const BAD_FILE: Phrase =
    Phrase(["Nou pa ka li fichye sa a.", "This file cannot be read.", "Ce fichier est illisible."]);
pub const NOT_UTF8: Phrase = Phrase([
    "Fichye sa a pa an UTF-8. Ka gen yon ansyen pwogram Windows ki te anrejistre l.",
    "This file is not in UTF-8. An older Windows program may have saved it.",
    "Ce fichier n’est pas en UTF-8. Il vient peut-être d’un ancien programme Windows.",
]);
pub const READ_AS_LEGACY: Phrase =
    Phrase(["Li l kòm Windows-1252", "Read it as Windows-1252", "Le lire en Windows-1252"]);

pub const OFFLINE: Phrase = Phrase(["San entènèt", "Download for offline", "Télécharger pour le hors-ligne"]);
pub const ON_DEVICE: Phrase = Phrase(["sou aparèy la", "on this device", "sur cet appareil"]);
pub const DOWNLOADING: Phrase = Phrase(["N ap telechaje…", "Downloading…", "Téléchargement…"]);
pub const STOP: Phrase = Phrase(["Kanpe", "Stop", "Arrêter"]);
pub const NEEDS_MODEL: Phrase = Phrase([
    "Premye fwa a, fòk nou telechaje yon modèl. Apre sa, li mache san entènèt.",
    "The first use downloads a model. After that it works offline.",
    "La première utilisation télécharge un modèle. Ensuite, il fonctionne hors ligne.",
]);
pub const GPU: Phrase = Phrase(["WebGPU, pou tèks ki long", "WebGPU, for long texts", "WebGPU, pour les longs textes"]);
pub const GPU_IS_FASTER: Phrase = Phrase([
    "WebGPU ka fè yon tèks ki long al pi vit.",
    "WebGPU may speed up a long text.",
    "WebGPU peut accélérer un long texte.",
]);
pub const NEW_VERSION: Phrase = Phrase([
    "Gen yon nouvo vèsyon Kreyon.",
    "There is a new version of Kreyon.",
    "Une nouvelle version de Kreyon est disponible.",
]);
pub const RESTART: Phrase = Phrase(["Louvri l kounye a", "Open it now", "L’ouvrir maintenant"]);
pub const NOT_OFFLINE: Phrase = Phrase([
    "Navigatè a pa ka kenbe fichye Kreyon yo: memwa li plen oswa li bloke. W ap bezwen entènèt pou w louvri l ankò.",
    "The browser cannot keep Kreyon’s files: its storage is full or blocked. You will need a connection next time.",
    "Le navigateur ne peut pas garder les fichiers de Kreyon : son stockage est plein ou bloqué. Il faudra une connexion la prochaine fois.",
]);
pub const NOT_SAVED: Phrase = Phrase([
    "Travay ou pa anrejistre: memwa navigatè a plen oswa li bloke. Kopye tèks ou a anvan ou fèmen paj la.",
    "Your work is not saved: the browser’s storage is full or blocked. Copy your text before you close the page.",
    "Votre travail n’est pas enregistré : le stockage du navigateur est plein ou bloqué. Copiez votre texte avant de fermer la page.",
]);
pub const UNREADABLE: Phrase = Phrase([
    "Sa ki te anrejistre a soti nan yon vèsyon ki pi nouvo, oswa li abime. Nou pa touche l, kidonk sa ou ekri kounye a p ap anrejistre.",
    "What was saved is from a newer version, or damaged. It is left untouched, so what you type now is not saved.",
    "Ce qui était enregistré vient d’une version plus récente, ou est abîmé. Rien n’y est changé : ce que vous écrivez n’est donc pas enregistré.",
]);

pub const SETTINGS: Phrase = Phrase(["Reglaj", "Settings", "Réglages"]);
pub const INTERFACE: Phrase = Phrase(["Lang paj la", "The page’s language", "Langue de la page"]);
pub const STYLE: Phrase = Phrase(["Estil", "Style", "Style"]);
pub const ABOUT_STYLE: Phrase =
    Phrase(["Sa yo se chwa, yo pa fot.", "These are choices, not errors.", "Ce sont des choix, non des fautes."]);
pub const LONG_PRONOUNS: Phrase = Phrase(["Pwonon long", "Long pronouns", "Pronoms longs"]);
pub const SENTENCE_CAPITALS: Phrase =
    Phrase(["Majiskil nan kòmansman fraz", "Sentence capitals", "Majuscule en début de phrase"]);
pub const PLACE_NAMES: Phrase = Phrase(["Non kote yo an kreyòl", "Place names in Haitian", "Noms de lieux en créole"]);
pub const DICTIONARY: Phrase = Phrase(["Diksyonè mwen", "My dictionary", "Mon dictionnaire"]);
pub const ABOUT_DICTIONARY: Phrase =
    Phrase(["Mo ou pa vle Kreyon chanje", "Words that Kreyon never changes", "Les mots que Kreyon ne change jamais"]);
pub const NEW_WORD: Phrase = Phrase(["Yon nouvo mo", "A new word", "Un nouveau mot"]);
pub const ADD: Phrase = Phrase(["Ajoute", "Add", "Ajouter"]);
pub const IMPORT: Phrase = Phrase(["Enpòte", "Import", "Importer"]);
pub const EXPORT: Phrase = Phrase(["Ekspòte", "Export", "Exporter"]);
pub const BAD_LIST: Phrase = Phrase([
    "Lis la dwe yon tèks UTF-8 ki pa depase 1 MB, ak yon mo sou chak liy.",
    "The list must be UTF-8 text of at most 1 MB, with one word a line.",
    "La liste doit être un texte UTF-8 de 1 Mo au plus, avec un mot par ligne.",
]);
pub const RESEARCHERS: Phrase = Phrase(["Pou chèchè", "For researchers", "Pour la recherche"]);
pub const ABOUT_MODELS: Phrase = Phrase([
    "Sèvi ak yon modèl «kreyon export» fè, nan nenpòt lang, jiskaske ou fèmen paj la.",
    "Use a model from “kreyon export”, of any language, until you close the page.",
    "Utilisez un modèle de « kreyon export », de toute langue, jusqu’à la fermeture de la page.",
]);
pub const OPEN_MODEL: Phrase = Phrase(["Louvri yon modèl", "Open a model", "Ouvrir un modèle"]);
pub const OWN_MODEL: Phrase = Phrase(["Modèl pa ou:", "Your own model:", "Votre modèle :"]);
pub const BAD_MODEL: Phrase =
    Phrase(["Nou pa ka sèvi ak modèl sa a.", "This model cannot be used.", "Ce modèle est inutilisable."]);
pub const YOUR_DATA: Phrase = Phrase(["Done ou yo", "Your data", "Vos données"]);
pub const CLEAR: Phrase = Phrase([
    "Efase tèks, diksyonè ak reglaj",
    "Clear text, dictionary and settings",
    "Effacer texte, dictionnaire et réglages",
]);
pub const REALLY_CLEAR: Phrase = Phrase([
    "Efase tèks ou, diksyonè ou ak reglaj ou yo nèt?",
    "Clear your text, dictionary and settings for good?",
    "Effacer définitivement votre texte, votre dictionnaire et vos réglages ?",
]);
pub const CREDITS: Phrase =
    Phrase(["Sous ak lisans modèl yo", "The models’ sources and licences", "Sources et licences des modèles"]);

/// A rule and an example of it. An unknown word has no reason.
pub fn rule(reason: Option<Reason>) -> (Phrase, &'static str) {
    match reason {
        Some(Reason::Accent) => (
            Phrase([
                "Aksan fòs la ale sou è, ò ak à. Pa gen é an kreyòl.",
                "The grave accent marks è, ò and à. Haitian has no é.",
                "L’accent grave marque è, ò et à. Le créole n’a pas de é.",
            ]),
            "lekol → lekòl",
        ),
        Some(Reason::Split) => (
            Phrase([
                "Se plizyè mo: chak mo ekri apa.",
                "These are several words, and each is written apart.",
                "Ce sont plusieurs mots, et chacun s’écrit à part.",
            ]),
            "poum → pou m",
        ),
        Some(Reason::Join) => {
            (Phrase(["Se yon sèl mo.", "This is one word.", "C’est un seul mot."]), "tan pri → tanpri")
        }
        Some(Reason::Hyphen) => (
            Phrase([
                "Pa gen tirè devan yon pwonon oswa yon atik, ni anndan yon mo.",
                "No hyphen stands before a pronoun or an article, or inside a word.",
                "Pas de trait d’union devant un pronom ou un article, ni dans un mot.",
            ]),
            "papa-l → papa l",
        ),
        Some(Reason::Apostrophe) => (
            Phrase([
                "Nou mete yon espas, pa yon apostwòf.",
                "A short form takes a space, not an apostrophe.",
                "Une forme courte prend une espace, non une apostrophe.",
            ]),
            "m'ap → m ap",
        ),
        Some(Reason::RForW) => (
            Phrase([
                "Devan o, ò, on ak ou, nou ekri w, nou pa ekri r.",
                "Before o, ò, on and ou, write w and not r.",
                "Devant o, ò, on et ou, on écrit w et non r.",
            ]),
            "gro → gwo",
        ),
        Some(Reason::Stretched) => (
            Phrase(["Chak son ekri yon sèl fwa.", "Each sound is written once.", "Chaque son s’écrit une seule fois."]),
            "anpiiil → anpil",
        ),
        Some(Reason::Pressoir) => (
            Phrase([
                "Se ansyen òtograf la, sa ki te la anvan 1979.",
                "This is the older spelling, from before 1979.",
                "C’est l’ancienne orthographe, d’avant 1979.",
            ]),
            "rinmin → renmen",
        ),
        Some(Reason::French) => (
            Phrase([
                "Se òtograf franse. An kreyòl, nou ekri jan nou pale.",
                "This is French spelling. Haitian is written as it sounds.",
                "C’est l’orthographe française. Le créole s’écrit comme il se dit.",
            ]),
            "besoin → bezwen",
        ),
        Some(Reason::Typo) => (
            Phrase([
                "Sa sanble yon erè tape.",
                "This looks like a slip of the finger.",
                "Cela ressemble à une faute de frappe.",
            ]),
            "kontna → kontan",
        ),
        Some(Reason::Abbreviation) => (
            Phrase([
                "Se yon abrevyasyon: nou ekri tout mo a.",
                "This is an abbreviation, which is written out.",
                "C’est une abréviation, qui s’écrit en entier.",
            ]),
            "mw → mwen",
        ),
        Some(Reason::Capital) => (
            Phrase([
                "Ou mande yon majiskil nan kòmansman chak fraz.",
                "You asked for a capital at the start of each sentence.",
                "Vous avez demandé une majuscule en début de phrase.",
            ]),
            "li → Li",
        ),
        Some(Reason::LongPronoun) => (
            Phrase([
                "Ou mande pwonon long yo.",
                "You asked for long pronouns.",
                "Vous avez demandé les pronoms longs.",
            ]),
            "m ap → mwen ap",
        ),
        Some(Reason::Place) => (
            Phrase([
                "Ou mande non kote yo an kreyòl.",
                "You asked for place names in Haitian spelling.",
                "Vous avez demandé les noms de lieux en créole.",
            ]),
            "Jacmel → Jakmèl",
        ),
        None => (
            Phrase(["Kreyon pa konnen mo sa a.", "Kreyon does not know this word.", "Kreyon ne connaît pas ce mot."]),
            "",
        ),
    }
}

pub fn part_of_speech(code: &str) -> Phrase {
    match code {
        "noun" => Phrase(["non", "noun", "nom"]),
        "verb" => Phrase(["vèb", "verb", "verbe"]),
        "adj" => Phrase(["adjektif", "adjective", "adjectif"]),
        "adv" => Phrase(["advèb", "adverb", "adverbe"]),
        "pron" => Phrase(["pwonon", "pronoun", "pronom"]),
        "det" => Phrase(["detèminan", "determiner", "déterminant"]),
        "prep" => Phrase(["prepozisyon", "preposition", "préposition"]),
        "conj" => Phrase(["konjonksyon", "conjunction", "conjonction"]),
        "num" => Phrase(["nonb", "number", "nombre"]),
        "intj" => Phrase(["entèjeksyon", "interjection", "interjection"]),
        "part" => Phrase(["patikil", "particle", "particule"]),
        _ => Phrase(["non pwòp", "name", "nom propre"]),
    }
}

/// A language without a name here goes by its code.
pub fn language_name(code: &str) -> String {
    match code {
        "hat" => Phrase(["Kreyòl", "Haitian", "Créole"]).get(),
        "eng" => Phrase(["Angle", "English", "Anglais"]).get(),
        "fra" => Phrase(["Franse", "French", "Français"]).get(),
        _ => code,
    }
    .to_owned()
}
