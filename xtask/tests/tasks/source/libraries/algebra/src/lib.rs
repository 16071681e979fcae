#![no_std]
#![deny(missing_docs)]
#![allow(missing_docs, dead_code)]

extern crate alloc;
extern crate std;

#[macro_use]
mod macros;
mod operators;
mod point;
mod traits;
pub mod unused;

use alloc::vec::Vec;
use core::cell::Cell;

pub mod prelude {
    pub use crate::point::*;
    pub use crate::sum;
    pub use crate::traits::{Described as _, Halved, Squared as Power};
    pub use crate::unused::*;
}

pub mod unlisted {
    pub trait Cubed {
        fn cubed(self) -> Self;
    }

    impl Cubed for u32 {
        fn cubed(self) -> u32 {
            self.pow(3)
        }
    }
}

pub mod made_by_glob {
    mod hidden {
        pub fn inside() -> u32 {
            6
        }
    }
    export_all!(hidden);
}

pub fn dsu_version() -> &'static str {
    dsu::dsu()
}

#[inline]
pub fn twice(value: u32) -> u32 {
    let gen = sum!(value, value);
    gen & &u32::MAX
}

/// Has the name of a macro.
pub fn sum() -> u32 {
    99
}

std::thread_local!(static DROPS: Cell<u32> = Cell::new(0));

pub struct Guard;

fn never_called() {
    #[allow(non_local_definitions)]
    impl Drop for Guard {
        fn drop(&mut self) {
            DROPS.with(|drops| drops.set(drops.get() + 1));
        }
    }
}

pub fn drops() -> u32 {
    DROPS.with(Cell::get)
}

pub fn features() -> Vec<&'static str> {
    let mut features = ::alloc::vec![];
    push_if_on!(features);
    features.extend(cfg!(feature = "implied").then_some("implied"));
    features.extend(cfg!(feature = "by-default").then_some("by-default"));
    features
}

#[cfg(feature = "for-tests")]
#[no_mangle]
pub fn test_only_marker() {}
