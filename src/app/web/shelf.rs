//! A copy of the page's shelf of games, in a folder. A browser keeps a separate store for each port,
//! so the folder is what brings the games to a page on another one.
//!
//! Each game is a file `ID.VERSION.json`, which only the page understands. A higher version replaces
//! a lower one. That needs no lock, however many servers share the folder.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use etcetera::BaseStrategy;

use crate::platform::files;

const LONGEST_ID: usize = 40;

type Reply<T> = std::result::Result<T, (StatusCode, String)>;

#[derive(Clone)]
pub struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    /// The folder is made when the first game is kept.
    pub fn new(folder: Option<PathBuf>) -> Result<Self> {
        let usual = || etcetera::choose_base_strategy().map(|it| it.data_dir().join("plyad/shelf"));
        let folder = folder.map_or_else(usual, Ok).context("there is no home: give --shelf")?;
        Ok(Self { folder })
    }

    fn path(&self, id: &str, version: u64) -> Result<PathBuf> {
        let is_plain = id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        ensure!(is_plain && id.len() <= LONGEST_ID, "that is no game's id");
        Ok(self.folder.join(format!("{id}.{version}.json")))
    }

    fn versions(&self) -> Result<Vec<(String, u64)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let read = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (id, version) = name.strip_suffix(".json")?.split_once('.')?;
            Some((id.into(), version.parse().ok()?))
        };
        Ok(entries.flatten().filter_map(read).collect())
    }

    fn keep(&self, id: &str, version: u64, bytes: &[u8]) -> Result<()> {
        let (path, mut builder) = (self.path(id, version)?, fs::DirBuilder::new());
        // Other users of the machine have no business with the games.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder)?;
        files::replace(&path, bytes)?;
        let mut versions = self.versions()?;
        versions.retain(|it| it.0 == id);
        versions.sort_unstable();
        for (_, older) in versions.iter().rev().skip(1) {
            // Another server may have been quicker.
            let _ = fs::remove_file(self.path(id, *older)?);
        }
        Ok(())
    }

    /// Does `work` beside the server's thread, so that a slow disk holds no move up.
    async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let place = self.folder.display().to_string();
        let done = tokio::task::spawn_blocking(move || work(&self)).await;
        let done = done.unwrap_or_else(|error| Err(error.into()));
        done.map_err(|error| (StatusCode::INSUFFICIENT_STORAGE, format!("{place}: {error:#}")))
    }
}

type Address = Path<(String, String, u64)>;

pub async fn list(State(shelf): State<Shelf>) -> Reply<Json<Vec<(String, u64)>>> {
    shelf.run(Shelf::versions).await.map(Json)
}

pub async fn read(State(shelf): State<Shelf>, Path((_, id, version)): Address) -> Reply<Vec<u8>> {
    shelf.run(move |it| Ok(fs::read(it.path(&id, version)?)?)).await
}

pub async fn write(
    State(shelf): State<Shelf>,
    Path((_, id, version)): Address,
    body: Bytes,
) -> Reply<()> {
    shelf.run(move |it| it.keep(&id, version, &body)).await
}
