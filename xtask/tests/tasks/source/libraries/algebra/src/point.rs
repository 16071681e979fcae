pub const LIMIT: u32 = 7;
pub const WIDTH: usize = 3;
pub const UNUSED_MARKER: u32 = 0;

unit!(Metres);
unit!(MadeUnusedMarker);

pub struct Point(pub i32);

pub enum Axis {
    X,
}

impl Point {
    pub(crate) fn secret(&self) -> u32 {
        7
    }

    pub fn told(&self) -> u32 {
        self.secret()
    }

    pub fn by_macro_only(&self) -> i32 {
        self.0
    }

    pub fn unused_marker(&self) {}
}

pub struct Tree<Kind>(Kind);

/// Only inference names this.
pub struct Plain;

impl Tree<Plain> {
    pub fn new() -> Self {
        Tree(Plain)
    }
}

impl<Kind> Tree<Kind> {
    pub fn size(&self) -> usize {
        core::mem::size_of::<Kind>()
    }
}
