//! `Job`: a search in progress, with the handling of its request that all algorithms share.

use crate::search::any_game::AnyGame;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::control::budget::{Budget, Signals};
use super::control::objective::Objective;
use super::control::request::Observer;
use super::control::time::Allowance;
use super::mcts::puct::{Evaluation, Forecaster};
use super::root::skill::Level;
use super::root::tablebase::{Probing, Ranking};
use super::root::{blunder, etiquette, skill};
use super::{Algorithm, Goal, Line, Report, Request, Settings, params, root};
use crate::game::score::MAX_PLY;
use crate::game::{Ending, Move, Proof, Random, Score, Shortcuts, Value, scramble};
use crate::network::Evaluator;

use crate::platform::{Instant, threads};

fn generator(game: &dyn AnyGame, settings: Settings, stream: usize) -> Random {
    Random::new((scramble(settings.seed) ^ game.zobrist()).wrapping_add(stream as u64))
}

/// The objective. Simulations know only results, and `go solve` and `go mate` ask for a distance.
fn objective(game: &dyn AnyGame, request: &Request) -> Objective {
    let simulates = request.algorithm(game).simulates();
    match request.limits.goal {
        Goal::Play | Goal::SolveWdl if !simulates && game.margin().is_some() => Objective::Margin,
        Goal::SolveMargin => Objective::Margin,
        _ => Objective::Distance,
    }
}

/// Only alpha-beta at full strength uses a tablebase. Proofs need a distance to mate, which no table has.
fn uses_tablebase(game: &dyn AnyGame, request: &Request) -> bool {
    matches!(request.algorithm(game), Algorithm::Auto | Algorithm::AlphaBeta)
        && request.limits.goal == Goal::Play
        && request.settings.sketch.is_none()
        && Level::of(request).is_none()
}

/// Whether to run the final blunder check: only for algorithms that play to win, at full strength. A traced
/// search must show what it found, and self-play learns from that too. In a game with komi, only a pass lets
/// the other side end the game, and [`etiquette`] decides on passes.
fn avoids_blunders(game: &dyn AnyGame, request: &Request) -> bool {
    let Settings { sketch, traced, is_self_play, .. } = request.settings;
    matches!(request.algorithm(game), Algorithm::Auto | Algorithm::AlphaBeta | Algorithm::Mcts)
        && request.limits.goal == Goal::Play
        && (sketch.is_none() && traced == 0 && !is_self_play)
        && game.compensation().is_none()
        && Level::of(request).is_none()
}

/// A search in progress.
pub struct Job<'a> {
    pub game: &'a dyn AnyGame,
    pub request: &'a Request,
    pub objective: Objective,
    /// The game's shortcuts, or the network's if they are learned.
    pub shortcuts: Shortcuts,
    /// The root moves, the most promising first, each valued by a one-ply lookahead.
    pub root: Vec<Line>,
    /// The weak level, or `None` for full strength.
    pub level: Option<Level>,
    /// What a tablebase says of the root moves. Those that it rules out are left out of `root`.
    ranking: Option<Ranking>,
    tablebase: Option<Probing<'a>>,
    /// See [`Request::is_for_points`].
    pub is_for_points: bool,
    /// What the network of MCTS makes of the position, with a prior for each of `root`.
    pub impression: Option<Evaluation>,
    /// See [`Manners::ending`](crate::game::Manners::ending).
    pub ending: Option<Ending>,
    /// The move that `Manners::unseemly_move` names, which is left out of `root`.
    held_back: Option<Line>,
    pub signals: &'a Signals,
    start: Instant,
    spent: AtomicU64,
    observer: Option<Observer<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(
        game: &'a dyn AnyGame,
        request: &'a Request,
        signals: &'a Signals,
        start: Instant,
        observer: Option<Observer<'a>>,
    ) -> Self {
        let (objective, is_play) = (objective(game, request), request.limits.goal == Goal::Play);
        // A network that guides MCTS values the moves itself.
        let mut evaluator =
            request.resnet().is_none().then(|| root::evaluator(game, request.network.as_deref()));
        let is_for_points = request.is_for_points(game);
        let mut root = match is_for_points {
            true => root::unvalued_lines(game),
            false => root::lines(game, &request.search_moves, objective, evaluator.as_mut()),
        };
        let mut shortcuts = *game.shortcuts();
        if let Some((learned, evaluator)) = request.selectivity().zip(evaluator.as_mut())
            && shortcuts.is_learned
        {
            shortcuts = learned.shortcuts(shortcuts, game.stage_for(evaluator));
        }
        if is_play && request.settings.seed != 0 {
            // Ties go to the first move, so shuffle the undecided ones.
            let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
            let first = root.iter().position(is_open).unwrap_or(0);
            let count = root[first..].iter().take_while(|line| is_open(line)).count();
            generator(game, request.settings, usize::MAX).shuffle(&mut root[first..][..count]);
        }
        let has_time = || {
            let allowance = Allowance::new(&request.limits, &request.settings, game.moves_left());
            start.elapsed() < allowance.usual() / 2 && !signals.is_stopped()
        };
        let tablebase = Probing::new(game, request).filter(|_| uses_tablebase(game, request));
        let ranked = tablebase.as_ref().and_then(|it| it.rank_moves(game, &has_time));
        let ranking = ranked.and_then(|it| Ranking::new(it, &mut root, request.settings.lines));
        let moves = Vec::from_iter(root.iter().map(|line| line.moves[0]));
        let mut impression = Forecaster::of(game, request).map(|mut it| it.evaluate(game, &moves));
        let mut ending = game.ending(impression.as_ref().map(|it| &it.ownership[..]));
        ending.iter_mut().for_each(|it| it.is_lost &= !is_for_points);
        let held_back =
            is_play.then(|| etiquette::hold_back(game, ending.as_ref(), &mut root)).flatten();
        if let Some((impression, line)) = impression.as_mut().zip(held_back.as_ref()) {
            impression.priors.retain(|it| it.0 != line.moves[0]);
        }
        Self {
            game,
            request,
            objective,
            shortcuts,
            root,
            level: Level::of(request),
            tablebase,
            ranking,
            is_for_points,
            impression,
            ending,
            held_back,
            signals,
            start,
            spent: AtomicU64::new(0),
            observer,
        }
    }

    /// An evaluator for one thread.
    pub fn evaluator(&self) -> Evaluator<'a> {
        root::evaluator(self.game, self.request.network.as_deref())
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
        let is_plain =
            self.root.get(1).is_none_or(|line| line.value.is_lost()) || self.has_distances();
        if is_plain && limits.goal == Goal::Play {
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

    /// Whether the limit on the depth leaves room for a win in so many plies.
    pub fn sees(&self, plies: u32) -> bool {
        plies.min(self.game.plies_left().unwrap_or(plies)) as usize <= self.depth_limit()
    }

    /// The number of lines to report.
    pub fn line_count(&self) -> usize {
        self.request.settings.lines.min(self.root.len())
    }

    /// The generator for one thread of this search.
    pub fn random(&self, thread_id: usize) -> Random {
        generator(self.game, self.request.settings, thread_id)
    }

    /// The random bonus for each root move: a weak level's errors, variety in the opening, or a tie-break.
    pub fn root_noise(&self) -> impl FnMut(Move) -> Score {
        let (settings, plays) = (&self.request.settings, self.request.is_playing());
        let is_seeded = plays && settings.seed != 0;
        let varies = is_seeded && self.game.is_opening();
        let needs_noise = self.game.plies_left().is_some() && self.request.network.is_some();
        let mut random = self.random(self.level.map_or(0, |_| !settings.games_begun));
        move |mv| match self.level {
            Some(_) if plays => skill::misjudgement(self.game, mv, &mut random),
            None if varies && self.game.appeal(mv) > 0 => {
                random.below(params::OPENING_NOISE) as Score
            }
            None if is_seeded && needs_noise => random.below(params::TIE_NOISE) as Score,
            _ => 0,
        }
    }

    fn has_distances(&self) -> bool {
        self.ranking.as_ref().is_some_and(Ranking::has_distances)
    }

    /// The tablebase, if the search is to probe it. Once the root has distances, the search looks
    /// for a mate instead.
    pub fn tablebase(&self) -> Option<&Probing<'a>> {
        self.tablebase.as_ref().filter(|_| !self.has_distances())
    }

    /// The report to give if nothing better is found in time.
    pub fn first_look(&self) -> Report {
        let mut lines = self.root.clone();
        root::sort(&mut lines[..self.line_count()]);
        Report::new(1, 1, lines)
    }

    /// Whether there is an observer.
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

    /// Tells the observer of the root move that is next, and its number, once the search is long.
    pub fn tell_move(&self, mv: Move, number: usize) {
        if let Some(observer) = self.observer.filter(|_| self.request.settings.reports_moves)
            && self.start.elapsed() >= params::CURRENT_MOVE_DELAY
        {
            observer(Report { current_move: Some((mv, number)), ..Report::default() });
        }
    }

    /// Makes a report ready for the caller.
    pub fn complete(&self, report: &mut Report) {
        report.nodes = self.spent.load(Relaxed);
        report.elapsed = self.start.elapsed();
        self.held_back.iter().for_each(|line| etiquette::release(line, report));
        self.ranking.iter().for_each(|it| it.apply(&self.root, &mut report.lines));
        if avoids_blunders(self.game, self.request) {
            blunder::avoid(self.game, &self.root, report);
        }
        let at_root = self.ranking.as_ref().map_or(0, Ranking::hits);
        report.tablebase_hits = self.tablebase.as_ref().map(|it| it.hits() + at_root);
        report.lines.truncate(self.line_count());
        for line in &mut report.lines {
            // A move that draws or fixes the margin at once keeps its exact value.
            let is_settled = |first: &&Line| {
                matches!(first.value, Value::Proven(Proof::Draw) | Value::Margin(_))
            };
            let first = self.root.iter().find(|first| first.moves[0] == line.moves[0]);
            line.value = first.filter(is_settled).map_or(line.value, |first| first.value);
            root::finish_line(self.game, line);
        }
    }
}
