using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A change to the state from outside. One that the match refuses changes nothing, and raises an event with the
    /// reason.
    /// </summary>
    public readonly struct Command
    {
        internal readonly SfCommand Raw;
        internal readonly CharacterSettings Settings;
        internal readonly Surface Surface;

        private Command(SfCommand raw, CharacterSettings settings = null, Surface surface = null) =>
            (Raw, Settings, Surface) = (raw, settings, surface);

        public SfCommandKind Kind => Raw.kind;

        /// <summary>The id of a placed collider, from any number below 2³¹ that you choose.</summary>
        public static uint GetPlacedId(int number) => SF_PLACED + checked((uint)number);

        /// <summary>
        /// Adds a character or a prop, with any id that is not in use. A zero <paramref name="up"/> is +Y.
        /// </summary>
        public static Command Spawn(
            uint character, FixedVector3 position, ushort profile = 0,
            FixedVector3 velocity = default, FixedVector3 up = default) =>
            new(new SfCommand
            {
                kind = SfCommandKind.Spawn,
                character = character,
                position = position.Raw,
                profile = profile,
                velocity = velocity.Raw,
                direction = up.Raw,
            });

        /// <summary>Removes a character or a prop.</summary>
        public static Command Despawn(uint character) =>
            new(new SfCommand { kind = SfCommandKind.Despawn, character = character });

        /// <summary>Jumps now if possible.</summary>
        public static Command Jump(uint character) =>
            new(new SfCommand { kind = SfCommandKind.Jump, character = character });

        /// <summary>Adds to the character's velocity, in m/s.</summary>
        public static Command Impulse(uint character, FixedVector3 velocity) =>
            new(new SfCommand { kind = SfCommandKind.Impulse, character = character, velocity = velocity.Raw });

        /// <summary>Replaces the character's velocity, in m/s.</summary>
        public static Command SetVelocity(uint character, FixedVector3 velocity) =>
            new(new SfCommand { kind = SfCommandKind.SetVelocity, character = character, velocity = velocity.Raw });

        /// <summary>Replaces the velocity, and suspends acceleration and gravity: a dash.</summary>
        public static Command Override(uint character, FixedVector3 velocity, ushort ticks) =>
            new(new SfCommand
            {
                kind = SfCommandKind.Override,
                character = character,
                velocity = velocity.Raw,
                ticks = ticks,
            });

        /// <summary>Holds the character still, and keeps its velocity for later. Zero ticks ends a freeze.</summary>
        public static Command Freeze(uint character, ushort ticks) =>
            new(new SfCommand { kind = SfCommandKind.Freeze, character = character, ticks = ticks });

        /// <summary>Puts the character's feet at a position, and clears its motion.</summary>
        public static Command Teleport(uint character, FixedVector3 position) =>
            new(new SfCommand { kind = SfCommandKind.Teleport, character = character, position = position.Raw });

        /// <summary>Moves the character with no sweep, and keeps its motion.</summary>
        public static Command Translate(uint character, FixedVector3 offset) =>
            new(new SfCommand { kind = SfCommandKind.Translate, character = character, position = offset.Raw });

        /// <summary>Marks the character as grounded, which the tick verifies.</summary>
        public static Command DeclareGrounded(uint character) =>
            new(new SfCommand { kind = SfCommandKind.DeclareGrounded, character = character });

        /// <summary>Clears the wish of the character's current input.</summary>
        public static Command Stop(uint character) =>
            new(new SfCommand { kind = SfCommandKind.Stop, character = character });

        /// <summary>Turns the capsule's axis, if there is room.</summary>
        public static Command SetUp(uint character, FixedVector3 up) =>
            new(new SfCommand { kind = SfCommandKind.SetUp, character = character, direction = up.Raw });

        /// <summary>Makes gravity pull along a direction or, with zero, against up.</summary>
        public static Command SetGravity(uint character, FixedVector3 direction) =>
            new(new SfCommand { kind = SfCommandKind.SetGravity, character = character, direction = direction.Raw });

        /// <summary>Sets the standing height or, with zero, returns to the setting.</summary>
        public static Command Resize(uint character, Scalar height) =>
            new(new SfCommand { kind = SfCommandKind.Resize, character = character, height = height.Bits });

        /// <summary>Gives the character an entry of the table of settings.</summary>
        public static Command SetProfile(uint character, ushort profile) =>
            new(new SfCommand { kind = SfCommandKind.SetProfile, character = character, profile = profile });

        /// <summary>Makes the character move, block and get hit again.</summary>
        public static Command Activate(uint character) =>
            new(new SfCommand { kind = SfCommandKind.Activate, character = character });

        /// <summary>Stops the character from moving, blocking and getting hit.</summary>
        public static Command Deactivate(uint character) =>
            new(new SfCommand { kind = SfCommandKind.Deactivate, character = character });

        /// <summary>Lets the character fall through one-way platforms for a fifth of a second.</summary>
        public static Command DropThrough(uint character) =>
            new(new SfCommand { kind = SfCommandKind.DropThrough, character = character });

        /// <summary>
        /// Replaces an entry of the table of settings, or appends the next. The settings are read when the command is
        /// given.
        /// </summary>
        public static Command SetSettings(ushort profile, CharacterSettings settings) =>
            new(new SfCommand { kind = SfCommandKind.SetSettings, profile = profile }, settings);

        /// <summary>Moves a driven mover to a pose over this tick.</summary>
        public static Command SetMoverPose(uint collider, FixedPose pose) =>
            new(new SfCommand { kind = SfCommandKind.SetMoverPose, collider = collider, pose = pose.Raw });

        /// <summary>Repositions a driven mover at once. It carries and pushes nothing.</summary>
        public static Command TeleportMover(uint collider, FixedPose pose) =>
            new(new SfCommand { kind = SfCommandKind.TeleportMover, collider = collider, pose = pose.Raw });

        /// <summary>Enables a collider.</summary>
        public static Command SwitchOn(uint collider) =>
            new(new SfCommand { kind = SfCommandKind.SwitchOn, collider = collider });

        /// <summary>Disables a collider.</summary>
        public static Command SwitchOff(uint collider) =>
            new(new SfCommand { kind = SfCommandKind.SwitchOff, collider = collider });

        /// <summary>Adds a collider of one of the level's shapes, with an id from <see cref="GetPlacedId"/>.</summary>
        public static Command Place(uint collider, uint shape, FixedPose pose, Surface surface = null) =>
            new(new SfCommand
            {
                kind = SfCommandKind.Place,
                collider = collider,
                shape = shape,
                pose = pose.Raw,
            }, surface: surface);

        /// <summary>Repositions a placed collider, unless it would overlap a character.</summary>
        public static Command MovePlaced(uint collider, FixedPose pose) =>
            new(new SfCommand { kind = SfCommandKind.MovePlaced, collider = collider, pose = pose.Raw });

        /// <summary>Removes a placed collider.</summary>
        public static Command Remove(uint collider) =>
            new(new SfCommand { kind = SfCommandKind.Remove, collider = collider });

        /// <summary>Sets the direction of a yaw of zero.</summary>
        public static Command SetForward(uint character, FixedVector3 forward) =>
            new(new SfCommand { kind = SfCommandKind.SetForward, character = character, forward = forward.Raw });

        /// <summary>Sets the velocity of the frame that an airborne character moves in.</summary>
        public static Command SetFrameVelocity(uint character, FixedVector3 velocity) =>
            new(new SfCommand
            {
                kind = SfCommandKind.SetFrameVelocity,
                character = character,
                velocity = velocity.Raw,
            });

        /// <summary>Begins flight or, with <see cref="SfMode.Walk"/>, ends any mode.</summary>
        public static Command SetMode(uint character, SfMode mode) =>
            new(new SfCommand { kind = SfCommandKind.SetMode, character = character, mode = mode });

        /// <summary>Adds a layered move: a dash, a lunge or wind.</summary>
        public static Command AddMove(
            uint character, FixedVector3 velocity,
            ushort ticks, SfBlend blend = SfBlend.Add) =>
            new(new SfCommand
            {
                kind = SfCommandKind.AddMove,
                character = character,
                velocity = velocity.Raw,
                ticks = ticks,
                blend = blend,
            });

        /// <summary>Ends the character's layered moves.</summary>
        public static Command ClearMoves(uint character) =>
            new(new SfCommand { kind = SfCommandKind.ClearMoves, character = character });

        /// <summary>
        /// Ties the character to a point. With no anchor it lets go, and with no length that is the current distance.
        /// </summary>
        public static Command SetTether(
            uint character, FixedVector3? anchor,
            Scalar? length = null, uint? collider = null) =>
            new(new SfCommand
            {
                kind = SfCommandKind.SetTether,
                character = character,
                anchor = anchor.GetValueOrDefault().Raw,
                has_anchor = anchor.HasValue ? 1u : 0,
                length = length.GetValueOrDefault().Bits,
                has_length = length.HasValue ? 1u : 0,
                collider = collider.GetValueOrDefault(),
                has_collider = collider.HasValue ? 1u : 0,
            });

        /// <summary>Moves the character for one tick in a mode of your own.</summary>
        public static Command RequestMove(
            uint character, FixedVector3 displacement, FixedVector3 velocity = default, SfGroundPolicy groundPolicy =
                SfGroundPolicy.Follow,
            uint? collider = null, byte customMode = 0) =>
            new(new SfCommand
            {
                kind = SfCommandKind.RequestMove,
                character = character,
                displacement = displacement.Raw,
                velocity = velocity.Raw,
                ground_policy = groundPolicy,
                collider = collider.GetValueOrDefault(),
                has_collider = collider.HasValue ? 1u : 0,
                custom_mode = customMode,
            });

        /// <summary>
        /// Changes one setting for this character alone: a number, 0 or 1 for a flag, the index of a choice, or null
        /// for none.
        /// </summary>
        public static Command SetSetting(uint character, SfSettingKey setting, Scalar? value) =>
            new(new SfCommand
            {
                kind = SfCommandKind.SetSetting,
                character = character,
                setting = setting,
                value = value.GetValueOrDefault().Bits,
                has_value = value.HasValue ? 1u : 0,
            });

        /// <summary>Makes one setting, or all of them, follow the character's profile again.</summary>
        public static Command ResetSetting(uint character, SfSettingKey? setting = null) =>
            new(new SfCommand
            {
                kind = SfCommandKind.ResetSetting,
                character = character,
                setting = setting.GetValueOrDefault(),
                has_setting = setting.HasValue ? 1u : 0,
            });

        /// <summary>
        /// Adds or replaces a hitbox: a sphere with a radius, a capsule with a height as well, or a box with a size.
        /// </summary>
        public static Command SetHitbox(
            uint character, uint tag, FixedPose pose, Scalar radius = default, Scalar height = default,
            FixedVector3 size = default, SfHitboxAttachment attachment = SfHitboxAttachment.YawAndHeight) =>
            new(new SfCommand
            {
                kind = SfCommandKind.SetHitbox,
                character = character,
                tag = tag,
                pose = pose.Raw,
                radius = radius.Bits,
                height = height.Bits,
                size = size.Raw,
                attachment = attachment,
            });

        /// <summary>Sets the pose of one hitbox, relative to the feet.</summary>
        public static Command MoveHitbox(uint character, uint tag, FixedPose pose) =>
            new(new SfCommand { kind = SfCommandKind.MoveHitbox, character = character, tag = tag, pose = pose.Raw });

        /// <summary>Removes one hitbox, or all of them.</summary>
        public static Command RemoveHitbox(uint character, uint? tag = null) =>
            new(new SfCommand
            {
                kind = SfCommandKind.RemoveHitbox,
                character = character,
                tag = tag.GetValueOrDefault(),
                has_tag = tag.HasValue ? 1u : 0,
            });

        /// <summary>Makes the tick's remaining commands run after the characters have moved.</summary>
        public static Command AfterMovement() =>
            new(new SfCommand { kind = SfCommandKind.AfterMovement });
    }
}
