//! Adding people's game records to the folder of shards.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::data::{Folder, files_in};
use super::self_play::{LONGEST_GAME, Player, label};
use super::shard::{Episode, NO_SCORE, Replay, Targets};
use super::subject::Subject;
use crate::engine::AnyPosition;
use crate::game::{BoardView, Move, Side, Style, quote};
use crate::games::Ruleset;
use crate::platform::lock::lock;
use crate::records;
use crate::records::{Manner, Reader, Setup};
use crate::search::Algorithm;

/// How far down records are looked for.
const SUBFOLDERS: usize = 8;
/// The games that are read before they are written to shards.
const GAMES_PER_SHARD: usize = 2000;

/// Adds the games at `path`, a file or a folder, to `folder` and to `games`, unless they are there.
/// For alpha-beta, a `player` on each thread scores the positions. `skip` is told of each game that
/// cannot be used, and `report` of the number of games that have been read.
pub fn import(
    path: &Path,
    folder: &Folder,
    games: &mut Vec<Replay>,
    player: impl Fn() -> Player + Sync,
    mut skip: impl FnMut(anyhow::Error),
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
    let known = Mutex::new(HashSet::from_iter(games.iter().map(|it| it.episode.fingerprint())));
    let mut records = paths.iter().flat_map(|path| records_of(path, folder.subject)).peekable();
    let mut count = 0;
    while records.peek().is_some() {
        report(count);
        count += GAMES_PER_SHARD;
        let chunk = records.by_ref().take(GAMES_PER_SHARD).par_bridge();
        let results = chunk.map_init(&player, |player, (place, record)| {
            let game = record.and_then(|record| convert(&record, folder, &known, player));
            game.with_context(|| format!("{place} is skipped"))
        });
        let mut by_name = BTreeMap::<String, Vec<Replay>>::new();
        for result in results.collect::<Vec<_>>() {
            if let Ok(Some((name, game))) = result.map_err(&mut skip) {
                by_name.entry(name).or_default().push(game);
            }
        }
        for (name, mut new) in by_name {
            // Threads finish in any order.
            new.sort_by_cached_key(|it| it.episode.fingerprint());
            folder.write(&name, &new, new[0].episode.fingerprint())?;
            games.extend(new);
        }
    }
    Ok(())
}

/// The games of a file, each with words that say where it is.
fn records_of(
    path: &Path,
    subject: &Subject,
) -> impl Iterator<Item = (String, Result<records::Record>)> + Send {
    let open = || {
        let mut reader = Reader::open(path, &subject.games)?;
        reader.game = Some(subject.name.clone());
        let set_up = |it: &Setup| {
            let (fen, style) = (it.fen.as_deref(), Style::default());
            subject.starts[0].set_up(fen, &it.moves, style, &mut Vec::new())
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

/// A record on its way to becoming an episode, in which the sides must take turns from a known start.
struct Transcript {
    position: Arc<AnyPosition>,
    episode: Episode,
}

impl Transcript {
    fn push(&mut self, mv: Move, score: i16) {
        self.position = self.position.after(mv);
        self.episode.moves.push(mv);
        self.episode.scores.push(score);
    }

    /// Plays a move for `side`. If it is the other side's turn, that side passes first.
    fn play(&mut self, side: Side, name: &str, score: i16) -> Result<()> {
        if self.position.outcome().is_none() && self.position.side_to_move() != side {
            self.push(self.position.read_move("pass")?, NO_SCORE);
        }
        if self.position.outcome().is_none() && self.episode.moves.len() < LONGEST_GAME {
            let mv = self.position.read_move(name);
            self.push(mv.with_context(|| format!("move {}", quote(name)))?, score);
        }
        Ok(())
    }

    /// Places the stones of `board` as moves. Returns how many more of them the first player has.
    fn set_up(&mut self, board: &BoardView) -> Result<i32> {
        let mut lead = 0;
        let stones = board.cells.iter().enumerate().filter(|it| *it.1 != BoardView::EMPTY);
        for (index, &symbol) in stones {
            let side = if BoardView::is_firsts(symbol) { Side::First } else { Side::Second };
            self.play(side, &board.name(board.cell(index).context("it is a cell")?), NO_SCORE)?;
            lead += side.sign() as i32;
        }
        Ok(lead)
    }
}

/// Converts a record, and returns it with the game's name and size. `None` if it is `known` already.
fn convert(
    game: &records::Record,
    &Folder { subject, algorithm, .. }: &Folder,
    known: &Mutex<HashSet<u64>>,
    player: &mut Player,
) -> Result<Option<(String, Replay)>> {
    let (name, (outcome, manner)) =
        (subject.canonical(&game.game), game.result.context("it has no result")?);
    let is_plain = game.sequels.iter().all(|it| it.is_turn_change());
    ensure!(is_plain, "it edits the board during the game, or has a null move");
    let (starts, style) =
        (subject.starts_of(&name, algorithm)?, Style { chess960: true, ..Style::default() });
    let first = starts[0].set_up(game.setup.fen.as_deref(), "", style, &mut Vec::new())?;
    let number = match &game.setup.fen {
        Some(_) => starts.iter().position(|start| start.fen(style) == first.fen(style)),
        None => Some(0),
    };
    let (start, result) =
        (starts[number.unwrap_or(0)].clone(), outcome.half_points(Side::First) as i16 - 1);
    let episode = Episode { start: number.unwrap_or(0) as u16, result, ..Episode::default() };
    let mut transcript = Transcript { position: start.clone(), episode };
    let stones = match number {
        Some(_) => 0,
        None => {
            let board = first.prisoners().and(first.board());
            transcript.set_up(&board.context("it begins at a position that no game can")?)?
        }
    };
    game.replay(&starts[0], |position, mv| {
        transcript.play(position.side_to_move(), &position.move_name(mv, style), 0)
    })?;

    let Transcript { position: end, mut episode } = transcript;
    if let Some(margin) = end.margin() {
        ensure!(end.outcome().is_some(), "it stops before its margin is known");
        episode.result = margin as i16 * end.side_to_move().sign() as i16;
    }
    if !lock(known).insert(episode.fingerprint()) {
        return Ok(None);
    }
    if algorithm == Algorithm::Mcts {
        // Owners are counted by area, where each stone that was set up is a point more.
        let komi = (game.rules.half_points().unwrap_or(0) + 2 * stones) as i16;
        let lead = match manner {
            _ if end.margin().is_some() => Some(2 * episode.result),
            Manner::Count(lead) => Some(result * lead as i16),
            _ => None,
        };
        let targets = Targets { is_imported: true, komi, lead, ..Targets::default() };
        // People leave dead stones on the board.
        episode.targets = Some(targets.with_owners(end.with_ruleset(Ruleset::Chinese).game()));
    } else {
        let mut position = start.clone();
        for (&mv, score) in episode.moves.iter().zip(&mut episode.scores) {
            *score = label(player, &position)?;
            position = position.after(mv);
        }
    }
    Ok(Some((name, Replay { start, episode })))
}
