//! Go from 2x2 to 19x19: positional superko, and a choice of counts. A move is its point.
//! Where the rules allow suicide, it is accepted from a player, but is not among the moves searched.

mod board;
mod census;
mod inputs;
mod life;
mod manners;
mod notation;
mod playout;
mod regions;
mod ruleset;
mod scoring;
mod shapes;
mod small;
mod tactics;

use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};

use crate::game::grid::Cell;
use crate::game::{
    BoardView, Candidates, Counting, Manners, Move, Notation, Outcome, Planes, Playouts, Probe,
    Proof, Repetition, Rules, Score, Shortcuts, Side, scramble,
};
use board::{Board, Content, NOWHERE, POINTS, PerPoint, Point, stone_hash};

pub use ruleset::{Ruleset, points, read_komi};

const PASS: Move = NOWHERE;
/// A game is counted after this many stones, which bounds the cost of looking for repetitions.
const MOST_STONES: usize = 5000;

/// The number of recent moves that the network sees.
const HISTORY: usize = 4;

/// A Go position, with the earlier ones that it may not repeat.
#[derive(Debug)]
pub struct Go {
    board: Board,
    now: Turn,
    /// White's compensation, in half points.
    komi: i32,
    ruleset: Ruleset,
    /// The hash of the stones before each stone was played.
    past: Vec<u64>,
    /// Where a stone has been captured. Only a move there can repeat a position.
    vacated: PerPoint<bool>,
}

/// What changes with a move, besides the board.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    side: Side,
    stones_hash: u64,
    /// The number of consecutive passes.
    passes: u8,
    /// The stones that each side has placed, including those since captured.
    placed: [i16; 2],
    /// The fewest empty points that any earlier position had.
    fewest_empties: u16,
    /// The points of the last moves, the newest first.
    last: [Point; HISTORY],
}

impl Clone for Go {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            past: self.past.clone(),
            vacated: self.vacated.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.past.clone_from(&source.past);
        self.vacated.clone_from(&source.vacated);
        (self.now, self.komi, self.ruleset) = (source.now, source.komi, source.ruleset);
    }
}

impl Go {
    /// An empty board, with no komi.
    pub fn new(size: u32) -> Result<Self> {
        ensure!((2..=19).contains(&size), "Go boards run from 2 to 19");
        shapes::prepare();
        let now = Turn {
            side: Side::First,
            stones_hash: 0,
            passes: 0,
            placed: [0; 2],
            fewest_empties: u16::MAX,
            last: [NOWHERE; HISTORY],
        };
        let (board, vacated) = (Board::new(size as u16), PerPoint([false; POINTS]));
        Ok(Self { board, now, komi: 0, ruleset: Ruleset::Area, past: Vec::new(), vacated })
    }

    /// Whether a stone that the board allows would bring back an earlier position.
    fn repeats(&self, point: Point) -> bool {
        if !self.vacated[point] {
            return false;
        }
        let (board, side) = (&self.board, self.now.side);
        let is_fullest = board.empties().len() <= usize::from(self.now.fewest_empties);

        let mut hash = self.now.stones_hash ^ stone_hash(side, point);
        for head in board.chains_beside(point, (!side).into()).filter(|&head| board.is_atari(head))
        {
            hash = board.chain(head).fold(hash, |hash, stone| hash ^ stone_hash(!side, stone));
        }
        // A move that captures nothing, on a board that has never been fuller, makes a new position.
        (!is_fullest || hash != self.now.stones_hash ^ stone_hash(side, point))
            && self.past.contains(&hash)
    }

    fn may_play(&self, point: Point) -> bool {
        self.board.at(point) == Content::Empty
            && (self.board.count(self.board.beside(point), Content::Empty) > 0
                || self.board.allows(self.now.side, point))
            && !self.repeats(point)
    }

    /// Completes a suicide on `point` by the side to move.
    #[cold]
    fn take_own_chain(&mut self, point: Point) {
        let side = self.now.side;
        self.board.remove(side, point, &mut |stone| {
            self.now.stones_hash ^= stone_hash(side, stone);
            self.vacated[stone] = true;
        });
    }

    /// The result, if Black has `lead` points more on the board.
    fn result(&self, lead: i32) -> Outcome {
        Outcome::of_lead(2 * lead - self.komi)
    }
}

impl Hash for Go {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.zobrist());
    }
}

impl Rules for Go {
    const SHORTCUTS: Shortcuts = Shortcuts { prefers_mcts: true, ..Shortcuts::BARE };
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.now.side
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        for point in self.board.points() {
            if self.may_play(point) {
                visit(point);
            }
        }
        visit(PASS);
    }

    #[inline(always)]
    fn play(&mut self, point: Move) {
        let (side, now) = (self.now.side, &mut self.now);
        if point == NOWHERE {
            self.board.ko = NOWHERE;
            now.passes = now.passes.saturating_add(1);
        } else {
            self.past.push(now.stones_hash);
            now.fewest_empties = now.fewest_empties.min(self.board.empties().len() as u16);
            now.stones_hash ^= stone_hash(side, point);
            now.passes = 0;
            now.placed[side.index()] += 1;
            self.board.play(side, point, |stone| {
                now.stones_hash ^= stone_hash(!side, stone);
                self.vacated[stone] = true;
            });
            if self.board.liberties(point).count() == 0 {
                self.take_own_chain(point);
            }
        }
        let now = &mut self.now;
        (now.side, now.last) = (!side, [point, now.last[0], now.last[1], now.last[2]]);
    }

    /// Two passes end the game.
    fn outcome(&self) -> Option<Outcome> {
        (!self.has_moves()).then(|| Outcome::of_lead(self.count()))
    }

    fn has_moves(&self) -> bool {
        self.now.passes < 2 && self.past.len() < MOST_STONES
    }

    fn zobrist(&self) -> u64 {
        let Turn { side, stones_hash, passes, .. } = self.now;
        stones_hash
            ^ scramble(!(u64::from(self.board.ko) << 16 | u64::from(passes) << 1 | side as u64))
    }

    fn is_legal(&self, mv: Move) -> bool {
        mv == PASS || self.may_play(mv)
    }

    /// `vacated` is not restored, since marking too many points is safe.
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let (board, turn) = (self.board.clone(), self.now);
        self.play(mv);
        move |game| {
            game.board.clone_from(&board);
            game.now = turn;
            game.past.truncate(game.past.len() - usize::from(mv != PASS));
        }
    }

    fn move_name(&self, mv: Move) -> String {
        self.cell_of(mv).map_or("pass".into(), Cell::gtp_name)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        self.with_fen(text).map_err(|error| format!("{error:#}"))
    }

    fn board(&self) -> Option<BoardView> {
        Some(self.layout().board().with_columns(Cell::GTP_LETTERS.chars()))
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        Some(self.size().index(self.cell_of(mv)?))
    }

    fn evaluate(&self) -> Score {
        let lead = 10 * (2 * self.board.influence_lead() - self.komi);
        if self.now.side == Side::First { lead } else { -lead }
    }

    /// Under a strict area count, after a pass, the side that leads wins by passing too.
    fn probe(&self) -> Probe {
        let wins = || self.result(self.board.area_lead()) == Outcome::Win(self.now.side);
        match self.outcome() {
            Some(outcome) => Probe::Decided(Proof::of(outcome, self.now.side)),
            None if self.now.passes == 1 && !self.ruleset.agrees_on_dead() && wins() => {
                Probe::Decided(Proof::Win(1))
            }
            None => Probe::Open,
        }
    }

    /// Counting the replies costs the solver more than it saves.
    fn mobility(&self) -> i32 {
        0
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match name {
            "Komi" => self.komi = read_komi(value).unwrap_or(self.komi),
            "Rules" => self.ruleset = Ruleset::from_name(value).unwrap_or(self.ruleset),
            _ => {}
        }
    }

    fn repetition(&self) -> &impl Repetition<Self> {
        self
    }

    fn candidates(&self) -> &impl Candidates<Self> {
        self
    }

    fn playouts(&mut self) -> &mut impl Playouts<Self> {
        self
    }

    fn planes(&self) -> &impl Planes<Self> {
        self
    }

    fn counting(&self) -> &impl Counting<Self> {
        self
    }

    fn manners(&self) -> &impl Manners<Self> {
        self
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}

impl Candidates for Go {
    fn unranked_moves(&self, visit: impl FnMut(Move)) {
        self.moves(visit);
    }

    /// Captures first, and last the moves that fill an eye.
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let (board, side) = (&self.board, self.now.side);
        self.moves(|mv @ point| {
            let rank = match mv {
                PASS => -1,
                _ if board.is_eye(side, point) => -2,
                _ => {
                    4 * i32::from(board.captures(side, point))
                        + board.liberties_after::<4>(side, point) as i32
                }
            };
            visit(mv, rank);
        });
    }
}

impl Repetition for Go {
    fn past_hash(&self) -> u64 {
        let start = scramble((self.area_komi() as u64) << 3 | self.ruleset as u64);
        self.past.iter().fold(start, |hash, &earlier| scramble(hash) ^ earlier)
    }

    /// Superko can forbid any move of a line that was proven after other moves.
    fn plies_free_of_past(&self) -> u32 {
        0
    }
}
