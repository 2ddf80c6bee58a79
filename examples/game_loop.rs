//! Two `Searcher`s play a built-in game. For a game of your own, pass its `Rules` in place of the
//! `Position`.
//!
//!     cargo run --release --example game_loop -- othello

use plyad::{Algorithm, Limits, Position, Searcher, Side};

fn main() -> Result<(), plyad::Error> {
    let mut position = Position::new(&std::env::args().nth(1).unwrap_or("connect4".into()))?;
    // Each keeps its tables from one move to the next.
    let (mut first, mut second) =
        (Searcher::new(), Searcher::new().algorithm(Algorithm::Mcts).seed(1));
    while position.outcome().is_none() {
        let searcher =
            if position.side_to_move() == Side::First { &mut first } else { &mut second };
        let analysis = searcher.search(&position, Limits::nodes(10_000))?;
        let name = &analysis.variations[0].names[0];
        println!("{name:5} score {:6}  proof {:?}", analysis.score, analysis.proof);
        position.play(name)?;
    }
    println!("{position}\n{:?}", position.outcome());
    Ok(())
}
