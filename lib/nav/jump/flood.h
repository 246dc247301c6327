/* A flood finds all the places that the walker can get to from some places.
 *
 * It reaches all that the model does. It may reach more, but nothing that the model would miss with
 * both numbers of the jump FLOOD_LATITUDE times greater, apart from the last thousandth of a jump's
 * width. It never rises higher than the model. */
#pragma once

#include "nav/digraph.h"
#include "nav/jump/terrain.h"

#define FLOOD_LATITUDE 1.08
#define NO_FLOOD 0

enum place_role {
    PLACE_PLAIN,
    PLACE_WANTED,  /* the flood ends once it has all of these */
    PLACE_GOAL,    /* the flood ends at the first of these */
    PLACE_IGNORED, /* it is never reached */
};

/* How a place was last reached. */
struct place_visit {
    int64_t high, low; /* the apex of the flight */
    uint32_t parent;   /* NO_PLACE for a source, and an item for the landing of its hop */
    uint32_t flood;
    uint8_t role; /* enum place_role; the caller's to set */
};

/* A range at the top of a cell through which a flood has fallen at full speed. */
struct fall_mark {
    struct x_range range;
    uint32_t flood;
    struct fall_mark *next;
};

struct flood_record {
    bool is_kept;
    uint32_t met_by; /* the last flood that ran into its group */
};

struct flood {
    struct terrain *terrain;
    struct flight_tracer tracer;
    struct digraph hops;              /* from each item to the places of its landings */
    ARRAY(struct place_visit) visits; /* by place */
    struct fall_mark **marks;         /* by cell */
    struct fall_mark *spare_marks;

    /* By flood, from 1. Kept floods that ran into each other are a group, in a union-find. */
    ARRAY(struct flood_record) records;
    digraph_node_array groups;

    /* Of the present flood. */
    uint32_t number;
    digraph_node_array reached; /* in order */
    size_t expanded;            /* how many of those have been left */
    digraph_node_array met;     /* the groups that it has run into */
    heap bands;                 /* of apexes still to try, by how often they were halved */
    size_t wanted;              /* the caller's count of PLACE_WANTED, less those reached */
    uint32_t goal;              /* the one reached, or NO_PLACE */
    bool is_done;
};

/* All is allocated in the terrain's arena. False when memory runs out. */
bool flood_init(struct flood *flood, struct terrain *terrain);

/* Begins a flood, and forgets the last unless it was kept. False when memory runs out. */
bool flood_begin(struct flood *flood);

/* Adds a source, unless the flood has it already. When memory runs out the arena's `failed` is set.
 */
void flood_add(struct flood *flood, uint32_t place);

/* Goes on until nothing more can be reached, or a role ends the flood. Fails when memory runs out,
 * or past the limit on steps. */
bool flood_run(struct flood *flood, struct collide_error *err);

/* Keeps a flood that has run dry: later ones do not go over its places again, but join its group if
 * they are kept too. */
void flood_keep(struct flood *flood);

/* The group of the kept flood that reached the place, or NO_FLOOD. */
uint32_t flood_group_of(struct flood *flood, uint32_t place);

/* Fails when memory has run out, or the flights have passed the limit on steps. */
bool flood_check(const struct flood *flood, struct collide_error *err);

static inline bool flood_has(const struct flood *flood, uint32_t place)
{
    return flood->visits.items[place].flood == flood->number;
}
