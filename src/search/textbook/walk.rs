//! The bookkeeping of minimax and plain alpha-beta, so that their own files hold the algorithm alone.

use super::{minimax, plain_alphabeta};
use crate::game::score::{INFINITY, is_decisive};
use crate::game::{Derived, Move, NO_MOVE, Proof, Rules, Score, Side, Value};
use crate::network::Evaluator;
use crate::search::control::budget::{Aborted, Meter};
use crate::search::control::objective::Objective;
use crate::search::report::variations::Variations;
use crate::search::report::watch::Sketcher;
use crate::search::{Algorithm, Answer, Bounds, Goal, Job, Line, Report, params, root};

/// α and β.
type Window = (Score, Score);

/// One walk of the tree, to one depth. Its scores are all MAX's.
pub struct Walk<'a> {
    meter: Meter<'a>,
    objective: Objective,
    evaluator: Evaluator<'a>,
    sketcher: Option<Sketcher>,
    variations: Variations,
    root_moves: &'a [Move],
    max: Side,
    depth: usize,
    ply: usize,
    deepest: usize,
    /// Whether some line was cut short and evaluated.
    guessed: bool,
}

impl<'a> Walk<'a> {
    fn new<G: Rules>(job: &'a Job<G>, root_moves: &'a [Move], depth: usize) -> Self {
        Self {
            meter: Meter::new(job.budget(), None),
            objective: job.objective,
            evaluator: job.evaluator(),
            sketcher: job.request.settings.sketch.map(Sketcher::new),
            variations: Variations::new(),
            root_moves,
            max: job.game.side_to_move(),
            depth,
            ply: 0,
            deepest: 0,
            guessed: false,
        }
    }

    /// Whether MAX is to move.
    #[inline(always)]
    pub fn is_max(&self, game: &impl Rules) -> bool {
        game.side_to_move() == self.max
    }

    /// Turns a score for the side to move into one for MAX, or back.
    #[inline(always)]
    fn turned(&self, game: &impl Rules, score: Score) -> Score {
        if self.is_max(game) { score } else { -score }
    }

    /// Counts a node. If the game or the depth ends there, this is its score.
    #[inline(always)]
    pub fn leaf<G: Rules>(&mut self, game: &G) -> Result<Option<Score>, Aborted> {
        self.meter.tick()?;
        self.variations.clear(self.ply);
        self.deepest = self.deepest.max(self.ply);
        // The root is searched even in a drawn game, for a client that plays on.
        let score = match game.outcome().filter(|_| self.ply > 0) {
            Some(outcome) => {
                self.objective.score(game, Proof::of(outcome, game.side_to_move()), self.ply)
            }
            None if self.ply < self.depth => return Ok(None),
            None => {
                self.guessed = true;
                self.evaluator.evaluate(game)
            }
        };
        Ok(Some(self.turned(game, score)))
    }

    /// The moves to try.
    #[inline(always)]
    pub fn moves(&self, game: &impl Rules) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        match self.ply {
            0 => moves.extend(self.root_moves),
            _ => game.moves(|mv| moves.push(mv)),
        }
        moves
    }

    /// What `search` makes of the position after `mv`. The `window` is only for the sketch.
    #[inline(always)]
    pub fn after<G: Rules>(
        &mut self,
        game: &mut G,
        mv: Move,
        window: Option<Window>,
        search: impl FnOnce(&mut Self, &mut G) -> Result<Score, Aborted>,
    ) -> Result<Score, Aborted> {
        self.ply += 1;
        let score = game.after(mv, |game| {
            self.enter(game, mv, window);
            search(self, game).inspect(|&score| self.leave(game, score))
        });
        self.ply -= 1;
        score
    }

    /// Makes `mv`, which was just searched, the start of this node's best line.
    pub fn prefer(&mut self, mv: Move) {
        self.variations.extend(self.ply, mv);
    }

    #[inline(always)]
    fn enter(&mut self, game: &impl Rules, mv: Move, window: Option<Window>) {
        let is_max = self.is_max(game);
        if let Some(sketcher) = &mut self.sketcher {
            sketcher.step(self.ply, mv);
            sketcher.enter(self.ply, window.map(|(a, b)| if is_max { (a, b) } else { (-b, -a) }));
        }
    }

    #[inline(always)]
    fn leave(&mut self, game: &impl Rules, score: Score) {
        let score = self.turned(game, score);
        if let Some(sketcher) = &mut self.sketcher {
            sketcher.leave(game, score);
        }
    }

    /// The lines, the best first. For more than one, no root move may narrow another's window.
    fn lines<G: Rules>(&mut self, job: &Job<G>) -> Result<Vec<Line>, Aborted> {
        let prunes = job.request.settings.algorithm == Algorithm::PlainAlphaBeta;
        let window = prunes.then_some((-INFINITY, INFINITY));
        let search = |walk: &mut Self, game: &mut G| match window {
            Some((alpha, beta)) => plain_alphabeta::value(walk, game, alpha, beta),
            None => minimax::value(walk, game),
        };
        let (mut game, mut found) = (job.game.clone(), Vec::new());
        self.enter(&game, NO_MOVE, window);
        if job.line_count() == 1 {
            found.push((search(self, &mut game)?, self.variations.at_root()));
        } else {
            self.meter.tick()?;
            for &mv in self.root_moves {
                found.push((self.after(&mut game, mv, window, search)?, self.variations.after(mv)));
            }
        }
        let value = |score| match self.guessed {
            true => Value::from_score(score),
            false => job.objective.exact_value(score),
        };
        let line = |(score, moves)| Line { value: value(score), moves };
        let mut lines = Vec::from_iter(found.into_iter().map(line));
        root::sort(&mut lines);
        self.leave(&game, lines[0].value.score());
        Ok(lines)
    }
}

/// Walks ever deeper, so that there is an answer when time runs out. To solve, it walks once, and
/// so does plain alpha-beta when it is given a depth.
pub fn search<G: Rules>(job: &Job<G>) -> Answer {
    let (budget, limits, settings) = (job.budget(), job.request.limits, job.request.settings);
    let is_by_the_book = settings.algorithm == Algorithm::PlainAlphaBeta || settings.walks_once;
    let last = match limits.goal {
        Goal::Mate(plies) => job.depth_limit().min(plies as usize),
        _ => job.depth_limit(),
    };
    let walks_once = limits.goal.is_solve() || (is_by_the_book && limits.depth.is_some());
    let mut root_moves = Vec::from_iter(job.root.iter().map(|line| line.moves[0]));
    if is_by_the_book {
        let open = std::mem::take(&mut root_moves);
        job.game.list_moves(&mut root_moves);
        root_moves.retain(|mv| open.contains(mv));
    }

    let mut answer = Answer::unproven(job.first_look());
    for depth in if walks_once { last.max(1) } else { 1 }..=last {
        let mut walk = Walk::new(job, &root_moves, depth);
        let Ok(lines) = walk.lines(job) else { break };
        match lines[0].value {
            Value::Proven(proof) => answer.bounds = Bounds::exactly(proof.score(0)),
            Value::Margin(margin) => {
                answer.margin = Bounds::exactly(margin);
                answer.bounds = Bounds::of_margin(answer.margin, Some(walk.deepest as u32));
            }
            _ => {}
        }
        let is_exact = |line: &Line| !walk.guessed || is_decisive(line.value.score());
        let settled = lines[..job.line_count()].iter().all(is_exact);
        // Pruning may have spared it the deepest leaves.
        let reach = if walks_once && limits.goal == Goal::Play { depth } else { walk.deepest };
        answer.report = Report::new(reach, reach, lines);
        answer.report.sketch =
            walk.sketcher.as_mut().and_then(|it| it.sketch(&answer.report.lines[0].moves));
        walk.meter.flush_nodes();
        if settled || depth == last || budget.is_past(params::MINIMAX_TIME_SHARE) {
            break;
        }
        job.tell(|| answer.report.clone());
    }
    answer
}
