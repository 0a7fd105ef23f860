using System.Collections.Generic;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A door, a trigger, an item or any other object of an imported level that your rules interpret.
    /// </summary>
    public sealed unsafe class LevelEntity
    {
        internal LevelEntity(SfLevel* level, uint index, SfEntity entity)
        {
            Pose = new FixedPose(entity.pose);
            UnitLength = Scalar.FromBits(entity.unit_length);
            ClassName = ReadText((buffer, capacity, size) =>
                sf_level_entity_class(level, index, buffer, capacity, size));
            Name = ReadText((buffer, capacity, size) => sf_level_entity_name(level, index, buffer, capacity, size));
            Colliders = ReadArray<uint>((buffer, capacity, count) =>
                sf_level_entity_colliders(level, index, buffer, capacity, count));
            var properties = new Dictionary<string, string>();
            uint keySize;
            for (uint keyIndex = 0; IsFound(sf_level_entity_key(level, index, keyIndex, null, 0, &keySize)); keyIndex++)
            {
                string key = ReadText((buffer, capacity, size) =>
                    sf_level_entity_key(level, index, keyIndex, buffer, capacity, size));
                properties[key] = ReadProperty(level, index, key);
            }
            Properties = properties;
        }

        /// <summary>Its type, such as <c>func_door</c>.</summary>
        public string ClassName { get; }

        public string Name { get; }

        public FixedPose Pose { get; }

        /// <summary>The length of one of the source file's units, in metres.</summary>
        public Scalar UnitLength { get; }

        /// <summary>The ids of the colliders that it owns.</summary>
        public IReadOnlyList<uint> Colliders { get; }

        /// <summary>
        /// Its keys and values, as the author wrote them. Read a number with <see cref="Scalar.Parse"/>.
        /// </summary>
        public IReadOnlyDictionary<string, string> Properties { get; }

        private static string ReadProperty(SfLevel* level, uint index, string key)
        {
            SfStatus Read(byte* buffer, uint capacity, uint* size)
            {
                fixed (byte* encodedKey = EncodeText(key))
                    return sf_level_entity_text(level, index, encodedKey, buffer, capacity, size);
            }
            uint valueSize;
            return IsFound(Read(null, 0, &valueSize)) ? ReadText(Read) : "";
        }
    }
}
