using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Immutable geometry. Simulations share it, so it may be disposed while they run.</summary>
    public sealed unsafe class Level : NativeObject
    {
        internal Level(SfLevel* level) : base((IntPtr)level, pointer => sf_level_free((SfLevel*)pointer)) { }

        /// <summary>Peers with equal fingerprints have the same level.</summary>
        public Digest Fingerprint
        {
            get
            {
                using var self = Lease();
                SfHash hash;
                Check(sf_level_fingerprint(self, &hash));
                return new Digest(hash);
            }
        }

        /// <summary>Loads and validates a file from <c>surefoot bake</c> or <see cref="ToBytes"/>.</summary>
        public static Level FromBytes(ReadOnlySpan<byte> bytes)
        {
            SfLevel* level;
            fixed (byte* data = bytes)
                Check(sf_level_from_bytes(data, (uint)bytes.Length, &level));
            return new Level(level);
        }

        /// <summary>The baked level: exact, versioned and checksummed.</summary>
        public byte[] ToBytes()
        {
            using var self = Lease();
            return ReadArray<byte>((buffer, capacity, size) => sf_level_to_bytes(self, buffer, capacity, size));
        }

        /// <summary>The ids of the colliders that have this name, or are in the group of this name.</summary>
        public uint[] FindColliders(string name)
        {
            using var self = Lease();
            return ReadArray<uint>((buffer, capacity, count) =>
            {
                fixed (byte* encodedName = EncodeText(name))
                    return sf_level_find(self, encodedName, buffer, capacity, count);
            });
        }

        public (FixedVector3 Position, Angle Yaw)[] GetSpawnPoints()
        {
            using var self = Lease();
            var points = ReadArray<SfSpawnPoint>((buffer, capacity, count) =>
                sf_level_spawn_points(self, buffer, capacity, count));
            return Array.ConvertAll(points, point => (new FixedVector3(point.position), Angle.FromBits(point.yaw)));
        }

        /// <summary>The doors, triggers and items that have this name or this class.</summary>
        public LevelEntity[] FindEntities(string name)
        {
            using var self = Lease();
            var entities = ReadArray<SfEntity>((buffer, capacity, count) =>
                sf_level_entities(self, buffer, capacity, count));
            uint[] indices = ReadArray<uint>((buffer, capacity, count) =>
            {
                fixed (byte* encodedName = EncodeText(name))
                    return sf_level_find_entities(self, encodedName, buffer, capacity, count);
            });
            return Array.ConvertAll(indices, index => new LevelEntity(self, index, entities[index]));
        }

        internal Lease<SfLevel> Lease() => new(this);
    }
}
