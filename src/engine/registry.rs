//! The games by name, each with its description. The engine constructs a game nowhere else.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, bail};
use nom::character::complete::{one_of, u32};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use super::position::{Position, start};
use crate::game::{Description, Error, ErrorKind, Look, RecordFormat, Rules, Style, quote};
use crate::games::othello::Othello;
use crate::games::{Chess, Connect4, Go, Gomoku, Mnk, Tree};
use crate::network::Network;

/// The game that the engine starts on.
pub const DEFAULT_GAME: &str = "chess";

/// A game's start, given what follows its colon. `None` is for sizes of the wrong form.
type Start = Result<Option<Arc<dyn Position>>>;

type Starter = dyn Fn(Option<&str>) -> Start + Send + Sync;

/// A network in the binary. It is read when a search first asks for it.
type BuiltIn = LazyLock<Arc<Network>>;

macro_rules! embedded {
    ($($path:expr),*) => {
        [$(LazyLock::new(|| {
            let file = include_bytes!($path);
            Arc::new(Network::from_bytes(file).expect("the built-in networks are whole"))
        })),*]
    };
}

static CHESS: [BuiltIn; 1] = embedded![env!("CHESS_NETWORK")];
static CONNECT4: [BuiltIn; 2] =
    embedded!["../../networks/connect4.safetensors", "../../networks/connect4-9x7.safetensors"];
static GO: [BuiltIn; 1] = embedded!["../../networks/go.safetensors"];
static GOMOKU: [BuiltIn; 1] = embedded!["../../networks/gomoku.safetensors"];
static OTHELLO: [BuiltIn; 2] =
    embedded!["../../networks/othello.safetensors", "../../networks/othello6.safetensors"];

pub fn open_book(_path: &std::path::Path) -> Result<crate::search::Resource> {
    #[cfg(feature = "cli")]
    return Ok(crate::search::Resource::of_book(crate::games::chess::Polyglot::open(_path)?));
    #[cfg(not(feature = "cli"))]
    bail!("this build reads no books")
}

pub fn open_tablebase(_path: &std::path::Path) -> Result<crate::search::Resource> {
    #[cfg(feature = "cli")]
    return Ok(crate::search::Resource::of_tablebase(crate::games::chess::Syzygy::open(_path)?));
    #[cfg(not(feature = "cli"))]
    bail!("this build reads no tables")
}

/// A game, at all its sizes.
#[derive(Clone)]
struct Family {
    description: Description,
    start: Arc<Starter>,
    /// Its built-in networks. Each is for the sizes that it fits.
    networks: &'static [BuiltIn],
}

impl Family {
    fn with(self, networks: &'static [BuiltIn]) -> Self {
        Self { networks, ..self }
    }
}

/// A description from the game's `form`, its usual sizes and its sides.
fn describe(form: &str, sizes: &[&str], look: Look, sides: [&str; 2]) -> Description {
    Description {
        family: form.split([':', '[']).next().unwrap_or_default().into(),
        form: form.into(),
        sizes: sizes.iter().map(|&size| size.into()).collect(),
        look,
        sides: sides.map(Into::into),
        ..Description::default()
    }
}

/// A game whose name may end in sizes.
fn family(
    description: Description,
    start: impl Fn(&[u32]) -> Start + Send + Sync + 'static,
) -> Family {
    let start = move |text: Option<&str>| match text.map(sizes) {
        None => start(&[]),
        Some(sizes) => sizes.map_or(Ok(None), |(_, sizes)| start(&sizes)),
    };
    Family { description, start: Arc::new(start), networks: &[] }
}

fn typed_tree() -> Family {
    let start = |text: Option<&str>| Ok(Some(start(Tree::new(text.unwrap_or(""))?)));
    let description = describe("tree:TREE", &[], Look::Tree, ["MAX", "MIN"]);
    Family { description, start: Arc::new(start), networks: &[] }
}

fn chess() -> Family {
    let description = Description {
        rule_options: vec!["UCI_Chess960".into()],
        record: RecordFormat::Pgn,
        variant: Some("chess".into()),
        ..describe("chess", &[], Look::Pieces, ["White", "Black"])
    };
    family(description, |sizes| Ok(sizes.is_empty().then(|| start(Chess::new())))).with(&CHESS)
}

fn built_in() -> Vec<Family> {
    const STONES: [&str; 2] = ["Black", "White"];
    let gomoku = |name: &str, is_exact: bool| {
        let description = Description {
            variant: Some(name.into()),
            pbrain_rule: Some(is_exact.into()),
            ..describe(&format!("{name}[:N]"), &["15", "20"], Look::Stones, STONES)
        };
        family(description, move |sizes| {
            Ok(match *sizes {
                [] => Some(start(Gomoku::new(15, 15, is_exact)?)),
                [width @ height] | [width, height] => {
                    Some(start(Gomoku::new(width, height, is_exact)?))
                }
                _ => None,
            })
        })
        .with(&GOMOKU)
    };
    vec![
        chess(),
        family(
            Description {
                variant: Some("tictactoe".into()),
                ..describe("tictactoe", &[], Look::Marks, ["X", "O"])
            },
            |sizes| Ok(sizes.is_empty().then_some(start(Mnk::new(3, 3, 3)?))),
        ),
        family(describe("mnk:WxHxK", &["5x5x4", "7x7x5"], Look::Marks, ["X", "O"]), |sizes| {
            Ok(match *sizes {
                // Five in a row on a board too large to solve is gomoku, which knows it better.
                [width @ 9..=20, height @ 9..=20, 5] => {
                    Some(start(Gomoku::new(width, height, false)?))
                }
                [width, height, k] => Some(start(Mnk::new(width, height, k)?)),
                _ => None,
            })
        })
        .with(&GOMOKU),
        family(
            Description {
                aliases: vec!["cfour".into()],
                variant: Some("cfour".into()),
                ..describe("connect4[:WxH]", &["7x6", "8x7", "9x7"], Look::Drops, ["Red", "Yellow"])
            },
            |sizes| {
                Ok(match *sizes {
                    [] => Some(start(Connect4::<u64>::new(7, 6)?)),
                    [width @ ..8, height] => Some(start(Connect4::<u64>::new(width, height)?)),
                    [width, height] => Some(start(Connect4::<u128>::new(width, height)?)),
                    _ => None,
                })
            },
        )
        .with(&CONNECT4),
        gomoku("gomoku", true),
        gomoku("gomokufreestyle", false),
        family(
            Description {
                rule_options: vec!["Komi".into(), "Rules".into()],
                record: RecordFormat::Sgf,
                gtp: Some("Go".into()),
                ..describe("go[:N]", &["19", "13", "9"], Look::Stones, STONES)
            },
            |sizes| one_size(sizes, 19).map(|size| Ok(start(Go::new(size)?))).transpose(),
        )
        .with(&GO),
        family(
            Description {
                aliases: vec!["reversi".into()],
                gtp: Some("Othello".into()),
                ..describe("othello[:N]", &["8", "6", "4"], Look::Discs, STONES)
            },
            |sizes| {
                one_size(sizes, 8)
                    .map(|size| Ok(start(Othello::new(size).map_err(anyhow::Error::msg)?)))
                    .transpose()
            },
        )
        .with(&OTHELLO),
        typed_tree(),
    ]
}

/// The size of a square board.
fn one_size(sizes: &[u32], usual: u32) -> Option<u32> {
    (sizes.len() < 2).then(|| sizes.first().copied().unwrap_or(usual))
}

fn sizes(text: &str) -> IResult<&str, Vec<u32>> {
    all_consuming(separated_list1(one_of("x"), u32)).parse(text)
}

/// The games that a library user has added, and after them the built-in ones.
#[derive(Clone)]
pub struct Registry(Vec<Family>);

impl Default for Registry {
    fn default() -> Self {
        Self(built_in())
    }
}

impl Registry {
    /// Unit tests make do with one game, as each takes long to compile.
    #[cfg(test)]
    pub fn of_chess() -> Self {
        Self(vec![chess()])
    }

    /// Adds a game. It hides any other of that name.
    pub fn add(&mut self, name: &str, rules: impl Rules) {
        let name = name.to_ascii_lowercase();
        let description = Description {
            family: name.clone(),
            ..describe(&name, &[], Look::Plain, ["First", "Second"])
        };
        let position = start(rules);
        self.0.insert(
            0,
            family(description, move |sizes| Ok(sizes.is_empty().then(|| position.clone()))),
        );
    }

    /// Every game, without what depends on its size.
    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.0.iter().map(|family| &family.description)
    }

    /// The start of the game called `name`, such as `connect4:8x7`, and its description.
    pub fn look_up(&self, name: &str) -> Result<(Arc<dyn Position>, Description)> {
        let found = self.find(&name.to_ascii_lowercase());
        Ok(found.map_err(|cause| {
            Error::new(ErrorKind::BadGame, format!("bad game {}", quote(name))).because(cause)
        })?)
    }

    /// The built-in networks of the game that `description` is of, which suit `position`.
    pub fn networks(
        &self,
        description: &Description,
        position: &dyn Position,
    ) -> impl Iterator<Item = Arc<Network>> {
        let family = self.0.iter().find(|it| it.description.family == description.family);
        let networks = family.into_iter().flat_map(|it| it.networks).map(|it| Arc::clone(it));
        networks.filter(|it| position.learning().check(it).is_ok())
    }

    /// A game's `name` without aliases: its family, and its size as typed unless that is the usual one.
    pub fn canonical(&self, name: &str) -> String {
        let Ok((_, Description { family, board, .. })) = self.find(name) else {
            return name.into();
        };
        let is_usual = self.find(&family).is_ok_and(|(_, usual)| usual.board == board);
        family + name.find(':').filter(|_| !is_usual).map_or("", |colon| &name[colon..])
    }

    /// Whether two names stand for one game, as `gomoku:9` and `gomoku:9x9` do.
    pub fn is_same(&self, first: &str, second: &str) -> bool {
        let start = |name| {
            self.find(name)
                .ok()
                .map(|(start, it)| (it.family, it.board, start.fen(Style::default())))
        };
        start(first).is_some_and(|it| Some(it) == start(second))
    }

    fn find(&self, name: &str) -> Result<(Arc<dyn Position>, Description)> {
        for Family { description, start, .. } in &self.0 {
            let mut names = description.aliases.iter().chain([&description.family]);
            let read = |own: &String| match name.strip_prefix(own.as_str())? {
                "" => Some(None),
                rest => rest.strip_prefix(':').map(Some),
            };
            if let Some(position) = names.find_map(read).map_or(Ok(None), &**start)? {
                let picture = position.picture();
                let description = Description {
                    board: picture.as_ref().map(|it| [it.columns.len() as u8, it.height() as u8]),
                    rows_from_top: picture.is_some_and(|it| it.rows_from_top),
                    has_margin: position.margin().is_some(),
                    ..description.clone()
                };
                return Ok((position, description));
            }
        }
        let forms: Vec<&str> = self.descriptions().map(|it| it.form.as_str()).collect();
        let (last, others) = forms.split_last().ok_or_else(|| anyhow!("there is no game"))?;
        bail!("expected {} or {last}", others.join(", "))
    }
}
