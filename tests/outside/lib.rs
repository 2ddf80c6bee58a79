//! The built-in games, compiled as another crate would compile them. If a game or its entry in the
//! list used anything of Plyad's that is not public, this would not build.

#![allow(missing_docs, clippy::new_without_default, reason = "nobody uses this crate")]

pub use plyad::{Game, Start, game};

#[path = "../../src/engine/built_in.rs"]
pub mod built_in;
#[path = "../../src/games/mod.rs"]
pub mod games;
