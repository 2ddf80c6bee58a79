//! A private file that sends a browser on to the page.
//!
//! Every user of the machine can list a program's arguments, so the browser is given this file's
//! name in place of the URL, which holds the secret.

use std::io;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tempfile::TempPath;

use crate::platform::lock::lock;

/// The file, for as long as it is needed.
#[derive(Clone, Default)]
pub struct Launcher(Arc<Mutex<Option<TempPath>>>);

impl Launcher {
    /// Writes a file that only this user can read, and that leads to `url`.
    pub fn write(&self, url: &str) -> io::Result<PathBuf> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("plyad-web-").suffix(".html");
        // A browser in a snap has a `/tmp` of its own, and sees only the home's visible files.
        let home = std::env::home_dir().filter(|_| cfg!(target_os = "linux"));
        let at_home = home.and_then(|home| builder.tempfile_in(home).ok());
        let mut file = at_home.map_or_else(|| builder.tempfile(), Ok)?;
        writeln!(
            file,
            "<!doctype html><title>Plyad</title><meta http-equiv=\"refresh\" content=\"0;url={url}\">\
             <a href=\"{url}\">Open Plyad</a>"
        )?;
        Ok(lock(&self.0).insert(file.into_temp_path()).to_path_buf())
    }

    pub fn remove(&self) {
        lock(&self.0).take();
    }
}
