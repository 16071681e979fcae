use fastio::prelude::*;

pub fn run(input: &mut Scanner, output: &Writer, _: Options) -> Result<()> {
    for guess in 1u32.. {
        output.println(guess)?;
        if input.token("reply")? == b"yes" {
            break;
        }
    }
    Ok(())
}
