#include "check.h"

static void scalars_round_and_saturate(void) {
    SfScalar value;
    char text[16];
    uint32_t size;
    CHECK(sf_mul(sf_ratio(3, 2), -4 * SF_ONE) == -6 * SF_ONE && sf_div(SF_ONE, 4 * SF_ONE) == sf_ratio(1, 4));
    CHECK(sf_add(INT64_MAX, SF_ONE) == INT64_MAX && sf_sub(INT64_MIN, SF_ONE) == -INT64_MAX);
    CHECK(sf_div(SF_ONE, 0) == INT64_MAX && sf_ratio(INT64_MIN, -1) == INT64_MAX);
    CHECK(sf_sqrt(6400 * SF_ONE) == 80 * SF_ONE && sf_sqrt(-SF_ONE) == 0);
    CHECK(sf_mul_div(6 * SF_ONE, 2 * SF_ONE, 3 * SF_ONE) == 4 * SF_ONE && sf_lerp(0, 8, SF_ONE / 4) == 2);
    CHECK(sf_floor_to_int(sf_ratio(-1, 4)) == -1 && sf_round_to_int(sf_ratio(7, 4)) == 2);
    OK(sf_parse("0.3", &value));
    CHECK(value == sf_ratio(3, 10));
    OK(sf_format(value, text, sizeof text, &size));
    CHECK(strcmp(text, "0.3") == 0 && size == 4);
    OK(sf_from_double(-2.5, &value));
    CHECK(sf_to_double(value) == -2.5);
    FAILS(sf_parse("0,3", &value), INVALID_ARGUMENT, "not a decimal");
    FAILS(sf_from_double(1e300, &value), INVALID_ARGUMENT, "range");
}

static void angles_are_exact_at_quarter_turns(void) {
    SfAngle quarter = sf_angle_from_degrees(90 * SF_ONE);
    CHECK(sf_sin(quarter) == SF_ONE && sf_cos(quarter) == 0 && sf_atan2(SF_ONE, 0) == quarter);
    CHECK(sf_angle_to_degrees(3 * quarter) == -90 * SF_ONE);
    NEAR(sf_angle_to_radians(quarter), 1.57);
    NEAR(sf_angle_to_degrees(sf_angle_from_radians(SF_ONE)), 57.3);
}

static bool is(SfVec3 vector, int x, int y, int z) {
    return sf_vec3_distance(vector, whole(x, y, z)) < 8;
}

static void vectors_take_their_arguments_in_order(void) {
    SfVec3 a = whole(6, 8, 0), b = whole(1, 2, 3);
    CHECK(is(sf_vec3_add(a, b), 7, 10, 3) && is(sf_vec3_sub(a, b), 5, 6, -3) && is(sf_vec3_cross(a, b), 24, -18, 4));
    CHECK(is(sf_vec3_mul(b, 2 * SF_ONE), 2, 4, 6) && is(sf_vec3_div(a, 2 * SF_ONE), 3, 4, 0));
    CHECK(sf_vec3_dot(a, b) == 22 * SF_ONE && sf_vec3_length(a) == 10 * SF_ONE && !is(a, 6, 8, 1));
    CHECK(is(sf_vec3_normalize(whole(0, 0, -9)), 0, 0, -1) && is(sf_vec3_normalize(whole(0, 0, 0)), 0, 0, 0));
    CHECK(is(sf_vec3_clamp_length(a, 5 * SF_ONE), 3, 4, 0) && is(sf_vec3_reject_from(b, whole(0, 5, 0)), 1, 0, 3));
    CHECK(is(sf_vec3_move_towards(a, whole(6, 0, 0), SF_ONE), 6, 7, 0));
    CHECK(is(sf_vec3_lerp(a, whole(2, 0, 4), SF_ONE / 4), 5, 6, 1));
}

static bool turns_x_to(SfRotation rotation, int x, int y, int z) {
    SfVec3 turned;
    OK(sf_rotation_apply(rotation, whole(1, 0, 0), &turned));
    return is(turned, x, y, z);
}

static void rotations_are_right_handed(void) {
    SfRotation yaw, other, none = {0};
    SfVec3 point;
    OK(sf_rotation_from_axis_angle(whole(0, 3, 0), sf_angle_from_degrees(90 * SF_ONE), &yaw));
    CHECK(turns_x_to(yaw, 0, 0, -1) && turns_x_to(none, 1, 0, 0));
    OK(sf_rotation_mul(sf_rotation_from_euler_degrees(whole(90, 0, 0)), yaw, &other));
    CHECK(turns_x_to(other, 0, 1, 0));
    OK(sf_rotation_inverse(yaw, &other));
    CHECK(turns_x_to(other, 0, 0, 1));
    OK(sf_rotation_from_arc(whole(1, 0, 0), whole(0, -2, 0), &other));
    CHECK(turns_x_to(other, 0, -1, 0));
    OK(sf_rotation_slerp(none, yaw, SF_ONE, &other));
    CHECK(turns_x_to(other, 0, 0, -1));
    OK(sf_pose_transform_point((SfPose){whole(1, 2, 3), yaw}, whole(1, 0, 0), &point));
    CHECK(is(point, 1, 2, 2));
    OK(sf_pose_inverse_transform_point((SfPose){whole(1, 2, 3), yaw}, point, &point));
    CHECK(is(point, 1, 0, 0));
    FAILS(sf_rotation_inverse((SfRotation){.w = 1}, &other), INVALID_ARGUMENT, "unit quaternion");
    FAILS(sf_rotation_from_quaternion(0, 0, 0, 0, &other), INVALID_ARGUMENT, "not zero");
}

// These return no status, so an overflow inside one would end the process. The debug library checks for overflow.
static void arithmetic_takes_any_bits(void) {
    enum { COUNT = 9 };
    SfScalar values[COUNT] = {INT64_MIN, -INT64_MAX, -SF_ONE, -1, 0, 1, SF_ONE, INT64_C(1) << 42, INT64_MAX};
    for (int index = 0; index < COUNT * COUNT * COUNT; index++) {
        SfScalar a = values[index % COUNT], b = values[index / COUNT % COUNT], c = values[index / COUNT / COUNT];
        SfVec3 u = {a, b, c}, v = {c, a, a};
        SfScalar scalars[] = {
            sf_ratio(a, b), sf_add(a, b), sf_sub(a, b), sf_mul(a, b), sf_div(a, b), sf_mul_div(a, b, c), sf_sqrt(a),
            sf_lerp(a, b, c), sf_floor_to_int(a), sf_round_to_int(a), sf_sin(sf_angle_from_degrees(a)),
            sf_cos(sf_angle_from_radians(a)), sf_angle_to_degrees(sf_atan2(a, b)), sf_angle_to_radians((SfAngle)a),
            sf_vec3_dot(u, v), sf_vec3_length(u), sf_vec3_distance(u, v), sf_vec3_add(u, v).x, sf_vec3_sub(u, v).x,
            sf_vec3_mul(u, c).x, sf_vec3_div(u, c).x, sf_vec3_cross(u, v).x, sf_vec3_normalize(u).x,
            sf_vec3_clamp_length(u, c).x, sf_vec3_reject_from(u, v).x, sf_vec3_move_towards(u, v, b).x,
            sf_vec3_lerp(u, v, b).x, sf_rotation_from_euler_degrees(u).x,
        };
        // Saturation is symmetric, so that every result can be negated.
        for (size_t result = 0; result < sizeof scalars / sizeof *scalars; result++) {
            CHECK(scalars[result] != INT64_MIN);
        }
    }
}

void test_maths(void) {
    arithmetic_takes_any_bits();
    scalars_round_and_saturate();
    angles_are_exact_at_quarter_turns();
    vectors_take_their_arguments_in_order();
    rotations_are_right_handed();
}
