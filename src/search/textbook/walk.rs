//! The bookkeeping of minimax and plain alpha-beta, so that their own files hold the algorithm alone.

use crate::game::{Derived, Move, Proof, Rules, Score, Side};
use crate::network::Evaluator;
use crate::search::Job;
use crate::search::any_game::{AnyGame, erase};
use crate::search::control::budget::{Aborted, Meter};
use crate::search::control::objective::Objective;
use crate::search::report::variations::Variations;
use crate::search::report::watch::Sketcher;

/// α and β.
pub type Window = (Score, Score);

/// One walk of the tree, to one depth. Its scores are all MAX's.
pub struct Walk<'a> {
    pub meter: Meter<'a>,
    objective: Objective,
    evaluator: Evaluator<'a>,
    pub sketcher: Option<Sketcher>,
    pub variations: Variations,
    pub root_moves: &'a [Move],
    is_right_to_left: bool,
    solves_leaves: bool,
    max: Side,
    depth: usize,
    ply: usize,
    pub deepest: usize,
    /// Whether some line was cut short and evaluated.
    pub guessed: bool,
}

impl<'a> Walk<'a> {
    pub fn new(job: &'a Job, root_moves: &'a [Move], depth: usize) -> Self {
        Self {
            meter: Meter::new(job.budget(), None),
            objective: job.objective,
            evaluator: job.evaluator(),
            sketcher: job.request.settings.sketch.map(Sketcher::new),
            variations: Variations::new(),
            root_moves,
            is_right_to_left: job.request.settings.is_right_to_left,
            solves_leaves: job.request.settings.solves_leaves,
            max: job.game.side_to_move(),
            depth,
            ply: 0,
            deepest: 0,
            guessed: false,
        }
    }

    /// Whether MAX is to move.
    pub fn is_max(&self, game: &impl Rules) -> bool {
        game.side_to_move() == self.max
    }

    /// Turns a score for the side to move into one for MAX, or back.
    fn turned(&self, game: &impl Rules, score: Score) -> Score {
        if self.is_max(game) { score } else { -score }
    }

    /// Counts a node. Returns its score if it is a leaf: the game or the depth ends there.
    pub fn leaf<G: Rules>(&mut self, game: &G) -> Result<Option<Score>, Aborted> {
        self.meter.tick()?;
        self.variations.clear(self.ply);
        self.deepest = self.deepest.max(self.ply);
        // The root is searched even in a drawn game, for a client that plays on.
        let score = match game.outcome().filter(|_| self.ply > 0) {
            None if self.ply < self.depth => return Ok(None),
            _ if self.solves_leaves => {
                self.guessed = true;
                self.result(&mut game.clone(), (-1, 1))?
            }
            Some(outcome) => {
                self.objective.score(game, Proof::of(outcome, game.side_to_move()), self.ply)
            }
            None => {
                self.guessed = true;
                self.evaluator.evaluate(game)
            }
        };
        Ok(Some(self.turned(game, score)))
    }

    /// The result of `game` for the side to move, as 1, 0 or -1. Its nodes are neither counted nor shown.
    fn result<G: Rules>(
        &mut self,
        game: &mut G,
        (mut alpha, beta): Window,
    ) -> Result<Score, Aborted> {
        let mover = game.side_to_move();
        if let Some(outcome) = game.outcome() {
            return Ok(Score::from(outcome.half_points(mover) as u8) - 1);
        }
        for mv in erase(game).move_list() {
            if alpha < beta {
                self.meter.is_wanted().then_some(()).ok_or(Aborted)?;
                alpha = alpha.max(game.after(mv, |next| match next.side_to_move() == mover {
                    true => self.result(next, (alpha, beta)),
                    false => self.result(next, (-beta, -alpha)).map(|it| -it),
                })?);
            }
        }
        Ok(alpha)
    }

    /// The moves to try.
    #[inline]
    pub fn moves(&self, game: &impl Rules) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        match self.ply {
            0 => moves.extend(self.root_moves),
            _ => game.moves(|mv| moves.push(mv)),
        }
        if self.is_right_to_left {
            moves.reverse();
        }
        moves
    }

    /// Calls `search` on the position after `mv`. The `window` is only for the sketch.
    pub fn after<G: Rules>(
        &mut self,
        game: &mut G,
        mv: Move,
        window: Option<Window>,
        search: impl FnOnce(&mut Self, &mut G) -> Result<Score, Aborted>,
    ) -> Result<Score, Aborted> {
        self.ply += 1;
        let score = game.after(mv, |game| {
            self.enter(erase(game), mv, window);
            search(self, game).inspect(|&score| self.leave(erase(game), score))
        });
        self.ply -= 1;
        score
    }

    /// Makes `mv`, which was just searched, the start of this node's best line.
    pub fn prefer(&mut self, mv: Move) {
        self.variations.extend(self.ply, mv);
    }

    #[inline]
    pub fn enter(&mut self, game: &dyn AnyGame, mv: Move, window: Option<Window>) {
        if let Some(sketcher) = &mut self.sketcher {
            let is_max = game.side_to_move() == self.max;
            sketcher.step(self.ply, mv);
            sketcher.enter(self.ply, window.map(|(a, b)| if is_max { (a, b) } else { (-b, -a) }));
        }
    }

    #[inline]
    pub fn leave(&mut self, game: &dyn AnyGame, score: Score) {
        if let Some(sketcher) = &mut self.sketcher {
            sketcher.leave(game, if game.side_to_move() == self.max { score } else { -score });
        }
    }
}
