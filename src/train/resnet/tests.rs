//! The passes in bytes, against a plain network in floats and its finite differences.

use super::backward::{Backward, Reversed};
use super::loss::{Loss, Target};
use super::samples::Sample;
use super::{ResnetLearner, blank_regional, first_layers};
use crate::game::{Derived, PLANE_ONE, PlaneSet, Planes, Random, Rules, Symmetry};
use crate::games::Go;
use crate::network::Origin;
use crate::network::resnet::outputs::{Logit, Prospects};
use crate::network::resnet::pooling::SUM_DIVISOR;
use crate::network::resnet::{CEILING, Inference, Layer, Shape, activate, size_factor};

const SIDE: usize = 7;
const CELLS: usize = SIDE * SIDE;

/// Layers with no zeros, and a position from a random game.
pub fn example(shape: Shape) -> (ResnetLearner, Sample, PlaneSet) {
    let (mut random, mut moves) = (Random::new(3), Vec::new());
    let mut layers = first_layers(shape, &mut random);
    layers.extend(vec![blank_regional(shape); shape.blocks]);
    for layer in &mut layers {
        let numbers = layer.weights.iter_mut().chain(&mut layer.bias);
        numbers.for_each(|it| *it += 0.1 * (random.fraction() - 0.5));
    }
    let mut game = Go::new(SIDE as u32).unwrap();
    for _ in 0..25 {
        game.list_moves(&mut moves);
        game.play(moves[random.below(moves.len() - 1)]);
    }
    game.list_moves(&mut moves);
    let geometry = game.plane_set().unwrap();
    let policy = moves
        .iter()
        .map(|&mv| (Logit::new(&game, mv, geometry, Symmetry::IDENTITY), random.fraction()));
    let sample = Sample {
        planes: game.cell_planes(),
        regions: game.regions(),
        policy: policy.collect(),
        later: [Some(3), Some(40)],
        ..Sample::default()
    };
    let origin = Origin { game: "go".into(), features: "go".into(), fitted: 1.0 };
    (
        ResnetLearner { origin, shape, layers, ignored: 0, records_share: 0.0, bearings: None },
        sample,
        geometry,
    )
}

fn loss(sample: &Sample, outputs: &[f32]) -> Loss {
    let owners = (0..CELLS).map(|cell| (cell % 3) as f32 - 1.0).collect();
    let target = Target { owners, lead: Some(4.0), chances: vec![(0.0, 0.9), (-6.0, 0.3)] };
    Loss::new(sample, Some(&target), outputs, &Prospects::new(outputs, 2.5), true)
}

/// The channels of each cell.
type Tensor = Vec<Vec<f32>>;

fn convolve(layer: &Layer, cells: &Tensor) -> Tensor {
    let zeros = vec![0.0; cells[0].len()];
    let around = |cell: usize, tap: usize| {
        let (y, x) = (cell / SIDE + tap / 3, cell % SIDE + tap % 3);
        let is_inside = (1..=SIDE).contains(&y) && (1..=SIDE).contains(&x);
        if is_inside { &cells[(y - 1) * SIDE + x - 1][..] } else { &zeros }
    };
    let output = |cell| layer.apply(&Vec::from_iter((0..9).map(|tap| around(cell, tap))).concat());
    (0..CELLS).map(output).collect()
}

/// Each channel's mean, what `middle` makes of its sum, and its maximum.
fn pools(cells: &[&Vec<f32>], middle: impl Fn(f32) -> f32) -> Vec<f32> {
    let values = |channel: usize| cells.iter().map(move |it| it[channel]);
    let sums = (0..cells[0].len()).map(|channel| values(channel).sum::<f32>());
    let maxima = (0..cells[0].len()).map(|channel| values(channel).fold(0.0, f32::max));
    sums.clone().map(|it| it / cells.len() as f32).chain(sums.map(middle)).chain(maxima).collect()
}

fn plain_outputs(shape: Shape, layers: &[Layer], sample: &Sample) -> Vec<f32> {
    let (convolutions, others) = layers.split_at(shape.convolutions().len());
    let (dense, regional) = others.split_at(shape.dense_layers().len());
    let active = |values: &Vec<f32>| Vec::from_iter(values.iter().copied().map(activate));
    let add =
        |sums: &mut Vec<f32>, more: &[f32]| sums.iter_mut().zip(more).for_each(|it| *it.0 += it.1);
    let global = |cells: &Tensor| {
        pools(&Vec::from_iter(cells), |sum| sum / CELLS as f32 * size_factor(CELLS))
    };
    let planes = sample.planes.iter().map(|it| it.map(|it| f32::from(it) / f32::from(PLANE_ONE)));
    let mut trunk = convolve(&convolutions[0], &planes.map(Vec::from).collect());
    for block in 0..shape.blocks {
        let inputs: Tensor = trunk.iter().map(active).collect();
        let mut branch = convolve(&convolutions[2 * block + 1], &inputs);
        let region = |cell: usize| sample.regions[cell][block % 2];
        for (cell, values) in branch.iter_mut().enumerate() {
            add(values, &dense[block].apply(&global(&inputs)));
            if region(cell) > 0 {
                let mates = (0..CELLS).filter(|&it| region(it) == region(cell));
                let mates = Vec::from_iter(mates.map(|it| &inputs[it]));
                let pools = pools(&mates, |sum| (sum / SUM_DIVISOR).min(CEILING));
                add(values, &regional[block].apply(&pools));
            }
        }
        let change = convolve(&convolutions[2 * block + 2], &branch.iter().map(active).collect());
        trunk.iter_mut().zip(&change).for_each(|(values, change)| add(values, change));
    }
    let inputs = trunk.iter().map(active).collect();
    let hidden = active(&dense[shape.blocks].apply(&global(&inputs)));
    let of_cells = convolve(&convolutions[2 * shape.blocks + 1], &inputs).concat();
    [of_cells, dense[shape.blocks + 1].apply(&hidden)].concat()
}

/// The kernels take three groups of channels at a time where they can.
const SHAPES: [Shape; 2] = [Shape { blocks: 2, channels: 32 }, Shape { blocks: 2, channels: 48 }];

#[test]
fn the_bytes_give_what_floats_do() {
    for shape in SHAPES {
        let (learner, sample, geometry) = example(shape);
        let (floats, network) = (plain_outputs(shape, &learner.layers, &sample), learner.rounded());
        let bytes =
            Inference::new(&network, geometry).run(&sample.planes, &sample.regions).to_vec();
        let largest = floats.iter().fold(0.0, |largest, it| it.abs().max(largest));
        assert_eq!(floats.len(), bytes.len());
        assert!(
            floats.iter().zip(&bytes).all(|(a, b)| (a - b).abs() < 0.1 * largest),
            "{floats:?} {bytes:?}"
        );
    }
}

#[test]
fn a_small_step_changes_the_loss_as_the_gradient_says() {
    const STEP: f32 = 0.01;
    for shape in SHAPES {
        let (learner, sample, geometry) = example(shape);
        let (layers, network) = (&learner.layers, learner.rounded());
        let mut inference = Inference::new(&network, geometry).keeping_inputs();
        inference.run(&sample.planes, &sample.regions);
        let slopes = loss(&sample, &plain_outputs(shape, layers, &sample)).slopes;
        let mut gradient = Vec::from_iter(layers.iter().map(Layer::blank));
        let reversed = Reversed::new(shape, layers);
        Backward::new(&reversed, geometry, 0).add(&inference, &slopes, &mut gradient);

        let parts: [fn(&mut Layer) -> &mut Vec<f32>; 2] = [|it| &mut it.weights, |it| &mut it.bias];
        for (index, part) in (0..layers.len()).flat_map(|index| parts.map(|it| (index, it))) {
            let slopes = part(&mut gradient[index]);
            let length = slopes.iter().map(|it| it * it).sum::<f32>().sqrt();
            let [up, down] = [STEP, -STEP].map(|step| {
                let mut moved = layers.clone();
                let pairs = part(&mut moved[index]).iter_mut().zip(&*slopes);
                pairs.for_each(|(it, slope)| *it += step * slope / length);
                loss(&sample, &plain_outputs(shape, &moved, &sample)).total
            });
            let measured = (up - down) / (2.0 * STEP);
            let is_near = (measured / length - 1.0).abs() < 0.12;
            assert!(is_near, "layer {index} of {shape}: {measured}, not {length}");
        }
    }
}
