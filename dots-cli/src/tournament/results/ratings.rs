//! Fits the ratings of all players at once, by maximum likelihood in the Bradley–Terry model.
//!
//! A player who is `d` Elo ahead expects the share 1 / (1 + 10^(−d/400)) of the points. A draw is half a win.

use std::f64::consts::LN_10;

use super::elo::Z;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Newton's method needs about ten steps, and a few more for each huge gap.
const MAX_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-9;
/// Ratings this close are equal but for rounding.
const SAME_ELO: f64 = 1e-4;

/// The points that two players took from each other.
pub struct HeadToHead {
    pub players: [usize; 2],
    pub points: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct JointRating {
    /// Above the mean of the group.
    pub elo: f64,
    /// Half the width of a 95% interval.
    pub error: f64,
    /// From 1. Players are in one group if a chain of games links them.
    pub group: usize,
}

impl JointRating {
    pub fn is_ahead_of(self, other: Self) -> bool {
        self.group == other.group && self.elo > other.elo + SAME_ELO
    }
}

pub struct RatingFit {
    /// `None` for a player without games.
    pub ratings: Vec<Option<JointRating>>,
    pub has_virtual_draws: bool,
}

pub fn fit(count: usize, mut encounters: Vec<HeadToHead>) -> RatingFit {
    encounters.retain(|encounter| encounter.points != [0.0; 2]);
    let has_virtual_draws = add_virtual_draws(count, &mut encounters);
    // From here on, points have gone both ways along every link, so whoever a player reaches is in its group.
    let linked = reachable(count, &encounters);
    let group_size = |player: usize| linked[player].iter().filter(|&&is_linked| is_linked).count() as f64;
    // Adding a constant to a group's ratings changes no prediction. This term holds each group's mean at zero.
    let centring = (0..count).map(|player| (&linked[player], 1.0 / group_size(player)));
    let centring: Vec<Vec<f64>> = centring
        .map(|(row, weight)| row.iter().map(|&is_linked| f64::from(is_linked) * weight).collect())
        .collect();

    let mut strengths = vec![0.0; count];
    let mut information = newton_step(&mut strengths, &encounters, &centring).0;
    for _ in 0..MAX_STEPS {
        let change;
        (information, change) = newton_step(&mut strengths, &encounters, &centring);
        if change < TOLERANCE {
            break;
        }
    }

    let mut leaders = Vec::new();
    let ratings = (0..count).map(|player| {
        let leader =
            linked[player].iter().position(|&is_linked| is_linked).filter(|_| group_size(player) > 1.0)?;
        if leader == player {
            leaders.push(leader);
        }
        let variance = information.inverse_diagonal(player) - centring[player][player];
        Some(JointRating {
            // Rounding keeps a rating of zero from showing as -0.0.
            elo: (ELO_PER_LOGIT * strengths[player] * 1e6).round() / 1e6 + 0.0,
            error: ELO_PER_LOGIT * Z * variance.max(0.0).sqrt(),
            group: leaders.iter().position(|&own| own == leader)? + 1,
        })
    });
    RatingFit { ratings: ratings.collect(), has_virtual_draws }
}

/// For each player, those whom it has taken points from, directly or through others. That includes itself.
fn reachable(count: usize, encounters: &[HeadToHead]) -> Vec<Vec<bool>> {
    let mut scored_against = vec![Vec::new(); count];
    for &HeadToHead { players: [one, other], points } in encounters {
        scored_against[one].extend((points[0] > 0.0).then_some(other));
        scored_against[other].extend((points[1] > 0.0).then_some(one));
    }
    let search = |start: usize| {
        let (mut seen, mut open) = (vec![false; count], vec![start]);
        seen[start] = true;
        while let Some(player) = open.pop() {
            open.extend(
                scored_against[player].iter().filter(|&&next| !std::mem::replace(&mut seen[next], true)),
            );
        }
        seen
    };
    (0..count).map(search).collect()
}

/// Where one side of the field has taken no point from the other, the likeliest gap is infinite. The encounters
/// across such a gap get a share of a drawn game, at most one whole game for each player. Tells if there were any.
fn add_virtual_draws(count: usize, encounters: &mut [HeadToHead]) -> bool {
    let reaches = reachable(count, encounters);
    let is_one_way = |[one, other]: [usize; 2]| !(reaches[one][other] && reaches[other][one]);
    let mut across: Vec<_> =
        encounters.iter_mut().filter(|encounter| is_one_way(encounter.players)).collect();
    let mut links = vec![0.0_f64; count];
    across.iter().flat_map(|encounter| encounter.players).for_each(|player| links[player] += 1.0);
    for HeadToHead { players: [one, other], points } in &mut across {
        *points = points.map(|points| points + 0.5 / links[*one].max(links[*other]));
    }
    !across.is_empty()
}

/// Improves the strengths. Gives the Fisher information before the step, and the largest change.
fn newton_step(strengths: &mut [f64], encounters: &[HeadToHead], centring: &[Vec<f64>]) -> (Cholesky, f64) {
    let (mut gradient, mut information) = (vec![0.0; strengths.len()], centring.to_vec());
    for &HeadToHead { players: [one, other], points } in encounters {
        let lead = strengths[one] - strengths[other];
        let [expected, conceded] = [lead, -lead].map(|lead| 1.0 / (1.0 + (-lead).exp()));
        let surplus = points[0] * conceded - points[1] * expected;
        let weight = (points[0] + points[1]) * expected * conceded;
        for (own, opponent, surplus) in [(one, other, surplus), (other, one, -surplus)] {
            gradient[own] += surplus;
            information[own][own] += weight;
            information[own][opponent] -= weight;
        }
    }
    let information = Cholesky::of(information);
    let step = information.solve(gradient);
    // Shortening a long step in this way is known to keep a logistic fit from overshooting.
    let span = step.iter().fold(f64::MIN_POSITIVE, |span, change| span.max(2.0 * change.abs()));
    strengths.iter_mut().zip(step).for_each(|(strength, change)| *strength += change * span.ln_1p() / span);
    (information, span)
}

/// The rows of the lower triangle `L` of a positive definite matrix `L Lᵀ`.
struct Cholesky(Vec<Vec<f64>>);

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

impl Cholesky {
    fn of(matrix: Vec<Vec<f64>>) -> Self {
        let mut factor = Self(Vec::new());
        for (index, row) in matrix.into_iter().enumerate() {
            let mut own = factor.forward(&row);
            own.push((row[index] - dot(&own, &own)).sqrt());
            factor.0.push(own);
        }
        factor
    }

    /// Solves `L x = values`.
    fn forward(&self, values: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(values.len());
        for (row, value) in self.0.iter().zip(values) {
            solution.push((value - dot(row, &solution)) / row[solution.len()]);
        }
        solution
    }

    fn solve(&self, values: Vec<f64>) -> Vec<f64> {
        let mut solution = self.forward(&values);
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = solution[index] / row[index];
            solution.iter_mut().zip(row).for_each(|(earlier, weight)| *earlier -= weight * value);
            solution[index] = value;
        }
        solution
    }

    /// One entry on the diagonal of the matrix's inverse.
    fn inverse_diagonal(&self, index: usize) -> f64 {
        let unit: Vec<_> = (0..self.0.len()).map(|own| f64::from(own == index)).collect();
        let column = self.forward(&unit);
        dot(&column, &column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(count: usize, results: &[(usize, usize, f64, f64)]) -> RatingFit {
        let encounter =
            |&(one, other, own, theirs)| HeadToHead { players: [one, other], points: [own, theirs] };
        fit(count, results.iter().map(encounter).collect())
    }

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
    }

    /// The figures are those of a binomial GLM in statsmodels 0.15, with the ratings' sum held at zero.
    #[test]
    fn ratings_and_intervals_equal_those_of_statsmodels() {
        let results =
            [(0, 1, 60.5, 39.5), (0, 2, 20.0, 0.0), (1, 2, 31.0, 9.0), (2, 3, 7.5, 2.5), (1, 3, 188.0, 12.0)];
        let fit = fitted(4, &results);
        assert!(!fit.has_virtual_draws);
        let expected = [(255.833, 61.6), (165.92, 45.033), (-111.104, 84.301), (-310.649, 74.717)];
        for (rating, (elo, error)) in fit.ratings.into_iter().zip(expected) {
            assert_near(rating.unwrap().elo, elo);
            assert_near(rating.unwrap().error, error);
        }
    }

    #[test]
    fn a_perfect_score_counts_as_if_one_more_game_had_been_drawn() {
        for games in [2.0, 1e11] {
            let fit = fitted(3, &[(0, 1, games, 0.0), (1, 2, 30.0, 10.0)]);
            let elo = |player: usize| fit.ratings[player].unwrap().elo;
            assert!(fit.has_virtual_draws);
            assert_near(elo(0) - elo(1), 400.0 * (2.0 * games + 1.0).log10());
            assert_near(elo(1) - elo(2), 400.0 * 3_f64.log10());
        }
    }

    #[test]
    fn players_whom_no_games_link_are_rated_apart() {
        let ratings = fitted(5, &[(0, 3, 3.0, 1.0), (2, 4, 5.0, 5.0), (0, 1, 0.0, 0.0)]).ratings;
        let groups: Vec<_> = ratings.iter().map(|rating| rating.map(|rating| rating.group)).collect();
        assert_eq!(groups, [Some(1), None, Some(2), Some(1), Some(2)]);
        assert_near(ratings[3].unwrap().elo, -200.0 * 3_f64.log10());
        assert!(!ratings[0].unwrap().is_ahead_of(ratings[2].unwrap()));
    }
}
