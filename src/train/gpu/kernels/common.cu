// What the kernels share: the layout of their data, and products of matrices.
//
// One thread block takes one position through every layer, so its activations never leave the chip.
// Each warp has 32 cells. The constants that are not defined here come from `card.rs`.

constexpr int THREADS = MOST_CELLS;
constexpr int CONVOLUTIONS = 2 * BLOCKS + 2;
constexpr int POOLED = POOLS * CHANNELS;
// Region 0 stands for none. On a board with more regions than this, the last ones are pooled as one.
constexpr int REGIONS = 96;
// A row in shared memory is this much longer than its contents, so that rows fall in different banks.
constexpr int GAP = 16;

// A position and the network's outputs for it, in the processor's memory. For the backward pass,
// the outputs are replaced by their slopes. See `Slot` in `card.rs`.
struct Slot {
    uint4 planes[MOST_CELLS * PLANES / 16];
    u8 regions[MOST_CELLS][2];
    float of_cells[MOST_CELLS * CELL_OUTPUTS];
    float of_board[GROUP];
    int width, cells;
    float size_factor;
    int unused;
};

// `scales` has, for each output, what a rounded weight of 1 stands for.
template <int INPUTS, int OUTPUTS>
struct Layer {
    float weights[INPUTS][OUTPUTS], bias[OUTPUTS], scales[OUTPUTS];
};

// The weights in the learner's order, or their gradient.
struct Layers {
    Layer<9 * PLANES, CHANNELS> stem;
    Layer<9 * CHANNELS, CHANNELS> trunk[2 * BLOCKS];
    Layer<9 * CHANNELS, GROUP> head;
    Layer<POOLED, CHANNELS> pooling[BLOCKS];
    Layer<POOLED, HIDDEN> hidden;
    Layer<HIDDEN, GROUP> last;
    Layer<POOLED, CHANNELS> regional[BLOCKS];
};

// A layer's weights in the order in which a warp reads them: as bytes, and reversed in bfloat16.
template <int TAPS, int INPUTS, int OUTPUTS>
struct Tiles {
    uint4 forward[TAPS][INPUTS * OUTPUTS / 16], backward[TAPS][INPUTS * OUTPUTS / 8];
};

// The weights as the kernels want them. The dense layers are transposed, for the backward pass.
struct Packed {
    Tiles<9, PLANES, CHANNELS> stem;
    Tiles<9, CHANNELS, CHANNELS> trunk[2 * BLOCKS];
    Tiles<9, CHANNELS, GROUP> head;
    Tiles<POOLS, CHANNELS, CHANNELS> regional[BLOCKS];
    float pooling[BLOCKS][CHANNELS][POOLED], hidden[HIDDEN][POOLED], last[GROUP][HIDDEN];
};

// Where a position's cells are. A cell's *place* is its index on the board with a margin around it.
struct alignas(16) Board {
    int width, cells, region_counts[2];
    float size_factor;
    u16 places[MOST_CELLS];
    // For each partition: each cell's region, the places sorted by region, and where each region starts.
    u8 regions[2][MOST_CELLS];
    u16 sorted[2][MOST_CELLS], starts[2][REGIONS + 1];
};

// What the forward pass of a position leaves for the backward one, and that for the gradient.
struct Tape {
    Board board;
    // The inputs of each convolution and regional layer, and the slopes of their outputs in bfloat16.
    u8 inputs[CONVOLUTIONS][MOST_CELLS][CHANNELS], pools[BLOCKS][REGIONS][POOLED];
    u8 slopes[CONVOLUTIONS][MOST_CELLS][2 * CHANNELS], region_slopes[BLOCKS][REGIONS][2 * CHANNELS];
    // The inputs of the dense layers, and the place of each channel's maximum.
    float pooled[BLOCKS + 1][POOLED], hidden[HIDDEN];
    int peaks[BLOCKS + 1][CHANNELS];
};

__device__ int lane() { return threadIdx.x % 32; }
__device__ int warp() { return threadIdx.x / 32; }

// Shares the numbers below `count` out among the threads.
template <class Work>
__device__ void for_each(int count, Work work) {
    for (int index = threadIdx.x; index < count; index += blockDim.x) work(index);
}

// Calls `work` with a row and an offset, for each 16 of the first `BYTES` of so many `rows`.
template <int BYTES, class Work>
__device__ void for_each_piece(int rows, Work work) {
    for_each(rows * BYTES / 16, [&](u32 index) { work(index / (BYTES / 16), index % (BYTES / 16) * 16); });
}

// A thread holds some pairs of neighbouring outputs of a product. This calls `work` with the row and
// the column of each, and with its index in the thread's sums.
template <int OUTPUTS, class Work>
__device__ void for_each_pair(int rows, Work work) {
#pragma unroll
    for (int index = 0; index < OUTPUTS; index += 2) {
        int row = 32 * warp() + index % 8 * 4 + lane() / 4;
        if (row < rows) work(row, index / 8 * 8 + lane() % 4 * 2, index);
    }
}

template <class T>
__device__ T& as(void* pointer) { return *(T*)pointer; }

template <class T>
__device__ void clear(T& array) {
    for_each(sizeof(T) / 16, [&](int index) { ((uint4*)&array)[index] = {}; });
}

__device__ void copy_board(Board& to, const Board& from) {
    for_each(sizeof(Board) / 16, [&](int index) { ((uint4*)&to)[index] = ((const uint4*)&from)[index]; });
}

// Two floats in bfloat16, and back.
__device__ u32 to_halves(float first, float second) {
    return (__float_as_uint(first) + 0x8000) >> 16 | (__float_as_uint(second) + 0x8000) & 0xffff0000;
}
__device__ float first_half(u32 halves) { return __uint_as_float(halves << 16); }
__device__ float second_half(u32 halves) { return __uint_as_float(halves & 0xffff0000); }

// Adds the product of a warp's 32 rows of so many `BYTES`, and `weights`, to `sums`. Of each 16 rows,
// a thread names the one at `lane() % 16`.
template <int BYTES, int OUTPUTS, class Sum>
__device__ void multiply(Sum (&sums)[OUTPUTS], const u8* upper, const u8* lower, const uint4* weights) {
#pragma unroll
    for (int step = 0; step < BYTES / 32; step++) {
        u32 left[2][4];
        load_tiles(left[0], upper + 32 * step + lane() / 16 * 16);
        load_tiles(left[1], lower + 32 * step + lane() / 16 * 16);
#pragma unroll
        for (int group = 0; group < OUTPUTS / 16; group++) {
            uint4 right = __ldg(&weights[(step * OUTPUTS / 16 + group) * 32 + lane()]);
            multiply_tiles(&sums[16 * group], left[0], right.x, right.y);
            multiply_tiles(&sums[16 * group + 4], left[1], right.x, right.y);
            multiply_tiles(&sums[16 * group + 8], left[0], right.z, right.w);
            multiply_tiles(&sums[16 * group + 12], left[1], right.z, right.w);
        }
    }
}

// The same, for the first `count` of some `rows`.
template <int BYTES, int OUTPUTS, class Sum, int LENGTH>
__device__ void multiply_rows(Sum (&sums)[OUTPUTS], const u8 (*rows)[LENGTH], int count, const uint4* weights) {
    int row = 32 * warp() + lane() % 16;
    if (32 * warp() < count) multiply<BYTES>(sums, rows[row], rows[row + 16], weights);
}

// Sets `sums` to the 3x3 convolution of the first `BYTES` of each place in `inputs`.
template <int BYTES, int OUTPUTS, class Sum, int LENGTH>
__device__ void convolve(Sum (&sums)[OUTPUTS], const Board& board, const u8 (*inputs)[LENGTH],
                         const uint4 (*weights)[BYTES * OUTPUTS / 16]) {
#pragma unroll
    for (Sum& sum : sums) sum = 0;
    if (32 * warp() >= board.cells) return;
    int cell = 32 * warp() + lane() % 16, upper = board.places[cell], lower = board.places[cell + 16];
#pragma unroll 1
    for (int row = 0; row < 3; row++) {
        int first = (row - 1) * (board.width + 1) - 1;
#pragma unroll
        for (int column = 0; column < 3; column++) {
            multiply<BYTES>(sums, inputs[upper + first + column], inputs[lower + first + column],
                            weights[3 * row + column]);
        }
    }
}

// Adds the product of `inputs` and `weights` to `outputs`.
template <int INPUTS, int OUTPUTS>
__device__ void add_dense(const float* inputs, const float (&weights)[INPUTS][OUTPUTS], float* outputs) {
    constexpr int PARTS = THREADS / OUTPUTS;
    int output = threadIdx.x % OUTPUTS;
    float sum = 0;
#pragma unroll
    for (int first = 0; first < INPUTS; first += PARTS) {
        int input = first + threadIdx.x / OUTPUTS;
        if (input < INPUTS) sum += inputs[input] * __ldg(&weights[input][output]);
    }
    atomicAdd(&outputs[output], sum);
}
