#[macro_export]
macro_rules! two {
    () => {
        2 * $crate::flat::ONE
    };
}
