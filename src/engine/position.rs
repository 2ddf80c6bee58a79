//! A position of any game, as the protocols and the front ends use it.

use crate::game::WinCurve;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::game::{
    BoardView, Cell, Error, ErrorKind, Judgement, Move, Outcome, Rules, Side, Style, Value, quote,
};
use crate::games::{Ruleset, points};
use crate::network::Network;
use crate::search;
use crate::search::{Answer, AnyGame, Context, Kernels, Memory, Report, Request, Signals};

/// The position where `game` starts.
pub fn start<G: Rules>(game: G) -> Arc<AnyPosition> {
    Arc::new(AnyPosition::new(search::boxed(game), &const { Kernels::of::<G>() }))
}

/// A position of any game, with the moves that led to it. It never changes, so threads can share it.
#[derive(Clone)]
pub struct AnyPosition {
    game: Box<dyn AnyGame>,
    /// The position before `moves`.
    origin: Box<dyn AnyGame>,
    moves: Vec<Move>,
    kernels: &'static Kernels,
}

/// The cell of `board` with this `index`.
fn cell_at(board: Option<&BoardView>, index: Option<usize>) -> Option<Cell> {
    let (index, board) = (index?, board?);
    Some(board.cell(index).expect("a move's cells must be on the board"))
}

fn names(
    start: &dyn AnyGame,
    moves: &[Move],
    name: impl Fn(&dyn AnyGame, Move) -> String,
) -> Vec<String> {
    let mut game = start.duplicate();
    let name_and_make = |&mv| {
        let name = name(&*game, mv);
        game.play(mv);
        name
    };
    moves.iter().map(name_and_make).collect()
}

impl AnyPosition {
    fn new(game: Box<dyn AnyGame>, kernels: &'static Kernels) -> Self {
        Self { origin: game.clone(), game, moves: Vec::new(), kernels }
    }

    fn play(&mut self, mv: Move) {
        self.game.play(mv);
        self.moves.push(mv);
    }

    fn read(&self, text: &str) -> Result<Move> {
        ensure!(self.game.has_moves(), Error::new(ErrorKind::GameOver, "the game is over"));
        Ok(self.game.read_move(text)?)
    }

    fn play_named(&mut self, text: &str) -> Result<()> {
        let ply = self.moves.len() + 1;
        let refuse = |cause| {
            let message = format!("illegal move {} at ply {ply}", quote(text));
            Error::new(ErrorKind::IllegalMove, message).at_ply(ply).because(cause)
        };
        self.read(text).map(|mv| self.play(mv)).map_err(|cause| refuse(cause).into())
    }

    /// Splits `word` into move names if it is several moves run together, as in `4453` or `h8g9j10`.
    fn split_run<'a>(&self, word: &'a str) -> Option<Vec<&'a str>> {
        if !word.is_ascii() || self.read(word).is_ok() {
            return None;
        }
        let moves = self.game.move_list();
        let legal = Vec::from_iter(moves.iter().map(|&mv| self.game.spell(mv, Style::default())));
        let is_legal =
            |name: &[u8]| legal.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(name));
        let (bytes, length) = (word.as_bytes(), legal.first()?.len());
        // Either all names have the same length, or each is a cell: a letter and then a number.
        let by_length = (length > 0 && legal.iter().all(|it| it.len() == length))
            .then(|| Vec::from_iter(bytes.chunks(length)))
            .filter(|names| match length {
                1 => bytes.iter().all(u8::is_ascii_digit),
                _ => bytes.len().is_multiple_of(length) && is_legal(names[0]),
            });
        let by_cell = || {
            let cells = Vec::from_iter(bytes.chunk_by(|_, next| next.is_ascii_digit()));
            (is_legal(cells[0]) && cells.iter().all(|it| it.len() > 1)).then_some(cells)
        };
        let names = by_cell().or(by_length).filter(|names| names.len() > 1)?;
        names.into_iter().map(|name| str::from_utf8(name).ok()).collect()
    }

    /// This position with `side` to move. Changing the turn discards the list of moves played.
    fn turned(&self, side: Side) -> Self {
        self.game.with_turn(side).map_or_else(|| self.clone(), |game| Self::new(game, self.kernels))
    }
}

impl AnyPosition {
    /// This position, with its moves played again from the start. After a change of the rules they
    /// may lead elsewhere, or be illegal.
    pub fn replayed(&self) -> Result<Arc<Self>> {
        let mut position = Self::new(self.origin.clone(), self.kernels);
        for (&mv, ply) in self.moves.iter().zip(1..) {
            let refusal = || format!("the move at ply {ply} is illegal under the new rules");
            ensure!(
                position.moves().contains(&mv),
                Error::new(ErrorKind::IllegalMove, refusal()).at_ply(ply)
            );
            position.play(mv);
        }
        Ok(Arc::new(position))
    }

    /// This position under another komi.
    pub fn with_komi(&self, half_points: i32) -> Arc<Self> {
        self.with_option("Komi", &points(half_points))
    }

    /// This position under other rules of Go.
    pub fn with_ruleset(&self, ruleset: Ruleset) -> Arc<Self> {
        self.with_option("Rules", ruleset.name())
    }

    /// The name of each of `moves`, as played here.
    pub fn name_each(&self, moves: &[Move], style: Style) -> Vec<String> {
        moves.iter().map(|&mv| self.move_name(mv, style)).collect()
    }

    /// The position that `fen` describes, or else this one, after `moves`.
    pub fn set_up(
        &self,
        fen: Option<&str>,
        moves: &str,
        style: Style,
        notices: &mut Vec<String>,
    ) -> Result<Arc<Self>> {
        let read = |fen| {
            let refuse = |cause| {
                Error::new(ErrorKind::BadFen, format!("bad FEN {}", quote(fen))).because(cause)
            };
            self.game.read_position(fen, style, notices).map_err(refuse)
        };
        let begin = |game| Self::new(game, self.kernels);
        let mut played = fen.map(read).transpose()?.map_or_else(|| self.clone(), begin);
        let mut words = moves.split_whitespace().peekable();
        if let Some(run) = words.peek().and_then(|first| played.split_run(first)) {
            words.next();
            for name in run {
                // Moves that are run together omit forced passes.
                if played.read(name).is_err()
                    && let Some(pass) = played.game.forced_pass()
                {
                    played.play(pass);
                }
                played.play_named(name)?;
            }
        }
        words.try_for_each(|name| played.play_named(name))?;
        Ok(Arc::new(played))
    }

    /// This position after a move by `side`, whoever's turn it was.
    pub fn impose(&self, side: Side, text: &str) -> Result<Arc<Self>> {
        let mut played = self.turned(side);
        ensure!(played.game.has_moves(), "the game is over");
        ensure!(played.game.side_to_move() == side, "it is the other side's turn");
        let mv = played.game.read_imposed_move(text)?;
        played.play(mv);
        Ok(Arc::new(played))
    }

    /// This position with `side` to move.
    pub fn with_turn(&self, side: Side) -> Arc<Self> {
        Arc::new(self.turned(side))
    }

    /// This position with a rule option changed. See [`Rules::set_option`].
    pub fn with_option(&self, name: &str, value: &str) -> Arc<Self> {
        let mut played = self.clone();
        played.game.set_option(name, value);
        played.origin.set_option(name, value);
        Arc::new(played)
    }

    /// The count, with the dead stones that `network` sees, or else that the game finds itself.
    pub fn judge(&self, network: Option<&Network>) -> Option<Judgement> {
        self.game.judge(self.owners(network).as_deref())
    }

    /// What `network` expects of each cell, in a game with stones that may be dead.
    pub fn owners(&self, network: Option<&Network>) -> Option<Vec<f32>> {
        self.prisoners().and_then(|_| search::settled_owners(&*self.game, network))
    }

    pub fn prisoners(&self) -> Option<[usize; 2]> {
        self.game.prisoners()
    }

    pub fn move_name(&self, mv: Move, style: Style) -> String {
        self.game.spell(mv, style)
    }

    pub fn side_to_move(&self) -> Side {
        self.game.side_to_move()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// Whether no move can be played. Unlike [`outcome`](Self::outcome), this never counts the board.
    pub fn has_ended(&self) -> bool {
        !self.game.has_moves()
    }

    /// Whether the game's length is bounded, so that every search of it ends.
    pub fn is_finite(&self) -> bool {
        self.game.plies_left().is_some()
    }

    pub fn moves(&self) -> Vec<Move> {
        self.game.move_list()
    }

    pub fn read_move(&self, text: &str) -> Result<Move> {
        self.read(text)
    }

    pub fn read_imposed_move(&self, text: &str) -> Result<Move> {
        ensure!(self.game.has_moves(), "the game is over");
        Ok(self.game.read_imposed_move(text)?)
    }

    /// The names of the moves that led here: as the protocol writes them, or as a game's record does.
    pub fn played(&self, style: Style, for_record: bool) -> Vec<String> {
        match for_record {
            true => names(&*self.origin, &self.moves, |game, mv| game.recorded_name(mv)),
            false => names(&*self.origin, &self.moves, |game, mv| game.spell(mv, style)),
        }
    }

    /// The names of `moves`, played one after another from here.
    pub fn name_line(&self, moves: &[Move], style: Style) -> Vec<String> {
        names(&*self.game, moves, |game, mv| game.spell(mv, style))
    }

    /// As [`name_line`](Self::name_line), with the names that a game's record has.
    pub fn record_line(&self, moves: &[Move]) -> Vec<String> {
        names(&*self.game, moves, |game, mv| game.recorded_name(mv))
    }

    pub fn fen(&self, style: Style) -> String {
        self.game.write_position(style)
    }

    pub fn diagram(&self) -> Vec<String> {
        self.game.diagram()
    }

    pub fn board(&self) -> Option<BoardView> {
        self.game.board()
    }

    /// The indices of the empty cells that are forbidden to the side to move.
    pub fn forbidden_cells(&self) -> Vec<usize> {
        if self.has_ended() { Vec::new() } else { self.game.forbidden_cells() }
    }

    /// The cell that a legal move ends on.
    pub fn cell_of(&self, mv: Move) -> Option<Cell> {
        cell_at(self.board().as_ref(), self.game.target_cell(mv))
    }

    /// The cells that each of the legal `moves` starts from and ends on. Where the game does not say, a
    /// move's name may.
    pub fn ends_of(&self, moves: &[Move]) -> Vec<[Option<Cell>; 2]> {
        let board = self.board();
        let ends = |&mv: &Move| match [self.game.origin_cell(mv), self.game.target_cell(mv)] {
            [None, None] => board
                .as_ref()
                .and_then(|it| it.ends_in(&self.move_name(mv, Style::default())))
                .unwrap_or_default(),
            indices => indices.map(|index| cell_at(board.as_ref(), index)),
        };
        moves.iter().map(ends).collect()
    }

    /// The cells that the last move started from and ended on.
    pub fn last_cells(&self) -> [Option<Cell>; 2] {
        self.before().map_or([None; 2], |(before, last)| before.ends_of(&[last])[0])
    }

    /// The position before the first move, and the moves from there.
    #[cfg(feature = "python")]
    pub fn history(&self) -> (Arc<Self>, Vec<Move>) {
        (Arc::new(Self::new(self.origin.clone(), self.kernels)), self.moves.clone())
    }

    /// The position before the last move, and that move.
    pub fn before(&self) -> Option<(Arc<Self>, Move)> {
        let (&last, earlier) = self.moves.split_last()?;
        let mut before = Self::new(self.origin.clone(), self.kernels);
        earlier.iter().for_each(|&mv| before.play(mv));
        Some((Arc::new(before), last))
    }

    pub fn recorded_name(&self, mv: Move) -> String {
        self.game.recorded_name(mv)
    }

    /// This position after a legal move.
    pub fn after(&self, mv: Move) -> Arc<Self> {
        let mut played = self.clone();
        played.play(mv);
        Arc::new(played)
    }

    /// As [`after`](Self::after), but it forgets the earlier moves as far as the rules allow. A walk
    /// through a long game then takes linear time and memory.
    pub fn step(&self, mv: Move) -> Arc<Self> {
        let (mut next, mut game) = (self.game.clone(), self.game.clone());
        next.play(mv);
        // A game's `clone_from` drops history that is too old to matter.
        game.copy_from(&*next);
        Arc::new(Self::new(game, self.kernels))
    }

    /// Touches the memory that a search will use.
    pub fn warm_up(&self, memory: &mut Memory, request: &Request) {
        memory.warm_up(&*self.game, request);
    }

    /// The perft count to `depth` for each move, or `None` if stopped.
    pub fn perft(&self, depth: u32, signals: &Signals) -> Option<Vec<(Move, u64)>> {
        search::perft(&*self.game, depth, signals)
    }

    pub fn search(&self, request: &Request, context: Context) -> Result<Answer> {
        search::search(&*self.game, self.kernels, request, context)
    }

    pub fn margin(&self) -> Option<i32> {
        self.game.margin()
    }

    /// The bare position, without the moves that led to it.
    pub fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    pub fn other_starts(&self) -> Vec<Arc<Self>> {
        self.game
            .other_starts()
            .into_iter()
            .map(|game| Arc::new(Self::new(game, self.kernels)))
            .collect()
    }

    /// Whether to resign in place of the report's move, if a chance below `percent` is hopeless.
    pub fn resigns(&self, report: &Report, percent: u32) -> bool {
        search::resigns(&*self.game, report, percent)
    }

    /// Refuses a network that is for another game than this one, whose `canonical` name may be unknown.
    pub fn check_network(&self, network: &Network, canonical: Option<&str>) -> Result<()> {
        self.game.check_network(network)?;
        let game = &network.origin().game;
        let is_for = |name: &str| match network {
            Network::Nnue(_) => self.game.feature_set().is_some_and(|it| it.is_own) || game == name,
            Network::Resnet(_) => game.split(':').next() == name.split(':').next(),
        };
        ensure!(canonical.is_none_or(is_for), "it is a network for {}", quote(game));
        Ok(())
    }

    /// The static evaluation, by `network` or else by the game itself.
    pub fn evaluate(&self, network: Option<&Network>) -> Value {
        search::evaluate(&*self.game, network)
    }

    /// The curve that maps the evaluation of `network` here to the expected result.
    pub fn win_curve(&self, network: Option<&Network>) -> WinCurve {
        let stage = || self.game.stage_for(&mut search::evaluator(&*self.game, network));
        network.and_then(Network::nnue).map_or(WinCurve::ELO, |it| it.curves[stage()])
    }

    /// Rejects a request for an impossible proof.
    pub fn check(&self, request: &Request) -> Result<()> {
        search::check(&*self.game, request)
    }
}
