//! Learned evaluations: an [`Nnue`] for alpha-beta, and a [`Resnet`] for MCTS.

mod file;
pub mod nnue;
pub mod resnet;
mod symmetries;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::game::{BoardView, FeatureSet, PlaneSet, quote};
use file::Reader;

pub use nnue::{Evaluator, Nnue};
pub use resnet::Resnet;
pub use symmetries::Symmetries;

/// The largest NNUE has 128 MiB of weights.
const LARGEST_FILE: u64 = 129 << 20;

/// A network of either kind.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a network is made once, and then shared")]
pub enum Network {
    Nnue(Nnue),
    Resnet(Resnet),
}

/// What a network is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// The game that the network was trained on.
    pub game: String,
    /// The name of its [`FeatureSet`] or its [`PlaneSet`].
    pub features: String,
    /// The share of its training fit that was done, from 0 to 1.
    pub fitted: f32,
}

impl Network {
    /// Serialises the network as a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Nnue(nnue) => nnue.to_bytes(),
            Self::Resnet(resnet) => resnet.to_bytes(),
        }
    }

    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&Self::contents(path)?)
    }

    /// The bytes of the file at `path`, unless it is too large to be a network.
    pub fn contents(path: &Path) -> Result<Vec<u8>> {
        let metadata = std::fs::metadata(path)?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(
            metadata.len() <= LARGEST_FILE,
            "it is larger than {} MiB, the limit for a network",
            LARGEST_FILE >> 20
        );
        Ok(std::fs::read(path)?)
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file = Reader::new(bytes)?;
        match file.value("architecture") {
            "" => Nnue::read(&file).map(Self::Nnue),
            "resnet" => Resnet::read(&file).map(Self::Resnet),
            other => bail!("this Plyad does not know its architecture, {}", quote(other)),
        }
    }

    /// Reads only the header of a file's contents.
    pub fn origin_of(bytes: &[u8]) -> Result<Origin> {
        Ok(Reader::new(bytes)?.origin)
    }

    pub fn origin(&self) -> &Origin {
        match self {
            Self::Nnue(nnue) => &nnue.origin,
            Self::Resnet(resnet) => &resnet.origin,
        }
    }

    /// This network, marked as coming from a fit of which only `share` was done.
    pub fn unfinished(mut self, share: f32) -> Self {
        let (Self::Nnue(Nnue { origin, .. }) | Self::Resnet(Resnet { origin, .. })) = &mut self;
        origin.fitted = share;
        self
    }

    pub fn nnue(&self) -> Option<&Nnue> {
        if let Self::Nnue(nnue) = self { Some(nnue) } else { None }
    }

    pub fn resnet(&self) -> Option<&Resnet> {
        if let Self::Resnet(resnet) = self { Some(resnet) } else { None }
    }

    /// Rejects a game whose inputs differ from the network's.
    pub fn check_inputs(
        &self,
        layout: Option<FeatureSet>,
        geometry: Option<PlaneSet>,
        board: Option<BoardView>,
    ) -> Result<()> {
        let Origin { game, features, .. } = self.origin();
        let fits = match self {
            Self::Nnue(Nnue { lens: Some(lens), .. }) => {
                layout.is_none() && lens.fits(board.as_ref())
            }
            Self::Nnue(nnue) => layout.is_some_and(|it| nnue.fits(&it)),
            Self::Resnet(_) => geometry.is_some_and(|it| it.name == features),
        };
        ensure!(fits, "it is a network for {}, with the features {}", quote(game), quote(features));
        Ok(())
    }
}

/// Each set of vector instructions that this processor has.
#[cfg(test)]
pub fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
