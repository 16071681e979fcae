//! Prints the running sums of n integers.

use fastio::{Options, Result, Scanner, Writer};

pub fn run(input: &mut Scanner, output: &Writer, _: Options) -> Result<()> {
    let n = input.int("n", 1..=200_000)?;
    eprintln!("n is {n}");
    let mut sum = 0i64;
    for value in input.vec::<i64>("value", n, -1_000_000_000..=1_000_000_000)? {
        sum += value;
        output.println(sum)?;
    }
    Ok(())
}
