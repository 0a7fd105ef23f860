#include "check.h"

typedef struct {
    SfScalar launch_speed;
} Tuning;

static void run_along_x(void *user, void *state, SfTick *tick) {
    (void)user, (void)state;
    OK(sf_tick_submit(tick, &(SfInput){.character = 7, .vector.x = SF_ONE}, 1, NULL, 0));
}

// Launches a character that enters a sensor.
static void launch_on_entry(void *user, void *state, SfTick *tick) {
    SfEvent events[8];
    uint32_t count;
    (void)state;
    OK(sf_world_events(sf_tick_world(tick), events, 8, &count));
    while (count--) {
        if (events[count].kind == SF_EVENT_KIND_ENTERED) {
            SfCommand launch = {.kind = SF_COMMAND_KIND_SET_VELOCITY, .character = events[count].character,
                                .velocity.y = ((const Tuning *)user)->launch_speed};
            FAILS(sf_tick_submit(tick, &(SfInput){0}, 1, NULL, 0), REFUSED, "submit inputs in `tick`");
            OK(sf_tick_submit(tick, NULL, 0, &launch, 1));
            OK(sf_tick_emit(tick, 1));
        }
    }
}

static void test_reaction_and_tuning(void) {
    Tuning tuning = {7 * SF_ONE};
    SfGame game = {.name = "pads", .user = &tuning, .tick = run_along_x, .react = launch_on_entry, .tuning = &tuning,
                   .tuning_size = sizeof tuning};
    SfSimulation *simulation = new_match();
    SfHistory *history;
    SfRecorder *recorder;
    SfEventUpdate updates[16];
    uint32_t count = 0, tick_count = 0;
    OK(sf_history_new(sf_simulation_world(simulation), &game, NULL, 1, 8, 0, &history));
    OK(sf_recorder_new_for_history(history, "pads.replay", &recorder));
    while (count == 0 || updates[count - 1].event.kind != SF_EVENT_KIND_GAME) {
        CHECK(tick_count++ < 60);
        OK(sf_history_force_confirm(history, recorder));
        OK(sf_history_settle(history, updates, 16, &count));
    }
    // The sensor's event and the game's are each new, and then confirmed.
    CHECK(count == 4 && updates[1].id == updates[3].id && updates[0].id != updates[1].id);

    const SfWorld *world;
    SfCharacter character;
    OK(sf_history_world(history, &world));
    OK(sf_world_character(world, 7, &character));
    CHECK(character.velocity.y == tuning.launch_speed);

    SfVerdict verdict;
    SfHash recorded, changed;
    OK(sf_recorder_finish(recorder));
    OK(sf_verify_file("pads.replay", &game, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.checked_game);
    OK(sf_game_tuning_fingerprint(&game, &recorded));
    tuning.launch_speed++;
    OK(sf_game_tuning_fingerprint(&game, &changed));
    CHECK(!SAME(recorded, changed));
    FAILS(sf_verify_file("pads.replay", &game, &verdict), BAD_DATA, "tuning fingerprint");
    sf_recorder_free(recorder);
    sf_history_free(history);
    sf_simulation_free(simulation);
}

static void test_random(void) {
    SfRandom random = sf_random_from_seed(42);
    SfVec3 direction;
    SfScalar number;
    uint32_t bits;
    int32_t integer;
    bool flag;
    // The first two outputs of the PCG reference implementation.
    OK(sf_random_next_u32(&random, &bits));
    CHECK(bits == 0xa15c02b7);
    OK(sf_random_next_u32(&random, &bits));
    CHECK(bits == 0x7b47f409);
    OK(sf_random_next_int(&random, -9, -7, &integer));
    OK(sf_random_next_scalar(&random, 2 * SF_ONE, 3 * SF_ONE, &number));
    OK(sf_random_next_bool(&random, SF_ONE, &flag));
    CHECK(integer >= -9 && integer <= -7 && number >= 2 * SF_ONE && number <= 3 * SF_ONE && flag);
    OK(sf_random_next_direction(&random, whole(0, 0, 1), sf_angle_from_degrees(SF_ONE), &direction));
    NEAR(direction.z, 1);
    FAILS(sf_random_next_u32(NULL, &bits), NULL_POINTER, "`random`");
}

void test_rules(void) {
    test_reaction_and_tuning();
    test_random();
}
