// Backpropagation, as in `train/resnet/backward.rs`. It finds the gradient of the dense layers, and
// leaves the slopes of the others on the tape.

// Whether an activation is not clipped, so that a slope passes through it.
__device__ bool is_free(u32 activation) { return activation - 1 < MOST_ACTIVE - 1; }

// A thread block's shared memory, with the steps that work on it.
struct Backward {
    Board board;
    // In bfloat16: the slopes of a convolution's outputs, and their sums over each region.
    u8 slopes[MOST_PLACES][2 * CHANNELS + GAP], region_slopes[REGIONS][2 * CHANNELS + GAP];
    u8 active[MOST_CELLS][CHANNELS + GAP], pools[REGIONS][POOLED + GAP];
    // For each region and pair of channels: `x` is the slope that all its cells get, and `y` is what
    // those with its maximum get as well.
    uint2 shares[REGIONS][CHANNELS / 2 + 4];
    float of_board[GROUP], of_biases[HIDDEN], of_pooled[POOLED];
    int peaks[CHANNELS];

    // Starts to load the inputs of a convolution.
    __device__ void recall(Tape& tape, int convolution) {
        for_each_piece<CHANNELS>(board.cells, [&](int cell, int offset) {
            start_copy(&active[cell][offset], &tape.inputs[convolution][cell][offset]);
        });
    }

    __device__ void record(Tape& tape, int convolution) {
        for_each_piece<2 * CHANNELS>(board.cells, [&](int cell, int offset) {
            as<uint4>(&tape.slopes[convolution][cell][offset]) = as<uint4>(&slopes[board.places[cell]][offset]);
        });
    }

    // Given the slopes `after` a dense layer, adds to its `gradient` and to the slopes `before` it.
    template <int INPUTS, int OUTPUTS>
    __device__ void through_dense(const float* inputs, const float (&transposed)[OUTPUTS][INPUTS],
                                  const float* after, Layer<INPUTS, OUTPUTS>& gradient, float* before) {
        int output = threadIdx.x % OUTPUTS;
        add_dense(after, transposed, before);
        if (threadIdx.x < OUTPUTS) atomicAdd(&gradient.bias[output], after[output]);
#pragma unroll 8
        for (int input = threadIdx.x / OUTPUTS; input < INPUTS; input += THREADS / OUTPUTS) {
            atomicAdd(&gradient.weights[input][output], __ldg(&inputs[input]) * after[output]);
        }
    }

    // Leaves the slopes of the heads' inputs in `sums` and `of_pooled`.
    __device__ void heads(float (&sums)[CHANNELS], const Slot& slot, const Packed& packed, Tape& tape,
                          Layers& gradient) {
        int unit = threadIdx.x;
        copy_board(board, tape.board);
        clear(slopes), clear(shares), clear(of_biases), clear(of_pooled);
        if (unit < GROUP) of_board[unit] = slot.of_board[unit];
        __syncthreads();
        recall(tape, CONVOLUTIONS - 1);
        for_each(board.cells * CELL_OUTPUTS, [&](int index) {
            u8* cell = slopes[board.places[index / CELL_OUTPUTS]];
            as<u16>(cell + index % CELL_OUTPUTS * 2) = to_halves(slot.of_cells[index], 0);
        });
        through_dense(tape.hidden, packed.last, of_board, gradient.last, of_biases);
        __syncthreads();
        float hidden = tape.hidden[unit % HIDDEN];
        if (unit < HIDDEN && (hidden <= 0 || hidden >= MOST_ACTIVE / (float)PLANE_ONE)) of_biases[unit] = 0;
        __syncthreads();
        through_dense(tape.pooled[BLOCKS], packed.hidden, of_biases, gradient.hidden, of_pooled);
        record(tape, CONVOLUTIONS - 1);
        convolve<2 * GROUP>(sums, board, slopes, packed.head.backward);
    }

    // Adds `sums` and the slopes of the pools to those of the `trunk`, as it was before `block`.
    __device__ void join(int block, const float (&sums)[CHANNELS], float (&trunk)[CHANNELS], Tape& tape) {
        int channel = threadIdx.x;
        finish_copies();
        __syncthreads();
        if (channel < CHANNELS) {
            peaks[channel] = tape.peaks[block][channel];
            of_pooled[channel] = (of_pooled[channel] + of_pooled[CHANNELS + channel] * board.size_factor) / board.cells;
        }
        __syncthreads();
        for_each_pair<CHANNELS>(board.cells, [&](int cell, int channel, int index) {
            int place = board.places[cell], region = board.regions[block % 2][cell];
            u32 values = as<u16>(&active[cell][channel]), maxima = as<u16>(&pools[region][2 * CHANNELS + channel]);
            uint2 share = shares[region][channel / 2];
            for (int it = 0; it < 2; it++) {
                auto half = [&](u32 halves) { return it ? second_half(halves) : first_half(halves); };
                u32 value = values >> 8 * it & 0xff;
                float slope = sums[index + it] + of_pooled[channel + it] + half(share.x);
                if (value == (maxima >> 8 * it & 0xff)) slope += half(share.y);
                if (place == peaks[channel + it]) slope += of_pooled[2 * CHANNELS + channel + it];
                if (is_free(value)) trunk[index + it] += slope;
            }
            as<u32>(&slopes[place][2 * channel]) = to_halves(trunk[index], trunk[index + 1]);
        });
        __syncthreads();
        record(tape, 2 * block);
    }

    // Sums the slopes over the board, and over each region.
    __device__ void sum_slopes(int part) {
        auto add = [&](float (&sums)[4], int place, int first) {
            uint2 four = as<uint2>(&slopes[place][2 * first]);
            sums[0] += first_half(four.x), sums[1] += second_half(four.x);
            sums[2] += first_half(four.y), sums[3] += second_half(four.y);
        };
        int first = threadIdx.x % (CHANNELS / 4) * 4;
        float sums[4] = {};
#pragma unroll 4
        for (int cell = threadIdx.x / (CHANNELS / 4); cell < board.cells; cell += THREADS / (CHANNELS / 4)) {
            add(sums, board.places[cell], first);
        }
        for (int it = 0; it < 4; it++) atomicAdd(&of_biases[first + it], sums[it]);

        for_each(board.region_counts[part] * CHANNELS / 4, [&](u32 index) {
            int region = index / (CHANNELS / 4);
            float sums[4] = {};
#pragma unroll 4
            for (int rank = board.starts[part][region]; rank < board.starts[part][region + 1]; rank++) {
                add(sums, board.sorted[part][rank], first);
            }
            as<uint2>(&region_slopes[region][2 * first]) = {to_halves(sums[0], sums[1]), to_halves(sums[2], sums[3])};
        });
    }

    // Takes `region_slopes` through the regional layer, to `shares`.
    __device__ void through_regional(int block, const Packed& packed, Tape& tape) {
        int part = block % 2, count = board.region_counts[part];
#pragma unroll 1
        for (int kind = 0; kind < POOLS; kind++) {
            float sums[CHANNELS] = {};
            multiply_rows<2 * CHANNELS>(sums, region_slopes, count, packed.regional[block].backward[POOLS - 1 - kind]);
            for_each_pair<CHANNELS>(count, [&](int region, int channel, int index) {
                uint2& share = shares[region][channel / 2];
                float first = sums[index], second = sums[index + 1];
                if (kind == 0) {
                    float each = __fdividef(1, max(board.starts[part][region + 1] - board.starts[part][region], 1));
                    share.x = to_halves(first * each, second * each);
                } else if (kind == 1) {
                    const u8* totals = &pools[region][CHANNELS + channel];
                    share.x = to_halves(first_half(share.x) + (totals[0] < MOST_ACTIVE) * first / SUM_DIVISOR,
                                        second_half(share.x) + (totals[1] < MOST_ACTIVE) * second / SUM_DIVISOR);
                } else {
                    share.y = to_halves(first, second);
                }
            });
        }
        for_each_piece<2 * CHANNELS>(count, [&](int region, int offset) {
            as<uint4>(&tape.region_slopes[block][region][offset]) = as<uint4>(&region_slopes[region][offset]);
        });
    }

    // Takes `slopes` back through a block's branch, to `sums`, `of_pooled` and `shares`.
    __device__ void branch(int block, float (&sums)[CHANNELS], const Packed& packed, Tape& tape, Layers& gradient) {
        recall(tape, 2 * block + 2);
        for_each_piece<POOLED>(board.region_counts[block % 2], [&](int region, int offset) {
            start_copy(&pools[region][offset], &tape.pools[block][region][offset]);
        });
        clear(of_biases), clear(of_pooled);
        convolve<2 * CHANNELS>(sums, board, slopes, packed.trunk[2 * block + 1].backward);
        finish_copies();
        __syncthreads();
        for_each_pair<CHANNELS>(board.cells, [&](int cell, int channel, int index) {
            u32 values = as<u16>(&active[cell][channel]);
            as<u32>(&slopes[board.places[cell]][2 * channel]) =
                to_halves(is_free(values & 0xff) ? sums[index] : 0, is_free(values >> 8) ? sums[index + 1] : 0);
        });
        __syncthreads();
        recall(tape, 2 * block + 1);
        record(tape, 2 * block + 1);
        sum_slopes(block % 2);
        __syncthreads();
        through_dense(tape.pooled[block], packed.pooling[block], of_biases, gradient.pooling[block], of_pooled);
        through_regional(block, packed, tape);
        convolve<2 * CHANNELS>(sums, board, slopes, packed.trunk[2 * block].backward);
    }
};

extern "C" __global__ void __launch_bounds__(THREADS, 1)
backward(Layers* gradient, const Packed* packed, Slot* const* slots, Tape* tapes) {
    Backward& pass = as<Backward>(shared_memory);
    Tape& tape = tapes[blockIdx.x];
    float sums[CHANNELS], trunk[CHANNELS] = {};

    pass.heads(sums, *slots[blockIdx.x], *packed, tape, *gradient);
#pragma unroll 1
    for (int block = BLOCKS;; block--) {
        pass.join(block, sums, trunk, tape);
        if (block == 0) break;
        pass.branch(block - 1, sums, *packed, tape, *gradient);
    }
}
