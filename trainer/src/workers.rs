//! Runs whole jobs side by side, one to a core, which is faster than sharing out each operation.

use anyhow::Result;
use burn::prelude::Device;
use kreyon_shared::kernels::is_cpu;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;

/// Each pool has one thread, so that the operations inside a job stay on it.
pub struct Workers(Vec<ThreadPool>);

impl Workers {
    /// A GPU takes its jobs in turn.
    pub fn new(device: &Device) -> Result<Self> {
        let count = if is_cpu(device) { rayon::current_num_threads() } else { 0 };
        Ok(Self((0..count).map(|_| ThreadPoolBuilder::new().num_threads(1).build()).collect::<Result<_, _>>()?))
    }

    /// The results are in the order of the jobs.
    pub fn map<Job: Send, Done: Send>(&self, jobs: Vec<Job>, work: impl Fn(Job) -> Done + Sync) -> Vec<Done> {
        if jobs.len() < 2 || self.0.is_empty() {
            return jobs.into_iter().map(work).collect();
        }
        let queue = Mutex::new(jobs.into_iter().enumerate());
        let next = || queue.lock().expect("taking a job cannot panic").next();
        let drain = || std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
        let mut done: Vec<_> = self.0.par_iter().flat_map_iter(|pool| pool.install(drain)).collect();
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}
