//! The optional parts of a game's interface, used from outside the crate and held to plain minimax.

use plyad::game::{
    Book, Description, GameOption, Move, Past, Repetition, Tablebase, TablebaseRoot, Wdl, scramble,
};
use plyad::{
    Algorithm, ErrorKind, Game, Limits, Outcome, Position, Proof, Rules, Searcher, Session,
    Shortcuts, Side,
};

/// A random tree, made from its seed as it is played. It has extra turns, forced positions, runs
/// of single replies, and endings at every depth.
#[derive(Clone, Hash)]
struct Thicket {
    path: Vec<u64>,
    side: Side,
}

impl Thicket {
    const DEEPEST: usize = 10;

    fn new(seed: u64) -> Self {
        Self { path: vec![scramble(seed)], side: Side::First }
    }

    /// A number below `bound` that is fixed for this node.
    fn fact(&self, name: u64, bound: u64) -> u64 {
        scramble(self.path.last().unwrap() ^ name) % bound
    }

    /// 100 less the plies to a win, by a search that shares nothing with Plyad's.
    fn truth(&self) -> i32 {
        let mut best = match self.outcome() {
            Some(outcome) => return 100 * (outcome.half_points(self.side) as i32 - 1),
            None => i32::MIN,
        };
        self.moves(|mv| {
            let mut next = self.clone();
            next.play(mv);
            let value = next.truth() * if next.side == self.side { 1 } else { -1 };
            best = best.max(value - value.signum());
        });
        best
    }
}

impl Rules for Thicket {
    const SHORTCUTS: Shortcuts =
        Shortcuts::NONE.late_move_reductions().futility_pruning(50).null_move_pruning(50);

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over =
            self.path.len() > Self::DEEPEST || self.path.len() > 3 && self.fact(1, 7) == 0;
        let endings = [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw];
        is_over.then(|| endings[self.fact(2, 7) as usize / 3])
    }

    fn moves(&self, visit: impl FnMut(Move)) {
        (0..=self.fact(3, if self.is_forced() { 2 } else { 4 }) as Move).for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        self.path.push(scramble(self.path.last().unwrap() ^ scramble(mv.into())));
        self.side = if self.fact(4, 4) == 0 { self.side } else { !self.side };
    }

    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let side = self.side;
        self.play(mv);
        move |thicket| (_, thicket.side) = (thicket.path.pop(), side)
    }

    fn move_name(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn fen(&self) -> String {
        format!("{} {:?}", self.path.last().unwrap(), self.side)
    }

    fn is_forced(&self) -> bool {
        self.fact(5, 2) == 0
    }

    fn evaluate(&self) -> i32 {
        self.fact(6, 400) as i32 - 200
    }

    fn null_move(&self) -> Option<Self> {
        assert!(!self.is_forced(), "a side that is forced cannot pass");
        Some(Self { side: !self.side, ..self.clone() })
    }

    fn plies_left(&self) -> Option<u32> {
        Some((Self::DEEPEST + 1 - self.path.len()) as u32)
    }
}

#[test]
fn forced_replies_extra_turns_and_undo_keep_every_proof_true() {
    plyad::check(&Thicket::new(0)).unwrap();
    for seed in 0..150 {
        let thicket = Thicket::new(seed);
        let truth = thicket.truth();
        let proof = match truth {
            0 => Proof::Draw,
            1.. => Proof::Win(100 - truth as u32),
            _ => Proof::Loss((100 + truth) as u32),
        };
        for algorithm in [Algorithm::Auto, Algorithm::Mcts] {
            let mut searcher = Searcher::new().algorithm(algorithm).memory(1);
            let solved = searcher.search(&thicket, Limits::solve()).unwrap();
            assert_eq!(solved.proof, Some(proof), "{algorithm:?} {seed}");
        }
        // A search that prunes may miss a win, but what it claims must hold.
        let mut searcher = Searcher::new().algorithm(Algorithm::AlphaBeta).memory(1);
        match searcher.search(&thicket, Limits::depth(7)).unwrap().proof {
            Some(Proof::Win(plies)) => assert!(truth >= 100 - plies as i32, "{seed}"),
            Some(Proof::Loss(plies)) => assert!(truth <= plies as i32 - 100, "{seed}"),
            _ => {}
        }
    }
}

/// A game for the tests of single mechanisms, in which the position is the moves played.
#[derive(Clone, Hash)]
struct Lure {
    moves: Vec<Move>,
    must_capture: bool,
}

/// Move 0 offers a man, and move 1 does nothing. To take the man is to lose three.
impl Rules for Lure {
    fn side_to_move(&self) -> Side {
        Side::BOTH[self.moves.len() % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.moves.len() == 40).then_some(Outcome::Draw)
    }

    fn moves(&self, visit: impl FnMut(Move)) {
        (0..if self.is_forced() { 1 } else { 2 }).for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        self.moves.push(mv);
    }

    fn move_name(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn fen(&self) -> String {
        format!("{:?}", self.moves)
    }

    fn is_noisy(&self, mv: Move) -> bool {
        mv == 0 && matches!(self.moves[..], [0] | [0, 0])
    }

    fn is_forced(&self) -> bool {
        self.must_capture && self.is_noisy(0)
    }

    fn evaluate(&self) -> i32 {
        let lead = match self.moves[..] {
            [0, 0, 0, ..] => 200,
            [0, 0, ..] => -100,
            [0, ..] => -10,
            _ => 0,
        };
        lead * self.side_to_move().sign() as i32
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if name == "Compulsory" {
            self.must_capture = value == "true";
        }
    }
}

fn lure() -> Game {
    let description = Description::new("lure").option(GameOption::check("Compulsory", false));
    Game::new(description, Lure { moves: Vec::new(), must_capture: false })
}

#[test]
fn quiescence_respects_a_compulsory_capture_that_an_option_turns_on() {
    let (mut position, mut searcher) = (Position::of(&lure(), "lure").unwrap(), Searcher::new());
    let mut look = |position: &Position| {
        let found = searcher.search(position, Limits::depth(1)).unwrap();
        (found.best, found.score)
    };
    assert_eq!(look(&position), (Some(1), 0));
    position.set_option("compulsory", "TRUE").unwrap();
    assert_eq!(look(&position), (Some(0), 200));

    assert_eq!(position.set_option("Compulsory", "2").unwrap_err().kind(), ErrorKind::BadValue);
    assert_eq!(position.set_option("Komi", "1").unwrap_err().kind(), ErrorKind::UnknownOption);
}

fn replies(session: &mut Session, commands: &str) -> Vec<String> {
    let mut lines = Vec::new();
    session.send(commands, |line| lines.push(line.to_owned()));
    lines
}

#[test]
fn a_session_declares_and_obeys_a_games_own_options() {
    let mut session = Session::of(&lure(), "lure").unwrap();
    let declared = "option name Compulsory type check default false".to_owned();
    assert!(replies(&mut session, "ugi").contains(&declared));
    let commands = "setoption name Compulsory value true\nposition startpos moves 0\nquery moves";
    assert_eq!(replies(&mut session, commands), ["response 0"]);
    assert!(replies(&mut session, "quit\nisready").is_empty());
}

#[test]
fn a_session_answers_as_the_binary_does_in_every_dialect() {
    for commands in [
        "position startpos moves e2e4 e2e4\nquery error\nposition startpos\ngo depth 5\ngo perft 2\n",
        "boardsize 5\nplay b c3\nshowboard\nfinal_score\n",
        "START 9\nINFO max_node 500\nTURN 4,4\n",
    ] {
        let piped = crate::driver::run(&["--batch"], commands).out;
        assert_eq!(replies(&mut Session::new(), commands), Vec::from_iter(piped.lines()));
    }
}

/// Knows only that move 0 wins at the start.
struct Oracle;

impl Book<Lure> for Oracle {
    fn moves(&self, position: &Lure) -> Vec<(Move, u16)> {
        Vec::from_iter(position.moves.is_empty().then_some((0, 1)))
    }
}

impl Tablebase<Lure> for Oracle {
    fn probe(&self, position: &Lure, _: u32) -> Option<Wdl> {
        (position.moves == [0]).then_some(Wdl::Loss)
    }

    fn rank_moves(&self, _: &Lure, _: u32, _: &dyn Fn() -> bool) -> Option<TablebaseRoot> {
        None
    }
}

#[test]
fn a_game_can_have_a_book_and_a_tablebase_of_its_own() {
    let open =
        |path: &std::path::Path| if path.ends_with("good") { Ok(Oracle) } else { Err("bad") };
    let game = lure().book(open).tablebase(open);
    for (options, best) in [
        ("", "bestmove 1"),
        ("setoption name OwnBook value true\nsetoption name BookFile value good", "bestmove 0"),
        ("setoption name SyzygyPath value good", "bestmove 0"),
        ("setoption name SyzygyPath value other", "bestmove 1"),
    ] {
        let lines =
            replies(&mut Session::of(&game, "lure").unwrap(), &format!("{options}\ngo depth 3"));
        assert_eq!(lines.last().unwrap(), best, "{options}");
        assert_eq!(lines[0].contains("error"), options.contains("other"));
    }
}

/// The first player is far behind, but can check for ever by moving 0. Any other move ends the checks.
#[derive(Clone, Hash)]
struct Perpetual {
    step: u16,
    past: Past<60>,
}

impl Rules for Perpetual {
    fn side_to_move(&self) -> Side {
        Side::BOTH[usize::from(self.step % 2)]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.past.occurrences() == 3 || self.past.is_full()).then_some(Outcome::Draw)
    }

    fn moves(&self, visit: impl FnMut(Move)) {
        (0..if self.is_forced() { 1 } else { 2 }).for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        let before = self.zobrist();
        self.step = if self.step < 4 && mv == 0 { (self.step + 1) % 4 } else { self.step + 5 };
        self.past.push(before, self.zobrist());
    }

    fn move_name(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn fen(&self) -> String {
        self.step.to_string()
    }

    fn is_forced(&self) -> bool {
        matches!(self.step, 1 | 3)
    }

    fn evaluate(&self) -> i32 {
        -500 * self.side_to_move().sign() as i32
    }

    fn repetition(&self) -> &impl Repetition<Self> {
        &self.past
    }
}

#[test]
fn a_perpetual_check_is_seen_before_it_has_come_round_three_times() {
    let start = Perpetual { step: 0, past: Past::new() };
    plyad::check(&start).unwrap();
    let found = Searcher::new().search(&start, Limits::depth(3)).unwrap();
    assert_eq!((found.best, found.score), (Some(0), 0));
}

#[test]
fn a_network_that_is_built_in_must_fit_its_game() {
    const OTHER: &[u8] = include_bytes!("../released/934915a/alphabeta.safetensors");
    for (file, cause) in [(OTHER, "it is a network for 'tictactoe'"), (&OTHER[..99], "cut short")] {
        let error = Position::of(&lure().network(file), "lure").unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadNetwork && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_solved_variation_runs_to_the_end_of_the_game_and_can_be_taken_back() {
    for (game, moves, limits) in [
        ("connect4:5x4", "3", Limits::solve()),
        ("connect4", "4 4 4 4 4 1 5 3 5 5", Limits::solve()),
        ("othello:4", "", Limits::solve_margin()),
    ] {
        let mut position = Position::new(game).unwrap();
        position.play(moves).unwrap();
        let (fen, found) = (position.fen(), Searcher::new().search(&position, limits).unwrap());
        let line = &found.variations[0];
        line.moves.iter().for_each(|&mv| position.play_move(mv).unwrap());
        assert!(position.outcome().is_some(), "{game} {:?}", line.names);
        for name in line.names.iter().rev() {
            assert_eq!(position.undo().as_ref(), Some(name));
        }
        assert_eq!(position.fen(), fen);
    }
}

#[test]
fn komi_decides_a_game_of_go_that_is_counted() {
    let mut position = Position::new("go:3").unwrap();
    position.play("B2 pass pass").unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Win(Side::First)));
    position.set_option("Komi", "9.5").unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(position.board().unwrap().cells()[4], 'x');
}

#[test]
fn a_change_of_rules_replays_the_moves_or_is_refused() {
    let mut position = Position::of(&lure(), "lure").unwrap();
    position.play("0 1").unwrap();
    let error = position.set_option("Compulsory", "true").unwrap_err();
    assert_eq!((error.kind(), error.ply()), (ErrorKind::IllegalMove, Some(2)));
    assert_eq!(position.option("Compulsory"), Some("false"));

    let commands = "position startpos moves 0 1\nsetoption name Compulsory value true\nquery fen";
    let lines = replies(&mut Session::of(&lure(), "lure").unwrap(), commands);
    assert!(lines[0].contains("illegal under the new rules"), "{lines:?}");
}

#[test]
fn a_description_that_cannot_work_is_refused_with_its_cause() {
    let (plain, check) = (|| Description::new("lure"), |name| GameOption::check(name, false));
    for (description, cause) in [
        (plain().option(check("K")).option(check("k")), "two options called 'k'"),
        (plain().option(check("Hash")), "as the engine has one"),
        (plain().option(check("Komi")), "as the engine has one"),
        (plain().option(GameOption::spin("Z", 0, 1..=9)), "lure: the default of Z"),
        (plain().standard_option("Kom"), "not 'Kom'"),
        (plain().gtp("Lure"), "no `board`"),
    ] {
        let game = Game::new(description, Lure { moves: Vec::new(), must_capture: false });
        let error = Position::of(&game, "lure").unwrap_err();
        assert!(error.kind() == ErrorKind::BadGame && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_session_refuses_gtp_if_no_game_speaks_it() {
    let lines = replies(&mut Session::of(&lure(), "lure").unwrap(), "name\nisready");
    assert!(lines[0].contains("unknown command") && lines[1] == "readyok", "{lines:?}");
}
