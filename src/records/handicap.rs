//! Where Black's handicap stones go.

use anyhow::{Context, Result, ensure};

use super::{Record, Sequence};
use crate::game::grid::Size;
use crate::game::{Cell, Side};

impl Record {
    /// Starts the game with so many of Black's `stones` on the board, and White to move.
    pub fn give_handicap(&mut self, [width, height]: [u8; 2], stones: u8) -> Result<()> {
        let cells = handicap_stones(width, stones.into(), true).ok().with_context(|| {
            format!("a handicap has from 2 to {} stones", u32::from(width).pow(2) - 1)
        })?;
        let mut sequence = Sequence::new(Size { width, height });
        cells.into_iter().for_each(|cell| sequence.edit(cell, Some(Side::First)));
        sequence.give_turn(Side::Second);
        (self.setup, self.handicap) = (sequence.finish().0, stones.into());
        Ok(())
    }
}

/// The cells for `count` handicap stones. The first are on the star points, as GTP lays down. If
/// the choice is `free`, each further one goes as far from the rest and the edge as it can.
pub fn handicap_stones(size: u8, count: i64, free: bool) -> Result<Vec<Cell>> {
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
        vertices.push(all.max_by_key(room).context("the board has points")?);
    }
    Ok(vertices)
}
