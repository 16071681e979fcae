use fastio as io;

pub fn sixteen() -> i64 {
    io::vectorized(|| 16)
}
