//! A game of your own, with its network, in a web page: the tutorial's Clobber.
//!
//!     make site EXAMPLE=in_a_page SITE=target/clobber
//!     python3 -m http.server --directory target/clobber
//!
//! Built for WebAssembly, any `Program` is the page's engine. Built as usual, it is still the command line.

#[allow(dead_code, reason = "it has a `main` of its own")]
mod clobber;

use plyad::game::{Description, Look};
use plyad::{Game, Program};

fn main() -> std::process::ExitCode {
    let description = Description::new("clobber").sides("Black", "White").look(Look::Stones);
    let game =
        Game::new(description, clobber::start()).network(include_bytes!("clobber.safetensors"));
    Program::new().with(game).run()
}
