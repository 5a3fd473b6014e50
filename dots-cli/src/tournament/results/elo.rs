//! Elo from pairs of games, by the formulas of fastchess. What the counts leave undefined is `None`.

use std::f64::consts::{LN_10, SQRT_2};
use std::ops::AddAssign;

use serde::Serialize;

/// The normal quantile of a 95% interval.
pub const Z: f64 = 1.959_964;
/// Normalized Elo for each standard deviation.
pub const NORMALIZED_SCALE: f64 = 800.0 / LN_10;

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
pub type Pentanomial = [u64; 5];
/// The share of the points in each kind of pair.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The mean and variance of the score, if the kinds of pair come with these probabilities.
fn moments(shares: [f64; 5]) -> (f64, f64) {
    let expect =
        |f: &dyn Fn(f64) -> f64| shares.iter().zip(SCORES).map(|(share, score)| share * f(score)).sum();
    let mean: f64 = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

/// Adding zero turns -0 into 0.
fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value + 0.0)
}

/// How one player did against its opponents. Errors are half the width of a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Performance {
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub normalized_elo: Option<f64>,
    pub normalized_elo_error: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
}

impl Performance {
    pub fn of(counts: Pentanomial) -> Self {
        let pairs = counts.iter().sum::<u64>() as f64;
        let (mean, variance) = moments(counts.map(|count| count as f64 / pairs));
        // Pairs that all end alike say nothing of the spread, so no error follows from them.
        let variance = if variance > 0.0 { variance } else { f64::NAN };
        let error = (variance / pairs).sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let normalized_elo = defined(NORMALIZED_SCALE * (mean - 0.5) / (2.0 * variance).sqrt());
        Self {
            elo: defined(elo(mean)),
            elo_error: defined((elo(mean + Z * error) - elo(mean - Z * error)) / 2.0),
            normalized_elo,
            normalized_elo_error: normalized_elo.map(|_| NORMALIZED_SCALE * Z / (2.0 * pairs).sqrt()),
            los: defined(libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0),
        }
    }
}

/// Sums of box margins over pairs. Whole numbers keep them the same in any order of adding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margins {
    pairs: u64,
    sum: i64,
    squares: u64,
}

impl Margins {
    /// Takes the total margin of a pair's two games.
    pub fn add(&mut self, margin: i32) {
        self.pairs += 1;
        self.sum += i64::from(margin);
        self.squares += u64::from(margin.unsigned_abs().pow(2));
    }

    /// For one game.
    pub fn mean(self) -> Option<f64> {
        defined(self.sum as f64 / self.pairs as f64 / 2.0)
    }

    /// Half the width of the mean's 95% interval. The sample is of pairs, whose games share an opening.
    pub fn error(self) -> Option<f64> {
        let (pairs, sum) = (self.pairs as f64, self.sum as f64);
        let variance = (self.squares as f64 - sum * sum / pairs).max(0.0) / (pairs - 1.0);
        defined(Z * (variance / pairs).sqrt() / 2.0)
    }
}

impl AddAssign for Margins {
    fn add_assign(&mut self, other: Self) {
        self.pairs += other.pairs;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_equal_those_in_the_tests_of_fastchess() {
        for (counts, expected) in [
            ([34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28, 100.0]),
            ([332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96, 5.05]),
            ([7895, 8757, 5685, 568, 9999], [-21.04, 2.95, -19.01, 2.65, 0.0]),
        ] {
            let Performance { elo, elo_error, normalized_elo, normalized_elo_error, los } =
                Performance::of(counts);
            let found = [elo, elo_error, normalized_elo, normalized_elo_error, los.map(|los| 100.0 * los)];
            for (found, expected) in found.into_iter().zip(expected) {
                assert!((found.unwrap() - expected).abs() < 0.006, "{counts:?}: {found:?} is not {expected}");
            }
        }
    }

    #[test]
    fn what_the_counts_do_not_define_is_none() {
        let nothing = Performance {
            elo: None,
            elo_error: None,
            normalized_elo: None,
            normalized_elo_error: None,
            los: None,
        };
        assert_eq!(Performance::of([0; 5]), nothing);
        assert_eq!(Performance::of([0, 0, 0, 0, 20]), nothing);
        assert_eq!(Performance::of([0, 0, 20, 0, 0]), Performance { elo: Some(0.0), ..nothing });
        let lopsided = Performance::of([144, 3, 1, 0, 0]);
        assert!(lopsided.elo.unwrap() < -800.0 && lopsided.los.unwrap() < 1e-9);
        assert_eq!(lopsided.elo_error, None, "the interval reaches past a score of zero");
    }

    #[test]
    fn the_margin_is_a_mean_over_games_with_an_error_over_pairs() {
        let mut margins = Margins::default();
        assert_eq!(margins.mean(), None);
        margins.add(2);
        assert_eq!((margins.mean(), margins.error()), (Some(1.0), None));
        margins.add(6);
        assert_eq!((margins.mean(), margins.error()), (Some(2.0), Some(Z)));
    }
}
