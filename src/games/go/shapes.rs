//! The 3x3 shapes that make a move urgent: the hanes, cuts and blocks of MoGo's playouts.

use std::sync::LazyLock;

use super::board::{Board, Content, Point};

/// The eight points around a move, clockwise from straight above: even places touch it.
type Ring = [Content; 8];

/// Whether the centre is urgent in this one orientation, with `a` and `b` as the two colours.
fn is_urgent(ring: Ring, a: Content, b: Content) -> bool {
    use Content::{Edge, Empty};
    let [north, north_east, east, south_east, south, south_west, west, north_west] = ring;
    if south == Edge {
        let descends = north == a && (east == b || north_east == b) && west != a;
        let crawls = north_west == a && west == b && north == Empty;
        let connects = north == a && north_east == b && east == a && west == b;
        return east != Edge && west != Edge && (descends || crawls || connects);
    }
    let hane = north_west == a
        && north == b
        && east == Empty
        && (west == Empty && (north_east == a || (north_east == Empty && south == Empty))
            || (west == a && south == Empty));
    let attachment =
        north_west == a && north == b && north_east == b && [west, east, south] == [Empty; 3];
    let is_guarded = |near: Content, far: Content| near == b && far == Empty;
    let cut = north_west == a
        && north == b
        && west == b
        && !is_guarded(east, south)
        && !is_guarded(south, east);
    let wedge =
        north == a && west == b && east == b && ![south_west, south, south_east].contains(&b);
    !ring.contains(&Edge) && (hane || attachment || cut || wedge)
}

/// A ring's code has two bits for each point.
fn ring_of(code: u16) -> Ring {
    use Content::{Black, Edge, Empty, White};
    std::array::from_fn(|place| [Black, White, Empty, Edge][usize::from(code) >> (2 * place) & 3])
}

/// The code under each rotation and reflection.
fn images(code: u16) -> impl Iterator<Item = u16> {
    let mirrored =
        (0..8).fold(0, |sum, place| sum | (code >> (2 * place) & 3) << (2 * ((8 - place) % 8)));
    (0..4).flat_map(move |turn| [code, mirrored].map(|code| code.rotate_left(4 * turn)))
}

/// One bit per ring code: whether its centre is urgent.
static URGENT: LazyLock<Vec<u64>> = LazyLock::new(|| {
    use Content::{Black, White};
    // The patterns of off-board points, by the low bit of each: none, a side, or a corner.
    let edges: Vec<u16> = [0, 0x0540, 0x0554].into_iter().flat_map(images).collect();
    let is_first = |&code: &u16| {
        edges.contains(&(code & code >> 1 & 0x5555)) && images(code).all(|image| image >= code)
    };
    let mut urgent = vec![0; 1 << 10];
    for code in (0..=u16::MAX).filter(is_first) {
        let matches = |ring| is_urgent(ring, Black, White) || is_urgent(ring, White, Black);
        let is_urgent = images(code).map(ring_of).any(matches);
        for image in images(code).map(usize::from) {
            urgent[image / 64] |= u64::from(is_urgent) << (image % 64);
        }
    }
    urgent
});

/// Builds the table now, so that no search has to.
pub fn prepare() {
    LazyLock::force(&URGENT);
}

impl Board {
    fn ring_code(&self, point: Point) -> usize {
        let ([south, west, east, north], [south_west, south_east, north_west, north_east]) =
            (self.beside(point), self.diagonal(point));
        let mut code = 0;
        for next in [north_west, west, south_west, south, south_east, east, north_east, north] {
            code = code << 2 | self.at(next) as usize;
        }
        code
    }

    /// Whether the empty `point` is urgent, for either side.
    pub fn is_urgent(&self, point: Point) -> bool {
        let code = self.ring_code(point);
        URGENT[code / 64] >> (code % 64) & 1 == 1
    }
}
