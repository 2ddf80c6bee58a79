//! Finding the files of tables, and refusing those that are damaged.

use std::collections::HashSet;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::checksum::checksum;
use crate::traits::quote;

/// Each kind's extension, and its first bytes.
const KINDS: [(&str, [u8; 4]); 2] =
    [("rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("rtbz", [0xd7, 0x66, 0x0c, 0xa5])];
/// Tables of more men take too long to read through.
const MOST_MEN_SUMMED: u32 = 5;

/// What some folders hold. Kings count among the men.
pub struct Survey {
    /// The folders, as the crate wants them.
    pub list: String,
    /// The most men in any table of results.
    pub most_men: u32,
    /// The names of the tables of distances, such as `KQvKR`. Once the crate has missed one, it gives
    /// up on the table of results too.
    pub distances: HashSet<String>,
}

/// Checks every table in `folders`.
pub fn survey(folders: &str) -> Result<Survey> {
    let (mut list, mut most_men, mut distances) = (Vec::new(), 0, HashSet::new());
    for folder in std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()) {
        let name = || quote(&folder.to_string_lossy());
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot read {}", name()))? {
            let path = entry?.path();
            let Some((name, kind)) = identify(&path) else { continue };
            let men = name.len() as u32 - 1;
            check_file(&path, men, KINDS[kind].1)
                .with_context(|| format!("{} is damaged", quote(&path.to_string_lossy())))?;
            match kind {
                0 => most_men = most_men.max(men),
                _ => _ = distances.insert(name.to_owned()),
            }
        }
        // The crate parts its list at every colon, so a drive's letter is left off.
        let parts = folder.components().filter(|it| !matches!(it, Component::Prefix(_)));
        let short = PathBuf::from_iter(parts);
        ensure!(short.is_dir(), "{} is not on the drive that Plyad was started in", name());
        list.push(short.to_string_lossy().into_owned());
    }
    ensure!(most_men > 0, "there are no .rtbw files there");
    Ok(Survey { list: list.join(":"), most_men, distances })
}

/// The name and the kind of a table, if the file is named as one: `KQvKR.rtbw`.
fn identify(path: &Path) -> Option<(&str, usize)> {
    let kind = KINDS.iter().position(|it| path.extension().is_some_and(|found| found == it.0))?;
    let name = path.file_stem()?.to_str()?;
    let (first, second) = name.strip_prefix('K')?.split_once("vK")?;
    first.chars().chain(second.chars()).all(|it| "QRBNP".contains(it)).then_some((name, kind))
}

/// A table is blocks of 64 bytes, and then their checksum.
fn check_file(path: &Path, men: u32, magic: [u8; 4]) -> Result<()> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file() && metadata.len() % 64 == 16, "it has not the size of a table");
    let (mut file, mut first) = (File::open(path)?, [0; 4]);
    file.read_exact(&mut first)?;
    ensure!(first == magic, "it does not begin as a table does");
    if men <= MOST_MEN_SUMMED {
        let (mut body, mut sum) = (first.chain(file).take(metadata.len() - 16), [0; 16]);
        let expected = checksum(&mut body)?;
        body.into_inner().read_exact(&mut sum)?;
        ensure!(sum == expected, "its checksum is wrong");
    }
    Ok(())
}
