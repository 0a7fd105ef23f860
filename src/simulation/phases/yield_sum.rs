//! Combines the distances that a character must yield to several neighbours, whatever their order.

use crate::math::{Direction, I64Vec3, divide_wide};

/// Constraints of the form `normal · displacement ≥ distance`.
#[derive(Clone, Copy, Default)]
pub struct YieldSum {
    sum: I64Vec3,
    sum_of_squared_distances: i128,
    /// The number of constraints with a positive distance.
    count: u32,
}

impl YieldSum {
    /// `distance` is from zero to 4,096 m.
    pub fn add(&mut self, normal: Direction, distance: i64) {
        self.sum += normal.with_length(distance);
        self.sum_of_squared_distances += i128::from(distance).pow(2);
        self.count += u32::from(distance > 0);
    }

    /// The sum of the separate displacements, shortened where they reinforce each other.
    ///
    /// In a hexagonal packing the plain sum is 1.5 times the motion of the row behind, so it would grow exponentially
    /// along a chain. The shortened one is the least displacement that satisfies the constraints' distance-weighted sum.
    pub fn compute_displacement(&self) -> I64Vec3 {
        let squared_length: i128 = self.sum.to_array().into_iter().map(|part| i128::from(part).pow(2)).sum();
        if self.count < 2 || squared_length <= self.sum_of_squared_distances {
            return self.sum;
        }
        self.sum.map(|part| divide_wide(i128::from(part) * self.sum_of_squared_distances, squared_length) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::METRE;

    fn combine(constraints: &[(I64Vec3, i64)]) -> I64Vec3 {
        let mut sum = YieldSum::default();
        constraints.iter().for_each(|&(normal, distance)| sum.add(normal.direction().unwrap(), distance));
        sum.compute_displacement()
    }

    #[test]
    fn two_pushers_that_advance_together_cause_their_own_displacement() {
        let constraints = [3, -3].map(|z| (I64Vec3::new(4, 0, z), METRE * 4 / 5));
        assert!((combine(&constraints) - I64Vec3::new(METRE, 0, 0)).max_abs() <= 2);
    }

    #[test]
    fn perpendicular_and_opposed_constraints_add() {
        let (x, z) = (I64Vec3::new(1, 0, 0), I64Vec3::new(0, 0, 1));
        assert_eq!(combine(&[(x, 300), (z, 400)]), I64Vec3::new(300, 0, 400));
        assert_eq!(combine(&[(x, 300), (-x, 100)]), I64Vec3::new(200, 0, 0));
    }
}
