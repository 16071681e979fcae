//! Nothing names this module.

use crate::point::{Axis, Point};
use crate::unused::UnusedMarker;
use core::fmt;
use core::ops::{Index, Mul, Neg};

type Alias = Point;

operator!(Point, Add, add);
operator!(Point, Sub, sub);
operator!(UnusedMarker, Add, add);

impl Neg for Alias {
    type Output = i32;

    fn neg(self) -> i32 {
        -self.0
    }
}

impl Mul<Point> for i32 {
    type Output = i32;

    fn mul(self, point: Point) -> i32 {
        self * point.0
    }
}

impl Mul<UnusedMarker> for i32 {
    type Output = ();

    fn mul(self, _: UnusedMarker) {}
}

impl Index<Axis> for Point {
    type Output = i32;

    fn index(&self, _: Axis) -> &i32 {
        &self.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({})", self.0)
    }
}
