pub struct UnusedMarker(pub i32);

impl Drop for UnusedMarker {
    fn drop(&mut self) {
        std::println!("unused_marker");
    }
}

pub struct Mul;

pub trait TraitUnusedMarker {}

impl TraitUnusedMarker for u32 {}

/// These have the names of items that are used.
pub mod namesakes {
    pub const LIMIT: &str = "unused_marker";

    pub struct Point;

    impl Point {
        pub fn told(&self) -> &str {
            "unused_marker"
        }
    }
}
