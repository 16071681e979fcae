//! Generators and reference solutions. `crates/lab/README.md` explains them.

use lab::{Input, Kit, Tape, input, spaced};

fn generate(tape: &mut Tape, most_n: usize) -> String {
    let values = tape.list(1..=most_n, |tape| tape.int(-1_000_000_000..=1_000_000_000));
    format!("{}\n{}\n", values.len(), spaced(values))
}

fn brute_force(source: &mut Input) -> String {
    input! { from source, n: usize, values: [i128; n] }
    (1..=n).map(|end| format!("{}\n", values[..end].iter().sum::<i128>())).collect()
}

fn main() -> std::process::ExitCode {
    Kit::new(&[("small", |tape| generate(tape, 8)), ("large", |tape| generate(tape, 300))])
        .brute_force(brute_force)
        .main()
}
