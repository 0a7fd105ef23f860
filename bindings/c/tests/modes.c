#include "check.h"

static SfCharacter get_character(const SfSimulation *simulation) {
    SfCharacter character;
    OK(sf_world_character(sf_simulation_world(simulation), 7, &character));
    return character;
}

static void step_with_command(SfSimulation *simulation, SfCommand command) {
    command.character = 7;
    OK(sf_simulation_step(simulation, NULL, 0, &command, 1));
}

static void hold_input(SfSimulation *simulation, SfInput input, int tick_count) {
    input.character = 7;
    while (tick_count--) {
        OK(sf_simulation_step(simulation, &input, 1, NULL, 0));
    }
}

static void test_preset_sprint_and_own_setting(void) {
    SfSimulation *simulation = new_match();
    SfSettings *settings;
    SfScalar speed;
    FAILS(sf_settings_new_preset("racing", 60, &settings), NOT_FOUND, "preset named \"racing\"");
    OK(sf_settings_new_preset("parkour", 60, &settings));
    OK(sf_settings_get_number(settings, "sprint_speed", &speed));
    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_SET_SETTINGS, .settings = settings});
    sf_settings_free(settings);
    hold_input(simulation, (SfInput){.vector.z = SF_ONE, .buttons = SF_BUTTON_SPRINT}, 60);
    CHECK(get_character(simulation).velocity.z == speed);

    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_SET_SETTING, .has_value = 1, .value = 2 * SF_ONE,
                                              .setting = SF_SETTING_KEY_SPRINT_SPEED});
    OK(sf_world_character_settings(sf_simulation_world(simulation), 7, &settings));
    OK(sf_settings_get_number(settings, "sprint_speed", &speed));
    CHECK(speed == 2 * SF_ONE);
    sf_settings_free(settings);
    sf_simulation_free(simulation);
}

static void test_flight_and_custom_mode(void) {
    SfSimulation *simulation = new_match();
    SfEvent events[4];
    uint32_t count, change_count = 0;
    hold_input(simulation, (SfInput){0}, 2);
    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_SET_MODE, .mode = SF_MODE_FLY});
    OK(sf_world_events(sf_simulation_world(simulation), events, 4, &count));
    while (count--) {
        SfEvent event = events[count];
        change_count += event.kind == SF_EVENT_KIND_MODE_CHANGED && event.previous == SF_MODE_WALK &&
                        event.mode == SF_MODE_FLY;
    }
    CHECK(change_count == 1);
    SfInput upwards = {.wish = SF_WISH_LOCAL, .vector.z = SF_ONE, .pitch = sf_angle_from_degrees(90 * SF_ONE)};
    hold_input(simulation, upwards, 30);
    CHECK(get_character(simulation).mode == SF_MODE_FLY);
    NEAR(get_character(simulation).velocity.y, 6);

    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_REQUEST_MOVE, .displacement = whole(-1, 0, 0),
                                              .custom_mode = 9});
    SfCharacter character = get_character(simulation);
    CHECK(character.mode == SF_MODE_CUSTOM && character.custom_mode == 9);
    NEAR(character.placement.position.x, -1);
    sf_simulation_free(simulation);
}

static void test_layered_moves_and_tether(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfLayeredMove move;
    SfTether tether;
    uint32_t count;
    OK(sf_world_tether(world, 7, &tether));
    CHECK(!tether.is_attached);
    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_SET_TETHER, .has_anchor = 1, .has_length = 1,
                                              .anchor = whole(0, 4, 0), .length = 5 * SF_ONE});
    step_with_command(simulation, (SfCommand){.kind = SF_COMMAND_KIND_ADD_MOVE, .velocity = whole(0, 0, 3), .ticks = 10,
                                              .blend = SF_BLEND_HORIZONTAL});
    OK(sf_world_tether(world, 7, &tether));
    CHECK(tether.is_attached && tether.length == 5 * SF_ONE && tether.collider.kind == SF_OBSTACLE_KIND_NONE);
    OK(sf_world_layered_moves(world, 7, &move, 1, &count));
    CHECK(count == 1 && move.remaining_ticks == 9 && move.blend == SF_BLEND_HORIZONTAL);
    sf_simulation_free(simulation);
}

static void test_probes(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfVec3 near_top = whole(4, 9, 0);
    SfProbeHit hit;
    SfLedge ledge;
    OK(sf_world_find_ground(world, 7, &near_top, 20 * SF_ONE, &hit));
    CHECK(hit.obstacle.kind == SF_OBSTACLE_KIND_COLLIDER && hit.obstacle.id == FLOOR);
    NEAR(hit.distance, 9);
    OK(sf_world_find_wall(world, 7, NULL, SF_ONE, &hit));
    CHECK(hit.obstacle.kind == SF_OBSTACLE_KIND_NONE);
    OK(sf_world_find_wall(world, 7, &near_top, SF_ONE, &hit));
    CHECK(hit.obstacle.id == WALL && hit.normal.x == -SF_ONE);
    OK(sf_world_find_ledge(world, 7, &near_top, whole(1, 0, 0), SF_ONE, 2 * SF_ONE, &ledge));
    CHECK(ledge.obstacle.id == WALL);
    NEAR(ledge.height, 1);
    FAILS(sf_world_find_wall(world, 8, NULL, SF_ONE, &hit), NOT_FOUND, "character 8");
    sf_simulation_free(simulation);
}

static void test_water(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfSurface water = sf_surface_default();
    SfColliderState placed;
    SfScalar depth;
    // Shape 1 is the wall's, which is 20 m tall.
    SfCommand pool = {.kind = SF_COMMAND_KIND_PLACE, .collider = SF_PLACED, .shape = 1, .surface = &water};
    water.flags = SF_SURFACE_WATER | SF_SURFACE_LADDER;
    FAILS(sf_simulation_apply(simulation, &pool), INVALID_ARGUMENT, "not both");
    water.flags = SF_SURFACE_WATER;
    OK(sf_simulation_apply(simulation, &pool));
    OK(sf_world_collider(world, SF_PLACED, &placed));
    hold_input(simulation, (SfInput){0}, 5);
    OK(sf_world_measure_submersion(world, 7, NULL, &depth));
    NEAR(depth, 1.8);
    CHECK(placed.surface.flags == SF_SURFACE_WATER && get_character(simulation).mode == SF_MODE_SWIM);
    sf_simulation_free(simulation);
}

void test_modes(void) {
    test_preset_sprint_and_own_setting();
    test_flight_and_custom_mode();
    test_layered_moves_and_tether();
    test_probes();
    test_water();
}
