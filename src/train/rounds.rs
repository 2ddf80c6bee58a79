//! The loop: self-play, a fit, and a match against the best so far.
//!
//! The run's best network is its *champion*. A network at the output that the run did not write
//! stays there until the champion has clearly beaten it in a match of their own.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::data::{Game, Session};
use super::history::Round;
use super::learner::Learner;
use super::output::{Output, keep_beside};
use super::self_play::Evaluation;
use super::state::State;
use super::tally::{Score, Tally};
use super::trainer::{Trainer, save};
use super::{curve, history};
use crate::network::Network;
use crate::platform::{Instant, files};

/// A round takes this share of the time so far, since new games must be many beside the old.
const GROWTH: f64 = 0.3;
/// It takes at least this share of the run, or this long if that is less.
const FIRST_ROUND: f64 = 0.03;
const LONGEST_FIRST_ROUND: Duration = Duration::from_secs(300);
/// The shares of a round that the fit may take, and that the match does. Its games are learned from too.
const FIT_SHARE: f64 = 0.25;
const MATCH_SHARE: f64 = 0.3;
/// A fit is to this share of self-play: the newest games, which are the best played.
const WINDOW: f64 = 0.7;
/// A match needs no more games than this, and a kill then loses little of it.
const LONGEST_MATCH: usize = 2000;

/// What one round leaves to the next.
struct Run<'a> {
    output: Output,
    state: State,
    rounds: Vec<Round>,
    games: Vec<Game>,
    champion: Evaluation,
    /// Whether the output holds another network than the champion.
    has_rival: bool,
    /// The last fit, whether or not it passed.
    learner: Box<dyn Learner + 'a>,
    /// How far that had got, if it was cut short.
    interrupted: Option<f32>,
}

impl<'a> Trainer<'a> {
    /// Runs rounds until the time is up. The best network so far is always at `output`.
    pub fn run(mut self, output: Output, state: State) -> Result<()> {
        let start = Instant::now();
        let mut run = self.begin(output, state)?;
        let before = run.rounds.last().map_or(0.0, |round| round.minutes.clamp(0.0, 1e7));
        let before = Duration::from_secs_f64(60.0 * before);
        let mut has_dropped_fit = false;
        while let Some(mut length) = self.next_round(start.elapsed(), before) {
            // A second match has to fit in the time.
            if !run.state.has_written(&run.output) {
                length = length.div_f64(1.0 + MATCH_SHARE);
            }
            let (mut round, score) = self.round(&mut run, length)?;
            round.minutes = (before + start.elapsed()).as_secs_f64() / 60.0;
            run.rounds.push(round);
            self.announce(&run, score)?;
            if run.has_rival {
                self.challenge_rival(&mut run, length.mul_f64(MATCH_SHARE))?;
            }
            has_dropped_fit = !score.is_win();
        }
        if has_dropped_fit {
            self.say(format!("the last fit is in {}", run.state.latest().display()))?;
        }
        Ok(())
    }

    fn begin(&mut self, mut output: Output, state: State) -> Result<Run<'a>> {
        let (games, champion) = (self.load_games()?, self.first_champion());
        let mut rounds = Vec::new();
        if self.plan.start.resumes {
            rounds = history::load(&state.history(), |error| self.warn(error)).unwrap_or_default();
            self.say(format!("resuming after round {}", rounds.len()))?;
        } else {
            if !games.is_empty() {
                let data = self.plan.data.display();
                self.say(format!("starting with the {} games in {data}", games.len()))?;
            }
            self.begin_afresh(&champion, &mut output, &state)?;
        }
        let curve = output.curve();
        if curve != files::with_suffix(&output.path, ".svg") {
            self.say(format!("the learning curve goes to {}", curve.display()))?;
        }
        let earlier = self.last_fit(&state.latest())?;
        let interrupted = earlier.as_ref().map(|it| it.origin().fitted).filter(|&it| it < 1.0);
        let learner = self.learner(earlier.or(self.plan.start.evaluation.clone()));
        let has_rival = state.champion().exists();
        Ok(Run { output, state, rounds, games, champion, has_rival, learner, interrupted })
    }

    /// Puts any earlier run away, and writes the files of a new one.
    fn begin_afresh(
        &mut self,
        champion: &Evaluation,
        output: &mut Output,
        state: &State,
    ) -> Result<()> {
        if let Some(folder) = state.put_away()? {
            self.say(format!("the earlier run is kept in {}", folder.display()))?;
        }
        let first = champion.clone().unwrap_or_else(|| Arc::new(self.blank()));
        if output.network.is_none() || self.plan.restarts {
            self.replace_keeping_copy(output, &first)?;
            state.note_written(output)?;
        } else if output.network.as_ref() != Some(&first) {
            save(&state.champion(), &first)?;
        }
        history::save(&state.history(), &[])?;
        state.note_origin(&self.plan.start.origin)
    }

    /// The last fit of an earlier run, if this one can go on from it. If not, a copy is kept.
    fn last_fit(&self, path: &Path) -> Result<Evaluation> {
        if !path.exists() {
            return Ok(None);
        }
        let check = |network| self.subject.starts[0].learning().check(&network).map(|()| network);
        match Network::load(path).and_then(check) {
            Ok(network) if self.plan.design.has_room_for(&network) => {
                return Ok(Some(network.into()));
            }
            Ok(_) => {}
            Err(error) => self.warn(error.context(format!("{} is skipped", path.display()))),
        }
        let copy = keep_beside(path, "old", &std::fs::read(path)?)?;
        std::fs::remove_file(path)?;
        self.say(format!("the earlier fit is kept as {}", copy.display())).map(|()| None)
    }

    /// Plays, fits and plays a match. Returns the figures, but for the minutes.
    fn round(&mut self, run: &mut Run, length: Duration) -> Result<(Round, Score)> {
        let (start, latest) = (Instant::now(), run.state.latest());
        let interrupted = run.interrupted.take();
        // Records are worth more than the games of a network that has not seen them.
        let has_new_records =
            run.rounds.is_empty() && run.games.iter().any(|it| it.record.is_imported());
        if (interrupted.is_none() && !has_new_records) || run.games.is_empty() {
            let time = length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE);
            run.games.extend(self.play(&self.session(&run.champion, time))?.games);
        }

        let (mut window, own): (Vec<_>, Vec<_>) =
            run.games.iter().partition(|it| it.record.is_imported());
        window.extend(&own[(own.len() as f64 * (1.0 - WINDOW)) as usize..]);
        let schedule = self.schedule(length.mul_f64(FIT_SHARE), interrupted.unwrap_or(0.0));
        let progress = self.fit(&mut *run.learner, &window, schedule, &latest)?;
        let network = Arc::new(run.learner.network());
        save(&latest, &network)?;

        let time = length.saturating_sub(start.elapsed()).max(length.mul_f64(MATCH_SHARE));
        let usual = self.session(&run.champion, time);
        let session = Session { challenger: Some(&network), games: LONGEST_MATCH, ..usual };
        let Tally { games, mut score, .. } = self.play(&session)?;
        if score.is_dead_level() {
            // The search has hidden any difference, so the networks play almost without it.
            score = self.play(&Session { nodes: 1, keeps_games: false, ..session })?.score;
        }
        run.games.extend(games);
        let mut round = Round {
            minutes: 0.0,
            games: run.games.len() as u64,
            positions: run.games.iter().map(|it| it.record.positions() as u64).sum(),
            loss: progress.loss,
            match_games: score.games as u64,
            match_elo: score.elo(),
            elo: run.rounds.last().map_or(0.0, |round| round.elo),
        };
        if score.is_win() {
            self.crown(run, network)?;
            round.elo += score.elo();
        }
        Ok((round, score))
    }

    /// Makes `network` the champion. It goes straight to the output only over one of the run's own.
    fn crown(&self, run: &mut Run, network: Arc<Network>) -> Result<()> {
        let is_same_size =
            run.output.network.as_ref().is_some_and(|it| self.plan.design.is_that_of(it));
        run.has_rival |= !is_same_size || !run.state.has_written(&run.output);
        if run.has_rival {
            save(&run.state.champion(), &network)?;
        } else {
            let latest = run.state.latest();
            run.output
                .write(&network)
                .with_context(|| format!("the fit stays in {}", latest.display()))?;
            run.state.note_written(&run.output)?;
        }
        run.champion = Some(network);
        Ok(())
    }

    fn challenge_rival(&mut self, run: &mut Run, time: Duration) -> Result<()> {
        let (champion, file) =
            (run.champion.as_ref().expect("it has a file"), run.state.champion());
        // A kill may have come between writing the output and removing the champion's file.
        if run.output.network.as_ref() != Some(champion) {
            if !self.challenge(champion, &file, &run.output, time)? {
                return Ok(());
            }
            self.replace_keeping_copy(&mut run.output, champion)?;
        }
        run.state.note_written(&run.output)?;
        run.has_rival = false;
        Ok(std::fs::remove_file(file)?)
    }

    /// The length of the next round, if there is time for one. Earlier runs took `earlier`.
    fn next_round(&self, elapsed: Duration, earlier: Duration) -> Option<Duration> {
        let shortest = self.plan.time.mul_f64(FIRST_ROUND).min(LONGEST_FIRST_ROUND);
        let usual = (earlier + elapsed).mul_f64(GROWTH).max(shortest);
        let left = self.plan.time.checked_sub(elapsed)?;
        (left >= shortest / 2).then_some(if left < usual * 3 / 2 { left } else { usual })
    }

    fn announce(&self, Run { output, state, rounds, .. }: &Run, score: Score) -> Result<()> {
        history::save(&state.history(), rounds)?;
        files::replace(&output.curve(), curve::render(&self.subject.name, rounds).as_bytes())?;
        let Round { games, positions, loss, elo, .. } = rounds[rounds.len() - 1];
        let verdict = match () {
            () if score.is_win() => "kept",
            () if score.is_long_enough() || score.elo() < 0.0 => "dropped",
            () => "too few to keep it",
        };
        self.say(format!(
            "round {}: {games} games, {positions} positions, held-out loss {loss:.5}, {score}: {verdict}; {elo:+.0} in all",
            rounds.len()
        ))
    }
}
