//! `--gpu`: training a network for MCTS with an NVIDIA graphics card.
//!
//! The [`card`] runs the network, forward and back. The rules, the search, the losses and the
//! optimiser stay on the processor, and are those of any other run. Self-play goes on during one long
//! fit, so that each keeps the cores busy while the other waits for the card.

mod card;
mod passes;
mod server;
mod slot;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::data::Folder;
use super::design::Design;
use super::learner::{Learner, Report, Task};
use super::progress::FitProgress;
use super::resnet::syllabus::Syllabus;
use super::resnet::{ResnetLearner, fit};
use super::run::Run;
use super::self_play::{Evaluation, Stopped};
use super::session::{Link, Pairing, Session};
use super::shard::Replay;
use super::subject::Subject;
use super::trainer::on_pool;
use crate::game::Random;
use crate::network::Network;
use crate::network::resnet::Layer;
use crate::platform::lock::lock;
use crate::search::Signals;
use card::{Card, Queue};
use passes::CardPasses;
use server::Server;

/// The games that are played at once, and the threads that take their positions to the card.
const GAMES: f32 = 512.0;
const SERVING_THREADS: usize = 3;
/// With an empty folder, the fit waits for this many games.
const FIRST_GAMES: usize = 100;
/// Self-play uses an average of the recent weights, which plays better than the latest. Every so many
/// steps, the average moves this share of the way to them.
const AVERAGING_INTERVAL: usize = 32;
const AVERAGING_SHARE: f32 = 0.1;

/// A learner whose passes are on the card, and whose games keep coming.
struct CardLearner<'a> {
    learner: ResnetLearner,
    card: &'a Arc<Card>,
    server: &'a Server,
    arrivals: &'a Receiver<Replay>,
}

impl Learner for CardLearner<'_> {
    fn network(&self) -> Network {
        self.learner.network()
    }

    fn fit(&mut self, task: Task, random: &mut Random, report: Report) -> Result<FitProgress> {
        let (mut average, mut steps, server) = (self.learner.clone(), 0usize, self.server);
        let mut publish = |queue: &mut Queue, layers: &[Layer]| {
            steps += 1;
            if steps.is_multiple_of(AVERAGING_INTERVAL) {
                average.layers.iter_mut().zip(layers).for_each(|(it, new)| approach(it, new));
                server.switch_to(queue.upload(&average.rounded(), &average.layers, None)?);
            }
            Ok(())
        };
        let mut passes = CardPasses::new(self.card, &mut publish)?;
        let syllabus = Syllabus::new(task.games, self.learner.records_share, Some(self.arrivals))?;
        fit::fit(&mut self.learner, &mut passes, syllabus, task, random, report)
    }
}

fn approach(average: &mut Layer, new: &Layer) {
    for (averages, new) in [(&mut average.weights, &new.weights), (&mut average.bias, &new.bias)] {
        averages.iter_mut().zip(new).for_each(|(it, new)| *it += AVERAGING_SHARE * (new - *it));
    }
}

impl Run<'_> {
    /// The sizes to play, each with its share of the games that are under way.
    fn sizes(&self, games: &[Replay]) -> Result<Vec<(Subject, f32)>> {
        let rest = 1.0 - self.plan.other_sizes.iter().map(|it| it.1).sum::<f32>();
        let mut sizes = vec![(self.subject.clone(), rest)];
        for (name, share) in &self.plan.other_sizes {
            sizes.push((self.subject.of_size(name)?, *share));
        }
        for (subject, _) in &sizes {
            slot::check_size(subject.starts[0].game().plane_set().context("it has no board")?)?;
            subject.note_records(games);
        }
        Ok(sizes)
    }

    /// Plays `subject` on a thread for each of its `share` of the games, until `signals` say stop.
    fn player<'a>(&'a self, subject: &'a Subject, signals: &'a Arc<Signals>, seed: u64) -> Run<'a> {
        let folder = self.folder.as_ref().map(|it| Folder { subject, ..*it });
        let (start, design) = (self.start.clone(), self.design.clone());
        Run {
            subject,
            folder,
            signals,
            start,
            design,
            random: Random::new(seed),
            observer: &|_| {},
            ..*self
        }
    }

    /// Calls `fit` with a learner on the card, while self-play goes on. The learner goes on from any
    /// `earlier` one. `games` gets the first games, if it has none.
    pub fn with_card<T>(
        &mut self,
        earlier: Evaluation,
        games: &mut Vec<Replay>,
        fit: impl FnOnce(&mut Run, &mut dyn Learner, &[Replay]) -> Result<T>,
    ) -> Result<T> {
        let Design::Resnet { shape, records_share } = self.design else {
            bail!("--gpu needs --algorithm mcts");
        };
        let old =
            earlier.or(self.start.evaluation.clone()).filter(|it| self.design.has_room_for(it));
        let old = old.as_deref().and_then(Network::resnet);
        let learner =
            ResnetLearner::new(self.subject, old, shape, records_share, &mut self.random)?;
        let (sizes, card) = (self.sizes(games)?, Arc::new(Card::open(shape)?));

        let weights = card.queue(1, false)?.upload(&learner.rounded(), &learner.layers, None)?;
        let ((server, usher), (sender, arrivals)) = (Server::new(&card, weights), channel());
        let link = Arc::new(Link { seat: Box::new(move || usher.seat()), games: sender });

        let (ending, failure) = (Arc::<Signals>::default(), Mutex::new(None));
        let seeds = Vec::from_iter((0..=sizes.len()).map(|_| self.random.below(1 << 31) as u64));
        let fail = |error: anyhow::Error| {
            if !error.is::<Stopped>() {
                lock(&failure).get_or_insert(error);
                [&ending, self.signals].iter().for_each(|it| it.stop());
            }
        };
        let entrant = self.entrant(&Some(Arc::new(learner.network())));
        let fitted = std::thread::scope(|scope| {
            (0..SERVING_THREADS).for_each(|_| _ = scope.spawn(|| server.serve(fail)));
            for ((subject, share), &seed) in sizes.iter().zip(&seeds[1..]) {
                let (mut run, pairing) =
                    (self.player(subject, &ending, seed), Pairing::SelfPlay(entrant.clone()));
                let session =
                    Session { link: Some(link.clone()), ..run.session(pairing, Duration::MAX) };
                scope.spawn(move || {
                    give_way();
                    let threads = (share * GAMES).ceil() as usize;
                    on_pool(Some(threads), || run.play(&session).map(drop)).unwrap_or_else(fail);
                });
            }
            drop(link);
            // Self-play must end however the fit does, or this scope never would.
            let _ending = StopOnDrop(&ending);
            if games.is_empty() {
                games.extend(arrivals.iter().take(FIRST_GAMES));
            }
            let mut learner =
                CardLearner { learner, card: &card, server: &server, arrivals: &arrivals };
            let mut run = Run {
                observer: self.observer,
                ..self.player(self.subject, self.signals, seeds[0])
            };
            fit(&mut run, &mut learner, games)
        });
        lock(&failure).take().map_or(fitted, Err)
    }
}

struct StopOnDrop<'a>(&'a Signals);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Lowers the priority of this thread, and of those that it starts. The few threads of the fit
/// would otherwise queue for a core behind hundreds of games.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(19)
        .map_or_else(|error| log::warn!("self-play keeps its priority: {error}"), drop);
}
