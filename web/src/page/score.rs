//! The score view: how natural the text is as typed and as corrected, and where it surprises.

use crate::downloads::Pack;
use crate::job::Job;
use crate::marked::{Canvas, Marked, Pane};
use crate::review::Review;
use crate::wording::{self, Phrase, t};
use crate::{HAITIAN, Page, View, workers};
use kreyon_shared::language::{Score, SentenceScore, Surprise};
use kreyon_web::Scores;
use leptos::prelude::*;

/// The bits from which a word has each class. `docs/page.md` has the source of these figures and the next.
const LEVELS: [(f64, &str, Phrase); 3] = [
    (21.0, "level-1", wording::UNCOMMON),
    (27.0, "level-2", wording::SURPRISING),
    (37.0, "level-3", wording::VERY_SURPRISING),
];
/// The bits per character up to which each reading holds.
const READINGS: [(f64, Phrase); 3] =
    [(2.55, wording::LIKE_PROSE), (3.25, wording::LESS_NATURAL), (f64::INFINITY, wording::UNLIKE_PROSE)];
const WORST_SENTENCES: usize = 3;

/// The typed text and, if it is Haitian, its correction.
pub type Scoring = Job<Vec<String>, Scores>;

pub fn start(page: Page, language: Memo<String>, review: Review) -> Scoring {
    let wanted = move || {
        let is_wanted = page.shown.get() == View::Score && !page.is_blank.get() && !review.job.is_working();
        is_wanted.then(|| {
            [page.text.get()].into_iter().chain(review.result().filter(|_| *language.read() == HAITIAN)).collect()
        })
    };
    let job =
        Job::start(page, workers::SCORING, move || workers::neural_builds(page.downloads.may_use(Pack::Gpu)), wanted);
    Effect::new(move || _ = page.is_blank.get().then(|| job.answered.set(None)));
    job
}

pub fn view(page: Page, job: Scoring) -> impl IntoView {
    let latest = Memo::new(move |_| job.answered.get().filter(|_| !page.is_blank.get()));
    let is_shipped = move || page.models.own(Pack::Scoring).is_none();
    let figure = move |index: usize, name: Phrase, id: &'static str| {
        let surprise = Memo::new(move |_| latest.read().as_ref()?.1.texts.get(index).map(Score::surprise));
        let bits = move || surprise.get()?.bits_per_char();
        let reading =
            move || bits().filter(|_| is_shipped()).and_then(|bits| READINGS.iter().find(|reading| bits <= reading.0));
        view! {
            <div hidden=move || index != 0 && page.models.scoring_language() != HAITIAN>
                <dt>{t(name)}</dt>
                <dd class="figure" data-testid=id>{move || surprise.get()?.perplexity().map(Surprise::show_perplexity)}</dd>
                <dd data-testid="reading">{move || reading().map(|reading| reading.1.get())}</dd>
                <dd class="hint" data-testid="bits">{move || bits().map(per_character)}</dd>
            </div>
        }
    };
    let canvas = Canvas::new(
        Memo::new(move |_| {
            latest.read().as_ref().map(|(texts, scores)| by_word(&texts[0], &scores.texts[0])).unwrap_or_default()
        }),
        false,
    );
    let pane = Pane {
        id: "words",
        heading: wording::WORD_BY_WORD,
        class: "result short",
        language: Signal::derive(move || page.models.scoring_language()),
        is_busy: false.into(),
        on_tap: Callback::new(drop),
    };
    let worst = move || {
        let latest = latest.read();
        let (texts, scores) = latest.as_ref().filter(|(_, scores)| scores.texts[0].sentences.len() > 1)?;
        let item = |(bits, sentence): (f64, &SentenceScore)| {
            view! { <li><span lang=wording::language_tag(&scores.language).to_owned()>{texts[0][sentence.span()].to_owned()}</span> " " <small>{per_character(bits)}</small></li> }
        };
        let items = least_natural(&scores.texts[0]).into_iter().map(item).collect_view();
        Some(view! { <h2>{t(wording::LEAST_NATURAL)}</h2> <ol class="worst" data-testid="worst">{items}</ol> })
    };
    view! {
        <h2>{t(wording::PERPLEXITY)}</h2>
        <dl class="scores" aria-busy=move || (!page.is_blank.get() && !job.is_current()).to_string()>
            {figure(0, wording::AS_TYPED, "output")} {figure(1, wording::CORRECTED, "corrected")}
        </dl>
        <Show when=is_shipped>{page.downloads.offer(Pack::Scoring, wording::NEEDS_MODEL)}</Show>
        {job.status(Pack::Scoring)}
        <p class="hint">{t(wording::ABOUT_PERPLEXITY)}</p>
        <div hidden=move || latest.read().is_none()>
            {canvas.view(pane)}
            <p class="legend" data-testid="legend">{LEVELS.map(|(_, class, name)| view! { <span class=class>{t(name)}</span> })}</p>
            {worst}
            <p class="hint" data-testid="engine">{move || latest.read().as_ref().map(|latest| wording::engine(latest.1.on_gpu))}</p>
        </div>
    }
}

fn per_character(bits: f64) -> String {
    format!("{bits:.2} {}", wording::BITS_PER_CHAR.get())
}

fn by_word(text: &str, score: &Score) -> Marked {
    let words = score.sentences.iter().flat_map(|sentence| &sentence.words);
    let spans = words
        .filter_map(|word| Some((word.span.clone(), LEVELS.iter().rfind(|level| word.surprise.bits >= level.0)?.1)));
    Marked { text: text.to_owned(), spans: spans.collect() }
}

fn least_natural(score: &Score) -> Vec<(f64, &SentenceScore)> {
    let mut scored: Vec<_> =
        score.sentences.iter().filter_map(|sentence| Some((sentence.surprise().bits_per_char()?, sentence))).collect();
    // A heading or a list's number has few letters to spread its bits over.
    scored.sort_by(|a, b| (b.1.words.len() > 2).cmp(&(a.1.words.len() > 2)).then(b.0.total_cmp(&a.0)));
    scored.truncate(WORST_SENTENCES.min(scored.len() / 2));
    scored
}
