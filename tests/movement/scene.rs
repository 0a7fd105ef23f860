//! Describing a scenario. Numbers are metres, seconds and degrees.

use crate::prelude::*;

/// The gap that the default settings keep from every surface.
pub const SKIN: f64 = 0.01;
/// From the default capsule's axis to a wall that it touches.
pub const CLEARANCE: f64 = 0.31;

pub fn n(value: impl Into<f64>) -> Scalar {
    Scalar::from_f64(value.into()).unwrap()
}

pub fn v(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3::new(n(x), n(y), n(z))
}

/// Full speed along +X.
pub fn east() -> Input {
    Input::toward(Vec3::X)
}

pub fn west() -> Input {
    Input::toward(-Vec3::X)
}

pub fn idle() -> Input {
    Input::default()
}

pub fn jump() -> Input {
    idle().with_jump(true)
}

/// How far the default settings go from rest in six ticks or more: they reach 4 m/s in six equal gains.
pub fn walked(ticks: u32) -> f64 {
    f64::from(ticks) / 15.0 - 1.0 / 6.0
}

/// A collider that is not yet in a level.
#[derive(Clone)]
pub struct Part {
    pub shape: Shape,
    pub collider: Collider,
}

pub fn part(shape: Result<Shape, ShapeError>, position: Vec3) -> Part {
    Part { shape: shape.unwrap(), collider: Collider::new(ShapeId(0), Pose::at(position)) }
}

/// A box between two corners.
pub fn block(min: Vec3, max: Vec3) -> Part {
    part(Shape::cuboid(max - min), (min + max) / 2)
}

/// A box 40 m wide along Z.
pub fn slab(x: [f64; 2], y: [f64; 2]) -> Part {
    block(v(x[0], y[0], -20), v(x[1], y[1], 20))
}

/// A tall wall that faces the origin from `x`.
pub fn wall(x: f64) -> Part {
    slab([x.min(x + x.signum()), x.max(x + x.signum())], [-1.0, 9.0])
}

/// A ladder 1 m wide, between two X coordinates and from the floor to `top`.
pub fn ladder(x: [f64; 2], top: f64) -> Part {
    block(v(x[0], 0, -0.5), v(x[1], top, 0.5)).volume(Volume::Ladder)
}

/// A convex outline in X and Y, 40 m wide along Z.
pub fn prism(outline: &[[f64; 2]]) -> Part {
    part(Shape::hull(outline.iter().flat_map(|&[x, y]| [v(x, y, -20), v(x, y, 20)]).collect()), Vec3::ZERO)
}

/// A slope that rises along +X from `foot`, for 20 m across.
pub fn ramp(foot: f64, degrees: f64) -> Part {
    prism(&[[foot, 0.0], [foot + 20.0, 0.0], [foot + 20.0, 20.0 * degrees.to_radians().tan()]])
}

/// Where the feet rest over `x` on a ramp whose foot is at zero.
pub fn on_ramp(x: f64, degrees: f64) -> Vec3 {
    v(x, x * degrees.to_radians().tan() + CLEARANCE / degrees.to_radians().cos() - 0.3, 0)
}

/// Two triangles with no thickness, wound opposite ways.
pub fn sheet(corners: [Vec3; 4]) -> Part {
    part(Shape::mesh(corners.to_vec(), vec![[0, 1, 2], [0, 3, 2]]), Vec3::ZERO)
}

/// 40 by 40 cells of a metre.
pub fn field(height: impl Fn(f64, f64) -> f64) -> Heightfield {
    let heights: Vec<_> = (0..41 * 41).map(|i| n(height(f64::from(i % 41 - 20), f64::from(i / 41 - 20)))).collect();
    Heightfield::new(41, [Scalar::ONE; 2], &heights).unwrap()
}

/// A [`field`] centred on the origin.
pub fn terrain(field: Heightfield) -> Part {
    part(Ok(Shape::heightfield(field)), v(-20, 0, -20))
}

impl Part {
    pub fn turned(mut self, degrees: Vec3) -> Self {
        self.collider.pose.rotation = Rotation::from_euler_degrees(degrees);
        self
    }

    pub fn motion(mut self, motion: Motion) -> Self {
        self.collider.motion = motion;
        self
    }

    pub fn moving(self, velocity: Vec3) -> Self {
        self.motion(Motion::Constant { velocity, spin: Vec3::ZERO })
    }

    pub fn spinning(self, spin: Vec3) -> Self {
        self.motion(Motion::Constant { velocity: Vec3::ZERO, spin })
    }

    pub fn surface(mut self, change: impl FnOnce(&mut Surface)) -> Self {
        change(&mut self.collider.surface);
        self
    }

    pub fn volume(self, volume: Volume) -> Self {
        self.surface(|surface| surface.volume = Some(volume))
    }

    pub fn switched_off(mut self) -> Self {
        self.collider.enabled = false;
        self
    }
}

/// A level and the first settings in its table. Colliders and shapes are numbered in the order that they are added.
#[derive(Clone)]
pub struct Scene {
    pub parts: Vec<Part>,
    pub settings: Settings,
    pub tick_rate: u32,
}

impl Scene {
    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        Self { parts: parts.into_iter().collect(), settings: Settings::default(), tick_rate: 60 }
    }

    /// Collider 0 is a floor whose top is at a height of zero.
    pub fn floor() -> Self {
        Self::of([block(v(-100, -1, -100), v(100, 0, 100))])
    }

    /// Water for x < 0, 6 m deep with its surface at a height of zero, and a bank whose top is at 0.3. Collider 2 is the water.
    pub fn pool() -> Self {
        let water = slab([-40.0, 0.0], [-6.0, 0.0]).volume(Volume::Water);
        Self::of([slab([-40.0, 0.0], [-7.0, -6.0]), slab([0.0, 20.0], [-7.0, 0.3]), water])
    }

    /// A floor, and a block 4 m tall whose face is at x = 2.
    pub fn tower() -> Self {
        Self::floor().with(slab([2.0, 20.0], [0.0, 4.0]))
    }

    pub fn with(self, part: Part) -> Self {
        self.with_all([part])
    }

    pub fn with_all(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.parts.extend(parts);
        self
    }

    pub fn set(mut self, name: &str, value: impl Into<f64>) -> Self {
        self.settings.set(name, SettingValue::Number(n(value))).unwrap();
        self
    }

    pub fn choose(mut self, name: &str, word: &str) -> Self {
        self.settings.set(name, SettingValue::Word(word)).unwrap();
        self
    }

    pub fn set_flag(mut self, name: &str, flag: bool) -> Self {
        self.settings.set(name, SettingValue::Flag(flag)).unwrap();
        self
    }

    pub fn rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    pub fn level(&self) -> Level {
        let mut level = Level::builder();
        for Part { shape, collider } in self.parts.iter().cloned() {
            let shape = level.add_shape(shape).unwrap();
            level.add_collider(Collider { shape, ..collider }).unwrap();
        }
        level.build()
    }

    /// Starts with characters numbered from 0.
    pub fn start_all(&self, positions: impl IntoIterator<Item = Vec3>) -> Run {
        let mut run = Run::new(Simulation::new(self.level(), self.tick_rate).unwrap());
        run.set_up(Command::SetSettings(ProfileId(0), Box::new(self.settings)));
        for (position, id) in positions.into_iter().zip(0..) {
            run.set_up(Command::Spawn(Spawn::new(CharacterId(id), position)));
        }
        run
    }

    /// Starts with characters standing in a row along X, at a height of zero.
    pub fn start_row(&self, xs: impl IntoIterator<Item = f64>) -> Run {
        self.start_all(xs.into_iter().map(|x| v(x, SKIN, 0)))
    }

    pub fn start_at(&self, position: Vec3) -> Run {
        self.start_all([position])
    }

    /// Starts with the hero standing at the origin.
    pub fn start(&self) -> Run {
        self.start_row([0.0])
    }
}
