//! A search in progress, and what every algorithm does alike with its request.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::budget::{Budget, Signals};
use super::objective::Objective;
use super::request::Observer;
use super::time::Allowance;
use super::{Algorithm, Goal, Line, Report, Request, Settings, etiquette, params, root, threads};
use crate::network::Evaluator;
use crate::traits::score::MAX_PLY;
use crate::traits::{Game, Proof, Random, Searchable, Value, scramble};

fn generator(game: &impl Game, settings: Settings, stream: usize) -> Random {
    Random::new((scramble(settings.seed) ^ game.hash()).wrapping_add(stream as u64))
}

/// Simulations know only results, and `go solve` and `go mate` ask for a distance.
fn objective<G: Searchable>(game: &G, request: &Request) -> Objective {
    let simulates = matches!(request.algorithm::<G>(), Algorithm::MonteCarlo | Algorithm::Mcts);
    match request.limits.goal {
        Goal::Play | Goal::SolveWdl if !simulates && game.margin().is_some() => Objective::Margin,
        Goal::SolveMargin => Objective::Margin,
        _ => Objective::Distance,
    }
}

/// A search in progress.
pub struct Job<'a, G> {
    pub game: &'a G,
    pub request: &'a Request,
    pub objective: Objective,
    /// The root moves, the most promising first, each valued by a look at where it leads.
    pub root: Vec<Line>,
    /// The game's unseemly move, which is left out of `root`.
    held_back: Option<Line>,
    signals: &'a Signals,
    start: Instant,
    spent: AtomicU64,
    observer: Option<Observer<'a>>,
}

impl<'a, G: Searchable> Job<'a, G> {
    pub fn new(
        game: &'a G,
        request: &'a Request,
        signals: &'a Signals,
        start: Instant,
        observer: Option<Observer<'a>>,
    ) -> Self {
        let (objective, is_play) = (objective(game, request), request.limits.goal == Goal::Play);
        // A network that guides MCTS values the moves itself.
        let mut evaluator =
            request.resnet().is_none().then(|| Evaluator::new(game, request.network.as_deref()));
        let mut root = root::lines(game, &request.search_moves, objective, evaluator.as_mut());
        if is_play && request.settings.seed != 0 {
            // Of moves that are equally good, the first is played.
            let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
            let first = root.iter().position(is_open).unwrap_or(0);
            let count = root[first..].iter().take_while(|line| is_open(line)).count();
            generator(game, request.settings, usize::MAX).shuffle(&mut root[first..][..count]);
        }
        let held_back = is_play.then(|| etiquette::hold_back(game, &mut root)).flatten();
        Self {
            game,
            request,
            objective,
            root,
            held_back,
            signals,
            start,
            spent: AtomicU64::new(0),
            observer,
        }
    }

    /// An evaluator for one thread.
    pub fn evaluator(&self) -> Evaluator<'a> {
        Evaluator::new(self.game, self.request.network.as_deref())
    }

    /// The time for this move.
    pub fn allowance(&self) -> Allowance {
        Allowance::new(&self.request.limits, &self.request.settings, self.game.moves_left())
    }

    /// The threads to search with.
    pub fn threads(&self) -> usize {
        threads::usable(self.request.settings.threads)
    }

    /// The whole search's budget.
    pub fn budget(&self) -> Budget<'_> {
        let (Request { limits, settings, .. }, mut time) = (self.request, self.allowance());
        if self.root.get(1).is_none_or(|line| line.value.is_lost()) && limits.goal == Goal::Play {
            time.soft = time.soft.map(|soft| soft / params::ONLY_MOVE_DIVISOR);
        }
        log::debug!("{:?} has {time:?} for {} moves", settings.algorithm, self.root.len());
        Budget {
            signals: self.signals,
            start: (!limits.ponder).then_some(self.start),
            time,
            nodes: limits.nodes.unwrap_or(u64::MAX),
            spent: &self.spent,
        }
    }

    /// The budget of a search that counts simulations.
    pub fn simulation_budget(&self) -> Budget<'_> {
        self.budget().at_most(self.request.limits.simulations().unwrap_or(u64::MAX))
    }

    /// The most plies to look ahead.
    pub fn depth_limit(&self) -> usize {
        let depth = self.request.limits.depth.unwrap_or(u32::MAX);
        (depth.min(self.game.plies_left().unwrap_or(depth)) as usize).clamp(1, MAX_PLY / 2)
    }

    /// The number of lines to report.
    pub fn line_count(&self) -> usize {
        self.request.settings.lines.min(self.root.len())
    }

    /// The generator for one thread of this search.
    pub fn random(&self, thread_id: usize) -> Random {
        generator(self.game, self.request.settings, thread_id)
    }

    /// The report to give if nothing better is found in time.
    pub fn first_look(&self) -> Report {
        Report::new(1, 1, self.root.clone())
    }

    /// Whether anyone reads more of the answer than its move and value.
    pub fn is_watched(&self) -> bool {
        self.observer.is_some()
    }

    /// Passes a report to the observer, if there is one.
    pub fn tell(&self, report: impl FnOnce() -> Report) {
        if let Some(observer) = self.observer {
            let mut report = report();
            self.complete(&mut report);
            observer(report);
        }
    }

    /// Makes a report ready for the caller.
    pub fn complete(&self, report: &mut Report) {
        report.nodes = self.spent.load(Relaxed);
        report.elapsed = self.start.elapsed();
        self.held_back.iter().for_each(|line| etiquette::release(line, report));
        report.lines.truncate(self.line_count());
        for line in &mut report.lines {
            // A move that draws or ends the count on the spot needs no estimate.
            let is_settled = |first: &&Line| {
                matches!(first.value, Value::Proven(Proof::Draw) | Value::Margin(_))
            };
            let first = self.root.iter().find(|first| first.moves[0] == line.moves[0]);
            line.value = first.filter(is_settled).map_or(line.value, |first| first.value);
            root::finish_line(self.game, line);
        }
    }
}
