#include "check.h"

void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nThe last error was: %s\n", file, line, what, sf_error_message());
        exit(EXIT_FAILURE);
    }
}

SfVec3 whole(int x, int y, int z) {
    return (SfVec3){x * SF_ONE, y * SF_ONE, z * SF_ONE};
}

static void add_box(SfBuilder *builder, uint32_t expected, SfVec3 size, SfCollider collider) {
    uint32_t id;
    OK(sf_builder_add_box(builder, size, &collider.shape));
    OK(sf_builder_add_collider(builder, &collider, &id));
    CHECK(id == expected);
}

SfLevel *new_yard(void) {
    SfBuilder *builder;
    SfLevel *level;
    SfSurface sensor = sf_surface_default();
    sensor.flags = SF_SURFACE_SENSOR;
    sensor.tag = 42;
    SfWaypoint path[] = {{.pose.position = whole(-20, 2, 0), .seconds = SF_ONE},
                         {.pose.position = whole(-20, 0, 0), .seconds = SF_ONE}};
    SfCollider lift = {.pose = path[1].pose, .motion = SF_MOTION_WAYPOINTS, .waypoints = path, .waypoint_count = 2};
    OK(sf_builder_new(&builder));
    add_box(builder, FLOOR, whole(100, 2, 100), (SfCollider){.pose.position = whole(0, -1, 0)});
    add_box(builder, WALL, whole(2, 20, 20), (SfCollider){.pose.position = whole(6, 0, 0), .name = "wall"});
    add_box(builder, GATE, whole(1, 8, 8), (SfCollider){.pose.position = whole(2, 0, 0), .surface = &sensor});
    add_box(builder, LIFT, whole(4, 2, 4), lift);
    OK(sf_builder_add_spawn_point(builder, NULL, whole(1, 2, 3), 99));
    OK(sf_builder_build(builder, &level));
    sf_builder_free(builder);
    return level;
}

SfSimulation *new_match(void) {
    SfLevel *level = new_yard();
    SfSimulation *simulation;
    OK(sf_simulation_new(level, 60, &simulation));
    sf_level_free(level);
    OK(sf_simulation_apply(simulation, &(SfCommand){.kind = SF_COMMAND_KIND_SPAWN, .character = 7}));
    return simulation;
}

void run(SfSimulation *simulation, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(sf_simulation_step(simulation, &(SfInput){.character = 7, .vector.x = SF_ONE}, 1, NULL, 0));
    }
}

SfHash hash_of(const SfWorld *world) {
    SfHash hash;
    OK(sf_world_hash(world, &hash));
    return hash;
}

// With the argument `network`, runs the tests that use sockets. Otherwise runs the rest.
int main(int argument_count, char **arguments) {
    if (argument_count > 1 && strcmp(arguments[1], "network") == 0) {
        test_network();
        return EXIT_SUCCESS;
    }
    test_maths();
    test_levels();
    test_refusals();
    test_matches();
    test_rollback();
    test_entities();
    test_hitboxes();
    test_modes();
    test_rules();
}
