#include "check.h"

enum { TICKS = 90 };

typedef struct {
    int8_t x;
    uint8_t shout;
} Pad;

typedef struct {
    uint32_t shouts, gates, handicap;
} Score;

static void play(void *user, void *state, SfTick *tick) {
    const Pad *pad = sf_tick_player(tick, 0);
    Score *score = state;
    if (pad) {
        sf_tick_submit(tick, &(SfInput){.character = 7, .vector.x = pad->x * SF_ONE}, 1, NULL, 0);
        if (pad->shout) {
            score->shouts += *(const uint32_t *)user;
            sf_tick_emit(tick, score->shouts);
        }
    }
}

static void count_gates(void *user, void *state, SfTick *tick) {
    SfEvent events[8];
    uint32_t count;
    (void)user;
    OK(sf_world_events(sf_tick_world(tick), events, 8, &count));
    while (count--) {
        ((Score *)state)->gates += events[count].kind == SF_EVENT_KIND_ENTERED;
    }
    FAILS(sf_tick_submit(tick, NULL, 0, NULL, 0), REFUSED, "has been taken");
}

static void predict(void *input) {
    ((Pad *)input)->shout = 0;
}

static uint32_t points_for_a_shout = 1;
static const SfGame game = {.name = "shouting 1", .user = &points_for_a_shout, .input_size = sizeof(Pad),
                            .state_size = sizeof(Score), .tick = play, .after_tick = count_gates, .predict = predict};

static SfHistory *new_history(const SfGame *rules) {
    SfSimulation *simulation = new_match();
    SfHistory *history;
    OK(sf_history_new(sf_simulation_world(simulation), rules, &(Score){.handicap = 5}, 1, 8, 20, &history));
    sf_simulation_free(simulation);
    return history;
}

// Plays with each input `delay` ticks late.
static void play_late(SfHistory *history, int delay, SfRecorder *recorder) {
    for (int now = 0; now < TICKS + delay; now++) {
        int tick = now - delay;
        if (tick >= 0) {
            OK(sf_history_set_input(history, tick, 0, &(Pad){.x = tick < 10 ? -1 : 1, .shout = tick % 30 == 3}));
        }
        if (now < TICKS) {
            OK(sf_history_advance(history));
        }
        OK(sf_history_confirm(history, recorder));
    }
}

static void late_inputs_end_where_prompt_ones_do(void) {
    SfHistory *prompt = new_history(&game), *late = new_history(&game);
    SfRecorder *recorder;
    SfChecksums expected, found;
    SfProgress progress;
    SfVerdict verdict;
    Score score;
    uint32_t size;
    OK(sf_recorder_new_for_history(late, "game.replay", &recorder));
    play_late(prompt, 0, NULL);
    play_late(late, 5, recorder);
    OK(sf_recorder_finish(recorder));
    OK(sf_history_checksums(prompt, TICKS, &expected));
    OK(sf_history_checksums(late, TICKS, &found));
    OK(sf_history_progress(late, &progress));
    CHECK(SAME(expected, found) && progress.confirmed_tick == TICKS && progress.resimulated > 0);
    OK(sf_history_state(late, &score, sizeof score, &size));
    CHECK(size == sizeof score && score.shouts == 3 && score.gates == 1 && score.handicap == 5);

    OK(sf_history_write_dump(late, "game.dump"));
    OK(sf_verify_file("game.dump", &game, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.first_tick + verdict.ticks == TICKS);
    OK(sf_verify_file("game.replay", &game, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.ticks == TICKS);
    SfGame other = game;
    other.user = &(uint32_t){2};
    OK(sf_verify_file("game.replay", &other, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_MISMATCH && strstr(verdict.explanation, "first bad tick 4"));
    sf_recorder_free(recorder);
    sf_history_free(prompt);
    sf_history_free(late);
}

static void a_peer_joins_from_the_confirmed_state(void) {
    SfHistory *host = new_history(&game), *guest = new_history(&game);
    SfChecksums expected, found;
    Score score;
    uint8_t snapshot[4096];
    uint32_t size;
    play_late(host, 0, NULL);
    OK(sf_history_force_confirm(host, NULL));
    OK(sf_history_confirmed_state(host, &score, sizeof score, &size));
    OK(sf_history_confirmed_snapshot(host, snapshot, sizeof snapshot, &size));
    OK(sf_history_restore(guest, snapshot, size, &score));
    OK(sf_history_checksums(host, TICKS + 1, &expected));
    OK(sf_history_checksums(guest, TICKS + 1, &found));
    CHECK(SAME(expected, found));
    sf_history_free(host);
    sf_history_free(guest);
}

// How many of the game's own events have this status in the news.
static int shouts_in_news(SfHistory *history, SfEventStatus status) {
    SfEventUpdate news[16];
    uint32_t count;
    int shouts = 0;
    OK(sf_history_settle(history, NULL, 0, &count));
    FAILS(sf_history_settle(history, news, 0, &count), BUFFER_TOO_SMALL, "room for 0");
    OK(sf_history_settle(history, news, 16, &count));
    while (count--) {
        SfEventUpdate update = news[count];
        shouts += update.event.kind == SF_EVENT_KIND_GAME && update.event.amount == 1 && update.status == status;
    }
    return shouts;
}

static void a_shout_is_not_predicted_and_can_be_cancelled(void) {
    SfHistory *history = new_history(&game);
    Score score;
    uint32_t size;
    OK(sf_history_set_input(history, 0, 0, &(Pad){.shout = 1}));
    for (int tick = 0; tick < 8; tick++) {
        OK(sf_history_advance(history));
    }
    FAILS(sf_history_advance(history), REFUSED, "too far ahead");
    FAILS(sf_history_set_input(history, 0, 1, NULL), NOT_FOUND, "no seat 1");
    OK(sf_history_state(history, &score, sizeof score, &size));
    CHECK(score.shouts == 1 && shouts_in_news(history, SF_EVENT_STATUS_NEW) == 1);
    OK(sf_history_set_input(history, 0, 0, NULL));
    CHECK(shouts_in_news(history, SF_EVENT_STATUS_CANCELLED) == 1);
    sf_history_free(history);
}

static void call_back_in(void *user, void *state, SfTick *tick) {
    (void)tick;
    ((Score *)state)->shouts = sf_history_advance(*(SfHistory **)user);
}

static void unsound_rules_are_refused(void) {
    SfHistory *history;
    SfGame rules = {.name = "", .user = &history, .state_size = sizeof(Score), .tick = call_back_in};
    const SfWorld *world;
    Score score;
    uint32_t size;
    history = new_history(&rules);
    OK(sf_history_advance(history));
    OK(sf_history_state(history, &score, sizeof score, &size));
    CHECK(score.shouts == SF_STATUS_REFUSED);

    SfHistory *other;
    OK(sf_history_world(history, &world));
    FAILS(sf_history_new(world, &rules, NULL, 1, UINT32_MAX, 0, &other), INVALID_ARGUMENT, "`window`");
    FAILS(sf_history_new(world, &(SfGame){.name = ""}, NULL, 1, 1, 0, &other), NULL_POINTER, "`tick`");
    rules.input_size = SF_MAX_INPUT_SIZE + 1;
    FAILS(sf_history_new(world, &rules, NULL, 1, 1, 0, &other), INVALID_ARGUMENT, "`input_size`");
    sf_history_free(history);
}

void test_rollback(void) {
    late_inputs_end_where_prompt_ones_do();
    a_peer_joins_from_the_confirmed_state();
    a_shout_is_not_predicted_and_can_be_cancelled();
    unsound_rules_are_refused();
}
