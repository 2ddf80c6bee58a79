//! Reading and writing the files that people keep their games in.

pub mod sgf;
