// The forward pass, with the arithmetic of `network/resnet/inference.rs`.

// Activates two values, and rounds each to a byte.
__device__ u16 activate(float first, float second) {
    // Adding 2^23 leaves the nearest integer in the low bits.
    auto round = [](float value) {
        return __float_as_uint(fminf(fmaxf(value * PLANE_ONE, 0), MOST_ACTIVE) + 8388608.0f) & 0xff;
    };
    return round(first) | round(second) << 8;
}

// An output of a layer, from its sum in integers.
template <class Layer>
__device__ float output_of(const Layer& layer, int output, int sum) {
    return sum * (__ldg(&layer.scales[output]) / PLANE_ONE) + __ldg(&layer.bias[output]);
}

// The sums of the four channels in a word, each in 16 bits.
struct Sums {
    u32 even = 0, odd = 0;
    __device__ void add(u32 word) { even += word & 0x00ff00ff, odd += word >> 8 & 0x00ff00ff; }
    __device__ u32 of(int channel) { return (channel % 2 ? odd : even) >> channel / 2 * 16 & 0xffff; }
};

// A thread block's shared memory, with the steps that work on it.
struct Forward {
    Board board;
    u8 active[MOST_PLACES][CHANNELS + GAP], pools[REGIONS][POOLED + GAP];
    float region_biases[REGIONS][CHANNELS + 8], of_cells[MOST_CELLS * CELL_OUTPUTS];
    float pooled[POOLED], biases[HIDDEN], of_board[GROUP];
    // A peak is a channel's maximum, with its place in the low 16 bits.
    u32 totals[CHANNELS], peaks[CHANNELS], region_sizes[2][REGIONS];

    __device__ void read(const Slot& slot) {
        int cell = threadIdx.x, width = slot.width, cells = slot.cells, regions[2], ranks[2];
        // The last cell stands in for those that the board lacks.
        int last = min(cell, cells - 1), place = last + last / width + width + 2;
        board.places[cell] = place;
        if (cell == 0) board.width = width, board.cells = cells, board.size_factor = slot.size_factor;
        if (cell < 2) board.region_counts[cell] = 1;
        clear(active), clear(region_sizes);
        __syncthreads();

        for_each_piece<PLANES>(cells, [&](int cell, int offset) {
            as<uint4>(&active[board.places[cell]][offset]) = slot.planes[(cell * PLANES + offset) / 16];
        });
        for (int part = 0; part < 2; part++) {
            regions[part] = cell < cells ? min((int)slot.regions[cell][part], REGIONS - 1) : 0;
            board.regions[part][cell] = regions[part];
            if (regions[part] == 0) continue;
            ranks[part] = atomicAdd(&region_sizes[part][regions[part]], 1u);
            atomicMax(&board.region_counts[part], regions[part] + 1);
        }
        __syncthreads();
        for_each(2 * (REGIONS + 1), [&](int index) {
            int part = index / (REGIONS + 1), region = index % (REGIONS + 1), start = 0;
            for (int earlier = 0; earlier < region; earlier++) start += region_sizes[part][earlier];
            board.starts[part][region] = start;
        });
        __syncthreads();
        for (int part = 0; part < 2; part++) {
            if (regions[part] > 0) board.sorted[part][board.starts[part][regions[part]] + ranks[part]] = place;
        }
        __syncthreads();
    }

    // Keeps the inputs of a convolution, if there is a `tape`.
    __device__ void record(Tape* tape, int convolution) {
        for_each_piece<CHANNELS>(tape ? board.cells : 0, [&](int cell, int offset) {
            as<uint4>(&tape->inputs[convolution][cell][offset]) = as<uint4>(&active[board.places[cell]][offset]);
        });
    }

    __device__ void pool_board() {
        int first = threadIdx.x % (CHANNELS / 4) * 4;
        Sums sums;
        u32 own_peaks[4] = {};
#pragma unroll 4
        for (int cell = threadIdx.x / (CHANNELS / 4); cell < board.cells; cell += THREADS / (CHANNELS / 4)) {
            u32 place = board.places[cell], word = as<u32>(&active[place][first]);
            sums.add(word);
            for (int it = 0; it < 4; it++) own_peaks[it] = max(own_peaks[it], (word >> 8 * it & 0xff) << 16 | place);
        }
        for (int it = 0; it < 4; it++) {
            atomicAdd(&totals[first + it], sums.of(it));
            atomicMax(&peaks[first + it], own_peaks[it]);
        }
    }

    __device__ void pool_regions(int part) {
        for_each(board.region_counts[part] * CHANNELS / 4, [&](u32 index) {
            int region = index / (CHANNELS / 4), first = index % (CHANNELS / 4) * 4;
            int start = board.starts[part][region], end = board.starts[part][region + 1];
            Sums sums;
            u32 most = 0;
#pragma unroll 4
            for (int rank = start; rank < end; rank++) {
                u32 word = as<u32>(&active[board.sorted[part][rank]][first]);
                sums.add(word), most = __vmaxu4(most, word);
            }
            float share = 1.0f / max(end - start, 1);
            for (int it = 0; it < 4; it++) {
                float total = sums.of(it);
                pools[region][first + it] = __float2int_rn(total * share);
                pools[region][CHANNELS + first + it] = __float2int_rn(fminf(total / SUM_DIVISOR, MOST_ACTIVE));
            }
            as<u32>(&pools[region][2 * CHANNELS + first]) = most;
        });
    }

    // Activates the `trunk` for a block, or for the heads after the last block, and pools it.
    __device__ void open(int block, const float (&trunk)[CHANNELS], const Layers& layers, Tape* tape) {
        int channel = threadIdx.x;
        __syncthreads();
        for_each_pair<CHANNELS>(board.cells, [&](int cell, int channel, int index) {
            as<u16>(&active[board.places[cell]][channel]) = activate(trunk[index], trunk[index + 1]);
        });
        if (channel < CHANNELS) totals[channel] = peaks[channel] = 0;
        if (block < BLOCKS && channel < CHANNELS) biases[channel] = layers.pooling[block].bias[channel];
        if (block == BLOCKS && channel < HIDDEN) biases[channel] = layers.hidden.bias[channel];
        __syncthreads();
        record(tape, 2 * block + 1);
        pool_board();
        if (block < BLOCKS) pool_regions(block % 2);
        __syncthreads();
        if (channel < CHANNELS) {
            pooled[channel] = totals[channel] / (float)(board.cells * PLANE_ONE);
            pooled[CHANNELS + channel] = pooled[channel] * board.size_factor;
            pooled[2 * CHANNELS + channel] = (peaks[channel] >> 16) / (float)PLANE_ONE;
            if (tape) tape->peaks[block][channel] = peaks[channel] & 0xffff;
        }
        __syncthreads();
        if (tape && channel < POOLED) tape->pooled[block][channel] = pooled[channel];
    }

    __device__ void bias_regions(int block, const Layers& layers, const Packed& packed, Tape* tape) {
        int count = board.region_counts[block % 2], sums[CHANNELS] = {};
        multiply_rows<POOLED>(sums, pools, count, packed.regional[block].forward[0]);
        for_each_pair<CHANNELS>(count, [&](int region, int channel, int index) {
            for (int it = 0; it < 2; it++) {
                float bias = output_of(layers.regional[block], channel + it, sums[index + it]);
                region_biases[region][channel + it] = region > 0 ? bias : 0;
            }
        });
        for_each_piece<POOLED>(tape ? count : 0, [&](int region, int offset) {
            as<uint4>(&tape->pools[block][region][offset]) = as<uint4>(&pools[region][offset]);
        });
    }

    // Adds the convolution of `active` to the `trunk`.
    template <int INPUTS>
    __device__ void add_to(float (&trunk)[CHANNELS], const Layer<9 * INPUTS, CHANNELS>& layer,
                           const Tiles<9, INPUTS, CHANNELS>& tiles) {
        int sums[CHANNELS];
        convolve<INPUTS>(sums, board, active, tiles.forward);
        for_each_pair<CHANNELS>(MOST_CELLS, [&](int, int channel, int index) {
            for (int it = 0; it < 2; it++) trunk[index + it] += output_of(layer, channel + it, sums[index + it]);
        });
    }

    // The first convolution of a block, with its biases from pooling. It leaves its result in `active`.
    __device__ void branch(int block, const Layers& layers, const Packed& packed, Tape* tape) {
        int sums[CHANNELS];
        add_dense(pooled, layers.pooling[block].weights, biases);
        bias_regions(block, layers, packed, tape);
        convolve<CHANNELS>(sums, board, active, packed.trunk[2 * block].forward);
        __syncthreads();
        for_each_pair<CHANNELS>(board.cells, [&](int cell, int channel, int index) {
            auto value = [&](int it) {
                return biases[channel + it] + region_biases[board.regions[block % 2][cell]][channel + it] +
                       output_of(layers.trunk[2 * block], channel + it, sums[index + it]);
            };
            as<u16>(&active[board.places[cell]][channel]) = activate(value(0), value(1));
        });
        __syncthreads();
        record(tape, 2 * block + 2);
    }

    __device__ void answer(Slot& slot, const Layers& layers, const Packed& packed, Tape* tape) {
        int unit = threadIdx.x, sums[GROUP];
        add_dense(pooled, layers.hidden.weights, biases);
        convolve<CHANNELS>(sums, board, active, packed.head.forward);
        for_each_pair<GROUP>(board.cells, [&](int cell, int output, int index) {
            for (int it = 0; it < 2; it++) {
                float value = output_of(layers.head, output + it, sums[index + it]);
                if (output + it < CELL_OUTPUTS) of_cells[cell * CELL_OUTPUTS + output + it] = value;
            }
        });
        __syncthreads();
        for_each(board.cells * CELL_OUTPUTS, [&](int index) { slot.of_cells[index] = of_cells[index]; });
        if (unit < HIDDEN) biases[unit] = fminf(fmaxf(biases[unit], 0), MOST_ACTIVE / (float)PLANE_ONE);
        if (unit < HIDDEN && tape) tape->hidden[unit] = biases[unit];
        if (unit < GROUP) of_board[unit] = layers.last.bias[unit];
        __syncthreads();
        add_dense(biases, layers.last.weights, of_board);
        __syncthreads();
        if (unit < GROUP) slot.of_board[unit] = of_board[unit];
    }
};

// Fills in the outputs of each of `slots`. There are `tapes` only in a fit.
extern "C" __global__ void __launch_bounds__(THREADS, 1)
forward(const Layers* layers, const Packed* packed, Slot* const* slots, Tape* tapes) {
    Forward& pass = as<Forward>(shared_memory);
    Slot& slot = *slots[blockIdx.x];
    Tape* tape = tapes ? &tapes[blockIdx.x] : nullptr;
    float trunk[CHANNELS] = {};

    pass.read(slot);
    if (tape) copy_board(tape->board, pass.board);
    pass.record(tape, 0);
    pass.add_to(trunk, layers->stem, packed->stem);
#pragma unroll 1
    for (int block = 0;; block++) {
        pass.open(block, trunk, *layers, tape);
        if (block == BLOCKS) break;
        pass.branch(block, *layers, *packed, tape);
        pass.add_to(trunk, layers->trunk[2 * block + 1], packed->trunk[2 * block + 1]);
    }
    pass.answer(slot, *layers, *packed, tape);
}
