//! The trainer's passes, against the integer network and against finite differences.

use super::first_layers;
use super::loss::Loss;
use super::model::{Gradient, Pass, Prepared};
use super::samples::Sample;
use super::winograd::Boards;
use crate::games::Go;
use crate::network::resnet::outputs::Logit;
use crate::network::resnet::{Convolution, Inference, Layer, Shape};
use crate::network::{Origin, Resnet};
use crate::traits::{Game, Geometry, Inputs, Random};

const SHAPE: Shape = Shape { blocks: 2, channels: 32 };
const CONVOLUTIONS: usize = 6;
/// It needs more than one tile, and does not fill the last.
const BOARDS: Boards = Boards { count: 1, width: 7, height: 7 };

/// Layers with no zeros, and a position from a random game.
fn example() -> (Vec<Layer>, Sample, Geometry) {
    let (mut random, mut game, mut moves) = (Random::new(3), Go::new(7).unwrap(), Vec::new());
    let mut layers = first_layers(SHAPE, &mut random);
    for layer in &mut layers {
        let numbers = layer.weights.iter_mut().chain(&mut layer.bias);
        numbers.for_each(|it| *it += 0.1 * (random.fraction() - 0.5));
    }
    for _ in 0..25 {
        game.list_moves(&mut moves);
        game.advance(moves[random.below(moves.len() - 1)]);
    }
    game.list_moves(&mut moves);
    let geometry = game.geometry().unwrap();
    let sample = Sample {
        planes: game.planes(),
        komi: 2.5,
        policy: moves
            .iter()
            .map(|&mv| (Logit::new(&game, mv, geometry, 0), random.fraction()))
            .collect(),
        later: [Some(3), Some(40)],
        owners: game.ownership(),
        value: 0.9,
        lead: Some(4.0),
        is_imported: false,
    };
    (layers, sample, geometry)
}

fn prepared(layers: &[Layer]) -> Vec<Prepared> {
    let mut prepared = Vec::from_iter(layers.iter().cloned().map(Prepared::new));
    prepared[..CONVOLUTIONS].iter_mut().for_each(Prepared::transform);
    prepared
}

#[test]
fn the_floats_give_what_the_integers_do() {
    let (mut layers, sample, geometry) = example();
    let convolutions = Vec::from_iter(layers[..CONVOLUTIONS].iter().map(Convolution::new));
    layers.splice(..CONVOLUTIONS, convolutions.iter().map(Convolution::to_layer));
    let origin = Origin { game: "go".into(), features: "go".into(), fitted: 1.0 };
    let network = Resnet {
        origin,
        shape: SHAPE,
        convolutions,
        dense_layers: layers[CONVOLUTIONS..].to_vec(),
    };
    let floats = Pass::default().forward(&prepared(&layers), BOARDS, &[&sample.planes]).remove(0);
    let integers = Inference::new(&network, geometry).run(&sample.planes).to_vec();
    let largest = floats.iter().fold(0.0, |largest, it| it.abs().max(largest));
    assert_eq!(floats.len(), integers.len());
    assert!(
        floats.iter().zip(&integers).all(|(a, b)| (a - b).abs() < 0.1 * largest),
        "{floats:?} {integers:?}"
    );
}

#[test]
fn a_small_step_changes_the_loss_as_the_gradient_says() {
    const STEP: f32 = 0.004;
    let ((layers, sample, _), mut pass) = (example(), Pass::default());
    let loss = |pass: &mut Pass, layers: &[Layer]| {
        Loss::new(&sample, &pass.forward(&prepared(layers), BOARDS, &[&sample.planes])[0])
    };
    let (slopes, mut gradients) =
        (loss(&mut pass, &layers).slopes, Vec::from_iter(layers.iter().map(Gradient::new)));
    pass.backward(&prepared(&layers), BOARDS, &[slopes], &mut gradients);
    let parts: [fn(&mut Layer) -> &mut Vec<f32>; 2] = [|it| &mut it.weights, |it| &mut it.bias];
    for (index, gradient) in gradients.iter_mut().enumerate() {
        let Layer { weights, bias } = &layers[index];
        let mut slopes = Layer { weights: vec![0.0; weights.len()], bias: vec![0.0; bias.len()] };
        gradient.drain_into(&mut slopes);
        for part in parts {
            let slopes = part(&mut slopes);
            let length = slopes.iter().map(|it| it * it).sum::<f32>().sqrt();
            let [up, down] = [STEP, -STEP].map(|step| {
                let mut moved = layers.clone();
                part(&mut moved[index])
                    .iter_mut()
                    .zip(&*slopes)
                    .for_each(|(it, slope)| *it += step * slope / length);
                loss(&mut pass, &moved).total
            });
            let measured = (up - down) / (2.0 * STEP);
            assert!(
                (measured / length - 1.0).abs() < 0.05,
                "layer {index}: {measured}, not {length}"
            );
        }
    }
}
