/* Operands and selectors of the command line. */
#pragma once

#include "load/load.h"
#include "map/unmatched.h"
#include "options.h"

/* Is it spelt as a shape (numbers, a literal, JSON or WKT) and not as a file? */
bool operand_is_inline(const char *text);

/* Reads any spelling of a SHAPE into the options' arena, and prints its warnings. `position`, from
 * 1, is for messages. Bare numbers are read as `bare`, and refused when that is SHAPE_GROUP. */
const struct collide_shape *operand_shape(struct options *options, const char *text,
                                          size_t position, enum shape_type bare,
                                          struct collide_error *err);

/* After a file could not be read: adds a hint if it was not meant as one. Gives false. */
bool operand_explain(const char *path, struct collide_error *err);

/* A MAP operand: FILE or FILE#SELECTOR. */
struct map_operand {
    const char *path;
    const struct selector *selector; /* NULL without one */
};

/* Parts the operand, in the options' arena, and has the census (or NULL) watch its selector. */
bool operand_map(struct options *options, const char *text, struct unmatched *unmatched,
                 struct map_operand *out, struct collide_error *err);

/* Drops the items that an operand's own selector (or NULL) does not match, and counts the map. */
bool operand_narrow(const struct selector *own, struct unmatched *unmatched, struct map *map,
                    struct collide_error *err);

/* Loads the map and narrows it. Prints nothing, so any thread may call it; see operand_warnings().
 */
bool operand_load(const struct map_operand *operand, const struct load_options *how,
                  struct unmatched *unmatched, struct map *map, struct collide_error *err);

void operand_warnings(const struct map *map);

/* Loads FILE or FILE#SELECTOR, which must select from one space, and prints its warnings. Gives
 * that space, in the options' arena. `hint` is as in struct load_options. */
const struct space *operand_space(struct options *options, const char *text,
                                  const enum shape_type *hint, struct collide_error *err);

/* Joins the values of --select or --against, and has the census watch them. Gives NULL in *out
 * when there are none. */
bool operand_selectors(struct options *options, const string_array *texts,
                       struct unmatched *unmatched, const struct selector **out,
                       struct collide_error *err);

/* Prints each selector that matched nothing. Gives false for any, unless --allow-unmatched. */
bool operand_all_matched(const struct options *options, const struct unmatched *unmatched);
