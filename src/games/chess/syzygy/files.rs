//! Finding the files of tables, refusing those that are damaged, and mapping them when needed.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::checksum::checksum;
use super::material::Material;
use super::table;
use super::table::{Kind, Table};
use crate::game::{MappedFile, quote};

/// The checksum is verified only up to this many men, as larger tables take too long to read.
const MOST_MEN_SUMMED: usize = 5;

/// A table file that passed its checks when it was found.
pub struct TableFile {
    path: PathBuf,
    kind: Kind,
    material: Material,
    mapped: OnceLock<Option<(Table, MappedFile)>>,
}

impl TableFile {
    /// The file at `path`, if it is named as a table is: `KQvKR.rtbw`.
    fn named(path: PathBuf) -> Option<Self> {
        let extension = path.extension()?;
        let kind =
            Kind::ALL.into_iter().find(|it| extension.eq_ignore_ascii_case(it.extension()))?;
        let material = Material::named(path.file_stem()?.to_str()?)?;
        Some(Self { path, kind, material, mapped: OnceLock::new() })
    }

    fn check(&self) -> Result<()> {
        let name = || quote(&self.path.to_string_lossy());
        let bytes =
            MappedFile::open(&self.path).with_context(|| format!("cannot read {}", name()))?;
        let check = || {
            // Check the checksum before the header, as it is the clearer error.
            let (body, sum) = table::split(&bytes, self.kind)?;
            let is_intact = self.material.men() > MOST_MEN_SUMMED || checksum(body) == sum;
            ensure!(is_intact, "its checksum is wrong");
            Table::read(&bytes, self.kind, self.material).map(drop)
        };
        check().with_context(|| format!("{} is damaged", name()))
    }

    /// The header and the bytes, which are mapped on the first call. A file that has gone or been
    /// spoiled since it was found counts as missing.
    pub fn open(&self) -> Option<(&Table, &[u8])> {
        let open = || {
            let bytes = MappedFile::open(&self.path)?;
            bytes.expect_random_reads();
            anyhow::Ok((Table::read(&bytes, self.kind, self.material)?, bytes))
        };
        let warn = |error: &_| log::warn!("cannot use {}: {error:#}", self.path.display());
        let (table, bytes) = self.mapped.get_or_init(|| open().inspect_err(warn).ok()).as_ref()?;
        Some((table, bytes))
    }
}

/// The tables in some `folders`, by their kind and the [key](Material::key) of their men. All are
/// checked, and of two with one name the first is used.
pub fn find(folders: &Path) -> Result<HashMap<(Kind, Material), TableFile>> {
    // A single folder's name may contain the path list separator.
    let folders = match folders.is_dir() {
        true => vec![folders.to_owned()],
        false => std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()).collect(),
    };
    let mut files = HashMap::new();
    for folder in folders {
        let list = || fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect();
        let paths: std::io::Result<Vec<_>> = list();
        let mut paths =
            paths.with_context(|| format!("cannot read {}", quote(&folder.to_string_lossy())))?;
        paths.sort();
        for file in paths.into_iter().filter_map(TableFile::named) {
            file.check()?;
            files.entry((file.kind, file.material.key())).or_insert(file);
        }
    }
    Ok(files)
}
