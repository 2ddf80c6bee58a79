//! What only some games have. Every default says that the game has no such thing.

use super::{Game, Move, Ruleset, Score};

/// Captures and checks, for quiescence, static exchange evaluation and the null move.
pub trait Tactics: Game {
    /// Candidates that upset the evaluation, such as captures. A run of them must come to an end.
    fn noisy_moves(&self, _visit: impl FnMut(Move, i32)) {}

    /// Whether a legal move is one of the noisy ones.
    fn is_noisy(&self, _mv: Move) -> bool {
        false
    }

    /// Whether it is quick to tell that there is no noisy move, which spares quiescence.
    fn is_surely_quiet(&self) -> bool {
        false
    }

    /// Whether a legal move looks as if it forces the reply, as a check does. It is seldom pruned.
    fn is_forcing(&self, _mv: Move) -> bool {
        false
    }

    /// Whether a move gains at least `threshold` once the exchanges that it starts are over.
    fn static_exchange(&self, _mv: Move, threshold: Score) -> bool {
        threshold <= 0
    }

    /// Hands the turn over without a move, unless zugzwang is likely. It is taken back by unmaking
    /// [`NO_MOVE`].
    fn make_null_move(&mut self) -> Option<Self::Undo> {
        None
    }
}

/// A threat that need not be answered at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    /// There is none.
    Calm,
    /// It makes the evaluation too unsure to prune by.
    Sharp,
    /// It also leaves so few moves that they are charged no depth.
    Pressing,
}

/// Moves that leave few replies, for threat-space search (in gomoku, VCF) and the search for mates.
pub trait Threats: Game {
    /// Whether only a move that [is a threat](Self::is_threat) can end the game in a win.
    const WINS_BY_THREAT: bool = false;

    /// Whether a legal move leaves few replies, as a check does.
    fn is_threat(&self, _mv: Move) -> bool {
        false
    }

    /// Whether a legal move runs away. With many such, a mate is unlikely.
    fn is_flight(&self, _mv: Move) -> bool {
        false
    }
    /// Candidates that force the reply, and may win by more of the kind. `last` is the threat that
    /// they would follow, or [`NO_MOVE`].
    fn threats(&self, _last: Move, _visit: impl FnMut(Move, i32)) {}

    /// How hard the side to move is pressed, where the probe says `Open`.
    fn pressure(&self) -> Pressure {
        Pressure::Calm
    }
}

/// Rules that look at the past: repetition, the fifty-move rule and superko.
pub trait Repetition: Game {
    /// The hash, with all else that can change a result: earlier positions, counters and komi.
    fn history_hash(&self) -> u64 {
        self.hash()
    }

    /// Whether the position occurred fewer than `plies` ago, in a game where repeating draws.
    fn repeats_within(&self, _plies: usize) -> bool {
        false
    }

    /// The longest win or loss that holds here if it was proven after other moves.
    fn plies_free_of_past(&self) -> u32 {
        u32::MAX
    }

    /// Lifts a draw that was left unclaimed, if it would make every move look alike.
    fn waive_draw(&mut self) {}
}

/// Games that end with a count: margins, komi, dead stones, and when to pass.
pub trait Scoring: Game {
    /// Whether [`margin`](Self::margin) can give anything.
    const MAY_HAVE_MARGIN: bool = false;

    /// The lead of the side to move, in a game that is played for the best final margin.
    fn margin(&self) -> Option<i32> {
        None
    }

    /// False if the side to move surely cannot finish with `margin` or more.
    fn can_reach(&self, _margin: i32) -> bool {
        true
    }

    /// The margin at the end of the game under best play, if that is plain without a search.
    fn final_margin(&self) -> Option<i32> {
        None
    }

    /// The stones that each side has captured, in a game that keeps them.
    fn prisoners(&self) -> Option<[usize; 2]> {
        None
    }

    /// Sets the second player's compensation, in half points.
    fn set_komi(&mut self, _half_points: i32) {}

    /// Sets how the game is counted.
    fn set_ruleset(&mut self, _ruleset: Ruleset) {}

    /// Whether the game has ended in a count that is a matter of judgement, and so proves nothing.
    fn is_judged(&self) -> bool {
        false
    }

    /// The points that the side to move gets beside its cells, in a game that has komi.
    fn compensation(&self) -> Option<f32> {
        None
    }

    /// The points that the side to move leads by, if the game ends here and is counted.
    fn lead(&self) -> Option<f32> {
        self.margin().map(|margin| margin as f32)
    }

    /// The score as players would agree on it.
    fn judge(&self) -> Option<Judgement> {
        None
    }

    /// What is left to do, if the game is all but over.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// A move that people would not play: one that gives up an opening, or wins by the letter of
    /// the rules where they would see a loss or an unfinished game. The position's
    /// [`ending`](Self::ending) is given, since it is dear.
    fn unseemly_move(&self, _ending: Option<&Ending>) -> Option<Move> {
        None
    }

    /// A legal move that admits defeat, once it is late enough in the game to give up.
    fn concession(&self) -> Option<Move> {
        None
    }
}

/// The last moves of a game that ends when both sides pass.
pub struct Ending {
    pub pass: Move,
    /// The moves on points whose owner is settled.
    pub futile: Vec<Move>,
    /// Whether the side to move loses, with the dead stones off.
    pub is_lost: bool,
}

/// What becomes of a chain of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It stays.
    Alive,
    /// It would be captured.
    Dead,
    /// It stays because neither side can attack the other.
    Seki,
}

/// A count that takes the dead stones off first.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The first player's lead, in half points.
    pub half_points: i32,
    /// Each chain, as the moves that would place its stones.
    pub chains: Vec<(Fate, Vec<Move>)>,
    /// Each side's points that have no living stone, likewise.
    pub territory: [Vec<Move>; 2],
    /// Those, and its living stones or else its prisoners, as the rules have it.
    pub points: [usize; 2],
}
