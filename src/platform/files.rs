//! Writing files so that a failure, such as a full disk, spoils nothing.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::signals;

/// Makes `bytes` the contents of the file at `path`, or else leaves the file as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe has no contents to lose, and must not be renamed over.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Ok(fs::write(path, bytes)?);
    }
    let mut draft = Draft::new(path)?;
    draft.add(bytes)?;
    draft.commit()
}

/// Creates a new file, whole or not at all. Returns false if the name was taken.
pub fn create_new(path: &Path, bytes: &[u8]) -> Result<bool> {
    if !is_vacant(path) {
        return Ok(false);
    }
    let mut draft = Draft::new(path)?;
    draft.add(bytes)?;
    draft.file.as_file().sync_all()?;
    match draft.file.persist_noclobber(path).map_err(|failure| failure.error) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        result => Ok(result.map(|_| true)?),
    }
}

/// Writes a file under the first of `paths` that is free, and returns that path.
pub fn create(paths: impl IntoIterator<Item = PathBuf>, bytes: &[u8]) -> Result<PathBuf> {
    for path in paths {
        if create_new(&path, bytes)? {
            return Ok(path);
        }
    }
    bail!("every name is taken")
}

/// Whether nothing has this name, not even a broken link.
pub fn is_vacant(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Whether `path` has contents that a write would lose. A device has none.
pub fn is_filled(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.len() > 0)
}

/// The canonical path of the file that a write to `path` would reach, even if it does not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let target = |link: PathBuf| path.with_file_name("").join(link);
        let path = std::path::absolute(path.read_link().map_or(path.into(), target))?;
        let folder = path.parent().and_then(|it| it.canonicalize().ok());
        let (folder, name) = folder.zip(path.file_name()).context("there is no such folder")?;
        Ok(folder.join(name))
    })
}

/// An advisory lock on writing a file. It is released when its process ends.
pub struct Claim {
    /// A hidden lock file beside the target. The target itself cannot be locked, since writes replace it.
    path: PathBuf,
    _lock: File,
}

impl Claim {
    /// `None` if another process has the claim.
    pub fn new(path: &Path) -> Result<Option<Self>> {
        let path = resolve(path)?;
        let mut name = OsString::from(".");
        name.extend([path.file_name().unwrap_or_default(), ".plyad-lock".as_ref()]);
        let path = path.with_file_name(name);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // Any other error means a file system without locks, which must still be usable.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file between the opening and the locking.
            if !is_removed(&file)? {
                return Ok(Some(Self { path, _lock: file }));
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Only Unix lets the next holder see that it has locked a removed file.
        if cfg!(unix) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn is_removed(_file: &File) -> io::Result<bool> {
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::nlink(&_file.metadata()?) == 0);
    #[cfg(not(unix))]
    Ok(false)
}

/// A temporary file that replaces its target only once it is complete.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        signals::survive_size_limit();
        let old = fs::metadata(path).ok();
        ensure!(old.as_ref().is_none_or(|old| old.is_file()), "that is not a file");
        ensure!(
            old.as_ref().is_none_or(|old| !old.permissions().readonly()),
            "that file is read-only"
        );
        let path = resolve(path)?;
        let folder = path.parent().filter(|it| it.is_dir()).context("there is no such folder")?;
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        Ok(Self { file, path })
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.file.as_file().write_all(bytes)?)
    }

    /// Replaces the file. A draft that is dropped leaves it as it was.
    pub fn commit(self) -> Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// `path`, with `suffix` after its whole name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A text file that records are added to, each whole or not at all.
pub struct Appender {
    file: File,
    /// A newline if the file does not end in one, so that the next record starts on its own line.
    separator: &'static str,
}

impl Appender {
    /// Opens the file at `path`, or creates it.
    pub fn open(path: &Path) -> io::Result<Self> {
        signals::survive_size_limit();
        // Windows can neither lock nor shorten a file that is open only to append.
        let file = File::options().write(true).append(cfg!(unix)).create(true).open(path)?;
        let is_ragged =
            file.metadata()?.is_file() && last_byte(path).is_ok_and(|byte| byte != b'\n');
        Ok(Self { file, separator: if is_ragged { "\n" } else { "" } })
    }

    /// Adds `record`, which ends with a newline.
    pub fn append(&mut self, record: &str) -> io::Result<()> {
        // Where locks work, cutting the file back cannot hit another process's record.
        let _ = self.file.lock();
        // A pipe has no end to go to, and nothing to cut back.
        let length = self.file.seek(SeekFrom::End(0));
        let result = self.file.write_all([self.separator, record].concat().as_bytes());
        match result {
            Ok(()) => self.separator = "",
            Err(_) => drop(length.and_then(|length| self.file.set_len(length))),
        }
        let _ = self.file.unlock();
        result
    }
}

fn last_byte(path: &Path) -> io::Result<u8> {
    let (mut file, mut byte) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte).map(|()| byte[0])
}
