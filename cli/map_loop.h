/* What list, query and pairs share: going through MAP operands, and the status of a search. */
#pragma once

#include "command.h"
#include "map/selection.h"
#include "operand.h"

struct survey {
    struct options *options;
    FILE *out;
    bool counting; /* results are counted, and not written */
    struct unmatched *unmatched;
    const struct selector *select; /* NULL without --select */
    size_t found;
    bool failed;
    struct arena scratch;
};

/* Looks at one map. On failure the others are still done. */
typedef bool survey_visitor(struct survey *survey, const struct map_operand *operand,
                            const void *context, struct collide_error *err);

/* Prints the error, sets `failed` and gives false. */
bool survey_fail(struct survey *survey, const struct collide_error *err);

/* Any error goes to survey_fail(), here and in the next. Always follow it with survey_end(). */
bool survey_begin(struct survey *survey, struct options *options, struct output *out);

/* Visits the operands from `first` on. */
void survey_maps(struct survey *survey, size_t first, survey_visitor *visit, const void *context);

/* Loads the operand's map, and prints its warnings. */
bool survey_load(struct survey *survey, const struct map_operand *operand, struct map *map,
                 struct collide_error *err);

/* Writes the item in the format that the options ask for. */
void write_item(const struct options *options, FILE *out, const struct item *item,
                struct arena *scratch);

/* Counts or writes the selected items of the map, or with a shape those to which it has the
 * options' relation. */
bool survey_items(struct survey *survey, const struct map *map, const struct collide_shape *shape,
                  struct collide_error *err);

/* Complains of unmatched selectors, prints the count, frees the survey and gives the status. */
enum status survey_end(struct survey *survey);

#define SURVEY_OPTIONS                                                                           \
    (OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_ALLOW_UNMATCHED) | OPTION_BIT(OPTION_COUNT) | \
     OPTION_BIT(OPTION_JSON))
#define ITEM_FORMATS                                                              \
    (FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_WKT) | \
     FORMAT_BIT(FORMAT_GEOJSON))
#define SURVEY_DETAILS                                                                   \
    "A MAP is a Tiled map or world, an LDtk project, GeoJSON, or a scene of shapes in\n" \
    "JSON or WKT; MAP#SELECTOR takes a part of it.\n"                                    \
    "Exit status: 0 when some were found, 1 when none were, 2 for any error.\n"
