//! Holds printing to std.

use fastio::kinds::Integer;
use fastio::{Fixed, Print, Writer};

fn assert_prints(value: impl Print, expected: String) {
    let mut text = Vec::new();
    Writer::new(&mut text).print(value).unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

/// Prints the low bits of `bits` as integers of each width.
pub fn compare_integers(bits: u128) {
    fn compare(value: impl Integer + Print) {
        assert_prints(value, value.to_string());
    }
    compare(bits);
    compare(bits as i128);
    compare(bits as u64);
    compare(bits as i64);
    compare(bits as u32);
    compare(bits as i32);
    compare(bits as i8);
}

pub fn compare_float(value: f64, decimals: usize) {
    assert_prints(Fixed(value, decimals), format!("{value:.decimals$}"));
}
