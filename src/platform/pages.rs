//! Mapped memory: big zeroed arrays and files, which cost nothing until they are touched.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::ptr::NonNull;

use bytemuck::Zeroable;

/// The alignment of an array. A browser has no huge pages, so there it is a cache line.
const ALIGNMENT: usize = if cfg!(target_family = "wasm") { 64 } else { 2 << 20 };

#[cfg(not(target_family = "wasm"))]
type Mapping = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Mapping = Box<[u8]>;

fn map(bytes: usize) -> io::Result<Mapping> {
    #[cfg(not(target_family = "wasm"))]
    return Mapping::map_anon(bytes);
    #[cfg(target_family = "wasm")]
    bytemuck::try_zeroed_slice_box(bytes).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// An array in its own memory mapping, on huge pages where the system has them. Table probes land anywhere,
/// and on small pages most of them would miss the TLB too.
pub struct Pages<T> {
    start: NonNull<u8>,
    len: usize,
    _mapping: Mapping,
    _items: PhantomData<T>,
}

// SAFETY: `start` points into the mapping, which this value owns as a `Vec` owns its buffer.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// As many zeroed items as fit in `bytes`.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mut mapping = map(bytes.saturating_add(ALIGNMENT))?;
        let offset = mapping.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        // If huge pages are refused, the array is only slower.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise_range(memmap2::Advice::HugePage, offset, bytes);
        let start = NonNull::from(&mut mapping[offset..]).cast();
        Ok(Self { start, len: bytes / size_of::<T>(), _mapping: mapping, _items: PhantomData })
    }
    /// Zeroes every item.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(self);
    }
    /// An item in every page.
    pub fn sample(&self) -> impl Iterator<Item = &T> {
        self.iter().step_by(4096 / size_of::<T>())
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping has room for `len` aligned items, and all zeroes is a valid item.
        unsafe { std::slice::from_raw_parts(self.start.cast().as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.start.cast().as_ptr(), self.len) }
    }
}

/// The bytes of a file that may be larger than memory, such as a tablebase. They are read from disk
/// as they are touched, so no program may change the file while this is alive.
#[derive(Debug)]
pub struct MappedFile(memmap2::Mmap);

impl MappedFile {
    /// Maps the file at `path`.
    ///
    /// # Errors
    ///
    /// If it is no ordinary file, or cannot be read. A browser has no files.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        if !std::fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        // SAFETY: A table can be larger than memory, so it has to be mapped. That is sound while
        // no other program changes the file, and the manual says not to change tables in use.
        unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?) }.map(Self)
    }

    /// Tells the system that reads will jump about, so that reading ahead would be wasted.
    pub fn expect_random_reads(&self) {
        #[cfg(unix)]
        let _ = self.0.advise(memmap2::Advice::Random);
    }
}

impl Deref for MappedFile {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
