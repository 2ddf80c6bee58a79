//! The command `study`: a game's tree, which the engine keeps for a front end. Its requests and
//! replies are JSON.

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::query;
use crate::engine::Registry;
use crate::game::Side;
use crate::records::tree::{Mark, NodeId, ROOT};
use crate::records::{Format, Record, Setup};
use crate::study::file::{File, Terms};
use crate::study::outline::{Ending, Judged};
use crate::study::{Study, editor, engine_for, move_number};

const LARGEST_FILE: usize = 8 << 20;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Data {
        base64: String,
        #[serde(default)]
        more: bool,
    },
    List {
        options: Terms,
    },
    Open {
        options: Terms,
        #[serde(default)]
        index: usize,
    },
    New {
        options: Terms,
        fen: Option<String>,
        #[serde(default)]
        moves: Vec<String>,
        #[serde(default)]
        handicap: u8,
        #[serde(default)]
        players: [Option<String>; 2],
    },
    Compose {
        options: Terms,
        cells: String,
        turn: usize,
        rest: Option<String>,
    },
    View {
        node: NodeId,
        #[serde(default)]
        moves: Vec<String>,
    },
    Name {
        node: NodeId,
        moves: Vec<String>,
    },
    Save {
        format: Option<Form>,
        #[serde(default)]
        words: bool,
        human: Option<usize>,
    },
    NextToReview,
    Appraise {
        node: NodeId,
        appraisal: String,
    },
    Assess {
        node: NodeId,
        appraisal: String,
    },
    Play {
        node: NodeId,
        moves: Vec<String>,
        #[serde(default)]
        in_game: bool,
    },
    Rearrange {
        node: NodeId,
        fen: String,
    },
    TakeBack {
        node: NodeId,
    },
    Promote {
        node: NodeId,
    },
    Delete {
        node: NodeId,
    },
    Note {
        node: NodeId,
        comment: Option<String>,
        glyphs: Option<Vec<u32>>,
        marks: Option<Vec<Mark>>,
    },
    Tags {
        tags: Vec<(String, String)>,
    },
    Result {
        ending: Option<Ending>,
    },
    ToggleGroup {
        node: NodeId,
        cell: usize,
    },
    AcceptCount,
    Undo,
    Redo,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Pgn,
    Sgf,
    Saved,
}

fn side(number: usize) -> Result<Side> {
    Side::BOTH.get(number.wrapping_sub(1)).copied().context("a side is 1 or 2")
}

/// What a client has open.
#[derive(Default)]
pub struct Desk {
    file: Vec<u8>,
    study: Option<Study>,
}

impl Desk {
    /// The reply to the `text` after `study`. A request that fails changes nothing.
    pub fn answer(&mut self, text: &str, games: &Registry) -> Result<Value> {
        let file = |terms| File { bytes: &self.file, terms, games };
        let record = match serde_json::from_str(text).context("bad request")? {
            Request::Data { base64, more } => {
                return self.take_data(&base64, more).map(|()| Value::Null);
            }
            Request::List { options } => return Ok(json!(file(&options).list()?)),
            Request::Compose { options, cells, turn, rest } => {
                let mut engine = engine_for(&options.record(games)?, games)?;
                let fen = editor::fen_of(&engine.start(), &cells, side(turn)?, rest.as_deref())?;
                engine.set_position(Some(&fen), "")?;
                return Ok(json!({ "fen": engine.position()?.fen(engine.style()) }));
            }
            Request::Open { options, index } => {
                File { bytes: &self.file, terms: &options, games }.record(index)?
            }
            Request::New { options, fen, moves, handicap, players } => {
                let mut record =
                    Record { players, handicap: handicap.into(), ..options.record(games)? };
                record.setup = Setup { fen, moves: moves.join(" ") };
                // A FEN has its handicap stones already.
                if handicap > 0 && record.setup.fen.is_none() {
                    let (start, game) = games.look_up(&record.game)?;
                    record.give_handicap(
                        start.prisoners().and(game.board).context("a handicap is for Go")?,
                        handicap,
                    )?;
                }
                record
            }
            request => return obey(request, self.study.as_mut().context("no study is open")?),
        };
        let study = self.study.insert(Study::new(record, games)?);
        changed(study, study.end())
    }

    fn take_data(&mut self, base64: &str, is_more: bool) -> Result<()> {
        let (bytes, kept) =
            (BASE64_STANDARD.decode(base64)?, if is_more { self.file.len() } else { 0 });
        ensure!(
            kept + bytes.len() <= LARGEST_FILE,
            "the file is larger than {} MiB",
            LARGEST_FILE >> 20
        );
        self.file.splice(kept.., bytes);
        Ok(())
    }
}

/// The reply to a change: the whole outline, and the node to look at.
fn changed(study: &Study, node: NodeId) -> Result<Value> {
    Ok(json!({ "node": node, "outline": study.outline()? }))
}

/// Carries out a request for the open `study`.
fn obey(request: Request, study: &mut Study) -> Result<Value> {
    let node = match request {
        Request::View { node, moves } => return view(study, node, &moves),
        Request::Name { node, moves } => {
            let (mut place, mut names) = (study.place(node)?, Vec::new());
            for name in moves {
                let (mv, position) = (place.read(&name)?, &place.position);
                names.push([
                    move_number(&study.engine, position, place.plies + 1),
                    position.recorded_name(mv),
                ]);
                place.make(mv, &study.engine);
            }
            return Ok(json!(names));
        }
        Request::Save { format, words, human } => {
            let format = format.map(|it| [Format::Pgn, Format::Sgf, Format::Saved][it as usize]);
            return Ok(json!(study.write(format, words, human.map(side).transpose()?)?));
        }
        Request::NextToReview => {
            let Some((node, place, words)) = study.next_to_review()? else {
                return Ok(Value::Null);
            };
            return Ok(json!({ "node": node, "position": place.setup.command(), "words": words }));
        }
        Request::Appraise { node, appraisal } => study.appraise(node, &appraisal).map(|()| node)?,
        Request::Assess { node, appraisal } => {
            return Ok(json!(Judged::new(node, study.assess(node, &appraisal)?)));
        }
        Request::Play { node, moves, in_game } => study.play(node, &moves, in_game)?,
        Request::Rearrange { node, fen } => study.rearrange(node, &fen)?,
        Request::TakeBack { node } => study.take_back(node).map(|()| node)?,
        Request::Promote { node } => study.promote(node).map(|()| node)?,
        Request::Delete { node } => study.delete(node)?,
        Request::Note { node, comment: Some(comment), glyphs: None, marks: None } => {
            study.write_comment(node, &comment).map(|()| node)?
        }
        Request::Note { node, comment, glyphs, marks } => {
            study.annotate(node, |notes| {
                comment.into_iter().for_each(|it| notes.comment = it.trim().into());
                glyphs.into_iter().for_each(|it| notes.glyphs = it);
                marks.into_iter().for_each(|it| notes.marks = it);
            })?;
            node
        }
        Request::Tags { tags } => study.set_tags(&tags).map(|()| ROOT)?,
        Request::Result { ending } => {
            study.set_result(ending.map(Into::into)).map(|()| study.end())?
        }
        Request::ToggleGroup { node, cell } => study.toggle_group(node, cell).map(|()| node)?,
        Request::AcceptCount => study.accept_count().map(|()| study.end())?,
        Request::Undo => study.turn_back(false)?,
        Request::Redo => study.turn_back(true)?,
        _ => unreachable!("the desk has answered it"),
    };
    changed(study, node)
}

/// All that is shown of the position at `node`, or after further `moves` that the tree does not get.
fn view(study: &mut Study, node: NodeId, moves: &[String]) -> Result<Value> {
    let mut place = study.place(node)?;
    for name in moves {
        place.make(place.read(name)?, &study.engine);
    }
    let (engine, notes) = (&study.engine, Some(study.notes(node)).filter(|_| moves.is_empty()));
    // A position that remembers its last move can point that out.
    let position =
        place.last.as_ref().map_or(place.position.clone(), |(before, mv)| before.after(*mv));
    let is_agreed = notes.is_some_and(|it| it.territory.iter().any(|it| !it.is_empty()));
    let is_counted = position.prisoners().is_some() && (position.has_ended() || is_agreed);
    let judgement = match notes {
        Some(_) if is_counted => study.judge(node, &position),
        _ => is_counted.then(|| engine.judge(&position)).flatten(),
    };
    let count = judgement.and_then(|it| query::count(&position, it));
    // In Chess960 a king castles by taking its rook, and people do that in any game.
    let shuffled = crate::game::Style { chess960: true, ..engine.style() };
    let other_target = |mv| {
        let (name, other, board) = (
            position.move_name(mv, engine.style()),
            position.move_name(mv, shuffled),
            position.board()?,
        );
        let cell = board.cell_named(other.get(2..).filter(|_| other != name)?)?;
        Some((name, board.index(cell)))
    };
    let has_other_targets = engine.description().rule_options.iter().any(|it| it == "UCI_Chess960");
    let others =
        position.moves().into_iter().filter(|_| has_other_targets).filter_map(other_target);
    let game = position.game();
    Ok(json!({
        "view": query::view(engine, &position),
        "position": place.setup.command(),
        "plies": place.plies,
        "marks": notes.map_or(&[][..], |it| &it.marks),
        "count": count,
        "prisoners": position.prisoners(),
        "captured": place.captured,
        "check": game.checked_cell(),
        "cause": position.outcome().and_then(|_| game.ending_cause()),
        "can_win": Side::BOTH.map(|it| game.can_win(it)),
        "other_targets": std::collections::BTreeMap::from_iter(others),
    }))
}

/// A reply as one line that is safe on a terminal. JSON itself escapes only the lower control characters.
pub fn line(reply: &Value) -> String {
    let mut line = String::new();
    for symbol in reply.to_string().chars() {
        match symbol.is_control() {
            true => line += &format!("\\u{:04x}", u32::from(symbol)),
            false => line.push(symbol),
        }
    }
    line
}
