//! Runs an estimate that looks further and further ahead, with the lines shared out between threads.

use std::num::NonZeroUsize;

use dots_engine::Line;

use crate::Budget;
use crate::platform::fan_out;

/// Worths this close are equal but for rounding.
const ROUNDING: f32 = 1e-5;

/// For each depth that was finished, what each line is worth. A line that is no better than an earlier one may
/// have an upper bound instead.
pub(super) type Worths = Vec<Vec<f32>>;

/// The first of the best `lines` and its worth, at the greatest depth that `deepen` finishes for all of them.
pub(super) fn best_line(
    lines: &[Line],
    threads: NonZeroUsize,
    budget: &mut Budget,
    deepen: impl Fn(&[Line], &mut Budget) -> Worths + Sync,
) -> Option<(Line, f32)> {
    let shares = lines.chunks(lines.len().div_ceil(threads.get()).max(1));
    let count = shares.len();
    let results = fan_out(shares, |share| {
        let mut part = budget.one_of(count);
        (deepen(share, &mut part), part.nodes())
    });
    budget.add(results.iter().map(|(_, nodes)| nodes).sum());

    let depth = results.iter().map(|(worths, _)| worths.len()).min()?.checked_sub(1)?;
    let worths: Vec<_> = results.iter().flat_map(|(worths, _)| &worths[depth]).copied().collect();
    first_best(lines, &worths)
}

pub(super) fn first_best(lines: &[Line], worths: &[f32]) -> Option<(Line, f32)> {
    let most = worths.iter().copied().reduce(f32::max)?;
    worths.iter().position(|&worth| worth >= most - ROUNDING).map(|index| (lines[index], worths[index]))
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
            let mut budget = Budget::new(&Limits::none());
            assert_eq!(
                best_line(&lines, threads.try_into().unwrap(), &mut budget, deepen),
                Some((lines[5], 1.0))
            );
            assert_eq!(budget.nodes(), 7);
        }
    }
}
