pub fn dsu() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

#[macro_export]
macro_rules! version {
    () => {
        2
    };
}

pub fn features() -> Vec<&'static str> {
    Vec::from_iter(cfg!(feature = "forwarded").then_some("forwarded"))
}

#[cfg(feature = "for-local")]
#[no_mangle]
pub fn local_only_marker() {}
