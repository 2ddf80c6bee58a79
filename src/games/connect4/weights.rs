//! Written by `plyad tune order`, from the solver's own proofs.

pub const WEIGHTS: [i16; 10] = [110, 160, 65, 160, 30, 1, 25, -7, 15, -5];
