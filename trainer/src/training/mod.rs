//! The one training loop: schedule, progress, validation, checkpoints and exact resume.

mod optimizer;
mod parameters;
mod schedule;

pub use schedule::Schedule;

use crate::files;
use crate::run::Run;
use crate::workers::Workers;
use anyhow::{Result, ensure};
use burn::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use kreyon_shared::container::{Kind, Stored};
use kreyon_shared::weights::{Weights, floats};
use optimizer::{Moments, Optimizer};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::time::Instant;

/// Steps between readings of the loss, each of which waits for the device.
const REPORT_EVERY: usize = 10;

/// A batch in parts, whose gradients are found side by side and then added in order.
pub struct Parts<Part> {
    pub parts: Vec<Part>,
    /// How many tokens it predicts.
    pub tokens: usize,
}

pub trait Task: Sync {
    /// Its first parameter is its embeddings.
    type Network: Module + Sync;
    type Part: Send;

    /// Identifies the settings and the data, so that a run never resumes with others.
    fn fingerprint(&self) -> [u8; 32];
    fn network(&self, device: &Device) -> Self::Network;
    /// The weights to start from, if they are not drawn at random.
    fn inherited(&self) -> Option<Weights> {
        None
    }
    /// Batch number `step`, which must depend on nothing else. Steps only ascend.
    fn batch(&mut self, step: usize) -> Parts<Self::Part>;
    /// Summed over the part's tokens.
    fn loss(&self, network: &Self::Network, part: Self::Part, device: &Device) -> Tensor<1>;
    /// Lower is better.
    fn validate(&self, network: &Self::Network, device: &Device) -> f64;
    fn model_file(&self, weights: Weights) -> Vec<u8>;
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    fingerprint: [u8; 32],
    history: Vec<Validation>,
    step: usize,
    tokens: usize,
    weights: Weights,
    moments: Vec<Moments>,
    /// The weights at the last validations, which the next model averages.
    recent: Vec<Weights>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Validation {
    step: usize,
    tokens: usize,
    training_loss: f32,
    validation_loss: f64,
}

impl Stored for Checkpoint {
    const KIND: Kind = Kind::Checkpoint;

    fn check(&self) -> Result<(), &'static str> {
        let fits = |weights: &Weights| weights.sizes().eq(self.moments.iter().map(Vec::len));
        if fits(&self.weights) && self.recent.iter().all(fits) {
            Ok(())
        } else {
            Err("the moments do not fit the weights")
        }
    }
}

pub fn fingerprint(inputs: impl Serialize) -> [u8; 32] {
    Sha256::digest(bincode::serde::encode_to_vec(inputs, bincode::config::standard()).expect("plain data")).into()
}

/// That of the run's checkpoint, if it has one.
pub fn stored_fingerprint(run: &Run) -> Result<Option<[u8; 32]>> {
    let checkpoint = run.checkpoint().exists().then(|| files::load::<Checkpoint>(&run.checkpoint())).transpose()?;
    Ok(checkpoint.map(|checkpoint| checkpoint.fingerprint))
}

/// They are drawn on the CPU, so that every device starts from the same.
pub fn first_weights(task: &impl Task, seed: u64) -> Weights {
    let cpu = Device::flex();
    cpu.seed(seed);
    task.inherited().unwrap_or_else(|| Weights::of(&task.network(&cpu)))
}

pub fn train<T: Task>(
    task: &mut T,
    schedule: &Schedule,
    seed: u64,
    run: &Run,
    device: &Device,
    stop_at: Option<usize>,
) -> Result<()> {
    let learning = device.clone().autodiff();
    let fingerprint = task.fingerprint();
    let workers = Workers::new(device)?;
    let mut optimizer = Optimizer::new(schedule);
    let (weights, first_step, mut tokens, mut history, mut recent) = if run.checkpoint().exists() {
        let checkpoint: Checkpoint = files::load(&run.checkpoint())?;
        ensure!(
            checkpoint.fingerprint == fingerprint,
            "{} was trained with another recipe or other data; give a new folder with --run",
            run.0.display()
        );
        eprintln!("resuming after step {}", checkpoint.step);
        optimizer.restore(checkpoint.moments, checkpoint.step, device);
        (checkpoint.weights, checkpoint.step, checkpoint.tokens, checkpoint.history, checkpoint.recent)
    } else {
        (first_weights(task, seed), 0, 0, Vec::new(), Vec::new())
    };
    let mut network = weights.load_into(task.network(&learning), &learning)?;
    eprintln!("{} parameters", network.num_params());

    let last_step = stop_at.unwrap_or(usize::MAX).min(schedule.steps);
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg} ({eta} left)")?;
    let bar = ProgressBar::new(schedule.steps as u64).with_style(style).with_position(first_step as u64);
    let mut timed_from = (tokens, Instant::now());
    for step in first_step..last_step {
        // Dropout then depends on the step alone, not on where the run began.
        learning.seed(seed.wrapping_mul(1 << 32).wrapping_add(step as u64 + 1));
        let batch = task.batch(step);
        ensure!(!batch.parts.is_empty(), "no row of batch {step} is usable: the sides differ in length or in numbers");
        let learn = |part| {
            let network = parameters::detached(network.clone());
            let loss = task.loss(&network, part, &learning) / batch.tokens.max(1) as f32;
            let gradients = parameters::gradients(&network, loss.backward());
            (loss.inner(), gradients)
        };
        let (losses, gradients): (Vec<_>, Vec<_>) = workers.map(batch.parts, learn).into_iter().unzip();
        network = optimizer.step(network, gradients, schedule.learning_rate(step), &workers);
        tokens += batch.tokens;
        bar.inc(1);

        let done = step + 1;
        let validates = done.is_multiple_of(schedule.validate_every) || done == schedule.steps;
        let saves = validates || done == last_step;
        if !saves && !done.is_multiple_of(REPORT_EVERY) {
            continue;
        }
        let training_loss = floats(Tensor::cat(losses, 0).sum())[0];
        bar.set_message(format!("loss {training_loss:.3}"));
        let weights = saves.then(|| Weights::of(&network));
        ensure!(
            training_loss.is_finite() && weights.iter().all(Weights::is_finite),
            "the loss is no longer a number at step {done}; the last checkpoint is kept; try a lower `learning_rate`"
        );
        let Some(weights) = weights else { continue };

        if validates {
            let pace = (tokens - timed_from.0) as f64 / timed_from.1.elapsed().as_secs_f64();
            recent.push(weights.clone());
            let mean = Weights::mean(&recent);
            recent.drain(..(recent.len() + 1).saturating_sub(schedule.average));
            let validation_loss = task.validate(&mean.clone().load_into(network.valid(), device)?, device);
            bar.suspend(|| {
                eprintln!("step {done}: loss {training_loss:.3}, validation {validation_loss:.4}, {pace:.0} tokens/s")
            });
            if history.iter().all(|earlier| validation_loss < earlier.validation_loss) {
                files::write_atomically(&run.model(), &task.model_file(mean))?;
            }
            history.push(Validation { step: done, tokens, training_loss, validation_loss });
            write_log(run, &history)?;
        }
        let (history, recent, moments) = (history.clone(), recent.clone(), optimizer.moments());
        let checkpoint = Checkpoint { fingerprint, history, step: done, tokens, weights, moments, recent };
        files::write_atomically(&run.checkpoint(), &checkpoint.to_bytes())?;
        timed_from = (tokens, Instant::now());
    }
    bar.finish_and_clear();
    Ok(())
}

fn write_log(run: &Run, history: &[Validation]) -> Result<()> {
    let mut log = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    history.iter().try_for_each(|validation| log.serialize(validation))?;
    files::write_atomically(&run.log(), &log.into_inner()?)
}
