//! Adding people's game records to the folder of shards.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};

use super::data::{Folder, Game, files_in};
use super::parallel::share_out;
use super::self_play::{LONGEST_GAME, Player, label};
use super::shard::{NO_SCORE, Record, Targets};
use super::subject::Subject;
use crate::engine::AnyPosition;
use crate::game::{BoardView, Move, Side, Style, quote};
use crate::platform::lock::lock;
use crate::records;
use crate::records::{Manner, Reader, Setup};
use crate::search::Algorithm;

/// How far down records are looked for.
const SUBFOLDERS: usize = 8;
/// The games that are read before they are written to shards.
const GAMES_PER_SHARD: usize = 2000;

/// Adds the games at `path`, a file or a folder, to `folder` and to `games`, unless they are there.
/// Each of `players` has a thread, and for alpha-beta scores the positions. `skip` is told of each
/// game that cannot be used, and `report` of the number that have been read.
pub fn import(
    path: &Path,
    folder: &Folder,
    games: &mut Vec<Game>,
    players: &mut [Player],
    skip: impl Fn(anyhow::Error) + Sync,
    report: impl Fn(usize),
) -> Result<()> {
    let mut paths = match path.is_file() {
        true => vec![path.into()],
        false => {
            let found = records::EXTENSIONS.iter().map(|it| files_in(path, it, SUBFOLDERS));
            found.collect::<Result<Vec<_>>>()?.concat()
        }
    };
    ensure!(!paths.is_empty(), "there are no PGN, SGF or other records in {}", path.display());
    paths.sort();
    let known = Mutex::new(HashSet::from_iter(games.iter().map(|it| it.record.fingerprint())));
    let mut records = paths.iter().flat_map(|path| records_of(path, folder.subject)).peekable();
    for count in (0..).step_by(GAMES_PER_SHARD) {
        if records.peek().is_none() {
            break;
        }
        report(count);
        let by_name = Mutex::new(BTreeMap::<String, Vec<Game>>::new());
        let chunk = records.by_ref().take(GAMES_PER_SHARD);
        share_out(players.iter_mut(), chunk, |player, (place, record)| {
            match record.and_then(|record| convert(&record, folder.subject, &known, player)) {
                Ok(Some((name, game))) => lock(&by_name).entry(name).or_default().push(game),
                Ok(None) => {}
                Err(error) => skip(error.context(format!("{place} is skipped"))),
            }
        })?;
        for (name, mut new) in std::mem::take(&mut *lock(&by_name)) {
            // Threads finish in any order.
            new.sort_by_cached_key(|it| it.record.fingerprint());
            folder.write(&name, &new, new[0].record.fingerprint())?;
            games.extend(new);
        }
    }
    Ok(())
}

/// The games of a file, each after its place.
fn records_of(
    path: &Path,
    subject: &Subject,
) -> impl Iterator<Item = (String, Result<records::Record>)> + Send {
    let open = || {
        let mut reader = Reader::open(path, &subject.games)?;
        reader.game = Some(subject.name.clone());
        let set_up = |it: &Setup| {
            subject.starts[0].set_up(
                it.fen.as_deref(),
                &it.moves,
                Style::default(),
                &mut Vec::new(),
            )
        };
        reader.check(|it| set_up(it).map(drop)).map(|()| reader)
    };
    let (mut games, failure) = match open() {
        Ok(reader) => (Some(reader.records().peekable()), None),
        Err(error) => (None, Some(error)),
    };
    let is_empty = games.as_mut().is_some_and(|it| it.peek().is_none());
    let failure = failure.or(is_empty.then(|| anyhow!("it holds no game")));
    let place = |number| match number {
        1 => path.display().to_string(),
        _ => format!("game {number} of {}", path.display()),
    };
    (1..).map(place).zip(failure.map(Err).into_iter().chain(games.into_iter().flatten()))
}

/// A game as a shard has it: moves by turns from one of the starts.
struct Transcript {
    position: Arc<dyn AnyPosition>,
    record: Record,
}

impl Transcript {
    fn push(&mut self, mv: Move, score: i16) {
        self.position = self.position.after(mv);
        self.record.moves.push(mv);
        self.record.scores.push(score);
    }

    /// A move out of turn comes after a pass.
    fn play(&mut self, side: Side, name: &str, score: i16) -> Result<()> {
        if self.position.outcome().is_none() && self.position.side_to_move() != side {
            self.push(self.position.read_move("pass")?, NO_SCORE);
        }
        if self.position.outcome().is_none() && self.record.moves.len() < LONGEST_GAME {
            self.push(
                self.position.read_move(name).with_context(|| format!("move {}", quote(name)))?,
                score,
            );
        }
        Ok(())
    }

    /// Places the stones of `board` as moves. Returns the first player's, less the second's.
    fn set_up(&mut self, board: &BoardView) -> Result<i32> {
        let mut lead = 0;
        for (index, &symbol) in
            board.cells.iter().enumerate().filter(|it| *it.1 != BoardView::EMPTY)
        {
            let side = if BoardView::is_firsts(symbol) { Side::First } else { Side::Second };
            self.play(side, &board.name(board.cell(index).context("it is a cell")?), NO_SCORE)?;
            lead += side.sign() as i32;
        }
        Ok(lead)
    }
}

/// A record as a game, with the name of its size. `None` if it is `known` already.
fn convert(
    game: &records::Record,
    subject: &Subject,
    known: &Mutex<HashSet<u64>>,
    player: &mut Player,
) -> Result<Option<(String, Game)>> {
    let (name, (outcome, manner)) =
        (subject.canonical(&game.game), game.result.context("it has no result")?);
    ensure!(
        game.sequels.iter().all(|it| it.is_turn_change()),
        "it edits the board during the game, or has a null move"
    );
    let (starts, style) = (subject.starts_of(&name)?, Style { chess960: true, ..Style::default() });
    let first = starts[0].set_up(game.setup.fen.as_deref(), "", style, &mut Vec::new())?;
    let number = match &game.setup.fen {
        Some(_) => starts.iter().position(|start| start.fen(style) == first.fen(style)),
        None => Some(0),
    };
    let (start, result) =
        (starts[number.unwrap_or(0)].clone(), outcome.half_points(Side::First) as i16 - 1);
    let record = Record { start: number.unwrap_or(0) as u16, result, ..Record::default() };
    let mut transcript = Transcript { position: start.clone(), record };
    let stones = match number {
        Some(_) => 0,
        None => {
            let board = first.prisoners().and(first.picture());
            transcript.set_up(&board.context("it begins at a position that no game can")?)?
        }
    };
    game.replay(&*starts[0], |position, mv| {
        transcript.play(position.side_to_move(), &position.move_name(mv, style), 0)
    })?;

    let Transcript { position: end, mut record } = transcript;
    if let Some(margin) = end.margin() {
        ensure!(end.outcome().is_some(), "it stops before its margin is known");
        record.result = margin as i16 * end.side_to_move().sign() as i16;
    }
    if !lock(known).insert(record.fingerprint()) {
        return Ok(None);
    }
    if subject.algorithm == Algorithm::Mcts {
        // Owners are counted by area, where each stone that was set up is a point more.
        let komi = (game.rules.half_points().unwrap_or(0) + 2 * stones) as i16;
        let lead = match manner {
            _ if end.margin().is_some() => Some(2 * record.result),
            Manner::Count(lead) => Some(result * lead as i16),
            _ => None,
        };
        let targets = Targets { is_imported: true, komi, lead, ..Targets::default() };
        record.targets = Some(targets.with_owners(end.learning()));
    } else {
        let mut position = start.clone();
        for (&mv, score) in record.moves.iter().zip(&mut record.scores) {
            *score = label(player, &*position)?;
            position = position.after(mv);
        }
    }
    Ok(Some((name, Game { start, record })))
}
