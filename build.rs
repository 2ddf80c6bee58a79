//! Chooses chess's built-in network, and tells whether the build has Syzygy tables.

use std::env::var;

fn main() {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/chess.safetensors");
    let network = var("PLYAD_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rerun-if-env-changed=PLYAD_EVALFILE");
    println!("cargo::rustc-env=CHESS_NETWORK={}", network.as_deref().unwrap_or(usual));

    let is = |key, value| var(key).is_ok_and(|it| it == value);
    let has_crate = is("CARGO_CFG_TARGET_ARCH", "x86_64") || is("CARGO_CFG_TARGET_VENDOR", "apple");
    if has_crate && var("CARGO_FEATURE_CLI").is_ok() {
        println!("cargo::rustc-cfg=syzygy");
    }
}
