using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    public sealed unsafe partial class World
    {
        /// <summary>The first thing that a ray hits.</summary>
        public bool Raycast(
            FixedVector3 origin, FixedVector3 direction, Scalar maxDistance, out Hit hit, QueryFilter filter = default)
        {
            using var self = Lease();
            SfHit raw;
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                Check(sf_world_cast_ray(self, &rawFilter, origin.Raw, direction.Raw, maxDistance.Bits, &raw));
            }
            hit = new Hit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>The first thing that a capsule or a sphere hits as it moves.</summary>
        public bool Sweep(Capsule capsule, FixedVector3 displacement, out Hit hit, QueryFilter filter = default)
        {
            using var self = Lease();
            SfHit raw;
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                Check(sf_world_sweep(self, &rawFilter, &capsule.Raw, displacement.Raw, &raw));
            }
            hit = new Hit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>The first thing that a box hits as it moves.</summary>
        public bool Sweep(OrientedBox box, FixedVector3 displacement, out Hit hit, QueryFilter filter = default)
        {
            using var self = Lease();
            SfHit raw;
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                Check(sf_world_sweep_box(self, &rawFilter, &box.Raw, displacement.Raw, &raw));
            }
            hit = new Hit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>The nearest surface to a point.</summary>
        public bool FindClosestPoint(FixedVector3 point, Scalar maxDistance, out Hit hit, QueryFilter filter = default)
        {
            using var self = Lease();
            SfHit raw;
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                Check(sf_world_closest_point(self, &rawFilter, point.Raw, maxDistance.Bits, &raw));
            }
            hit = new Hit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>Everything that a capsule or a sphere overlaps, deepest first.</summary>
        public ReadOnlySpan<Hit> Overlap(Capsule capsule, Span<Hit> buffer = default, QueryFilter filter = default)
        {
            using var self = Lease();
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                SfStatus status;
                uint count = 0;
                do
                {
                    fixed (Hit* items = buffer)
                        status = sf_world_overlaps(
                            self, &rawFilter, &capsule.Raw, (SfHit*)items, (uint)buffer.Length, &count);
                } while (!TryComplete(status, count, ref buffer));
            }
            return buffer;
        }

        /// <summary>Everything that a box overlaps, deepest first.</summary>
        public ReadOnlySpan<Hit> Overlap(OrientedBox box, Span<Hit> buffer = default, QueryFilter filter = default)
        {
            using var self = Lease();
            fixed (uint* colliders = filter.SkipColliders, characters = filter.SkipCharacters)
            {
                var rawFilter = filter.ToNative(colliders, characters);
                SfStatus status;
                uint count = 0;
                do
                {
                    fixed (Hit* items = buffer)
                        status = sf_world_overlaps_box(
                            self, &rawFilter, &box.Raw, (SfHit*)items, (uint)buffer.Length, &count);
                } while (!TryComplete(status, count, ref buffer));
            }
            return buffer;
        }

        /// <summary>The ground that a character would stand on after moving down.</summary>
        public bool FindGround(uint character, Scalar maxDistance, out ProbeHit hit)
        {
            using var self = Lease();
            SfProbeHit raw;
            Check(sf_world_find_ground(self, character, null, maxDistance.Bits, &raw));
            hit = new ProbeHit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>The nearest wall to a character.</summary>
        public bool FindWall(uint character, Scalar maxDistance, out ProbeHit hit)
        {
            using var self = Lease();
            SfProbeHit raw;
            Check(sf_world_find_wall(self, character, null, maxDistance.Bits, &raw));
            hit = new ProbeHit(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>A ledge along a direction, with room for the character.</summary>
        public bool FindLedge(
            uint character, FixedVector3 direction, Scalar maxDistance, Scalar maxHeight, out Ledge hit)
        {
            using var self = Lease();
            SfLedge raw;
            Check(sf_world_find_ledge(self, character, null, direction.Raw, maxDistance.Bits, maxHeight.Bits, &raw));
            hit = new Ledge(raw);
            return raw.obstacle.kind != SfObstacleKind.None;
        }

        /// <summary>The length of a character's axis that is in water.</summary>
        public Scalar MeasureSubmersion(uint character)
        {
            using var self = Lease();
            long depth;
            Check(sf_world_measure_submersion(self, character, null, &depth));
            return Scalar.FromBits(depth);
        }
    }
}
