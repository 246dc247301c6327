/* Reads a whole table as a scene. */
#include "load/csv/table.h"
#include "load/scene/scene.h"

static bool read_row(const void *table, struct record_reader *reader, const struct line *row,
                     struct item *out, struct collide_error *err)
{
    return csv_row_item(table, reader, row, out, err);
}

bool csv_read(struct map *map, struct source *source, const struct csv_table *table,
              const struct load_options *options, struct collide_error *err)
{
    if (table->warning) {
        const char *warning = arena_strdup(&map->arena, table->warning);
        if (!warning || !ARRAY_PUSH_IN(&map->arena, &map->warnings, warning)) {
            return error_memory(err);
        }
    }
    map->y_up = table->is_in_degrees;
    return scene_read_rows(map, source, options, read_row, table, err);
}
