using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A read-only view of a match at its current tick.
    /// </summary>
    /// <remarks>
    /// A property that returns a span reuses one array, so read it before the next step. A method that takes a buffer
    /// returns the part that it filled, or a new array if the buffer is too small.
    /// </remarks>
    public sealed unsafe partial class World
    {
        private readonly NativeObject owner;
        private readonly Func<IntPtr, IntPtr> resolve;
        private CharacterState[] characterBuffer = Array.Empty<CharacterState>();
        private MovementEvent[] eventBuffer = Array.Empty<MovementEvent>();
        private ColliderPose[] moverBuffer = Array.Empty<ColliderPose>();
        private ColliderPose[] placedBuffer = Array.Empty<ColliderPose>();

        /// <summary>
        /// <paramref name="resolve"/> converts the pointer of <paramref name="owner"/> to that of its world.
        /// </summary>
        internal World(NativeObject owner, Func<IntPtr, IntPtr> resolve) =>
            (this.owner, this.resolve) = (owner, resolve);

        /// <summary>The number of ticks simulated.</summary>
        public uint Tick
        {
            get
            {
                using var self = Lease();
                uint value;
                Check(sf_world_tick(self, &value));
                return value;
            }
        }

        /// <summary>Ticks per second.</summary>
        public uint TickRate
        {
            get
            {
                using var self = Lease();
                uint value;
                Check(sf_world_tick_rate(self, &value));
                return value;
            }
        }

        /// <summary>Every character and prop, in order of id.</summary>
        public ReadOnlySpan<CharacterState> Characters =>
            ReadList(ref characterBuffer, (world, items, capacity, count) =>
                sf_world_characters(world, (SfCharacter*)items, capacity, count));

        /// <summary>The events of the last step.</summary>
        public ReadOnlySpan<MovementEvent> Events =>
            ReadList(ref eventBuffer, (world, items, capacity, count) =>
                sf_world_events(world, (SfEvent*)items, capacity, count));

        /// <summary>Every moving collider of the level, in order of id.</summary>
        public ReadOnlySpan<ColliderPose> Movers =>
            ReadList(ref moverBuffer, (world, items, capacity, count) =>
                sf_world_movers(world, (SfColliderPose*)items, capacity, count));

        /// <summary>Every collider that a command has placed, in order of id.</summary>
        public ReadOnlySpan<ColliderPose> PlacedColliders =>
            ReadList(ref placedBuffer, (world, items, capacity, count) =>
                sf_world_placed(world, (SfColliderPose*)items, capacity, count));

        /// <summary>The hash of the state.</summary>
        public Digest ComputeHash()
        {
            using var self = Lease();
            SfHash hash;
            Check(sf_world_hash(self, &hash));
            return new Digest(hash);
        }

        /// <summary>The state as versioned bytes that are the same on every machine.</summary>
        public byte[] ToSnapshot()
        {
            using var self = Lease();
            return ReadArray<byte>((buffer, capacity, size) => sf_world_snapshot(self, buffer, capacity, size));
        }

        /// <summary>Throws if there is no such character.</summary>
        public CharacterState GetCharacter(uint character)
        {
            using var self = Lease();
            SfCharacter raw;
            Check(sf_world_character(self, character, &raw));
            return new CharacterState(raw);
        }

        public bool TryGetCharacter(uint character, out CharacterState state)
        {
            using var self = Lease();
            SfCharacter raw = default;
            bool exists = IsFound(sf_world_character(self, character, &raw));
            state = new CharacterState(raw);
            return exists;
        }

        public ColliderState GetCollider(uint collider)
        {
            using var self = Lease();
            SfColliderState raw;
            Check(sf_world_collider(self, collider, &raw));
            return new ColliderState(raw);
        }

        /// <summary>The velocity of what a character stands on, which is zero in the air.</summary>
        public FixedVector3 GetGroundVelocity(uint character)
        {
            using var self = Lease();
            SfVec3 velocity;
            Check(sf_world_ground_velocity(self, character, &velocity));
            return new FixedVector3(velocity);
        }

        /// <summary>A copy of a character's settings, for you to dispose of.</summary>
        public CharacterSettings CopySettings(uint character)
        {
            using var self = Lease();
            SfSettings* settings;
            Check(sf_world_character_settings(self, character, &settings));
            return new CharacterSettings(settings);
        }

        /// <summary>The surfaces that a character touched in the last step: at most 16, and none at rest.</summary>
        public ReadOnlySpan<Contact> GetContacts(uint character, Span<Contact> buffer = default)
        {
            using var self = Lease();
            SfStatus status;
            uint count = 0;
            do
            {
                fixed (Contact* items = buffer)
                    status = sf_world_contacts(self, character, (SfContact*)items, (uint)buffer.Length, &count);
            } while (!TryComplete(status, count, ref buffer));
            return buffer;
        }

        /// <summary>The ids of the sensors that a character is in.</summary>
        public ReadOnlySpan<uint> GetSensors(uint character, Span<uint> buffer = default)
        {
            using var self = Lease();
            SfStatus status;
            uint count = 0;
            do
            {
                fixed (uint* items = buffer)
                    status = sf_world_sensors(self, character, items, (uint)buffer.Length, &count);
            } while (!TryComplete(status, count, ref buffer));
            return buffer;
        }

        /// <summary>One of <see cref="Events"/> in words, for a log. For a refusal, that is the reason.</summary>
        public string DescribeEvent(int index)
        {
            using var self = Lease();
            return ReadText((buffer, capacity, size) =>
                sf_world_describe_event(self, (uint)index, buffer, capacity, size));
        }

        internal Lease<SfWorld> Lease() => new(owner, resolve);

        private ReadOnlySpan<T> ReadList<T>(ref T[] buffer, SourceReader<SfWorld> read) where T : unmanaged
        {
            using var self = Lease();
            return ReadReusing(self.Pointer, ref buffer, read);
        }
    }
}
