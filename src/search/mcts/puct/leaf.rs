//! Valuing a leaf: by the rules, from the cache, or by the network.

use super::cache::Cache;
use super::evaluation::{Evaluation, FIRST_WIDTH, Forecaster};
use crate::game::score::MAX_PLY;
use crate::game::{Move, Proof, scramble};
use crate::search::any_game::AnyGame;
use crate::search::{Job, Restriction, root};

pub struct Leaf {
    /// Whether the side that moved last is to move again.
    pub is_extra_turn: bool,
    pub proof: Option<Proof>,
    /// The evaluation has no priors if the leaf is to have no children.
    pub evaluation: Evaluation,
}

/// The weight of the network's value when it is blended with the count of a finished board.
const COUNT_DOUBT: f32 = 0.1;

/// One thread's leaf evaluator.
pub struct Leaves<'a> {
    job: &'a Job<'a>,
    cache: &'a Cache,
    game: Box<dyn AnyGame>,
    forecaster: Forecaster<'a>,
    /// How often the network has run.
    pub runs: u64,
}

impl<'a> Leaves<'a> {
    pub fn new(job: &'a Job<'a>, cache: &'a Cache) -> Self {
        let forecaster = Forecaster::of(job.game, job.request).expect("there is a network");
        Self { job, cache, game: job.game.duplicate(), forecaster, runs: 0 }
    }

    /// Runs the network on the last position looked at. The priors are those of `moves`.
    fn evaluate(&mut self, moves: &[Move]) -> Evaluation {
        self.runs += 1;
        self.forecaster.evaluate(&*self.game, moves)
    }

    /// The leaf that `moves` lead to, with up to `width` children.
    pub fn look(&mut self, moves: &[Move], width: usize) -> Leaf {
        let (game, mut is_extra_turn) = (&mut self.game, false);
        game.copy_from(self.job.game);
        for &mv in moves {
            let mover = game.side_to_move();
            game.play(mv);
            is_extra_turn = game.side_to_move() == mover;
        }
        let proof = self.proof();
        let evaluation = match proof {
            Some(proof) => {
                let side = self.game.side_to_move();
                let value = proof.outcome(side).half_points(side) as f32 / 2.0;
                Evaluation { value, lead: self.game.lead().unwrap_or(0.0), ..Evaluation::default() }
            }
            None if self.job.is_for_points => self.for_points(moves, width),
            None if self.game.is_judged() => self.count(),
            None => self.estimate(moves.len(), width),
        };
        Leaf { is_extra_turn, proof, evaluation }
    }

    fn proof(&self) -> Option<Proof> {
        let proves_nothing = self.job.is_for_points || self.game.is_judged();
        if proves_nothing { None } else { root::known_result(&*self.game) }
    }

    /// The count stands once the game is over. It also does if the side to move can end the game
    /// by passing too, and expects no more from playing on.
    fn for_points(&mut self, moves: &[Move], width: usize) -> Evaluation {
        let estimate = self.estimate(moves.len(), width);
        let (game, last) = (&mut self.game, moves[moves.len() - 1]);
        let is_over = !game.has_moves();
        let may_end = is_over
            || game.target_cell(last).is_none()
                && game.can_replay(last)
                && game.after(last, |next| !next.has_moves());
        match may_end.then(|| game.lead()).flatten() {
            Some(lead) if is_over || lead >= estimate.lead => {
                Evaluation { lead, priors: Vec::new(), ..estimate }
            }
            _ => estimate,
        }
    }

    /// Evaluates a game ended by passes: mostly by the count if the board is settled, else by the network.
    fn count(&mut self) -> Evaluation {
        let key = scramble(
            !self.game.zobrist() ^ u64::from(self.game.compensation().unwrap_or(0.0).to_bits()),
        );
        self.cache.get(key).unwrap_or_else(|| {
            let mut evaluation = self.evaluate(&[]);
            let judge = |_| self.game.judge(Some(&evaluation.ownership));
            if let Some(judgement) = self.job.ending.as_ref().and_then(judge) {
                let lead = self.game.side_to_move().sign() * judgement.half_points as f32 / 2.0;
                let result = 0.5 + lead.clamp(-0.5, 0.5);
                (evaluation.value, evaluation.lead) =
                    (result + COUNT_DOUBT * (evaluation.value - result), lead);
            }
            self.cache.insert(key, &evaluation);
            evaluation
        })
    }

    fn estimate(&mut self, ply: usize, width: usize) -> Evaluation {
        let (game, mut moves) = (&self.game, Vec::new());
        if game.has_moves() && ply < MAX_PLY {
            game.push_candidates(&mut moves);
        }
        let moves =
            Restriction::filter(&self.job.request.restrictions, game.side_to_move(), ply, moves);
        if width > FIRST_WIDTH {
            return self.evaluate(&moves).narrowed(width);
        }
        // History can change a position's legal moves and komi, so both are part of the key.
        let komi = u64::from(game.compensation().unwrap_or(0.0).to_bits());
        let key = moves.iter().fold(game.zobrist() ^ scramble(komi), |key, &mv| {
            key.wrapping_add(scramble(mv.into()))
        });
        self.cache.get(key).unwrap_or_else(|| {
            let evaluation = self.evaluate(&moves).narrowed(width);
            self.cache.insert(key, &evaluation);
            evaluation
        })
    }
}
