using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Surefoot.Interop;

namespace Surefoot
{
    /// <summary>
    /// Routes the native library's callbacks to a <see cref="Rules{TState, TInput}"/>. They are static, as IL2CPP
    /// requires, and run on the calling thread, so a thread-static field identifies the rules.
    /// </summary>
    internal abstract unsafe class RulesBridge
    {
        // The fields keep the delegates alive.
        private static readonly TickCallback TickDelegate = OnTick, ReactDelegate = OnReact, AfterTickDelegate =
            OnAfterTick;
        private static readonly PredictCallback PredictDelegate = OnPredict;

        [ThreadStatic]
        private static RulesBridge current;

        private ExceptionDispatchInfo failure;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TickCallback(IntPtr user, IntPtr state, IntPtr tick);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PredictCallback(IntPtr input);

        /// <summary>Takes a description of the rules, which is valid only during the call.</summary>
        internal delegate SfStatus GameReceiver(SfGame* game);

        internal delegate SfStatus Constructor(SfGame* game, IntPtr* result);

        private protected enum Phase { Tick, React, AfterTick, Predict }

        private protected TickContext Context { get; } = new();

        /// <summary>
        /// Makes these the current rules until the scope is disposed. An exception cannot cross native code, so
        /// disposing throws any that the rules raised. The state is then incomplete, so every later scope throws it
        /// too.
        /// </summary>
        internal Scope Enter() => new(this);

        internal abstract void Describe(GameReceiver receive);

        /// <summary>Calls a native constructor with a description of the rules, and returns its handle.</summary>
        internal IntPtr Create(Constructor construct)
        {
            var handle = IntPtr.Zero;
            Describe(game =>
            {
                var result = IntPtr.Zero;
                var status = construct(game, &result);
                handle = result;
                return status;
            });
            return handle;
        }

        private protected abstract void Invoke(Phase phase, void* data);

        private protected void Describe(GameReceiver receive, string name, byte[] tuning, int stateSize, int inputSize)
        {
            using var scope = Enter();
            fixed (byte* encodedName = EncodeText(name), tuningBytes = tuning)
            {
                var game = new SfGame
                {
                    name = encodedName,
                    state_size = (uint)stateSize,
                    input_size = (uint)inputSize,
                    tuning = tuningBytes,
                    tuning_size = (uint)(tuning?.Length ?? 0),
                    tick = (void*)Marshal.GetFunctionPointerForDelegate(TickDelegate),
                    react = (void*)Marshal.GetFunctionPointerForDelegate(ReactDelegate),
                    after_tick = (void*)Marshal.GetFunctionPointerForDelegate(AfterTickDelegate),
                    predict = (void*)Marshal.GetFunctionPointerForDelegate(PredictDelegate),
                };
                Check(receive(&game));
            }
        }

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void OnTick(IntPtr user, IntPtr state, IntPtr tick) => current.Dispatch(Phase.Tick, state, tick);

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void OnReact(IntPtr user, IntPtr state, IntPtr tick) =>
            current.Dispatch(Phase.React, state, tick);

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void OnAfterTick(IntPtr user, IntPtr state, IntPtr tick) =>
            current.Dispatch(Phase.AfterTick, state, tick);

        [MonoPInvokeCallback(typeof(PredictCallback))]
        private static void OnPredict(IntPtr input) => current.Dispatch(Phase.Predict, input, IntPtr.Zero);

        private void Dispatch(Phase phase, IntPtr data, IntPtr tick)
        {
            Context.Pointer = (SfTick*)tick;
            try
            {
                if (failure == null)
                    Invoke(phase, (void*)data);
            }
            catch (Exception exception)
            {
                failure = ExceptionDispatchInfo.Capture(exception);
            }
            Context.Pointer = null;
        }

        internal readonly struct Scope : IDisposable
        {
            private readonly RulesBridge previous;

            internal Scope(RulesBridge bridge)
            {
                bridge.failure?.Throw();
                (previous, current) = (current, bridge);
            }

            public void Dispose()
            {
                var bridge = current;
                current = previous;
                bridge.failure?.Throw();
            }
        }

        /// <summary>IL2CPP recognises this attribute by its name, so no reference to UnityEngine is needed.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

            public Type DelegateType { get; }
        }
    }

    /// <summary>The native library's own rules, which a null description selects.</summary>
    internal sealed unsafe class BuiltInRules : RulesBridge
    {
        internal override void Describe(GameReceiver receive) => Check(receive(null));

        private protected override void Invoke(Phase phase, void* data) =>
            throw new InvalidOperationException("The built-in rules have no callbacks.");
    }

    internal sealed unsafe class RulesBridge<TState, TInput> : RulesBridge where TState : unmanaged
        where TInput : unmanaged
    {
        private readonly Rules<TState, TInput> rules;

        internal RulesBridge(Rules<TState, TInput> rules)
        {
            PlainData.Validate<TState>();
            PlainData.Validate<TInput>();
            this.rules = rules ?? throw new ArgumentNullException(nameof(rules));
        }

        internal override void Describe(GameReceiver receive) =>
            Describe(receive, rules.Name, rules.GetTuning(), sizeof(TState), sizeof(TInput));

        private protected override void Invoke(Phase phase, void* data)
        {
            switch (phase)
            {
                case Phase.Tick:
                    rules.Tick(ref *(TState*)data, new PlayerInputs<TInput>(Context), Context);
                    break;
                case Phase.React:
                    rules.React(ref *(TState*)data, Context);
                    break;
                case Phase.AfterTick:
                    rules.AfterTick(ref *(TState*)data, Context);
                    break;
                case Phase.Predict:
                    rules.Predict(ref *(TInput*)data);
                    break;
            }
        }
    }
}
