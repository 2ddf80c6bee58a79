//! Plain minimax: every move, to a fixed depth. It is the oracle for the other searches.

use super::budget::{Aborted, Meter};
use super::objective::Objective;
use super::variations::Variations;
use super::watch::Sketcher;
use super::{Answer, Bounds, Goal, Job, Line, Report, params, root};
use crate::network::Evaluator;
use crate::traits::score::{INFINITY, is_decisive};
use crate::traits::{Move, Proof, Score, Searchable, Value};

struct Walk<'a> {
    meter: Meter<'a>,
    objective: Objective,
    evaluator: Evaluator<'a>,
    sketcher: Option<Sketcher>,
    /// The moves of every node on the current path, end to end.
    moves: Vec<Move>,
    variations: Variations,
    /// Whether some line was cut short and evaluated.
    guessed: bool,
    deepest: usize,
}

impl<'a> Walk<'a> {
    fn new<G: Searchable>(job: &'a Job<G>) -> Self {
        Self {
            meter: Meter::new(job.budget(), None),
            objective: job.objective,
            evaluator: job.evaluator(),
            sketcher: job.request.settings.sketch.map(Sketcher::new),
            moves: Vec::new(),
            variations: Variations::new(),
            guessed: false,
            deepest: 0,
        }
    }

    /// The value for the side to move. One side's gain is the other's loss, so both maximise.
    fn value<G: Searchable>(
        &mut self,
        game: &mut G,
        depth: usize,
        ply: usize,
    ) -> Result<Score, Aborted> {
        self.meter.tick()?;
        self.variations.clear(ply);
        self.deepest = self.deepest.max(ply);
        if let Some(outcome) = game.outcome() {
            return Ok(self.objective.score(game, Proof::of(outcome, game.side_to_move()), ply));
        }
        if ply == depth {
            self.guessed = true;
            return Ok(self.evaluator.evaluate(game));
        }
        let first = self.moves.len();
        game.legal_moves(|mv| self.moves.push(mv));
        let mut best = -INFINITY;
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            let score = self.try_move(game, mv, depth, ply)?;
            if score > best {
                best = score;
                self.variations.extend(ply, mv);
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    /// The value of `mv` for the side that makes it.
    #[inline(always)]
    fn try_move<G: Searchable>(
        &mut self,
        game: &mut G,
        mv: Move,
        depth: usize,
        ply: usize,
    ) -> Result<Score, Aborted> {
        self.watch(|sketcher| sketcher.step(ply + 1, mv));
        self.watch(|sketcher| sketcher.enter(ply + 1, None));
        let mover = game.side_to_move();
        game.after(mv, |game| {
            let score = self.value(game, depth, ply + 1)?;
            self.watch(|sketcher| sketcher.leave(game, score));
            Ok(game.for_mover(mover, score))
        })
    }

    /// Values every root move, and puts the best first.
    fn lines<G: Searchable>(&mut self, job: &Job<G>, depth: usize) -> Result<Vec<Line>, Aborted> {
        self.meter.tick()?;
        let (mut game, mut lines) = (job.game.clone(), job.root.clone());
        self.watch(|sketcher| sketcher.enter(0, None));
        for line in &mut lines {
            let mv = line.moves[0];
            let score = self.try_move(&mut game, mv, depth, 0)?;
            *line = Line { value: Value::from_score(score), moves: self.variations.after(mv) };
        }
        root::sort(&mut lines);
        self.watch(|sketcher| sketcher.leave(&game, lines[0].value.score()));
        if !self.guessed {
            lines
                .iter_mut()
                .for_each(|it| it.value = job.objective.exact_value::<G>(it.value.score()));
        }
        Ok(lines)
    }

    #[inline(always)]
    fn watch(&mut self, tell: impl FnOnce(&mut Sketcher)) {
        if let Some(sketcher) = &mut self.sketcher {
            tell(sketcher);
        }
    }
}

/// Walks ever deeper, so that there is an answer when time runs out. To solve, it walks once.
pub fn search<G: Searchable>(job: &Job<G>) -> Answer {
    let (budget, limit) = (job.budget(), job.depth_limit());
    let depths = match job.request.limits.goal {
        Goal::Play => 1..=limit,
        Goal::Mate(plies) => 1..=limit.min(plies as usize),
        Goal::Solve | Goal::SolveWdl | Goal::SolveMargin => limit..=limit,
    };
    let mut answer = Answer::unproven(job.first_look());
    for depth in depths.clone() {
        let mut walk = Walk::new(job);
        let Ok(lines) = walk.lines(job, depth) else { break };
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
        answer.report = Report::new(walk.deepest, walk.deepest, lines);
        answer.report.sketch =
            walk.sketcher.as_mut().and_then(|it| it.sketch(&answer.report.lines[0].moves));
        walk.meter.flush_nodes();
        if settled || depth == *depths.end() || budget.is_past(params::MINIMAX_TIME_SHARE) {
            break;
        }
        job.tell(|| answer.report.clone());
    }
    answer
}
