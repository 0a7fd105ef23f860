using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A character's size and how it moves. The names are those of docs/tuning.md, such as <c>max_speed</c>.
    /// </summary>
    public sealed unsafe class CharacterSettings : NativeObject
    {
        /// <summary>The defaults.</summary>
        public CharacterSettings() : this(Create()) { }

        internal CharacterSettings(SfSettings* settings)
            : base((IntPtr)settings, pointer => sf_settings_free((SfSettings*)pointer)) { }

        /// <summary>
        /// One of <c>tactical_shooter</c>, <c>arena_shooter</c>, <c>platformer</c> and <c>parkour</c>.
        /// </summary>
        public static CharacterSettings FromPreset(string name, int tickRate)
        {
            SfSettings* settings;
            fixed (byte* encodedName = EncodeText(name))
                Check(sf_settings_new_preset(encodedName, (uint)tickRate, &settings));
            return new CharacterSettings(settings);
        }

        /// <summary>
        /// A prop that characters push: an upright capsule, or a ball if its height is twice its radius.
        /// </summary>
        public static CharacterSettings ForProp(Scalar radius, Scalar height, Scalar mass, Scalar friction)
        {
            SfSettings* settings;
            Check(sf_settings_new_prop(radius.Bits, height.Bits, mass.Bits, friction.Bits, &settings));
            return new CharacterSettings(settings);
        }

        /// <summary>
        /// Sets a number or a count. Ranges depend on each other, so they are checked when the settings are used.
        /// </summary>
        public CharacterSettings Set(string name, Scalar value)
        {
            using var self = Lease();
            fixed (byte* encodedName = EncodeText(name))
                Check(sf_settings_set_number(self, encodedName, value.Bits));
            return this;
        }

        public CharacterSettings Set(string name, bool value)
        {
            using var self = Lease();
            fixed (byte* encodedName = EncodeText(name))
                Check(sf_settings_set_flag(self, encodedName, value));
            return this;
        }

        /// <summary>Sets a choice such as <c>slide</c>, or with <c>none</c> clears an optional number.</summary>
        public CharacterSettings Set(string name, string value)
        {
            using var self = Lease();
            fixed (byte* encodedName = EncodeText(name), encodedValue = EncodeText(value))
                Check(sf_settings_set_word(self, encodedName, encodedValue));
            return this;
        }

        /// <summary>Sets <c>mask</c> or <c>layers</c>, whose top bit does not fit an <c>int</c>.</summary>
        public CharacterSettings SetBits(string name, uint bits) => Set(name, Scalar.FromRatio(bits, 1));

        /// <summary>Reads a number, or a flag as 0 or 1.</summary>
        public Scalar GetNumber(string name)
        {
            using var self = Lease();
            long bits;
            fixed (byte* encodedName = EncodeText(name))
                Check(sf_settings_get_number(self, encodedName, &bits));
            return Scalar.FromBits(bits);
        }

        /// <summary>Reads any setting as text.</summary>
        public string GetText(string name)
        {
            using var self = Lease();
            return ReadText((buffer, capacity, size) =>
            {
                fixed (byte* encodedName = EncodeText(name))
                    return sf_settings_get_text(self, encodedName, buffer, capacity, size);
            });
        }

        /// <summary>Throws if a setting is out of range.</summary>
        public void Validate()
        {
            using var self = Lease();
            Check(sf_settings_validate(self));
        }

        internal Lease<SfSettings> Lease() => new(this);

        private static SfSettings* Create()
        {
            SfSettings* settings;
            Check(sf_settings_new(&settings));
            return settings;
        }
    }
}
