//! Plain minimax: every move, to a fixed depth. It is the oracle for the other searches.

use super::budget::Meter;
use super::variations::Variations;
use super::watch::Watcher;
use super::{Answer, Bounds, Goal, Job, Line, Report, root};
use crate::game::score::{INFINITY, is_decisive};
use crate::game::{Move, Proof, Score, Searchable, Value};

struct Walk<'a, W> {
    meter: Meter<'a>,
    watcher: &'a mut W,
    /// The moves of every node on the current path, end to end.
    moves: Vec<Move>,
    variations: Variations,
    /// Whether some line was cut short and evaluated.
    guessed: bool,
    deepest: usize,
}

impl<W: Watcher> Walk<'_, W> {
    /// The value for the side to move. One side's gain is the other's loss, so both maximise.
    /// `None` means that the budget ran out.
    fn value<G: Searchable>(&mut self, game: &mut G, depth: usize, ply: usize) -> Option<Score> {
        self.meter.tick()?;
        self.variations.clear(ply);
        self.deepest = self.deepest.max(ply);
        if let Some(outcome) = game.outcome() {
            return Some(Proof::of(outcome, game.side_to_move()).score(ply));
        }
        if ply == depth {
            self.guessed = true;
            return Some(game.evaluate());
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
        Some(best)
    }

    /// The value of `mv` for the side that makes it.
    #[inline(always)]
    fn try_move<G: Searchable>(
        &mut self,
        game: &mut G,
        mv: Move,
        depth: usize,
        ply: usize,
    ) -> Option<Score> {
        self.watcher.step(ply + 1, mv);
        self.watcher.enter(ply + 1, None);
        game.after(mv, |game| {
            let score = self.value(game, depth, ply + 1)?;
            self.watcher.leave(game, score);
            Some(-score)
        })
    }

    /// Values every root move, and puts the best first.
    fn lines<G: Searchable>(&mut self, job: &Job<G>, depth: usize) -> Option<Vec<Line>> {
        self.meter.tick()?;
        let (mut game, mut lines) = (job.game.clone(), job.root.clone());
        self.watcher.enter(0, None);
        for line in &mut lines {
            let mv = line.moves[0];
            let score = self.try_move(&mut game, mv, depth, 0)?;
            *line = Line { value: Value::from_score(score), moves: self.variations.after(mv) };
        }
        root::sort(&mut lines);
        self.watcher.leave(&game, lines[0].value.score());
        Some(lines)
    }
}

/// Walks ever deeper, so that there is an answer when time runs out. To solve, it walks once.
pub fn search<G: Searchable>(job: &Job<G>, watcher: &mut impl Watcher) -> Answer {
    let (budget, limit) = (job.budget(), job.depth_limit());
    let depths = match job.request.limits.goal {
        Goal::Play => 1..=limit,
        Goal::Mate(plies) => 1..=limit.min(plies as usize),
        Goal::Solve | Goal::SolveWdl => limit..=limit,
    };
    let mut answer = Answer::unproven(job.first_look());
    for depth in depths.clone() {
        let (meter, variations) = (Meter::new(budget, None), Variations::new());
        let mut walk =
            Walk { meter, watcher, moves: Vec::new(), variations, guessed: false, deepest: 0 };
        let Some(lines) = walk.lines(job, depth) else { break };
        let is_exact = |line: &Line| !walk.guessed || is_decisive(line.value.score());
        if is_exact(&lines[0]) {
            answer.bounds = Bounds::exactly(lines[0].value.score());
        }
        let settled = lines[..job.line_count()].iter().all(is_exact);
        answer.report = Report::new(walk.deepest, walk.deepest, lines);
        answer.report.sketch = walk.watcher.sketch(&answer.report.lines[0].moves);
        walk.meter.book();
        if settled || depth == *depths.end() || budget.is_past(0.3) {
            break;
        }
        job.tell(|| answer.report.clone());
    }
    answer
}
