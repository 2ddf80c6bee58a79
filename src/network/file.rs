//! Networks as safetensors files. `docs/training.md` describes the tensors and the metadata.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Zeroable;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::{MOST_HIDDEN, MOST_OUTPUT_WEIGHT, Metadata, Network, TILE, Tile};
use crate::traits::{MOST_FEATURES, STAGES, WinCurve, checksum, quote};

const VERSION: &str = "1";
const LARGEST_FILE: u64 = (2 * MOST_FEATURES * MOST_HIDDEN + (1 << 20)) as u64;
const TENSORS: [&str; 5] =
    ["features.weight", "features.bias", "output.weight", "output.bias", "output.scale"];
/// The metadata that the checksum covers, with the tensors.
const KEYS: [&str; 5] = ["game", "features", "residual", "even_odds", "spread"];

fn tile_bytes(tiles: &[Tile]) -> Vec<u8> {
    tiles.iter().flat_map(|tile| tile.0).flat_map(i16::to_le_bytes).collect()
}

fn tiles(bytes: &[u8]) -> Vec<Tile> {
    let mut tiles = vec![Tile::zeroed(); bytes.len() / size_of::<Tile>()];
    let numbers = bytemuck::cast_slice_mut::<Tile, i16>(&mut tiles).iter_mut();
    numbers
        .zip(bytes.as_chunks().0)
        .for_each(|(number, &bytes)| *number = i16::from_le_bytes(bytes));
    tiles
}

fn integers<const N: usize>(bytes: &[u8]) -> [i32; N] {
    std::array::from_fn(|index| i32::from_le_bytes(bytes.as_chunks().0[index]))
}

/// The type and the shape of each of `TENSORS`.
fn forms(features: usize, hidden: usize, perspectives: usize) -> [(Dtype, Vec<usize>); 5] {
    [
        (Dtype::I16, vec![features, hidden]),
        (Dtype::I16, vec![hidden]),
        (Dtype::I16, vec![STAGES, perspectives, hidden]),
        (Dtype::I32, vec![STAGES]),
        (Dtype::I32, vec![2]),
    ]
}

fn sum_of<'a>(values: [&'a str; 5], tensors: impl Iterator<Item = &'a [u8]>) -> String {
    format!("{:016x}", checksum(values.into_iter().map(str::as_bytes).chain(tensors)))
}

impl Network {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let integer_bytes =
            |numbers: &[i32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        let data = [
            tile_bytes(&self.feature_weights),
            tile_bytes(&self.feature_bias),
            tile_bytes(&self.output_weights),
            integer_bytes(&self.output_bias),
            integer_bytes(&self.scale),
        ];
        let Metadata { game, features, is_residual, curves, fitted } = self.metadata.clone();
        let values = [
            game,
            features,
            is_residual.to_string(),
            curves.map(|it| it.even_odds.to_string()).join(" "),
            curves.map(|it| it.spread.to_string()).join(" "),
        ];
        let sum = sum_of(values.each_ref().map(String::as_str), data.iter().map(Vec::as_slice));
        let pairs =
            KEYS.into_iter().zip(values).chain([("plyad", VERSION.into()), ("checksum", sum)]);
        let pairs = pairs.chain((fitted < 1.0).then(|| ("fitted", fitted.to_string())));
        let metadata: HashMap<String, String> =
            pairs.map(|(key, value)| (key.into(), value)).collect();
        let forms =
            forms(self.feature_weights.len() / self.width(), self.hidden(), self.perspectives());
        let views = forms.into_iter().zip(&data).map(|((dtype, shape), data)| {
            TensorView::new(dtype, shape, data).expect("the shape fits")
        });
        safetensors::serialize(TENSORS.into_iter().zip(views), &Some(metadata))
            .expect("the header is small")
    }

    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self> {
        let metadata = std::fs::metadata(path)?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= LARGEST_FILE, "it is larger than any network");
        Self::from_bytes(&std::fs::read(path)?)
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let unreadable = |_| anyhow!("it is no safetensors file, or is cut short");
        let file = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let value =
            |key: &str| header.metadata().as_ref().and_then(|it| it.get(key)).map(String::as_str);
        let version = value("plyad").context("it is not a network of Plyad's")?;
        ensure!(
            version == VERSION,
            "its format is {}, and this Plyad reads only {VERSION}",
            quote(version)
        );
        let tensor = |name| file.tensor(name).map_err(|_| anyhow!("it has no tensor '{name}'"));
        let tensors = TENSORS.into_iter().map(tensor).collect::<Result<Vec<_>>>()?;
        let values = KEYS.map(|key| value(key).unwrap_or_default());
        ensure!(
            cfg!(fuzzing)
                || value("checksum") == Some(&sum_of(values, tensors.iter().map(TensorView::data))),
            "it is damaged: its checksum is wrong"
        );

        let side =
            |tensor: usize, axis: usize| tensors[tensor].shape().get(axis).copied().unwrap_or(0);
        let (hidden, perspectives) = (side(0, 1), side(2, 1));
        let has_forms = forms(side(0, 0), hidden, perspectives)
            .iter()
            .zip(&tensors)
            .all(|((dtype, shape), it)| (it.dtype(), it.shape()) == (*dtype, shape));
        let has_sizes = (1..=MOST_HIDDEN).contains(&hidden)
            && hidden.is_multiple_of(TILE)
            && matches!(perspectives, 1 | 2);
        ensure!(has_forms && has_sizes, "its tensors have the wrong shapes");
        let network = Self {
            metadata: Metadata::read(values, value("fitted").unwrap_or("1"))
                .context("its metadata cannot be read")?,
            feature_weights: tiles(tensors[0].data()),
            feature_bias: tiles(tensors[1].data()),
            output_weights: tiles(tensors[2].data()),
            output_bias: integers(tensors[3].data()),
            scale: integers(tensors[4].data()),
        };
        let is_small = |weight: i16| (-MOST_OUTPUT_WEIGHT..=MOST_OUTPUT_WEIGHT).contains(&weight);
        let is_in_range = network.output_weights.iter().flat_map(|tile| tile.0).all(is_small);
        ensure!(
            is_in_range && network.scale.iter().all(|it| (1..1 << 20).contains(it)),
            "its output weights are out of range"
        );
        Ok(network)
    }
}

/// A number for each stage, or one for them all.
fn by_stage(text: &str, least: f64) -> Option<[f64; STAGES]> {
    let read = |word: &str| word.parse().ok().filter(|it| (least..1e6).contains(it));
    match text.split(' ').map(read).collect::<Option<Vec<_>>>()?[..] {
        [one] => Some([one; STAGES]),
        ref each => each.try_into().ok(),
    }
}

impl Metadata {
    fn read(
        [game, features, is_residual, even_odds, spread]: [&str; 5],
        fitted: &str,
    ) -> Option<Self> {
        let (even_odds, spread) = (by_stage(even_odds, 0.0)?, by_stage(spread, 1.0)?);
        Some(Self {
            game: game.into(),
            features: features.into(),
            is_residual: is_residual.parse().ok()?,
            curves: std::array::from_fn(|it| WinCurve {
                even_odds: even_odds[it],
                spread: spread[it],
            }),
            fitted: fitted.parse().ok().filter(|it| (0.0..=1.0).contains(it))?,
        })
    }
}
