//! The progress bar on standard error.

use std::time::Duration;

use dots_engine::Position;
use dots_solver::{Limits, Progress};
use indicatif::ProgressBar;

use super::wording::{final_scores, rough_count, rough_time};
use crate::message::bar_style;

/// A search that ends sooner shows no bar, which would only flicker.
const QUIET_START: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// Runs a search with a bar that `describe` fills in, as a share from 0 to 1 and a message.
/// Nothing is shown unless standard error is a terminal.
pub fn with_bar<T>(
    limits: Limits,
    describe: impl Fn(&Progress) -> (f64, String) + Send + Sync + 'static,
    search: impl FnOnce(&Limits) -> T,
) -> T {
    let bar = ProgressBar::new(STEPS);
    if bar.is_hidden() {
        return search(&limits);
    }
    bar.set_style(bar_style("{elapsed:>2} {bar:10}"));
    let shown = bar.clone();
    let result = search(&limits.with_progress(move |progress| {
        if shown.elapsed() >= QUIET_START {
            let (share, message) = describe(progress);
            shown.update(|state| state.set_pos((share * STEPS as f64) as u64));
            shown.set_message(message);
        }
    }));
    bar.finish_and_clear();
    result
}

/// The bounds as final scores, or the lines done once they meet; the nodes; the time left for the present test.
pub fn of_position(position: Position) -> impl Fn(&Progress) -> (f64, String) {
    move |progress| {
        let solution = progress.solution;
        let mut proven = format!("score {}", final_scores(&position, solution.bounds));
        if progress.lines_done > 0 {
            proven += &format!(", {}/{} lines", progress.lines_done, position.free_lines().len());
        }
        let left = time_left(progress.test_share, progress.test_elapsed);
        let left = left.map_or_else(String::new, |time| format!(", this test: {} left", rough_time(time)));
        (progress.test_share, format!("{proven}, {} nodes{left}", rough_count(solution.nodes)))
    }
}

/// The seconds to go, once some of the work is known to be done.
fn time_left(share: f64, elapsed: Duration) -> Option<f64> {
    (share > 0.0).then(|| elapsed.as_secs_f64() * (1.0 - share) / share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_needs_a_share() {
        assert_eq!(time_left(0.0, Duration::from_secs(10)), None);
        assert_eq!(time_left(0.25, Duration::from_secs(10)), Some(30.0));
    }
}
