//! Tests each kernel against plain arithmetic.

use super::*;
use crate::game::{CellPlanes, PlaneSet, Random, Regions};
use crate::network::{Network, levels};

fn random_layer(inputs: usize, outputs: usize, random: &mut Random) -> Layer {
    let spread = (6.0 / inputs as f32).sqrt();
    let mut numbers =
        |count| Vec::from_iter((0..count).map(|_| spread * (2.0 * random.fraction() - 1.0)));
    Layer { weights: numbers(inputs * outputs), bias: numbers(outputs) }
}

fn random_network(shape: Shape, random: &mut Random) -> Resnet {
    let convolution = |[inputs, outputs]: [usize; 2]| {
        Convolution::new(&random_layer(TAPS * inputs, outputs, random))
    };
    let convolutions = shape.convolutions().into_iter().map(convolution).collect();
    let regional =
        |_| Convolution::new(&random_layer(POOLS * shape.channels, shape.channels, random));
    let regional = (0..shape.blocks).map(regional).collect();
    let dense = |[inputs, outputs]: [usize; 2]| random_layer(inputs, outputs, random);
    let origin = Origin { game: "any".into(), features: "board".into(), fitted: 1.0 };
    Resnet {
        bearings: None,
        origin,
        shape,
        convolutions,
        regional,
        dense_layers: shape.dense_layers().into_iter().map(dense).collect(),
    }
}

#[test]
fn no_sum_overflows_even_with_every_input_at_its_greatest() {
    let mut layer = random_layer(TAPS * 32, GROUP, &mut Random::new(0));
    layer.weights.iter_mut().step_by(2).for_each(|weight| *weight = weight.abs());
    let convolution = Convolution::new(&layer);
    let expected = convolution.to_layer().apply(&[CEILING; TAPS * 32]);
    for (rounded, exact) in convolution.to_layer().weights.iter().zip(&layer.weights) {
        assert!((rounded - exact).abs() < 0.006);
    }
    for level in levels() {
        let mut outputs = [0.0; GROUP];
        convolution.add_at_level(
            level,
            &Padded::new(PlaneSet::of_board(1, 1, 1), 32, MOST_ACTIVE),
            1.0,
            &mut outputs,
        );
        assert!(outputs.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3), "{outputs:?}");
    }
}

#[test]
fn every_kernel_gives_the_same_bits_and_so_does_the_file() {
    let mut random = Random::new(1);
    let network = random_network(Shape { blocks: 2, channels: 48 }, &mut random);
    let geometry = PlaneSet::of_board(7, 5, 1);
    let cell = |_| std::array::from_fn(|_| random.below(40) as u8);
    let cells: Vec<CellPlanes> = (0..geometry.cells()).map(cell).collect();
    let regions: Vec<Regions> = (0..cells.len() as u8).map(|cell| [cell % 4, cell / 9]).collect();
    let expected = Inference::new(&network, geometry).run(&cells, &regions).to_vec();
    for level in levels() {
        assert_eq!(
            Inference::new(&network, geometry).at_level(level).run(&cells, &regions),
            expected
        );
    }
    let network = Network::Resnet(network);
    assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), network);
}

#[test]
fn winograds_method_and_avx_vnni_give_the_same_bits() {
    let mut random = Random::new(2);
    let convolution = Convolution::new(&random_layer(TAPS * 32, 48, &mut random));
    for [width, height] in [[1, 1], [2, 2], [7, 4], [9, 9]] {
        let mut inputs = Padded::new(PlaneSet::of_board(width, height, 1), 32, 0);
        let bytes = Vec::from_iter((0..32 * width * height).map(|_| random.below(128) as u8));
        inputs.fill(&bytes, |_, byte| byte);
        for level in levels() {
            let [mut plain, mut best, mut quick] = [(); 3].map(|()| vec![0.0; 48 * width * height]);
            convolution.add_at_level(level, &inputs, 1.0, &mut plain);
            convolution.add_to(level, &inputs, 1.0, &mut best);
            convolution.add_by_winograd(level, &inputs, 1.0, &mut quick);
            assert_eq!([&best, &quick], [&plain; 2]);
        }
    }
}
