//! Tests of the real binary. They are one program, so that they link once.

mod analyse;
mod carry_over;
mod chess;
mod command_line;
mod driver;
mod encodings;
mod fuzzed;
mod garbage;
mod go;
mod go_analysis;
mod go_rules;
mod golden;
mod gomoku;
mod imports;
mod levels;
mod library;
mod lookup;
mod matches;
mod mates;
mod oracle;
mod othello;
#[cfg(target_os = "linux")]
mod paths;
mod play;
mod records;
mod released;
mod review;
mod session;
mod soak;
mod solve;
mod textbook;
mod training;
mod tree;
mod variety;
mod web;
