//! Each kernel's loops against its plain form, forward and backward.

use super::*;
use crate::weights::floats;

fn agrees<const N: usize>(kernel: impl Kernel<N>, shapes: [[usize; 2]; N], tolerance: f32) {
    let device = Device::flex().autodiff();
    let varied = |shape: [usize; 2], rate: f32| {
        let values = (0..shape[0] * shape[1]).map(|at| (at as f32 * at as f32 * rate).sin()).collect();
        Tensor::<2>::from_data(TensorData::new(values, shape), &device)
    };
    let results = [true, false].map(|is_plain| {
        let inputs: [_; N] = std::array::from_fn(|index| varied(shapes[index], 0.3 + index as f32).require_grad());
        let output = if is_plain { kernel.plain(inputs.clone()) } else { kernel.clone().apply(inputs.clone()) };
        let gradients = (output.clone() * varied(output.dims(), 0.7)).sum().backward();
        let slopes = inputs.iter().map(|input| floats(input.grad(&gradients).unwrap()));
        slopes.chain([floats(output)]).collect::<Vec<_>>()
    });
    for (plain, fast) in results[0].iter().zip(&results[1]) {
        let largest = |values: &mut dyn Iterator<Item = f32>| values.fold(0.0, |most, value| value.abs().max(most));
        let error = largest(&mut plain.iter().zip(fast).map(|(a, b)| a - b));
        assert!(
            plain.len() == fast.len() && error < tolerance * largest(&mut plain.iter().copied()),
            "{kernel:?}: {error}"
        );
    }
}

#[test]
fn the_small_steps_agree() {
    agrees(Normalize, [[5, 48]], 1e-5);
    agrees(Rectify, [[5, 7]], 1e-6);
    agrees(CrossEntropy { targets: vec![0, 36, 7], smoothing: 0.1 }, [[3, 37]], 1e-4);
}

#[test]
fn attention_agrees() {
    // Keys in place, and keys that two blocks share.
    for keys in [[0..3, 19..38], [5..23, 5..23]] {
        let blocks: Vec<_> =
            [0..4, 4..8].into_iter().zip(keys).map(|(queries, keys)| Block { queries, keys }).collect();
        for sight in [Sight::Across, Sight::Around, Sight::Back(0), Sight::Back(2)] {
            agrees(Attention { blocks: blocks.clone().into(), sight, heads: 2 }, [[8, 160], [38, 320]], 1e-4);
        }
    }
}

#[test]
fn dropout_keeps_its_share_and_the_mean_and_passes_gradients_where_it_passes_values() {
    let (kernel, device) = (DroppedSum { rate: 0.2, seed: 1 }, Device::flex().autodiff());
    device.seed(1);
    for form in [DroppedSum::plain, |kernel: &DroppedSum, inputs| kernel.clone().apply(inputs)] {
        let ones = Tensor::ones([100, 100], &device).require_grad();
        let output = form(&kernel, [Tensor::zeros([100, 100], &device), ones.clone()]);
        let found = floats(output.clone());
        assert!((1850..2150).contains(&found.iter().filter(|&&value| value == 0.0).count()));
        assert!(found.iter().all(|&value| value == 0.0 || value == 1.25));
        assert_eq!(floats(ones.grad(&output.sum().backward()).unwrap()), found);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn products_agree_where_the_processor_has_them() {
    for shapes in [[[1, 3], [2, 3]], [[37, 71], [45, 71]], [[530, 520], [515, 520]]] {
        tile::Instructions::available().for_each(|instructions| agrees(product::Product(instructions), shapes, 1e-3));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn products_of_equal_lone_tiny_and_huge_terms_do_not_overflow() {
    let device = Device::flex();
    for (instructions, size) in
        tile::Instructions::available().flat_map(|set| [1e-12, 1.0, 1e12].map(|size| (set, size)))
    {
        for terms in [1, 2, 512, 1500] {
            let row = Tensor::<2>::full([1, terms], size, &device);
            let found = floats(product::Product(instructions).apply([row.clone(), -row]))[0];
            assert!((found / (terms as f32 * size * size) + 1.0).abs() < 2e-3, "{terms} of {size}: {found}");
        }
    }
}
