//! Tests of failures that cannot be triggered through the public interface.

use super::*;
use crate::game::{Outcome, Rules, Side, scramble};
use crate::search::{Algorithm, Settings, Signals};

/// A game whose rules panic a few moves in: on any thread, or only on the search's helpers.
#[derive(Clone, Hash)]
struct Broken {
    plies: u32,
    /// Tells the positions apart, so that no search comes to an end.
    path: u64,
    spared: Option<std::thread::ThreadId>,
}

impl Rules for Broken {
    fn side_to_move(&self) -> Side {
        Side::BOTH[self.plies as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.plies == 60).then_some(Outcome::Draw)
    }

    fn moves(&self, visit: impl FnMut(u16)) {
        (0..5).for_each(visit);
    }

    fn play(&mut self, mv: u16) {
        (self.plies, self.path) = (self.plies + 1, scramble(self.path ^ u64::from(mv)));
        assert!(self.plies < 3 || self.spared == Some(std::thread::current().id()), "as planned");
    }

    fn move_name(&self, mv: u16) -> String {
        mv.to_string()
    }

    fn fen(&self) -> String {
        self.plies.to_string()
    }
}

#[test]
fn a_panic_in_any_search_thread_ends_in_an_error_and_a_legal_move() {
    use Algorithm::{AlphaBeta, Auto, Mcts, Minimax, MonteCarlo};
    for algorithm in [Auto, Minimax, AlphaBeta, MonteCarlo, Mcts] {
        for spared in [None, Some(std::thread::current().id()).filter(|_| algorithm != Minimax)] {
            let task = Task::new(
                position::start(Broken { plies: 0, path: 0, spared }),
                Request {
                    settings: Settings { algorithm, threads: 3, ..Settings::default() },
                    limits: Limits { infinite: true, ..Limits::default() },
                    ..Request::default()
                },
                None,
                Arc::new(Mutex::new(Memory::new(1))),
            );
            let error = task.perft(4, &Signals::default()).err();
            assert_eq!(error.is_some_and(|it| it.to_string().contains("rules")), spared.is_none());
            let error = task.run_now().unwrap_err();
            assert!(
                error
                    .to_string()
                    .starts_with("the search or the game's rules panicked: as planned")
                    && task.fallback().is_some(),
                "{algorithm:?}"
            );
        }
    }
}

/// A row of three on any board, so that one board has several games.
fn rows() -> Registry {
    let start = |sizes: &[u32]| {
        let [width, height, k] = <[u32; 3]>::try_from(sizes).unwrap_or([4, 4, 3]);
        Ok(Some(Start::new(crate::games::Mnk::new(width, height, k)?)))
    };
    Registry::of(&Game::with_sizes(Description::new("rows").sgf(99), start)).unwrap()
}

#[test]
fn a_parameter_that_is_more_than_the_size_survives_a_record() {
    use crate::records::{Format, Reader, Record};
    let games = rows();
    assert_eq!(
        ["rows:4x4x4", "rows:4", "rows"].map(|it| games.canonical(it)),
        ["rows:4x4x4", "rows", "rows"]
    );
    for game in ["rows:4x4x4", "rows:5x4x3", "rows"] {
        let record = Record { game: game.into(), ..Record::default() };
        let text = record.write(&games, Format::Sgf, &[], &[]).unwrap();
        let read = Reader::new(std::io::Cursor::new(text), &games).unwrap().records().next();
        assert_eq!(read.unwrap().unwrap().game, game);
    }
}

#[test]
fn a_network_that_was_trained_on_the_size_is_preferred() {
    let mut engine = super::Engine::new(&super::Registry::default());
    for (game, trained_on) in [("go:9", "go:9"), ("go:13", "go"), ("go", "go"), ("hex:7", "hex:9")]
    {
        engine.set_option("Game", game).unwrap();
        assert_eq!(engine.network().unwrap().origin().game, trained_on);
    }
}
