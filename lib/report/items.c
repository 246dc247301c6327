#include "report/items.h"

#include <string.h>

#include "base/escape.h"
#include "format/shape_write.h"
#include "relate/distance.h"

static void write_optional_vec(FILE *out, const char *key, bool present, vec2 p)
{
    fprintf(out, ",\"%s\":%s", key, present ? "" : "null");
    if (present) {
        write_vec_json(out, p);
    }
}

void write_answer_members(FILE *out, bool result, enum collide_relation relation,
                          const struct collide_measure *measure)
{
    fprintf(out, "\"result\":%s,\"relation\":\"%s\",\"contact\":\"%s\",\"distance\":%s",
            result ? "true" : "false", relation_names[relation], contact_names[measure->contact],
            measure->has_distance ? fixed_text(measure->distance).text : "null");
    write_optional_vec(out, "point", measure->has_point, measure->point);
    write_optional_vec(out, "push", measure->has_push, measure->push);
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

static void write_place(FILE *out, const struct item *item)
{
    const char *file = file_of(item);
    fputs(strncmp(file + strspn(file, " "), "::", 2) ? "" : "./", out); /* no workflow command */
    escape_plain(out, file);
    fprintf(out, ":%u", (unsigned)item->line);
}

/* " key=value", in quotes if the value would not read as one word. */
static void write_label(FILE *out, const char *key, const char *value)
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
    write_label(out, "id", id_of(item, scratch));
    write_label(out, "name", attributes->name);
    write_label(out, "class", attributes->class_name);
    write_label(out, "layer", attributes->layer->name);
    write_label(out, "level", attributes->layer->level->name);
}

void write_item_text(FILE *out, const struct item *item, struct arena *scratch)
{
    write_place(out, item);
    fputs(": ", out);
    write_description(out, item, scratch);
    fputs(" bbox=", out);
    write_box_json(out, item->shape->box);
    putc('\n', out);
}

static void write_id_json(FILE *out, const struct item *item, struct arena *scratch)
{
    fputs(",\"id\":", out);
    if (item_id_is_number(item)) {
        fputs(id_of(item, scratch), out);
    } else {
        escape_json(out, id_of(item, scratch));
    }
}

static void write_member(FILE *out, const char *before, const char *key, const char *value)
{
    fprintf(out, "%s\"%s\":", before, key);
    escape_json(out, value);
}

/* Leaves the object open. */
static void write_record_head(FILE *out, const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    write_member(out, "{", "file", file_of(item));
    fprintf(out, ",\"line\":%u", (unsigned)item->line);
    write_id_json(out, item, scratch);
    write_member(out, ",", "name", attributes->name);
    write_member(out, ",", "class", attributes->class_name);
    write_member(out, ",", "layer", attributes->layer->name);
    write_member(out, ",", "level", attributes->layer->level->name);
    write_member(out, ",", "kind", item_kind_names[attributes->kind]);
    fputs(",\"bbox\":", out);
    write_box_json(out, item->shape->box);
}

/* Leaves the object open. */
static void write_properties(FILE *out, struct properties properties)
{
    fputs(",\"properties\":{", out);
    for (size_t i = 0; i < properties.count; i++) {
        fputs(i ? "," : "", out);
        escape_json(out, properties.list[i].name);
        putc(':', out);
        if (properties.list[i].is_string) {
            escape_json(out, properties.list[i].text);
        } else {
            fputs(properties.list[i].text, out);
        }
    }
}

void write_item_json(FILE *out, const struct item *item, struct arena *scratch)
{
    write_record_head(out, item, scratch);
    write_properties(out, item->attributes->properties);
    fputs("},\"shape\":", out);
    write_shape_json(out, item->shape);
    fputs("}\n", out);
}

void write_item_wkt(FILE *out, const struct item *item, struct arena *scratch)
{
    write_shape_wkt(out, item->shape, scratch);
    putc('\n', out);
}

void write_item_geojson(FILE *out, const struct item *item, struct arena *scratch)
{
    const struct attributes *attributes = item->attributes;
    const char *const keys[] = {"name", "class", "layer", "level"};
    const char *const values[] = {attributes->name, attributes->class_name, attributes->layer->name,
                                  attributes->layer->level->name};
    fputs("{\"type\":\"Feature\"", out);
    write_id_json(out, item, scratch);
    write_properties(out, attributes->properties);
    const char *before = attributes->properties.count ? "," : "";
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (values[i] && *values[i] && !properties_find(attributes->properties, keys[i])) {
            write_member(out, before, keys[i], values[i]);
            before = ",";
        }
    }
    fputs("},\"geometry\":", out);
    write_shape_geojson(out, item->shape, scratch);
    fputs("}\n", out);
}

void write_pair_text(FILE *out, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch)
{
    static const char *const verbs[RELATION_COUNT] = {"hits", "overlaps", "touches", "contains",
                                                      "is inside"};
    struct collide_measure contact = shape_contact(a->shape, b->shape, question, scratch);
    bool by_contact = question->relation == COLLIDE_HITS && contact.has_point && !question->margin;
    write_place(out, a);
    fputs(": ", out);
    write_description(out, a, scratch);
    fprintf(out, " %s ", by_contact ? contact_names[contact.contact] : verbs[question->relation]);
    write_description(out, b, scratch);
    if (strcmp(file_of(a), file_of(b)) != 0) {
        write_label(out, "file", file_of(b));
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
    write_member(out, "{", "file", file);
    fputs(",\"a\":", out);
    write_record_head(out, a, scratch);
    fputs("},\"b\":", out);
    write_record_head(out, b, scratch);
    write_member(out, "},", "contact", contact_names[contact.contact]);
    write_optional_vec(out, "point", contact.has_point, contact.point);
    fputs("}\n", out);
}
