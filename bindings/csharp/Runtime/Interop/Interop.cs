using System;
using System.Runtime.InteropServices;
using System.Text;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>The C interface's conventions for errors, strings and lists.</summary>
    internal static unsafe class Interop
    {
        /// <summary>Copies a list into <paramref name="buffer"/>, and stores the number of items that it has.</summary>
        internal delegate SfStatus ListReader<T>(T* buffer, uint capacity, uint* count) where T : unmanaged;

        /// <summary>
        /// As <see cref="ListReader{T}"/>, with the source as an argument so that a lambda captures nothing.
        /// </summary>
        internal delegate SfStatus SourceReader<TSource>(TSource* source, void* buffer, uint capacity, uint* count)
            where TSource : unmanaged;

        internal static void Check(SfStatus status)
        {
            if (status != SfStatus.Ok)
                throw new SurefootException(status, Marshal.PtrToStringUTF8((IntPtr)sf_error_message()));
        }

        /// <summary>As <see cref="Check"/>, but returns false if the item does not exist.</summary>
        internal static bool IsFound(SfStatus status)
        {
            if (status != SfStatus.NotFound)
                Check(status);
            return status == SfStatus.Ok;
        }

        /// <summary>UTF-8 with a final zero, or null for null.</summary>
        internal static byte[] EncodeText(string text)
        {
            if (text != null && text.Contains('\0'))
                throw new ArgumentException("The string contains a null character.", nameof(text));
            return text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
        }

        /// <summary>
        /// Handles the result of a call that filled <paramref name="buffer"/>. If the list fitted, it trims the buffer
        /// and returns true. Otherwise it allocates a larger one, and the call must be repeated.
        /// </summary>
        internal static bool TryComplete<T>(SfStatus status, uint count, ref Span<T> buffer)
        {
            if (status != SfStatus.BufferTooSmall)
                Check(status);
            bool hasFitted = count <= buffer.Length;
            buffer = hasFitted ? buffer.Slice(0, (int)count) : new T[count];
            return hasFitted;
        }

        /// <summary>Reads a list into an array that is kept between calls, and grows that if necessary.</summary>
        internal static ReadOnlySpan<T> ReadReusing<TSource, T>(
            TSource* source, ref T[] buffer, SourceReader<TSource> read)
            where TSource : unmanaged where T : unmanaged
        {
            while (true)
            {
                SfStatus status;
                uint count = 0;
                fixed (T* items = buffer)
                    status = read(source, items, (uint)buffer.Length, &count);
                if (status != SfStatus.BufferTooSmall)
                    Check(status);
                if (count <= buffer.Length)
                    return buffer.AsSpan(0, (int)count);
                buffer = new T[2L * count];
            }
        }

        /// <summary>Reads a list into a new array.</summary>
        internal static T[] ReadArray<T>(ListReader<T> read) where T : unmanaged
        {
            uint count;
            Check(read(null, 0, &count));
            var items = new T[count];
            fixed (T* buffer = items)
                Check(read(buffer, count, &count));
            return items;
        }

        internal static string ReadText(ListReader<byte> read)
        {
            byte[] bytes = ReadArray(read);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }
    }
}
