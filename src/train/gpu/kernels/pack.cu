// Putting weights in the order in which the kernels read them.

template <class Work>
__device__ void for_each_in_grid(int count, Work work) {
    for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += gridDim.x * blockDim.x) {
        work(index);
    }
}

// Calls `work` with each word of the right side of a product, as `multiply` reads them: its tap, its
// column, and the offset in bytes of its first term.
template <int TAPS, int BYTES, int COLUMNS, class Work>
__device__ void fill_words(uint4 (&tiles)[TAPS][BYTES * COLUMNS / 16], Work work) {
    for_each_in_grid(TAPS * BYTES * COLUMNS / 4, [&](int index) {
        int word = index % 4, thread = index / 4 % 32, tile = index / 128;
        int group = tile % (COLUMNS / 16), step = tile / (COLUMNS / 16);
        ((u32*)tiles)[index] = work(step / (BYTES / 32), 16 * group + word / 2 * 8 + thread / 4,
                                    step % (BYTES / 32) * 32 + word % 2 * 16 + thread % 4 * 4);
    });
}

template <int TAPS, int INPUTS, int OUTPUTS>
__device__ void pack_layer(const Layer<TAPS * INPUTS, OUTPUTS>& layer, Tiles<TAPS, INPUTS, OUTPUTS>& tiles) {
    fill_words<TAPS, INPUTS, OUTPUTS>(tiles.forward, [&](int tap, int output, int input) {
        u32 word = 0;
        for (int byte = 0; byte < 4; byte++) {
            float weight = layer.weights[tap * INPUTS + input + byte][output] / layer.scales[output];
            word |= (u32)(__float2int_rn(weight) & 0xff) << 8 * byte;
        }
        return word;
    });
    fill_words<TAPS, 2 * OUTPUTS, INPUTS>(tiles.backward, [&](int tap, int input, int offset) {
        const float* pair = &layer.weights[(TAPS - 1 - tap) * INPUTS + input][offset / 2];
        return to_halves(pair[0], pair[1]);
    });
}

template <int INPUTS, int OUTPUTS>
__device__ void transpose(const Layer<INPUTS, OUTPUTS>& layer, float (&weights)[OUTPUTS][INPUTS]) {
    for_each_in_grid(INPUTS * OUTPUTS, [&](int index) {
        weights[index / INPUTS][index % INPUTS] = layer.weights[index % INPUTS][index / INPUTS];
    });
}

extern "C" __global__ void pack(const Layers* layers, Packed* packed) {
    pack_layer(layers->stem, packed->stem);
    pack_layer(layers->head, packed->head);
    transpose(layers->hidden, packed->hidden);
    transpose(layers->last, packed->last);
    for (int block = 0; block < BLOCKS; block++) {
        pack_layer(layers->trunk[2 * block], packed->trunk[2 * block]);
        pack_layer(layers->trunk[2 * block + 1], packed->trunk[2 * block + 1]);
        pack_layer(layers->regional[block], packed->regional[block]);
        transpose(layers->pooling[block], packed->pooling[block]);
    }
}

// Tells `Sizes` in `card.rs` how much memory to provide.
extern "C" __global__ void measure(u32* sizes) {
    const u32 all[] = {sizeof(Slot),    sizeof(Layers),   sizeof(Packed), sizeof(Tape),
                       sizeof(Forward), sizeof(Backward), sizeof(Gradient)};
    for (u32 size : all) *sizes++ = size;
}
