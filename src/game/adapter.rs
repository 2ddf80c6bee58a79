//! A [`Rules`] as the searches see it. Every call into it goes through [`in_rules`], so that a panic
//! is blamed on the right party.

use std::hash::Hasher;

use anyhow::{Result, anyhow};

use super::rules::Rules;
use super::score::{MAX_EVALUATION, MAX_MARGIN};
use super::shortcuts::MOVE_KINDS;
use super::*;

fn in_rules<T>(f: impl FnOnce() -> T) -> T {
    f()
}

/// A public rank of 1 is worth this much history.
const RANK: i32 = 128;
/// The longest game whose distances fit the solver's table.
const KEYED_PLIES: u32 = 120;

/// A library user's game.
pub struct RulesAdapter<R>(pub R);

impl<R: Clone> Clone for RulesAdapter<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(in_rules(
            #[inline(always)]
            || self.0.clone(),
        ))
    }
}

/// The standard hasher may change between releases of Rust, and searches are to repeat.
struct Folding(u64);

impl Hasher for Folding {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl<R: Rules> RulesAdapter<R> {
    #[inline(always)]
    fn order(&self, mv: Move) -> i32 {
        in_rules(
            #[inline(always)]
            || self.0.order(mv),
        )
        .clamp(-10_000, 10_000)
    }

    fn cell(&self, index: impl FnOnce(&R) -> Option<usize>) -> Option<Cell> {
        let (board, index) = (self.picture()?, in_rules(|| index(&self.0))?);
        Some(in_rules(|| board.cell(index).expect("a move's cells must be on the board")))
    }

    /// Why `text` is no move, in a game whose `moves` are named for their cells.
    fn why_not(&self, text: &str, moves: &[Move]) -> Option<Error> {
        let board = self.picture()?;
        let names = |mv: &Move| {
            Some(board.name(self.cell_of(*mv)?) == self.move_name(*mv, Style::default()))
        };
        moves.iter().find_map(names).filter(|&it| it)?;
        let (column, row) = text.split_at_checked(1).filter(|it| it.1.parse::<u32>().is_ok())?;
        let name = column.to_ascii_lowercase() + row;
        match (0..board.cells.len())
            .find(|&it| board.cell(it).is_some_and(|cell| board.name(cell) == name))
        {
            None => Some(Error::new(
                ErrorKind::OffBoard,
                format!("that is off the {}x{} board", board.columns.len(), board.height()),
            )),
            Some(index) => (board.cells[index] != BoardView::EMPTY)
                .then(|| Error::new(ErrorKind::Occupied, format!("{name} is occupied"))),
        }
    }
}

impl<R: Rules> Game for RulesAdapter<R> {
    type Undo = R;

    const ALTERNATES: bool = false;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        in_rules(|| self.0.side_to_move())
    }

    #[inline(always)]
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        in_rules(
            #[inline(always)]
            || {
                let mut has_move = false;
                self.0.moves(
                    #[inline(always)]
                    |mv| {
                        assert!(mv != u16::MAX, "a move must be below u16::MAX");
                        has_move = true;
                        visit(mv);
                    },
                );
                assert!(has_move, "a game that goes on must have a move");
            },
        );
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> R {
        let before = self.clone().0;
        self.advance(mv);
        before
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        in_rules(
            #[inline(always)]
            || self.0.play(mv),
        );
    }

    #[inline(always)]
    fn unmake(&mut self, _: Move, before: R) {
        self.0 = before;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        in_rules(
            #[inline(always)]
            || self.0.outcome(),
        )
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut hasher = Folding(scramble(self.side_to_move() as u64));
        in_rules(|| self.0.hash(&mut hasher));
        hasher.finish()
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        in_rules(
            #[inline(always)]
            || self.0.plies_left(),
        )
    }
}

impl<R: Rules> Heuristics for RulesAdapter<R> {
    const SELECTIVITY: Selectivity = R::SHORTCUTS.selectivity;

    #[inline(always)]
    fn evaluate(&self) -> Score {
        in_rules(
            #[inline(always)]
            || self.0.evaluate(),
        )
        .clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    #[inline(always)]
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.legal_moves(
            #[inline(always)]
            |mv| {
                if !self.is_noisy(mv) {
                    visit(mv, RANK * self.order(mv));
                }
            },
        );
    }

    #[inline(always)]
    fn move_kind(&self, mv: Move) -> usize {
        self.side_to_move().index() * MOVE_KINDS + usize::from(mv) % MOVE_KINDS
    }
}

impl<R: Rules> Tactics for RulesAdapter<R> {
    #[inline(always)]
    fn noisy_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.legal_moves(
            #[inline(always)]
            |mv| {
                if self.is_noisy(mv) {
                    visit(mv, RANK * self.order(mv));
                }
            },
        );
    }

    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        in_rules(
            #[inline(always)]
            || self.0.is_noisy(mv),
        )
    }

    /// For a game without noisy moves, the compiler makes this `true`.
    #[inline(always)]
    fn is_surely_quiet(&self) -> bool {
        let mut is_quiet = true;
        if self.outcome().is_none() {
            in_rules(
                #[inline(always)]
                || self.0.moves(|mv| is_quiet &= !self.0.is_noisy(mv)),
            );
        }
        is_quiet
    }
}

impl<R: Rules> Exact for RulesAdapter<R> {
    const ENDGAME: Endgame = R::SHORTCUTS.endgame;
    const KEY_BITS: u32 = 112;

    #[inline(always)]
    fn key(&self) -> Option<u128> {
        self.plies_left().filter(|&plies| plies <= KEYED_PLIES).and_then(|_| self.margin_key())
    }

    #[inline(always)]
    fn margin_key(&self) -> Option<u128> {
        const ODD: u128 = 0xd1b5_4a32_d192_ed03_aef1_7502_108f;
        let key = in_rules(
            #[inline(always)]
            || self.0.wide_key(),
        )?;
        Some((key ^ (key >> 112).wrapping_mul(ODD)) & ((1 << 112) - 1))
    }

    fn has_keys(&self) -> bool {
        self.margin_key().is_some() && (self.plies_left().is_some() || self.margin().is_some())
    }

    #[inline(always)]
    fn proof_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.legal_moves(
            #[inline(always)]
            |mv| visit(mv, self.order(mv)),
        );
    }

    /// Fastest first: the move that leaves the fewest replies has the smallest proof.
    #[inline(always)]
    fn order_bonus(&self, _: Move) -> i32 {
        let mobility = in_rules(
            #[inline(always)]
            || if self.0.outcome().is_none() { self.0.mobility() } else { 0 },
        );
        -mobility.clamp(-1_000_000, 1_000_000)
    }
}

impl<R: Rules> Playout for RulesAdapter<R> {
    #[inline(always)]
    fn playout_move(&self, random: &mut Random) -> Option<Move> {
        let roll = random.below(u32::MAX as usize) as u32;
        in_rules(
            #[inline(always)]
            || self.0.playout_move(roll),
        )
    }
}

impl<R: Rules> Scoring for RulesAdapter<R> {
    const MAY_HAVE_MARGIN: bool = true;

    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        in_rules(
            #[inline(always)]
            || self.0.margin(),
        )
        .map(|margin| margin.clamp(-MAX_MARGIN, MAX_MARGIN))
    }

    #[inline(always)]
    fn can_reach(&self, margin: i32) -> bool {
        in_rules(
            #[inline(always)]
            || self.0.can_reach(margin),
        )
    }

    #[inline(always)]
    fn final_margin(&self) -> Option<i32> {
        in_rules(
            #[inline(always)]
            || self.0.final_margin(),
        )
        .map(|margin| margin.clamp(-MAX_MARGIN, MAX_MARGIN))
    }

    fn judge(&self) -> Option<Judgement> {
        let sign = if self.side_to_move() == Side::First { 1 } else { -1 };
        Some(Judgement { half_points: 2 * sign * self.margin()?, ..Judgement::default() })
    }
}

impl<R: Rules> Inputs for RulesAdapter<R> {
    const BOARD_SYMMETRIES: usize = {
        assert!(matches!(R::BOARD_SYMMETRIES, 1 | 2 | 4 | 8));
        R::BOARD_SYMMETRIES
    };
    fn layout(&self) -> Option<Layout> {
        const { assert!(R::FEATURES <= MOST_FEATURES && R::SYMMETRIES > 0) };
        let board = self.picture().as_ref().map(Layout::of_board);
        if R::FEATURES == 0 {
            return board;
        }
        let name = format!(
            "listed-{}{}",
            R::FEATURES,
            board.map_or(String::new(), |it| format!("-{}", it.name))
        );
        Some(Layout { symmetries: R::SYMMETRIES, ..Layout::new(name, R::FEATURES) })
    }

    #[inline(always)]
    fn features(&self, side: Side, features: &mut Features) {
        match R::FEATURES {
            0 => in_rules(|| board_features(self, side, features)),
            _ => in_rules(
                #[inline(always)]
                || self.0.features(features),
            ),
        }
    }

    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize {
        in_rules(|| {
            let image =
                if symmetry == 0 { feature } else { self.0.mirror_feature(symmetry, feature) };
            assert!(
                R::FEATURES == 0 || image < R::FEATURES,
                "a mirrored feature must be below `FEATURES`"
            );
            image
        })
    }

    #[inline(always)]
    fn stage(&self) -> usize {
        in_rules(
            #[inline(always)]
            || self.0.stage(),
        )
        .min(STAGES - 1)
    }
}

impl<R: Rules> Repetition for RulesAdapter<R> {}
impl<R: Rules> Threats for RulesAdapter<R> {}
impl<R: Rules> Lookup for RulesAdapter<R> {}

impl<R: Rules> Notation for RulesAdapter<R> {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        in_rules(|| self.0.read_fen(fen)).map(Self).map_err(|message| anyhow!(message))
    }

    fn fen(&self, _: Style) -> String {
        in_rules(|| self.0.fen())
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        let is_named = |&mv: &Move| self.move_name(mv, Style::default()).eq_ignore_ascii_case(text);
        let refuse = || {
            self.why_not(text, &moves)
                .unwrap_or(Error::new(ErrorKind::NoSuchMove, "there is no such move"))
        };
        Ok(moves.iter().copied().find(is_named).ok_or_else(refuse)?)
    }

    /// Only a pass that is forced can give the turn away.
    fn give_turn(&mut self, side: Side) -> bool {
        let pass = self.forced_pass().filter(|_| self.side_to_move() != side);
        pass.map(|pass| self.advance(pass)).is_some()
    }

    fn move_name(&self, mv: Move, _: Style) -> String {
        in_rules(|| self.0.move_name(mv))
    }

    fn picture(&self) -> Option<BoardView> {
        in_rules(|| self.0.board())
    }

    fn cell_of(&self, mv: Move) -> Option<Cell> {
        self.cell(|rules| rules.target_cell(mv))
    }

    fn origin_of(&self, mv: Move) -> Option<Cell> {
        self.cell(|rules| rules.origin_cell(mv))
    }

    fn diagram(&self) -> Vec<String> {
        in_rules(|| self.0.diagram())
    }
}
