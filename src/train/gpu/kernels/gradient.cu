// The gradient of the convolutions and the regional layers: each one's inputs times its slopes.
//
// A thread block takes one layer and some positions. It has a warp for each tap, and one for the
// bias, whose inputs are all 1. A regional layer has a tap for each kind of pool.

constexpr int BIAS_WARP = GRADIENT_THREADS / 32 - 1;

// A thread block's shared memory, in bfloat16.
struct Gradient {
    u8 inputs[MOST_PLACES][2 * CHANNELS + GAP], slopes[MOST_CELLS][2 * CHANNELS + GAP];

    // Loads so many `rows` of slopes, and zeros up to a whole tile.
    __device__ void load_slopes(u8 (*from)[2 * CHANNELS], int rows) {
        for_each_piece<2 * CHANNELS>((rows + 15) / 16 * 16, [&](int row, int offset) {
            if (row < rows) start_copy(&slopes[row][offset], &from[row][offset]);
            else as<uint4>(&slopes[row][offset]) = {};
        });
    }

    // Loads so many `rows` of bytes, each to its `place`.
    template <class Place>
    __device__ void load_inputs(const u8* from, int rows, Place place) {
        constexpr int PIECES = CHANNELS / 16, ROUNDS = (MOST_CELLS * PIECES - 1) / GRADIENT_THREADS + 1;
        // All the loads come first, so that they wait for memory together.
        uint4 pieces[ROUNDS];
#pragma unroll
        for (int round = 0; round < ROUNDS; round++) {
            pieces[round] = __ldg((const uint4*)from + min((int)threadIdx.x + round * GRADIENT_THREADS, rows * PIECES - 1));
        }
#pragma unroll
        for (int round = 0; round < ROUNDS; round++) {
            int index = threadIdx.x + round * GRADIENT_THREADS;
            if (index >= rows * PIECES) break;
            auto pair = [](u32 bytes) { return to_halves(bytes & 0xff, bytes >> 8 & 0xff); };
            uint4 it = pieces[round], *to = (uint4*)&inputs[place(index / PIECES)][index % PIECES * 32];
            to[0] = {pair(it.x), pair(it.x >> 16), pair(it.y), pair(it.y >> 16)};
            to[1] = {pair(it.z), pair(it.z >> 16), pair(it.w), pair(it.w >> 16)};
        }
    }

    // Adds the products of so many `rows` of slopes, each with the inputs at its `place`.
    template <class Place>
    __device__ void accumulate(float (&sums)[CHANNELS / 16][CHANNELS / 2], int rows, Place place) {
        for (int first = 0; first < rows; first += 16) {
            const u8* input = inputs[place(min(first + lane() / 16 * 8 + lane() % 8, rows - 1))];
            u32 left[CHANNELS / 16][4], right[4];
#pragma unroll
            for (int tile = 0; tile < CHANNELS / 16; tile++) {
                if (warp() != BIAS_WARP) load_transposed_tiles(left[tile], input + 32 * tile + lane() / 8 % 2 * 16);
                else for (u32& it : left[tile]) it = to_halves(PLANE_ONE, PLANE_ONE);
            }
#pragma unroll
            for (int group = 0; group < CHANNELS / 16; group++) {
                load_transposed_tiles(right, &slopes[first + lane() % 16][32 * group + lane() / 16 * 16]);
#pragma unroll
                for (int tile = 0; tile < CHANNELS / 16; tile++) {
                    multiply_tiles(&sums[tile][8 * group], left[tile], right[0], right[1]);
                    multiply_tiles(&sums[tile][8 * group + 4], left[tile], right[2], right[3]);
                }
            }
        }
    }
};

// Where the gradient of a layer goes.
struct Target {
    float *weights, *bias;
    int taps, inputs, outputs;
};

template <int TAPS, int INPUTS, int OUTPUTS>
__device__ Target target_of(Layer<INPUTS, OUTPUTS>& layer) {
    return {layer.weights[0], layer.bias, TAPS, INPUTS / TAPS, OUTPUTS};
}

extern "C" __global__ void __launch_bounds__(GRADIENT_THREADS, 1)
gradient(Layers* layers, Tape* tapes, long long count) {
    Gradient& pass = as<Gradient>(shared_memory);
    int layer = blockIdx.x, block = layer - CONVOLUTIONS, tap = warp();
    bool is_regional = block >= 0;
    Target target = is_regional                 ? target_of<POOLS>(layers->regional[block])
                    : layer == 0                ? target_of<9>(layers->stem)
                    : layer == CONVOLUTIONS - 1 ? target_of<9>(layers->head)
                                                : target_of<9>(layers->trunk[layer - 1]);
    if (tap >= target.taps && tap != BIAS_WARP) tap = -1;
    float sums[CHANNELS / 16][CHANNELS / 2] = {};

    int width = 0, cells = 0;
    for (int position = blockIdx.y; position < count; position += gridDim.y) {
        Tape& tape = tapes[position];
        // The margin of one size of board has cells of another.
        if (width != tape.board.width || cells != tape.board.cells) clear(pass.inputs);
        width = tape.board.width, cells = tape.board.cells;
        int rows = is_regional ? tape.board.region_counts[block % 2] : cells;
        int inverse = 65536 / width + 1;
        auto corner = [&](int cell) { return cell + (cell * inverse >> 16); };
        __syncthreads();

        pass.load_slopes(is_regional ? tape.region_slopes[block] : tape.slopes[layer], rows);
        pass.load_inputs(is_regional ? tape.pools[block][0] : tape.inputs[layer][0], is_regional ? POOLS * rows : rows,
                         [&](int row) { return is_regional ? row : corner(row) + width + 2; });
        finish_copies();
        __syncthreads();
        if (tap >= 0) {
            pass.accumulate(sums, rows, [&](int row) {
                return is_regional ? POOLS * row + tap : corner(row) + tap / 3 * (width + 1) + tap % 3;
            });
        }
        __syncthreads();
    }

    float* to = tap == BIAS_WARP ? target.bias : target.weights + tap * target.inputs * target.outputs;
    int inputs = tap < 0 ? 0 : tap == BIAS_WARP ? 1 : target.inputs;
#pragma unroll
    for (int tile = 0; tile < CHANNELS / 16; tile++) {
#pragma unroll
        for (int index = 0; index < CHANNELS / 2; index++) {
            int input = 16 * tile + index / 2 % 2 * 8 + lane() / 4, output = index / 4 * 8 + lane() % 4 * 2 + index % 2;
            if (input < inputs && output < target.outputs) {
                atomicAdd(&to[input * target.outputs + output], sums[tile][index] / PLANE_ONE);
            }
        }
    }
}
