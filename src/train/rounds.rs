//! The loop: self-play, a fit, and a match against the *champion*, the run's best network so far.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::history::Round;
use super::keeper::Keeper;
use super::learner::Learner;
use super::output::{Output, save};
use super::progress::Progress;
use super::run::Run;
use super::self_play::{Evaluation, Stopped};
use super::session::Session;
use super::shard::Replay;
use super::state::State;
use super::tally::{MatchScore, SHORTEST_MATCH, Tally};
use crate::network::Network;
use crate::platform::Instant;

/// A round takes this share of the time so far, so that the new games are many beside the old.
const GROWTH: f64 = 0.3;
/// The first rounds take this share of the whole run, but no longer than this.
const FIRST_ROUND: f64 = 0.03;
const LONGEST_FIRST_ROUND: Duration = Duration::from_secs(300);
/// The shares of a round's time for the fit and for the match. The match's games are learned from too.
const FIT_SHARE: f64 = 0.25;
const MATCH_SHARE: f64 = 0.3;
/// A fit uses this share of self-play: the newest games, which are the best played.
const WINDOW: f64 = 0.7;
/// More games would tell little more, and a kill would lose more of the match.
const LONGEST_MATCH: usize = 2000;

/// What one round leaves to the next.
struct Rounds<'a> {
    history: Vec<Round>,
    games: Vec<Replay>,
    champion: Evaluation,
    /// It has the weights of the last fit, whether or not that won its match.
    learner: Box<dyn Learner + 'a>,
    /// How far the last fit had got, if it was cut short.
    interrupted: Option<f32>,
    keeper: Option<Keeper>,
}

impl Run<'_> {
    /// Runs rounds until the plan is done or the run is stopped, and returns the champion.
    pub fn rounds(&mut self, files: Option<(Output, State)>) -> Result<Arc<Network>> {
        let start = Instant::now();
        let (games, champion) = (self.load_games()?, self.first_champion());
        let mut keeper = files.map(|(output, state)| Keeper { output, state });
        let begun = keeper.as_mut().map(|it| it.begin(self, &champion, games.len()));
        let (history, last_fit) = begun.transpose()?.unwrap_or_default();
        let interrupted = last_fit.as_ref().map(|it| it.origin().fitted).filter(|&it| it < 1.0);
        let learner = self.learner(last_fit);
        let mut rounds = Rounds { history, games, champion, learner, interrupted, keeper };
        match self.repeat(&mut rounds, start) {
            Err(error) if !error.is::<Stopped>() => Err(error),
            _ => Ok(rounds.champion.unwrap_or_else(|| self.blank())),
        }
    }

    fn repeat(&mut self, rounds: &mut Rounds, start: Instant) -> Result<()> {
        let before = rounds.history.last().map_or(0.0, |round| round.minutes.clamp(0.0, 1e7));
        let before = Duration::from_secs_f64(60.0 * before);
        let mut has_dropped_fit = false;
        for _ in 0..self.plan.rounds.unwrap_or(usize::MAX) {
            let Some(mut length) = self.next_round(start.elapsed(), before) else { break };
            // Leave time for a second match, against the network at the output.
            if rounds.keeper.as_ref().is_some_and(|it| !it.owns_output()) {
                length = length.div_f64(1.0 + MATCH_SHARE);
            }
            let (loss, score) = self.round(rounds, length)?;
            let gain = if score.is_win() { score.elo() } else { 0.0 };
            let round = Round {
                number: rounds.history.len() + 1,
                minutes: (before + start.elapsed()).as_secs_f64() / 60.0,
                games: rounds.games.len(),
                positions: rounds.games.iter().map(|it| it.episode.positions()).sum(),
                loss,
                match_games: score.games,
                match_elo: score.elo(),
                elo: rounds.history.last().map_or(0.0, |round| round.elo) + gain,
            };
            rounds.history.push(round);
            rounds.keeper.iter().try_for_each(|it| it.save_history(self, &rounds.history))?;
            (self.observer)(Progress::Round(round));
            if let Some((keeper, champion)) = rounds.keeper.as_mut().zip(rounds.champion.as_ref()) {
                keeper.challenge_rival(self, champion, length.mul_f64(MATCH_SHARE))?;
            }
            has_dropped_fit = !score.is_win();
        }
        if let Some(keeper) = rounds.keeper.as_ref().filter(|_| has_dropped_fit) {
            self.say(format!("the last fit is in {}", keeper.state.latest().display()));
        }
        Ok(())
    }

    /// Plays, fits and plays a match. Returns the new network's loss and its score.
    fn round(&mut self, rounds: &mut Rounds, length: Duration) -> Result<(f64, MatchScore)> {
        let Rounds { history, games, champion, learner, interrupted, keeper } = rounds;
        let (start, done) = (Instant::now(), interrupted.take());
        // Records are worth more than the games of a network that has not seen them.
        let has_new_records = history.is_empty() && games.iter().any(|it| it.episode.is_imported());
        if (done.is_none() && !has_new_records) || games.is_empty() {
            let time = length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE);
            games.extend(self.play(&self.session(champion, time))?.games);
        }

        let (mut window, own): (Vec<_>, Vec<_>) =
            games.iter().partition(|it| it.episode.is_imported());
        window.extend(&own[(own.len() as f64 * (1.0 - WINDOW)) as usize..]);
        let latest = keeper.as_ref().map(|it| it.state.latest());
        let span = (length.mul_f64(FIT_SHARE), done.unwrap_or(0.0));
        let loss = self.fit(&mut **learner, &window, span, latest.as_deref())?.loss;
        let network = Arc::new(learner.network());
        latest.iter().try_for_each(|path| save(path, &network))?;

        let time = length.saturating_sub(start.elapsed()).max(length.mul_f64(MATCH_SHARE));
        let usual = self.session(champion, time);
        // Where a round is counted in games, the match has the same share of it as in a timed round.
        let most = (usual.games / 3 * 2).clamp(SHORTEST_MATCH, LONGEST_MATCH);
        let session = Session { challenger: Some(&network), games: most, ..usual };
        let Tally { games: played, mut score, .. } = self.play(&session)?;
        if score.is_dead_level() {
            // The search has hidden any difference, so the networks play almost without it.
            score = self.play(&Session { nodes: 1, keeps_games: false, ..session })?.score;
        }
        games.extend(played);
        if score.is_win() {
            keeper.iter_mut().try_for_each(|it| it.crown(self, &network))?;
            *champion = Some(network);
        }
        Ok((loss, score))
    }

    /// The length of the next round, if there is time for one. Earlier runs took `earlier`.
    fn next_round(&self, elapsed: Duration, earlier: Duration) -> Option<Duration> {
        if self.plan.games.is_some() {
            return Some(Duration::MAX);
        }
        let shortest = self.plan.time.mul_f64(FIRST_ROUND).min(LONGEST_FIRST_ROUND);
        let usual = (earlier + elapsed).mul_f64(GROWTH).max(shortest);
        let left = self.plan.time.checked_sub(elapsed)?;
        (left >= shortest / 2).then_some(if left < usual * 3 / 2 { left } else { usual })
    }
}
