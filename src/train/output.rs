//! The output file and the files beside it. A user's own files are never overwritten.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::curve;
use super::self_play::Evaluation;
use crate::engine::Engine;
use crate::game::{Error, ErrorKind, checksum, quote};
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
    pub checksum: Option<u64>,
    _claim: Option<Claim>,
}

/// The contents of the file at `path`, unless it is missing, empty or a device.
fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = files::is_filled(path).then(|| fs::read(path)).transpose();
    bytes.with_context(|| format!("cannot read {}", path.display()))
}

pub fn bad_network(error: anyhow::Error) -> Error {
    Error::from(error).or_kind(ErrorKind::BadNetwork)
}

/// The network at `path` and the file's checksum, if it is for the engine's game and for `algorithm`.
pub fn load(engine: &Engine, algorithm: Algorithm, path: &Path) -> Result<(Arc<Network>, u64)> {
    let read = |bytes: Vec<u8>| Ok((engine.read_network(&bytes)?, checksum([&bytes[..]])));
    let refusal = || format!("cannot use {} in {}", quote(&path.to_string_lossy()), engine.game());
    let found =
        Network::contents(path).and_then(read).with_context(refusal).map_err(bad_network)?;
    let other = if algorithm == Algorithm::Mcts { "alphabeta" } else { "mcts" };
    let refusal = format!("{} is a network for --algorithm {other}", path.display());
    ensure!(algorithm.uses(&found.0), Error::new(ErrorKind::BadNetwork, refusal));
    Ok(found)
}

pub fn save(path: &Path, network: &Network) -> Result<()> {
    files::replace(path, &network.to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `bytes` to the first of `PATH.KIND-1`, `PATH.KIND-2` and so on that is not taken.
pub fn keep_beside(path: &Path, kind: &str, bytes: &[u8]) -> Result<PathBuf> {
    let names = (1..).map(|number| files::with_suffix(path, &format!(".{kind}-{number}")));
    files::create(names, bytes).with_context(|| format!("cannot write beside {}", path.display()))
}

impl Output {
    /// Refuses a file that is no network for the engine's game, or that another trainer has open.
    pub fn open(path: &Path, engine: &Engine, algorithm: Algorithm) -> Result<Self> {
        let is_device = fs::metadata(path).is_ok_and(|it| !it.is_file());
        let claim = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let refusal = Error::new(ErrorKind::System, "another `plyad train` is writing it");
            anyhow::Ok(Claim::new(path)?.ok_or(refusal)?)
        };
        let _claim = (!is_device).then(claim).transpose();
        let _claim = _claim.with_context(|| format!("cannot write {}", path.display()))?;
        let found = files::is_filled(path).then(|| load(engine, algorithm, path)).transpose();
        let (network, checksum) = found.context("the output is kept")?.unzip();
        Ok(Self { path: path.into(), network, checksum, _claim })
    }

    /// Copies the network to a new file beside it, if there is one, and returns that file.
    pub fn keep_copy(&self) -> Result<Option<PathBuf>> {
        contents(&self.path)?.map(|bytes| keep_beside(&self.path, "old", &bytes)).transpose()
    }

    /// Writes `network`, unless another program has put something else there since it was read.
    pub fn write(&mut self, network: &Network) -> Result<()> {
        let (name, bytes) = (self.path.display(), network.to_bytes());
        ensure!(
            contents(&self.path)?.is_none_or(|it| Some(checksum([&it[..]])) == self.checksum),
            "another program has changed {name}, so it is kept"
        );
        files::replace(&self.path, &bytes).with_context(|| format!("cannot write {name}"))?;
        (self.network, self.checksum) =
            (Some(network.clone().into()), Some(checksum([&bytes[..]])));
        Ok(())
    }

    /// Where the learning curve goes: `FILE.svg`, or if that is the user's own, `FILE.2.svg`.
    pub fn curve(&self) -> PathBuf {
        let mut paths = self.neighbours(".svg", |number| format!(".{number}.svg"));
        let is_usable = |path: &PathBuf| files::is_vacant(path) || curve::rounds_in(path).is_some();
        paths.find(is_usable).expect("the names never end")
    }

    /// The file for a fit's checkpoints, with its network: the first one that `resumes` accepts, or else
    /// a free name.
    pub fn partial(&self, resumes: impl Fn(&Network) -> bool) -> (PathBuf, Option<Network>) {
        let mut paths = self.neighbours(".partial", |number| format!(".partial-{number}"));
        let usable = |path: PathBuf| match files::is_vacant(&path) {
            true => Some((path, None)),
            false => Network::load(&path).ok().filter(&resumes).map(|it| (path, Some(it))),
        };
        paths.find_map(usable).expect("the names never end")
    }

    /// The output's path with the `usual` suffix, and then with each `other` one, from number 2.
    fn neighbours(&self, usual: &str, other: fn(u32) -> String) -> impl Iterator<Item = PathBuf> {
        let suffixes = std::iter::once(usual.into()).chain((2..).map(other));
        suffixes.map(|it| files::with_suffix(&self.path, &it))
    }
}
