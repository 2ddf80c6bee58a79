//! Iterative deepening for minimax and plain alpha-beta.

use super::walk::Walk;
use super::walk::Window;
use super::{minimax, plain_alphabeta};
use crate::game::score::{INFINITY, is_decisive};
use crate::game::{Move, Score};
use crate::game::{NO_MOVE, Rules, Value};
use crate::search::any_game::AnyGame;
use crate::search::control::budget::Aborted;
use crate::search::{Algorithm, Answer, Bounds, Goal, Job, Line, Report, params, root};

/// [`value`], compiled for one game.
pub type Kernel =
    fn(&mut Walk, &mut dyn AnyGame, Option<Move>, Option<Window>) -> Result<Score, Aborted>;

/// The value of `game`, or of its move `mv`: by plain alpha-beta if there is a `window`, and else by minimax.
pub fn value<G: Rules>(
    walk: &mut Walk,
    game: &mut dyn AnyGame,
    mv: Option<Move>,
    window: Option<Window>,
) -> Result<Score, Aborted> {
    let search = |walk: &mut Walk, game: &mut G| match window {
        Some((alpha, beta)) => plain_alphabeta::value(walk, game, alpha, beta),
        None => minimax::value(walk, game),
    };
    match mv {
        Some(mv) => walk.after(game.typed_mut(), mv, window, search),
        None => search(walk, game.typed_mut()),
    }
}

/// Searches ever deeper, so that there is an answer when time runs out. A solve searches only once, and so
/// does plain alpha-beta when it is given a depth.
pub fn search(job: &Job, kernel: Kernel) -> Answer {
    let (budget, limits, settings) = (job.budget(), job.request.limits, job.request.settings);
    let is_by_the_book = settings.algorithm == Algorithm::PlainAlphaBeta || settings.walks_once;
    let last = match limits.goal {
        Goal::Mate(plies) => job.depth_limit().min(plies as usize),
        _ => job.depth_limit(),
    };
    let walks_once = limits.goal.is_solve() || (is_by_the_book && limits.depth.is_some());
    let mut root_moves = Vec::from_iter(job.root.iter().map(|line| line.moves[0]));
    if is_by_the_book || settings.is_right_to_left {
        let open = std::mem::take(&mut root_moves);
        root_moves = job.game.move_list();
        root_moves.retain(|mv| open.contains(mv));
    }

    let mut answer = Answer::unproven(job.first_look());
    for depth in if walks_once { last.max(1) } else { 1 }..=last {
        let mut walk = Walk::new(job, &root_moves, depth);
        let Ok(lines) = lines(&mut walk, job, kernel) else { break };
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
        // With pruning, the deepest ply visited may be less than the depth searched.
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

/// The lines, best first. With more than one, each root move gets a full window.
fn lines(walk: &mut Walk, job: &Job, kernel: Kernel) -> Result<Vec<Line>, Aborted> {
    let prunes = job.request.settings.algorithm == Algorithm::PlainAlphaBeta;
    let window = prunes.then_some((-INFINITY, INFINITY));
    let (mut game, mut found) = (job.game.duplicate(), Vec::new());
    walk.enter(&*game, NO_MOVE, window);
    if job.line_count() == 1 {
        found.push((kernel(walk, &mut *game, None, window)?, walk.variations.at_root()));
    } else {
        walk.meter.tick()?;
        for &mv in walk.root_moves {
            found.push((kernel(walk, &mut *game, Some(mv), window)?, walk.variations.after(mv)));
        }
    }
    let value = |score| match walk.guessed {
        true => Value::from_score(score),
        false => job.objective.exact_value(score),
    };
    let line = |(score, moves)| Line { value: value(score), moves };
    let mut lines = Vec::from_iter(found.into_iter().map(line));
    root::sort(&mut lines);
    walk.leave(&*game, lines[0].value.score());
    Ok(lines)
}
