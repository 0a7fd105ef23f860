using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// Checks that a struct's bytes are the same on every machine, so that they can be hashed and sent.
    /// </summary>
    internal static class PlainData
    {
        private const BindingFlags InstanceFields =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        internal static unsafe void Validate<T>() where T : unmanaged
        {
            int paddingSize = sizeof(T) - MeasureFields(typeof(T));
            // An empty struct occupies one byte, which is always zero.
            if (paddingSize > 0 && sizeof(T) > 1)
                throw new ArgumentException(
                    $"{typeof(T).Name} has {paddingSize} bytes of padding: add fields to fill them.");
        }

        private static int MeasureFields(Type type)
        {
            if (type == typeof(float) || type == typeof(double) || type == typeof(IntPtr) || type == typeof(UIntPtr)
                || type.IsPointer)
                throw new ArgumentException(
                    $"A field of type {type.Name} may differ between machines: use Scalar or an integer.");
            if (type.IsPrimitive)
                return Buffer.ByteLength(Array.CreateInstance(type, 1));
            if (type.IsAutoLayout && !type.IsEnum)
                throw new ArgumentException($"The runtime may reorder the fields of {type.Name}: use a struct.");
            int size = type.GetFields(InstanceFields).Sum(field => MeasureFields(field.FieldType));
            // A fixed-size buffer is a struct with one field and an explicit size.
            return type.IsDefined(typeof(System.Runtime.CompilerServices.UnsafeValueTypeAttribute), false)
                ? type.StructLayoutAttribute.Size
                : size;
        }
    }
}
