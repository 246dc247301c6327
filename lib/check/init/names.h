/* What the names and properties in a map commonly mean, for guessing walls and starts. A guess
 * goes by a whole name, so `Player's House Sign` is no player and `Wall shadows` is no wall. */
#pragma once

#include "map/map.h"

enum name_meaning {
    MEANS_NOTHING,
    MEANS_COLLISION,   /* says that it blocks: `Collisions`, `solid`, `MAP_COLLISION_LAYER` */
    MEANS_OBSTACLE,    /* blocks, but may be the picture of what a collision layer has too */
    MEANS_WALL,        /* a thing that blocks, or the picture of one: `Walls`, `platform` */
    MEANS_GROUND,      /* blocks if the game is seen from the side, but not from above */
    MEANS_PLAYER,      /* `Player`, `hero`, `player_start` */
    MEANS_START,       /* may as well be where a path starts: `start` */
    MEANS_SPAWN,       /* may as well be where monsters appear: `Spawn`, `spawn_point` */
    MEANS_ENTRANCE,    /* `door`, `entry` */
    MEANS_DEFAULT_ONE, /* the entrance to take when none is named: `main`, `default` */
    MEANS_ANYTHING,    /* a class that leaves it to the name: `object`, `entity` */
    MEANS_PASSABLE,    /* `ladder`, `water`, `one-way` */
};

enum name_meaning name_meaning(const char *name);

/* Is the whole name `wall` itself, and not another word with that meaning? */
bool name_is_wall_itself(const char *name);

/* These three only ever rule an item out, so one word of the name is enough for them. */

/* Is it the class of something that can be passed, even in a layer of walls? */
bool class_is_passable(const char *name);

/* Is it the name of a layer or class of what is only seen or heard, or covers an area? */
bool name_is_scenery(const char *name);

/* Is it the name of a layer of characters other than the player? */
bool name_is_of_others(const char *name);

enum property_meaning {
    PROPERTY_SAYS_NOTHING,
    PROPERTY_SAYS_SOLID,    /* `collides=true`, or `blocked` without a value */
    PROPERTY_SAYS_PASSABLE, /* `solid=false`, `oneway=true` */
    PROPERTY_GIVES_CLASS,   /* `type`, as games have it that do not use the editor's classes */
};

/* The name of a property that says anything needs no quoting in a selector. */
enum property_meaning property_meaning(const struct property *property);
