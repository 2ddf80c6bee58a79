//! Chess FENs as people write them. Small faults are repaired, and others are refused with a reason.

use anyhow::{Context, Result, anyhow, bail, ensure};
use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square, get_king_moves};

use super::{Chess, FIFTY_MOVES, en_passant};
use crate::game::{Style, quote};

/// Reads a FEN, an X-FEN, a Shredder FEN or an EPD line. Fields after the side may be missing.
pub fn read(text: &str, style: Style, notices: &mut Vec<String>) -> Result<Chess> {
    // Text that was pasted from a page or a program may have quotes, and long dashes.
    let text = mask_quotes(text.trim_start_matches(['"', '\'']))
        .trim_end_matches(['"', '\''])
        .replace(['–', '—'], "-");
    let mut fields = text.split_whitespace().map(|field| field.trim_end_matches(';')).peekable();
    let is_no_counter = |field: &&str| field.parse::<u64>().is_err();
    let mut setup = BoardBuilder::empty();
    place_pieces(&mut setup, fields.next().unwrap_or_default())?;
    setup.side_to_move = match fields.next().context("it does not say who is to move")? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => bail!("the side to move is {}, not w or b", quote(other)),
    };
    let board = check_pieces(&setup)?;

    for letter in
        fields.next_if(is_no_counter).unwrap_or("-").chars().filter(|&letter| letter != '-')
    {
        if grant_castling(&mut setup, &board, letter, style)?.is_none() {
            notices
                .push(format!("castling right '{letter}' is dropped: its king or rook has moved"));
        }
    }
    if let Some(field) = fields.next_if(is_no_counter).filter(|&field| field != "-") {
        let square = field.to_ascii_lowercase().parse();
        setup.en_passant =
            Some(square.map_err(|_| anyhow!("{} is no en passant square", quote(field)))?);
        if setup.build().is_err() {
            setup.en_passant = None;
            notices.push(format!("en passant on {field} is dropped: no pawn has just passed it"));
        }
    }

    let rest: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    let [clock, move_number] = read_counters(&rest, text.contains(';'))?;
    setup.halfmove_clock = clock.min(FIFTY_MOVES) as u8;
    setup.fullmove_number = move_number.max(1);
    Ok(Chess::from_board(setup.build().map_err(|error| anyhow!("{error}"))?, clock))
}

/// The halfmove clock and the move number. EPD has operations in their place, or after them.
fn read_counters(fields: &[&str], has_semicolon: bool) -> Result<[u16; 2]> {
    let number = |field: &str| field.parse::<u64>().ok().map(|n| n.min(u16::MAX.into()) as u16);
    let mut counters = [0; 2];
    for (index, &field) in fields.iter().enumerate() {
        let is_operation = field.chars().all(char::is_alphabetic)
            || (has_semicolon && field.starts_with(|c: char| c == ';' || c.is_alphabetic()));
        match number(field).or((field == "-").then_some(0)) {
            Some(number) if index < 2 => counters[index] = number,
            _ if is_operation => break,
            _ => bail!("unexpected {} among the move counters", quote(field)),
        }
    }
    for (counter, name) in counters.iter_mut().zip(["hmvc", "fmvn"]) {
        let given = fields.windows(2).find(|pair| pair[0] == name).and_then(|pair| number(pair[1]));
        *counter = given.unwrap_or(*counter);
    }
    Ok(counters)
}

fn place_pieces(setup: &mut BoardBuilder, field: &str) -> Result<()> {
    let field = field.strip_suffix('/').unwrap_or(field);
    let count = field.split('/').count();
    ensure!(count == 8, "it has {count} ranks, not 8");
    for (text, &rank) in field.split('/').zip(Rank::ALL.iter().rev()) {
        let mut width = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| anyhow!("{} is not a piece", quote(&letter.to_string())))?;
            if let Some(file) = File::try_index(width) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, colour_of(letter)));
            }
            width += 1;
        }
        ensure!(width == 8, "rank {rank} has {width} squares, not 8");
    }
    Ok(())
}

pub fn colour_name(colour: Color) -> &'static str {
    ["White", "Black"][colour as usize]
}

fn colour_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// Builds the board, if the placement of the pieces is legal.
fn check_pieces(setup: &BoardBuilder) -> Result<Board> {
    let find = |piece, colour| {
        Square::ALL.into_iter().filter(move |&square| setup.square(square) == Some((piece, colour)))
    };
    for colour in Color::ALL {
        let (name, counts) =
            (colour_name(colour), Piece::ALL.map(|piece| find(piece, colour).count()));
        let [pawns, .., kings] = counts;
        ensure!(kings > 0, "{name} has no king");
        ensure!(kings == 1, "{name} has {kings} kings");
        ensure!(pawns <= 8, "{name} has {pawns} pawns");
        ensure!(counts.iter().sum::<usize>() <= 16, "{name} has more than 16 pieces");
        if let Some(square) =
            find(Piece::Pawn, colour).find(|s| matches!(s.rank(), Rank::First | Rank::Eighth))
        {
            bail!("a pawn stands on {square}");
        }
    }
    let mut kings = find(Piece::King, Color::White).zip(find(Piece::King, Color::Black));
    ensure!(!kings.any(|(white, black)| get_king_moves(white).has(black)), "the kings touch");
    let (us, them) = (colour_name(setup.side_to_move), colour_name(!setup.side_to_move));
    let board = setup.build().map_err(|_| anyhow!("{them} is in check, but {us} is to move"))?;
    ensure!(board.checkers().len() <= 2, "{us} is in check from more than two pieces");
    Ok(board)
}

/// Adds the right that `letter` names. In Chess960, `K` and `Q` mean the outermost rook on that side.
fn grant_castling(
    setup: &mut BoardBuilder,
    board: &Board,
    letter: char,
    style: Style,
) -> Result<Option<()>> {
    let colour = colour_of(letter);
    let (king, home) = (board.king(colour), Rank::First.relative_to(colour));
    let rooks = board.colored_pieces(colour, Piece::Rook) & home.bitboard();
    let mut files = rooks.into_iter().map(Square::file);
    let rook = match letter.to_ascii_lowercase() {
        'k' | 'q' if !style.chess960 && king.file() != File::E => None,
        'k' if !style.chess960 => files.find(|&file| file == File::H),
        'q' if !style.chess960 => files.find(|&file| file == File::A),
        'k' => files.last().filter(|&file| file > king.file()),
        'q' => files.next().filter(|&file| file < king.file()),
        name @ 'a'..='h' => files.find(|&file| char::from(file) == name),
        _ => bail!("{} is not a castling right", quote(&letter.to_string())),
    };
    let rights = setup.castle_rights_mut(colour);
    Ok(rook.filter(|_| king.rank() == home).map(|file| {
        *if file > king.file() { &mut rights.short } else { &mut rights.long } = Some(file);
    }))
}

fn cased(letter: char, colour: Color) -> char {
    if colour == Color::White { letter.to_ascii_uppercase() } else { letter }
}

/// The letter of the piece on `square`.
pub fn letter(board: &Board, square: Square) -> Option<char> {
    Some(cased(board.piece_on(square)?.into(), board.color_on(square)?))
}

/// Writes a FEN. Castling rights name their rook's file in Chess960, and wherever else they must.
pub fn write(game: &Chess, style: Style) -> String {
    let board = game.cozy();
    let mut rights = String::new();
    for colour in Color::ALL {
        let own = board.castle_rights(colour);
        for (rook, corner, usual) in [(own.short, File::H, 'k'), (own.long, File::A, 'q')] {
            let is_usual =
                |file| file == corner && board.king(colour).file() == File::E && !style.chess960;
            rights.extend(
                rook.map(|file| cased(if is_usual(file) { usual } else { file.into() }, colour)),
            );
        }
    }
    let plain = board.to_string();
    let pieces_and_side: Vec<&str> = plain.split(' ').take(2).collect();
    format!(
        "{} {} {} {} {}",
        pieces_and_side.join(" "),
        if rights.is_empty() { "-" } else { &rights },
        en_passant(board).map_or("-".into(), |square| square.to_string()),
        game.now.clock,
        board.fullmove_number()
    )
}

/// Replaces each byte between double quotes with `_`. An EPD's quoted comment may hold a `;` or a keyword
/// that the parser must not see.
pub fn mask_quotes(text: &str) -> String {
    let parts: Vec<&str> = text.split('"').collect();
    let mask = |(index, part): (usize, &&str)| match index % 2 == 1 && index + 1 < parts.len() {
        true => "_".repeat(part.len()),
        false => part.to_string(),
    };
    parts.iter().enumerate().map(mask).collect::<Vec<_>>().join("\"")
}
