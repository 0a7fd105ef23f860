// A server and its clients on loopback, all updated from this thread.

#define _POSIX_C_SOURCE 199309L

#include "check.h"

#include <time.h>

enum { MAX_CLIENTS = 2, MAX_UPDATES = 1 << 14, TIMEOUT_SECONDS = 300 };

typedef struct {
    SfServer *server;
    SfRecorder *server_recorder;
    char address[64];
    SfClient *clients[MAX_CLIENTS];
    SfRecorder *client_recorders[MAX_CLIENTS];
    const void *inputs[MAX_CLIENTS];
    SfClientStatus statuses[MAX_CLIENTS];
    SfServerStatus server_status;
    // Indexed by SfServerEventKind.
    int server_event_counts[SF_SERVER_EVENT_KIND_DISMISSED + 1];
    // The sum of the amounts of the game's events that the first client has seen confirmed.
    int64_t confirmed_amount;
    time_t deadline;
} Fixture;

// The yard, with characters 0 and 1 for the seats.
static SfSimulation *create_arena(void) {
    SfSimulation *simulation = new_match();
    for (int id = 0; id < 2; id++) {
        SfCommand spawn = {.kind = SF_COMMAND_KIND_SPAWN, .character = id, .position = whole(0, 0, 3 + 3 * id)};
        OK(sf_simulation_apply(simulation, &spawn));
    }
    return simulation;
}

static Fixture start_server(const SfGame *game, const SfServerConfig *config) {
    Fixture fixture = {.deadline = time(NULL) + TIMEOUT_SECONDS};
    SfSimulation *simulation = create_arena();
    uint32_t size;
    OK(sf_server_new(sf_simulation_world(simulation), game, NULL, "127.0.0.1:0", config, &fixture.server));
    OK(sf_server_address(fixture.server, fixture.address, sizeof fixture.address, &size));
    sf_simulation_free(simulation);
    return fixture;
}

static void update_server(Fixture *fixture) {
    SfServerEvent events[16];
    uint32_t count;
    CHECK(time(NULL) < fixture->deadline);
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    OK(sf_server_update(fixture->server, fixture->server_recorder));
    OK(sf_server_status(fixture->server, &fixture->server_status));
    OK(sf_server_events(fixture->server, events, 16, &count));
    while (count--) {
        fixture->server_event_counts[events[count].kind]++;
    }
}

static void update_all(Fixture *fixture) {
    static SfEventUpdate updates[MAX_UPDATES];
    uint32_t count;
    update_server(fixture);
    for (int index = 0; index < MAX_CLIENTS && fixture->clients[index]; index++) {
        OK(sf_client_update(fixture->clients[index], fixture->inputs[index], fixture->client_recorders[index]));
        OK(sf_client_status(fixture->clients[index], &fixture->statuses[index]));
    }
    OK(sf_client_events(fixture->clients[0], updates, MAX_UPDATES, &count));
    while (count--) {
        if (updates[count].event.kind == SF_EVENT_KIND_GAME && updates[count].status == SF_EVENT_STATUS_CONFIRMED) {
            fixture->confirmed_amount += updates[count].event.amount;
        }
    }
}

#define UPDATE_UNTIL(fixture, condition) do update_all(&(fixture)); while (!(condition))

// Waits for every client to end, and checks that each has the server's state.
static void finish_match(Fixture *fixture) {
    const SfWorld *server_world, *client_world;
    for (int index = 0; index < MAX_CLIENTS && fixture->clients[index]; index++) {
        UPDATE_UNTIL(*fixture, fixture->statuses[index].phase == SF_CLIENT_PHASE_ENDED);
        OK(sf_server_world(fixture->server, &server_world));
        OK(sf_client_world(fixture->clients[index], &client_world));
        SfHash expected = hash_of(server_world), actual = hash_of(client_world);
        CHECK(fixture->statuses[index].is_in_sync && SAME(expected, actual));
    }
    CHECK(fixture->server_status.phase == SF_SERVER_PHASE_ENDED);
}

static void free_fixture(Fixture *fixture) {
    for (int index = 0; index < MAX_CLIENTS; index++) {
        sf_client_free(fixture->clients[index]);
        sf_recorder_free(fixture->client_recorders[index]);
    }
    OK(sf_server_close(fixture->server));
    sf_server_free(fixture->server);
    sf_recorder_free(fixture->server_recorder);
}

static SfHash verify_recording(SfRecorder *recorder, const char *path, const SfGame *game) {
    SfVerdict verdict;
    OK(sf_recorder_finish(recorder));
    OK(sf_verify_file(path, game, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.checked_game);
    return verdict.hash;
}

static void test_built_in_rules_with_a_spectator_and_a_reconnect(void) {
    SfServerConfig config = sf_server_config_default(1);
    config.late_timeout = TIMEOUT_SECONDS * SF_ONE;
    Fixture fixture = start_server(NULL, &config);
    const SfWorld *world;
    SfSmoother *smoother;
    SfRenderPose pose;
    SfCharacter character;
    OK(sf_recorder_new_for_server(fixture.server, "server.replay", &fixture.server_recorder));
    OK(sf_client_new_loopback(fixture.address, &(SfGrant){.player = 5}, NULL, NULL, &fixture.clients[0]));
    OK(sf_client_new_loopback(fixture.address, &(SfGrant){.player = 6, .is_spectator = 1}, NULL, NULL, &fixture.clients[1]));
    FAILS(sf_client_world(fixture.clients[0], &world), REFUSED, "has not started");
    fixture.inputs[0] = &(SfInput){.vector.x = -SF_ONE};
    do {
        update_all(&fixture);
        OK(sf_server_world(fixture.server, &world));
        OK(sf_world_character(world, 0, &character));
    } while (character.placement.position.x > -SF_ONE || fixture.statuses[1].phase != SF_CLIENT_PHASE_PLAYING);
    CHECK(fixture.statuses[0].seat == 0 && fixture.statuses[1].seat == SF_NO_SEAT);
    CHECK(fixture.server_status.player_count == 1 && fixture.server_status.spectator_count == 1);

    OK(sf_smoother_new(0, &smoother));
    OK(sf_smoother_follow_client(smoother, fixture.clients[0]));
    OK(sf_smoother_pose(smoother, fixture.statuses[0].fraction, &pose));
    OK(sf_client_world(fixture.clients[0], &world));
    OK(sf_world_character(world, 0, &character));
    CHECK(SAME(pose.position, character.placement.position));
    sf_smoother_free(smoother);

    OK(sf_client_reconnect(fixture.clients[0]));
    UPDATE_UNTIL(fixture, fixture.statuses[0].phase == SF_CLIENT_PHASE_PLAYING);
    CHECK(fixture.statuses[0].seat == 0 && fixture.server_event_counts[SF_SERVER_EVENT_KIND_JOINED] == 2);
    OK(sf_recorder_new_for_client(fixture.clients[0], "client.replay", &fixture.client_recorders[0]));
    uint32_t end_tick = fixture.server_status.tick + 10;
    UPDATE_UNTIL(fixture, fixture.server_status.tick >= end_tick);
    OK(sf_server_end(fixture.server));
    finish_match(&fixture);
    SfHash server_hash = verify_recording(fixture.server_recorder, "server.replay", NULL);
    SfHash client_hash = verify_recording(fixture.client_recorders[0], "client.replay", NULL);
    CHECK(SAME(server_hash, client_hash));
    free_fixture(&fixture);
}

typedef struct {
    uint16_t points;
} Pad;

typedef struct {
    // Added to the score on every tick, which desyncs the machine that has it.
    uint32_t fault;
} Machine;

// How many times `clear_points` has been given an input of the second player's.
static int remote_prediction_count;

static void clear_points(void *input) {
    remote_prediction_count += ((Pad *)input)->points == 300;
    ((Pad *)input)->points = 0;
}

static void add_points(void *user, void *state, SfTick *tick) {
    uint32_t *score = state;
    *score += ((const Machine *)user)->fault;
    for (uint32_t seat = 0; seat < 2; seat++) {
        const Pad *pad = sf_tick_player(tick, seat);
        if (pad && pad->points) {
            *score += pad->points;
            OK(sf_tick_emit(tick, pad->points));
        }
    }
}

static SfGame describe_game(Machine *machine) {
    return (SfGame){.name = "points", .user = machine, .input_size = sizeof(Pad), .state_size = sizeof(uint32_t),
                    .tick = add_points, .predict = clear_points};
}

static SfClient *connect_with_token(const char *key, const char *address, uint64_t player, const SfGame *game) {
    uint8_t token[1024];
    uint32_t size;
    SfClient *client;
    OK(sf_token_issue(key, address, &(SfGrant){.player = player}, TIMEOUT_SECONDS * SF_ONE, token, sizeof token, &size));
    OK(sf_client_new(token, size, game, NULL, &client));
    return client;
}

// Updates `client` until the server refuses it with `cause`.
static void expect_refusal(Fixture *fixture, SfClient *client, const char *cause) {
    SfStatus result;
    SfClientStatus status;
    while ((result = sf_client_update(client, NULL, NULL)) == SF_STATUS_OK) {
        update_server(fixture);
    }
    FAILS(result, NETWORK, cause);
    OK(sf_client_status(client, &status));
    CHECK(status.phase == SF_CLIENT_PHASE_DISCONNECTED && !status.can_reconnect);
    sf_client_free(client);
}

static void test_own_rules_with_tokens_a_desync_and_a_second_match(void) {
    char key[65], other_key[65];
    uint32_t size, server_score, client_score;
    OK(sf_key_generate(key, sizeof key, &size));
    OK(sf_key_generate(other_key, sizeof other_key, &size));
    Machine correct = {0}, faulty = {0};
    SfGame game = describe_game(&correct), faulty_game = describe_game(&faulty), other_game = game;
    other_game.name = "other";
    SfServerConfig config = sf_server_config_default(2);
    config.key = key;
    config.late_timeout = TIMEOUT_SECONDS * SF_ONE;
    Fixture fixture = start_server(&game, &config);
    expect_refusal(&fixture, connect_with_token(other_key, fixture.address, 1, &game), "key");
    expect_refusal(&fixture, connect_with_token(key, fixture.address, 1, &other_game), "different games");

    fixture.clients[0] = connect_with_token(key, fixture.address, 1, &game);
    fixture.clients[1] = connect_with_token(key, fixture.address, 2, &faulty_game);
    fixture.inputs[0] = &(Pad){1};
    fixture.inputs[1] = &(Pad){300};
    UPDATE_UNTIL(fixture, fixture.confirmed_amount > 3000 && fixture.statuses[1].confirmed_tick > 0);
    // Only the first client's predictions are counted, and it has the second player's input only from the network.
    for (remote_prediction_count = 0; remote_prediction_count == 0;) {
        update_all(&fixture);
        update_server(&fixture);
        remote_prediction_count = 0;
        OK(sf_client_update(fixture.clients[0], fixture.inputs[0], NULL));
    }

    FAILS(sf_client_desync_dump(fixture.clients[1], NULL, 0, &size), REFUSED, "has not desynced");
    faulty.fault = 1;
    UPDATE_UNTIL(fixture, fixture.statuses[1].desync_count > 0);
    faulty.fault = 0;
    UPDATE_UNTIL(fixture, fixture.statuses[1].is_in_sync);
    OK(sf_client_desync_dump(fixture.clients[1], NULL, 0, &size));
    CHECK(size > 0 && fixture.server_event_counts[SF_SERVER_EVENT_KIND_DESYNCED] > 0);

    SfSimulation *next_arena = create_arena();
    OK(sf_server_next_match(fixture.server, sf_simulation_world(next_arena), &(uint32_t){1000000}));
    sf_simulation_free(next_arena);
    OK(sf_recorder_new_for_server(fixture.server, "second.replay", &fixture.server_recorder));
    UPDATE_UNTIL(fixture, fixture.server_status.tick >= 20);
    OK(sf_server_end(fixture.server));
    finish_match(&fixture);
    OK(sf_server_state(fixture.server, &server_score, sizeof server_score, &size));
    OK(sf_client_state(fixture.clients[1], &client_score, sizeof client_score, &size));
    CHECK(server_score >= 1000000 && client_score == server_score && fixture.statuses[1].ended_match_count == 2);
    verify_recording(fixture.server_recorder, "second.replay", &game);
    free_fixture(&fixture);
}

static void test_invalid_arguments(void) {
    SfSimulation *simulation = create_arena();
    const SfWorld *world = sf_simulation_world(simulation);
    SfServerConfig config = sf_server_config_default(0);
    SfServer *server;
    SfClient *client;
    FAILS(sf_server_new(world, NULL, NULL, "127.0.0.1:0", &config, &server), INVALID_ARGUMENT, "players");
    config = sf_server_config_default(1);
    FAILS(sf_server_new(world, NULL, NULL, "127.0.0.1", &config, &server), INVALID_ARGUMENT, "and a port");
    config.seat_timeout = -1;
    FAILS(sf_server_new(world, NULL, NULL, "127.0.0.1:0", &config, &server), INVALID_ARGUMENT, "`seat_timeout`");
    FAILS(sf_client_new((const uint8_t *)"text", 4, NULL, NULL, &client), BAD_DATA, "token");
    FAILS(sf_client_update(NULL, NULL, NULL), NULL_POINTER, "`client`");
    CHECK(!server && !client);
    sf_simulation_free(simulation);
}

static void test_a_correction_is_drawn_smoothly(void) {
    SfSimulation *predicted = new_match(), *corrected = new_match();
    SfSmoother *smoother;
    SfRenderPose pose;
    OK(sf_smoother_new(7, &smoother));
    OK(sf_smoother_set_correction(smoother, sf_ratio(1, 60), 5 * SF_ONE));
    SfInput stride = {.character = 7, .wish = SF_WISH_DISPLACEMENT, .vector = whole(-4, 0, 0)};
    OK(sf_simulation_step(predicted, &stride, 1, NULL, 0));
    OK(sf_smoother_observe(smoother, sf_simulation_world(predicted)));
    OK(sf_simulation_step(corrected, NULL, 0, NULL, 0));
    OK(sf_smoother_correct(smoother, sf_simulation_world(corrected)));
    OK(sf_simulation_step(corrected, NULL, 0, NULL, 0));
    OK(sf_smoother_observe(smoother, sf_simulation_world(corrected)));
    // A time constant of one tick halves the error on each tick.
    OK(sf_smoother_pose(smoother, SF_ONE, &pose));
    NEAR(pose.position.x, -2);
    sf_smoother_free(smoother);
    sf_simulation_free(predicted);
    sf_simulation_free(corrected);
}

void test_network(void) {
    test_invalid_arguments();
    test_a_correction_is_drawn_smoothly();
    test_built_in_rules_with_a_spectator_and_a_reconnect();
    test_own_rules_with_tokens_a_desync_and_a_second_match();
}
