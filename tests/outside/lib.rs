//! The built-in games, compiled as another crate would compile them. If a game or its entry in the
//! list used anything of Plyad's that is not public, this would not build.

#![allow(dead_code, unused_imports, reason = "it exports nothing, so that no code is generated")]

use plyad::{Game, Start, game};

#[path = "../../src/engine/built_in.rs"]
mod built_in;
#[path = "../../src/games/mod.rs"]
mod games;
