//! Packs sentences side by side into rows of one length, so that little is padding.

use crate::ngram::BOUNDARY;
use burn::prelude::*;

/// A stretch of one sentence that fits a row. Position `i` predicts token `i`, and the position
/// after the last token predicts the sentence's end.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub sentence: usize,
    /// Positions before `scored.start` are only context.
    pub start: usize,
    pub scored: std::ops::Range<usize>,
}

impl Window {
    fn length(&self) -> usize {
        self.scored.end - self.start
    }
}

pub type Row = Vec<Window>;

/// Fills rows of `context` positions by best fit. A longer sentence becomes overlapping windows.
pub fn pack(sentences: &[impl AsRef<[u32]>], context: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut rows_by_room: Vec<Vec<usize>> = vec![Vec::new(); context + 1];
    for (sentence, tokens) in sentences.iter().enumerate() {
        let positions = tokens.as_ref().len() + 1;
        let mut done = 0;
        while done < positions {
            let start = done.saturating_sub(context / 4);
            let window = Window { sentence, start, scored: done..positions.min(start + context) };
            done = window.scored.end;
            let fit = (window.length()..context).find_map(|room| Some((room, rows_by_room[room].pop()?)));
            let (room, row) = fit.unwrap_or_else(|| {
                rows.push(Row::new());
                (context, rows.len() - 1)
            });
            rows_by_room[room - window.length()].push(row);
            rows[row].push(window);
        }
    }
    rows
}

/// Rows as tensors, each `[rows, length]`.
pub struct Batch {
    pub inputs: Tensor<2, Int>,
    pub targets: Tensor<2, Int>,
    /// How many earlier positions of the row belong to the same window.
    pub reach: Tensor<2>,
    /// 1 where a target counts, and 0 for context and padding.
    pub scored: Tensor<2>,
}

/// The positions that the fullest of `rows` uses.
pub fn longest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.iter().map(Window::length).sum()).max().unwrap_or(0)
}

/// Each window of `rows`, with the flat index of its first scored position.
pub fn placed(rows: &[Row], length: usize) -> impl Iterator<Item = (usize, &Window)> {
    rows.iter().enumerate().flat_map(move |(index, row)| {
        row.iter().scan(index * length, |end, window| {
            *end += window.length();
            Some((*end - window.scored.len(), window))
        })
    })
}

impl Batch {
    pub fn new(sentences: &[impl AsRef<[u32]>], rows: &[Row], length: usize, device: &Device) -> Self {
        let size = rows.len() * length;
        let (mut inputs, mut targets) = (vec![0i32; size], vec![0i32; size]);
        let (mut reach, mut scored) = (vec![0f32; size], vec![0f32; size]);
        for (first_scored, window) in placed(rows, length) {
            let tokens = sentences[window.sentence].as_ref();
            let token = |position: usize| tokens.get(position).copied().unwrap_or(BOUNDARY) as i32;
            for position in window.start..window.scored.end {
                let at = first_scored + position - window.scored.start;
                inputs[at] = position.checked_sub(1).map_or(BOUNDARY as i32, token);
                targets[at] = token(position);
                reach[at] = (position - window.start) as f32;
                scored[at] = f32::from(window.scored.contains(&position));
            }
        }
        let shape = [rows.len(), length];
        Self {
            inputs: Tensor::from_data(TensorData::new(inputs, shape), device),
            targets: Tensor::from_data(TensorData::new(targets, shape), device),
            reach: Tensor::from_data(TensorData::new(reach, shape), device),
            scored: Tensor::from_data(TensorData::new(scored, shape), device),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_is_scored_once_and_rows_fit() {
        let sentences: Vec<Vec<u32>> = [0, 3, 7, 8, 40, 2, 5].map(|length| vec![1; length]).into();
        let rows = pack(&sentences, 8);
        assert_eq!(longest(&rows), 8);
        let mut times: Vec<Vec<u32>> = sentences.iter().map(|tokens| vec![0; tokens.len() + 1]).collect();
        for window in rows.iter().flatten() {
            window.scored.clone().for_each(|position| times[window.sentence][position] += 1);
        }
        assert!(times.iter().flatten().all(|&count| count == 1));
    }
}
