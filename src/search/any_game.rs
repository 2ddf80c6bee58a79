//! A position whose type is hidden.
//!
//! Only the loops that run at every node are compiled for each game. All the work around them, such
//! as ordering the root moves or reporting, is compiled once and sees an [`AnyGame`]. That keeps a
//! further game cheap to build.

use std::any::Any;

use bytemuck::TransparentWrapper;

use crate::game::*;
use crate::network::nnue::lens::{Ends, Lens};
use crate::network::nnue::state::read_state;
use crate::network::resnet::Bearings;
use crate::network::resnet::outputs::Logit;
use crate::network::{Evaluator, Network};

#[derive(TransparentWrapper)]
#[repr(transparent)]
struct Typed<G>(G);

/// `game`, with its type hidden.
pub fn erase<G: Rules>(game: &G) -> &dyn AnyGame {
    Typed::wrap_ref(game)
}

/// `game` in a box, with its type hidden.
pub fn boxed<G: Rules>(game: G) -> Box<dyn AnyGame> {
    Box::new(Typed(game))
}

/// Declares [`AnyGame`] and implements it, from one list of methods. In each, `$game` is the position.
macro_rules! any_game {
    ($game:ident; $($(#[$doc:meta])* fn $name:ident(&$($mut:ident)? ; $($arg:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        /// A position of any game. Undocumented methods forward to [`Rules`] or to a capability.
        pub trait AnyGame: Any + Send + Sync {
            $($(#[$doc])* fn $name(&$($mut)? self, $($arg: $type),*) $(-> $result)?;)*
        }

        impl<G: Rules> AnyGame for Typed<G> {
            $(fn $name(&$($mut)? self, $($arg: $type),*) $(-> $result)? {
                let $game = &$($mut)? self.0;
                $body
            })*
        }
    };
}

any_game! { game;
    // The rules.
    fn shortcuts(&;) -> &'static Shortcuts { let _ = game; const { &G::SHORTCUTS } }
    fn duplicate(&;) -> Box<dyn AnyGame> { boxed(game.clone()) }
    /// Becomes a copy of `source`, which must be of the same game.
    fn copy_from(&mut; source: &dyn AnyGame) { game.clone_from(source.typed()) }
    fn side_to_move(&;) -> Side { game.side_to_move() }
    fn outcome(&;) -> Option<Outcome> { game.outcome() }
    fn has_moves(&;) -> bool { game.has_moves() }
    /// Adds the legal moves to the end of `moves`. There are none once the game is over.
    fn push_moves(&; moves: &mut Vec<Move>) { if game.has_moves() { game.moves(|mv| moves.push(mv)) } }
    fn play(&mut; mv: Move) { game.apply(mv) }
    /// Calls `look` on the position after `mv`, and takes the move back.
    fn visit(&mut; mv: Move, look: &mut dyn FnMut(&mut dyn AnyGame)) { game.after(mv, |next| look(Typed::wrap_mut(next))) }
    fn set_option(&mut; name: &str, value: &str) { game.set_option(name, value) }
    fn zobrist(&;) -> u64 { game.zobrist() }
    fn history_hash(&;) -> u64 { game.history_hash() }
    fn plies_left(&;) -> Option<u32> { game.plies_left() }
    fn plies_free_of_past(&;) -> u32 { game.repetition().plies_free_of_past() }
    fn without_draw(&;) -> Option<Box<dyn AnyGame>> { game.repetition().without_draw().map(boxed) }

    // Moves and tactics.
    fn probe(&;) -> Probe { game.probe() }
    /// The candidates, with their ranks.
    fn candidates(&;) -> Vec<(Move, i32)> {
        let mut moves = Vec::new();
        game.candidates().all_moves(|mv, rank| moves.push((mv, rank)));
        moves
    }
    /// Adds the candidates to the end of `moves`, without working out their ranks.
    fn push_candidates(&; moves: &mut Vec<Move>) { game.candidates().unranked_moves(|mv| moves.push(mv)) }
    fn noisy_moves(&; visit: &mut dyn FnMut(Move, i32)) { game.candidates().noisy_moves(visit) }
    fn has_null_move(&;) -> bool { game.null_move().is_some() }
    fn is_noisy(&; mv: Move) -> bool { game.is_noisy(mv) }
    fn remote_moves(&; visit: &mut dyn FnMut(Move, i32)) { game.candidates().remote_moves(visit) }
    fn static_exchange(&; mv: Move, threshold: Score) -> bool { game.ordering().static_exchange(mv, threshold) }
    /// False if `mv` surely does not win on the spot.
    fn may_win(&; mv: Move) -> bool { !game.threats().wins_only_by_threat() || game.threats().is_threat(mv) }
    fn play_plainly(&mut; mv: Move) { game.playouts().play_plainly(mv) }

    // Solving.
    fn has_keys(&;) -> bool { game.has_keys() }
    fn has_distance_key(&;) -> bool { game.distance_key().is_some() }
    fn order_bonus(&; last: Move) -> i32 { game.solving().order_bonus(last) }
    fn relaxed(&; side: Side) -> Option<Box<dyn AnyGame>> { game.solving().relaxed(side).map(boxed) }
    fn known_win(&;) -> Option<(Move, u32)> { game.solving().known_win() }

    // Networks.
    fn feature_set(&;) -> Option<FeatureSet> { game.inputs().feature_set() }
    fn evaluate(&; evaluator: &mut Evaluator) -> Score { evaluator.evaluate(game) }
    /// The score before [`Inputs::adjust`].
    fn unadjusted(&; evaluator: &mut Evaluator) -> Score { evaluator.unadjusted_apart(game) }
    fn own_evaluation(&;) -> Score { game.bounded_evaluation() }
    fn write_features(&; side: Side, features: &mut Features) { game.inputs().write_features(side, features) }
    fn mirror_feature(&; symmetry: usize, feature: usize) -> usize {
        if symmetry == 0 { feature } else { game.mirror_feature(symmetry, feature) }
    }
    fn push_codes(&; lens: &Lens, codes: &mut Vec<u8>) { lens.push_codes(game, codes) }
    /// The number of hexadecimal digits that the position hashes.
    fn state_length(&;) -> usize { read_state(game, &mut []) }
    /// Adds each legal move to `moves`, with its ends.
    fn push_ends(&; lens: &Lens, moves: &mut Vec<(Move, Ends)>) {
        let ends = lens.ends_in(game);
        game.moves(|mv| moves.push((mv, ends(mv))));
    }
    fn stage_for(&; evaluator: &mut Evaluator) -> usize { evaluator.stage(game) }
    fn stage(&;) -> usize { game.bounded_stage() }
    fn ownership(&;) -> Vec<f32> { game.planes().ownership() }
    fn other_starts(&;) -> Vec<Box<dyn AnyGame>> { game.other_starts().into_iter().map(boxed).collect() }
    fn plane_set(&;) -> Option<PlaneSet> { game.planes().plane_set() }
    fn cell_planes(&;) -> Vec<CellPlanes> { game.planes().cell_planes() }
    fn regions(&;) -> Vec<Regions> { game.planes().regions() }
    fn logits(&; moves: &[Move], planes: PlaneSet, symmetry: Symmetry) -> Vec<Logit> {
        moves.iter().map(|&mv| Logit::new(game, mv, planes, symmetry)).collect()
    }

    // Counting, and manners.
    fn margin(&;) -> Option<i32> { game.bounded_margin() }
    fn lead(&;) -> Option<f32> { game.counting().lead() }
    fn compensation(&;) -> Option<f32> { game.counting().compensation() }
    fn judge(&; owners: Option<&[f32]>) -> Option<Judgement> { game.counting().judge(owners) }
    fn judge_as_agreed(&; dead: &[usize]) -> Option<Judgement> { game.counting().judge_as_agreed(dead) }
    fn is_judged(&;) -> bool { game.counting().is_judged() }
    fn prisoners(&;) -> Option<[usize; 2]> { game.counting().prisoners() }
    fn appeal(&; mv: Move) -> Score { game.manners().appeal(mv) }
    fn is_opening(&;) -> bool { game.manners().is_opening() }
    fn moves_left(&;) -> MovesLeft { game.manners().moves_left() }
    fn ending(&; owners: Option<&[f32]>) -> Option<Ending> { game.manners().ending(owners) }
    fn unseemly_move(&; ending: Option<&Ending>) -> Option<Move> { game.manners().unseemly_move(ending) }
    fn can_win(&; side: Side) -> bool { game.manners().can_win(side) }
    fn may_resign(&;) -> bool { game.manners().may_resign() }

    // Text and pictures.
    fn read_move(&; text: &str) -> Result<Move, Error> { game.notation().read_move(text) }
    fn read_imposed_move(&; text: &str) -> Result<Move, Error> { game.notation().read_imposed_move(text) }
    fn can_replay(&; mv: Move) -> bool { game.notation().can_replay(mv) }
    fn spell(&; mv: Move, style: Style) -> String { game.notation().spell(mv, style) }
    fn recorded_name(&; mv: Move) -> String { game.notation().recorded_name(mv) }
    fn write_position(&; style: Style) -> String { game.notation().write_position(style) }
    fn read_position(&; fen: &str, style: Style, notices: &mut Vec<String>) -> Result<Box<dyn AnyGame>, Error> {
        game.notation().read_position(fen, style, notices).map(boxed)
    }
    fn with_turn(&; side: Side) -> Option<Box<dyn AnyGame>> { game.notation().with_turn(side).map(boxed) }
    fn forced_pass(&;) -> Option<Move> { forced_pass(game) }
    fn board(&;) -> Option<BoardView> { game.board() }
    fn forbidden_cells(&;) -> Vec<usize> { game.notation().forbidden_cells() }
    fn checked_cell(&;) -> Option<usize> { game.notation().checked_cell() }
    fn ending_cause(&;) -> Option<&'static str> { game.notation().ending_cause() }
    fn fen_of(&; board: &BoardView, side: Side) -> Option<String> { game.notation().fen_of(board, side) }
    fn diagram(&;) -> Vec<String> { game.diagram() }
    fn origin_cell(&; mv: Move) -> Option<usize> { game.origin_cell(mv) }
    fn target_cell(&; mv: Move) -> Option<usize> { game.target_cell(mv) }
}

impl dyn AnyGame {
    /// The candidates that are not remote. There are none where the probe decides the game.
    pub fn near_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.has_moves() && !matches!(self.probe(), Probe::Decided(_)) {
            moves.extend(self.candidates().into_iter().map(|(mv, _)| mv));
            self.remote_moves(&mut |remote, _| moves.retain(|&mv| mv != remote));
        }
        moves
    }

    /// Whether `mv` is noisy by the rules, or a capture by what `network` knows.
    pub fn upsets(&self, mv: Move, network: Option<&Network>) -> bool {
        let is_capture = |lens: &Lens| {
            let (mut codes, mut moves) = (Vec::new(), Vec::new());
            self.push_codes(lens, &mut codes);
            self.push_ends(lens, &mut moves);
            moves.iter().any(|it| it.0 == mv && lens.is_capture(&codes, it.1))
        };
        let lens = network.and_then(|it| it.nnue()?.lens.as_ref());
        self.is_noisy(mv)
            || self.shortcuts().is_learned
                && lens.is_some_and(|it| it.knows_captures() && is_capture(it))
    }

    /// What a resnet with these `bearings` is shown, under the symmetry that `number` picks.
    pub fn show(
        &self,
        geometry: PlaneSet,
        bearings: Option<&Bearings>,
        number: usize,
    ) -> (Symmetry, Vec<CellPlanes>, Vec<Regions>) {
        let symmetries = bearings.map(|it| &it.symmetries);
        let symmetry = match symmetries.filter(|it| it.fit(geometry.width, geometry.height)) {
            Some(symmetries) => symmetries.pick(self.side_to_move(), number),
            None => Symmetry((number % geometry.symmetries) as u8),
        };
        let regions = bearings.and_then(|it| Some(it.regions(&self.board()?)));
        let regions = regions.unwrap_or_else(|| self.regions());
        (
            symmetry,
            geometry.mirror(symmetry, &self.cell_planes()),
            geometry.mirror(symmetry, &regions),
        )
    }

    /// Refuses a network that has other inputs.
    pub fn check_network(&self, network: &Network) -> anyhow::Result<()> {
        let planes = network.resnet().and_then(|_| self.plane_set());
        network.check_inputs(self.feature_set(), planes, self.board())
    }

    /// The position, if its type is `G`.
    pub fn downcast<G: Rules>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref().map(|Typed(game)| game)
    }

    /// The position, whose type must be `G`.
    pub fn typed<G: Rules>(&self) -> &G {
        self.downcast().expect("the position is of this game")
    }

    /// The position, whose type must be `G`.
    pub fn typed_mut<G: Rules>(&mut self) -> &mut G {
        let Typed(game) =
            (self as &mut dyn Any).downcast_mut().expect("the position is of this game");
        game
    }

    /// The legal moves.
    pub fn move_list(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.push_moves(&mut moves);
        moves
    }

    /// Calls `look` on the position after `mv`, and returns its result.
    pub fn after<T>(&mut self, mv: Move, mut look: impl FnMut(&mut dyn AnyGame) -> T) -> T {
        let mut seen = None;
        self.visit(mv, &mut |next| seen = Some(look(next)));
        seen.expect("the position was visited")
    }

    /// Turns a score for the side to move into one for `mover`, who has just moved.
    pub fn for_mover(&self, mover: Side, score: Score) -> Score {
        if self.side_to_move() == mover { score } else { -score }
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
