#include "report/items.h"

#include <string.h>

#include "base/escape.h"
#include "format/shape_write.h"
#include "geom/tessellate.h"
#include "map/describe.h"
#include "relate/distance.h"

void write_answer_json(FILE *out, const char *id, bool result, enum collide_relation relation,
                       const struct collide_measure *measure)
{
    struct json_writer json = json_begin_line(out);
    if (id) {
        json_put_raw(&json, "id", id);
    }
    json_put_raw(&json, "result", result ? "true" : "false");
    json_put_string(&json, "relation", relation_names[relation]);
    json_put_string(&json, "contact", contact_names[measure->contact]);
    json_put_raw(&json, "distance",
                 measure->has_distance ? fixed_text(measure->distance).text : NULL);
    json_put_point(&json, "point", measure->has_point ? &measure->point : NULL);
    json_put_point(&json, "push", measure->has_push ? &measure->push : NULL);
    json_end_line(&json);
}

void write_batch_error_json(FILE *out, const char *id, const char *message)
{
    struct json_writer json = json_begin_line(out);
    json_put_raw(&json, "id", id);
    json_put_string(&json, "error", message);
    json_end_line(&json);
}

static const char *id_of(const struct item *item, struct arena *scratch)
{
    const char *id = item_id(item, scratch);
    return id ? id : "";
}

static const char *file_of(const struct item *item)
{
    return item->attributes->layer->level->file;
}

/* " key=value", in quotes if the value would not read as one word. */
static void write_field(FILE *out, const char *key, const char *value)
{
    if (value && *value) {
        const char *quote = strpbrk(value, " =") ? "\"" : "";
        fprintf(out, " %s=%s", key, quote);
        escape_plain(out, value);
        fputs(quote, out);
    }
}

static void write_description(FILE *out, const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    fputs(item_kind_names[attributes->kind], out);
    write_field(out, "id", id_of(item, scratch));
    write_field(out, "name", attributes->name);
    write_field(out, "class", attributes->class_name);
    write_field(out, "layer", attributes->layer->name);
    write_field(out, "level", attributes->layer->level->name);
}

void write_item_label(FILE *out, const struct item *item, struct arena *scratch)
{
    escape_leading_path(out, file_of(item));
    fprintf(out, ":%u: ", (unsigned)item->line);
    write_description(out, item, scratch);
}

void write_item_text(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    const struct item *item = listed->item;
    write_item_label(out, item, scratch);
    fputs(" bbox=", out);
    json_put_box(&(struct json_writer){.out = out}, NULL, item->shape->box);
    if (listed->is_ranked) {
        write_field(out, "distance", fixed_text(listed->distance).text);
    }
    putc('\n', out);
}

void put_item_members(struct json_writer *json, const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    json_put_string(json, "file", file_of(item));
    json_put_count(json, "line", item->line);
    json_put_value(json, "id", id_of(item, scratch), !item_id_is_number(item));
    json_put_string(json, "name", attributes->name);
    json_put_string(json, "class", attributes->class_name);
    json_put_string(json, "layer", attributes->layer->name);
    json_put_string(json, "level", attributes->layer->level->name);
    json_put_string(json, "kind", item_kind_names[attributes->kind]);
    json_put_string(json, "tileset", attributes->tileset);
    if (attributes->tileset) {
        json_put_count(json, "tile", attributes->tile_number);
    } else {
        json_put_raw(json, "tile", NULL);
    }
    json_put_box(json, "bbox", item->shape->box);
}

void begin_properties_json(struct json_writer *json, const char *key, struct properties properties)
{
    json_begin_object(json, key);
    for (size_t i = 0; i < properties.count; i++) {
        json_put_key(json, properties.list[i].name);
        json_put_value(json, NULL, properties.list[i].text, properties.list[i].is_string);
    }
}

void put_item_with_properties(struct json_writer *json, const struct item *item,
                              struct arena *scratch)
{
    put_item_members(json, item, scratch);
    begin_properties_json(json, "properties", item->attributes->properties);
    json_end(json, 1);
}

void write_item_json(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    const struct item *item = listed->item;
    struct json_writer json = json_begin_line(out);
    put_item_with_properties(&json, item, scratch);
    write_shape_json(&json, "shape", item->shape);
    if (listed->is_measured) {
        json_put_fixed(&json, "distance", listed->distance);
    } else if (listed->is_queried) {
        json_put_raw(&json, "distance", NULL);
    }
    json_end_line(&json);
}

void write_item_wkt(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    const struct item *item = listed->item;
    const struct collide_shape *shape = shape_tessellated(scratch, item->shape);
    if (shape) {
        write_shape_wkt(out, shape);
        putc('\n', out);
    }
}

void write_item_feature(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    const struct item *item = listed->item;
    const struct attributes *attributes = item->attributes;
    const char *const keys[] = {"name", "class", "layer", "level"};
    const char *const values[] = {attributes->name, attributes->class_name, attributes->layer->name,
                                  attributes->layer->level->name};
    const struct collide_shape *shape = shape_tessellated(scratch, item->shape);
    if (!shape) {
        return;
    }
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "type", "Feature");
    json_put_value(&json, "id", id_of(item, scratch), !item_id_is_number(item));
    begin_properties_json(&json, "properties", attributes->properties);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (values[i] && *values[i] && !properties_find(attributes->properties, keys[i])) {
            json_put_string(&json, keys[i], values[i]);
        }
    }
    json_end(&json, 1);
    write_shape_geojson(&json, "geometry", shape);
    if (listed->is_measured) {
        json_put_fixed(&json, "distance", listed->distance);
    }
    json_end(&json, 1);
}

void write_item_geojson(FILE *out, const struct listed_item *listed, struct arena *scratch)
{
    write_item_feature(out, listed, scratch);
    putc('\n', out);
}

void write_pair_text(FILE *out, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch)
{
    struct collide_measure contact = shape_contact(a->shape, b->shape, question, scratch);
    bool by_contact = question->relation == COLLIDE_HITS && contact.has_point && !question->margin;
    write_item_label(out, a, scratch);
    fprintf(out, " %s ",
            by_contact ? contact_names[contact.contact]
                       : relation_verbs[question->relation].present);
    write_description(out, b, scratch);
    if (strcmp(file_of(a), file_of(b)) != 0) {
        write_field(out, "file", file_of(b));
    }
    if (contact.has_point) {
        fprintf(out, " at %s,%s", fixed_text(contact.point.x).text,
                fixed_text(contact.point.y).text);
    }
    putc('\n', out);
}

void write_pair_json(FILE *out, const char *file, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch)
{
    struct collide_measure contact = shape_contact(a->shape, b->shape, question, scratch);
    struct json_writer json = json_begin_line(out);
    json_put_string(&json, "file", file);
    json_begin_object(&json, "a");
    put_item_members(&json, a, scratch);
    json_end(&json, 1);
    json_begin_object(&json, "b");
    put_item_members(&json, b, scratch);
    json_end(&json, 1);
    json_put_string(&json, "contact", contact_names[contact.contact]);
    json_put_point(&json, "point", contact.has_point ? &contact.point : NULL);
    json_end_line(&json);
}
