//! The sequential probability ratio test on pairs of games, as in fastchess and Fishtest.

use std::f64::consts::SQRT_2;
use std::fmt;

use anyhow::{Context, bail, ensure};
use dots_engine::notation::saved::{EloModel, Sprt};
use serde::Serialize;

use super::elo::{NORMALIZED_SCALE, Pentanomial, SCORES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtStatus {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub verdict: Option<Hypothesis>,
}

/// Reads `ELO0,ELO1`, or any of `elo0=`, `elo1=`, `alpha=`, `beta=` and `model=`, between commas.
pub fn parse(text: &str) -> anyhow::Result<Sprt> {
    let mut test = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Normalized };
    let mut unnamed = ["elo0", "elo1", "alpha", "beta"].into_iter();
    for part in text.split([',', ' ']).filter(|part| !part.is_empty()) {
        let (key, value) = part.split_once('=').unwrap_or_else(|| (unnamed.next().unwrap_or_default(), part));
        let number = || value.parse().ok().with_context(|| format!("{key} must be a number"));
        match (key, value) {
            ("elo0", _) => test.elo0 = number()?,
            ("elo1", _) => test.elo1 = number()?,
            ("alpha", _) => test.alpha = number()?,
            ("beta", _) => test.beta = number()?,
            ("model", "normalized") => test.model = EloModel::Normalized,
            ("model", "logistic") => test.model = EloModel::Logistic,
            _ => bail!("expected ELO0,ELO1 and then any of alpha=, beta= and model=normalized or logistic"),
        }
    }
    check(test, 2)?;
    Ok(test)
}

/// The test as [`parse`] reads it.
pub fn to_text(test: Sprt) -> String {
    let Sprt { elo0, elo1, alpha, beta, model } = test;
    format!("{elo0},{elo1},alpha={alpha},beta={beta},model={}", model_name(model))
}

fn model_name(model: EloModel) -> &'static str {
    if model == EloModel::Logistic { "logistic" } else { "normalized" }
}

/// Fails unless the test can be run on this many players.
pub fn check(Sprt { elo0, elo1, alpha, beta, .. }: Sprt, players: usize) -> anyhow::Result<()> {
    ensure!(players == 2, "the SPRT compares exactly two players");
    ensure!(
        -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0,
        "the SPRT needs elo0 below elo1, both from -1000 to 1000"
    );
    ensure!(
        alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0,
        "the SPRT needs alpha and beta above 0, with a sum below 1"
    );
    Ok(())
}

impl SprtStatus {
    pub fn of(test: Sprt, counts: Pentanomial) -> Self {
        let llr = if counts == [0; 5] { 0.0 } else { log_likelihood_ratio(test, counts) };
        let (lower, upper) = ((test.beta / (1.0 - test.alpha)).ln(), ((1.0 - test.beta) / test.alpha).ln());
        let verdict = (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0));
        Self { test, llr, lower, upper, verdict }
    }

    /// The ratio and its bounds.
    pub fn ratio(self) -> String {
        format!("LLR {:.2} ({:.2}, {:.2})", self.llr, self.lower, self.upper)
    }
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1, model, .. } = self.test;
        let verdict = match self.verdict {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "no verdict yet",
        };
        write!(f, "{} for {} Elo [{elo0}, {elo1}]: {verdict}", self.ratio(), model_name(model))
    }
}

/// Compares the likeliest distribution of pairs under each hypothesis.
fn log_likelihood_ratio(test: Sprt, counts: Pentanomial) -> f64 {
    // A kind of pair that has not been seen must still be possible.
    let counts = counts.map(|count| (count as f64).max(0.001));
    let total: f64 = counts.iter().sum();
    let seen = counts.map(|count| count / total);
    let [null, alternative] = [test.elo0, test.elo1].map(|elo| match test.model {
        EloModel::Logistic => {
            misfit(seen, SCORES.map(|score| score - 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))))
        }
        EloModel::Normalized => normalized_misfit(seen, SQRT_2 * elo / NORMALIZED_SCALE),
    });
    total * (null.abs() - alternative.abs())
}

/// How much log-likelihood a pair loses if the shares `seen` must give way to some under which `f` has mean zero.
///
/// It is infinite if there are no such shares, and has a minus sign if the mean of `f` as seen is above zero.
fn misfit(seen: [f64; 5], f: [f64; 5]) -> f64 {
    let (least, most) = (f.into_iter().fold(0.0, f64::min), f.into_iter().fold(0.0, f64::max));
    if least == 0.0 || most == 0.0 {
        return if most == 0.0 { f64::INFINITY } else { f64::NEG_INFINITY };
    }
    // The likeliest shares are seen / (1 + θf), for the θ that gives f its mean of zero.
    let divisors = |theta: f64| {
        seen.into_iter().zip(f).map(move |(share, f)| (share, f, (1.0 + theta * f).max(f64::EPSILON)))
    };
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        let mean: f64 = divisors(middle).map(|(share, f, divisor)| share * f / divisor).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let theta = f64::midpoint(low, high);
    divisors(theta).map(|(share, _, divisor)| share * divisor.ln()).sum::<f64>().copysign(-theta)
}

/// The [`misfit`] of the likeliest shares whose mean lies `t` standard deviations above one half.
///
/// With y the score less one half, the mean lies at least `t > 0` deviations above one half exactly if some `u > 0`
/// has E[(1 − uy)²] ≤ 1 / (1 + t²). For each `u` that is a condition on a mean, so the least misfit over all `u`
/// settles it. The iteration of fastchess finds the same for small `t`, but none at all beyond 232 Elo.
fn normalized_misfit(mut seen: [f64; 5], t: f64) -> f64 {
    const GRID: u8 = 24;

    if t.abs() < 1e-6 {
        return misfit(seen, SCORES.map(|score| score - 0.5));
    } else if t < 0.0 {
        seen.reverse();
    }
    let (t, bound) = (t.abs(), 1.0 / (1.0 + t * t));
    let at =
        |log_u: f64| misfit(seen, SCORES.map(|score| bound - (1.0 - log_u.exp() * (score - 0.5)).powi(2)));
    // The best u is E[y] / E[y²], which these scores keep within this range.
    let (lowest, highest) = ((2.0 * t * bound).ln(), 4_f64.ln());
    let step = (highest - lowest) / f64::from(GRID);
    let grid: Vec<_> =
        (0..=GRID + 2).map(|index| lowest + step * (f64::from(index) - 1.0)).map(|x| (x, at(x))).collect();
    // There can be a valley for each score above one half, so each is searched.
    let valleys =
        grid.windows(3).filter(|near| near[1].1.is_finite() && near[1].1 <= near[0].1.min(near[2].1));
    let floors = valleys.map(|near| valley_floor(at, near[0].0, near[1], near[2].0));
    floors.chain(grid.iter().map(|&(_, misfit)| misfit)).fold(f64::INFINITY, f64::min)
}

/// The least value between two places, by golden-section search from a place between them and its lower value.
fn valley_floor(
    f: impl Fn(f64) -> f64,
    mut near: f64,
    (mut best, mut least): (f64, f64),
    mut far: f64,
) -> f64 {
    for _ in 0..32 {
        if (near - best).abs() > (far - best).abs() {
            (near, far) = (far, near);
        }
        let probe = best + 0.382 * (far - best);
        match f(probe) {
            value if value < least => (near, best, least) = (best, probe, value),
            _ => far = probe,
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt_status(test: &str, counts: Pentanomial) -> SprtStatus {
        SprtStatus::of(parse(test).unwrap(), counts)
    }

    #[test]
    fn ratios_equal_those_in_the_tests_of_fastchess() {
        for (counts, test, llr, verdict) in [
            ([365, 16618, 36229, 16974, 390], "0,2", 2.25, None),
            ([127, 4883, 10712, 5150, 104], "-1.75,0.25", 3.01, Some(Hypothesis::H1)),
            ([0, 0, 0, 0, 5550], "elo0=0 elo1=5", 111.82, Some(Hypothesis::H1)),
            ([223, 9863, 21279, 10037, 246], "0.5,2.5,model=logistic", -3.07, Some(Hypothesis::H0)),
            ([871, 26175, 55983, 26678, 821], "0,2,model=logistic", -4.98, Some(Hypothesis::H0)),
        ] {
            let found = sprt_status(test, counts);
            assert!((found.llr / llr - 1.0).abs() < 0.002, "{counts:?}: {} is not {llr}", found.llr);
            assert_eq!(found.verdict, verdict);
            assert!((found.upper - 2.944).abs() < 0.001 && (found.lower + 2.944).abs() < 0.001);
        }
    }

    #[test]
    fn one_sided_counts_give_a_finite_ratio_with_the_right_sign() {
        for model in ["normalized", "logistic"] {
            for bounds in ["0,5", "0,50", "0,200", "0,300", "0,1000"] {
                let llr = |counts| sprt_status(&format!("{bounds},model={model}"), counts).llr;
                for counts in [[144, 3, 1, 0, 0], [0, 0, 20, 0, 0], [9_000_000_000, 0, 0, 0, 0]] {
                    assert!((f64::MIN..0.0).contains(&llr(counts)), "{model} {bounds} {counts:?}");
                }
                assert!((f64::MIN_POSITIVE..f64::MAX).contains(&llr([0, 0, 0, 0, 20])), "{model} {bounds}");
            }
        }
    }

    /// The ratios are those of SciPy's SLSQP, maximising the likelihood under the constraint from many starts.
    #[test]
    fn wide_bounds_give_the_true_ratio() {
        for (counts, test, llr) in [
            ([9, 0, 0, 0, 0], "0,300", -13.375),
            ([1, 2, 6, 30, 11], "0,300", 14.759),
            ([3, 1, 9, 4, 40], "250,700", -8.306),
            ([1, 1, 2, 15, 83], "400,1000", 0.626),
            ([20, 31, 8, 2, 1], "-900,-240", 35.721),
            ([5, 9, 30, 12, 7], "-1000,1000", 19.405),
            ([2, 1, 40, 3, 9], "100,200", -7.634),
        ] {
            let found = sprt_status(test, counts).llr;
            assert!((found - llr).abs() < 0.005, "{counts:?} {test}: {found} is not {llr}");
        }
    }

    #[test]
    fn bad_settings_are_refused() {
        for text in
            ["5,0", "0,0", "0,nan", "0,inf", "0,5,alpha=0", "0,5,0.5,0.5", "0,5,model=x", "0,5,.1,.1,1"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
