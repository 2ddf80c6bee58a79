//! The network that `--output` names, and the files beside it. None of a user's is overwritten.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::curve;
use super::self_play::Evaluation;
use super::start::load;
use crate::engine::Engine;
use crate::game::checksum;
use crate::network::Network;
use crate::platform::files;
use crate::platform::files::Claim;
use crate::search::Algorithm;

/// The output file. No other trainer can open it while this exists.
pub struct Output {
    pub path: PathBuf,
    /// What the file holds, unless it is missing or empty.
    pub network: Evaluation,
    /// The checksum of the file, as it was read or last written.
    pub(super) checksum: Option<u64>,
    _claim: Option<Claim>,
}

/// The contents of the file at `path`, unless it is missing, empty or a device.
fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = files::is_filled(path).then(|| fs::read(path)).transpose();
    bytes.with_context(|| format!("cannot read {}", path.display()))
}

fn checksum_of(path: &Path) -> Result<Option<u64>> {
    Ok(contents(path)?.map(|bytes| checksum([&bytes[..]])))
}

/// Writes `bytes` to the first of `PATH.KIND-1`, `PATH.KIND-2` and so on that is not taken.
pub(super) fn keep_beside(path: &Path, kind: &str, bytes: &[u8]) -> Result<PathBuf> {
    let names = (1..).map(|number| files::with_suffix(path, &format!(".{kind}-{number}")));
    files::create(names, bytes).with_context(|| format!("cannot write beside {}", path.display()))
}

impl Output {
    /// Refuses a file that is no network for the engine's game, or that another trainer has open.
    pub fn open(path: &Path, engine: &Engine, algorithm: Algorithm) -> Result<Self> {
        let is_device = fs::metadata(path).is_ok_and(|it| !it.is_file());
        let claim = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            Claim::new(path)?.context("another `plyad train` is writing it")
        };
        let _claim = (!is_device).then(claim).transpose();
        let _claim = _claim.with_context(|| format!("cannot write {}", path.display()))?;
        let network = files::is_filled(path).then(|| load(engine, algorithm, path)).transpose();
        let network = network.context("the output is kept")?;
        Ok(Self { path: path.into(), network, checksum: checksum_of(path)?, _claim })
    }

    /// Copies the network to a new file beside it, if there is one, and returns that file.
    pub(super) fn keep_copy(&self) -> Result<Option<PathBuf>> {
        contents(&self.path)?.map(|bytes| keep_beside(&self.path, "old", &bytes)).transpose()
    }

    /// Writes `network`, unless another program has put something else there since it was read.
    pub(super) fn write(&mut self, network: &Network) -> Result<()> {
        let (name, bytes) = (self.path.display(), network.to_bytes());
        ensure!(
            checksum_of(&self.path)?.is_none_or(|it| Some(it) == self.checksum),
            "another program has changed {name}, so it is kept"
        );
        files::replace(&self.path, &bytes).with_context(|| format!("cannot write {name}"))?;
        (self.network, self.checksum) =
            (Some(network.clone().into()), Some(checksum([&bytes[..]])));
        Ok(())
    }

    /// Where the learning curve goes: `FILE.svg`, or if that is the user's own, `FILE.2.svg`.
    pub(super) fn curve(&self) -> PathBuf {
        let others = (2..).map(|number| format!(".{number}.svg"));
        let mut paths = self.with_suffixes(".svg", others);
        let is_usable = |path: &PathBuf| files::is_vacant(path) || curve::rounds_in(path).is_some();
        paths.find(is_usable).expect("the names never end")
    }

    /// The checkpoint of a fit: the first that `resumes` accepts, or else a name that is free.
    pub(super) fn partial(&self, resumes: impl Fn(&Network) -> bool) -> (PathBuf, Option<Network>) {
        let others = (2..).map(|number| format!(".partial-{number}"));
        let usable = |path: PathBuf| match files::is_vacant(&path) {
            true => Some((path, None)),
            false => Network::load(&path).ok().filter(&resumes).map(|it| (path, Some(it))),
        };
        self.with_suffixes(".partial", others).find_map(usable).expect("the names never end")
    }

    fn with_suffixes(
        &self,
        usual: &str,
        others: impl Iterator<Item = String>,
    ) -> impl Iterator<Item = PathBuf> {
        std::iter::once(usual.into()).chain(others).map(|it| files::with_suffix(&self.path, &it))
    }
}
