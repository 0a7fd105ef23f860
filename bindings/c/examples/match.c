// Builds a level, plays and records ten seconds with four characters, verifies the replay and prints the final hash.
// Match.cs and reference.rs play the same match.

#include "surefoot.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 4, TICKS = 600 };

static void must(SfStatus status) {
    if (status != SF_STATUS_OK) {
        fprintf(stderr, "%s\n", sf_error_message());
        exit(EXIT_FAILURE);
    }
}

static SfVec3 whole(int x, int y, int z) {
    return (SfVec3){x * SF_ONE, y * SF_ONE, z * SF_ONE};
}

static void add_box(SfBuilder *builder, SfVec3 size, SfCollider collider) {
    uint32_t id;
    must(sf_builder_add_box(builder, size, &collider.shape));
    must(sf_builder_add_collider(builder, &collider, &id));
}

// A floor, a ramp and a turntable.
static SfLevel *build_level(void) {
    SfBuilder *builder;
    SfLevel *level;
    must(sf_builder_new(&builder));
    add_box(builder, whole(80, 2, 80), (SfCollider){.pose.position = whole(0, -1, 0)});
    add_box(builder, whole(12, 1, 8),
            (SfCollider){.pose = {whole(3, 0, -6), sf_rotation_from_euler_degrees(whole(20, 0, 0))}});
    add_box(builder, (SfVec3){6 * SF_ONE, sf_ratio(4, 10), 6 * SF_ONE},
            (SfCollider){.pose.position = whole(-4, 0, 0), .motion = SF_MOTION_CONSTANT, .spin = whole(0, 30, 0)});
    must(sf_builder_build(builder, &level));
    sf_builder_free(builder);
    return level;
}

static void set_up(SfSimulation *simulation) {
    SfSettings *settings;
    must(sf_settings_new(&settings));
    must(sf_settings_set_number(settings, "max_speed", sf_ratio(13, 2)));
    must(sf_simulation_apply(simulation, &(SfCommand){.kind = SF_COMMAND_KIND_SET_SETTINGS, .settings = settings}));
    sf_settings_free(settings);
    for (int player = 0; player < PLAYERS; player++) {
        SfCommand spawn = {.kind = SF_COMMAND_KIND_SPAWN, .character = player, .position = whole(2 * player, 1, 0)};
        must(sf_simulation_apply(simulation, &spawn));
    }
}

// Everyone runs in a circle and jumps now and then. Every two seconds, the first is thrown.
static void step(SfSimulation *simulation, int tick) {
    SfInput inputs[PLAYERS];
    for (int player = 0; player < PLAYERS; player++) {
        inputs[player] = (SfInput){
            .character = player,
            .wish = SF_WISH_LOCAL,
            .vector.z = SF_ONE,
            .yaw = sf_angle_from_degrees(tick * (player + 1) * SF_ONE),
            .buttons = (tick + 20 * player) % 90 < 10 ? SF_BUTTON_JUMP : 0,
        };
    }
    SfCommand blast = {.kind = SF_COMMAND_KIND_IMPULSE, .character = 0, .velocity = whole(-3, 6, 0)};
    must(sf_simulation_step(simulation, inputs, PLAYERS, &blast, tick % 120 == 60));
}

static int count_landings(const SfWorld *world) {
    SfEvent events[64];
    uint32_t count;
    int landings = 0;
    must(sf_world_events(world, events, 64, &count));
    for (uint32_t index = 0; index < count; index++) {
        landings += events[index].kind == SF_EVENT_KIND_LANDED;
    }
    return landings;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "match.replay";
    SfLevel *level = build_level();
    SfSimulation *simulation;
    must(sf_simulation_new(level, 60, &simulation));
    sf_level_free(level);
    set_up(simulation);

    const SfWorld *world = sf_simulation_world(simulation);
    SfRecorder *recorder;
    int landings = 0;
    must(sf_recorder_new(world, path, &recorder));
    for (int tick = 0; tick < TICKS; tick++) {
        step(simulation, tick);
        must(sf_recorder_record(recorder, simulation));
        landings += count_landings(world);
    }
    must(sf_recorder_finish(recorder));
    sf_recorder_free(recorder);

    SfCharacter first;
    SfHash hash;
    must(sf_world_character(world, 0, &first));
    must(sf_simulation_hash(simulation, &hash));
    sf_simulation_free(simulation);
    printf("version %u\n", (unsigned)sf_simulation_version());
    printf("%d landings\nx %.3f\nhash ", landings, sf_to_double(first.placement.position.x));
    for (size_t index = 0; index < sizeof hash.bytes; index++) {
        printf("%02x", hash.bytes[index]);
    }
    printf("\n");

    SfVerdict verdict;
    must(sf_verify_file(path, NULL, &verdict));
    fputs(verdict.explanation, stderr);
    return verdict.outcome == SF_OUTCOME_VERIFIED ? EXIT_SUCCESS : EXIT_FAILURE;
}
