//! Trains the evaluation from nothing, by self-play that works backwards from solved positions.

mod gradient;
mod held_out;
mod optimizer;
mod self_play;

use std::collections::VecDeque;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, ensure};
use dots_solver::evaluation::training::{Activations, Network, THRESHOLDS, Vector, logistic, threshold};
use rand::RngExt;

use self::gradient::Gradient;
use self::held_out::HeldOut;
use self::optimizer::{Optimizer, random_network};
use self::self_play::{Sample, SelfPlay};

const STATE_HEADER: &[u8] = b"dots training state, format 1\n";
const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dots-solver/src/evaluation/weights.bin");
/// The samples of one step.
const BATCH: usize = 256;
/// How often a sample is learnt from, on average.
const REUSE: usize = 3;
/// How many samples a thread keeps. Labels that come from the network go stale.
const KEPT_SAMPLES: usize = 60_000;
/// The steps between two reports, at each of which the state is saved.
const REPORT_STEPS: u32 = 2000;

/// Train the evaluation's network, or go on with a run that was stopped
#[derive(clap::Args)]
pub struct Args {
    /// The batches to learn from in all
    #[arg(long, default_value_t = 60_000)]
    steps: u32,
    /// The folder that keeps the run's state
    #[arg(long, default_value = "target/train")]
    folder: PathBuf,
    /// Where the weights go at the end
    #[arg(long, default_value = WEIGHTS, hide_default_value = true)]
    output: PathBuf,
    /// How many threads play and learn [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

/// What the threads share, and what a stopped run goes on from.
struct State {
    step: u32,
    optimizer: Box<Optimizer>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let held_out = HeldOut::new(&self.folder.join("held-out.json"))?;
        let state = Mutex::new(self.load_state()?);
        let threads = self.threads.map_or_else(std::thread::available_parallelism, Ok)?;
        let (args, state, held_out) = (&self, &state, &held_out);
        std::thread::scope(|scope| {
            let spawn = |thread| scope.spawn(move || args.work(thread as u64, state, held_out));
            let workers: Vec<_> = (0..threads.get()).map(spawn).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no thread panics"))
        })?;
        let weights = state.lock().expect("no thread panics").optimizer.mean.to_bytes();
        fs::write(&self.output, weights).with_context(|| format!("cannot write {}", self.output.display()))
    }

    /// Plays and learns by turns. Each thread learns from its own latest games, and changes the shared weights.
    fn work(&self, thread: u64, state: &Mutex<State>, held_out: &HeldOut) -> anyhow::Result<()> {
        let lock = || state.lock().expect("no thread panics");
        let mut self_play = SelfPlay::new(u64::from(lock().step) << 16 | thread);
        let (mut samples, mut owed) = (VecDeque::new(), 0);
        let (mut activations, mut gradient) = (Activations::for_training(), Gradient::new());
        let [mut network, mut mean] = [(); 2].map(|()| bytemuck::zeroed_box::<Network>());
        let started = Instant::now();
        loop {
            let step = {
                let state = lock();
                network.weights_mut().copy_from_slice(state.optimizer.network.weights());
                mean.weights_mut().copy_from_slice(state.optimizer.mean.weights());
                state.step
            };
            if step >= self.steps {
                return Ok(());
            }
            let least = (2000 + 4 * step as usize).min(KEPT_SAMPLES / 2);
            while owed < BATCH || samples.len() < least {
                let game = self_play.play(&mean, widest(step));
                owed = (owed + REUSE * game.len()).min(4 * BATCH);
                samples.extend(game);
            }
            samples.drain(..samples.len().saturating_sub(KEPT_SAMPLES));
            owed -= BATCH;

            gradient.reset(&network);
            for _ in 0..BATCH {
                let sample = &samples[self_play.rng.random_range(0..samples.len())];
                let errors = errors(sample, network.run(&sample.input, &mut activations));
                gradient.add(&sample.input, &activations, &sample.edges, &errors);
            }
            let mut state = lock();
            state.optimizer.step(&mut gradient.sum, self.pace(step));
            state.step += 1;
            if state.step.is_multiple_of(REPORT_STEPS) || state.step == self.steps {
                let seconds = started.elapsed().as_secs();
                println!("step {:6} {seconds:5} s{}", state.step, held_out.report(&state.optimizer.mean));
                self.save_state(&state)?;
            }
        }
    }

    /// The learning rate's share of its peak. It rises at the start, and falls to nearly nothing at the end.
    fn pace(&self, step: u32) -> f32 {
        let left = 1.0 - step as f32 / self.steps as f32;
        ((step + 1) as f32 / 100.0).min(left / 0.6 + 0.02).min(1.0)
    }

    fn load_state(&self) -> anyhow::Result<State> {
        let mut optimizer = Optimizer::new(&random_network(&mut SelfPlay::new(0).rng));
        let path = self.folder.join("state.bin");
        if !path.exists() {
            return Ok(State { step: 0, optimizer });
        }
        let bytes = fs::read(&path)?;
        let parts = bytes.strip_prefix(STATE_HEADER).and_then(<[u8]>::split_first_chunk);
        let (&step, weights) =
            parts.with_context(|| format!("{} is not the state of a run", path.display()))?;
        ensure!(
            weights.len() == size_of::<Optimizer>(),
            "{} is of another network; delete it",
            path.display()
        );
        bytemuck::bytes_of_mut(&mut *optimizer).copy_from_slice(weights);
        Ok(State { step: u32::from_le_bytes(step), optimizer })
    }

    fn save_state(&self, state: &State) -> anyhow::Result<()> {
        let draft = self.folder.join("state.new");
        fs::write(
            &draft,
            [STATE_HEADER, &state.step.to_le_bytes(), bytemuck::bytes_of(&*state.optimizer)].concat(),
        )?;
        fs::rename(draft, self.folder.join("state.bin"))?;
        Ok(fs::write(self.folder.join("weights.bin"), state.optimizer.mean.to_bytes())?)
    }
}

/// The greatest breadth of a labelled position. A label rests on later positions, so those are learnt first.
fn widest(step: u32) -> f32 {
    10.0 + step as f32 / 300.0
}

/// The gradient of the cross entropy at each labelled move's logits.
fn errors(sample: &Sample, logits: &[Vector]) -> Vec<Vector> {
    let error = |(&edge, label): (&u8, &[u8; THRESHOLDS])| {
        let mut error = Vector::ZERO;
        for (index, &label) in label.iter().enumerate() {
            // Most games are close, so the margins near 0 matter most.
            let importance = 1.0 / (1.0 + (threshold(index) as f32 / 4.0).powi(2)) + 0.03;
            let chance = logistic(logits[usize::from(edge)].0[index]);
            error.0[index] = importance * (chance - f32::from(label) / 255.0);
        }
        error
    };
    sample.edges.iter().zip(&sample.labels).map(error).collect()
}
