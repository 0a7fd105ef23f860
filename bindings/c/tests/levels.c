#include "check.h"

// How far down from y = 10 a ray goes at x and z, in a builder's level. It is negative for a miss.
static SfScalar drop(const SfBuilder *builder, SfScalar x, SfScalar z) {
    SfLevel *level;
    SfSimulation *simulation;
    SfHit hit;
    OK(sf_builder_build(builder, &level));
    OK(sf_simulation_new(level, 60, &simulation));
    SfVec3 origin = {x, 10 * SF_ONE, z};
    OK(sf_world_cast_ray(sf_simulation_world(simulation), NULL, origin, whole(0, -1, 0), 99 * SF_ONE, &hit));
    sf_simulation_free(simulation);
    sf_level_free(level);
    return hit.obstacle.kind == SF_OBSTACLE_KIND_NONE ? -1 : hit.distance;
}

static void every_shape_stands_at_its_height(void) {
    SfBuilder *builder;
    uint32_t shapes[6], id, indices[] = {0, 1, 2}, hole[] = {1, 0};
    SfVec3 points[] = {whole(-1, 4, -1), whole(0, 4, 2), whole(2, 4, -1), whole(0, 0, 0)};
    SfScalar heights[] = {SF_ONE, SF_ONE, SF_ONE, SF_ONE, SF_ONE, SF_ONE};
    SfHeightfield field = {.cell_size_x = 2 * SF_ONE, .cell_size_z = 2 * SF_ONE, .columns = 3, .heights = heights,
                           .height_count = 6, .holes = hole, .hole_count = 1};
    OK(sf_builder_new(&builder));
    OK(sf_builder_add_sphere(builder, 2 * SF_ONE, &shapes[0]));
    OK(sf_builder_add_capsule(builder, SF_ONE, 6 * SF_ONE, &shapes[1]));
    OK(sf_builder_add_cylinder(builder, SF_ONE, 10 * SF_ONE, &shapes[2]));
    OK(sf_builder_add_hull(builder, points, 4, &shapes[3]));
    OK(sf_builder_add_mesh(builder, points, 3, indices, 3, &shapes[4]));
    OK(sf_builder_add_heightfield(builder, &field, &shapes[5]));
    for (int index = 0; index < 6; index++) {
        SfCollider collider = {.shape = shapes[index], .pose.position = whole(10 * index, 0, 0)};
        OK(sf_builder_add_collider(builder, &collider, &id));
    }
    int tops[] = {2, 3, 5, 4, 4};
    for (int index = 0; index < 5; index++) {
        NEAR(drop(builder, 10 * index * SF_ONE, 0), 10 - tops[index]);
    }
    NEAR(drop(builder, 51 * SF_ONE, SF_ONE), 9);
    CHECK(drop(builder, 53 * SF_ONE, SF_ONE) < 0);
    OK(sf_builder_add_collider(builder, &(SfCollider){.pose.position.z = 9 * SF_ONE, .flags = SF_COLLIDER_OFF}, &id));
    CHECK(drop(builder, 0, 9 * SF_ONE) < 0);
    FAILS(sf_builder_add_mesh(builder, points, 3, indices, 2, &id), INVALID_ARGUMENT, "multiple of three");
    sf_builder_free(builder);
}

static void a_file_is_imported_at_its_scale_and_place(void) {
    SfBuilder *builder;
    FILE *file = fopen("floor.obj", "w");
    fputs("v 0 100 0\nv 0 100 900\nv 900 100 0\nf 1 2 3\n", file);
    fclose(file);
    OK(sf_builder_new(&builder));
    OK(sf_builder_import(builder, "floor.obj", &(SfImportOptions){.scale = 0.01}, (SfPose){.position.y = SF_ONE}));
    NEAR(drop(builder, SF_ONE, SF_ONE), 8);
    FAILS(sf_builder_import(builder, "absent.obj", NULL, (SfPose){0}), BAD_DATA, "absent.obj");

    char warnings[512];
    uint32_t size;
    file = fopen("hills.r16", "w");
    fputs("abcdefgh", file);
    fclose(file);
    OK(sf_builder_import(builder, "hills.r16", NULL, (SfPose){0}));
    OK(sf_builder_warnings(builder, warnings, sizeof warnings, &size));
    CHECK(strstr(warnings, "hills.r16: "));
    sf_builder_free(builder);
}

static void a_baked_level_comes_back_the_same(void) {
    SfLevel *built = new_yard(), *loaded;
    SfHash before, after;
    SfSpawnPoint point;
    uint32_t size, count, id;
    OK(sf_level_to_bytes(built, NULL, 0, &size));
    uint8_t *bytes = malloc(size);
    OK(sf_level_to_bytes(built, bytes, size, &size));
    OK(sf_level_from_bytes(bytes, size, &loaded));
    OK(sf_level_fingerprint(built, &before));
    OK(sf_level_fingerprint(loaded, &after));
    CHECK(SAME(before, after));
    OK(sf_level_find(loaded, "wall", &id, 1, &count));
    CHECK(count == 1 && id == WALL);
    OK(sf_level_spawn_points(loaded, &point, 1, &count));
    CHECK(count == 1 && point.position.z == 3 * SF_ONE && point.yaw == 99);
    sf_level_free(loaded);
    CHECK(sf_level_from_bytes(bytes, size - 1, &loaded) == SF_STATUS_BAD_DATA && loaded == NULL);
    free(bytes);
    sf_level_free(built);
}

void test_levels(void) {
    every_shape_stands_at_its_height();
    a_file_is_imported_at_its_scale_and_place();
    a_baked_level_comes_back_the_same();
}
