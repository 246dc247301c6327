#include "report/join.h"

#include <string.h>
#include <strings.h>

#include "format/csv.h"
#include "format/shape_write.h"
#include "report/listing.h"

static const char *const added_columns[] = {"item_id", "item_name", "item_class", "item_layer",
                                            "distance"};

static bool is_taken(string_array names, const char *name)
{
    for (size_t i = 0; i < names.count; i++) {
        if (strcasecmp(names.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_column(string_array *names, const char *wanted, struct arena *scratch)
{
    const char *name = wanted;
    for (size_t number = 2; name && is_taken(*names, name); number++) {
        name = arena_printf(scratch, "%s_%zu", wanted, number);
    }
    return name && ARRAY_PUSH_IN(scratch, names, name);
}

void write_join_header(FILE *out, struct names columns, key_array keep, struct arena *scratch)
{
    string_array names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < columns.count; i++) {
        ok = ARRAY_PUSH_IN(scratch, &names, columns.list[i]);
    }
    for (size_t i = 0; ok && i < COUNT_OF(added_columns); i++) {
        ok = add_column(&names, added_columns[i], scratch);
    }
    for (size_t i = 0; ok && i < keep.count; i++) {
        ok = add_column(&names, keep.items[i].text, scratch);
    }
    if (ok) {
        csv_write_fields(out, names.items, names.count);
        putc('\n', out);
    }
}

/* The item's values for the key, with commas between them. NULL if it has none. */
static const char *kept_text(const struct selector_key *key, const struct item *item,
                             struct arena *scratch)
{
    named_values values = selector_key_values(key, item, scratch);
    size_t size = 0;
    for (size_t i = 0; i < values.count; i++) {
        size += strlen(values.items[i].text) + 1;
    }
    char *text = size ? arena_alloc(scratch, size) : NULL;
    char *end = text;
    for (size_t i = 0; text && i < values.count; i++) {
        end = stpcpy(end, values.items[i].text);
        *end++ = i + 1 < values.count ? ',' : '\0';
    }
    return text;
}

static void write_added_fields(FILE *out, const struct join_match *match, key_array keep,
                               struct arena *scratch)
{
    struct item item = space_item_unshaped(match->space, match->ref);
    const struct attributes *attributes = item.attributes;
    struct fixed_text distance = fixed_text(match->distance);
    const char *const fields[COUNT_OF(added_columns)] = {item_id(&item, scratch), attributes->name,
                                                         attributes->class_name,
                                                         attributes->layer->name, distance.text};
    putc_unlocked(',', out);
    csv_write_fields(out, fields, COUNT_OF(fields));
    for (size_t i = 0; i < keep.count; i++) {
        putc_unlocked(',', out);
        csv_write_field(out, kept_text(&keep.items[i], &item, scratch));
    }
}

static void write_own_fields(FILE *out, const struct join_row *row, struct arena *scratch)
{
    if (row->fields.count) {
        csv_write_fields(out, row->fields.list, row->fields.count);
    } else {
        write_listing_fields(out, &row->item, scratch);
    }
}

void write_join_csv(FILE *out, const struct join_row *row, match_array matches, key_array keep,
                    struct arena *scratch)
{
    if (matches.count == 0) {
        write_own_fields(out, row, scratch);
        for (size_t i = 0; i < COUNT_OF(added_columns) + keep.count; i++) {
            putc_unlocked(',', out);
        }
        putc_unlocked('\n', out);
    }
    for (size_t i = 0; i < matches.count; i++) {
        struct arena_mark mark = arena_mark(scratch);
        write_own_fields(out, row, scratch);
        write_added_fields(out, &matches.items[i], keep, scratch);
        putc_unlocked('\n', out);
        arena_rewind(scratch, mark);
    }
}

/* Leaves the object open. */
static void begin_item(struct json_writer *json, const char *key, const struct item *item,
                       struct arena *scratch)
{
    json_begin_object(json, key);
    put_item_with_properties(json, item, scratch);
}

/* `match` is NULL for a row without any. */
static void write_match(FILE *out, const struct item *row, const struct join_match *match,
                        key_array keep, struct arena *scratch)
{
    struct item item;
    if (match && !space_item(match->space, match->ref, scratch, &item)) {
        return;
    }
    struct json_writer json = json_begin_line(out);
    begin_item(&json, "row", row, scratch);
    write_shape_json(&json, "shape", row->shape);
    json_end(&json, 1);
    if (match) {
        begin_item(&json, "item", &item, scratch);
        json_end(&json, 1);
    } else {
        json_put_raw(&json, "item", NULL);
    }
    json_put_raw(&json, "distance", match ? fixed_text(match->distance).text : NULL);
    if (keep.count) {
        json_begin_object(&json, "keep");
    }
    for (size_t i = 0; i < keep.count; i++) {
        json_put_key(&json, keep.items[i].text);
        json_put_string(&json, NULL, match ? kept_text(&keep.items[i], &item, scratch) : NULL);
    }
    json_end_line(&json);
}

void write_join_json(FILE *out, const struct item *row, match_array matches, key_array keep,
                     struct arena *scratch)
{
    if (matches.count == 0) {
        write_match(out, row, NULL, keep, scratch);
    }
    for (size_t i = 0; i < matches.count; i++) {
        struct arena_mark mark = arena_mark(scratch);
        write_match(out, row, &matches.items[i], keep, scratch);
        arena_rewind(scratch, mark);
    }
}
