//! The score view: the perplexity of the text as typed, beside that of its correction.

use super::engine::Job;
use super::wording;
use kreyon_shared::language::Surprise;
use kreyon_web::Scores;
use leptos::prelude::*;

#[component]
pub fn Score(scores: Job<Vec<String>, Scores>, has_text: Signal<bool>) -> impl IntoView {
    let latest = move || scores.answered.get().filter(|_| has_text.get()).map(|(_, scores)| scores);
    let surprise = move |index: usize| latest()?.surprises.get(index).copied();
    let perplexity =
        move |index| surprise(index).as_ref().and_then(Surprise::perplexity).map(Surprise::show_perplexity);
    let bits = move |index| Some(format!("{:.3} {}", surprise(index)?.bits_per_char()?, wording::BITS_PER_CHAR));
    let engine = move || latest().map(|scores| wording::engine(scores.on_gpu));
    view! {
        <h2>{wording::PERPLEXITY}</h2>
        <dl class="scores" aria-busy=move || (has_text.get() && !scores.is_current()).to_string()>
            <div>
                <dt>{wording::AS_TYPED}</dt>
                <dd class="figure" data-testid="output">{move || perplexity(0)}</dd>
                <dd data-testid="bits">{move || bits(0)}</dd>
            </div>
            <div>
                <dt>{wording::CORRECTED}</dt>
                <dd class="figure" data-testid="corrected">{move || perplexity(1)}</dd>
                <dd>{move || bits(1)}</dd>
            </div>
        </dl>
        {scores.status()}
        <p>{wording::ABOUT_PERPLEXITY}</p>
        <p class="legend" data-testid="engine">{engine}</p>
    }
}
