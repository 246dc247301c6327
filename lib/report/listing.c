#include "report/listing.h"

#include "base/memory_stream.h"
#include "format/csv.h"
#include "format/shape_write.h"
#include "load/csv/header.h"

void write_listing_header(FILE *out, bool with_distance)
{
    csv_write_fields(out, csv_listing_columns, with_distance ? LISTING_COUNT : LISTING_DISTANCE);
    putc('\n', out);
}

static void put_properties(struct json_writer *json, const struct item *item)
{
    begin_properties_json(json, NULL, item->attributes->properties);
    json_end(json, 1);
}

static void put_shape(struct json_writer *json, const struct item *item)
{
    write_shape_json(json, NULL, item->shape);
}

static void write_json_field(FILE *out, void (*put)(struct json_writer *, const struct item *),
                             const struct item *item, struct arena *scratch)
{
    struct memory_stream memory;
    if (memory_stream_open(&memory)) {
        put(&(struct json_writer){.out = memory.stream}, item);
    }
    char *text = memory_stream_close(&memory);
    scratch->failed |= !text;
    csv_write_field(out, text);
    free(text);
}

/* Other programs know WKT, but it has no curves. */
static void write_shape_field(FILE *out, const struct item *item, struct arena *scratch)
{
    if (item->shape->has_round || item->shape->type == SHAPE_ELLIPSE) {
        write_json_field(out, put_shape, item, scratch);
        return;
    }
    putc('"', out);
    write_shape_wkt(out, item->shape);
    putc('"', out);
}

void write_listing_fields(FILE *out, const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    const struct level *level = attributes->layer->level;
    const char *const labels[] = {
        [LISTING_FILE] = level->file,
        [LISTING_LINE] = arena_printf(scratch, "%u", (unsigned)item->line),
        [LISTING_ID] = item_id(item, scratch),
        [LISTING_NAME] = attributes->name,
        [LISTING_CLASS] = attributes->class_name,
        [LISTING_LAYER] = attributes->layer->name,
        [LISTING_LEVEL] = level->name,
        [LISTING_KIND] = item_kind_names[attributes->kind],
        [LISTING_TILESET] = attributes->tileset,
        [LISTING_TILE] = attributes->tileset
                             ? arena_printf(scratch, "%u", (unsigned)attributes->tile_number)
                             : NULL,
    };
    csv_write_fields(out, labels, COUNT_OF(labels));
    putc(',', out);
    if (attributes->properties.count) {
        write_json_field(out, put_properties, item, scratch);
    }
    putc(',', out);
    write_shape_field(out, item, scratch);
}

void write_item_csv(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    write_listing_fields(out, listed->item, scratch);
    if (listed->is_queried) {
        putc(',', out);
        fputs(listed->is_measured ? fixed_text(listed->distance).text : "", out);
    }
    putc('\n', out);
}
