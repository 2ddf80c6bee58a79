//! Drawing the board.

use std::collections::HashMap;

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::traits::BoardView;

const FIRST: Style = AnsiColor::BrightRed.on_default().bold();
const SECOND: Style = AnsiColor::BrightBlue.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// The backgrounds of the last move and of the winning line.
const LAST: Ansi256Color = Ansi256Color(229);
const WINNING: Ansi256Color = Ansi256Color(157);

/// What to show on some cells in place of their contents, by index.
pub type Notes = HashMap<usize, (String, Style)>;

/// The board as lines of text, turned for the second player if need be.
/// Without colour, brackets mark the last move and capitals the winning line.
pub fn draw(
    board: &BoardView,
    last: Option<usize>,
    notes: &Notes,
    has_colour: bool,
    is_turned: bool,
) -> Vec<String> {
    let least = if has_colour { 3 } else { 1 };
    let width = notes.values().map(|(text, _)| text.len()).fold(least, usize::max);
    // In colour a cell has its own margins, which its background fills.
    let gap = if has_colour && notes.is_empty() { "" } else { " " };
    let cell = |index: usize| {
        let (symbol, has_won) = (board.cells[index], board.winning.contains(&index));
        let style = match symbol {
            BoardView::EMPTY => FAINT,
            _ if BoardView::is_firsts(symbol) => FIRST,
            _ => SECOND,
        };
        let background = has_won.then_some(WINNING).or((last == Some(index)).then_some(LAST));
        let symbol = if has_won && !has_colour { symbol.to_ascii_uppercase() } else { symbol };
        let plain = (symbol.into(), style.bg_color(background.map(Into::into)));
        let (text, style) = notes.get(&index).cloned().unwrap_or(plain);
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
