//! The sequential probability ratio test, on pairs of games and logistic Elo.
//!
//! It is Van den Bergh's generalised test, as in fastchess: each hypothesis is represented by the
//! likeliest distribution of pairs that has its expected score.

/// ln(0.95 / 0.05): the evidence at which each wrong verdict has a chance of 5%.
pub const LLR_BOUND: f64 = 2.944_438_979;
/// Stands in for a count of zero, so that every score is possible under either hypothesis.
const UNSEEN: f64 = 1e-6;

/// The log-likelihood ratio of the high Elo to the low, given the pairs by their half points.
pub fn log_likelihood_ratio(pairs: [u32; 5], hypotheses: [f64; 2]) -> f64 {
    let counts = pairs.map(|count| f64::from(count).max(UNSEEN));
    let [low, high] =
        hypotheses.map(|elo| log_likelihood(counts, 1.0 / (1.0 + 10f64.powf(-elo / 400.0))));
    high - low
}

/// The greatest log-likelihood of `counts` under an expected `score`, less the greatest under any.
fn log_likelihood(counts: [f64; 5], score: f64) -> f64 {
    let terms = || counts.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0].map(|pair| pair - score));
    // The frequencies are tilted by 1 / (1 + tilt * excess), until the mean excess is zero.
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..44 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 =
            terms().map(|(count, excess)| count * excess / (1.0 + tilt * excess)).sum();
        *if excess > 0.0 { &mut low } else { &mut high } = tilt;
    }
    terms().map(|(count, excess)| -count * (f64::midpoint(low, high) * excess).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;

    #[test]
    fn it_gives_the_ratios_that_fastchess_publishes() {
        for (pairs, hypotheses, ratio) in [
            ([223, 9863, 21279, 10037, 246], [0.5, 2.5], -3.07),
            ([871, 26175, 55983, 26678, 821], [0.0, 2.0], -4.98),
        ] {
            assert!((log_likelihood_ratio(pairs, hypotheses) / ratio - 1.0).abs() < 0.01);
        }
        let fails =
            |&split: &u32| log_likelihood_ratio([0, 0, split, 0, 0], [0.0, 10.0]) <= -LLR_BOUND;
        assert_eq!((1..).find(fails), Some(101));
    }

    /// How many of 400 tests of 0 against `high` err, with half of them run at either truth. A share
    /// of the pairs is `unsplit`, by `swing` half points.
    fn errors(unsplit: f64, swing: usize, high: f64, random: &mut Random) -> usize {
        let is_wrong = |&run: &u32| {
            let elo = high * f64::from(run % 2);
            let lead = 1.0 / (1.0 + 10f64.powf(-elo / 400.0)) - 0.5;
            let (won, mut pairs) = (unsplit / 2.0 + 2.0 * lead / swing as f64, [0; 5]);
            assert!(won < unsplit);
            loop {
                let roll = random.below(1 << 30) as f64 / f64::from(1 << 30);
                pairs[if roll < won {
                    2 + swing
                } else if roll < unsplit {
                    2 - swing
                } else {
                    2
                }] += 1;
                let ratio = log_likelihood_ratio(pairs, [0.0, high]);
                if ratio.abs() >= LLR_BOUND {
                    return (ratio > 0.0) != (elo > 0.0);
                }
            }
        };
        (0..400).filter(is_wrong).count()
    }

    #[test]
    fn it_errs_about_once_in_twenty_however_many_pairs_are_split() {
        let mut random = Random::new(0);
        for (unsplit, swing, high) in
            [(0.02, 2, 6.0), (0.03, 2, 10.0), (0.1, 1, 15.0), (0.3, 1, 20.0), (0.6, 2, 50.0)]
        {
            let errors = errors(unsplit, swing, high, &mut random);
            println!("{unsplit}: {errors} of 400");
            assert!((6..=32).contains(&errors), "{errors} of 400 with {unsplit} not split");
        }
    }
}
