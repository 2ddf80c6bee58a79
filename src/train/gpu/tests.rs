//! The card against the processor. These need a card: `cargo test --features gpu --lib gpu`.

use std::sync::Arc;

use super::card::Card;
use crate::game::{Derived, Planes, Random, Rules};
use crate::games::Go;
use crate::network::resnet::outputs::CELL_OUTPUTS;
use crate::network::resnet::{GROUP, Inference, Layer, Shape};
use crate::train::resnet::backward::{Backward, Reversed};
use crate::train::resnet::tests::example;

/// The length of the difference of two vectors, as a share of the length of the `right` one.
fn error(found: &[f32], right: &[f32]) -> f32 {
    let squares: f32 = found.iter().zip(right).map(|(a, b)| (a - b).powi(2)).sum();
    (squares / right.iter().map(|it| it * it).sum::<f32>()).sqrt()
}

fn random_position(size: u32, random: &mut Random) -> Go {
    let (mut game, mut moves) = (Go::new(size).unwrap(), Vec::new());
    for _ in 0..size * size * 2 / 3 {
        game.list_moves(&mut moves);
        game.play(moves[random.below(moves.len() - 1)]);
    }
    game
}

fn compare(shape: Shape) {
    let (learner, mut random) = (example(shape).0, Random::new(5));
    let (network, layers) = (learner.rounded(), &learner.layers);
    let games = [19, 9, 9, 12].map(|size| random_position(size, &mut random));
    let card = Arc::new(Card::open(shape).unwrap());
    let (mut queue, mut slots) =
        (card.queue(games.len(), false).unwrap(), card.pinned(games.len()).unwrap());
    let weights = queue.upload(&network, layers, None).unwrap();
    for (game, slot) in games.iter().zip(&mut *slots) {
        super::slot::Slot::show(
            slot,
            game.plane_set().unwrap(),
            &game.cell_planes(),
            &game.regions(),
        );
    }
    queue.forward(&weights, &mut *slots, true).unwrap();

    let (reversed, mut gradient) =
        (Reversed::new(shape, layers), Vec::from_iter(layers.iter().map(Layer::blank)));
    for (game, slot) in games.iter().zip(&mut *slots) {
        let geometry = game.plane_set().unwrap();
        let mut inference = Inference::new(&network, geometry).keeping_inputs();
        let mut outputs = inference.run(&game.cell_planes(), &game.regions()).to_vec();
        let (of_cells, _) = outputs.split_at_mut(GROUP * geometry.cells());
        of_cells.chunks_mut(GROUP).for_each(|it| it[CELL_OUTPUTS..].fill(0.0));
        let (found, board) = (slot.outputs(), GROUP * geometry.cells());
        for part in [0..board, board..board + GROUP] {
            let error = error(&found[part.clone()], &outputs[part]);
            assert!(
                error < 0.01,
                "{shape}: the outputs on {} lines are off by {error}",
                geometry.width
            );
        }
        // The slopes of half the outputs' sum of squares, with the few of the board counting for more.
        outputs[board..].iter_mut().for_each(|it| *it *= 20.0);
        slot.set_slopes(&outputs);
        Backward::new(&reversed, geometry, 0).add(&inference, &outputs, &mut gradient);
    }
    queue.backward(&weights, &mut slots).unwrap();
    let mut found = queue.gradient();
    for (index, Layer { weights, bias }) in gradient.iter().enumerate() {
        for right in [weights, bias] {
            let error = error(found.split_off(..right.len()).unwrap(), right);
            assert!(error < 0.1, "{shape}: the gradient of layer {index} is off by {error}");
        }
        found = &found[bias.len()..];
    }
}

#[test]
fn the_card_finds_the_outputs_and_the_gradient_that_the_processor_does() {
    compare(Shape { blocks: 2, channels: 64 });
    compare(Shape { blocks: 3, channels: 32 });
}
