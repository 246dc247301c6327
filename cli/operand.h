/* Reads the operands and selectors of the command line, and prints their warnings. What these give
 * lives as long as the options. */
#pragma once

#include "format/shape_read.h"
#include "load/operand.h"
#include "map/against.h"
#include "options.h"

struct shape_operand {
    const struct collide_shape *shape;
    bool is_geojson; /* of one that is written out */
    int32_t srid;    /* that it states, or 0 */
};

/* Reads a SHAPE in any syntax. `position`, from 1, is for messages. Bare numbers are read as
 * `bare`, and refused when that is SHAPE_GROUP. Its shape is NULL on failure. */
struct shape_operand operand_shape(struct options *options, const char *text, size_t position,
                                   enum shape_type bare, struct collide_error *err);

/* Reads a SHAPE for which operand_is_inline() holds, as operand_shape() does. */
struct shape_operand operand_inline_shape(struct options *options, const char *text,
                                          size_t position, enum shape_type bare,
                                          struct collide_error *err);

/* Puts UNREAD_WARNING in `out` if the reader's last shapes call for it, and gives whether they do.
 */
bool operand_unread_warning(const struct shape_reader *reader, const char *file, size_t line,
                            struct collide_error *out);

/* Loads a MAP into *out, and keeps it until the options are freed. */
bool operand_keep_map(struct options *options, const struct map_operand *operand,
                      struct load_options how, struct unmatched *unmatched, struct map **out,
                      struct collide_error *err);

/* Joins the values of --select or --against, and has the tracker watch them. Gives NULL in *out
 * when there are none. */
bool operand_selectors(struct options *options, const string_array *texts,
                       struct unmatched *unmatched, const struct selector **out,
                       struct collide_error *err);

/* Loads out->text, a value of --against that is no selector, and joins its SRID with that of the
 * options. It gives the indexed items of a file, or with `as_shape` one shape, which may be written
 * out. */
bool operand_external(struct options *options, bool as_shape, struct external *out,
                      struct collide_error *err);

/* Loads the values of --against that are no selectors, and gives the others. `as_shape` is as for
 * operand_external(). */
bool operand_externals(struct options *options, bool as_shape, struct against *against,
                       string_array *selectors, struct collide_error *err);

/* Reads all of --against for a search of pairs. */
bool operand_against(struct options *options, struct unmatched *unmatched, struct against *out,
                     struct collide_error *err);

/* Prints each selector that matched nothing. Gives false for any, unless --allow-unmatched. */
bool print_unmatched(const struct options *options, const struct unmatched *unmatched);

/* Is the file of --output there already, and might it be a map? A world that fails early never
 * opens its later maps, so a run with errors cannot be sure that it has met all of its inputs. */
bool output_may_be_map(const struct options *options);
