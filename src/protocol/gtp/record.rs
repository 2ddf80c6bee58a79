//! The game as a GTP client has built it up.

use anyhow::{Result, anyhow, ensure};

use super::snapshots::Snapshots;
use crate::engine::Engine;
use crate::records::sgf::{self, Stone};
use crate::traits::{Cell, Ruleset, Side};

#[derive(Clone)]
pub struct Record {
    /// The game's name, without its size.
    pub family: String,
    pub size: u8,
    /// In half points.
    pub komi: i32,
    pub ruleset: Ruleset,
    /// The handicap stones, if the client has said. Otherwise 0.
    pub handicap: u32,
    /// The stones that were set up, and then the moves.
    pub stones: Vec<Stone>,
    /// How many were set up, and so cannot be undone.
    pub fixed: usize,
    /// Whose turn it is, if the stones do not say.
    pub turn: Option<Side>,
}

impl Record {
    /// The same board and komi, with nothing on it.
    pub fn cleared(&self) -> Self {
        Self { stones: Vec::new(), fixed: 0, turn: None, handicap: 0, ..self.clone() }
    }

    /// The game of a file. What that does not give stays as it is.
    pub fn with_game(&self, game: sgf::Game) -> Self {
        let sgf::Game { size, komi, ruleset, handicap, stones, fixed, turn, .. } = game;
        let (komi, ruleset) = (komi.unwrap_or(self.komi), ruleset.unwrap_or(self.ruleset));
        Self { size, komi, ruleset, handicap, stones, fixed, turn, family: self.family.clone() }
    }

    /// The game as an SGF file.
    pub fn to_sgf(&self) -> String {
        let Self { size, komi, ruleset, handicap, ref stones, fixed, turn, .. } = *self;
        let (komi, ruleset, stones) = (Some(komi), Some(ruleset), stones.clone());
        sgf::Game { size, komi, ruleset, handicap, stones, fixed, turn, result: String::new() }
            .write(&[])
    }

    /// What White gets for the handicap, in half points. Some servers send its stones as moves in a row.
    fn handicap_komi(&self) -> i32 {
        if self.ruleset.handicap_points(2) == 0 {
            return 0;
        }
        let run = self.stones.iter().take_while(|it| it.0 == Side::First && it.1.is_some()).count();
        let is_game = || self.stones[run..].windows(2).all(|pair| pair[0].0 != pair[1].0);
        let stones =
            if self.handicap == 0 && run > 1 && is_game() { run as u32 } else { self.handicap };
        2 * self.ruleset.handicap_points(stones) as i32
    }

    /// The same board, with Black's handicap stones.
    pub fn with_handicap(&self, vertices: &[Cell]) -> Self {
        let stones = vertices.iter().map(|&vertex| (Side::First, Some(vertex))).collect();
        Self { stones, fixed: vertices.len(), handicap: vertices.len() as u32, ..self.cleared() }
    }

    /// Puts the game into the engine. If a stone is refused, the engine is left on an empty board.
    pub fn replay(&self, engine: &mut Engine) -> Result<Snapshots> {
        engine.set_option("Komi", &(f64::from(self.komi) / 2.0).to_string())?;
        engine.set_option("Rules", self.ruleset.name())?;
        engine.set_option("Game", &format!("{}:{}", self.family, self.size))?;
        let mut snapshots = Snapshots::new(engine.start());
        self.catch_up(&mut snapshots, engine).map(|()| snapshots)
    }

    /// The same, where only the last stones have changed since `snapshots` saw the game.
    pub fn catch_up(&self, snapshots: &mut Snapshots, engine: &mut Engine) -> Result<()> {
        let position = snapshots.after(&self.stones).map_err(|(index, error)| {
            match index.checked_sub(self.fixed) {
                Some(before) => error.context(format!("move {}", before + 1)),
                None => error.context("a stone that is set up"),
            }
        })?;
        let position = match self.handicap_komi() {
            0 => position,
            extra => position.with_komi(self.komi + extra),
        };
        engine.adopt(self.turn.map(|side| position.with_turn(side)).unwrap_or(position));
        Ok(())
    }

    /// Where `count` handicap stones go. The first are on the star points, as GTP lays down.
    /// If the choice is `free`, each further one goes as far from the rest and the edge as it can.
    pub fn handicap(&self, count: i64, free: bool) -> Result<Vec<Cell>> {
        let size = self.size;
        let most_fixed = match size {
            ..7 => 0,
            _ if size == 7 || size.is_multiple_of(2) => 4,
            _ => 9,
        };
        let most = if free { i64::from(size).pow(2) - 1 } else { most_fixed };
        ensure!((2..=most).contains(&count), "invalid number of stones");

        let fixed = count.min(most_fixed) as usize;
        let near = if size < 13 { 2 } else { 3 };
        let (middle, far) = (size / 2, (size - 1).saturating_sub(near));
        let stars = [
            (near, near),
            (far, far),
            (near, far),
            (far, near),
            (near, middle),
            (far, middle),
            (middle, near),
            (middle, far),
        ];
        let centre = (fixed > 4 && fixed % 2 == 1).then_some((middle, middle));
        let stars = stars.into_iter().take(fixed - usize::from(centre.is_some())).chain(centre);
        let mut vertices: Vec<Cell> = stars.map(|(x, y)| Cell { x, y }).collect();
        while vertices.len() < count as usize {
            let room = |&Cell { x, y }: &Cell| {
                let edge = 1 + x.min(y).min(size - 1 - x).min(size - 1 - y);
                let gaps = vertices.iter().map(|other| {
                    u32::from(x.abs_diff(other.x)).pow(2) + u32::from(y.abs_diff(other.y)).pow(2)
                });
                gaps.fold(u32::from(edge).pow(3), u32::min)
            };
            let all = (0..size).flat_map(|y| (0..size).map(move |x| Cell { x, y }));
            vertices.push(all.max_by_key(room).ok_or(anyhow!("the board has points"))?);
        }
        Ok(vertices)
    }
}
