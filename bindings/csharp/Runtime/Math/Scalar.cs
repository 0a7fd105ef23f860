using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A fixed-point number with a resolution of 2⁻²⁰. Every operation gives the same bits on every machine, and
    /// saturates instead of overflowing.
    /// </summary>
    public readonly unsafe struct Scalar : IEquatable<Scalar>, IComparable<Scalar>
    {
        private Scalar(long bits) => Bits = bits;

        public static Scalar Zero => default;

        public static Scalar One => 1;

        /// <summary>The raw value, in units of 2⁻²⁰.</summary>
        public long Bits { get; }

        public static Scalar FromBits(long bits) => new(bits);

        /// <summary>The quotient, rounded once: the way to write a constant such as 0.3.</summary>
        public static Scalar FromRatio(long numerator, long denominator) => new(sf_ratio(numerator, denominator));

        /// <summary>Reads a decimal number, with no float involved.</summary>
        public static Scalar Parse(string text)
        {
            long bits;
            fixed (byte* encoded = EncodeText(text))
                Check(sf_parse(encoded, &bits));
            return new Scalar(bits);
        }

        public static implicit operator Scalar(int value) => new(value * SF_ONE);

        /// <summary>
        /// The nearest scalar. A computed float may differ between machines, so convert it before sending it.
        /// </summary>
        public static explicit operator Scalar(double value)
        {
            long bits;
            Check(sf_from_double(value, &bits));
            return new Scalar(bits);
        }

        public static explicit operator double(Scalar value) => (double)value.Bits / SF_ONE;

        public static explicit operator float(Scalar value) => (float)(double)value;

        public static Scalar operator +(Scalar left, Scalar right) => new(sf_add(left.Bits, right.Bits));

        public static Scalar operator -(Scalar left, Scalar right) => new(sf_sub(left.Bits, right.Bits));

        public static Scalar operator *(Scalar left, Scalar right) => new(sf_mul(left.Bits, right.Bits));

        public static Scalar operator /(Scalar left, Scalar right) => new(sf_div(left.Bits, right.Bits));

        public static Scalar operator -(Scalar value) => Zero - value;

        public static bool operator ==(Scalar left, Scalar right) => left.Bits == right.Bits;

        public static bool operator !=(Scalar left, Scalar right) => left.Bits != right.Bits;

        public static bool operator <(Scalar left, Scalar right) => left.Bits < right.Bits;

        public static bool operator >(Scalar left, Scalar right) => left.Bits > right.Bits;

        public static bool operator <=(Scalar left, Scalar right) => left.Bits <= right.Bits;

        public static bool operator >=(Scalar left, Scalar right) => left.Bits >= right.Bits;

        public static Scalar Abs(Scalar value) => value.Bits < 0 ? -value : value;

        public static Scalar Min(Scalar left, Scalar right) => left < right ? left : right;

        public static Scalar Max(Scalar left, Scalar right) => left > right ? left : right;

        public static Scalar Clamp(Scalar value, Scalar min, Scalar max) => Min(Max(value, min), max);

        /// <summary>The square root, or zero for a negative number.</summary>
        public static Scalar Sqrt(Scalar value) => new(sf_sqrt(value.Bits));

        /// <summary>
        /// Interpolates from <paramref name="start"/> at 0 to <paramref name="end"/> at 1, with no clamping.
        /// </summary>
        public static Scalar Lerp(Scalar start, Scalar end, Scalar fraction) =>
            new(sf_lerp(start.Bits, end.Bits, fraction.Bits));

        public long FloorToInt() => sf_floor_to_int(Bits);

        public long RoundToInt() => sf_round_to_int(Bits);

        public int CompareTo(Scalar other) => Bits.CompareTo(other.Bits);

        public bool Equals(Scalar other) => this == other;

        public override bool Equals(object obj) => obj is Scalar other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>The shortest decimal that <see cref="Parse"/> reads back exactly, in every culture.</summary>
        public override string ToString()
        {
            long bits = Bits;
            return ReadText((buffer, capacity, size) => sf_format(bits, buffer, capacity, size));
        }
    }
}
