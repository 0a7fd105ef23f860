// What an engine does from C#: left-handed axes, and rules in a managed callback.

using System;
using System.Runtime.InteropServices;
using Surefoot;
using static Surefoot.Native;

static unsafe class Engine
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate void Callback(void* user, void* state, SfTick* tick);

    static void Check(bool holds, string what)
    {
        if (!holds)
            throw new InvalidOperationException(what);
    }

    static void Must(SfStatus status) =>
        Check(status == SfStatus.Ok, Marshal.PtrToStringUTF8((IntPtr)sf_error_message()));

    static void CheckNear(SfVec3 vector, double x, double y, double z, string what)
    {
        float foundX, foundY, foundZ;
        LeftHanded.Split(vector, out foundX, out foundY, out foundZ);
        Check(Math.Abs(foundX - x) + Math.Abs(foundY - y) + Math.Abs(foundZ - z) < 1e-3, what);
    }

    // In Unity, a quarter turn about X takes up to forward, about Y forward to right, and about Z right to up.
    static void QuarterTurnsGoTheEnginesWay()
    {
        double half = Math.Sqrt(0.5);
        SfVec3 turned;
        Must(sf_rotation_apply(LeftHanded.Rotation(half, 0, 0, half), LeftHanded.Vector(0, 1, 0), &turned));
        CheckNear(turned, 0, 0, 1, "about X");
        Must(sf_rotation_apply(LeftHanded.Rotation(0, half, 0, half), LeftHanded.Vector(0, 0, 1), &turned));
        CheckNear(turned, 1, 0, 0, "about Y");
        Must(sf_rotation_apply(LeftHanded.Rotation(0, 0, half, half), LeftHanded.Vector(1, 0, 0), &turned));
        CheckNear(turned, 0, 1, 0, "about Z");

        SfRotation spun;
        Must(sf_rotation_from_axis_angle(LeftHanded.Spin(0, 90, 0), sf_angle_from_degrees(90 * SF_ONE), &spun));
        Must(sf_rotation_apply(spun, LeftHanded.Vector(0, 0, 1), &turned));
        CheckNear(turned, 1, 0, 0, "a spin about Y");

        float x, y, z, w;
        LeftHanded.Split(LeftHanded.Rotation(0.1, 0.3, 0.3, 0.9), out x, out y, out z, out w);
        Check(Math.Abs(x - 0.1) + Math.Abs(y - 0.3) + Math.Abs(z - 0.3) + Math.Abs(w - 0.9) < 1e-6, "there and back");
    }

    static void RunAheadAtAYawOf90(void* user, void* state, SfTick* tick)
    {
        var input = new SfInput { wish = SfWish.Local, vector = new SfVec3 { z = SF_ONE }, yaw = LeftHanded.Yaw(90) };
        sf_tick_submit(tick, &input, 1, null, 0);
        *(long*)state += 1;
    }

    static void ManagedRulesRunACharacterToTheRight()
    {
        SfBuilder* builder;
        SfLevel* level;
        SfSimulation* simulation;
        SfHistory* history;
        Must(sf_builder_new(&builder));
        Must(sf_builder_build(builder, &level));
        Must(sf_simulation_new(level, 60, &simulation));
        var spawn = new SfCommand { kind = SfCommandKind.Spawn };
        Must(sf_simulation_apply(simulation, &spawn));

        Callback rules = RunAheadAtAYawOf90;
        byte name = 0;
        void* callback = (void*)Marshal.GetFunctionPointerForDelegate(rules);
        var game = new SfGame { name = &name, state_size = 8, tick = callback };
        Must(sf_history_new(sf_simulation_world(simulation), &game, null, 1, 30, 0, &history));
        for (int tick = 0; tick < 30; tick++)
            Must(sf_history_advance(history));
        GC.KeepAlive(rules);

        long ticks;
        uint size;
        SfWorld* world;
        SfCharacter runner;
        Must(sf_history_state(history, &ticks, 8, &size));
        Must(sf_history_world(history, &world));
        Must(sf_world_character(world, 0, &runner));
        Check(ticks == 30, "the rules ran once a tick");
        runner.velocity.y = 0;
        CheckNear(sf_vec3_normalize(runner.velocity), 1, 0, 0, "a yaw of 90");
        sf_history_free(history);
        sf_simulation_free(simulation);
        sf_level_free(level);
        sf_builder_free(builder);
    }

    static void FlyingWithTheEnginesPitchRaisesAHitbox()
    {
        SfBuilder* builder;
        SfLevel* level;
        SfSimulation* simulation;
        Must(sf_builder_new(&builder));
        Must(sf_builder_build(builder, &level));
        Must(sf_simulation_new(level, 60, &simulation));
        var commands = stackalloc SfCommand[3];
        commands[0] = new SfCommand { kind = SfCommandKind.Spawn };
        commands[1] = new SfCommand { kind = SfCommandKind.SetMode, mode = SfMode.Fly };
        commands[2] = new SfCommand { kind = SfCommandKind.SetHitbox, tag = 5, radius = SF_ONE };
        var input = new SfInput { wish = SfWish.Local, vector = new SfVec3 { z = SF_ONE }, pitch = LeftHanded.Pitch(-90) };
        for (int tick = 0; tick < 60; tick++)
            Must(sf_simulation_step(simulation, &input, 1, commands, tick == 0 ? 3u : 0u));

        SfHit hit;
        SfVec3 origin = LeftHanded.Vector(0, 20, 0), down = LeftHanded.Vector(0, -1, 0);
        Must(sf_world_cast_ray(sf_simulation_world(simulation), null, origin, down, 15 * SF_ONE, &hit));
        Check(hit.has_hitbox == 1 && hit.hitbox == 5, "the hitbox rose with the character");
        sf_simulation_free(simulation);
        sf_level_free(level);
        sf_builder_free(builder);
    }

    static void Main()
    {
        QuarterTurnsGoTheEnginesWay();
        ManagedRulesRunACharacterToTheRight();
        FlyingWithTheEnginesPitchRaisesAHitbox();
    }
}
