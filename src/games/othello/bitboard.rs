//! Sets of squares, with a byte for each row from the top. A smaller board takes the top left.

/// A set of squares.
pub type Squares = u64;

const NOT_FIRST_COLUMN: Squares = 0xfefe_fefe_fefe_fefe;
const NOT_LAST_COLUMN: Squares = 0x7f7f_7f7f_7f7f_7f7f;
const INNER_COLUMNS: Squares = NOT_FIRST_COLUMN & NOT_LAST_COLUMN;
/// The steps across, down, and along both diagonals.
const STEPS: [u64; 4] = [1, 8, 9, 7];

/// The corners, by half of the board's size.
pub const CORNERS: [Squares; 5] = [0, 0, 0x0900_0009, 0x2100_0000_0021, 0x8100_0000_0000_0081];

/// For each square: its rays along `STEPS`, its rays in the opposite directions, and the steps. The steps are
/// loaded from here because constant shifts would be compiled one by one, not as a vector.
static RAYS: [[[Squares; 4]; 3]; 64] = {
    let (mut rays, mut index) = ([[[0; 4], [0; 4], STEPS]; 64], 0);
    while index < 64 * 8 {
        let (square, direction) = (index / 8, index % 8);
        let (across, down) =
            [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)][direction];
        let (mut x, mut y) = (square as i32 % 8 + across, square as i32 / 8 + down);
        while 0 <= x && x < 8 && 0 <= y && y < 8 {
            rays[square][direction / 4][direction % 4] |= 1 << (8 * y + x);
            (x, y) = (x + across, y + down);
        }
        index += 1;
    }
    rays
};

/// Every square of a board.
pub fn board(size: u8) -> Squares {
    (Squares::MAX / 255 * ((1 << size) - 1)) >> (64 - 8 * size)
}

/// The index of each square in `set`.
pub fn squares(mut set: Squares) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as u16);
        set &= set.wrapping_sub(1);
        square
    })
}

/// The squares to the left and the right of these.
pub fn beside(set: Squares) -> Squares {
    (set << 1 & NOT_FIRST_COLUMN) | (set >> 1 & NOT_LAST_COLUMN)
}

/// These squares, and those that touch them.
pub fn around(set: Squares) -> Squares {
    let wide = set | beside(set);
    wide | wide << 8 | wide >> 8
}

/// The squares, empty or not, from which a disc of `own` would close a run of `other`.
/// The four lines are written alike, so that they become the lanes of one vector.
#[inline(always)]
pub fn mobility(own: Squares, other: Squares) -> Squares {
    // Hide the steps from the compiler, which would compile constant shifts one by one.
    let (steps, mut lanes) =
        (std::hint::black_box(&STEPS), [INNER_COLUMNS, Squares::MAX, INNER_COLUMNS, INNER_COLUMNS]);
    for line in 0..4 {
        let (step, run) = (steps[line] % 32, other & lanes[line]);
        let (mut ahead, mut behind) = (run & own << step, run & own >> step);
        ahead |= run & ahead << step;
        behind |= run & behind >> step;
        let pairs = run & run << step;
        for _ in 0..2 {
            ahead |= pairs & ahead << (2 * step);
            behind |= pairs >> step & behind >> (2 * step);
        }
        lanes[line] = ahead << step | behind >> step;
    }
    lanes[0] | lanes[1] | lanes[2] | lanes[3]
}

/// The discs that a disc of `own` on `square` turns over.
#[inline(always)]
pub fn flips(own: Squares, other: Squares, square: u16) -> Squares {
    let ([ahead, behind, steps], mut lanes) = (&RAYS[usize::from(square) % 64], [0; 4]);
    for line in 0..4 {
        // Along each ray, the first square that is not the other side's must be one's own.
        let (stops, step) = (ahead[line] & !other, steps[line] % 16);
        let before = (stops & stops.wrapping_neg() & own).wrapping_sub(1);
        let mut beyond = (behind[line] & !other) >> step;
        for distance in [step, 2 * step, 4 * step] {
            beyond |= beyond >> distance;
        }
        let after = (behind[line] & own & !beyond).wrapping_neg() << 1;
        lanes[line] = before.wrapping_add(before >> 63) & ahead[line] | after & behind[line];
    }
    lanes[0] | lanes[1] | lanes[2] | lanes[3]
}

/// The four lines through `square`. Each is the square's place in it, and a bit for each of the `discs` on it.
#[inline(always)]
pub fn lines_through(discs: Squares, square: usize) -> [(usize, u8); 4] {
    let ([ahead, behind, _], x, y) = (&RAYS[square], square % 8, square / 8);
    // One multiplication adds all the rows together, in the top byte.
    let diagonal =
        |line: usize| (discs & (ahead[line] | behind[line])).wrapping_mul(!NOT_FIRST_COLUMN);
    let column = (discs >> x & !NOT_FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080);
    [(x, discs << (56 - 8 * y)), (y, column), (x, diagonal(2)), (x, diagonal(3))]
        .map(|(place, line)| (place, (line >> 56) as u8))
}

/// The quarters of the 8x8 board that have an odd number of `empty` squares.
pub fn odd_quadrants(empty: Squares) -> Squares {
    let mut parity = empty ^ empty >> 16;
    for shift in [8, 2, 1] {
        parity ^= parity >> shift;
    }
    (parity & 0x11_0000_0011) * 0x0f0f_0f0f
}

/// Some of the `discs` that can never be flipped: on each of its four lines, such a disc is at the
/// edge, or beside another of them, or the line is full.
#[inline(always)]
pub fn stable_discs(discs: Squares, empty: Squares, size: u8) -> Squares {
    let board = board(size);
    let masks = [
        [NOT_FIRST_COLUMN, NOT_LAST_COLUMN],
        [Squares::MAX; 2],
        [NOT_FIRST_COLUMN, NOT_LAST_COLUMN],
        [NOT_LAST_COLUMN, NOT_FIRST_COLUMN],
    ];
    let mut safe = [0; 4];
    for line in 0..4 {
        let (step, [mut ahead, mut behind], mut open) = (STEPS[line], masks[line], empty);
        let inner = (board << step & ahead) & (board >> step & behind);
        for distance in [step, 2 * step, 4 * step] {
            open |= (open << distance & ahead) | (open >> distance & behind);
            (ahead, behind) = (ahead & ahead << distance, behind & behind >> distance);
        }
        safe[line] = !(inner & open);
    }
    let mut stable = 0;
    loop {
        let held = |line: usize| safe[line] | stable << STEPS[line] | stable >> STEPS[line];
        let more = discs & held(0) & held(1) & held(2) & held(3);
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// `squares` without the gaps between the rows of a board of this `size`.
#[inline]
pub fn packed(squares: Squares, size: u8) -> u64 {
    match size {
        8 => squares,
        _ => (0..size).fold(0, |all, row| all | (squares >> (8 * row) & 0xff) << (size * row)),
    }
}
