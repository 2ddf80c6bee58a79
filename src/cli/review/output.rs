//! The file that `--output` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::verdict::Review;
use super::{chart, report};
use crate::cli::wrong_call;
use crate::files::Draft;
use crate::records::Format;

/// A picture has to be whole before it is written, so it has a limit.
const MOST_CHARTS: usize = 100;

pub struct Output {
    path: PathBuf,
    /// `None` for a picture.
    format: Option<Format>,
    /// It is given up at the first failure to write.
    draft: Option<Draft>,
    charts: Vec<String>,
    games: usize,
}

impl Output {
    pub fn new(path: &Path, input: &Path) -> Result<Self> {
        let format = Format::of_path(path);
        if format.is_none() && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) {
            return Err(wrong_call("the name of the output must end in .pgn, .sgf or .svg"));
        }
        // Games that cannot be read, or that an interrupt comes before, would be lost.
        if path.canonicalize().is_ok_and(|path| input.canonicalize().is_ok_and(|it| it == path)) {
            return Err(wrong_call("the output must be another file than the input"));
        }
        let draft =
            Some(Draft::new(path).with_context(|| format!("cannot write {}", path.display()))?);
        Ok(Self { path: path.into(), format, draft, charts: Vec::new(), games: 0 })
    }

    pub fn add(&mut self, review: &Review) -> Result<()> {
        if let Some(format) = self.format {
            self.write(&review.game.record.write(format, &[], &report::notes(review))?)?;
        } else if self.games < MOST_CHARTS {
            self.charts.push(chart::panel(review));
        }
        self.games += 1;
        let is_one_too_many = self.format.is_none() && self.games == MOST_CHARTS + 1;
        ensure!(!is_one_too_many, "only the first {MOST_CHARTS} games are drawn");
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let result = self.draft.as_mut().map_or(Ok(()), |draft| draft.add(text.as_bytes()));
        self.draft.take_if(|_| result.is_err());
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// With no game to show, the file stays as it was.
    pub fn finish(mut self) -> Result<()> {
        if self.format.is_none() {
            self.write(&chart::render(&self.charts))?;
        }
        let draft = self.draft.filter(|_| self.games > 0);
        draft
            .map_or(Ok(()), Draft::commit)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
