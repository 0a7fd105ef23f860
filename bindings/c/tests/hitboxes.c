#include "check.h"

enum { HEAD = 1, TORSO, SHIELD };

static SfHit cast_along_z(const SfWorld *world, const SfFilter *filter, SfScalar height) {
    SfHit hit;
    OK(sf_world_cast_ray(world, filter, (SfVec3){0, height, -5 * SF_ONE}, whole(0, 0, 1), 9 * SF_ONE, &hit));
    return hit;
}

static void test_hitbox_commands_and_tags(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    const SfCommandKind kind = SF_COMMAND_KIND_SET_HITBOX;
    SfCommand commands[] = {
        {.kind = kind, .character = 7, .tag = HEAD, .radius = SF_ONE / 8, .pose.position.y = sf_ratio(17, 10)},
        {.kind = kind, .character = 7, .tag = TORSO, .radius = SF_ONE / 4, .height = SF_ONE, .pose.position.y = SF_ONE},
        {.kind = kind, .character = 7, .tag = SHIELD, .size = whole(1, 1, 1), .attachment = SF_HITBOX_ATTACHMENT_YAW},
        {.kind = SF_COMMAND_KIND_MOVE_HITBOX, .character = 7, .tag = SHIELD, .pose.position = whole(0, 3, -1)},
    };
    OK(sf_simulation_step(simulation, NULL, 0, commands, 4));
    SfHit hit = cast_along_z(world, NULL, sf_ratio(17, 10));
    CHECK(hit.obstacle.id == 7 && hit.has_hitbox && hit.hitbox == HEAD);
    CHECK(cast_along_z(world, NULL, SF_ONE).hitbox == TORSO && cast_along_z(world, NULL, 3 * SF_ONE).hitbox == SHIELD);
    hit = cast_along_z(world, &(SfFilter){.flags = SF_FILTER_NO_HITBOXES}, SF_ONE);
    CHECK(hit.obstacle.id == 7 && !hit.has_hitbox);

    SfPosedHitbox posed[3];
    uint32_t count;
    OK(sf_world_hitboxes(world, 7, posed, 3, &count));
    CHECK(count == 3 && posed[0].radius == SF_ONE / 8 && posed[1].height == SF_ONE && posed[2].size.x == SF_ONE);
    NEAR(posed[2].pose.position.z, -1);
    SfCommand removal = {.kind = SF_COMMAND_KIND_REMOVE_HITBOX, .character = 7, .tag = HEAD, .has_tag = 1};
    OK(sf_simulation_apply(simulation, &removal));
    FAILS(sf_simulation_apply(simulation, &removal), REFUSED, "no hitbox with the tag 1");
    FAILS(sf_simulation_apply(simulation, &(SfCommand){.kind = kind, .character = 7}), INVALID_ARGUMENT, "`radius`");
    sf_simulation_free(simulation);
}

static void test_box_queries(void) {
    SfSimulation *simulation = new_match();
    const SfWorld *world = sf_simulation_world(simulation);
    SfOrientedBox crate = {.pose.position = whole(-5, 1, 5), .size = whole(2, 2, 2)};
    SfHit hit;
    uint32_t count;
    OK(sf_world_sweep_box(world, NULL, &crate, whole(20, 0, 0), &hit));
    CHECK(hit.obstacle.id == WALL);
    NEAR(hit.distance, 9);
    OK(sf_world_overlaps_box(world, NULL, &crate, &hit, 1, &count));
    CHECK(count == 0);
    crate.pose.position.y -= SF_ONE / 2;
    OK(sf_world_overlaps_box(world, NULL, &crate, &hit, 1, &count));
    CHECK(count == 1 && hit.obstacle.id == FLOOR && hit.distance == -SF_ONE / 2);
    sf_simulation_free(simulation);
}

void test_hitboxes(void) {
    test_hitbox_commands_and_tags();
    test_box_queries();
}
