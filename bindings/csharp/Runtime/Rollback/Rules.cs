using System;

namespace Surefoot
{
    /// <summary>
    /// Your game's rules. A tick runs again whenever an input was mispredicted, so each method must depend only on its
    /// arguments, and change nothing else.
    /// </summary>
    /// <typeparam name="TState">
    /// All that the rules remember. It is hashed as bytes, so it may have no float and no padding.
    /// </typeparam>
    /// <typeparam name="TInput">
    /// One player's input, on the same terms, in at most 64 bytes. Zeros must mean idle.
    /// </typeparam>
    public abstract class Rules<TState, TInput> where TState : unmanaged where TInput : unmanaged
    {
        /// <summary>Names the rules in replays. Change it when they change.</summary>
        public abstract string Name { get; }

        /// <summary>The constants that the rules read, as bytes. A replay records their hash.</summary>
        public virtual byte[] GetTuning() => Array.Empty<byte>();

        /// <summary>Turns the players' inputs into movement, before the step.</summary>
        public abstract void Tick(ref TState state, PlayerInputs<TInput> inputs, TickContext context);

        /// <summary>Responds to the step's events with commands, which take effect in the same tick.</summary>
        public virtual void React(ref TState state, TickContext context) { }

        /// <summary>Reads the result of the tick.</summary>
        public virtual void AfterTick(ref TState state, TickContext context) { }

        /// <summary>
        /// Turns an input into a prediction of the next. Clear what should not repeat, such as a shot.
        /// </summary>
        public virtual void Predict(ref TInput input) { }
    }
}
