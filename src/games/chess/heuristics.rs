//! What chess tells alpha-beta. Captures and queenings are noisy, and a check forces.

use cozy_chess::{BitBoard, Color, Piece, Rank, get_knight_moves, get_line_rays, get_pawn_attacks};

use super::exchange::{WORTH, static_exchange};
use super::generation::{attacked, generate};
use super::moves::{decode, encode, is_capture, piece_index, piece_sets};
use super::sliders::{bishop_attacks, rook_attacks};
use super::{Chess, State, principles};
use crate::game::{
    Game, Heuristics, Margin, Move, Probe, Reductions, Score, Selectivity, Tactics, Threats,
};

/// What a check adds to a quiet move's history, from a safe square and from an attacked one.
const CHECK_RANKS: [i32; 2] = [8000, 3000];
const UNDERPROMOTION_RANK: i32 = -20_000;

impl Chess {
    #[cold]
    fn underpromotions(&self, visit: &mut dyn FnMut(Move, i32)) {
        self.legal_moves(|mv| {
            if decode(mv).promotion.is_some_and(|piece| piece != Piece::Queen) {
                visit(mv, UNDERPROMOTION_RANK);
            }
        });
    }

    /// For each piece, the squares from which it would check.
    #[inline(always)]
    fn checking_squares(&self) -> [BitBoard; 6] {
        let (board, them) = (self.board(), !self.board().side_to_move());
        let (king, occupied) = (board.king(them), board.occupied());
        let (diagonal, straight) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        [
            get_pawn_attacks(king, them),
            get_knight_moves(king),
            diagonal,
            straight,
            diagonal | straight,
            BitBoard::EMPTY,
        ]
    }
}

impl Heuristics for Chess {
    const SELECTIVITY: Selectivity = Selectivity {
        free_replies: false,
        quiescence: true,
        threat_runs: false,
        seeks_mates: true,
        presumes_losses: false,
        move_kinds: 2 * 6 * 64,
        corrects: true,
        eager_histories: true,
        softens_fail_high: true,
        history_pruning: Some(4000),
        aspiration: Some(14),
        hastens_re_searches: true,
        reverse_futility: Some(Margin { base: -20, per_ply: 55 }),
        futility: Some(95),
        exchange: Some(68),
        late_moves: Some([3, 0, 1]),
        reductions: Some(Reductions {
            ease: 1150,
            former_pv: 400,
            expecting_cut: 800,
            not_improving: 650,
            hindsight: true,
            ..Reductions::USUAL
        }),
        probcut: None,
        noisy_probcut: Some(190),
        razoring: Some(Margin { base: 100, per_ply: 320 }),
        null_move: Some(200),
        singular: Some(25),
    };

    #[inline(always)]
    fn probe(&self) -> Probe {
        if self.is_drawn_by_rule() {
            Probe::Decided(self.final_result())
        } else if self.is_in_check() {
            Probe::Forced
        } else {
            Probe::Open
        }
    }

    #[inline(always)]
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let (board, checks) = (self.board(), self.checking_squares());
        generate::<false>(
            board,
            self.now.attacked,
            #[inline(always)]
            |piece, from, targets| {
                for to in targets {
                    let rank = CHECK_RANKS[usize::from(self.now.attacked.has(to))]
                        * i32::from(checks[piece as usize].has(to));
                    visit(encode(cozy_chess::Move { from, to, promotion: None }), rank);
                }
            },
        );
        let promoting =
            board.pieces(Piece::Pawn) & Rank::Seventh.relative_to(board.side_to_move()).bitboard();
        if !promoting.is_disjoint(board.colors(board.side_to_move())) {
            self.underpromotions(&mut visit);
        }
    }

    /// Whether it leaves an attacked square, and whether it goes to one.
    #[inline(always)]
    fn move_context(&self, mv: Move) -> usize {
        let (attacked, mv) = (self.now.attacked, decode(mv));
        2 * usize::from(attacked.has(mv.from)) + usize::from(attacked.has(mv.to))
    }

    /// The victim, and whether it is defended.
    #[inline(always)]
    fn noisy_context(&self, mv: Move) -> usize {
        let to = decode(mv).to;
        2 * piece_index(self.board(), to) + usize::from(self.now.attacked.has(to))
    }

    /// The pawns, and each side's pieces.
    #[inline(always)]
    fn correction_keys(&self) -> [u64; 3] {
        let [pawns, knights, _, rooks, queens, _] = piece_sets(self.board());
        let (white, black) = (self.board().colors(Color::White), self.board().colors(Color::Black));
        let pieces = |ours: BitBoard| {
            let (light, heavy) = (ours & (knights | queens), ours & (rooks | queens));
            (ours - pawns).0 ^ light.0.rotate_left(21) ^ heavy.0.rotate_left(43)
        };
        [pawns.0 ^ (pawns & white).0.rotate_left(29), pieces(white), pieces(black)]
    }

    fn appeal(&self, mv: Move) -> Score {
        principles::appeal(self.board(), decode(mv))
    }

    /// The piece, its colour, and where it goes.
    #[inline(always)]
    fn move_kind(&self, mv: Move) -> usize {
        let (board, mv) = (self.board(), decode(mv));
        (2 * piece_index(board, mv.from) + board.side_to_move() as usize) * 64 + mv.to as usize
    }
}

impl Tactics for Chess {
    /// The most valuable victim first, and for it the least valuable attacker.
    #[inline(always)]
    fn noisy_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let board = self.board();
        let last_rank = Rank::Eighth.relative_to(board.side_to_move());
        generate::<true>(
            board,
            self.now.attacked,
            #[inline(always)]
            |piece, from, targets| {
                for to in targets {
                    let queens = piece == Piece::Pawn && to.rank() == last_rank;
                    let promotion = queens.then_some(Piece::Queen);
                    let worth = WORTH[piece_index(board, to)] + Score::from(queens) * WORTH[4];
                    visit(
                        encode(cozy_chess::Move { from, to, promotion }),
                        16 * worth - 8 * piece as i32,
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        let mv = decode(mv);
        match mv.promotion {
            Some(piece) => piece == Piece::Queen,
            None => is_capture(self.board(), mv),
        }
    }

    /// Discovered checks are missed.
    #[inline(always)]
    fn is_forcing(&self, mv: Move) -> bool {
        let mv = decode(mv);
        self.checking_squares()[piece_index(self.board(), mv.from) % 6].has(mv.to)
    }

    #[inline(always)]
    fn static_exchange(&self, mv: Move, threshold: Score) -> bool {
        static_exchange(self.board(), decode(mv), threshold)
    }

    /// With only pawns left, or only one piece short of a queen, having to move is too often a harm.
    #[inline(always)]
    fn make_null_move(&mut self) -> Option<State> {
        let board = self.board();
        let pawns_and_kings = board.pieces(Piece::Pawn) | board.pieces(Piece::King);
        let ours = board.colors(board.side_to_move());
        if ours.is_subset(pawns_and_kings)
            || ours.len() == 2 && ours.is_disjoint(board.pieces(Piece::Queen))
        {
            return None;
        }
        let before = self.now.clone();
        self.now.board = before.board.null_move()?;
        self.track_repetition(false);
        self.now.attacked = attacked(self.board());
        Some(before)
    }
}

impl Threats for Chess {
    const WINS_BY_THREAT: bool = true;

    /// Any check. The moves that may give one in an unusual way are played out.
    #[inline(always)]
    fn is_threat(&self, mv: Move) -> bool {
        let (board, played) = (self.board(), decode(mv));
        let (ours, king) = (board.colors(board.side_to_move()), board.king(!board.side_to_move()));
        let sliders = board.pieces(Piece::Bishop) | board.pieces(Piece::Rook);
        let sliders = ((sliders | board.pieces(Piece::Queen)) & ours) - played.from.bitboard();
        let is_unusual = !get_line_rays(king, played.from).is_disjoint(sliders)
            || played.promotion.is_some()
            || ours.has(played.to)
            || board.en_passant().is_some();
        if !is_unusual {
            return self.is_forcing(mv);
        }
        let mut next = board.clone();
        next.play_unchecked(played);
        !next.checkers().is_empty()
    }

    #[inline(always)]
    fn is_flight(&self, mv: Move) -> bool {
        self.board().pieces(Piece::King).has(decode(mv).from)
    }
}
