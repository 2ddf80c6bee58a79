//! A compressed list of values, one for each position.
//!
//! A symbol stands for one value, or for a pair of other symbols. The symbols are written in a
//! canonical Huffman code, in blocks of equal size, so a value is read by decoding one block.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::reader::{Reader, item};

const BAD_CODE: &str = "its compression is not valid";
/// The most values that a symbol stands for.
const LONGEST_RUN: u16 = 256;
/// The bits in the longest Huffman code.
const LONGEST_CODE: u8 = 32;
/// In place of the second symbol of a pair, this says that the first is a value.
const NO_SYMBOL: u16 = 0xfff;

/// The Huffman codes that have one length. They count up, and so do their symbols.
struct Codes {
    bits: u32,
    /// The lowest code, in the top bits of the word. Every longer code is lower still.
    first_code: u64,
    first_symbol: u64,
}

/// How to decode a list, and where its parts are in the file.
#[derive(Default)]
pub struct Values {
    /// The codes by length, the shortest first.
    codes: Vec<Codes>,
    pairs: Vec<[u16; 2]>,
    /// How many values each symbol stands for.
    runs: Vec<u16>,
    block_bytes: u64,
    block_count: u64,
    /// Extra entries at the end of the block lengths, which the last signpost may use.
    spare_lengths: u64,
    /// The values from one signpost to the next.
    stride: u64,
    /// For the value in the middle of each stride: its block, and its place in the block.
    signposts: Range<usize>,
    /// For each block, the number of its values less one.
    lengths: Range<usize>,
    blocks: Range<usize>,
}

impl Values {
    /// Reads the header. The three parts come later in the file, and are found by the next methods.
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let (block_bits, stride_bits) = (reader.byte()?, reader.byte()?);
        ensure!(block_bits < 32 && stride_bits < 32, BAD_CODE);
        let (spare_lengths, block_count) = (reader.number(1)?, reader.number(4)?);
        let codes = read_codes(reader)?;
        let symbols = reader.number(2)?;
        let pair = |both: u64| [both as u16 & 0xfff, (both >> 12) as u16];
        let pairs = (0..symbols).map(|_| reader.number(3).map(pair)).collect::<Result<Vec<_>>>()?;
        reader.bytes(pairs.len() % 2)?;
        let mut runs = vec![0; pairs.len()];
        for symbol in 0..symbols as u16 {
            measure(&pairs, &mut runs, symbol, 0).context(BAD_CODE)?;
        }
        let (block_bytes, stride) = (1 << block_bits, 1 << stride_bits);
        let code = Self { codes, pairs, runs, ..Self::default() };
        Ok(Self { block_bytes, block_count, spare_lengths, stride, ..code })
    }

    pub fn find_signposts(&mut self, reader: &mut Reader, values: u64) -> Result<()> {
        self.signposts = reader.skip(values.div_ceil(self.stride), 6)?;
        Ok(())
    }

    pub fn find_lengths(&mut self, reader: &mut Reader) -> Result<()> {
        self.lengths = reader.skip(self.block_count + self.spare_lengths, 2)?;
        Ok(())
    }

    pub fn find_blocks(&mut self, reader: &mut Reader) -> Result<()> {
        reader.align(64)?;
        self.blocks = reader.skip(self.block_count, self.block_bytes)?;
        Ok(())
    }

    /// The value at `index`. There is none only if the `file` is damaged.
    pub fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, place) = self.locate(file, index)?;
        let (mut symbol, mut place) = self.decode(file, block, place)?;
        loop {
            let [first, second] = self.pairs[symbol];
            if second == NO_SYMBOL {
                return Some(first);
            }
            (symbol, place) = match place.checked_sub(self.runs[usize::from(first)]) {
                None => (first.into(), place),
                Some(rest) => (second.into(), rest),
            };
        }
    }

    /// The block that has the value at `index`, and the value's place in that block.
    fn locate(&self, file: &[u8], index: u64) -> Option<(usize, u16)> {
        let signpost = item(&file[self.signposts.clone()], (index / self.stride) as usize, 6)?;
        let length = |block| item(&file[self.lengths.clone()], block, 2).map(|it| it as i64 + 1);
        let mut block = signpost as u32 as usize;
        let mut place = ((signpost >> 32) + index % self.stride) as i64 - self.stride as i64 / 2;
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        ((block as u64) < self.block_count).then_some((block, place as u16))
    }

    /// The symbol that covers a `place` in a block, and the place within that symbol's run.
    fn decode(&self, file: &[u8], block: usize, mut place: u16) -> Option<(usize, u16)> {
        // Eight bytes are read at a time, so this goes on past the end of the block.
        let bytes = &file[self.blocks.start + block * self.block_bytes as usize..];
        let mut bit = 0;
        while bit / 8 < self.block_bytes {
            let word = bytes.get((bit / 8) as usize..)?.first_chunk()?;
            let word = u64::from_be_bytes(*word) << (bit % 8);
            let codes = self.codes.iter().find(|it| word >= it.first_code)?;
            let symbol = codes.first_symbol + ((word - codes.first_code) >> (64 - codes.bits));
            let symbol = usize::try_from(symbol).ok()?;
            match place.checked_sub(*self.runs.get(symbol)?) {
                None => return Some((symbol, place)),
                Some(rest) => (place, bit) = (rest, bit + u64::from(codes.bits)),
            }
        }
        None
    }
}

/// The file gives only the first symbol of each length, and the codes follow from those.
fn read_codes(reader: &mut Reader) -> Result<Vec<Codes>> {
    let (longest, shortest) = (reader.byte()?, reader.byte()?);
    ensure!(0 < shortest && shortest <= longest && longest <= LONGEST_CODE, BAD_CODE);
    let mut codes = Vec::new();
    for bits in shortest..=longest {
        codes.push(Codes { bits: bits.into(), first_code: 0, first_symbol: reader.number(2)? });
    }
    let mut first_code = 0;
    for longer in (1..codes.len()).rev() {
        let count = codes[longer - 1].first_symbol.checked_sub(codes[longer].first_symbol);
        first_code = (first_code + count.context(BAD_CODE)?) / 2;
        let shorter = &mut codes[longer - 1];
        ensure!(first_code >> shorter.bits == 0, BAD_CODE);
        shorter.first_code = first_code << (64 - shorter.bits);
    }
    Ok(codes)
}

/// Fills in the run of `symbol`. It fails on a symbol that is missing or contains itself, so
/// that expanding one later needs no checks.
fn measure(pairs: &[[u16; 2]], runs: &mut [u16], symbol: u16, depth: u16) -> Option<u16> {
    let (symbol, [first, second]) = (usize::from(symbol), *pairs.get(usize::from(symbol))?);
    if runs[symbol] == 0 && depth < LONGEST_RUN {
        runs[symbol] = match second {
            NO_SYMBOL => 1,
            _ => measure(pairs, runs, first, depth + 1)? + measure(pairs, runs, second, depth + 1)?,
        };
    }
    Some(runs[symbol]).filter(|run| (1..=LONGEST_RUN).contains(run))
}
