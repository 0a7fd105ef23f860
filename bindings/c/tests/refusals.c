#include "check.h"

static void null_is_refused_by_name(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfLevel *level;
    SfHit hit;
    uint32_t count;
    FAILS(sf_simulation_step(NULL, NULL, 0, NULL, 0), NULL_POINTER, "`simulation`");
    FAILS(sf_simulation_step(simulation, NULL, 1, NULL, 0), NULL_POINTER, "`inputs`");
    FAILS(sf_simulation_step(simulation, NULL, 0, NULL, 1), NULL_POINTER, "`commands`");
    SfCommand no_settings = {.kind = SF_COMMAND_KIND_SET_SETTINGS};
    FAILS(sf_simulation_apply(simulation, &no_settings), NULL_POINTER, "`settings`");
    FAILS(sf_simulation_hash(simulation, NULL), NULL_POINTER, "`out`");
    FAILS(sf_world_tick(sf_simulation_world(NULL), &count), NULL_POINTER, "`world`");
    FAILS(sf_world_characters(world, NULL, 1, &count), NULL_POINTER, "`buffer`");
    FAILS(sf_world_characters(world, NULL, 0, NULL), NULL_POINTER, "`count`");
    FAILS(sf_world_sweep(world, NULL, NULL, whole(1, 0, 0), &hit), NULL_POINTER, "`capsule`");
    FAILS(sf_level_from_bytes(NULL, 9, &level), NULL_POINTER, "`bytes`");
    FAILS(sf_builder_new(NULL), NULL_POINTER, "`out`");
    FAILS(sf_history_advance(NULL), NULL_POINTER, "`history`");
    FAILS(sf_verify_file(NULL, NULL, &(SfVerdict){0}), NULL_POINTER, "`path`");
    CHECK(sf_tick_world(NULL) == NULL && sf_tick_player(NULL, 0) == NULL);
    sf_level_free(level);
    sf_simulation_free(simulation);
}

static void a_malformed_step_takes_no_tick(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfHash before = hash_of(world);
    SfCommand commands[] = {{.kind = SF_COMMAND_KIND_DESPAWN, .character = 7}, {.kind = 9999}};
    SfInput wish = {.wish = SF_WISH_ROOT_MOTION + 1}, buttons = {.buttons = 16};
    FAILS(sf_simulation_step(simulation, NULL, 0, commands, 2), INVALID_ARGUMENT, "`kind` is 9999");
    FAILS(sf_simulation_step(simulation, &wish, 1, NULL, 0), INVALID_ARGUMENT, "`wish` is 5");
    FAILS(sf_simulation_step(simulation, &buttons, 1, NULL, 0), INVALID_ARGUMENT, "`buttons` is 16");
    FAILS(sf_simulation_apply(simulation, &(SfCommand){.character = 7}), REFUSED, "already in use");
    CHECK(sf_simulation_restore_snapshot(simulation, before.bytes, 32) == SF_STATUS_BAD_DATA);
    SfHash after = hash_of(world);
    CHECK(SAME(before, after));
    sf_simulation_free(simulation);
}

static void values_out_of_range_are_named(void) {
    SfBuilder *builder;
    SfLevel *level = new_yard();
    SfSimulation *simulation;
    SfHit hit;
    uint32_t id;
    OK(sf_builder_new(&builder));
    FAILS(sf_builder_add_collider(builder, &(SfCollider){.motion = UINT32_MAX}, &id), INVALID_ARGUMENT, "`motion`");
    FAILS(sf_builder_add_collider(builder, &(SfCollider){.shape = 3}, &id), INVALID_ARGUMENT, "no shape 3");
    FAILS(sf_builder_add_collider(builder, &(SfCollider){.surface = &(SfSurface){.tag = 3}}, &id), INVALID_ARGUMENT,
          "`sf_surface_default`");
    FAILS(sf_builder_add_spawn_point(builder, "\xff", whole(0, 0, 0), 0), INVALID_ARGUMENT, "UTF-8");
    CHECK(sf_builder_add_sphere(builder, INT64_MIN, &id) == SF_STATUS_INVALID_ARGUMENT);
    FAILS(sf_simulation_new(level, 0, &simulation), INVALID_ARGUMENT, "tick_rate");
    OK(sf_simulation_new(level, 60, &simulation));
    const SfWorld *world = sf_simulation_world(simulation);
    FAILS(sf_world_cast_ray(world, NULL, whole(0, 0, 0), whole(0, 0, 0), 1, &hit), INVALID_ARGUMENT, "`direction`");
    FAILS(sf_world_closest_point(world, &(SfFilter){.flags = 16}, whole(0, 0, 0), 1, &hit), INVALID_ARGUMENT, "`flags`");
    FAILS(sf_world_character(world, 9, &(SfCharacter){0}), NOT_FOUND, "character 9");
    FAILS(sf_world_collider(world, 9, &(SfColliderState){0}), NOT_FOUND, "collider 9");
    sf_simulation_free(simulation);
    sf_level_free(level);
    sf_builder_free(builder);
}

static void a_small_buffer_is_left_alone(void) {
    char text[] = "xxx";
    uint32_t size;
    FAILS(sf_format(1000 * SF_ONE, text, 4, &size), BUFFER_TOO_SMALL, "needs 5");
    CHECK(size == 5 && strcmp(text, "xxx") == 0);
}

static void settings_go_by_name_and_kind(void) {
    SfSettings *settings;
    SfScalar number;
    char name[64], text[64];
    uint32_t size, index = 0;
    OK(sf_settings_new_prop(SF_ONE, 2 * SF_ONE, 9 * SF_ONE, SF_ONE, &settings));
    while (sf_settings_name(index, name, sizeof name, &size) == SF_STATUS_OK) {
        OK(sf_settings_get_text(settings, name, text, sizeof text, &size));
        index++;
    }
    CHECK(index > 20);
    OK(sf_settings_get_number(settings, "mass", &number));
    CHECK(number == 9 * SF_ONE);
    OK(sf_settings_set_word(settings, "steep_slopes", "hold"));
    OK(sf_settings_get_text(settings, "steep_slopes", text, sizeof text, &size));
    CHECK(strcmp(text, "hold") == 0);
    OK(sf_settings_set_flag(settings, "collide_with_characters", false));
    OK(sf_settings_get_number(settings, "collide_with_characters", &number));
    CHECK(number == 0);
    FAILS(sf_settings_set_number(settings, "speeed", 1), NOT_FOUND, "speeed");
    FAILS(sf_settings_set_number(settings, "coyote_ticks", 6), INVALID_ARGUMENT, "whole number");
    OK(sf_settings_set_number(settings, "radius", -1));
    FAILS(sf_settings_validate(settings), INVALID_ARGUMENT, "`radius`");
    sf_settings_free(settings);
}

void test_refusals(void) {
    null_is_refused_by_name();
    a_malformed_step_takes_no_tick();
    values_out_of_range_are_named();
    a_small_buffer_is_left_alone();
    settings_go_by_name_and_kind();
}
