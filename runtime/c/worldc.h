/* The runtime for C, and for any language that can call it; worldc-library(7) is the guide.
 *
 * A function that can fail returns false or null, and worldc_error then says why. Memory that a
 * function returns belongs to the simulation. Poses and events are valid until the next call of the
 * same function, and anything else until the next call with that simulation. One thread
 * at a time may use a simulation. */

#ifndef WORLDC_H
#define WORLDC_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct worldc_simulation worldc_simulation;

typedef struct worldc_pose {
  uint64_t entity;    /* The same for as long as the entity lives. */
  double position[3]; /* All three are in world space. */
  double rotation[4]; /* x, y, z, w */
  double scale[3];
} worldc_pose;

enum { WORLDC_EXPIRE, WORLDC_LAND, WORLDC_ARRIVE, WORLDC_SPAWN };

typedef struct worldc_event {
  uint32_t kind;  /* One of the four above. */
  uint32_t point; /* Of an arrival: its place in the route, from 1. */
  uint64_t tick;
  uint64_t entity;
  double position[3];
  const char* path;
  const char* spawner; /* Of a spawn: the spawner's path. Otherwise empty. */
} worldc_event;

/* Why the last call on this thread that failed did so. */
const char* worldc_error(void);

/* Opens a world file at tick 0. The rate is in ticks per second. */
worldc_simulation* worldc_open(const char* file, uint64_t seed, uint32_t rate);
/* Null is allowed. */
void worldc_close(worldc_simulation* simulation);

/* As `worldc run --set KEY=VALUE`. It is refused after the first tick. */
bool worldc_set(worldc_simulation* simulation, const char* key, const char* value);

/* After this has failed, only worldc_restore and worldc_close succeed. */
bool worldc_step(worldc_simulation* simulation, uint64_t ticks);
bool worldc_tick(worldc_simulation* simulation, uint64_t* tick);

/* The live entities whose paths match a pattern, or all for null, in document order. */
bool worldc_poses(worldc_simulation* simulation, const char* pattern, const worldc_pose** poses,
                  size_t* count);
/* Such as "/barn/crate[2]". Null unless the entity is alive. */
const char* worldc_path(worldc_simulation* simulation, uint64_t entity);

/* The events since the last call. The first call starts the recording, and so gives none. */
bool worldc_events(worldc_simulation* simulation, const worldc_event** events, size_t* count);

/* The state hash, as the 32 hex digits that `worldc run` prints. */
const char* worldc_hash(worldc_simulation* simulation);

/* The bytes that `worldc run --save` writes. */
bool worldc_snapshot(worldc_simulation* simulation, const void** bytes, size_t* size);
/* Goes on from a snapshot of the same world, with its seed, rate and settings. If this fails, the
 * simulation is as it was. */
bool worldc_restore(worldc_simulation* simulation, const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif
