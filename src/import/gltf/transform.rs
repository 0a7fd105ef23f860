//! The affine transforms of nodes and instances.

use super::schema::Node;
use crate::import::Cause;
use crate::import::vector::{Vector, add, cross, dot, length, normalize, times};
use crate::math::Rotation;

pub const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
/// Axes are perpendicular if the cosine of their angle is below this. Exporters write 32-bit floats.
const MAX_SHEAR: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct Transform {
    /// Where the X, Y and Z axes go.
    axes: [Vector; 3],
    pub origin: Vector,
}

impl Transform {
    pub fn scaling(factor: f64) -> Self {
        Self { axes: [[factor, 0.0, 0.0], [0.0, factor, 0.0], [0.0, 0.0, factor]], origin: [0.0; 3] }
    }

    /// `matrix` is in column-major order.
    pub fn from_matrix(matrix: &[f64; 16]) -> Self {
        let get_column = |index: usize| core::array::from_fn(|row| matrix[4 * index + row]);
        Self { axes: [0, 1, 2].map(get_column), origin: get_column(3) }
    }

    pub fn of_node(node: &Node<'_>) -> Result<Self, Cause> {
        if let Some(matrix) = &node.matrix {
            return Ok(Self::from_matrix(matrix));
        }
        Self::new(
            node.translation.as_deref().copied().unwrap_or_default(),
            node.rotation.as_deref().copied().unwrap_or(NO_ROTATION),
            node.scale.as_deref().copied().unwrap_or([1.0; 3]),
        )
    }

    /// Scales, then rotates, then translates.
    pub fn new(translation: Vector, [x, y, z, w]: [f64; 4], scale: Vector) -> Result<Self, Cause> {
        // Dividing by the squared length makes a quarter turn exact, though a file can only come near √½.
        let norm = x * x + y * y + z * z + w * w;
        if !norm.is_normal() {
            return Err(Cause::InvalidField { field: "rotation" });
        }
        let twice = |value: f64| 2.0 * value / norm;
        let turned = [
            [1.0 - twice(y * y + z * z), twice(x * y + z * w), twice(x * z - y * w)],
            [twice(x * y - z * w), 1.0 - twice(x * x + z * z), twice(y * z + x * w)],
            [twice(x * z + y * w), twice(y * z - x * w), 1.0 - twice(x * x + y * y)],
        ];
        Ok(Self { axes: [0, 1, 2].map(|axis| times(turned[axis], scale[axis])), origin: translation })
    }

    fn apply_to_vector(&self, [x, y, z]: Vector) -> Vector {
        add(add(times(self.axes[0], x), times(self.axes[1], y)), times(self.axes[2], z))
    }

    pub fn apply(&self, point: Vector) -> Vector {
        add(self.apply_to_vector(point), self.origin)
    }

    /// Whether the scale is zero on every axis.
    pub fn is_collapsed(&self) -> bool {
        self.axes == [[0.0; 3]; 3]
    }

    /// The magnitude of the scale on each axis, or `None` if there is shear or a scale of zero.
    pub fn extract_scale(&self) -> Option<Vector> {
        let [x, y, z] = self.axes.map(normalize);
        let (x, y, z) = (x?, y?, z?);
        [dot(x, y), dot(y, z), dot(z, x)].iter().all(|cosine| cosine.abs() < MAX_SHEAR).then(|| self.axes.map(length))
    }

    /// The rotation that gives the transformed Z axis and is nearest to the transformed Y axis. It is the identity if
    /// those axes are degenerate.
    pub fn extract_rotation(&self) -> Rotation {
        let Some((z, x)) = normalize(self.axes[2]).zip(normalize(cross(self.axes[1], self.axes[2]))) else {
            return Rotation::IDENTITY;
        };
        let y = cross(z, x);
        // Shepperd's method: each row is the quaternion times four of its own components, so the largest is accurate.
        let rows = [
            [1.0 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
            [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
            [z[0] + x[2], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
            [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
        ];
        let largest = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b])).unwrap_or(3);
        Rotation::from_f64(rows[largest]).unwrap_or_default()
    }

    /// `inner`, and then this.
    pub fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.apply_to_vector(axis)), origin: self.apply(inner.origin) }
    }
}
