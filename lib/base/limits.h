/* Every stated limit on input. Each is listed under LIMITS in one of the manual's pages. */
#pragma once

#include <stddef.h>

#define MIB ((size_t)1024 * 1024)

#define MAX_THREADS 256
#define MAX_FILE_BYTES (512 * MIB)      /* a file read whole; streams of lines have no limit */
#define MAX_LINE_BYTES (64 * MIB)       /* one line of a stream */
#define MAX_TITLE_LINES 20              /* above the header of a CSV, blank ones aside */
#define MAX_NESTING 100                 /* groups in groups, elements in XML */
#define MAX_VERTICES ((size_t)10000000) /* in one polygon or polyline */

/* In one document. A list of positions or of cells that is kept from cJSON counts as one. */
#define MAX_JSON_VALUES ((size_t)16000000)

/* In one scene, operand or question. An ellipse is held as a polygon of up to 7,408 vertices, so a
 * short file could otherwise fill any memory. */
#define MAX_ELLIPSE_VERTICES ((size_t)50000000)

/* Of a scene that is one JSON document: its text, its tree, and its items with their shapes. */
#define MAX_JSON_SCENE_BYTES (1536 * MIB)

/* One match of a regular expression. */
#define MAX_REGEX_STEPS 1000000    /* from each starting place in the subject */
#define MAX_REGEX_DEPTH 10000      /* nested points to backtrack to */
#define MAX_REGEX_BYTES (16 * MIB) /* to remember those points */

/* The search for one push out of a union, in tests of an edge against the rect. */
#define FREE_PUSH_STEPS ((size_t)50000000) /* in any case */
#define PUSH_STEPS_EACH ((size_t)200)      /* more, for each edge in reach */

/* One run of jq. */
#define MAX_FILTER_BYTES ((size_t)64 * 1024) /* it is one argument, and Linux takes 128 KiB */
#define JQ_SECONDS 10
#define JQ_SECONDS_EACH_MIB 5 /* more, for the map and the files of "with" */
#define MAX_JQ_OUTPUT_BYTES (256 * MIB)
#define MAX_JQ_MEMORY_BYTES (2048 * MIB)

/* Maps. */
#define MAX_CELLS ((size_t)1 << 27)  /* in all layers of a map; 4 bytes each, decompressed */
#define MAX_FILE_CHAIN 8             /* templates and tilesets that name one another */
#define MAX_PATTERNS 100             /* in one world */
#define MAX_CLASS_BYTES (16 * MIB)   /* of the defaults that classes add to one property */
#define MAX_UNREAD_LISTED 10000      /* warnings of what was not read, in one map */
#define FILE_CACHE_BYTES (128 * MIB) /* of the files that the maps of a run share */

/* A few bytes can name a big template, tile or file many times over, so the size of a file does
 * not bound its map. This does: the bytes of all files read, shapes placed and lists made. */
#define MAX_IMPORT_BYTES (1536 * MIB)

/* To reach MAX_IMPORT_BYTES with big curves or with kinds of cell would take many seconds. */
#define MAX_CURVE_VERTICES ((size_t)10000000) /* in all the big curves of a map */
#define BIG_CURVE_VERTICES 1024               /* an ellipse or capsule with more is big */
#define MAX_LAYER_VALUES ((size_t)500000)     /* different tiles or values in one layer */

/* One Godot scene, with all that it instances. */
#define MAX_SCENE_NODES ((size_t)2000000) /* a change to an instance's node counts as one more */
#define MAX_SCENE_SETTINGS ((size_t)50000000) /* of all those nodes, and of the tiles in use */
#define MAX_NODE_DEPTH 200

/* Rules. */
#define MAX_RULES ((size_t)1000)       /* and as many sets */
#define MAX_CLAUSES ((size_t)100000)   /* selectors, once the sets are filled in */
#define MAX_OVERRIDE_BYTES (256 * MIB) /* that a rules file's "shapes" add to one map */
#define MAX_FINDINGS ((size_t)1000000) /* in one map */
#define FREE_NEIGHBOURS 20000000       /* pairs of neighbours that a rule looks at in any case */
#define MAX_NEIGHBOURS_EACH 5000       /* on average, once those are spent */

/* Diffs, in one map. */
#define MAX_CHANGES ((size_t)4000000) /* changed items, and runs of changed cells along a row */
#define FREE_PAIRING_STEPS ((size_t)20000000) /* of the search for nearest items, in any case */
#define MAX_PAIRING_STEPS_EACH 500            /* on average for a search, once those are spent */

/* Path finding. */
#define MAX_OBSTACLE_EDGES ((size_t)17000000)
#define MAX_WALL_CELLS ((size_t)2300000)  /* shapes of cells; a row of full ones is one */
#define MAX_ROUTE_EDGES ((size_t)5000000) /* past this a leak is found, but not traced */
#define MAX_SAMPLES ((size_t)30000000)    /* points to locate, and cuts of their edges, together */

/* Pairs of an item and a separate area from which a walker reaches it, for one rule and space. */
#define MAX_REACH_PAIRS ((size_t)5000000)
#define MAX_CROSSINGS ((size_t)100000000) /* of obstacle edges */

/* A walker that jumps, for one rule and space. */
#define MAX_JUMP_ROW_EDGES ((size_t)300000000) /* edges that cross a row, over all rows */
#define MAX_JUMP_CELLS ((size_t)8000000)       /* trapezoids between the walls */
#define MAX_JUMP_PLACES ((size_t)4000000)      /* pieces of floor, platform and climb */
#define MAX_JUMP_STEPS ((size_t)200000000)     /* of flights through trapezoids */
#define MAX_FOOTING ((size_t)200000)           /* past this many places none is shaded */
