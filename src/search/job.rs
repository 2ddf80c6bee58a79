//! One search's orders, and what every algorithm does alike with them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::budget::{Budget, Signals};
use super::time::Allowance;
use super::{FULL_SKILL, Goal, Limits, Line, Memory, Report, root, threads};
use crate::game::score::MAX_PLY;
use crate::game::{Game, Move, Playout, Policy, Proof, Random, Searchable, Value, scramble};

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The strongest for the game.
    Auto,
    /// The plain walk of the whole tree.
    Minimax,
    /// Alpha-beta with all its refinements.
    AlphaBeta,
    /// Random games from each root move.
    MonteCarlo,
    /// Monte Carlo tree search.
    Mcts,
}

impl Algorithm {
    /// `Auto` means MCTS in a game where that is the strongest.
    pub(super) fn resolved<G: Playout>(self) -> Self {
        if self == Self::Auto && G::GUIDANCE.is_strongest { Self::Mcts } else { self }
    }
}

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What simulations may know.
    pub policy: Policy,
    /// The weight of UCT's exploration term, in hundredths.
    pub exploration: u32,
    /// The source of every random choice.
    pub seed: u64,
    /// The number of threads.
    pub threads: usize,
    /// The number of root moves to report on.
    pub lines: usize,
    /// The time lost per move outside the search.
    pub overhead: Duration,
    /// The most that a move may take, whatever the clock allows.
    pub longest_move: Duration,
    /// How well to play, up to [`FULL_SKILL`].
    pub skill: u32,
    /// Whether to play from the game's opening book.
    pub uses_book: bool,
    /// It varies the mistakes of a low skill from game to game.
    pub games_begun: usize,
    /// If set, MCTS reports by the clock instead of by its count.
    pub report_interval: Option<Duration>,
    /// If set, the answer has a sketch of the search, with about this many nodes.
    pub sketch: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            policy: Policy::Informed,
            exploration: 100,
            seed: 0,
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            longest_move: Duration::MAX,
            skill: FULL_SKILL,
            uses_book: false,
            games_begun: 0,
            report_interval: None,
            sketch: None,
        }
    }
}

/// What to search for.
#[derive(Clone, Debug)]
pub struct Request {
    /// How.
    pub settings: Settings,
    /// How long.
    pub limits: Limits,
    /// The root moves to choose from. None means all.
    pub only: Vec<Move>,
    /// The moves that led here, by which a tree is reused.
    pub played: Vec<Move>,
}

/// A search's ties to its caller.
pub struct Context<'a> {
    /// Steers it.
    pub signals: &'a Signals,
    /// When it was asked for.
    pub start: Instant,
    /// What earlier searches left.
    pub memory: &'a mut Memory,
    /// Gets reports along the way. With one thread, they come at the same nodes on every run.
    pub observer: Option<&'a (dyn Fn(Report) + Sync)>,
}

fn generator(game: &impl Game, settings: Settings, stream: usize) -> Random {
    Random::new((scramble(settings.seed) ^ game.hash()).wrapping_add(stream as u64))
}

/// A search in progress.
pub struct Job<'a, G> {
    pub game: &'a G,
    pub request: &'a Request,
    /// The root moves, the most promising first, each valued by a look at where it leads.
    pub root: Vec<Line>,
    /// The game's hollow win, which is left out of `root`.
    held_back: Option<Line>,
    signals: &'a Signals,
    start: Instant,
    spent: AtomicU64,
    observer: Option<&'a (dyn Fn(Report) + Sync)>,
}

impl<'a, G: Searchable> Job<'a, G> {
    pub fn new(
        game: &'a G,
        request: &'a Request,
        signals: &'a Signals,
        start: Instant,
        observer: Option<&'a (dyn Fn(Report) + Sync)>,
    ) -> Self {
        let mut root = root::lines(game, &request.only);
        if request.limits.goal == Goal::Play && request.settings.seed != 0 {
            // Of moves that are equally good, the first is played.
            let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
            let first = root.iter().position(is_open).unwrap_or(0);
            let count = root[first..].iter().take_while(|line| is_open(line)).count();
            generator(game, request.settings, usize::MAX).shuffle(&mut root[first..][..count]);
        }
        let has_choice = request.limits.goal == Goal::Play && root.len() > 1;
        let hollow = has_choice.then(|| game.hollow_win()).flatten();
        let held_back = root.extract_if(.., |line| Some(line.moves[0]) == hollow).next();
        Self { game, request, root, held_back, signals, start, spent: AtomicU64::new(0), observer }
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
        let Request { limits, settings, .. } = self.request;
        let mut time = self.allowance();
        let is_lost = |line: &Line| line.value.is_lost();
        if self.root.get(1).is_none_or(is_lost) && limits.goal == Goal::Play {
            time.soft = time.soft.map(|soft| soft / 50);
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
    pub fn random(&self, thread: usize) -> Random {
        generator(self.game, self.request.settings, thread)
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
        if let Some(line) = self.held_back.as_ref().filter(|_| report.lines[0].value.is_lost()) {
            report.lines.insert(0, line.clone());
            report.visits.splice(..0, report.visits.first().map(|_| 0));
        }
        report.lines.truncate(self.line_count());
        for line in &mut report.lines {
            // A move that draws on the spot needs no estimate.
            let draw = Value::Proven(Proof::Draw);
            if self.root.iter().any(|first| first.moves[0] == line.moves[0] && first.value == draw)
            {
                line.value = draw;
            }
            root::finish_line(self.game, line);
        }
    }
}
