//! The one training loop: schedule, progress, validation, checkpoints and exact resume.

mod optimizer;

use crate::files;
use crate::recipe::Schedule;
use crate::run::Run;
use anyhow::{Result, ensure};
use burn::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use kreyon_shared::container::{Kind, Stored};
use kreyon_shared::language::weights::{Weights, floats};
use optimizer::{Moments, Optimizer};
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// Steps between readings of the loss, each of which waits for the device.
const REPORT_EVERY: usize = 10;

pub trait Task {
    type Network: Module;

    /// Identifies the settings and the data, so that a run never resumes with others.
    fn fingerprint(&self) -> [u8; 32];
    fn network(&self, device: &Device) -> Self::Network;
    /// The loss of batch number `step`, which must depend on nothing else. Steps only ascend.
    fn loss(&mut self, network: &Self::Network, step: usize, device: &Device) -> Tensor<1>;
    /// Lower is better.
    fn validate(&self, network: &Self::Network, device: &Device) -> f64;
    fn model_file(&self, weights: Weights) -> Vec<u8>;
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    fingerprint: [u8; 32],
    history: Vec<Validation>,
    step: usize,
    weights: Weights,
    moments: Vec<Moments>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Validation {
    step: usize,
    training_loss: f32,
    validation_loss: f64,
}

impl Stored for Checkpoint {
    const KIND: Kind = Kind::Checkpoint;

    fn check(&self) -> Result<(), &'static str> {
        if self.weights.sizes().eq(self.moments.iter().map(Vec::len)) {
            Ok(())
        } else {
            Err("the moments do not fit the weights")
        }
    }
}

/// A linear rise, then a linear fall to nothing.
fn learning_rate(schedule: &Schedule, step: usize) -> f64 {
    let rise = (step + 1) as f64 / schedule.warmup_steps.max(1) as f64;
    let fall = (schedule.steps - step) as f64 / schedule.steps.saturating_sub(schedule.warmup_steps).max(1) as f64;
    schedule.learning_rate * rise.min(fall).min(1.0)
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
    let mut optimizer = Optimizer::new(schedule.weight_decay);
    let (weights, first_step, mut history) = if run.checkpoint().exists() {
        let checkpoint: Checkpoint = files::load(&run.checkpoint())?;
        ensure!(
            checkpoint.fingerprint == fingerprint,
            "{} was trained with another recipe or other data; give a new folder with --run",
            run.0.display()
        );
        eprintln!("resuming after step {}", checkpoint.step);
        optimizer.restore(checkpoint.moments, checkpoint.step, device);
        (checkpoint.weights, checkpoint.step, checkpoint.history)
    } else {
        // Drawn on the CPU, so that every device starts from the same weights.
        let cpu = Device::flex();
        cpu.seed(seed);
        (Weights::of(&task.network(&cpu)), 0, Vec::new())
    };
    let mut network = weights.load_into(task.network(&learning), &learning)?;
    eprintln!("{} parameters", network.num_params());

    let last_step = stop_at.unwrap_or(usize::MAX).min(schedule.steps);
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg} ({eta} left)")?;
    let bar = ProgressBar::new(schedule.steps as u64).with_style(style).with_position(first_step as u64);
    let mut timed_from = (first_step, Instant::now());
    for step in first_step..last_step {
        // Dropout then depends on the step alone, not on where the run began.
        learning.seed(seed.wrapping_mul(1 << 32).wrapping_add(step as u64 + 1));
        let loss = task.loss(&network, step, &learning);
        network = optimizer.step(network, loss.backward(), learning_rate(schedule, step));
        bar.inc(1);

        let done = step + 1;
        let validates = done.is_multiple_of(schedule.validate_every) || done == schedule.steps;
        let saves = validates || done == last_step;
        if !saves && !done.is_multiple_of(REPORT_EVERY) {
            continue;
        }
        let training_loss = floats(loss)[0];
        bar.set_message(format!("loss {training_loss:.3}"));
        let weights = saves.then(|| Weights::of(&network));
        ensure!(
            training_loss.is_finite() && weights.iter().all(Weights::is_finite),
            "the loss is no longer a number at step {done}; the last checkpoint is kept; try a lower `learning_rate`"
        );
        let Some(weights) = weights else { continue };

        if validates {
            let pace = (done - timed_from.0) as f64 / timed_from.1.elapsed().as_secs_f64();
            let validation_loss = task.validate(&network.valid(), device);
            bar.suspend(|| {
                eprintln!("step {done}: loss {training_loss:.3}, validation {validation_loss:.4}, {pace:.2} steps/s")
            });
            if history.iter().all(|earlier| validation_loss < earlier.validation_loss) {
                files::write_atomically(&run.model(), &task.model_file(weights.clone()))?;
            }
            history.push(Validation { step: done, training_loss, validation_loss });
            write_log(run, &history)?;
        }
        let checkpoint =
            Checkpoint { fingerprint, history: history.clone(), step: done, weights, moments: optimizer.moments() };
        files::write_atomically(&run.checkpoint(), &checkpoint.to_bytes())?;
        timed_from = (done, Instant::now());
    }
    bar.finish_and_clear();
    Ok(())
}

fn write_log(run: &Run, history: &[Validation]) -> Result<()> {
    let mut log = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    history.iter().try_for_each(|validation| log.serialize(validation))?;
    files::write_atomically(&run.log(), &log.into_inner()?)
}
