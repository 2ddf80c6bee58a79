//! WTHOR, the binary database of the Fédération Française d'Othello.
//!
//! A `.wtb` file is a header and then games of one length. They name their players by number, and the
//! names are in `WTHOR.JOU`. A move is a byte, ten times its row plus its column. Passes are left out.

use std::io::{BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use crate::engine::Registry;
use crate::records::{Record, pgn};

const HEADER: usize = 16;
/// The bytes of a game: the tournament, Black, White, two counts of Black's discs, and 60 moves.
const GAME: usize = 68;
/// The bytes of a name in `WTHOR.JOU`.
const NAME: usize = 20;

/// The header begins with the day on which the file was made, and then its number of games.
pub fn recognises(head: &[u8]) -> bool {
    matches!(
        head,
        [19..=21, 0..=99, 1..=12, 1..=31, _, _, _, 0, _, _, _, _, 0 | 8 | 10, 0, _, _, ..]
    ) && head[4..8] != [0; 4]
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

/// The players' names, by their numbers.
fn names(folder: &Path) -> Option<Vec<String>> {
    let paths = ["WTHOR.JOU", "wthor.jou", "WTHOR.jou"].map(|name| folder.join(name));
    let file = std::fs::File::open(paths.iter().find(|it| it.is_file())?).ok()?;
    let mut bytes = Vec::new();
    file.take((HEADER + (NAME << 16)) as u64).read_to_end(&mut bytes).ok()?;
    let name =
        |field: &[u8]| field.iter().take_while(|&&it| it != 0).map(|&it| char::from(it)).collect();
    Some(bytes.get(HEADER..)?.chunks_exact(NAME).map(name).collect())
}

/// The games of a file that is in `folder`.
pub fn records(
    input: impl Read,
    games: Registry,
    folder: Option<PathBuf>,
) -> impl Iterator<Item = Result<Record>> {
    let (mut input, mut header) = (BufReader::new(input), [0; HEADER]);
    input.read_exact(&mut header).expect("the header is in memory");
    let names = folder.and_then(|it| names(&it)).unwrap_or_default();
    let (mut left, mut has_failed) = (word(&header, 4) | word(&header, 6) << 16, false);
    std::iter::from_fn(move || {
        if has_failed {
            return None;
        }
        let mut game = [0; GAME];
        let error = match input.read_exact(&mut game) {
            _ if header[12] == 10 => anyhow!("its board is 10x10, and Plyad has 4, 6 and 8"),
            Ok(()) if left == 0 => anyhow!("the file is longer than its header says"),
            Ok(()) => {
                left -= 1;
                return Some(read(&game, word(&header, 10), &names, &games));
            }
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
            Err(_) if left == 0 => return None,
            Err(_) => anyhow!("the file is cut short, and lacks {left} of its games"),
        };
        has_failed = true;
        Some(Err(error))
    })
}

fn read(game: &[u8; GAME], year: usize, names: &[String], games: &Registry) -> Result<Record> {
    let name =
        |at| names.get(word(game, at)).cloned().unwrap_or(format!("Player {}", word(game, at)));
    let (discs, moves) = (game[6], &game[8..]);
    ensure!(discs <= 64, "it gives Black {discs} discs");
    let tags = [
        ("Date", format!("{year:04}.??.??")),
        ("Black", name(2)),
        ("White", name(4)),
        ("Result", format!("{discs}-{}", 64 - discs)),
    ];
    let square = |&byte: &u8| {
        let (row, column) = (byte / 10, byte % 10);
        ensure!(
            (1..=8).contains(&row) && (1..=8).contains(&column),
            "it has a move {byte}, which is no square"
        );
        Ok(format!("{}{row}", char::from(b'A' + column - 1)))
    };
    let length = moves.iter().rposition(|&it| it != 0).map_or(0, |last| last + 1);
    let moves = moves[..length].iter().map(square).collect::<Result<Vec<_>>>()?;
    pgn::read(pgn::Document::new(tags, moves), games, Some("othello"))
}
