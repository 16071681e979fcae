pub(in crate::flat) fn one() -> i64 {
    super::ONE
}

pub fn three() -> i64 {
    one() + crate::two!()
}
