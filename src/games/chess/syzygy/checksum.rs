//! The checksum that ends a table: CityHash 1.0.3, of the CityHashCrc256 of each 16 MiB.
//! No crate has the second without a C++ compiler.

const CHUNK: usize = 1 << 24;
const K0: u64 = 0xc3a5_c85c_97cb_3127;
/// The bytes that one round takes in.
const ROUND: usize = 40;
/// The rounds alternate in groups of this many bytes. Shorter input is padded to one.
const GROUP: usize = 6 * ROUND;

pub fn checksum(body: &[u8]) -> [u8; 16] {
    let digests = Vec::from_iter(body.chunks(CHUNK).flat_map(city_crc).flat_map(u64::to_le_bytes));
    cityhash_rs::cityhash_103_128(&digests).rotate_left(64).to_le_bytes()
}

/// For each place in a word, what each byte there adds to its CRC-32C.
static CRC: [[u32; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (mut crc, mut bits) = (index as u32 % 256, 8 * (8 - index / 256));
        while bits > 0 {
            (crc, bits) = ((crc >> 1) ^ ((crc & 1) * 0x82f6_3b78), bits - 1);
        }
        table[index / 256][index % 256] = crc;
        index += 1;
    }
    table
};

fn crc(so_far: u64, word: u64) -> u64 {
    let bytes = (so_far ^ word).to_le_bytes();
    (0..8).fold(0, |crc, place| crc ^ CRC[place][usize::from(bytes[place])]).into()
}

fn fold(value: u64, factor: u64) -> u64 {
    let product = value.wrapping_mul(factor);
    product ^ product >> 47
}

fn pair(low: u64, high: u64) -> u64 {
    const FACTOR: u64 = 0x9ddf_ea08_eb38_2d69;
    fold(high ^ fold(low ^ high, FACTOR), FACTOR).wrapping_mul(FACTOR)
}

fn sum<const N: usize>(terms: [u64; N]) -> u64 {
    terms.into_iter().fold(0, u64::wrapping_add)
}

fn word(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*bytes[at..].first_chunk().expect("the input is padded"))
}

fn city_crc(bytes: &[u8]) -> [u64; 4] {
    let seed = if bytes.len() < GROUP { u64::from(!(bytes.len() as u32)) } else { 0 };
    let mut padded = [0; GROUP];
    padded.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
    let bytes = if bytes.len() < GROUP { &padded } else { bytes };
    let length = bytes.len();
    let [a, b, e] = [(56, K0), (96, K0), (184, seed)].map(|(at, it)| sum([word(bytes, at), it]));
    let [c, d] = [pair(b, length as u64), sum([word(bytes, 120).wrapping_mul(K0), length as u64])];
    let (mut state, mut crcs) = ([a, b, c, d, e, sum([c, d])], [seed, 0, 0, 0, 0]);

    for start in (0..length).step_by(ROUND) {
        let is_light = start < length / GROUP * GROUP && start % (2 * ROUND) == 0;
        let (old, input) = (state, &bytes[start.min(length - ROUND)..][..ROUND]);
        for (lane, bits) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let stirred = match is_light {
                true => old[lane + 1].rotate_right(bits ^ 1),
                false => old[lane + 1].rotate_right(bits).wrapping_mul(K0),
            };
            state[lane] = stirred.wrapping_add(word(input, 8 * lane));
            crcs[lane] = crc(crcs[lane], state[lane]);
        }
        state[5] = old[0];
    }
    finish(state, crcs, [c, d])
}

fn finish(state: [u64; 6], crcs: [u64; 5], first: [u64; 2]) -> [u64; 4] {
    let ([a, b, c, d, e, t], [f, g, h, i, j]) = (state, crcs);
    let (h, j) = (h | g << 32, j | i << 32);
    let (a, b, c, d) = (pair(a, j), sum([b, h]), sum([pair(c, f), i]), pair(d, sum([e, first[0]])));
    let (i, j) = (sum([i, pair(h, t)]), sum([j, e]));
    let (e, f, g) = (sum([pair(a, d), j]), sum([pair(b, c), a]), sum([pair(j, i), c]));
    let stir = |value| fold(value, K0).wrapping_mul(K0);
    let x = sum([stir(sum([a, g])), b]);
    let y = sum([stir(x), c]);
    let mut total = 0u64;
    [sum([e, f, g, h]), sum([first[1], x]), y, stir(sum([y, e]))].map(|it| {
        total = total.wrapping_add(it);
        total
    })
}
