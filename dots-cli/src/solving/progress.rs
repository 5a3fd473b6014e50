//! The progress bar on standard error.

use std::time::Duration;

use dots_app::study::wording::final_scores;
use dots_engine::Position;
use dots_solver::{Limits, Progress, Solution, estimate_nodes};
use indicatif::ProgressBar;

use super::effort::{rough_count, rough_time};
use crate::message::bar_style;

/// A search that ends sooner shows no bar, which would only flicker.
const QUIET_START: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// Runs a search with a bar that `describe` fills in, as a share from 0 to 1 and a message.
/// Nothing is shown unless standard error is a terminal.
pub fn with_bar<'a, T>(
    limits: Limits<'a>,
    describe: impl Fn(&Progress) -> (f64, String) + Send + Sync + 'static,
    search: impl FnOnce(&Limits<'a>) -> T,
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

/// The bounds as final scores, the nodes and the time left. Once the bounds meet, an analysis counts its lines.
pub fn of_position(position: Position) -> impl Fn(&Progress) -> (f64, String) {
    let forecast = estimate_nodes(&position);
    move |progress| {
        let Solution { bounds, nodes, elapsed, .. } = progress.solution;
        let proven = format!("score {}, {} nodes", final_scores(&position, bounds), rough_count(nodes));
        if bounds.exact().is_some() {
            let (done, lines) = (progress.lines_done, position.free_lines().len());
            return (done as f64 / lines as f64, format!("{proven}, {done}/{lines} lines"));
        }
        let (share, test_time, time) =
            (progress.test_share, progress.test_elapsed.as_secs_f64(), elapsed.as_secs_f64());
        let left = seconds_left(share, test_time, time, bounds.upper - bounds.lower == 2);
        let left = with_forecast(left, time, time * forecast / nodes.max(1) as f64);
        (time / (time + left), format!("{proven}, known in roughly {}", rough_time(left)))
    }
}

/// The time until the bounds meet. The constants were fitted to searches of random positions.
fn seconds_left(test_share: f64, test_time: f64, time: f64, is_last_test: bool) -> f64 {
    /// The first branches of a test take long and count for little, as they fill the table for the rest.
    const HEAD_START: f64 = 0.1;
    /// What the tests to come cost, beside this one or those before it.
    const LATER_TESTS: f64 = 0.35;

    let whole_test = test_time / (HEAD_START + (1.0 - HEAD_START) * test_share);
    let later = if is_last_test { 0.0 } else { LATER_TESTS * whole_test.max(time - test_time) };
    whole_test - test_time + later
}

/// Early on, the tree says too little, so a forecast of a longer time in all pulls the estimate up.
fn with_forecast(left: f64, time: f64, forecast: f64) -> f64 {
    const MOST_WEIGHT: f64 = 0.7;

    let weight = MOST_WEIGHT * left / (left + time);
    left.powf(1.0 - weight) * left.max(forecast - time).powf(weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_bounded_at_the_start_and_runs_out_only_with_the_last_test() {
        assert!((10.0..150.0).contains(&seconds_left(0.0, 10.0, 10.0, false)));
        assert!(seconds_left(0.5, 10.0, 10.0, false) < seconds_left(0.2, 10.0, 10.0, false));
        assert!(seconds_left(1.0, 10.0, 10.0, false) > 1.0);
        assert!(seconds_left(1.0, 10.0, 10.0, true) < 1e-9);
    }

    #[test]
    fn a_long_forecast_counts_early_and_a_short_one_never() {
        assert!((500.0..2000.0).contains(&with_forecast(100.0, 10.0, 2000.0)));
        assert!(with_forecast(1.0, 100.0, 2000.0) < 1.1);
        assert!((with_forecast(100.0, 10.0, 5.0) - 100.0).abs() < 1e-6);
    }
}
