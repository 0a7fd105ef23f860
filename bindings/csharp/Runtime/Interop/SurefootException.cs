using System;

namespace Surefoot
{
    /// <summary>The native library refused a call. The message says why.</summary>
    public sealed class SurefootException : Exception
    {
        internal SurefootException(SfStatus status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public SfStatus Status { get; }
    }
}
