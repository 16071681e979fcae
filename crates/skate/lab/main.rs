//! Generators and reference solutions for `skate`.

mod reference;
mod shapes;
#[cfg(test)]
mod tests;

const LAB: lab::Lab = lab::Lab {
    shapes: shapes::ALL,
    brute_force: reference::brute_force,
    textbook: Some(reference::textbook),
};

fn main() -> std::process::ExitCode {
    LAB.main()
}
