//! The file that `--output` names.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::chart;
use crate::app::cli::{warn, wrong_call};
use crate::engine::Registry;
use crate::platform::files;
use crate::platform::files::Draft;
use crate::records::{Format, Reader, Record};
use crate::review::{Review, notes};

/// A picture has to be whole before it is written, so it has a limit.
const MOST_CHARTS: usize = 100;

pub struct Output {
    path: PathBuf,
    registry: Registry,
    /// `None` for a picture.
    format: Option<Format>,
    /// It is given up at the first failure to write.
    draft: Option<Draft>,
    charts: Vec<String>,
    games: usize,
    /// A hash of each game that has been written, without its review.
    written: HashSet<u64>,
    hasher: RandomState,
}

impl Output {
    pub fn new(path: &Path, input: &Path, registry: &Registry) -> Result<Self> {
        let format = Format::of_path(path);
        if format.is_none() && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) {
            return Err(wrong_call("the name of the output must end in .pgn, .pdn, .sgf or .svg"));
        }
        // Games that cannot be read, or that an interrupt comes before, would be lost.
        let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        if path.canonicalize().is_ok_and(|path| input.canonicalize().is_ok_and(|it| it == path)) {
            return Err(wrong_call("the output must be another file than the input"));
        }
        let draft =
            Some(Draft::new(path).with_context(|| format!("cannot write {}", path.display()))?);
        Ok(Self {
            path: path.into(),
            registry: registry.clone(),
            format,
            draft,
            charts: Vec::new(),
            games: 0,
            written: HashSet::new(),
            hasher: RandomState::new(),
        })
    }

    pub fn add(&mut self, review: &Review) -> Result<()> {
        if let Some(format) = self.format {
            self.write(&review.game.record.write(
                &self.registry,
                format,
                &[],
                &notes::notes(review),
            )?)?;
            self.written.insert(self.hash(&review.game.record, format)?);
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

    fn hash(&self, record: &Record, format: Format) -> Result<u64> {
        Ok(self.hasher.hash_one(record.write(&self.registry, format, &[], &[])?))
    }

    /// Whether overwriting the file would lose something. An earlier chart may go, and so may an
    /// earlier review of the same games.
    fn has_other_work(&self) -> bool {
        if !files::is_filled(&self.path) {
            return false;
        }
        let Some(format) = self.format else {
            return !std::fs::read_to_string(&self.path).is_ok_and(|it| chart::is_chart(&it));
        };
        let is_written = |record: Result<Record>| {
            let mut record = record.ok()?;
            record.remove_notes(&self.registry, notes::recognise);
            self.written.get(&self.hash(&record, format).ok()?)
        };
        !Reader::open(&self.path, &self.registry).is_ok_and(|reader| {
            reader.format() == Some(format) && reader.records().all(|it| is_written(it).is_some())
        })
    }

    /// With no game to show, the file stays as it was.
    pub fn finish(mut self) -> Result<()> {
        if self.format.is_none() {
            self.write(&chart::render(&self.charts))?;
        }
        let Some(draft) = self.draft.take().filter(|_| self.games > 0) else { return Ok(()) };
        let name = self.path.display();
        if self.has_other_work() {
            let copy =
                keep_copy(&self.path).with_context(|| format!("cannot keep the old {name}"))?;
            warn(&anyhow!("{name} held other work, so it is kept as {}", copy.display()));
        }
        draft.commit().with_context(|| format!("cannot write {name}"))
    }
}

/// Copies a file to the first free name such as `games.old1.pgn`.
fn keep_copy(path: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| path.with_extension(format!("old{number}.{extension}")));
    let copy = names.find(|it| !it.exists()).expect("there is no end of names");
    std::fs::copy(path, &copy)?;
    Ok(copy)
}
