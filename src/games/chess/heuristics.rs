//! Chess heuristics for alpha-beta. Captures and queen promotions are noisy, and checks are forcing.

use cozy_chess::{BitBoard, Piece, Rank, get_knight_moves, get_line_rays, get_pawn_attacks};

use super::Chess;
use super::exchange::{WORTH, static_exchange};
use super::generation::generate;
use super::moves::{decode, encode, piece_index};
use super::sliders::{bishop_attacks, rook_attacks};
use crate::game::{
    Candidates, Margin, Move, Ordering, Reductions, Rules, Score, Shortcuts, Threats,
};

/// The rank bonus of a quiet check, given from a safe square and from an attacked one.
const CHECK_RANKS: [i32; 2] = [8000, 3000];
const UNDERPROMOTION_RANK: i32 = -20_000;

pub const SHORTCUTS: Shortcuts = Shortcuts {
    free_replies: false,
    seeks_mates: true,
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
    noisy_probcut: Some(190),
    razoring: Some(Margin { base: 100, per_ply: 320 }),
    null_move: Some(200),
    singular: Some(25),
    ..Shortcuts::NONE
};

impl Chess {
    #[cold]
    fn underpromotions(&self, visit: &mut dyn FnMut(Move, i32)) {
        self.moves(|mv| {
            if decode(mv).promotion.is_some_and(|piece| piece != Piece::Queen) {
                visit(mv, UNDERPROMOTION_RANK);
            }
        });
    }

    /// For each piece, the squares from which it would check.
    #[inline(always)]
    fn checking_squares(&self) -> [BitBoard; 6] {
        let (board, them) = (self.cozy(), !self.cozy().side_to_move());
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

impl Candidates for Chess {
    /// MVV-LVA: the most valuable victim first, and for it the least valuable attacker.
    #[inline(always)]
    fn noisy_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let board = self.cozy();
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
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let (board, checks) = (self.cozy(), self.checking_squares());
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
}

impl Ordering for Chess {
    #[inline(always)]
    fn static_exchange(&self, mv: Move, threshold: Score) -> bool {
        static_exchange(self.cozy(), decode(mv), threshold)
    }

    /// The piece, its colour, and where it goes.
    #[inline(always)]
    fn move_kind(&self, mv: Move) -> usize {
        let (board, mv) = (self.cozy(), decode(mv));
        (2 * piece_index(board, mv.from) + board.side_to_move() as usize) * 64 + mv.to as usize
    }

    /// Whether the move leaves an attacked square, and whether it goes to one.
    fn quiet_context(&self, mv: Move) -> usize {
        let (attacked, mv) = (self.now.attacked, decode(mv));
        2 * usize::from(attacked.has(mv.from)) + usize::from(attacked.has(mv.to))
    }

    /// The victim, and whether it is defended.
    fn noisy_context(&self, mv: Move) -> usize {
        let to = decode(mv).to;
        2 * piece_index(self.cozy(), to) + usize::from(self.now.attacked.has(to))
    }
}

impl Threats for Chess {
    /// Whether the move gives a direct check. Discovered checks are missed.
    #[inline(always)]
    fn is_forcing(&self, mv: Move) -> bool {
        let mv = decode(mv);
        self.checking_squares()[piece_index(self.cozy(), mv.from) % 6].has(mv.to)
    }

    fn wins_only_by_threat(&self) -> bool {
        true
    }

    /// Whether the move gives any check. Possible discovered checks and special moves are played to find out.
    #[inline(always)]
    fn is_threat(&self, mv: Move) -> bool {
        let (board, played) = (self.cozy(), decode(mv));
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

    fn is_flight(&self, mv: Move) -> bool {
        self.cozy().pieces(Piece::King).has(decode(mv).from)
    }
}
