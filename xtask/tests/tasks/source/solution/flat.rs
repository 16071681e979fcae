pub mod inner;
pub mod inline {
    pub mod deep;
}

pub(crate) const ONE: i64 = 1;
