using System;
using System.Runtime.InteropServices;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>What the rules can see and do. It is valid only during the call that it is passed to.</summary>
    public sealed unsafe class TickContext
    {
        private readonly CommandBuffer buffer = new();

        internal TickContext() => World = new World(null, _ => (IntPtr)sf_tick_world(GetPointer()));

        /// <summary>
        /// The match: before the step in <c>Tick</c>, and after it otherwise. Read events only after it.
        /// </summary>
        public World World { get; }

        /// <summary>Null outside a callback.</summary>
        internal SfTick* Pointer { private get; set; }

        /// <summary>Gives a character an input, which it holds until it is given another.</summary>
        public void Steer(CharacterInput input) => Submit(MemoryMarshal.CreateReadOnlySpan(ref input, 1), default);

        public void Issue(Command command) => Submit(default, MemoryMarshal.CreateReadOnlySpan(ref command, 1));

        /// <summary>Raises an event of the kind <see cref="SfEventKind.Game"/>.</summary>
        public void Emit(long value) => Check(sf_tick_emit(GetPointer(), value));

        internal SfTick* GetPointer() =>
            Pointer != null ? Pointer : throw new InvalidOperationException("The tick has ended.");

        private void Submit(ReadOnlySpan<CharacterInput> inputs, ReadOnlySpan<Command> commands) =>
            buffer.Submit(
                (tick, rawInputs, inputCount, rawCommands, commandCount) =>
                    sf_tick_submit((SfTick*)tick, rawInputs, inputCount, rawCommands, commandCount),
                GetPointer(), inputs, commands);
    }

    /// <summary>Each seat's input for one tick.</summary>
    public readonly unsafe ref struct PlayerInputs<TInput> where TInput : unmanaged
    {
        private readonly TickContext context;

        internal PlayerInputs(TickContext context) => this.context = context;

        /// <summary>Returns false if the seat is empty or does not exist.</summary>
        public bool TryGet(uint seat, out TInput input)
        {
            var pointer = (TInput*)sf_tick_player(context.GetPointer(), seat);
            input = pointer != null ? *pointer : default;
            return pointer != null;
        }
    }
}
