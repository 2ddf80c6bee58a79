//! The loop: self-play, a fit, and a match against the *champion*, the run's best network so far.
//! Between rounds come the [trials](super::trials).

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::history::Round;
use super::keeper::Keeper;
use super::learner::Learner;
use super::output::{Output, save};
use super::plan::Part;
use super::progress::Progress;
use super::run::Run;
use super::self_play::{Effort, Evaluation, Stopped};
use super::session::{Pairing, Session};
use super::shard::{Replay, positions};
use super::state::State;
use super::survey;
use super::tally::{MatchScore, SHORTEST_MATCH, Tally};
use super::trials::notebook::Notebook;
use super::trials::strength::Strength;
use super::trials::{Savings, selectivity, strength, time_for};
use crate::network::Network;
use crate::platform::Instant;

/// A round takes this share of the time so far, so that the new games are many beside the old.
const GROWTH: f64 = 0.15;
/// The first rounds take this share of the whole run, but no longer than this.
const FIRST_ROUND: f64 = 0.01;
const LONGEST_FIRST_ROUND: Duration = Duration::from_secs(20);
/// The shares of a round's time, besides self-play. The games of the match and of the tuning are
/// learned from too.
const FIT_SHARE: f64 = 0.3;
const MATCH_SHARE: f64 = 0.2;
const TUNING_SHARE: f64 = 0.1;
const STRENGTH_SHARE: f64 = 0.025;
/// A trial of a larger network takes this much of a round's length.
const GROWTH_SHARE: f64 = 0.4;
/// While a round gains this much Elo, any new fit would win such a trial, whatever its size.
const RAPID_GAIN: f64 = 80.0;
/// Tuning waits for this many games, since the margins of a raw network mean little.
const GAMES_BEFORE_TUNING: usize = 3000;
/// A fit uses this share of self-play: the newest games, which are the best played.
const WINDOW: f64 = 0.7;
/// Once a run has gone over to MCTS, each of its games takes the place of this many of alpha-beta's.
const DISPLACED: usize = 10;
/// More games would tell little more, and a kill would lose more of the match.
const LONGEST_MATCH: usize = 2000;

/// What one round leaves to the next.
pub struct Rounds<'a> {
    history: Vec<Round>,
    pub games: Vec<Replay>,
    pub champion: Evaluation,
    /// The last fit, if it led in a match that was too short to crown it. It then plays the next games.
    favourite: Evaluation,
    /// It has the weights of the last fit, whether or not that won its match.
    pub learner: Box<dyn Learner + 'a>,
    /// How far the last fit had got, if it was cut short.
    interrupted: Option<f32>,
    keeper: Option<Keeper>,
    pub notebook: Notebook,
    for_tuning: Savings,
    for_strength: Savings,
}

impl Rounds<'_> {
    pub fn save_fit(&self, network: &Network) -> Result<()> {
        self.keeper.iter().try_for_each(|it| save(&it.state.latest(), network))
    }

    pub fn crown(&mut self, run: &Run, network: Arc<Network>) -> Result<()> {
        self.keeper.iter_mut().try_for_each(|it| it.crown(run, &network))?;
        (self.champion, self.favourite) = (Some(network), None);
        Ok(())
    }
}

/// The games to fit to: people's records, and the newest of self-play.
pub fn window(games: &[Replay]) -> Vec<&Replay> {
    let (mut window, own): (Vec<_>, Vec<_>) = games.iter().partition(|it| it.episode.is_imported());
    let (converted, own): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|it| it.episode.is_converted());
    window.extend(converted.iter().skip(DISPLACED * own.len()));
    window.extend(&own[(own.len() as f64 * (1.0 - WINDOW)) as usize..]);
    window
}

impl<'a> Run<'a> {
    /// Runs rounds until the plan is done or the run is stopped, and returns the champion.
    pub fn rounds(&mut self, files: Option<(Output, State)>) -> Result<Arc<Network>> {
        let start = Instant::now();
        let (games, champion) = (self.load_games()?, self.first_champion()?);
        let mut keeper = files.map(|(output, state)| Keeper { output, state });
        let begun = keeper.as_mut().map(|it| it.begin(self, &champion, games.len()));
        let (history, last_fit) = begun.transpose()?.unwrap_or_default();
        let interrupted = last_fit.as_ref().map(|it| it.origin().fitted).filter(|&it| it < 1.0);
        let learner = self.learner(last_fit)?;
        let notebook = keeper.as_ref().map(|it| Notebook::load(&it.state.notebook()));
        let notebook =
            notebook.and_then(|it| it.map_err(|error| self.warn(error)).ok()).unwrap_or_default();
        if let Some(lens) = self.subject.surveyed().filter(|_| history.is_empty()) {
            self.say(survey::summary(lens, self.subject.starts[0].board().as_ref()));
        }
        let mut rounds = Rounds {
            history,
            games,
            champion,
            favourite: None,
            learner,
            interrupted,
            keeper,
            notebook,
            for_tuning: Savings::default(),
            for_strength: Savings::default(),
        };
        self.positions = positions(&rounds.games);
        match self.repeat(&mut rounds, start) {
            Err(error) if !error.is::<Stopped>() => Err(error),
            _ => rounds.champion.map_or_else(|| self.blank(), Ok),
        }
    }

    fn repeat(&mut self, rounds: &mut Rounds<'a>, start: Instant) -> Result<()> {
        let before = rounds.history.last().map_or(0.0, |round| round.minutes.clamp(0.0, 1e7));
        let before = Duration::from_secs_f64(60.0 * before);
        let is_timed = self.plan.games.is_none();
        let mut has_to_choose =
            is_timed && self.may_choose_search() && !self.is_time_to_choose(before);
        let (mut has_dropped_fit, first_champion) = (false, rounds.champion.clone());
        for _ in 0..self.plan.rounds.unwrap_or(usize::MAX) {
            let Some(mut length) = self.next_round(start.elapsed(), before) else { break };
            // Leave time for a second match, against the network at the output.
            if rounds.keeper.as_ref().is_some_and(|it| !it.owns_output()) {
                length = length.div_f64(1.0 + MATCH_SHARE);
            }
            let (loss, score) = self.round(rounds, length)?;
            self.positions = positions(&rounds.games);
            let is_last =
                self.plan.only.is_some() || self.next_round(start.elapsed(), before).is_none();
            let round = Round {
                strength: if is_timed { self.measure(rounds, length, is_last)? } else { None },
                number: rounds.history.len() + 1,
                minutes: (before + start.elapsed()).as_secs_f64() / 60.0,
                games: rounds.games.len(),
                positions: self.positions,
                loss,
                match_games: score.games,
                match_elo: score.elo(),
            };
            rounds.history.push(round);
            rounds.keeper.iter().try_for_each(|it| it.save_history(self, &rounds.history))?;
            (self.observer)(Progress::Round(round));
            has_dropped_fit = !score.is_win();

            // A new design must have rounds left in which to pay for its trial.
            let has_time =
                self.plan.only.is_some() || self.plan.time.saturating_sub(start.elapsed()) > length;
            if is_timed && has_time && rounds.champion.is_some() {
                if has_to_choose && self.is_time_to_choose(before + start.elapsed()) {
                    has_to_choose = false;
                    self.choose_search(rounds)?;
                } else if round.match_elo < RAPID_GAIN {
                    self.try_growing(rounds, length.mul_f64(GROWTH_SHARE))?;
                }
            }
            rounds.keeper.iter().try_for_each(|it| rounds.notebook.save(&it.state.notebook()))?;
            if let Some((keeper, champion)) = rounds.keeper.as_mut().zip(rounds.champion.as_ref()) {
                keeper.challenge_rival(self, champion, length.mul_f64(MATCH_SHARE))?;
            }
        }
        if let Some(keeper) = rounds.keeper.as_ref().filter(|_| has_dropped_fit) {
            if first_champion.zip(rounds.champion.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(&a, b))
            {
                self.say("no fit has beaten the network that this run began with".into());
            }
            self.say(format!("the last fit is in {}", keeper.state.latest().display()));
        }
        Ok(())
    }

    /// Plays, tunes, fits and plays a match. Returns the new network's loss and its score.
    fn round(&mut self, rounds: &mut Rounds, length: Duration) -> Result<(f64, MatchScore)> {
        let (start, done) = (Instant::now(), rounds.interrupted.take());
        let has_other_players = self.plan.only == Some(Part::Round);
        let fit_share = if has_other_players { 2.0 * FIT_SHARE } else { FIT_SHARE };
        let player = rounds.favourite.take().or(rounds.champion.clone());
        let network = player.as_deref().and_then(Network::nnue);
        if let Some((network, selectivity)) = network.zip(rounds.learner.selectivity())
            && self.plan.games.is_none()
            && rounds.games.len() >= GAMES_BEFORE_TUNING
            && done.is_none()
            && let Some(time) = rounds.for_tuning.add(
                length.mul_f64(TUNING_SHARE),
                &rounds.games,
                selectivity::FEWEST_GAMES,
            )
        {
            *selectivity =
                rounds.notebook.tuner.tune(self, network, *selectivity, time, &mut rounds.games)?;
        }

        // Records are worth more than the games of a network that has not seen them.
        let has_new_records =
            rounds.history.is_empty() && rounds.games.iter().any(|it| it.episode.is_imported());
        if (done.is_none() && !has_new_records && !has_other_players) || rounds.games.is_empty() {
            let time = length
                .mul_f64(1.0 - fit_share - MATCH_SHARE - STRENGTH_SHARE)
                .saturating_sub(start.elapsed());
            let session = self.session(Pairing::SelfPlay(self.entrant(&player)), time);
            rounds.games.extend(self.play(&session)?.games);
        }

        let latest = rounds.keeper.as_ref().map(|it| it.state.latest());
        let span = (length.mul_f64(fit_share), done.unwrap_or(0.0));
        let loss =
            self.fit(&mut *rounds.learner, &window(&rounds.games), span, latest.as_deref())?.loss;
        let network = Arc::new(rounds.learner.network());
        rounds.save_fit(&network)?;

        let left = length.mul_f64(1.0 - STRENGTH_SHARE).saturating_sub(start.elapsed());
        let score = self.gate(rounds, &network, left.max(length.mul_f64(MATCH_SHARE)))?;
        if score.is_win() {
            rounds.crown(self, network)?;
        } else if !score.is_long_enough() && score.elo() > 0.0 {
            rounds.favourite = Some(network);
        }
        Ok((loss, score))
    }

    /// The champion's strength, if the rounds have saved enough time to measure it, or this is the last.
    fn measure(
        &mut self,
        rounds: &mut Rounds,
        length: Duration,
        is_last: bool,
    ) -> Result<Option<Strength>> {
        // The first round gets an advance, so that the curve begins before the network has learned much.
        let needed = time_for(&rounds.games, strength::FEWEST_GAMES);
        let advance =
            rounds.history.is_empty().then(|| needed.min(self.plan.time.mul_f64(FIRST_ROUND)));
        let saved = rounds.for_strength.add(
            length.mul_f64(STRENGTH_SHARE) + advance.unwrap_or_default(),
            &rounds.games,
            strength::FEWEST_GAMES,
        );
        let last = is_last.then(|| self.plan.time.mul_f64(STRENGTH_SHARE / 2.0));
        let earlier = rounds.history.iter().rev().find_map(|it| it.strength);
        saved.max(last).map(|time| self.strength(&rounds.champion, earlier, time)).transpose()
    }

    /// The match of a new `network` against the champion, at equal nodes.
    fn gate(
        &mut self,
        rounds: &mut Rounds,
        network: &Arc<Network>,
        time: Duration,
    ) -> Result<MatchScore> {
        let champion = self.entrant(&rounds.champion);
        let usual =
            self.session(Pairing::Match([champion.with_network(network.clone()), champion]), time);
        // Where a round is counted in games, the match has a like share of it as in a timed round.
        let session =
            Session { games: (usual.games / 3 * 2).clamp(SHORTEST_MATCH, LONGEST_MATCH), ..usual };
        let Tally { games, score, .. } = self.play(&session)?;
        rounds.games.extend(games);
        if !score.is_dead_level() {
            return Ok(score);
        }
        // The search has hidden any difference, so the networks play almost without it.
        let effort = Effort::Nodes(1);
        Ok(self
            .play(&Session { effort, keeps_games: false, stops_when_decided: true, ..session })?
            .score)
    }

    /// The length of the next round, if there is time for one. Earlier runs took `earlier`.
    fn next_round(&self, elapsed: Duration, earlier: Duration) -> Option<Duration> {
        if self.plan.games.is_some() {
            return Some(Duration::MAX);
        } else if self.plan.only == Some(Part::Round) {
            return Some(self.plan.time.div_f64(1.0 + GROWTH_SHARE));
        }
        let shortest = self.plan.time.mul_f64(FIRST_ROUND).min(LONGEST_FIRST_ROUND);
        let usual = (earlier + elapsed).mul_f64(GROWTH).max(shortest);
        let left = self.plan.time.checked_sub(elapsed)?;
        (left >= usual.min(self.plan.time) / 8).then_some(if left < usual * 3 / 2 {
            left
        } else {
            usual
        })
    }
}
