//! A position and the network's outputs for it, as the kernels read and write them.

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::game::{CellPlanes, PlaneSet, Regions};
use crate::network::resnet::outputs::CELL_OUTPUTS;
use crate::network::resnet::{GROUP, size_factor};

/// The largest board that a thread block has room for: its cells, and those with its margin.
pub const MOST_CELLS: usize = 384;
pub const MOST_PLACES: usize = 448;

/// Refuses a board that is too large for the kernels.
pub fn check_size(PlaneSet { width, height, .. }: PlaneSet) -> Result<()> {
    let fits = width * height <= MOST_CELLS && (width + 1) * (height + 2) < MOST_PLACES;
    ensure!(fits, "a card trains on boards up to 19x19, not {width}x{height}");
    Ok(())
}

/// `Slot` in `kernels/common.cu`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Slot {
    planes: [CellPlanes; MOST_CELLS],
    regions: [Regions; MOST_CELLS],
    of_cells: [[f32; CELL_OUTPUTS]; MOST_CELLS],
    of_board: [f32; GROUP],
    width: u32,
    cells: u32,
    size_factor: f32,
    unused: u32,
}

impl Slot {
    /// Takes a position, as [`Inference::run`](crate::network::resnet::Inference::run) does.
    pub fn show(&mut self, geometry: PlaneSet, planes: &[CellPlanes], regions: &[Regions]) {
        let cells = geometry.cells();
        (self.width, self.cells) = (geometry.width as u32, cells as u32);
        self.size_factor = size_factor(cells);
        self.planes[..cells].copy_from_slice(planes);
        self.regions[..regions.len()].copy_from_slice(regions);
        self.regions[regions.len()..].fill([0; 2]);
    }

    /// The outputs, laid out as the processor's are.
    pub fn outputs(&self) -> Vec<f32> {
        let widen = |outputs: &[f32; CELL_OUTPUTS]| {
            let mut group = [0.0; GROUP];
            group[..CELL_OUTPUTS].copy_from_slice(outputs);
            group
        };
        let groups = self.of_cells[..self.cells as usize].iter().map(widen).chain([self.of_board]);
        Vec::from_iter(groups).into_flattened()
    }

    /// Replaces the outputs by their `slopes`.
    pub fn set_slopes(&mut self, slopes: &[f32]) {
        let (of_board, of_cells) =
            slopes.as_chunks::<GROUP>().0.split_last().expect("there is a head");
        self.of_board = *of_board;
        for (cell, slopes) in self.of_cells.iter_mut().zip(of_cells) {
            cell.copy_from_slice(&slopes[..CELL_OUTPUTS]);
        }
    }
}
