use alloc::string::String;
use core::fmt::Display;

pub trait Squared {
    fn squared(self) -> Self;
}

impl Squared for i32 {
    fn squared(self) -> i32 {
        self * self
    }
}

pub trait Described: Display {
    fn described(&self) -> String {
        alloc::format!("<{self}>")
    }
}

impl<T: Display + ?Sized> Described for T {}

macro_rules! halved {
    ($name:ident for $kind:ty) => {
        pub trait $name {
            fn halved(self) -> Self;
        }
        impl $name for $kind {
            fn halved(self) -> Self {
                self / 2
            }
        }
    };
}
halved!(Halved for u8);
