using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// An object that owns native memory. Dispose of it when you are done; the garbage collector frees one that you
    /// forget. While one thread changes an object, no other may use it.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(IntPtr pointer, Action<IntPtr> free) => Handle = new NativeHandle(pointer, free);

        internal NativeHandle Handle { get; }

        /// <summary>Frees the native memory. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }
    }

    internal sealed class NativeHandle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        internal NativeHandle(IntPtr pointer, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    /// <summary>
    /// A pointer that stays valid until this is disposed, even if its owner is disposed or collected first.
    /// </summary>
    internal readonly unsafe struct Lease<T> : IDisposable where T : unmanaged
    {
        private readonly NativeHandle handle;

        /// <summary>A null <paramref name="owner"/> gives a null pointer.</summary>
        internal Lease(NativeObject owner)
        {
            handle = owner?.Handle;
            Pointer = (T*)Acquire(owner);
        }

        /// <summary>Leases the part of <paramref name="owner"/> that <paramref name="resolve"/> returns.</summary>
        internal Lease(NativeObject owner, Func<IntPtr, IntPtr> resolve) : this(owner)
        {
            try
            {
                Pointer = (T*)resolve((IntPtr)Pointer);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        internal T* Pointer { get; }

        public static implicit operator T*(Lease<T> lease) => lease.Pointer;

        public void Dispose() => handle?.DangerousRelease();

        private static IntPtr Acquire(NativeObject owner)
        {
            if (owner == null)
                return IntPtr.Zero;
            var handle = owner.Handle;
            if (handle.IsClosed)
                throw new ObjectDisposedException(owner.GetType().Name);
            bool isAcquired = false;
            handle.DangerousAddRef(ref isAcquired);
            return handle.DangerousGetHandle();
        }
    }
}
