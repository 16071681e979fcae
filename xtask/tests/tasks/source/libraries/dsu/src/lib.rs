pub fn dsu() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

#[macro_export]
macro_rules! version {
    () => {
        1
    };
}
