//! The one loop that plays games on every thread, for self-play and for matches.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;

use super::progress::Progress;
use super::run::{Run, SAVING_INTERVAL};
use super::self_play::{Effort, Entrant, Evaluation, Player, play};
use super::shard::Replay;
use super::tally::Tally;
use crate::platform::Instant;
use crate::platform::lock::lock;
use crate::platform::panics::catch;

/// Who plays.
#[derive(Clone)]
pub enum Pairing<'a> {
    /// One player takes both sides.
    SelfPlay(Entrant),
    /// A challenger and its opponent play each opening from both sides.
    Match([Entrant; 2]),
    /// The same, with players that depend on the opening's seed.
    Varied(&'a (dyn Fn(u64) -> [Entrant; 2] + Sync)),
}

/// Who plays, and for how long. It ends at the first of its two limits.
#[derive(Clone)]
pub struct Session<'a> {
    pub pairing: Pairing<'a>,
    pub effort: Effort,
    pub time: Duration,
    pub games: usize,
    /// Whether the games are learned from.
    pub keeps_games: bool,
    /// Whether a lopsided match is cut short.
    pub stops_when_decided: bool,
}

impl Run<'_> {
    /// A player that searches as this run does.
    pub fn entrant(&self, evaluation: &Evaluation) -> Entrant {
        Entrant::new(evaluation.clone(), self.design.algorithm())
    }

    /// A session at the run's nodes, whose games are learned from.
    pub fn session<'s>(&self, pairing: Pairing<'s>, time: Duration) -> Session<'s> {
        let (effort, games) = (Effort::Nodes(self.nodes()), self.plan.games.unwrap_or(usize::MAX));
        Session { pairing, effort, time, games, keeps_games: true, stops_when_decided: false }
    }

    /// `--only self-play`: adds games to the folder.
    pub fn only_self_play(&mut self) -> Result<()> {
        self.folder.iter().try_for_each(|it| it.create())?;
        let champion = self.first_champion()?;
        let tally =
            self.play(&self.session(Pairing::SelfPlay(self.entrant(&champion)), self.plan.time))?;
        self.say(format!("{} games, {} positions", tally.games.len(), tally.positions));
        Ok(())
    }

    /// Plays a session. The finished games are saved as it goes, and also if it fails or is stopped.
    pub fn play(&mut self, session: &Session) -> Result<Tally> {
        let (start, first_seed) = (Instant::now(), (self.random.below(1 << 31) as u64) << 32);
        let save = |games: &[Replay], seed| match &self.folder {
            Some(folder) if session.keeps_games && !games.is_empty() => {
                folder.write(&self.subject.name, games, seed)
            }
            _ => Ok(()),
        };
        // The tally, how many of its games are saved, and when they were.
        let state = Mutex::new((Tally::default(), 0, start));
        let is_match = !matches!(session.pairing, Pairing::SelfPlay(_));
        let openings = session.games / if is_match { 2 } else { 1 };
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(openings));
        let work = || {
            let [mut first, mut second] =
                [(); 2].map(|()| Player::new(session.effort, self.signals.clone()));
            while let Some(number) = Some(next.fetch_add(1, Relaxed))
                && number < end.load(Relaxed)
            {
                let seed = first_seed + number as u64;
                let mut play_both_ways = |[challenger, opponent]: &[Entrant; 2]| {
                    let (first, second) = (first.enter(challenger), second.enter(opponent));
                    let game = play(self.subject, seed, &mut [first, second])?;
                    anyhow::Ok(vec![game, play(self.subject, seed, &mut [second, first])?])
                };
                let games = match &session.pairing {
                    Pairing::Match(entrants) => play_both_ways(entrants)?,
                    Pairing::Varied(entrants) => play_both_ways(&entrants(seed))?,
                    Pairing::SelfPlay(entrant) => {
                        vec![play(self.subject, seed, &mut [first.enter(entrant)])?]
                    }
                };
                let (tally, saved, saved_at) = &mut *lock(&state);
                tally.add(seed, games);
                (self.observer)(Progress::Games {
                    count: tally.games.len(),
                    positions_per_second: tally.positions as f64 / start.elapsed().as_secs_f64(),
                    elo: is_match.then(|| tally.score.elo()),
                });
                if saved_at.elapsed() >= SAVING_INTERVAL {
                    save(&tally.games[*saved..], seed)?;
                    (*saved, *saved_at) = (tally.games.len(), Instant::now());
                }
                let is_settled = session.stops_when_decided && tally.score.is_decided();
                if is_settled || start.elapsed() >= session.time {
                    break;
                }
            }
            Ok(())
        };
        // When one thread fails, the others begin no more games.
        let results = rayon::broadcast(|_| catch(work).inspect_err(|_| end.store(0, Relaxed)));
        let (tally, saved, _) = &mut *lock(&state);
        save(&tally.games[*saved..], !first_seed)?;
        results.into_iter().collect::<Result<()>>().map(|()| std::mem::take(tally))
    }
}
