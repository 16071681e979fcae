mod year {
    pub const CENTURY: u32 = 2000;
    pub const REST: u32 = 15;
}

mod inner {
    use year::CENTURY;

    pub fn from_the_root() -> u32 {
        CENTURY + ::year::REST
    }
}

pub use inner::from_the_root;

#[macro_export(local_inner_macros)]
macro_rules! old_pair {
    ($value:expr) => {
        (old_same!($value), $value)
    };
}

#[macro_export]
macro_rules! old_same {
    ($value:expr) => {
        $value
    };
}
