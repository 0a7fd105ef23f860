using System;
using System.Globalization;
using System.Linq;

namespace Surefoot
{
    /// <summary>A BLAKE3 hash: of a state, or of a level as its fingerprint.</summary>
    public readonly unsafe struct Digest : IEquatable<Digest>
    {
        private readonly SfHash raw;

        internal Digest(SfHash raw) => this.raw = raw;

        public static bool operator ==(Digest left, Digest right) => left.Equals(right);

        public static bool operator !=(Digest left, Digest right) => !left.Equals(right);

        /// <summary>The 32 bytes.</summary>
        public byte[] ToArray()
        {
            var copy = raw;
            return new ReadOnlySpan<byte>(copy.bytes, sizeof(SfHash)).ToArray();
        }

        public bool Equals(Digest other)
        {
            var (left, right) = (raw, other.raw);
            return new ReadOnlySpan<byte>(left.bytes, sizeof(SfHash)).SequenceEqual(
                new Span<byte>(right.bytes, sizeof(SfHash)));
        }

        public override bool Equals(object obj) => obj is Digest other && Equals(other);

        public override int GetHashCode()
        {
            var copy = raw;
            return BitConverter.ToInt32(new ReadOnlySpan<byte>(copy.bytes, sizeof(int)));
        }

        /// <summary>64 hexadecimal digits, as the command line prints them.</summary>
        public override string ToString() =>
            string.Concat(ToArray().Select(b => b.ToString("x2", CultureInfo.InvariantCulture)));
    }
}
