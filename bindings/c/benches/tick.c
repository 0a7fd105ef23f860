// The C half of tick.rs: `tick LEVEL SNAPSHOT TICKS step|rollback` prints the seconds that the ticks took, then the
// final hash.

#define _POSIX_C_SOURCE 199309L

#include "surefoot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HEADINGS = 8, TICKS_ON_HEADING = 30, LATENESS = 8 };

static void must(SfStatus status) {
    if (status != SF_STATUS_OK) {
        fprintf(stderr, "%s\n", sf_error_message());
        exit(EXIT_FAILURE);
    }
}

static uint8_t bytes[1 << 22];

static uint32_t load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    uint32_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

// For each of HEADINGS legs, an input for each character.
typedef struct Script {
    SfInput *inputs;
    uint32_t character_count;
} Script;

// Each seat's input is a byte, which selects the leg for its character.
static void steer_characters(void *user, void *state, SfTick *tick) {
    const Script *script = user;
    (void)state;
    for (uint32_t seat = 0; seat < script->character_count; seat++) {
        const uint8_t *leg = sf_tick_player(tick, seat);
        must(sf_tick_submit(tick, &script->inputs[(leg ? *leg : 0) * script->character_count + seat], 1, NULL, 0));
    }
}

// The first seat's input changes on every tick, and arrives LATENESS ticks late.
static SfHistory *run_history(SfSimulation *simulation, Script *script, uint32_t ticks) {
    static SfEventUpdate updates[1 << 16];
    SfGame game = {.name = "script", .user = script, .input_size = 1, .tick = steer_characters};
    SfHistory *history;
    uint32_t update_count;
    must(sf_history_new(sf_simulation_world(simulation), &game, NULL, script->character_count, LATENESS + 2, 0, &history));
    for (uint32_t tick = 0; tick < ticks; tick++) {
        uint8_t leg = tick / TICKS_ON_HEADING % HEADINGS, late_leg = tick % HEADINGS;
        for (uint32_t seat = 1; seat < script->character_count; seat++) {
            must(sf_history_set_input(history, tick, seat, &leg));
        }
        if (tick >= LATENESS) {
            must(sf_history_set_input(history, tick - LATENESS, 0, &late_leg));
        }
        must(sf_history_advance(history));
        must(sf_history_confirm(history, NULL));
        must(sf_history_settle(history, updates, sizeof updates / sizeof *updates, &update_count));
    }
    return history;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        return EXIT_FAILURE;
    }
    SfLevel *level;
    SfSimulation *simulation;
    SfHash hash;
    uint32_t count, ticks = atoi(argv[3]);
    must(sf_level_from_bytes(bytes, load(argv[1]), &level));
    must(sf_simulation_new(level, 60, &simulation));
    must(sf_simulation_restore_snapshot(simulation, bytes, load(argv[2])));
    must(sf_world_characters(sf_simulation_world(simulation), NULL, 0, &count));

    SfInput *inputs = calloc(HEADINGS * count, sizeof *inputs);
    for (uint32_t index = 0; index < HEADINGS * count; index++) {
        uint32_t id = index % count, heading = (index / count + id) % HEADINGS;
        SfVec3 toward = {sf_sin(heading << 29), 0, sf_cos(heading << 29)};
        inputs[index] = (SfInput){.character = id, .vector = toward, .buttons = heading == 0 ? SF_BUTTON_JUMP : 0};
    }

    const SfWorld *world = sf_simulation_world(simulation);
    SfHistory *history = NULL;
    Script script = {inputs, count};
    double start = now();
    if (strcmp(argv[4], "rollback") == 0) {
        history = run_history(simulation, &script, ticks);
        must(sf_history_world(history, &world));
    } else {
        for (uint32_t tick = 0; tick < ticks; tick++) {
            must(sf_simulation_step(simulation, inputs + tick / TICKS_ON_HEADING % HEADINGS * count, count, NULL, 0));
        }
    }
    printf("%.9f ", now() - start);
    must(sf_world_hash(world, &hash));
    for (size_t index = 0; index < sizeof hash.bytes; index++) {
        printf("%02x", hash.bytes[index]);
    }
    sf_history_free(history);
    free(inputs);
    sf_simulation_free(simulation);
    sf_level_free(level);
}
