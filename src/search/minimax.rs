//! Plain minimax: every move, to a fixed depth. It is the oracle for the other searches.

use super::budget::Meter;
use super::variations::Variations;
use super::{Answer, Bounds, Goal, Job, Line, Report, root};
use crate::game::score::{INFINITY, is_decisive};
use crate::game::{Move, Proof, Score, Searchable, Value};

struct Walk<'a> {
    meter: Meter<'a>,
    /// The moves of every node on the current path, end to end.
    moves: Vec<Move>,
    variations: Variations,
    /// Whether some line was cut short and evaluated.
    guessed: bool,
    deepest: usize,
}

impl Walk<'_> {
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
            let score = -game.after(mv, |game| self.value(game, depth, ply + 1))?;
            if score > best {
                best = score;
                self.variations.extend(ply, mv);
            }
        }
        self.moves.truncate(first);
        Some(best)
    }

    /// Values every root move, and puts the best first.
    fn lines<G: Searchable>(&mut self, job: &Job<G>, depth: usize) -> Option<Vec<Line>> {
        self.meter.tick()?;
        let (mut game, mut lines) = (job.game.clone(), job.root.clone());
        for line in &mut lines {
            let mv = line.moves[0];
            let score = -game.after(mv, |game| self.value(game, depth, 1))?;
            *line = Line { value: Value::from_score(score), moves: self.variations.after(mv) };
        }
        root::sort(&mut lines);
        Some(lines)
    }
}

/// Walks ever deeper, so that there is an answer when time runs out. To solve, it walks once.
pub fn search<G: Searchable>(job: &Job<G>) -> Answer {
    let (budget, limit) = (job.budget(), job.depth_limit());
    let depths = match job.request.limits.goal {
        Goal::Play => 1..=limit,
        Goal::Mate(plies) => 1..=limit.min(plies as usize),
        Goal::Solve | Goal::SolveWdl => limit..=limit,
    };
    let mut answer = Answer::unproven(job.first_look());
    for depth in depths.clone() {
        let (meter, variations) = (Meter::new(budget, None), Variations::new());
        let mut walk = Walk { meter, moves: Vec::new(), variations, guessed: false, deepest: 0 };
        let Some(lines) = walk.lines(job, depth) else { break };
        let is_exact = |line: &Line| !walk.guessed || is_decisive(line.value.score());
        if is_exact(&lines[0]) {
            answer.bounds = Bounds::exactly(lines[0].value.score());
        }
        let settled = lines[..job.line_count()].iter().all(is_exact);
        answer.report = Report::new(walk.deepest, walk.deepest, lines);
        walk.meter.book();
        if settled || depth == *depths.end() || budget.is_past(0.3) {
            break;
        }
        job.tell(|| answer.report.clone());
    }
    answer
}
