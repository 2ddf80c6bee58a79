//! Chooses chess's built-in network.

use std::env::var;

fn main() {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/chess.safetensors");
    let network = var("PLYAD_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rerun-if-env-changed=PLYAD_EVALFILE");
    println!("cargo::rustc-env=CHESS_NETWORK={}", network.as_deref().unwrap_or(usual));
}
