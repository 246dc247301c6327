/* An operand that names a map: FILE, or FILE#SELECTOR for a part of it. */
#pragma once

#include <limits.h>

#include "load/file_filter.h"
#include "load/load.h"
#include "map/selection.h"
#include "map/selector/unmatched.h"

struct map_operand {
    const char *path;
    const struct selector *selector; /* NULL without one */
    enum source_origin origin;
    const struct map_format *format; /* that its name promises, and it must have; else NULL */
    const char *error;               /* why a folder search could not take it; else NULL */
};

typedef ARRAY(struct map_operand) map_operand_array;

/* What it takes to make sense of operands. */
struct operand_context {
    struct selector_sets sets;       /* for @NAME */
    struct file_filter filter;       /* for a folder */
    struct conversions *conversions; /* whose files a folder search takes; may be NULL */
    const char *own_files[3]; /* the rules and the baselines, which are for no filter; or NULL */
    struct file_cache *cache; /* of the run; may be NULL */
    const struct file_guard *guard; /* may be NULL */
};

/* The `#` that parts FILE#SELECTOR, or NULL. It is that of selector_split(), unless only
 * comparisons follow it and a file has the whole name. */
const char *operand_split(const char *text);

/* The operand without its selector. Gives NULL when memory runs out. */
const char *operand_path(struct arena *arena, const char *text);

/* The same without an arena. A path that is too long is cut short. */
void operand_copy_path(const char *text, char path[PATH_MAX]);

/* Is this value of --against a selector, and not a file or a shape? */
bool operand_is_selector(const char *text);

/* Is it written as a shape (numbers, a literal, JSON or WKT) and not as a file? */
bool operand_is_inline(const char *text);

/* Splits the operand, in the arena, and has the tracker watch its selector. */
bool operand_parse(struct arena *arena, const char *text, const struct operand_context *context,
                   struct unmatched *unmatched, struct map_operand *out, struct collide_error *err);

/* Makes the operand's selector the scope of each space of its map, and counts the map for the
 * tracker. Fails if the map lacks the format that it must have. */
bool operand_narrow(const struct map_operand *operand, struct unmatched *unmatched, struct map *map,
                    struct collide_error *err);

/* Loads the map as map_load() does, and narrows it. */
bool operand_load(const struct map_operand *operand, struct load_options how,
                  struct unmatched *unmatched, struct map *map, struct collide_error *err);

/* Is there no such file? */
bool operand_is_missing(const char *path);

/* After a file could not be read: adds a hint if it was not meant as one. Gives false. */
bool operand_explain(const char *path, struct collide_error *err);

/* Selects all of a map that is to stand for one shape, in the arena. Fails if its items lie in more
 * than one space. */
bool operand_select_all(const struct map *map, struct arena *arena, struct selection *out,
                        struct collide_error *err);
