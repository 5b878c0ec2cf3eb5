//! Translates many lines side by side.

use crate::workers::Workers;
use anyhow::Result;
use kreyon_shared::translation::{Sentence, Translator};

/// The lines that one core takes at a time.
const JOB_LINES: usize = 48;

/// The sentences of each line.
pub fn translate_lines(
    translator: &Translator,
    workers: &Workers,
    lines: &[&str],
    direction: usize,
    beam: usize,
) -> Result<Vec<Vec<Sentence>>> {
    let translate = |lines| pollster::block_on(translator.translate(lines, direction, beam));
    Ok(workers.map(lines.chunks(JOB_LINES).collect(), translate).into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}
