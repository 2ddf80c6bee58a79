//! Written by `plyad tune order`, from the solver's own proofs.

pub const WEIGHTS: [i16; 13] = [110, 160, 65, 160, 30, -14, 44, -7, 20, -9, 6, 60, -40];
