//! Drawing the board.

use std::collections::HashMap;

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::game::{BoardView, Look};
use crate::records::handicap_stones;

const FIRST: Style = AnsiColor::BrightRed.on_default().bold();
const SECOND: Style = AnsiColor::BrightBlue.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// The backgrounds of the last move and of the winning line.
const LAST: Ansi256Color = Ansi256Color(229);
const WINNING: Ansi256Color = Ansi256Color(157);
/// A wooden board, on which both black and white show: its light and dark squares, its lines, and
/// its last move and winning line.
const WOOD: [Ansi256Color; 2] = [Ansi256Color(179), Ansi256Color(137)];
const LINES: Ansi256Color = Ansi256Color(94);
const LAST_ON_WOOD: Ansi256Color = Ansi256Color(106);
const WINNING_ON_WOOD: Ansi256Color = Ansi256Color(35);
/// That of the values on it.
const INK: Ansi256Color = Ansi256Color(18);
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// What to show on some cells in place of their contents, by index.
pub type Notes = HashMap<usize, (String, Style)>;

#[derive(Clone, Copy)]
pub struct Theme {
    /// `None` in a pipe, where every game looks alike.
    pub look: Option<Look>,
    pub has_colour: bool,
    /// Whether it is a board for Go.
    pub has_stars: bool,
    /// Whether it is seen from the second player's side.
    pub is_turned: bool,
}

/// The indices of the star points.
fn stars(board: &BoardView) -> Vec<usize> {
    let size = board.height() as u8;
    let count = match size {
        15.. if size % 2 == 1 => 9,
        9.. if size % 2 == 1 => 5,
        _ => 4,
    };
    handicap_stones(size, count, false)
        .into_iter()
        .flatten()
        .map(|cell| board.index(cell))
        .collect()
}

/// Without colour, capitals mark the winning line.
fn paint(
    board: &BoardView,
    index: usize,
    is_last: bool,
    is_star: bool,
    theme: Theme,
) -> (char, Style) {
    let (symbol, has_won, columns) =
        (board.cells[index], board.winning.contains(&index), board.columns.len());
    let is_dark = theme.look == Some(Look::Pieces) && (index / columns + index % columns) % 2 == 1;
    let on_wood = |symbol, ink: Ansi256Color| {
        let special = has_won.then_some(WINNING_ON_WOOD).or(is_last.then_some(LAST_ON_WOOD));
        (symbol, ink.on(special.unwrap_or(WOOD[usize::from(is_dark)])).bold())
    };
    let plainly = |symbol, style: Style| {
        (
            symbol,
            style.bg_color(has_won.then_some(WINNING).or(is_last.then_some(LAST)).map(Into::into)),
        )
    };
    let stone_ink = if matches!(symbol, 'x' | 'X' | 'b') { BLACK } else { WHITE };
    match (theme.look.filter(|_| theme.has_colour), symbol) {
        (Some(Look::Pieces), BoardView::EMPTY) => on_wood(' ', LINES),
        (Some(Look::Pieces), _) => {
            on_wood(symbol, if symbol.is_uppercase() { WHITE } else { BLACK })
        }
        (Some(Look::Stones), BoardView::EMPTY) => on_wood(if is_star { '+' } else { '·' }, LINES),
        (Some(Look::Stones), 'x' | 'o') => on_wood('●', stone_ink),
        (Some(Look::Stones), 'b' | 'w') => on_wood('▪', stone_ink),
        (Some(Look::Stones), _) => on_wood('×', stone_ink),
        (_, BoardView::EMPTY) if is_star => plainly('+', FAINT),
        (_, BoardView::EMPTY) => plainly(if is_dark { ':' } else { symbol }, FAINT),
        _ => {
            let style = if BoardView::is_firsts(symbol) { FIRST } else { SECOND };
            plainly(
                if has_won && !theme.has_colour { symbol.to_ascii_uppercase() } else { symbol },
                style,
            )
        }
    }
}

/// The board as lines of text. Without colour, brackets mark the last move.
pub fn draw(board: &BoardView, last: Option<usize>, notes: &Notes, theme: Theme) -> Vec<String> {
    let Theme { has_colour, is_turned, .. } = theme;
    let least = if has_colour { 3 } else { 1 };
    let width = notes.values().map(|(text, _)| text.len()).fold(least, usize::max);
    // In colour a cell has its own margins, which its background fills.
    let is_wooden = has_colour && matches!(theme.look, Some(Look::Pieces | Look::Stones));
    let gap = if is_wooden || (has_colour && notes.is_empty()) { "" } else { " " };
    let width = width + usize::from(is_wooden && !notes.is_empty());
    let stars = if theme.has_stars && theme.look.is_some() { stars(board) } else { Vec::new() };
    let cell = |index: usize| {
        let (symbol, style) =
            paint(board, index, last == Some(index), stars.contains(&index), theme);
        let (text, style) = match notes.get(&index).cloned() {
            Some((text, own)) if is_wooden => {
                (text, style.fg_color(Some(INK.into())).effects(own.get_effects()))
            }
            note => note.unwrap_or((symbol.into(), style)),
        };
        format!("{style}{text:^width$}{style:#}")
    };
    let bracketed = last.filter(|_| !has_colour && notes.is_empty());
    let (columns, rows) = (board.columns.len(), board.height());
    let in_order =
        |count: usize| (0..count).map(move |it| if is_turned { count - 1 - it } else { it });
    let row = |y: usize| {
        let (mut line, mut closes) = (format!("{FAINT}{:>2}{FAINT:#}", board.row_label(y)), false);
        for index in in_order(columns).map(|x| y * columns + x) {
            let opens = bracketed == Some(index);
            line += if opens {
                "("
            } else if closes {
                ")"
            } else {
                gap
            };
            line += &cell(index);
            closes = opens;
        }
        line + if closes { ")" } else { "" }
    };
    let labels: String =
        in_order(columns).map(|x| format!("{gap}{:^width$}", board.columns[x])).collect();
    in_order(rows).map(row).chain([format!("  {FAINT}{}{FAINT:#}", labels.trim_end())]).collect()
}
