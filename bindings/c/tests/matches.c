#include "check.h"

static SfScalar default_radius(void) {
    SfSettings *settings;
    SfScalar radius;
    OK(sf_settings_new(&settings));
    OK(sf_settings_get_number(settings, "radius", &radius));
    sf_settings_free(settings);
    return radius;
}

static void a_run_passes_the_gate_and_stops_at_the_wall(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfEvent events[8], last[SF_EVENT_KIND_GAME] = {0};
    SfContact contacts[16];
    uint32_t count, sensor = 0, side = 0;
    for (int tick = 0; tick < 120; tick++) {
        run(simulation, 1);
        OK(sf_world_sensors(world, 7, &sensor, 1, &count));
        OK(sf_world_events(world, events, 8, &count));
        while (count--) {
            last[events[count].kind] = events[count];
        }
        OK(sf_world_contacts(world, 7, contacts, 16, &count));
        while (count--) {
            side |= contacts[count].obstacle.id == WALL ? contacts[count].side : 0;
        }
    }
    SfEvent entered = last[SF_EVENT_KIND_ENTERED], left = last[SF_EVENT_KIND_LEFT], hit = last[SF_EVENT_KIND_HIT];
    CHECK(sensor == GATE && entered.obstacle.id == GATE && entered.tick < left.tick && left.tick < hit.tick);
    CHECK(hit.character == 7 && hit.obstacle.id == WALL && hit.vector.x == -SF_ONE && hit.amount > SF_ONE);
    CHECK(side == SF_TOUCHED_SIDES);

    SfCharacter runner;
    OK(sf_world_characters(world, &runner, 1, &count));
    CHECK(runner.id == 7 && runner.active && runner.placement.footing == SF_FOOTING_GROUNDED);
    CHECK(runner.placement.ground.kind == SF_OBSTACLE_KIND_COLLIDER && runner.placement.ground.id == FLOOR);
    NEAR(runner.placement.position.x + default_radius(), 5);
    sf_simulation_free(simulation);
}

static void commands_change_the_world_or_say_why_not(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfCommand commands[] = {
        {.kind = SF_COMMAND_KIND_SWITCH_OFF, .collider = GATE},
        {.kind = SF_COMMAND_KIND_DESPAWN, .character = 8},
        {.kind = SF_COMMAND_KIND_PLACE, .collider = SF_PLACED + 5, .shape = 3, .pose.position = whole(0, 9, 0)},
    };
    SfEvent events[8];
    SfColliderState gate;
    SfColliderPose found;
    char words[64];
    uint32_t count;
    OK(sf_simulation_step(simulation, NULL, 0, commands, 3));
    OK(sf_world_events(world, events, 8, &count));
    CHECK(events[0].kind == SF_EVENT_KIND_REFUSED && events[0].command == 1);
    CHECK(events[0].refusal == SF_REFUSAL_UNKNOWN_CHARACTER);
    OK(sf_world_describe_event(world, 0, words, sizeof words, &count));
    CHECK(strcmp(words, "there is no character 8") == 0);
    OK(sf_world_collider(world, GATE, &gate));
    CHECK(!gate.enabled && gate.surface.tag == 42 && gate.pose.position.x == 2 * SF_ONE);
    OK(sf_world_placed(world, &found, 1, &count));
    CHECK(count == 1 && found.collider == SF_PLACED + 5 && found.pose.position.y == 9 * SF_ONE);
    run(simulation, 29);
    OK(sf_world_movers(world, &found, 1, &count));
    CHECK(count == 1 && found.collider == LIFT && found.pose.position.y == SF_ONE);

    SfVec3 velocity;
    SfCommand onto_lift = {.kind = SF_COMMAND_KIND_TELEPORT, .character = 7, .position = whole(-20, 2, 0)};
    OK(sf_simulation_step(simulation, &(SfInput){.character = 7}, 1, &onto_lift, 1));
    for (int tick = 0; tick < 10; tick++) {
        OK(sf_simulation_step(simulation, NULL, 0, NULL, 0));
    }
    OK(sf_world_ground_velocity(world, 7, &velocity));
    NEAR(velocity.y, 2);
    sf_simulation_free(simulation);
}

static void queries_go_through_their_filter(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfVec3 origin = whole(-3, 1, 0), east = whole(1, 0, 0);
    uint32_t self = 7, wall = WALL, count;
    SfHit hit, hits[4];
    OK(sf_world_cast_ray(world, NULL, origin, east, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.kind == SF_OBSTACLE_KIND_CHARACTER && hit.obstacle.id == 7);
    SfFilter filter = {.skip_characters = &self, .skip_character_count = 1};
    OK(sf_world_cast_ray(world, &filter, origin, east, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.id == WALL && hit.normal.x == -SF_ONE);
    NEAR(hit.distance, 8);
    filter = (SfFilter){.flags = SF_FILTER_SENSORS | SF_FILTER_NO_CHARACTERS};
    OK(sf_world_cast_ray(world, &filter, origin, east, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.id == GATE);
    filter = (SfFilter){.flags = SF_FILTER_NO_CHARACTERS, .skip_colliders = &wall, .skip_collider_count = 1};
    OK(sf_world_cast_ray(world, &filter, origin, east, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.kind == SF_OBSTACLE_KIND_NONE);
    OK(sf_world_cast_ray(world, &(SfFilter){.skip_layers = 1}, origin, east, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.kind == SF_OBSTACLE_KIND_NONE);

    SfCapsule ball = {.position = whole(0, 5, 0), .radius = SF_ONE};
    OK(sf_world_sweep(world, NULL, &ball, whole(10, 0, 0), &hit));
    NEAR(hit.distance, 4);
    OK(sf_world_closest_point(world, NULL, whole(4, 6, 0), 9 * SF_ONE, &hit));
    NEAR(hit.point.x, 5);
    ball.position.x = sf_ratio(9, 2);
    OK(sf_world_overlaps(world, NULL, &ball, hits, 4, &count));
    CHECK(count == 1 && hits[0].obstacle.id == WALL);
    NEAR(hits[0].distance, -0.5);
    sf_simulation_free(simulation);
}

static void a_state_and_a_snapshot_give_the_same_future(void) {
    SfSimulation *simulation = new_match(), *peer = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfState *state;
    uint8_t snapshot[4096];
    uint32_t size, tick, tick_rate;
    OK(sf_state_new(world, &state));
    run(simulation, 10);
    OK(sf_state_save(state, world));
    OK(sf_world_snapshot(world, snapshot, sizeof snapshot, &size));
    run(simulation, 20);
    SfHash first = hash_of(world);

    OK(sf_simulation_restore(simulation, state));
    OK(sf_simulation_restore_snapshot(peer, snapshot, size));
    OK(sf_world_tick(world, &tick));
    OK(sf_world_tick_rate(world, &tick_rate));
    CHECK(tick == 10 && tick_rate == 60);
    run(simulation, 20);
    run(peer, 20);
    SfHash again = hash_of(world), peers = hash_of(sf_simulation_world(peer));
    CHECK(SAME(first, again) && SAME(first, peers));
    sf_state_free(state);
    sf_simulation_free(peer);
    sf_simulation_free(simulation);
}

// Records 60 ticks in memory. At `meddling`, the state is changed behind the recorder's back.
static SfVerdict record_and_verify(int meddling, SfHash *hash) {
    SfSimulation *simulation = new_match();
    SfRecorder *recorder;
    SfVerdict verdict;
    SfCommand shove = {.kind = SF_COMMAND_KIND_TRANSLATE, .character = 7, .position = whole(0, 0, 1)};
    uint8_t bytes[16384];
    uint32_t size;
    OK(sf_recorder_new(sf_simulation_world(simulation), NULL, &recorder));
    FAILS(sf_recorder_record(recorder, simulation), REFUSED, "not a step");
    for (int tick = 0; tick < 60; tick++) {
        if (tick == meddling) {
            OK(sf_simulation_apply(simulation, &shove));
        }
        OK(sf_simulation_step(simulation, NULL, 0, &shove, tick == 5));
        CHECK(sf_simulation_step(simulation, NULL, 0, NULL, 1) == SF_STATUS_NULL_POINTER);
        OK(sf_recorder_record(recorder, simulation));
    }
    FAILS(sf_recorder_bytes(recorder, bytes, sizeof bytes, &size), REFUSED, "not finished");
    OK(sf_recorder_finish(recorder));
    OK(sf_recorder_bytes(recorder, bytes, sizeof bytes, &size));
    FAILS(sf_verify(bytes + 1, size - 1, NULL, &verdict), BAD_DATA, "not a Surefoot replay");
    OK(sf_verify(bytes, size, NULL, &verdict));
    OK(sf_simulation_hash(simulation, hash));
    sf_recorder_free(recorder);
    FAILS(sf_recorder_new(sf_simulation_world(simulation), "absent/a.replay", &recorder), IO, "absent/a.replay");
    sf_simulation_free(simulation);
    return verdict;
}

static void a_replay_of_version_1_verifies_with_its_rules(void) {
    SfVerdict verdict;
    OK(sf_verify_file(REPLAY_DIRECTORY "/v1/seats.dump", NULL, &verdict));
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.checked_game);
    CHECK(memcmp(verdict.hash.bytes, "\x2b\x6f\xc6\x62", 4) == 0 && !SAME(verdict.history_hash, verdict.hash));
}

static void a_replay_verifies_unless_the_match_was_meddled_with(void) {
    SfHash hash;
    SfVerdict verdict = record_and_verify(-1, &hash);
    CHECK(verdict.outcome == SF_OUTCOME_VERIFIED && verdict.ticks == 60 && SAME(verdict.hash, hash));
    verdict = record_and_verify(30, &hash);
    CHECK(verdict.outcome == SF_OUTCOME_MISMATCH && strstr(verdict.explanation, "first bad tick 31"));
}

static void the_bare_controller_slides_resizes_and_rides(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfSettings *settings;
    SfController *controller;
    SfBody body;
    SfPlacement placement;
    SfContact contacts[16];
    SfVec3 ground_velocity;
    uint32_t count;
    bool answer;
    OK(sf_world_settings(world, 0, &settings));
    OK(sf_controller_new(settings, &controller));
    OK(sf_body_init(controller, whole(3, 1, 3), (SfVec3){0}, &body));
    SfBody copy = body;
    OK(sf_controller_move(controller, world, NULL, &body, whole(4, -2, 0)));
    OK(sf_controller_move(controller, world, NULL, &copy, whole(4, -2, 0)));
    OK(sf_controller_contacts(controller, contacts, 16, &count));
    OK(sf_body_placement(&body, &placement));
    CHECK(SAME(body, copy) && count >= 2 && placement.touched == (SF_TOUCHED_SIDES | SF_TOUCHED_DOWN));
    NEAR(placement.position.x + default_radius(), 5);
    FAILS(sf_controller_move(controller, world, NULL, &body, whole(9999, 0, 0)), INVALID_ARGUMENT, "`displacement`");
    memset(&copy, 0xff, sizeof copy);
    CHECK(sf_body_placement(&copy, &placement) == SF_STATUS_BAD_DATA);

    OK(sf_controller_resize(controller, world, NULL, &body, SF_ONE, &answer));
    CHECK(answer);
    OK(sf_body_teleport(&body, whole(-20, 2, 0)));
    OK(sf_controller_move(controller, world, NULL, &body, whole(0, -2, 0)));
    run(simulation, 1);
    OK(sf_controller_ride(controller, world, NULL, &body, &ground_velocity));
    NEAR(ground_velocity.y, 2);
    OK(sf_body_teleport(&body, whole(0, 20, 0)));
    OK(sf_controller_turn(controller, world, NULL, &body, whole(0, 0, 4), &answer));
    OK(sf_body_placement(&body, &placement));
    CHECK(answer && placement.up.z == SF_ONE && placement.height == SF_ONE);
    OK(sf_body_is_overlapping(&body, &answer));
    CHECK(!answer);
    sf_controller_free(controller);
    sf_settings_free(settings);
    sf_simulation_free(simulation);
}

static void a_smoother_draws_between_two_ticks(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfSmoother *smoother;
    SfRenderPose pose;
    OK(sf_smoother_new(7, &smoother));
    FAILS(sf_smoother_pose(smoother, 0, &pose), REFUSED, "not seen");
    OK(sf_smoother_observe(smoother, world));
    SfInput stride = {.character = 7, .wish = SF_WISH_DISPLACEMENT, .vector = whole(-4, 0, 0)};
    OK(sf_simulation_step(simulation, &stride, 1, NULL, 0));
    OK(sf_smoother_observe(smoother, world));
    OK(sf_smoother_pose(smoother, SF_ONE / 4, &pose));
    NEAR(pose.position.x, -1);
    sf_smoother_free(smoother);
    sf_simulation_free(simulation);
}

void test_matches(void) {
    a_run_passes_the_gate_and_stops_at_the_wall();
    commands_change_the_world_or_say_why_not();
    queries_go_through_their_filter();
    a_state_and_a_snapshot_give_the_same_future();
    a_replay_verifies_unless_the_match_was_meddled_with();
    a_replay_of_version_1_verifies_with_its_rules();
    the_bare_controller_slides_resizes_and_rides();
    a_smoother_draws_between_two_ticks();
}
