#include "check.h"

// A level with one compound collider, which a door owns and which is in the group "doors".
static SfLevel *build_door_level(void) {
    SfVec3 points[] = {whole(0, 0, 0), whole(1, 0, 0), whole(0, 1, 0), whole(0, 0, 1),
                       whole(5, 0, 0), whole(6, 0, 0), whole(5, 1, 0), whole(5, 0, 1)};
    const uint32_t point_counts[] = {4, 4};
    const char *properties[] = {"speed", "2.5", "offset", "0 3 0"};
    SfBuilder *builder;
    SfLevel *level;
    SfCollider collider = {0};
    uint32_t id;
    OK(sf_builder_new(&builder));
    FAILS(sf_builder_add_compound(builder, points, 7, point_counts, 2, &id), INVALID_ARGUMENT, "`point_counts`");
    OK(sf_builder_add_compound(builder, points, 8, point_counts, 2, &collider.shape));
    OK(sf_builder_add_collider(builder, &collider, &id));
    OK(sf_builder_add_entity(builder, &(SfNewEntity){.class_name = "light"}));
    SfNewEntity door = {.pose.position = whole(1, 2, 3), .class_name = "func_door", .name = "gate",
                        .properties = properties, .property_count = 2, .colliders = &id, .collider_count = 1};
    OK(sf_builder_add_entity(builder, &door));
    OK(sf_builder_add_to_group(builder, "doors", &id, 1));
    OK(sf_builder_build(builder, &level));
    sf_builder_free(builder);
    return level;
}

void test_entities(void) {
    SfLevel *level = build_door_level();
    SfEntity entities[2];
    SfScalar number;
    SfVec3 vector;
    char text[16];
    uint32_t index, id, count;
    OK(sf_level_entities(level, entities, 2, &count));
    CHECK(count == 2 && entities[1].pose.position.z == 3 * SF_ONE && entities[1].unit_length == SF_ONE);
    OK(sf_level_find_entities(level, "func_door", &index, 1, &count));
    CHECK(count == 1 && index == 1);
    OK(sf_level_find(level, "doors", &id, 1, &count));
    OK(sf_level_collider_owner(level, id, &index));
    CHECK(count == 1 && index == 1);
    OK(sf_level_entity_colliders(level, 1, &id, 1, &count));
    CHECK(count == 1 && id == 0);

    OK(sf_level_entity_class(level, 1, text, sizeof text, &count));
    CHECK(strcmp(text, "func_door") == 0);
    OK(sf_level_entity_name(level, 1, text, sizeof text, &count));
    CHECK(strcmp(text, "gate") == 0);
    OK(sf_level_entity_key(level, 1, 1, text, sizeof text, &count));
    CHECK(strcmp(text, "speed") == 0);
    OK(sf_level_entity_text(level, 1, "speed", text, sizeof text, &count));
    OK(sf_level_entity_number(level, 1, "speed", &number));
    OK(sf_level_entity_vector(level, 1, "offset", &vector));
    CHECK(strcmp(text, "2.5") == 0 && number == sf_ratio(5, 2) && vector.y == 3 * SF_ONE);

    FAILS(sf_level_entity_number(level, 1, "wait", &number), NOT_FOUND, "\"wait\"");
    FAILS(sf_level_entity_number(level, 1, "offset", &number), BAD_DATA, "must be a number");
    FAILS(sf_level_entity_name(level, 2, text, sizeof text, &count), NOT_FOUND, "entity 2");
    sf_level_free(level);
}
