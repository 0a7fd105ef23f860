// What the C tests share. They run in an empty folder, and the first failure ends the program.

#ifndef CHECK_H
#define CHECK_H

#include "surefoot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(bool holds, const char *what, const char *file, int line);

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define OK(call) CHECK((call) == SF_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == SF_STATUS_##status && strstr(sf_error_message(), words))
// Within 3 cm, which leaves room for a character's skin.
#define NEAR(scalar, metres) CHECK(llabs((scalar) - (SfScalar)((metres) * SF_ONE)) < sf_ratio(3, 100))
#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

// The colliders of the yard: a floor at y = 0, a wall at x = 5, a sensor round x = 2, and a lift far off.
enum { FLOOR, WALL, GATE, LIFT };

SfVec3 whole(int x, int y, int z);
SfLevel *new_yard(void);
// The yard, with character 7 at the origin.
SfSimulation *new_match(void);
// Runs character 7 along +X.
void run(SfSimulation *simulation, int ticks);
SfHash hash_of(const SfWorld *world);

void test_entities(void);
void test_hitboxes(void);
void test_levels(void);
void test_matches(void);
void test_maths(void);
void test_modes(void);
void test_network(void);
void test_refusals(void);
void test_rollback(void);
void test_rules(void);

#endif
