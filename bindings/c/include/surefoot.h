// Surefoot: a fixed-point character controller that gives the same bits on every machine. See docs/c.md.
//
// - A function that can fail returns an SfStatus, and sf_error_message() says why. Results come through pointers.
// - NULL is refused, except where a comment allows it, for a list of no items, and by the _free functions.
// - A list or a text is copied to your buffer. `count` or `size` gets the room that it needs, with a text's final zero.
//   If that is over `capacity`, nothing is copied. A NULL buffer of no capacity asks for the room alone.
// - Texts and paths are UTF-8. Lengths are in metres. Y is up, -Z is forward, and the axes are right-handed.
// - Any thread may use a handle. While a call has it without `const`, no other thread may.

#ifndef SUREFOOT_H
#define SUREFOOT_H

// Generated from the Rust source by `cargo run -p generate`. Do not edit.

#include <stdbool.h>
#include <stdint.h>

// One, as an SfScalar. It has 64 bits so that `5000 * SF_ONE` does not overflow.
#define SF_ONE INT64_C(1048576)

// Add this to a number of your choice, below 2^31, to make the id of a collider that a command places.
#define SF_PLACED UINT32_C(2147483648)

// In `SfCollider.flags`: it starts switched off.
#define SF_COLLIDER_OFF 1

// In `SfHeightfield.flags`: it is a thin surface with room beneath it.
#define SF_HEIGHTFIELD_SHEET 1

// A wall, or a face too steep to walk on, was touched.
#define SF_TOUCHED_SIDES 1

// A ceiling was touched.
#define SF_TOUCHED_UP 2

// The ground was touched.
#define SF_TOUCHED_DOWN 4

// The most bytes in one player's input.
#define SF_MAX_INPUT_SIZE 64

// The most bytes in a game's state.
#define SF_MAX_STATE_SIZE 16777216

// The most seats in a history, the most ticks in its window, and the most confirmed ticks that it keeps.
#define SF_MAX_HISTORY 1024

// In `SfInput.buttons`: a jump starts when this goes down.
#define SF_BUTTON_JUMP 1

// In `SfInput.buttons`: crouches while it is held.
#define SF_BUTTON_CROUCH 2

// In `SfInput.buttons`: drops through one-way platforms.
#define SF_BUTTON_DROP 4

// In `SfSurface.flags`: it blocks nothing, and reports characters that enter and leave.
#define SF_SURFACE_SENSOR 1

// In `SfSurface.flags`: it blocks only a character that comes down on it.
#define SF_SURFACE_ONE_WAY 2

// In `SfFilter.flags`: sensors are hit.
#define SF_FILTER_SENSORS 1

// In `SfFilter.flags`: no character is hit.
#define SF_FILTER_NO_CHARACTERS 2

// The length of an `SfRotation`. Divide by it to draw with one.
#define SF_ROTATION_ONE 1073741824

// Whether a call worked. If not, `sf_error_message` says why.
enum SfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    SF_STATUS_OK,
    // A pointer that is needed was NULL.
    SF_STATUS_NULL_POINTER,
    // A value is out of range, or is no member of its enum.
    SF_STATUS_INVALID_ARGUMENT,
    // There is nothing with that id, name or index.
    SF_STATUS_NOT_FOUND,
    // The buffer has too little room. The room that it needs has been stored.
    SF_STATUS_BUFFER_TOO_SMALL,
    // A level, a snapshot or a replay could not be read.
    SF_STATUS_BAD_DATA,
    // A file could not be opened or written.
    SF_STATUS_IO,
    // The request is well formed, but cannot be met now.
    SF_STATUS_REFUSED,
    // A fault in Surefoot. Free the handles that the call was given, and report the message.
    SF_STATUS_PANIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfStatus SfStatus;
#else
typedef uint32_t SfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether and how a collider moves.
enum SfMotion
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It stays where it is.
    SF_MOTION_FIXED,
    // It moves at `velocity` and turns at `spin` for ever.
    SF_MOTION_CONSTANT,
    // It goes through its `waypoints`, and round again. The last must be its own pose.
    SF_MOTION_WAYPOINTS,
    // A command sets its pose.
    SF_MOTION_DRIVEN,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfMotion SfMotion;
#else
typedef uint32_t SfMotion;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sort of thing an obstacle is.
enum SfObstacleKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing: a query missed, or a body is in the air.
    SF_OBSTACLE_KIND_NONE,
    // Part of the level, a mover or a placed collider.
    SF_OBSTACLE_KIND_COLLIDER,
    // A character or a prop.
    SF_OBSTACLE_KIND_CHARACTER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfObstacleKind SfObstacleKind;
#else
typedef uint32_t SfObstacleKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether something holds a body up.
enum SfFooting
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // On walkable ground, on the edge of a step, or wedged between faces.
    SF_FOOTING_GROUNDED,
    // Against a face that is too steep to stand on.
    SF_FOOTING_SLIDING,
    // Touching nothing below.
    SF_FOOTING_AIRBORNE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfFooting SfFooting;
#else
typedef uint32_t SfFooting;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an input's vector means.
enum SfWish
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A world direction, where length one is the top speed.
    SF_WISH_TOWARD,
    // A world velocity in m/s, which may exceed the top speed.
    SF_WISH_VELOCITY,
    // As in a first-person game: x is to the right and z is ahead, each from -1 to 1, turned by the yaw.
    SF_WISH_LOCAL,
    // Metres in each tick, with no acceleration, gravity or jump.
    SF_WISH_DISPLACEMENT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfWish SfWish;
#else
typedef uint32_t SfWish;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a command does, and which of its fields it reads. Speeds are in m/s.
enum SfCommandKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Adds `character`, by any id that is not in use, with `position`, `velocity`, `profile`, and `direction` as its
    // up. A zero direction is +Y.
    SF_COMMAND_KIND_SPAWN,
    // Removes `character`.
    SF_COMMAND_KIND_DESPAWN,
    // Makes `character` jump now, if it can.
    SF_COMMAND_KIND_JUMP,
    // Adds `velocity` to that of `character`.
    SF_COMMAND_KIND_IMPULSE,
    // Gives `character` a `velocity`.
    SF_COMMAND_KIND_SET_VELOCITY,
    // Gives `character` a `velocity`, and holds off acceleration and gravity for `ticks`: a dash.
    SF_COMMAND_KIND_OVERRIDE,
    // Holds `character` still for `ticks`, keeping its velocity for later. Zero ends a freeze.
    SF_COMMAND_KIND_FREEZE,
    // Puts the feet of `character` at `position`, and clears its motion.
    SF_COMMAND_KIND_TELEPORT,
    // Shifts `character` by `position`, with no sweep, and keeps its motion.
    SF_COMMAND_KIND_TRANSLATE,
    // Says that `character` is on the ground, which the tick checks.
    SF_COMMAND_KIND_DECLARE_GROUNDED,
    // Clears the wish of the input that `character` holds.
    SF_COMMAND_KIND_STOP,
    // Turns the up of `character` to `direction`, if there is room.
    SF_COMMAND_KIND_SET_UP,
    // Makes gravity pull `character` along `direction`. Zero makes it follow the character's up again.
    SF_COMMAND_KIND_SET_GRAVITY,
    // Sets the `height` that `character` stands at. Zero goes back to its settings'.
    SF_COMMAND_KIND_RESIZE,
    // Gives `character` another `profile`.
    SF_COMMAND_KIND_SET_PROFILE,
    // Makes `character` move, block and be hit again.
    SF_COMMAND_KIND_ACTIVATE,
    // Stops `character` from moving, blocking and being hit.
    SF_COMMAND_KIND_DEACTIVATE,
    // Lets `character` fall through one-way platforms for a fifth of a second.
    SF_COMMAND_KIND_DROP_THROUGH,
    // Copies `settings` over entry `profile` of the table, or adds the next entry.
    SF_COMMAND_KIND_SET_SETTINGS,
    // Moves the driven mover `collider` to `pose` over this tick.
    SF_COMMAND_KIND_SET_MOVER_POSE,
    // Switches `collider` on.
    SF_COMMAND_KIND_SWITCH_ON,
    // Switches `collider` off.
    SF_COMMAND_KIND_SWITCH_OFF,
    // Puts down `collider`, whose id holds `SF_PLACED`, with `shape`, `pose` and `surface`.
    SF_COMMAND_KIND_PLACE,
    // Puts the placed `collider` at `pose`.
    SF_COMMAND_KIND_MOVE_PLACED,
    // Takes away the placed `collider`.
    SF_COMMAND_KIND_REMOVE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfCommandKind SfCommandKind;
#else
typedef uint32_t SfCommandKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far an event has come. Each is new once, and later either cancelled or confirmed.
enum SfEventStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has happened, as far as is known. Start its sound or effect.
    SF_EVENT_STATUS_NEW,
    // It came of a wrong prediction. Stop what it started.
    SF_EVENT_STATUS_CANCELLED,
    // It can no longer be undone. Count the score.
    SF_EVENT_STATUS_CONFIRMED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfEventStatus SfEventStatus;
#else
typedef uint32_t SfEventStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event was, and which of its fields it fills in. Speeds are in m/s.
enum SfEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // One that this header has no name for. `sf_world_describe_event` has.
    SF_EVENT_KIND_OTHER,
    // A jump began.
    SF_EVENT_KIND_JUMPED,
    // It became grounded on `obstacle`, coming down at a speed of `amount`.
    SF_EVENT_KIND_LANDED,
    // It began to climb a step of height `amount`.
    SF_EVENT_KIND_STEPPED,
    // It ran into `obstacle` at a speed of `amount`. `vector` is the normal.
    SF_EVENT_KIND_HIT,
    // It entered the sensor `obstacle`.
    SF_EVENT_KIND_ENTERED,
    // It left the sensor `obstacle`.
    SF_EVENT_KIND_LEFT,
    // The mover `obstacle` is inside it, and it cannot give way.
    SF_EVENT_KIND_CRUSHED,
    // It gave `obstacle` the impulse `vector`, in kg m/s, at `point`.
    SF_EVENT_KIND_PUSHED,
    // It was found inside `obstacle`, and recovery began.
    SF_EVENT_KIND_OVERLAPPING,
    // It was stopped by the edge of the world.
    SF_EVENT_KIND_REACHED_EDGE,
    // The tick's `command`, by its index, changed nothing because of `refusal`.
    SF_EVENT_KIND_REFUSED,
    // A history's rules emitted `amount`.
    SF_EVENT_KIND_GAME,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfEventKind SfEventKind;
#else
typedef uint32_t SfEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a command was refused. `sf_world_describe_event` gives it in words.
enum SfRefusal
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SF_REFUSAL_NONE,
    SF_REFUSAL_OUT_OF_RANGE,
    SF_REFUSAL_UNKNOWN_CHARACTER,
    SF_REFUSAL_UNKNOWN_COLLIDER,
    SF_REFUSAL_UNKNOWN_SHAPE,
    SF_REFUSAL_UNKNOWN_PROFILE,
    SF_REFUSAL_ID_IN_USE,
    SF_REFUSAL_FULL,
    SF_REFUSAL_ZERO_DIRECTION,
    SF_REFUSAL_NOT_DRIVEN,
    SF_REFUSAL_NOT_PLACED,
    // The event's `obstacle` is in the way.
    SF_REFUSAL_OCCUPIED,
    SF_REFUSAL_CANNOT_JUMP,
    SF_REFUSAL_NO_ROOM_TO_TURN,
    SF_REFUSAL_OTHER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfRefusal SfRefusal;
#else
typedef uint32_t SfRefusal;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a replay holds.
enum SfOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The recorder was out of sync, or the file has been edited.
    SF_OUTCOME_MISMATCH,
    // Every tick and keyframe is what the simulation gives, and the end marker is there.
    SF_OUTCOME_VERIFIED,
    // So is every one that is there, but there is no end marker.
    SF_OUTCOME_CUT_SHORT,
    // Its checksums hold, but another simulation version recorded it, so this build can say no more.
    SF_OUTCOME_OTHER_VERSION,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfOutcome SfOutcome;
#else
typedef uint32_t SfOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A level that is being built. Each part is checked as it is added, and one that is refused changes nothing.
typedef struct SfBuilder SfBuilder;

// Moves a body through a world. It holds settings and caches, but no state. It is fastest with one for each body.
typedef struct SfController SfController;

// A match that runs ahead of its inputs, predicts those that are missing, and goes back when it was wrong.
//
// Its own callbacks must not free it, and any other call on it from them is refused.
typedef struct SfHistory SfHistory;

// A level, which never changes. Simulations share it, so it may be freed while they run.
typedef struct SfLevel SfLevel;

// Writes a replay, to a file or to memory.
typedef struct SfRecorder SfRecorder;

// Everything that can be tuned about a character or a prop. The names are those of scenario files.
typedef struct SfSettings SfSettings;

// A match. Read it and query it through its `SfWorld`.
typedef struct SfSimulation SfSimulation;

// Follows one character, and gives its pose at any moment between the last two ticks. None of it is state.
typedef struct SfSmoother SfSmoother;

// A saved state in memory. Saving over it and restoring from it allocate nothing once warm.
typedef struct SfState SfState;

// What a game's rules can see and do. It lasts for one callback.
typedef struct SfTick SfTick;

// A read-only view of a match, lent by a simulation, a history or a tick. It is never freed.
typedef struct SfWorld SfWorld;

// A fixed-point number in steps of 2^-20. Compare, add, subtract and multiply by a whole number as integers.
typedef int64_t SfScalar;

// A point or a vector. As a direction it may be given at any length but zero, and comes back at length one.
typedef struct SfVec3 {
    // To the right.
    SfScalar x;
    // Up.
    SfScalar y;
    // Backwards.
    SfScalar z;
} SfVec3;

// A grid of heights.
typedef struct SfHeightfield {
    // The distance between samples along X.
    SfScalar cell_size_x;
    // The distance between samples along Z.
    SfScalar cell_size_z;
    // Samples along X.
    uint32_t columns;
    // Columns times rows.
    uint32_t height_count;
    // `SF_HEIGHTFIELD_SHEET`, or zero.
    uint32_t flags;
    // How many cells are cut out.
    uint32_t hole_count;
    // Row by row.
    const SfScalar *heights;
    // Two numbers for each hole: the column and the row of its first sample.
    const uint32_t *holes;
} SfHeightfield;

// A unit quaternion in steps of 2^-30, from one of the `sf_rotation_` functions. All zeros is no rotation.
typedef struct SfRotation {
    int32_t x;
    int32_t y;
    int32_t z;
    int32_t w;
} SfRotation;

// A place and a rotation. All zeros is the origin.
typedef struct SfPose {
    // Where the local origin is.
    struct SfVec3 position;
    // Takes local axes to world axes.
    struct SfRotation rotation;
} SfPose;

// One leg of a looping path.
typedef struct SfWaypoint {
    // Where the leg ends.
    struct SfPose pose;
    // How long it takes.
    SfScalar seconds;
} SfWaypoint;

// How a collider treats what touches it. Start from `sf_surface_default`, not from zeros.
typedef struct SfSurface {
    // Carries what stands on it at this velocity, in m/s in the collider's own frame.
    struct SfVec3 conveyor;
    // Multiplies the acceleration of what stands on it. Ice is about 0.1.
    SfScalar grip;
    // Unless zero, marks a mover as a body of the game's own physics, with this mass. Pushes on it are reported.
    SfScalar dynamic_mass;
    // It is met only by a mask that shares a bit with these.
    uint32_t layers;
    // Anything the game likes, such as a material.
    uint32_t tag;
    // Any of `SF_SURFACE_SENSOR` and `SF_SURFACE_ONE_WAY`.
    uint32_t flags;
} SfSurface;

// A shape at a place. With all but `shape` zero, it is fixed and solid, at the origin.
typedef struct SfCollider {
    // What it is made of. Colliders may share a shape.
    uint32_t shape;
    // `SF_COLLIDER_OFF`, or zero.
    uint32_t flags;
    // Where it is, or where a mover starts.
    struct SfPose pose;
    // In m/s.
    struct SfVec3 velocity;
    // A rotation vector in degrees a second.
    struct SfVec3 spin;
    // Which of `velocity`, `spin` and `waypoints` count.
    SfMotion motion;
    uint32_t waypoint_count;
    const struct SfWaypoint *waypoints;
    // NULL for the default.
    const struct SfSurface *surface;
    // NULL for none.
    const char *name;
} SfCollider;

// An angle in steps of 2^-32 of a turn. Add and subtract as integers, which wrap as angles do.
typedef uint32_t SfAngle;

// How to read a level file. Zero is the default of each. They are doubles so that 0.01 is not rounded twice.
typedef struct SfImportOptions {
    // Metres to one of the file's units.
    double scale;
    // The distance between a heightmap's samples along X.
    double cell_size_x;
    // The distance between a heightmap's samples along Z.
    double cell_size_z;
    // The height of full white in a heightmap.
    double max_height;
    // The samples in each row of a raw heightmap.
    uint32_t columns;
    // The most triangles to accept.
    uint32_t max_triangles;
} SfImportOptions;

// Which things can be hit. Zeros, or NULL in place of a filter, are every solid collider and every character.
typedef struct SfFilter {
    // Only what is on some other layer is hit.
    uint32_t skip_layers;
    // Any of `SF_FILTER_SENSORS` and `SF_FILTER_NO_CHARACTERS`.
    uint32_t flags;
    uint32_t skip_collider_count;
    uint32_t skip_character_count;
    // The ids of colliders to leave out.
    const uint32_t *skip_colliders;
    // The ids of characters to leave out, such as the one who is asking.
    const uint32_t *skip_characters;
} SfFilter;

// All of the bare controller's state, as bytes that are the same on every machine. Copy it to roll back.
typedef struct SfBody {
    uint8_t bytes[64];
} SfBody;

// Something that can be hit.
typedef struct SfObstacle {
    SfObstacleKind kind;
    uint32_t id;
} SfObstacle;

// A surface that a move touched.
typedef struct SfContact {
    struct SfObstacle obstacle;
    // The point on the obstacle.
    struct SfVec3 point;
    // From the obstacle towards the body.
    struct SfVec3 normal;
    // The normal of a face that holds the point.
    struct SfVec3 surface_normal;
    // Along the normal: in m/s, or in metres a move on the bare controller.
    SfScalar closing_speed;
    // One of the `SF_TOUCHED_` flags.
    uint32_t side;
} SfContact;

// Where a capsule is, and what it stands on.
typedef struct SfPlacement {
    // Its feet: its lowest point along `up`.
    struct SfVec3 position;
    // Along its axis.
    struct SfVec3 up;
    // The normal of the contact that it stands or slides on, or `up` in the air.
    struct SfVec3 ground_normal;
    // Its height now.
    SfScalar height;
    // What it stands or slides on.
    struct SfObstacle ground;
    SfFooting footing;
    // The `SF_TOUCHED_` flags of its last move.
    uint32_t touched;
} SfPlacement;

// One character's input, which it holds until it is given another. Zeros are idle.
typedef struct SfInput {
    // Whose it is. An input for an id that is not in use is ignored.
    uint32_t character;
    // What `vector` means.
    SfWish wish;
    // How to move.
    struct SfVec3 vector;
    // Which way to face, anticlockwise about up from the character's own forward.
    SfAngle yaw;
    // The `SF_BUTTON_` flags that are held.
    uint32_t buttons;
} SfInput;

// A change to the state. Start from zeros, and fill in the fields that its kind names.
typedef struct SfCommand {
    SfCommandKind kind;
    uint32_t character;
    uint32_t collider;
    uint32_t shape;
    // An entry in the table of settings. A new match has one, 0, with the defaults.
    uint16_t profile;
    uint16_t ticks;
    struct SfVec3 position;
    struct SfVec3 velocity;
    struct SfVec3 direction;
    SfScalar height;
    struct SfPose pose;
    // NULL for the default.
    const struct SfSurface *surface;
    const struct SfSettings *settings;
} SfCommand;

// A game's rules. A tick is run again whenever an input was mispredicted, so each callback must depend on its
// arguments alone and change nothing else. None may throw or jump out.
//
// Inputs and the state are plain bytes, aligned to 8, that are hashed and recorded: no pointers, floats or padding.
typedef struct SfGame {
    // Names these rules in replays. Change it when they change.
    const char *name;
    // Passed to `tick` and `after_tick`, for what is constant through the match.
    void *user;
    // The bytes in one player's input. Zeros must mean idle.
    uint32_t input_size;
    // The bytes in the game's state.
    uint32_t state_size;
    // Turns the players' inputs into movement, before the step.
    void (*tick)(void *user, void *state, struct SfTick *tick);
    // Reacts to the step, whose events are in the tick's world. It may be NULL.
    void (*after_tick)(void *user, void *state, struct SfTick *tick);
    // Turns a copy of an input into a guess at the next, by clearing what should not repeat. NULL repeats it all.
    void (*predict)(void *input);
} SfGame;

// Something that happened in a tick. The fields that its kind does not name are zero.
typedef struct SfEvent {
    SfEventKind kind;
    // The tick that the step produced.
    uint32_t tick;
    // Who it happened to, if `has_character` is 1.
    uint32_t character;
    // 0 only for a game's event, or a refused command that names no character.
    uint32_t has_character;
    struct SfObstacle obstacle;
    uint32_t command;
    SfRefusal refusal;
    SfScalar amount;
    struct SfVec3 vector;
    struct SfVec3 point;
} SfEvent;

// News of one event. An event that re-simulation merely repeats is not news.
typedef struct SfEventUpdate {
    // The tick whose inputs caused it.
    uint32_t tick;
    SfEventStatus status;
    struct SfEvent event;
} SfEventUpdate;

// How far a history has got.
typedef struct SfProgress {
    // The tick that `sf_history_advance` will simulate.
    uint32_t tick;
    // The oldest tick that is not confirmed.
    uint32_t confirmed_tick;
    // How many ticks have been simulated a second time or more.
    uint64_t resimulated;
} SfProgress;

// The first eight bytes of the hash of each half of a match's state, for peers to compare.
typedef struct SfChecksums {
    uint64_t movement;
    uint64_t game;
} SfChecksums;

// A blake3 hash.
typedef struct SfHash {
    uint8_t bytes[32];
} SfHash;

// A place that the level's author marked for a player to start.
typedef struct SfSpawnPoint {
    // Where the feet go.
    struct SfVec3 position;
    // Which way to face: about +Y, from -Z.
    SfAngle yaw;
} SfSpawnPoint;

// What a query found. After a miss it is all zeros, so its obstacle is `SF_OBSTACLE_KIND_NONE`.
typedef struct SfHit {
    struct SfObstacle obstacle;
    // How far a ray or a sweep went. For the other queries, the gap, which is negative by the depth of an overlap.
    SfScalar distance;
    // The point on the obstacle.
    struct SfVec3 point;
    // From the obstacle towards the query's shape.
    struct SfVec3 normal;
    // The normal of a face that holds the point.
    struct SfVec3 surface_normal;
} SfHit;

// A capsule, placed by its feet as a character is.
typedef struct SfCapsule {
    // Its lowest point along `up`.
    struct SfVec3 position;
    // Along its axis. Zero is +Y.
    struct SfVec3 up;
    SfScalar radius;
    // Caps included. Anything up to twice the radius makes a sphere.
    SfScalar height;
} SfCapsule;

// What verifying a replay found.
typedef struct SfVerdict {
    SfOutcome outcome;
    // The tick of the starting state.
    uint32_t first_tick;
    // How many ticks after that gave what was recorded.
    uint32_t ticks;
    // The hash of the state after those ticks. It is zeros after a mismatch, or for another version.
    struct SfHash hash;
    // After a mismatch, as much as fits of the text that names the tick and the fields that differ. Otherwise empty.
    char explanation[1024];
} SfVerdict;

// Where to draw a character.
typedef struct SfRenderPose {
    // Its feet.
    struct SfVec3 position;
    // Its feet with steps smoothed out. Add the eye height along `up` for a first-person camera.
    struct SfVec3 camera_position;
    struct SfVec3 up;
    // Where it faces at a yaw of zero.
    struct SfVec3 forward;
    SfScalar height;
} SfRenderPose;

// A character or a prop.
typedef struct SfCharacter {
    uint32_t id;
    // Which entry of the table holds its settings.
    uint16_t profile;
    // For how many more ticks it is frozen.
    uint16_t frozen_ticks;
    // For how many more ticks its velocity overrides the motor.
    uint16_t override_ticks;
    // 1 if it moves, blocks and can be hit.
    uint8_t active;
    // 1 if it is inside something, and still on its way out.
    uint8_t overlapping;
    // The `SfAngle` of its input. It faces `forward`, turned by this about its up.
    uint32_t yaw;
    struct SfPlacement placement;
    // In m/s. On the ground, it is across up and relative to the ground.
    struct SfVec3 velocity;
    // Where it faces at a yaw of zero. It turns with its platform and with its up.
    struct SfVec3 forward;
    // Which way gravity pulls it.
    struct SfVec3 gravity_direction;
    // Its speed along up, also on a slope.
    SfScalar vertical_speed;
} SfCharacter;

// A collider as it is now.
typedef struct SfColliderState {
    struct SfPose pose;
    struct SfSurface surface;
    // 1 if it is switched on.
    uint32_t enabled;
} SfColliderState;

// Where a mover or a placed collider is.
typedef struct SfColliderPose {
    struct SfPose pose;
    uint32_t collider;
    uint32_t shape;
} SfColliderPose;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed. The text is never NULL, and lasts until the thread's next failure.
const char *sf_error_message(void);

// An empty level.
SfStatus sf_builder_new(struct SfBuilder **out);

// Frees a builder.
void sf_builder_free(struct SfBuilder *builder);

// Adds the shape of a centred box with these full edge lengths, and gives its id.
SfStatus sf_builder_add_box(struct SfBuilder *builder, struct SfVec3 size, uint32_t *out);

// Adds the shape of a centred sphere, and gives its id.
SfStatus sf_builder_add_sphere(struct SfBuilder *builder, SfScalar radius, uint32_t *out);

// Adds the shape of a centred capsule along Y, whose height includes the caps, and gives its id.
SfStatus sf_builder_add_capsule(struct SfBuilder *builder, SfScalar radius, SfScalar height, uint32_t *out);

// Adds the shape of a centred cylinder along Y, and gives its id.
SfStatus sf_builder_add_cylinder(struct SfBuilder *builder, SfScalar radius, SfScalar height, uint32_t *out);

// Adds the shape of the convex hull of points, and gives its id.
SfStatus sf_builder_add_hull(struct SfBuilder *builder,
                             const struct SfVec3 *points,
                             uint32_t point_count,
                             uint32_t *out);

// Adds the shape of a mesh, with three indices for each triangle, and gives its id.
SfStatus sf_builder_add_mesh(struct SfBuilder *builder,
                             const struct SfVec3 *vertices,
                             uint32_t vertex_count,
                             const uint32_t *indices,
                             uint32_t index_count,
                             uint32_t *out);

// Adds the shape of a heightfield, and gives its id.
SfStatus sf_builder_add_heightfield(struct SfBuilder *builder, const struct SfHeightfield *field, uint32_t *out);

// Adds a collider, and gives its id. Ids count up from zero.
SfStatus sf_builder_add_collider(struct SfBuilder *builder, const struct SfCollider *collider, uint32_t *out);

// Marks a place for a player to start. `name` may be NULL.
SfStatus sf_builder_add_spawn_point(struct SfBuilder *builder, const char *name, struct SfVec3 position, SfAngle yaw);

// Adds all of an OBJ, glTF, Quake map, heightmap or baked level, with its origin at `pose`. `options` may be NULL.
SfStatus sf_builder_import(struct SfBuilder *builder,
                           const char *path,
                           const struct SfImportOptions *options,
                           struct SfPose pose);

// What to check in the imported files, such as a scale or an up axis that looks wrong: a line for each.
SfStatus sf_builder_warnings(const struct SfBuilder *builder, char *buffer, uint32_t capacity, uint32_t *size);

// Makes a level of what has been added. The builder is still yours to free.
SfStatus sf_builder_build(const struct SfBuilder *builder, struct SfLevel **out);

// A controller with the size, slope, step and mask of some settings.
SfStatus sf_controller_new(const struct SfSettings *settings, struct SfController **out);

// Frees a controller.
void sf_controller_free(struct SfController *controller);

// Gets a body out of anything that it is in, and moves it. Gravity is yours to add. `filter` may be NULL.
SfStatus sf_controller_move(struct SfController *controller,
                            const struct SfWorld *world,
                            const struct SfFilter *filter,
                            struct SfBody *body,
                            struct SfVec3 displacement);

// Lets the movers carry and push a body by their last tick, and gives the ground's velocity. Call it once after each
// step. `filter` may be NULL.
SfStatus sf_controller_ride(struct SfController *controller,
                            const struct SfWorld *world,
                            const struct SfFilter *filter,
                            struct SfBody *body,
                            struct SfVec3 *out);

// Changes a body's height with its feet planted, and says whether there was room. `filter` may be NULL.
SfStatus sf_controller_resize(struct SfController *controller,
                              const struct SfWorld *world,
                              const struct SfFilter *filter,
                              struct SfBody *body,
                              SfScalar height,
                              bool *out);

// Turns a body to a new up, and says whether there was room. `filter` may be NULL.
SfStatus sf_controller_turn(struct SfController *controller,
                            const struct SfWorld *world,
                            const struct SfFilter *filter,
                            struct SfBody *body,
                            struct SfVec3 up,
                            bool *out);

// The surfaces that the last move touched, in order.
SfStatus sf_controller_contacts(const struct SfController *controller,
                                struct SfContact *buffer,
                                uint32_t capacity,
                                uint32_t *count);

// A body of a controller's full height, with its feet at `position`. A zero `up` is +Y.
SfStatus sf_body_init(const struct SfController *controller,
                      struct SfVec3 position,
                      struct SfVec3 up,
                      struct SfBody *out);

// Where a body is, and what it stands on.
SfStatus sf_body_placement(const struct SfBody *body, struct SfPlacement *out);

// Whether the last move left a body inside something that it could not yet leave.
SfStatus sf_body_is_overlapping(const struct SfBody *body, bool *out);

// Puts a body's feet somewhere else, with no sweep. The next move gets it out of anything there.
SfStatus sf_body_teleport(struct SfBody *body, struct SfVec3 position);

// The match: before the step in `tick`, and after it in `after_tick`. Read events and contacts only in `after_tick`,
// since they do not survive a rollback. NULL gives NULL.
const struct SfWorld *sf_tick_world(const struct SfTick *tick);

// A seat's input. It is NULL for a seat that is empty or does not exist, and in `after_tick`.
const void *sf_tick_player(const struct SfTick *tick, uint32_t seat);

// Adds inputs and commands to the coming step. If one is malformed, none is added.
SfStatus sf_tick_submit(struct SfTick *tick,
                        const struct SfInput *inputs,
                        uint32_t input_count,
                        const struct SfCommand *commands,
                        uint32_t command_count);

// Raises one of the game's own events, which comes back from `sf_history_settle` as the `amount` of an
// `SF_EVENT_KIND_GAME`.
SfStatus sf_tick_emit(struct SfTick *tick, int64_t value);

// A history that starts from a copy of a world and of the game's `state`, which may be NULL for zeros.
//
// It may run `window` ticks past the last confirmed, and keeps `kept` confirmed ticks for a desync dump.
SfStatus sf_history_new(const struct SfWorld *world,
                        const struct SfGame *game,
                        const void *state,
                        uint32_t seats,
                        uint32_t window,
                        uint32_t kept,
                        struct SfHistory **out);

// Frees a history.
void sf_history_free(struct SfHistory *history);

// Gives a seat's input for a tick, or NULL if the seat is empty then. It may be early, late, or a correction.
SfStatus sf_history_set_input(struct SfHistory *history, uint32_t tick, uint32_t seat, const void *input);

// Simulates one more tick, after any that late inputs have changed. It is refused while the window is full.
SfStatus sf_history_advance(struct SfHistory *history);

// Confirms each oldest tick that has been reached and has every seat's input. `recorder` records them, or is NULL.
SfStatus sf_history_confirm(struct SfHistory *history, struct SfRecorder *recorder);

// Confirms the oldest tick, with predictions for any missing inputs. `recorder` records it, or is NULL.
SfStatus sf_history_force_confirm(struct SfHistory *history, struct SfRecorder *recorder);

// Re-simulates the ticks that late inputs have changed, and gives the news of events. Call it before drawing.
//
// News is kept until it has been copied, so none is lost to a buffer that is too small.
SfStatus sf_history_settle(struct SfHistory *history, struct SfEventUpdate *buffer, uint32_t capacity, uint32_t *count);

// The present match, to read until the next call on the history. After a late input, settle first.
SfStatus sf_history_world(struct SfHistory *history, const struct SfWorld **out);

// The game's present state. After a late input, settle first.
SfStatus sf_history_state(struct SfHistory *history, void *buffer, uint32_t capacity, uint32_t *size);

// How far a history has got.
SfStatus sf_history_progress(struct SfHistory *history, struct SfProgress *out);

// The checksums of the state before a tick that is kept or reached.
SfStatus sf_history_checksums(struct SfHistory *history, uint32_t tick, struct SfChecksums *out);

// The confirmed movement as a snapshot, for a peer that joins or has fallen out of sync.
SfStatus sf_history_confirmed_snapshot(struct SfHistory *history, uint8_t *buffer, uint32_t capacity, uint32_t *size);

// The game's confirmed state, to send with `sf_history_confirmed_snapshot`.
SfStatus sf_history_confirmed_state(struct SfHistory *history, void *buffer, uint32_t capacity, uint32_t *size);

// Takes an authority's word for the confirmed movement and the game's `state`, which may be NULL for zeros. If they
// are for another tick than the confirmed one, the history starts again there.
SfStatus sf_history_restore(struct SfHistory *history,
                            const uint8_t *snapshot,
                            uint32_t snapshot_size,
                            const void *state);

// Writes the kept confirmed ticks to a file, for `surefoot diff` to compare with a peer's.
SfStatus sf_history_write_dump(struct SfHistory *history, const char *path);

// A solid surface on layer 1, with full grip.
struct SfSurface sf_surface_default(void);

// Loads a baked level, and validates it.
SfStatus sf_level_from_bytes(const uint8_t *bytes, uint32_t size, struct SfLevel **out);

// Frees a level.
void sf_level_free(struct SfLevel *level);

// Bakes a level, as `surefoot bake` does.
SfStatus sf_level_to_bytes(const struct SfLevel *level, uint8_t *buffer, uint32_t capacity, uint32_t *size);

// The hash of everything in a level. Peers with equal fingerprints have the same level.
SfStatus sf_level_fingerprint(const struct SfLevel *level, struct SfHash *out);

// The ids of the colliders that have this name.
SfStatus sf_level_find(const struct SfLevel *level,
                       const char *name,
                       uint32_t *buffer,
                       uint32_t capacity,
                       uint32_t *count);

// The places marked for players to start.
SfStatus sf_level_spawn_points(const struct SfLevel *level,
                               struct SfSpawnPoint *buffer,
                               uint32_t capacity,
                               uint32_t *count);

// The first thing that a ray meets within `max_distance`. `filter` may be NULL.
SfStatus sf_world_cast_ray(const struct SfWorld *world,
                           const struct SfFilter *filter,
                           struct SfVec3 origin,
                           struct SfVec3 direction,
                           SfScalar max_distance,
                           struct SfHit *out);

// The first thing that a capsule touches as it moves by `displacement`. `filter` may be NULL.
SfStatus sf_world_sweep(const struct SfWorld *world,
                        const struct SfFilter *filter,
                        const struct SfCapsule *capsule,
                        struct SfVec3 displacement,
                        struct SfHit *out);

// The nearest point of anything within `max_distance`, which is at most 1,024 m. `filter` may be NULL.
SfStatus sf_world_closest_point(const struct SfWorld *world,
                                const struct SfFilter *filter,
                                struct SfVec3 point,
                                SfScalar max_distance,
                                struct SfHit *out);

// Everything that a capsule overlaps, deepest first. `filter` may be NULL.
SfStatus sf_world_overlaps(const struct SfWorld *world,
                           const struct SfFilter *filter,
                           const struct SfCapsule *capsule,
                           struct SfHit *buffer,
                           uint32_t capacity,
                           uint32_t *count);

// Starts a replay from a world's present state: in a new file or over an old one, or in memory if `path` is NULL.
SfStatus sf_recorder_new(const struct SfWorld *world, const char *path, struct SfRecorder **out);

// As `sf_recorder_new`, from a history's confirmed state. Give it to each call that confirms ticks.
SfStatus sf_recorder_new_for_history(struct SfHistory *history, const char *path, struct SfRecorder **out);

// Frees a recorder. If it was not finished, its file is a valid replay that is cut short.
void sf_recorder_free(struct SfRecorder *recorder);

// Records the step that a simulation has just taken. Record every tick, in order.
SfStatus sf_recorder_record(struct SfRecorder *recorder, struct SfSimulation *simulation);

// Writes the last state and the end marker.
SfStatus sf_recorder_finish(struct SfRecorder *recorder);

// The replay that a finished recorder holds in memory.
SfStatus sf_recorder_bytes(const struct SfRecorder *recorder, uint8_t *buffer, uint32_t capacity, uint32_t *size);

// Re-simulates a replay. `SF_STATUS_OK` says only that it could be read: look at the verdict's outcome.
//
// If `game` is NULL it checks movement, on all cores. If not, it also runs those rules, on this thread.
SfStatus sf_verify(const uint8_t *bytes, uint32_t size, const struct SfGame *game, struct SfVerdict *out);

// As `sf_verify`, streaming from a file.
SfStatus sf_verify_file(const char *path, const struct SfGame *game, struct SfVerdict *out);

// A rotation from a quaternion of any length but zero. The longer it is, the more precise.
SfStatus sf_rotation_from_quaternion(SfScalar x, SfScalar y, SfScalar z, SfScalar w, struct SfRotation *out);

// A turn about `axis`, anticlockwise as seen from its tip.
SfStatus sf_rotation_from_axis_angle(struct SfVec3 axis, SfAngle angle, struct SfRotation *out);

// Turns in degrees about the fixed X axis, then Y, then Z.
struct SfRotation sf_rotation_from_euler_degrees(struct SfVec3 degrees);

// The shortest rotation that takes one direction to another.
SfStatus sf_rotation_from_arc(struct SfVec3 start, struct SfVec3 end, struct SfRotation *out);

// The rotation that does `first`, then `second`.
SfStatus sf_rotation_mul(struct SfRotation second, struct SfRotation first, struct SfRotation *out);

// The rotation that undoes another.
SfStatus sf_rotation_inverse(struct SfRotation rotation, struct SfRotation *out);

// `start` at a `fraction` of 0 and `end` at 1, the short way round and at a steady rate.
SfStatus sf_rotation_slerp(struct SfRotation start, struct SfRotation end, SfScalar fraction, struct SfRotation *out);

// Turns a vector.
SfStatus sf_rotation_apply(struct SfRotation rotation, struct SfVec3 vector, struct SfVec3 *out);

// Where a local point is in the world.
SfStatus sf_pose_transform_point(struct SfPose pose, struct SfVec3 point, struct SfVec3 *out);

// Where a world point is in the local frame.
SfStatus sf_pose_inverse_transform_point(struct SfPose pose, struct SfVec3 point, struct SfVec3 *out);

// `numerator / denominator`, rounded once: the way to write a constant such as 0.3.
SfScalar sf_ratio(int64_t numerator, int64_t denominator);

// `a + b`, saturating where the integers would overflow.
SfScalar sf_add(SfScalar a, SfScalar b);

// `a - b`, saturating where the integers would overflow.
SfScalar sf_sub(SfScalar a, SfScalar b);

// `a * b`, rounded and saturating.
SfScalar sf_mul(SfScalar a, SfScalar b);

// `a / b`, rounded and saturating, also where `b` is zero.
SfScalar sf_div(SfScalar a, SfScalar b);

// `value * factor / divisor`, rounded once.
SfScalar sf_mul_div(SfScalar value, SfScalar factor, SfScalar divisor);

// The square root, or zero for a negative number.
SfScalar sf_sqrt(SfScalar value);

// `start` at a `fraction` of 0 and `end` at 1.
SfScalar sf_lerp(SfScalar start, SfScalar end, SfScalar fraction);

// The greatest whole number that is not above `value`.
int64_t sf_floor_to_int(SfScalar value);

// The nearest whole number.
int64_t sf_round_to_int(SfScalar value);

// The nearest double, for drawing.
double sf_to_double(SfScalar value);

// The nearest scalar. NaN, an infinity and a number out of range are refused.
SfStatus sf_from_double(double value, SfScalar *out);

// Reads a decimal number, with no float on the way.
SfStatus sf_parse(const char *decimal, SfScalar *out);

// The shortest decimal that parses back to `value`.
SfStatus sf_format(SfScalar value, char *buffer, uint32_t capacity, uint32_t *size);

// An angle from degrees.
SfAngle sf_angle_from_degrees(SfScalar degrees);

// An angle in degrees, from -180 up to 180.
SfScalar sf_angle_to_degrees(SfAngle angle);

// An angle from radians.
SfAngle sf_angle_from_radians(SfScalar radians);

// An angle in radians, from -pi up to pi.
SfScalar sf_angle_to_radians(SfAngle angle);

// The sine.
SfScalar sf_sin(SfAngle angle);

// The cosine.
SfScalar sf_cos(SfAngle angle);

// The angle from +X to the point (`x`, `y`). It is zero for the origin.
SfAngle sf_atan2(SfScalar y, SfScalar x);

// The default settings.
SfStatus sf_settings_new(struct SfSettings **out);

// The settings of a prop: an upright capsule, or a ball if its height is twice its radius.
SfStatus sf_settings_new_prop(SfScalar radius,
                              SfScalar height,
                              SfScalar mass,
                              SfScalar friction,
                              struct SfSettings **out);

// Frees settings.
void sf_settings_free(struct SfSettings *settings);

// Sets a number. A count or a mask is a scalar too: six ticks are `6 * SF_ONE`.
SfStatus sf_settings_set_number(struct SfSettings *settings, const char *name, SfScalar number);

// Sets something that is true or false.
SfStatus sf_settings_set_flag(struct SfSettings *settings, const char *name, bool flag);

// Sets a choice such as "slide", or with "none" clears a number that may be absent.
SfStatus sf_settings_set_word(struct SfSettings *settings, const char *name, const char *word);

// Reads a number, or a flag as zero or `SF_ONE`.
SfStatus sf_settings_get_number(const struct SfSettings *settings, const char *name, SfScalar *out);

// Reads any setting as text.
SfStatus sf_settings_get_text(const struct SfSettings *settings,
                              const char *name,
                              char *buffer,
                              uint32_t capacity,
                              uint32_t *size);

// Checks every range. Ranges depend on each other, so they are checked here and on use, not as each is set.
SfStatus sf_settings_validate(const struct SfSettings *settings);

// The name of each setting, from index zero until `SF_STATUS_NOT_FOUND`.
SfStatus sf_settings_name(uint32_t index, char *buffer, uint32_t capacity, uint32_t *size);

// Raised by any change that alters any hash. Peers must agree on it.
uint32_t sf_simulation_version(void);

// A match with no characters yet, at 1 to 1,000 ticks a second.
SfStatus sf_simulation_new(const struct SfLevel *level, uint32_t tick_rate, struct SfSimulation **out);

// Frees a simulation, and with it its world.
void sf_simulation_free(struct SfSimulation *simulation);

// The view for reading and queries, which always shows the present and lasts as long as the simulation.
// NULL gives NULL.
const struct SfWorld *sf_simulation_world(const struct SfSimulation *simulation);

// Carries out a command between ticks, to set a match up. No replay or peer hears of it.
SfStatus sf_simulation_apply(struct SfSimulation *simulation, const struct SfCommand *command);

// Simulates one tick: movers, then commands in order, then every character at once. Inputs need list only changes.
//
// A malformed input or command fails the call, and no tick is taken. One that the match refuses is an event.
SfStatus sf_simulation_step(struct SfSimulation *simulation,
                            const struct SfInput *inputs,
                            uint32_t input_count,
                            const struct SfCommand *commands,
                            uint32_t command_count);

// The hash of the state. Unlike `sf_world_hash`, it allocates nothing.
SfStatus sf_simulation_hash(struct SfSimulation *simulation, struct SfHash *out);

// Goes to a saved state of the same level. If it is refused, nothing changes.
SfStatus sf_simulation_restore(struct SfSimulation *simulation, const struct SfState *state);

// Validates the bytes from `sf_world_snapshot`, and goes to that state. If it is refused, nothing changes.
SfStatus sf_simulation_restore_snapshot(struct SfSimulation *simulation, const uint8_t *bytes, uint32_t size);

// Saves a world's state.
SfStatus sf_state_new(const struct SfWorld *world, struct SfState **out);

// Saves a world's state over an earlier one.
SfStatus sf_state_save(struct SfState *state, const struct SfWorld *world);

// Frees a saved state.
void sf_state_free(struct SfState *state);

// A smoother that has seen no tick yet. Make a new one after a teleport, so that it does not glide there.
SfStatus sf_smoother_new(uint32_t character, struct SfSmoother **out);

// Frees a smoother.
void sf_smoother_free(struct SfSmoother *smoother);

// Takes in the latest tick. Call it once for each tick that is shown, and not for those re-simulated.
SfStatus sf_smoother_observe(struct SfSmoother *smoother, const struct SfWorld *world);

// The pose a `fraction` of the way from the tick before last to the last.
SfStatus sf_smoother_pose(const struct SfSmoother *smoother, SfScalar fraction, struct SfRenderPose *out);

// `a + b`.
struct SfVec3 sf_vec3_add(struct SfVec3 a, struct SfVec3 b);

// `a - b`.
struct SfVec3 sf_vec3_sub(struct SfVec3 a, struct SfVec3 b);

// `vector * factor`.
struct SfVec3 sf_vec3_mul(struct SfVec3 vector, SfScalar factor);

// `vector / divisor`.
struct SfVec3 sf_vec3_div(struct SfVec3 vector, SfScalar divisor);

// The dot product, rounded once.
SfScalar sf_vec3_dot(struct SfVec3 a, struct SfVec3 b);

// The cross product, each component rounded once.
struct SfVec3 sf_vec3_cross(struct SfVec3 a, struct SfVec3 b);

// The length, correctly rounded.
SfScalar sf_vec3_length(struct SfVec3 vector);

// The distance between two points.
SfScalar sf_vec3_distance(struct SfVec3 a, struct SfVec3 b);

// The vector at length one. Zero stays zero.
struct SfVec3 sf_vec3_normalize(struct SfVec3 vector);

// The vector, shortened to `limit` if it is longer.
struct SfVec3 sf_vec3_clamp_length(struct SfVec3 vector, SfScalar limit);

// The part of a vector that is at right angles to `normal`: all of it, if that is zero.
struct SfVec3 sf_vec3_reject_from(struct SfVec3 vector, struct SfVec3 normal);

// A step of at most `distance` from `start` towards `target`.
struct SfVec3 sf_vec3_move_towards(struct SfVec3 start, struct SfVec3 target, SfScalar distance);

// `start` at a `fraction` of 0 and `end` at 1.
struct SfVec3 sf_vec3_lerp(struct SfVec3 start, struct SfVec3 end, SfScalar fraction);

// How many steps have been taken.
SfStatus sf_world_tick(const struct SfWorld *world, uint32_t *out);

// Steps in a second.
SfStatus sf_world_tick_rate(const struct SfWorld *world, uint32_t *out);

// The hash of the state.
SfStatus sf_world_hash(const struct SfWorld *world, struct SfHash *out);

// The state as versioned, checksummed bytes that are the same on every machine.
SfStatus sf_world_snapshot(const struct SfWorld *world, uint8_t *buffer, uint32_t capacity, uint32_t *size);

// Every character and prop, in order of id.
SfStatus sf_world_characters(const struct SfWorld *world,
                             struct SfCharacter *buffer,
                             uint32_t capacity,
                             uint32_t *count);

// One character or prop.
SfStatus sf_world_character(const struct SfWorld *world, uint32_t character, struct SfCharacter *out);

// The velocity of what a character stands or slides on, which is zero in the air.
SfStatus sf_world_ground_velocity(const struct SfWorld *world, uint32_t character, struct SfVec3 *out);

// The surfaces that a character touched in the last step. There are none at rest, or after a restore.
SfStatus sf_world_contacts(const struct SfWorld *world,
                           uint32_t character,
                           struct SfContact *buffer,
                           uint32_t capacity,
                           uint32_t *count);

// The ids of the sensors that a character is in.
SfStatus sf_world_sensors(const struct SfWorld *world,
                          uint32_t character,
                          uint32_t *buffer,
                          uint32_t capacity,
                          uint32_t *count);

// The events of the last step: those of its commands first, then each character's in order of id.
SfStatus sf_world_events(const struct SfWorld *world, struct SfEvent *buffer, uint32_t capacity, uint32_t *count);

// One of the last step's events, by its index, in words for a log. For a refusal, that is the reason.
SfStatus sf_world_describe_event(const struct SfWorld *world,
                                 uint32_t index,
                                 char *buffer,
                                 uint32_t capacity,
                                 uint32_t *size);

// One of the level's colliders, or a placed one.
SfStatus sf_world_collider(const struct SfWorld *world, uint32_t collider, struct SfColliderState *out);

// Where every mover is, in order of id.
SfStatus sf_world_movers(const struct SfWorld *world,
                         struct SfColliderPose *buffer,
                         uint32_t capacity,
                         uint32_t *count);

// Where every placed collider is, in order of id.
SfStatus sf_world_placed(const struct SfWorld *world,
                         struct SfColliderPose *buffer,
                         uint32_t capacity,
                         uint32_t *count);

// A copy of one entry of the table of settings, for you to free.
SfStatus sf_world_settings(const struct SfWorld *world, uint16_t profile, struct SfSettings **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SUREFOOT_H */
