//! Fitting the curve from a score to the chances of a win, a draw and a loss.

use crate::game::WinCurve;

/// The likeliest curve for these scores, each with a result whose sign counts.
pub fn fit(pairs: &[(f32, f32)]) -> WinCurve {
    let likelihood = |curve: WinCurve| -> f64 {
        let chance =
            |score: f32| 1.0 / (1.0 + ((curve.even_odds - f64::from(score)) / curve.spread).exp());
        let of_result = |&(score, result): &(f32, f32)| match result == 0.0 {
            true => 1.0 - chance(score) - chance(-score),
            false => chance(score * result.signum()),
        };
        pairs.iter().map(|pair| of_result(pair).max(1e-6).ln()).sum()
    };
    // A compass search, by ever smaller factors.
    let mut best = WinCurve { even_odds: 50.0, ..WinCurve::ELO };
    let mut greatest = likelihood(best);
    for factor in [3.0, 3.0, 2.0, 2.0, 1.5, 1.5, 1.2, 1.2, 1.1, 1.05, 1.02] {
        for [across, up] in [[factor, 1.0], [1.0 / factor, 1.0], [1.0, factor], [1.0, 1.0 / factor]]
        {
            let trial = WinCurve {
                even_odds: (best.even_odds * across).round(),
                spread: (best.spread * up).round().max(1.0),
            };
            if likelihood(trial) > greatest {
                (best, greatest) = (trial, likelihood(trial));
            }
        }
    }
    best
}

#[test]
fn it_finds_the_curve_that_the_results_were_drawn_from() {
    let (mut random, truth) =
        (crate::game::Random::new(0), WinCurve { even_odds: 120.0, spread: 70.0 });
    let pair = |_| {
        let score = random.below(801) as i32 - 400;
        let ([win, draw, _], roll) =
            (crate::game::Value::Estimate(score).chances(truth), random.below(1000) as u32);
        (score as f32, f32::from(u8::from(roll < win) + u8::from(roll < win + draw)) - 1.0)
    };
    let found = fit(&(0..10_000).map(pair).collect::<Vec<_>>());
    assert!(
        (found.even_odds - 120.0).abs() < 8.0 && (found.spread - 70.0).abs() < 6.0,
        "{found:?}"
    );
}
