//! Go as text. A move is a GTP vertex, whose letters skip I, or `pass`.

use anyhow::{Context, Result, bail, ensure};

use super::board::{Content, NOWHERE, POINTS, Point, stone_hash};
use super::{Go, PASS, Ruleset};
use crate::game::grid::{Cell, Size, Stones};
use crate::game::{Error, ErrorKind, Move, Notation, Rules, Side, quote};

impl Go {
    pub(super) fn size(&self) -> Size {
        Size { width: self.board.size as u8, height: self.board.size as u8 }
    }

    fn point(&self, cell: Cell) -> Point {
        self.board.point(cell.x.into(), cell.y.into())
    }

    pub(super) fn layout(&self) -> Stones {
        let owner = |cell| {
            Side::BOTH.into_iter().find(|&side| self.board.at(self.point(cell)) == side.into())
        };
        Stones::new(self.size(), self.now.side, owner)
    }

    fn read_empty_point(&self, text: &str) -> Result<Point, Error> {
        let cell = Cell::from_gtp(text).ok_or_else(|| {
            Error::new(ErrorKind::Unreadable, "expected a point, such as D4, or pass")
        })?;
        if cell.x.max(cell.y) >= self.size().width {
            return Err(self.size().off_board());
        }
        if self.board.at(self.point(cell)) != Content::Empty {
            return Err(Error::new(
                ErrorKind::Occupied,
                format!("{} is occupied", cell.gtp_name()),
            ));
        }
        Ok(self.point(cell))
    }
}

impl Go {
    /// Reads a FEN. After the side to move may come a ko point, or `pass` for each pass just played. Last may
    /// come Black's lead in prisoners, with its sign.
    pub(super) fn with_fen(&self, fen: &str) -> Result<Self> {
        let mut fields: Vec<&str> = fen.split_whitespace().collect();
        let signed = fields.iter().skip(2).next_back().filter(|it| it.starts_with(['+', '-']));
        let prisoners =
            signed.and_then(|it| it.parse::<i16>().ok()).filter(|it| it.unsigned_abs() < 10_000);
        fields.truncate(fields.len() - usize::from(prisoners.is_some()));
        let (plain, extras) = fields.split_at(fields.len().min(2));
        let layout = Stones::read(&plain.join(" "), self.size())?;
        let mut game =
            Self { komi: self.komi, ruleset: self.ruleset, ..Self::new(self.board.size.into())? };
        game.now.side = layout.side;
        for (cell, side) in layout.placed() {
            let point = game.point(cell);
            let breathes = game.board.allows(side, point) && game.board.captures(side, point) == 0;
            ensure!(breathes, "a chain at or beside {} has no liberty", cell.gtp_name());
            game.board.play(side, point, |_| {});
            game.now.stones_hash ^= stone_hash(side, point);
        }
        let lead = prisoners.unwrap_or(0);
        game.now.placed = [(Side::First, -lead), (Side::Second, lead)]
            .map(|(side, lost)| game.stones(side) as i16 + lost.max(0));
        match extras {
            _ if extras.len() <= 2
                && extras.iter().all(|field| field.eq_ignore_ascii_case("pass")) =>
            {
                game.now.passes = extras.len() as u8;
            }
            [ko] => {
                let point = game
                    .read_empty_point(ko)
                    .with_context(|| format!("the ko is {}", quote(ko)))?;
                let is_ko = game.board.count(game.board.beside(point), Content::Empty) == 0
                    && game.board.captures(layout.side, point) == 1;
                ensure!(is_ko, "there is no ko on {ko}");
                game.board.ko = point;
            }
            _ => bail!("unexpected {} after the side to move", quote(&extras.join(" "))),
        }
        Ok(game)
    }

    pub(super) fn write_fen(&self) -> String {
        let ko = Some(self.board.ko).filter(|&ko| ko != PASS);
        let extras = ko.into_iter().chain(std::iter::repeat_n(PASS, self.now.passes.min(2).into()));
        let fen =
            extras.fold(self.layout().fen(), |fen, mv| format!("{fen} {}", self.move_name(mv)));
        match self.board.stone_lead - self.now.placed[0] + self.now.placed[1] {
            lead if lead != 0 && self.ruleset == Ruleset::Japanese => format!("{fen} {lead:+}"),
            _ => fen,
        }
    }

    pub(super) fn cell_of(&self, mv: Move) -> Option<Cell> {
        let (x, y) = (mv != PASS).then(|| self.board.coordinates(mv))?;
        Some(Cell { x: x as u8, y: y as u8 })
    }
}

impl Notation for Go {
    /// Faster than listing the moves. It skips the superko check, which does no harm here.
    fn can_replay(&self, mv @ point: Move) -> bool {
        let is_empty = usize::from(point) < POINTS && self.board.at(point) == Content::Empty;
        self.has_moves() && (mv == PASS || (is_empty && self.board.allows(self.now.side, point)))
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let mv = self.read_imposed_move(text)?;
        let repeats = mv != PASS
            && match self.board.allows(self.now.side, mv) {
                true => self.repeats(mv),
                false => {
                    let mut next = self.clone();
                    next.play(mv);
                    self.past.contains(&next.now.stones_hash)
                }
            };
        if repeats {
            Err(Error::new(ErrorKind::Superko, "that repeats an earlier position"))
        } else {
            Ok(mv)
        }
    }

    /// A client that knows only simple ko may repeat a position.
    fn read_imposed_move(&self, text: &str) -> Result<Move, Error> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(PASS);
        }
        let (point, board, side) = (self.read_empty_point(text)?, &self.board, self.now.side);
        let joins_chain = board.count(board.beside(point), side.into()) > 0;
        if point == board.ko {
            Err(Error::new(ErrorKind::Ko, "the ko cannot be retaken at once"))
        } else if board.allows(side, point) || self.ruleset.allows_suicide() && joins_chain {
            Ok(point)
        } else {
            Err(Error::new(ErrorKind::Suicide, "that is suicide"))
        }
    }

    fn with_turn(&self, side: Side) -> Option<Self> {
        let mut game = (side != self.now.side || self.now.passes > 1).then(|| self.clone())?;
        if side != self.now.side {
            (game.board.ko, game.now.passes, game.now.last) = (NOWHERE, 0, Default::default());
        }
        (game.now.side, game.now.passes) = (side, game.now.passes.min(1));
        Some(game)
    }
}
