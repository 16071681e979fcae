#[macro_export]
macro_rules! sum {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+) => { $first + $crate::sum!($($rest),+) };
}

#[macro_export]
macro_rules! call {
    ($value:expr, $method:ident) => {
        $value.$method()
    };
}

#[macro_export]
macro_rules! callers_one {
    () => {
        crate::flat::ONE
    };
}

#[macro_export]
macro_rules! callers_name {
    () => {
        env!("CARGO_PKG_NAME")
    };
}

#[macro_export]
macro_rules! unused_marker {
    () => {};
}

macro_rules! push_if_on {
    ($features:ident) => {
        #[cfg(feature = "asked")]
        $features.push("asked");
    };
}

macro_rules! operator {
    ($kind:ident, $name:ident, $method:ident) => {
        impl core::ops::$name for $kind {
            type Output = $kind;
            fn $method(self, other: $kind) -> $kind {
                $kind(core::ops::$name::$method(self.0, other.0))
            }
        }
    };
}

macro_rules! unit {
    ($name:ident) => {
        pub struct $name(pub u32);
    };
}

macro_rules! export_all {
    ($module:ident) => {
        pub use $module::*;
    };
}
