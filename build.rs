//! Chooses chess's built-in network, and the kind of program that the feature `cli` makes.

use std::env::var;

fn main() {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/chess.safetensors");
    let network = var("PLYAD_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rerun-if-env-changed=PLYAD_EVALFILE");
    println!("cargo::rustc-env=CHESS_NETWORK={}", network.as_deref().unwrap_or(usual));
    if var("CARGO_FEATURE_CLI").is_ok() {
        let is_wasm = var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it.contains("wasm"));
        println!("cargo::rustc-cfg={}", if is_wasm { "site" } else { "terminal" });
    }
}
