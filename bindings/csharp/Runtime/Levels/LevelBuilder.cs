using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// Builds a level. Each <c>Add</c> method of a shape returns its id, for <see cref="AddCollider"/>.
    /// </summary>
    public sealed unsafe class LevelBuilder : NativeObject
    {
        public LevelBuilder() : base(Create(), pointer => sf_builder_free((SfBuilder*)pointer)) { }

        /// <summary>What to check in the imported files, such as a scale that looks wrong: a line for each.</summary>
        public string Warnings
        {
            get
            {
                using var self = Lease();
                return ReadText((buffer, capacity, size) => sf_builder_warnings(self, buffer, capacity, size));
            }
        }

        /// <summary>A centred box with these full edge lengths.</summary>
        public uint AddBox(FixedVector3 size)
        {
            using var self = Lease();
            uint shape;
            Check(sf_builder_add_box(self, size.Raw, &shape));
            return shape;
        }

        public uint AddSphere(Scalar radius)
        {
            using var self = Lease();
            uint shape;
            Check(sf_builder_add_sphere(self, radius.Bits, &shape));
            return shape;
        }

        /// <summary>A centred capsule along Y, whose height includes the caps.</summary>
        public uint AddCapsule(Scalar radius, Scalar height)
        {
            using var self = Lease();
            uint shape;
            Check(sf_builder_add_capsule(self, radius.Bits, height.Bits, &shape));
            return shape;
        }

        /// <summary>A centred cylinder along Y.</summary>
        public uint AddCylinder(Scalar radius, Scalar height)
        {
            using var self = Lease();
            uint shape;
            Check(sf_builder_add_cylinder(self, radius.Bits, height.Bits, &shape));
            return shape;
        }

        /// <summary>The convex hull of the points.</summary>
        public uint AddHull(ReadOnlySpan<FixedVector3> points)
        {
            using var self = Lease();
            uint shape;
            fixed (FixedVector3* data = points)
                Check(sf_builder_add_hull(self, (SfVec3*)data, (uint)points.Length, &shape));
            return shape;
        }

        /// <summary>Two-sided triangles, with three indices for each, as in Unity's <c>Mesh.triangles</c>.</summary>
        public uint AddMesh(ReadOnlySpan<FixedVector3> vertices, ReadOnlySpan<int> indices)
        {
            using var self = Lease();
            uint shape;
            fixed (FixedVector3* points = vertices)
            fixed (int* corners = indices)
                Check(sf_builder_add_mesh(self, (SfVec3*)points, (uint)vertices.Length, (uint*)corners,
                    (uint)indices.Length, &shape));
            return shape;
        }

        /// <summary>
        /// A grid of heights, row by row, whose first sample is at the origin. <paramref name="holes"/> has the column
        /// and the row of each missing cell. With <paramref name="isSheet"/> there is room beneath the surface.
        /// </summary>
        public uint AddHeightfield(
            ReadOnlySpan<Scalar> heights, int columnCount, Scalar cellSizeX, Scalar cellSizeZ,
            ReadOnlySpan<int> holes = default, bool isSheet = false)
        {
            if (holes.Length % 2 != 0)
                throw new ArgumentException("Each hole needs a column and a row.", nameof(holes));
            using var self = Lease();
            uint shape;
            fixed (Scalar* samples = heights)
            fixed (int* cells = holes)
            {
                var field = new SfHeightfield
                {
                    cell_size_x = cellSizeX.Bits,
                    cell_size_z = cellSizeZ.Bits,
                    columns = (uint)columnCount,
                    heights = (long*)samples,
                    height_count = (uint)heights.Length,
                    holes = (uint*)cells,
                    hole_count = (uint)holes.Length / 2,
                    flags = isSheet ? SF_HEIGHTFIELD_SHEET : 0,
                };
                Check(sf_builder_add_heightfield(self, &field, &shape));
            }
            return shape;
        }

        /// <summary>
        /// Puts a shape in the level, and returns the collider's id. By default it is fixed and solid.
        /// </summary>
        public uint AddCollider(
            uint shape, FixedPose pose, ColliderMotion motion = default, Surface surface = null, string name = null,
            bool isEnabled = true)
        {
            using var self = Lease();
            var rawSurface = surface?.Raw ?? sf_surface_default();
            uint id;
            fixed (Waypoint* waypoints = motion.Waypoints)
            fixed (byte* encodedName = EncodeText(name))
            {
                var collider = new SfCollider
                {
                    shape = shape,
                    flags = isEnabled ? 0 : SF_COLLIDER_OFF,
                    pose = pose.Raw,
                    motion = motion.Kind,
                    velocity = motion.Velocity.Raw,
                    spin = motion.Spin.Raw,
                    waypoints = (SfWaypoint*)waypoints,
                    waypoint_count = (uint)(motion.Waypoints?.Length ?? 0),
                    surface = &rawSurface,
                    name = encodedName,
                };
                Check(sf_builder_add_collider(self, &collider, &id));
            }
            return id;
        }

        public void AddSpawnPoint(FixedVector3 position, Angle yaw = default, string name = null)
        {
            using var self = Lease();
            fixed (byte* encodedName = EncodeText(name))
                Check(sf_builder_add_spawn_point(self, encodedName, position.Raw, yaw.Bits));
        }

        /// <summary>
        /// Adds an OBJ, glTF, Quake map or baked level. <paramref name="scale"/> is in metres per unit, or zero for the
        /// format's own.
        /// </summary>
        public void Import(string path, FixedPose pose = default, double scale = 0)
        {
            using var self = Lease();
            var options = new SfImportOptions { scale = scale };
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_builder_import(self, encodedPath, &options, pose.Raw));
        }

        public Level Build()
        {
            using var self = Lease();
            SfLevel* level;
            Check(sf_builder_build(self, &level));
            return new Level(level);
        }

        private static IntPtr Create()
        {
            SfBuilder* builder;
            Check(sf_builder_new(&builder));
            return (IntPtr)builder;
        }

        private Lease<SfBuilder> Lease() => new(this);
    }
}
