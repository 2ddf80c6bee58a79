//! Between PGN's tokens and a tree.

use anyhow::{Result, bail, ensure};

use super::read::has_black_first;
use super::remarks::{read_notes, write_notes};
use super::syntax::{NULL_MOVES, Token};
use super::{Document, FIRST_PLAYER, OPTIONS, draughts};
use crate::engine::Registry;
use crate::game::{BoardView, quote};
use crate::records::tree::{Action, NodeId, Original, ROOT, Tree};
use crate::records::{Format, Manner, Record, Source};

/// The tags that say what the game is, and how it ended.
const FIXED_TAGS: [&str; 10] = [
    "FEN",
    "SetUp",
    "Variant",
    "Komi",
    "Rules",
    "Handicap",
    "Result",
    FIRST_PLAYER,
    OPTIONS,
    draughts::GAME_TYPE,
];
/// PGN has no variation without a move before it. So lines from a game with no moves are written as
/// the game, after this comment.
const UNPLAYED: &str = "[%unplayed]";
const TERMINATION: &str = "Termination";
/// A `Termination` with such a word has this meaning. The last is how Plyad writes it.
const MANNERS: [(Manner, &str, &str); 3] = [
    (Manner::Time, "time", "time forfeit"),
    (Manner::Resignation, "resign", "resignation"),
    (Manner::Forfeit, "infraction", "rules infraction"),
];

pub fn is_free_tag(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        && !FIXED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Makes the tags say how the game ended. `Result` is filled in when it is written.
pub fn tag_result(tree: &mut Tree) {
    let manner = MANNERS.iter().find(|it| tree.result.is_some_and(|result| result.1 == it.0));
    tree.put_tag("Result", "");
    tree.put_tag(TERMINATION, manner.map_or("", |it| it.2));
}

fn board_of(games: &Registry, game: &str) -> Result<Option<BoardView>> {
    Ok(games.look_up(game)?.0.board())
}

pub fn to_tree(record: Record, games: &Registry) -> Result<Tree> {
    let Source::Pgn(document) = record.source.clone() else { bail!("it is not from PGN") };
    let (board, has_null_moves) = (board_of(games, &record.game)?, record.game == "chess");
    let is_black_first = has_black_first(&document, games, &record.game);
    let names = if is_black_first { ["Black", "White"] } else { ["White", "Black"] };
    let mut tree = Tree::bare(record, Format::Pgn, names);
    let cause = document.tag(TERMINATION).unwrap_or_default().to_lowercase();
    if let (Some(result), Some(found)) =
        (&mut tree.result, MANNERS.iter().find(|it| cause.contains(it.1)))
    {
        result.1 = found.0;
    }
    tree.tags = document.tags;

    // The last node of this line, and whether the line has had a move. Then the same for those around it.
    let (mut line, mut outer) = ((ROOT, false), Vec::new());
    let (mut remarks, mut lead_in) = (vec![[Vec::new(), Vec::new()]], Vec::new());
    let mut is_unplayed = false;
    for token in document.tokens {
        match token {
            Token::Comment(text) if line.0 == ROOT && text.trim() == UNPLAYED => is_unplayed = true,
            Token::Move(name) => {
                let is_null = has_null_moves && name == NULL_MOVES[0];
                let id = tree.add(
                    line.0,
                    vec![if is_null { Action::Null } else { Action::Move(None, name) }],
                );
                if line.1 || outer.is_empty() {
                    tree[line.0].children.rotate_right(1);
                }
                remarks.push([std::mem::take(&mut lead_in), Vec::new()]);
                line = (id, true);
            }
            Token::Open => {
                outer.push(line);
                line = (if line.1 { tree[line.0].parent } else { line.0 }, false);
            }
            Token::Close => {
                line = outer.pop().unwrap_or(line);
                remarks[line.0][1].append(&mut lead_in);
            }
            _ if line.1 || outer.is_empty() => remarks[line.0][1].push(token),
            _ => lead_in.push(token),
        }
    }
    tree.end = if is_unplayed { ROOT } else { line.0 };
    for (id, remarks) in remarks.into_iter().enumerate() {
        (tree[id].notes, tree[id].original) =
            (read_notes(&remarks, board.as_ref()), Original::Pgn(remarks));
    }
    adopt_sequel(&mut tree);
    Ok(tree)
}

/// PGN has no variation after the last move, so the habit is to repeat that move as the first of one.
fn adopt_sequel(tree: &mut Tree) {
    let (end, parent) = (tree.end, tree[tree.end].parent);
    let is_repeat = |&&id: &&NodeId| {
        end != ROOT
            && id != end
            && tree[id].actions == tree[end].actions
            && !tree[id].children.is_empty()
            && tree[id].original == Original::Pgn(Default::default())
    };
    if let Some(&repeat) = tree[parent].children.iter().find(is_repeat) {
        tree.delete(repeat);
        for child in tree[repeat].children.clone() {
            tree[child].parent = end;
            tree[end].children.push(child);
        }
    }
}

/// What is still to be written.
enum Part {
    Token(Token),
    Node(NodeId),
    /// A node's move alone.
    Repeat(NodeId),
    /// The lines that follow a node.
    Children(NodeId),
}

/// The tree, with the tags of `header` if it has none of PGN's own.
pub fn from_tree(tree: &Tree, header: &Document, games: &Registry) -> Result<Document> {
    let board = board_of(games, &tree.record.game)?;
    let variation = |first, id| {
        [Part::Token(Token::Open), first, Part::Children(id), Part::Token(Token::Close)]
    };
    let variations =
        |ids: &[NodeId]| Vec::from_iter(ids.iter().flat_map(|&id| variation(Part::Node(id), id)));
    // The part on top comes next, so no depth of nesting needs a deep stack.
    let mut parts = vec![Part::Children(ROOT)];
    if tree.end == ROOT && !tree[ROOT].children.is_empty() {
        parts.push(Part::Token(Token::Comment(UNPLAYED.into())));
    }
    parts.push(Part::Node(ROOT));
    let mut tokens = Vec::new();
    while let Some(part) = parts.pop() {
        match part {
            Part::Token(token) => tokens.push(token),
            Part::Repeat(id) => tokens.extend(moves_of(tree, id)?),
            Part::Node(id) => {
                let [before, after] = write_notes(&tree[id], board.as_ref());
                tokens.extend([before, moves_of(tree, id)?, after].concat());
            }
            Part::Children(id) => {
                let Some((&first, others)) = tree[id].children.split_first() else { continue };
                let mut next =
                    Vec::from_iter([Part::Node(first)].into_iter().chain(variations(others)));
                match (first == tree.end, tree[first].children.is_empty()) {
                    (true, false) => next.extend(variation(Part::Repeat(first), first)),
                    _ => next.push(Part::Children(first)),
                }
                parts.extend(next.into_iter().rev());
            }
        }
    }
    let is_own = tree.format == Format::Pgn;
    let tags = if is_own { tree.tags.clone() } else { header.tags.clone() };
    let result = header.result.clone().filter(|_| !is_own || tree.tag("Result").is_some());
    Ok(Document { tags, tokens, result })
}

fn moves_of(tree: &Tree, id: NodeId) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    for action in &tree[id].actions {
        match action {
            Action::Null => tokens.push(Token::Move(NULL_MOVES[0].into())),
            Action::Move(side, name) => {
                let token = Token::Move(name.clone());
                let is_read = matches!(tree[id].original, Original::Pgn(_));
                let reads_back =
                    || Document::parse(name).is_ok_and(|it| it.0.tokens == [token.clone()]);
                ensure!(is_read || reads_back(), "PGN cannot hold a move called {}", quote(name));
                let mut earlier = tree
                    .format
                    .eq(&Format::Sgf)
                    .then(|| tree[tree[id].parent].last_move())
                    .flatten();
                ensure!(
                    id == ROOT || earlier.take_if(|it| it.0 == *side).is_none(),
                    "only SGF can hold a move out of turn"
                );
                tokens.push(token);
            }
            // The header has the first position.
            _ if id == ROOT => {}
            _ => bail!("only SGF can hold a game with edits"),
        }
    }
    Ok(tokens)
}
