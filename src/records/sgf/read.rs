//! From a game tree to a record.

use anyhow::{Context, Result, bail, ensure};

use super::{Board, Document, GAME, GO, GOMOKU, HEX, OPTIONS, OTHELLO, sized_name, terms};
use crate::engine::Registry;
use crate::game::grid::Size;
use crate::game::{Cell, Description, Side, quote};
use crate::games::Ruleset;
use crate::records::vertices::SWAP;
use crate::records::{Record, RuleOptions, Sequence, Source, Stated, handicap_stones, trial};

const MOST_NODES: usize = 20_000;
/// A rectangle of a few bytes stands for hundreds of stones.
const MOST_EDITS: usize = 200_000;

/// Records of renju often name its opening rule in place of the game.
const RENJU_OPENINGS: [&str; 6] =
    ["rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"];

/// The main line, up to `most_moves`. Of the `games` that the file could be of, `usual` is preferred.
pub fn read(
    mut document: Document,
    games: &Registry,
    usual: Option<&str>,
    most_moves: usize,
) -> Result<Record> {
    ensure!(document.nodes.len() <= MOST_NODES, "its main line has over {MOST_NODES} nodes");
    let rules = document.value("RU").unwrap_or_default().to_lowercase();
    let is_renju = RENJU_OPENINGS.iter().any(|it| rules.starts_with(it));
    let rules = if is_renju { "renju".into() } else { rules };
    let game = game_name(&document, &rules, games, usual)?;
    let board = Board::of_game(games, &game)?;
    let (is_go, width) = (board.number == GO, board.size.width);
    let mut line = MainLine::new(&board, most_moves);
    let stated = stated_handicap(&document, &board);
    for cell in stated.map_or(Ok(Vec::new()), |count| implied_stones(&document, width, count))? {
        line.edit(cell, Some(Side::First))?;
    }
    line.follow(&document)?;
    let (mut setup, sequels) = line.sequence.finish();
    let foul = (board.number == GOMOKU && sequels.is_empty())
        .then(|| trial::take_foul(games, &game, &mut setup))
        .flatten();
    let komi = if is_go { terms::komi(&document)? } else { None };
    let spelled = Stated {
        komi: komi.map(|it| it.to_string()),
        rules: document.value("RU").filter(|_| is_go),
        result: terms::result_in_points(&document, komi),
    };
    // Other programs may not know a server's own units, so the file is saved again in points.
    for (name, value) in [("KM", &spelled.komi), ("RE", &spelled.result)] {
        value.iter().for_each(|it| document.set(name, it));
    }
    let ruleset = Ruleset::from_name(&rules).filter(|_| is_go).map(|it| it.name().into());
    let mut rules = RuleOptions { komi: spelled.komi.clone(), ruleset, ..RuleOptions::default() };
    // Other programs do not say that the swap is allowed. They just play it.
    if line.has_swapped && board.game.options.iter().any(|it| it.name == "Swap") {
        rules.read_own("Swap=true")?;
    }
    rules.read_own(
        &document.value(OPTIONS).filter(|_| !board.game.options.is_empty()).unwrap_or_default(),
    )?;
    let result = spelled.result.as_deref().and_then(terms::read_result);
    Ok(Record {
        game,
        rules,
        handicap: stated
            .map_or(line.opening_run.filter(|&it| is_go && it > 1).unwrap_or(0), u32::from),
        players: ["PB", "PW"].map(|name| document.value(name)),
        human: None,
        result: result.or_else(|| terms::result_by_move(&document)).or(foul),
        stated: spelled,
        setup,
        sequels,
        source: Source::Sgf(document),
    })
}

/// The name of the game, by `GM`, `SZ` and the `rules` of `RU`.
fn game_name(
    document: &Document,
    rules: &str,
    games: &Registry,
    usual: Option<&str>,
) -> Result<String> {
    let text = document.value("GM").unwrap_or(GO.to_string());
    let number = text.parse().ok();
    let mut candidates = Vec::from_iter(
        games.descriptions().filter(|it| it.sgf_game.is_some() && it.sgf_game == number),
    );
    candidates.sort_by_key(|it| usual.and_then(|name| name.split(':').next()) != Some(&it.family));
    // Programs write `Free`, `free-style` and so on, so the first four letters decide.
    let is_named = |game: &&&Description| {
        let start = |name: &String| String::from_iter(name.to_lowercase().chars().take(4));
        game.sgf_rules.as_ref().is_some_and(|name| rules.contains(&start(name)))
    };
    let game = candidates
        .iter()
        .find(is_named)
        .or(candidates.iter().min_by_key(|it| it.sgf_rules.is_some()))
        .with_context(|| format!("its GM is {}, and no game here has that number", quote(&text)))?;

    if let Some(name) = document.value(GAME).filter(|it| it.split(':').next() == Some(&game.family))
    {
        return Ok(name);
    }
    let Some(text) = document.value("SZ") else { return Ok(game.family.clone()) };
    ensure!(document.values("SZ").all(|it| it == text), "it has two sizes");
    let sides = <[&str; 2]>::from(text.split_once(':').unwrap_or((&text, &text)));
    let [Ok(width), Ok(height)] = sides.map(|it| it.trim().parse()) else {
        bail!("SZ has the value {}", quote(&text))
    };
    Ok(sized_name(games, &game.family, Size { width, height }))
}

/// The number of handicap stones that a game of Go says it has.
pub fn stated_handicap(document: &Document, board: &Board) -> Option<u16> {
    document.value("HA").and_then(|it| it.parse().ok()).filter(|&it| board.number == GO && it > 1)
}

/// The side that a value of `PL` names.
pub fn player(text: &str) -> Result<Side> {
    match &*text.to_lowercase() {
        "b" | "1" | "black" => Ok(Side::First),
        "w" | "2" | "white" => Ok(Side::Second),
        _ => bail!("PL has the value {}", quote(text)),
    }
}

/// The handicap stones of a game that has White begin on a board with none.
pub fn implied_stones(document: &Document, size: u8, count: u16) -> Result<Vec<Cell>> {
    let first = document.nodes.iter().flat_map(|node| node.moves()).next().map(|it| it.0);
    if document.value("AB").is_some() || first == Some(Side::First) {
        return Ok(Vec::new());
    }
    let stones = handicap_stones(size, count.into(), false)
        .with_context(|| format!("it does not say where its {count} handicap stones are"))?;
    // Until 2018, Fox put the fifth and sixth at the top and the bottom.
    let is_turned =
        matches!(count, 6 | 7) && document.value("DT").is_some_and(|date| *date < *"2018");
    Ok(stones
        .into_iter()
        .map(|Cell { x, y }| if is_turned { Cell { x: y, y: x } } else { Cell { x, y } })
        .collect())
}

/// The stones and moves, as they are read.
struct MainLine<'a> {
    board: &'a Board,
    sequence: Sequence,
    moves: usize,
    most_moves: usize,
    edits: usize,
    /// Black's stones before White's first move. `None` if White's are set up too.
    opening_run: Option<u32>,
    has_white_moved: bool,
    has_swapped: bool,
}

impl<'a> MainLine<'a> {
    fn new(board: &'a Board, most_moves: usize) -> Self {
        let sequence = Sequence::new(board.size);
        Self {
            board,
            sequence,
            moves: 0,
            most_moves,
            edits: 0,
            opening_run: Some(0),
            has_white_moved: false,
            has_swapped: false,
        }
    }

    fn follow(&mut self, document: &Document) -> Result<()> {
        for node in &document.nodes {
            // A node's properties are in no order, but its move comes after all else.
            for (name, stone) in
                [("AE", None), ("AB", Some(Side::First)), ("AW", Some(Side::Second))]
            {
                for text in node.values(name).filter(|it| !it.is_empty()) {
                    self.board
                        .cells(name, text)?
                        .into_iter()
                        .try_for_each(|cell| self.edit(cell, stone))?;
                }
            }
            for text in node.values("PL") {
                self.sequence.give_turn(player(text)?);
            }
            for (side, text) in node.moves() {
                if self.moves == self.most_moves {
                    self.sequence.give_turn(side);
                    return Ok(());
                }
                self.play(side, text).with_context(|| format!("move {}", self.moves))?;
            }
        }
        Ok(())
    }

    fn edit(&mut self, cell: Cell, stone: Option<Side>) -> Result<()> {
        self.edits += 1;
        ensure!(self.edits <= MOST_EDITS, "it sets up over {MOST_EDITS} stones");
        self.sequence.edit(cell, stone);
        if !self.has_white_moved {
            self.opening_run =
                self.opening_run.filter(|_| stone == Some(Side::First)).map(|it| it + 1);
        }
        if self.moves == 0 {
            // White moves after a handicap, and Black in a problem.
            self.sequence.give_turn(if self.opening_run.is_some() {
                Side::Second
            } else {
                Side::First
            });
        }
        Ok(())
    }

    fn play(&mut self, side: Side, text: &str) -> Result<()> {
        self.moves += 1;
        let name = self.board.read_move(side, text)?;
        // Records of Othello leave out the passes, which are all forced.
        if self.board.number == OTHELLO && self.moves > 1 && side != self.sequence.side_to_move() {
            self.sequence.play(!side, "pass".into());
        }
        self.has_swapped |= self.board.number == HEX && name == SWAP;
        self.has_white_moved |= side == Side::Second;
        if !self.has_white_moved && name != "pass" {
            self.opening_run = self.opening_run.map(|it| it + 1);
        }
        self.sequence.play(side, name);
        Ok(())
    }
}
