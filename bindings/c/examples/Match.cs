// The match of match.c, through the generated C# declarations.

using System;
using System.Runtime.InteropServices;
using System.Text;
using Surefoot;
using static Surefoot.Native;

static unsafe class Match
{
    const int Players = 4, Ticks = 600;

    static void Must(SfStatus status)
    {
        if (status != SfStatus.Ok)
            throw new InvalidOperationException(Marshal.PtrToStringUTF8((IntPtr)sf_error_message()));
    }

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    static SfVec3 Whole(int x, int y, int z) => new SfVec3 { x = x * SF_ONE, y = y * SF_ONE, z = z * SF_ONE };

    static void AddBox(SfBuilder* builder, SfVec3 size, SfVec3 position, SfCollider collider = default(SfCollider))
    {
        uint id;
        collider.pose.position = position;
        Must(sf_builder_add_box(builder, size, &collider.shape));
        Must(sf_builder_add_collider(builder, &collider, &id));
    }

    static SfLevel* BuildLevel()
    {
        SfBuilder* builder;
        SfLevel* level;
        Must(sf_builder_new(&builder));
        AddBox(builder, Whole(80, 2, 80), Whole(0, -1, 0));
        var tilted = new SfPose { rotation = sf_rotation_from_euler_degrees(Whole(20, 0, 0)) };
        AddBox(builder, Whole(12, 1, 8), Whole(3, 0, -6), new SfCollider { pose = tilted });
        var turntable = new SfVec3 { x = 6 * SF_ONE, y = sf_ratio(4, 10), z = 6 * SF_ONE };
        var spinning = new SfCollider { motion = SfMotion.Constant, spin = Whole(0, 30, 0) };
        AddBox(builder, turntable, Whole(-4, 0, 0), spinning);
        Must(sf_builder_build(builder, &level));
        sf_builder_free(builder);
        return level;
    }

    static void SetUp(SfSimulation* simulation)
    {
        SfSettings* settings;
        Must(sf_settings_new(&settings));
        fixed (byte* name = Utf8("max_speed"))
            Must(sf_settings_set_number(settings, name, sf_ratio(13, 2)));
        var command = new SfCommand { kind = SfCommandKind.SetSettings, settings = settings };
        Must(sf_simulation_apply(simulation, &command));
        sf_settings_free(settings);
        for (int player = 0; player < Players; player++)
        {
            command = new SfCommand { kind = SfCommandKind.Spawn, character = (uint)player };
            command.position = Whole(2 * player, 1, 0);
            Must(sf_simulation_apply(simulation, &command));
        }
    }

    static void Step(SfSimulation* simulation, int tick)
    {
        var inputs = stackalloc SfInput[Players];
        for (int player = 0; player < Players; player++)
        {
            inputs[player] = new SfInput
            {
                character = (uint)player,
                wish = SfWish.Local,
                vector = Whole(0, 0, 1),
                yaw = sf_angle_from_degrees(tick * (player + 1) * SF_ONE),
                buttons = (tick + 20 * player) % 90 < 10 ? SF_BUTTON_JUMP : 0,
            };
        }
        var blast = new SfCommand { kind = SfCommandKind.Impulse, character = 0, velocity = Whole(-3, 6, 0) };
        Must(sf_simulation_step(simulation, inputs, Players, &blast, tick % 120 == 60 ? 1u : 0u));
    }

    static int CountLandings(SfWorld* world)
    {
        var events = stackalloc SfEvent[64];
        uint count;
        int landings = 0;
        Must(sf_world_events(world, events, 64, &count));
        for (int index = 0; index < count; index++)
            landings += events[index].kind == SfEventKind.Landed ? 1 : 0;
        return landings;
    }

    static int Main(string[] arguments)
    {
        byte[] file = Utf8(arguments.Length > 0 ? arguments[0] : "match.replay");
        SfLevel* level = BuildLevel();
        SfSimulation* simulation;
        Must(sf_simulation_new(level, 60, &simulation));
        sf_level_free(level);
        SetUp(simulation);

        SfWorld* world = sf_simulation_world(simulation);
        SfRecorder* recorder;
        int landings = 0;
        fixed (byte* path = file)
            Must(sf_recorder_new(world, path, &recorder));
        for (int tick = 0; tick < Ticks; tick++)
        {
            Step(simulation, tick);
            Must(sf_recorder_record(recorder, simulation));
            landings += CountLandings(world);
        }
        Must(sf_recorder_finish(recorder));
        sf_recorder_free(recorder);

        SfCharacter first;
        SfHash hash;
        Must(sf_world_character(world, 0, &first));
        Must(sf_simulation_hash(simulation, &hash));
        sf_simulation_free(simulation);
        Console.Write($"version {sf_simulation_version()}\n");
        double x = sf_to_double(first.placement.position.x);
        Console.Write(FormattableString.Invariant($"{landings} landings\nx {x:F3}\nhash "));
        for (int index = 0; index < sizeof(SfHash); index++)
            Console.Write(hash.bytes[index].ToString("x2"));
        Console.Write("\n");

        SfVerdict verdict;
        fixed (byte* path = file)
            Must(sf_verify_file(path, null, &verdict));
        return verdict.outcome == SfOutcome.Verified ? 0 : 1;
    }
}
