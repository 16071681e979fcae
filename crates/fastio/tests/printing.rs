//! Numbers are printed byte for byte as std prints them.

#[path = "model/printing.rs"]
mod model;

use model::{compare_float, compare_integers};

#[test]
fn integers_of_every_length_and_at_every_edge() {
    let mut rng = fastrand::Rng::with_seed(1);
    let tens = (0..=38).map(|power| 10u128.pow(power));
    let edges = tens.chain((0..128).map(|power| 1 << power));
    for edge in edges.chain([u128::MAX / 10u128.pow(16) * 10u128.pow(16)]) {
        let random = std::iter::repeat_with(|| rng.u128(..edge)).take(20);
        for value in random.chain([edge - 1, edge, edge + 1]) {
            compare_integers(value);
            compare_integers(value.wrapping_neg());
        }
    }
}

#[test]
fn floats_of_every_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        compare_float((rng.f64() - 0.5) * 2f64.powi(rng.i32(-90..70)), rng.usize(..22));
    }
    for _ in 0..1000 {
        compare_float(f64::from_bits(rng.u64(..)), rng.usize(..22));
    }
}

#[test]
fn floats_at_ties_carries_and_extremes() {
    let ties = (1..22).flat_map(|bits| [1.0, 3.0, 5.0, 1001.0].map(|odd| odd / 2f64.powi(bits)));
    let nines = (1..17).map(|digits| 10.0 - 0.5 * 0.1f64.powi(digits));
    let extremes = [0.0, 1.0, 2f64.powi(52), f64::MIN_POSITIVE, f64::MAX, f64::NAN];
    for value in ties.chain(nines).chain(extremes) {
        for near in [value.next_down(), value, value.next_up(), -value] {
            (0..22).for_each(|decimals| compare_float(near, decimals));
        }
    }
}
