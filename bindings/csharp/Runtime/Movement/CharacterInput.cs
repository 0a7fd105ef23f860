using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>The buttons that an input holds.</summary>
    [Flags]
    public enum Buttons : uint
    {
        None = 0,

        /// <summary>A jump starts on the press.</summary>
        Jump = SF_BUTTON_JUMP,
        Crouch = SF_BUTTON_CROUCH,

        /// <summary>Falls through one-way platforms.</summary>
        Drop = SF_BUTTON_DROP,
        Sprint = SF_BUTTON_SPRINT,
    }

    /// <summary>What one character is asked to do. It holds until the character is given another.</summary>
    public readonly struct CharacterInput
    {
        internal readonly SfInput Raw;

        private CharacterInput(
            uint character, SfWish wish, FixedVector3 vector, Buttons buttons, Angle yaw, Angle pitch = default) =>
            Raw = new SfInput
            {
                character = character,
                wish = wish,
                vector = vector.Raw,
                buttons = (uint)buttons,
                yaw = yaw.Bits,
                pitch = pitch.Bits,
            };

        /// <summary>Moves along a world direction. Length one requests <c>max_speed</c>.</summary>
        public static CharacterInput Toward(
            uint character, FixedVector3 direction, Buttons buttons = default, Angle yaw = default) =>
            new(character, SfWish.Toward, direction, buttons, yaw);

        /// <summary>
        /// Moves as in a first-person game. Each axis runs from −1 to 1, and the yaw turns anticlockwise from above.
        /// </summary>
        public static CharacterInput Local(
            uint character, Scalar forward, Scalar right, Angle yaw, Buttons buttons = default, Angle pitch =
                default) =>
            new(character, SfWish.Local, new FixedVector3(right, 0, forward), buttons, yaw, pitch);

        /// <summary>Accelerates towards a velocity in m/s, which may exceed <c>max_speed</c>.</summary>
        public static CharacterInput Velocity(
            uint character, FixedVector3 velocity, Buttons buttons = default, Angle yaw = default) =>
            new(character, SfWish.Velocity, velocity, buttons, yaw);

        /// <summary>
        /// Moves by this much in each tick, with no acceleration, gravity or jump, as <c>CharacterController.Move</c>
        /// does.
        /// </summary>
        public static CharacterInput Displacement(
            uint character, FixedVector3 displacement, Buttons buttons = default, Angle yaw = default) =>
            new(character, SfWish.Displacement, displacement, buttons, yaw);

        /// <summary>Moves by the horizontal part of this in each tick. Gravity and jumping still apply.</summary>
        public static CharacterInput RootMotion(
            uint character, FixedVector3 displacement, Buttons buttons = default, Angle yaw = default) =>
            new(character, SfWish.RootMotion, displacement, buttons, yaw);
    }
}
