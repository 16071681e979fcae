use lab::{Dialogue, Input, Kit, Ruling, input};

fn main() -> std::process::ExitCode {
    Kit::new(&[("small", |tape| format!("{}\n", tape.int(1..=9)))]).interactor(interact).main()
}

fn interact(source: &mut Input, solver: &mut Dialogue) -> Ruling {
    input! { from source, secret: u32 }
    while solver.within(1..=secret)? != secret {
        solver.say("no");
    }
    solver.say("yes");
    Ok(())
}
