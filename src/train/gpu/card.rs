//! The graphics card: its kernels, and the memory that it shares with the processor.
//!
//! CUDA cannot check what a kernel touches, or when, so this file has all the `unsafe` of training
//! on a card. Each function here waits for the card before it returns.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{
    CudaContext, CudaFunction, CudaSlice, CudaStream, DevicePtr, LaunchConfig, PushKernelArg,
    result,
};
use cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};

use super::slot::{MOST_CELLS, MOST_PLACES, Slot};
use crate::game::{PLANE_ONE, PLANES};
use crate::network::Resnet;
use crate::network::resnet::outputs::CELL_OUTPUTS;
use crate::network::resnet::pooling::SUM_DIVISOR;
use crate::network::resnet::{GROUP, HIDDEN, Layer, MOST_ACTIVE, POOLS, Shape};

const SOURCE: &str = concat!(
    include_str!("kernels/instructions.cu"),
    include_str!("kernels/common.cu"),
    include_str!("kernels/forward.cu"),
    include_str!("kernels/backward.cu"),
    include_str!("kernels/gradient.cu"),
    include_str!("kernels/pack.cu"),
);
/// A warp for each of a convolution's nine taps, and one for its bias.
const GRADIENT_THREADS: usize = 10 * 32;
/// The positions for each thread block of the gradient. Fewer cost more, and more delay self-play.
const POSITIONS_PER_BLOCK: usize = 32;
const PACKING_BLOCKS: usize = 128;

/// Zeroed memory of the processor's, which the card can read and write too.
pub struct Pinned<T: Pod>(&'static mut [T], Arc<CudaContext>);

impl<T: Pod> Pinned<T> {
    fn new(context: &Arc<CudaContext>, length: usize) -> Result<Self> {
        context.bind_to_thread()?;
        // SAFETY: the memory is new, aligned to a page and long enough, and zeros are a valid `T`.
        let items = unsafe {
            let first = result::malloc_host(length * size_of::<T>(), 0)?.cast::<T>();
            first.write_bytes(0, length);
            std::slice::from_raw_parts_mut(first, length)
        };
        Ok(Self(items, context.clone()))
    }
}

impl<T: Pod> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0
    }
}

impl<T: Pod> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.0
    }
}

impl<T: Pod> Drop for Pinned<T> {
    fn drop(&mut self) {
        let first = std::mem::take(&mut self.0).as_mut_ptr();
        // SAFETY: `new` allocated it, and nothing refers to it any longer.
        _ = self.1.bind_to_thread().and_then(|()| unsafe { result::free_host(first.cast()) });
    }
}

/// A kernel, with the threads and the bytes of shared memory that each of its blocks needs.
struct Kernel(CudaFunction, usize, u32);

/// A card, with the kernels for one shape of network.
pub struct Card {
    context: Arc<CudaContext>,
    shape: Shape,
    /// The bytes of the kernels' `Layers`, `Packed` and `Tape`.
    sizes: [usize; 3],
    pack: Kernel,
    forward: Kernel,
    backward: Kernel,
    gradient: Kernel,
}

/// A network on the card.
pub struct Weights {
    layers: CudaSlice<u8>,
    packed: CudaSlice<u8>,
}

impl Card {
    /// Opens the first card, and compiles the kernels for it.
    pub fn open(shape: Shape) -> Result<Self> {
        ensure!(
            matches!(shape.channels, 32 | 64),
            "a card trains only 32 or 64 channels, not {shape}"
        );
        // SAFETY: these only load NVIDIA's own libraries.
        let is_installed = unsafe {
            cudarc::driver::sys::is_culib_present() && cudarc::nvrtc::sys::is_culib_present()
        };
        ensure!(is_installed, "--gpu needs NVIDIA's driver and its compiler library, NVRTC");
        let context = CudaContext::new(0).context("cannot open the graphics card")?;
        // A thread that waits for the card leaves its core to the others.
        context.set_blocking_synchronize()?;
        // SAFETY: nothing is left running on one stream when another stream uses its memory.
        unsafe { context.disable_event_tracking() };

        let constants = [
            ("BLOCKS", shape.blocks),
            ("CHANNELS", shape.channels),
            ("PLANES", PLANES),
            ("PLANE_ONE", PLANE_ONE.into()),
            ("MOST_ACTIVE", MOST_ACTIVE.into()),
            ("GROUP", GROUP),
            ("POOLS", POOLS),
            ("HIDDEN", HIDDEN),
            ("SUM_DIVISOR", SUM_DIVISOR as usize),
            ("CELL_OUTPUTS", CELL_OUTPUTS),
            ("MOST_CELLS", MOST_CELLS),
            ("MOST_PLACES", MOST_PLACES),
            ("GRADIENT_THREADS", GRADIENT_THREADS),
        ];
        let options = CompileOptions {
            options: constants.map(|(name, value)| format!("-D{name}={value}")).into(),
            arch: Some("compute_80"),
            ..CompileOptions::default()
        };
        let code =
            compile_ptx_with_opts(SOURCE, options).map_err(|it| anyhow!("NVRTC says: {it}"))?;
        let module = context.load_module(code).context("the card cannot run the kernels")?;
        let kernel = |name, threads, bytes: u32| {
            let function = module.load_function(name)?;
            let allowed = function
                .set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes as i32);
            allowed
                .with_context(|| format!("the card lacks {} KiB of shared memory", bytes >> 10))?;
            anyhow::Ok(Kernel(function, threads, bytes))
        };

        let mut sizes = Pinned::<[u32; 7]>::new(&context, 1)?;
        let stream = context.new_stream()?;
        kernel("measure", 1, 0)?.run(&stream, [1, 1], &[sizes.as_mut_ptr() as u64])?;
        let [slot, layers, packed, tape, forward, backward, gradient] = sizes[0];
        assert_eq!(slot as usize, size_of::<Slot>());
        Ok(Self {
            shape,
            sizes: [layers, packed, tape].map(|it| it as usize),
            pack: kernel("pack", MOST_CELLS, 0)?,
            forward: kernel("forward", MOST_CELLS, forward)?,
            backward: kernel("backward", MOST_CELLS, backward)?,
            gradient: kernel("gradient", GRADIENT_THREADS, gradient)?,
            context,
        })
    }

    pub fn pinned<T: Pod>(&self, length: usize) -> Result<Pinned<T>> {
        Pinned::new(&self.context, length)
    }

    /// A queue for runs of up to so many `positions`. An urgent one's work goes before the others'.
    pub fn queue(self: &Arc<Self>, positions: usize, is_urgent: bool) -> Result<Queue> {
        let stream = self.context.new_stream_with_priority(-i32::from(is_urgent))?;
        let (addresses, layers) = (self.pinned(positions)?, self.pinned(self.sizes[0])?);
        Ok(Queue { card: self.clone(), stream, addresses, count: 0, layers, memory: None })
    }
}

impl Kernel {
    /// Runs so many `blocks`, and waits for them. Each argument is an address or a count.
    fn run(&self, stream: &CudaStream, blocks: [usize; 2], arguments: &[u64]) -> Result<()> {
        let config = LaunchConfig {
            grid_dim: (blocks[0] as u32, blocks[1] as u32, 1),
            block_dim: (self.1 as u32, 1, 1),
            shared_mem_bytes: self.2,
        };
        let mut launch = stream.launch_builder(&self.0);
        arguments.iter().for_each(|it| _ = launch.arg(it));
        // SAFETY: each caller passes what the kernel declares, and holds the memory until it is done.
        unsafe { launch.launch(config) }?;
        stream.synchronize().context("the graphics card failed")
    }
}

/// One thread's line to the card.
pub struct Queue {
    card: Arc<Card>,
    stream: Arc<CudaStream>,
    /// The slots of the last run, and how many they are.
    addresses: Pinned<u64>,
    count: usize,
    /// The bytes of the kernels' `Layers`, on their way to the card or back.
    layers: Pinned<u8>,
    /// The tapes and the gradient, once it has been asked to learn.
    memory: Option<[CudaSlice<u8>; 2]>,
}

impl Queue {
    fn address(&self, memory: &CudaSlice<u8>) -> u64 {
        memory.device_ptr(&self.stream).0
    }

    /// Copies a `network` to the card, with the `layers` that it was rounded from. It takes the
    /// memory of any `old` one.
    pub fn upload(
        &mut self,
        network: &Resnet,
        layers: &[Layer],
        old: Option<Weights>,
    ) -> Result<Weights> {
        let (Self { card, stream, .. }, [for_layers, for_packed, _]) = (&*self, self.card.sizes);
        assert_eq!(network.shape, card.shape);
        let mut weights = match old {
            Some(old) => old,
            None => Weights {
                layers: stream.alloc_zeros(for_layers)?,
                packed: stream.alloc_zeros(for_packed)?,
            },
        };
        let rounded = network.convolutions.iter().map(Some);
        let rounded = rounded
            .chain(network.dense_layers.iter().map(|_| None))
            .chain(network.regional.iter().map(Some));
        let mut floats: &mut [f32] = cast_slice_mut(&mut self.layers);
        for (layer, rounded) in layers.iter().zip(rounded) {
            for part in [&layer.weights, &layer.bias, rounded.map_or(&layer.bias, |it| &it.scales)]
            {
                floats
                    .split_off_mut(..part.len())
                    .context("the layers have other sizes")?
                    .copy_from_slice(part);
            }
        }
        // A game without regions has no regional layers.
        floats.fill(0.0);
        self.stream.memcpy_htod(&*self.layers, &mut weights.layers)?;
        let arguments = [self.address(&weights.layers), self.address(&weights.packed)];
        self.card.pack.run(&self.stream, [PACKING_BLOCKS, 1], &arguments)?;
        Ok(weights)
    }

    fn list<'a>(&mut self, slots: impl IntoIterator<Item = &'a mut Slot>) -> u64 {
        self.count = 0;
        for slot in slots {
            self.addresses[self.count] = std::ptr::from_mut(slot) as u64;
            self.count += 1;
        }
        self.addresses.as_ptr() as u64
    }

    /// Fills in the outputs of `slots`, which must be [`Pinned`]. If it `learns`, [`backward`](Self::backward) may follow.
    pub fn forward<'a>(
        &mut self,
        weights: &Weights,
        slots: impl IntoIterator<Item = &'a mut Slot>,
        learns: bool,
    ) -> Result<()> {
        if learns && self.memory.is_none() {
            let [layers, _, tape] = self.card.sizes;
            let tapes = self.stream.alloc_zeros(tape * self.addresses.len());
            self.memory = Some([
                tapes.context("the card has too little memory")?,
                self.stream.alloc_zeros(layers)?,
            ]);
        }
        let tapes = self.memory.as_ref().filter(|_| learns).map_or(0, |it| self.address(&it[0]));
        let arguments =
            [self.address(&weights.layers), self.address(&weights.packed), self.list(slots), tapes];
        self.card.forward.run(&self.stream, [self.count, 1], &arguments)
    }

    /// Finds the gradient, once the outputs of the last forward pass have been replaced by their slopes.
    pub fn backward(&mut self, weights: &Weights, slots: &mut [Slot]) -> Result<()> {
        assert_eq!(slots.len(), self.count);
        let list = self.list(slots);
        self.stream.memset_zeros(&mut self.memory.as_mut().context("no pass has learned")?[1])?;
        let Self { card, stream, count, memory: Some([tapes, gradient]), .. } = &*self else {
            unreachable!()
        };
        let [of_gradient, of_packed, of_tapes] =
            [gradient, &weights.packed, tapes].map(|it| self.address(it));
        card.backward.run(stream, [*count, 1], &[of_gradient, of_packed, list, of_tapes])?;
        let blocks = [3 * card.shape.blocks + 2, count.div_ceil(POSITIONS_PER_BLOCK)];
        card.gradient.run(stream, blocks, &[of_gradient, of_tapes, *count as u64])?;
        self.stream
            .memcpy_dtoh(&self.memory.as_ref().expect("it was just used")[1], &mut *self.layers)?;
        Ok(self.stream.synchronize()?)
    }

    /// The gradient of the last backward pass: each layer's weights, its bias, and as many unused numbers again as that has.
    pub fn gradient(&self) -> &[f32] {
        cast_slice(&self.layers)
    }
}
