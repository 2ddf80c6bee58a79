//! Reading a table's header, with every length checked against the file's.

use std::ops::Range;

use anyhow::{Context, Result};

/// A place in a file. Numbers are little-endian.
pub struct Reader<'a> {
    pub file: &'a [u8],
    pub at: usize,
}

impl<'a> Reader<'a> {
    /// Passes over `count` items of `size` bytes, and says where they are.
    pub fn skip(&mut self, count: u64, size: u64) -> Result<Range<usize>> {
        let length = count.checked_mul(size).and_then(|it| usize::try_from(it).ok());
        let end = length.and_then(|it| self.at.checked_add(it)).filter(|&it| it <= self.file.len());
        let end = end.context("it is cut short")?;
        Ok(std::mem::replace(&mut self.at, end)..end)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(&self.file[self.skip(count as u64, 1)?])
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    /// A number of so many `bytes`.
    pub fn number(&mut self, bytes: usize) -> Result<u64> {
        Ok(little_endian(self.bytes(bytes)?))
    }

    /// Passes over the padding up to a multiple of `bytes`.
    pub fn align(&mut self, bytes: usize) -> Result<()> {
        self.bytes(self.at.next_multiple_of(bytes) - self.at).map(drop)
    }
}

#[inline]
pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The number at `index` in a list of numbers that have `size` bytes each.
#[inline]
pub fn item(list: &[u8], index: usize, size: usize) -> Option<u64> {
    list.get(index.checked_mul(size)?..)?.get(..size).map(little_endian)
}
