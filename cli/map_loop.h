/* What the commands that search maps share: going through MAP operands, and the exit status. */
#pragma once

#include "command.h"
#include "map/selection.h"
#include "operand.h"
#include "report/items.h"

struct map_loop {
    struct options *options;
    FILE *out;
    bool counting; /* results are counted, and not written */
    struct unmatched *unmatched;
    const struct selector *select; /* NULL without --select */
    size_t found, maps_done;
    bool failed;
    enum {
        LISTS_NOTHING,
        LISTS_ITEMS,
        LISTS_QUERIED
    } lists;          /* by write_record() */
    bool has_head;    /* what the format puts before all records is written */
    bool has_feature; /* a feature collection has its first */
    struct arena scratch;
};

/* Looks at one map. On failure the others are still done. */
typedef bool map_visitor(struct map_loop *loop, const struct map_operand *operand, void *context,
                         struct collide_error *err);

/* Prints the error, sets `failed` and gives false. */
bool map_loop_fail(struct map_loop *loop, const struct collide_error *err);

/* Any error goes to map_loop_fail(), here and in the next. Always follow it with map_loop_end(). */
bool map_loop_begin(struct map_loop *loop, struct options *options, struct output *out);

/* Visits the operands from `first` on. */
void map_loop_run(struct map_loop *loop, size_t first, map_visitor *visit, void *context);

/* Gives the maps of one operand: itself, or those that a search of its folder finds. */
map_operand_array map_loop_expand(struct map_loop *loop, const char *text);

/* Visits the maps of one operand. */
void map_loop_visit(struct map_loop *loop, const char *text, map_visitor *visit, void *context);

/* Prints why levels of the map could not be read, which fails the command in the end. */
void map_loop_note_errors(struct map_loop *loop, const struct map *map);

/* Prints the warnings of a map that has just been read, and then those errors. */
void map_loop_note_loaded(struct map_loop *loop, const struct map *map);

/* Loads the operand's map, and calls map_loop_note_loaded(). */
bool map_loop_load(struct map_loop *loop, const struct map_operand *operand, struct map *map,
                   struct collide_error *err);

/* Writes what the format puts before all records, unless that is done. Threads may write records
 * once it is, but for those of a feature collection, which need to know which is first. */
void map_loop_write_head(struct map_loop *loop);

/* Writes what must come before the next record. */
void map_loop_begin_record(struct map_loop *loop, FILE *out);

/* Writes the item in the format that the options ask for. */
void write_record(const struct options *options, FILE *out, const struct listed_item *listed,
                  struct arena *scratch);

/* Prints unmatched selectors, prints the count, frees the loop and gives the status. */
enum status map_loop_end(struct map_loop *loop);

#define MAP_LOOP_OPTIONS                                                                         \
    (OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_ALLOW_UNMATCHED) | OPTION_BIT(OPTION_COUNT) | \
     OPTION_BIT(OPTION_JSON) | OPTIONS_OF_FOLDERS)
#define ITEM_FORMATS                                                              \
    (FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_WKT) | \
     FORMAT_BIT(FORMAT_GEOJSON) | FORMAT_BIT(FORMAT_FEATURECOLLECTION) | FORMAT_BIT(FORMAT_CSV))
#define MAP_LOOP_STATUSES \
    "Exit status: 0 when some were found, 1 when none were, 2 for any error.\n"
