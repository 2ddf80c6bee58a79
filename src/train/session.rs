//! The one loop that plays games on every thread, for self-play and for matches.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::progress::Progress;
use super::run::{Run, SAVING_INTERVAL};
use super::self_play::{Evaluation, Player, play};
use super::shard::Replay;
use super::tally::Tally;
use crate::network::Network;
use crate::platform::Instant;
use crate::platform::lock::lock;
use crate::platform::panics::catch;

/// Who plays, and for how long. It ends at the first of its two limits.
pub struct Session<'a> {
    pub champion: &'a Evaluation,
    /// It plays each opening from both sides. Without one, the champion plays itself.
    pub challenger: Option<&'a Arc<Network>>,
    pub nodes: u64,
    pub time: Duration,
    pub games: usize,
    /// Whether the games are learned from. If not, a lopsided match is cut short.
    pub keeps_games: bool,
}

impl Run<'_> {
    /// A session of self-play by `champion`.
    pub fn session<'s>(&self, champion: &'s Evaluation, time: Duration) -> Session<'s> {
        let (nodes, games) = (self.nodes, self.plan.games.unwrap_or(usize::MAX));
        Session { champion, challenger: None, nodes, time, games, keeps_games: true }
    }

    /// `--only self-play`: adds games to the folder.
    pub fn only_self_play(&mut self) -> Result<()> {
        self.folder.iter().try_for_each(|it| it.create())?;
        let champion = self.first_champion();
        let tally = self.play(&self.session(&champion, self.plan.time))?;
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
        let openings = session.games / if session.challenger.is_some() { 2 } else { 1 };
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(openings));
        let work = || {
            let player = |network| Player::new(network, session.nodes, self.signals.clone());
            let mut champion = player(session.champion.clone());
            let mut challenger = session.challenger.map(|it| player(Some(it.clone())));
            while let Some(number) = Some(next.fetch_add(1, Relaxed))
                && number < end.load(Relaxed)
            {
                let seed = first_seed + number as u64;
                let games = match &mut challenger {
                    None => vec![play(self.subject, seed, &mut [&mut champion])?],
                    Some(challenger) => vec![
                        play(self.subject, seed, &mut [challenger, &mut champion])?,
                        play(self.subject, seed, &mut [&mut champion, challenger])?,
                    ],
                };
                let (tally, saved, saved_at) = &mut *lock(&state);
                tally.add(games);
                (self.observer)(Progress::Games {
                    count: tally.games.len(),
                    positions_per_second: tally.positions as f64 / start.elapsed().as_secs_f64(),
                    elo: session.challenger.map(|_| tally.score.elo()),
                });
                if saved_at.elapsed() >= SAVING_INTERVAL {
                    save(&tally.games[*saved..], seed)?;
                    (*saved, *saved_at) = (tally.games.len(), Instant::now());
                }
                let is_settled = !session.keeps_games && tally.score.is_decided();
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
