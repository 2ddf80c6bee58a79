//! The 3x3 shapes in which a move is urgent: hanes, cuts and blocks, as in MoGo's playouts.

use std::sync::LazyLock;

use super::board::{Board, Content, Point};

/// The eight points around a move, clockwise from straight above: even places touch it.
type Ring = [Content; 8];

/// Whether the centre is urgent in this one orientation, with `a` and `b` as the two colours.
fn is_urgent(ring: Ring, a: Content, b: Content) -> bool {
    use Content::{Edge, Empty};
    let [north, north_east, east, _, south, south_west, west, north_west] = ring;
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
    let wedge = north == a && west == b && east == b && ![south_west, south, ring[3]].contains(&b);
    !ring.contains(&Edge) && (hane || attachment || cut || wedge)
}

/// A bit for each ring, at two bits to a point.
static URGENT: LazyLock<Vec<u64>> = LazyLock::new(|| {
    use Content::{Black, Edge, Empty, White};
    let mut table = vec![0; 1 << 10];
    for code in 0..1usize << 16 {
        let content = |place: usize| [Black, White, Empty, Edge][code >> (2 * (place % 8)) & 3];
        let is_possible = (0..8).step_by(2).all(|place| {
            content(place) != Edge || content(place + 1) == Edge && content(place + 7) == Edge
        });
        // Stepping by seven walks the ring the other way round.
        let matches = |(turn, step): (usize, usize)| {
            let ring = std::array::from_fn(|place| content(2 * turn + step * place));
            is_urgent(ring, Black, White) || is_urgent(ring, White, Black)
        };
        if is_possible && (0..4).flat_map(|turn| [(turn, 1), (turn, 7)]).any(matches) {
            table[code / 64] |= 1 << (code % 64);
        }
    }
    table
});

/// Builds the table now, so that no search has to.
pub fn prepare() {
    LazyLock::force(&URGENT);
}

impl Board {
    /// Whether the empty `point` is urgent, for either side.
    #[inline(always)]
    pub fn is_urgent(&self, point: Point) -> bool {
        let ([south, west, east, north], [south_west, south_east, north_west, north_east]) =
            (self.beside(point), self.diagonal(point));
        let mut code = 0;
        for next in [north_west, west, south_west, south, south_east, east, north_east, north] {
            code = code << 2 | self.at(next) as usize;
        }
        URGENT[code / 64] >> (code % 64) & 1 == 1
    }
}
