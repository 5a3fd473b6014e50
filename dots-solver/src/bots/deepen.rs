//! Runs an estimate that looks further and further ahead, with the lines shared out between threads.

use std::num::NonZeroUsize;
use std::{iter, panic, thread};

use dots_engine::Line;

use super::budget::Budget;

/// Worths this close are equal but for rounding.
const ROUNDING: f32 = 1e-5;

/// For each depth that was finished, what each line is worth. A line that is no better than an earlier one may
/// have an upper bound instead.
pub(super) type Worths = Vec<Vec<f32>>;

/// The first of the best `lines`, at the greatest depth that `deepen` finishes for all of them.
pub(super) fn best_line(
    lines: &[Line],
    threads: NonZeroUsize,
    budget: &mut Budget,
    deepen: impl Fn(&[Line], &mut Budget) -> Worths + Sync,
) -> Option<Line> {
    let mut shares = lines.chunks(lines.len().div_ceil(threads.get()).max(1));
    let (count, own) = (shares.len(), shares.next()?);
    let search = |share| {
        let mut part = budget.one_of(count);
        (deepen(share, &mut part), part.nodes())
    };
    let results: Vec<_> = thread::scope(|scope| {
        let spawn = |share| (share, thread::Builder::new().spawn_scoped(scope, move || search(share)));
        let helpers: Vec<_> = shares.map(spawn).collect();
        let others = helpers.into_iter().map(|(share, helper)| match helper {
            Ok(helper) => helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => search(share),
        });
        iter::once(search(own)).chain(others).collect()
    });
    budget.add(results.iter().map(|(_, nodes)| nodes).sum());

    let depth = results.iter().map(|(worths, _)| worths.len()).min()?.checked_sub(1)?;
    let worths: Vec<_> = results.iter().flat_map(|(worths, _)| &worths[depth]).copied().collect();
    first_best(lines, &worths)
}

pub(super) fn first_best(lines: &[Line], worths: &[f32]) -> Option<Line> {
    let most = worths.iter().copied().reduce(f32::max)?;
    worths.iter().position(|&worth| worth >= most - ROUNDING).map(|index| lines[index])
}

#[cfg(test)]
mod tests {
    use dots_engine::Size;

    use super::*;
    use crate::Limits;

    #[test]
    fn any_number_of_threads_compares_all_lines_at_one_depth() {
        let lines: Vec<_> = Size::default().lines().iter().take(7).collect();
        // Line 5 is best at depth 1, and the share that holds line 0 gets no deeper than that.
        let deepen = |share: &[Line], budget: &mut Budget| {
            budget.add(share.len() as u64);
            let best = [1, 5, 6].into_iter().take(if share[0] == lines[0] { 2 } else { 3 });
            best.map(|best| share.iter().map(|&line| f32::from(line == lines[best])).collect()).collect()
        };
        for threads in 1..=9 {
            let mut budget = Budget::new(Limits::none());
            assert_eq!(best_line(&lines, threads.try_into().unwrap(), &mut budget, deepen), Some(lines[5]));
            assert_eq!(budget.nodes(), 7);
        }
    }
}
