//! From the cells of a board editor to a position.

use anyhow::{Context, Result, ensure};

use crate::engine::AnyPosition;
use crate::game::grid::{Size, write_rows};
use crate::game::{BoardView, Side, Style};

/// The plies that are tried for a turn of the other side.
const MOST_PLIES: usize = 64;

/// The FEN of `cells`, with `side` to move, in the game of `start`. It may describe no position.
///
/// Unless the game writes it, it is modelled on the FEN of a position with that side to move, whose
/// first word must be its board. `rest` replaces that FEN's words after the second.
pub fn fen_of(start: &AnyPosition, cells: &str, side: Side, rest: Option<&str>) -> Result<String> {
    let old = start.board().context("this game has no board to edit")?;
    let board = BoardView { cells: cells.chars().collect(), ..old.clone() };
    ensure!(board.cells.len() == old.cells.len(), "the board has {} cells", old.cells.len());
    if let Some(fen) = start.game().fen_of(&board, side) {
        return Ok(fen);
    }
    let first = start.fen(Style::default());
    let words = Vec::from_iter(first.split(' '));
    let forms: [fn(&BoardView) -> String; 2] =
        [|it| write_rows(&it.cells, Size::of(it)), |it| it.cells.iter().collect()];
    let form = forms
        .iter()
        .find(|form| form(&old) == words[0])
        .context("this game's FEN is not its board")?;

    let mut line = std::iter::successors(Some(start.with_turn(start.side_to_move())), |it| {
        Some(it.step(*it.moves().first()?))
    });
    let model = line
        .by_ref()
        .take(MOST_PLIES)
        .find(|it| it.side_to_move() == side)
        .context("that side never moves")?;
    let model = model.fen(Style::default());
    let usual = words.get(2..).unwrap_or_default().join(" ");
    Ok(format!(
        "{} {} {}",
        form(&board),
        model.split(' ').nth(1).unwrap_or_default(),
        rest.unwrap_or(&usual)
    )
    .trim_end()
    .into())
}
