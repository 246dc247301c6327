/* Shows the engine's values as the text of properties. */
#include "base/text.h"
#include "load/godot/reader.h"

const char *value_as_string(const struct godot_file *file, const struct variant *value)
{
    switch (value->type) {
    case VARIANT_STRING:
    case VARIANT_INTERNAL:
        return value->text;
    case VARIANT_EXTERNAL: {
        const char *path = godot_external_path(file, value);
        return path ? path : value->text;
    }
    case VARIANT_CALL:
        if (value->count == 1 && !text_ends_with(value->text, "Array")) {
            return value_as_string(file, value->items);
        }
        return value->count ? NULL : value->text;
    default:
        return NULL;
    }
}

static void print_string(struct strbuf *json, const char *text)
{
    const cJSON node = {.type = cJSON_String, .valuestring = (char *)text};
    const char *quoted = json_print(json->arena, &node);
    json->arena->failed |= !quoted;
    STRBUF_ADD(json, quoted);
}

static void print_number(struct strbuf *json, double number)
{
    strbuf_printf(json, isfinite(number) ? "%.15g" : "\"%g\"", number);
}

/* JSON has only strings for keys. Another key is shown by its numbers, or else by its type. */
static void print_key(struct strbuf *json, const struct godot_file *file, const struct variant *key)
{
    struct strbuf text = {.arena = json->arena};
    if (value_as_string(file, key)) {
        STRBUF_ADD(&text, value_as_string(file, key));
    } else if (key->type <= VARIANT_NUMBER || key->type == VARIANT_NUMBERS) {
        value_print_json(&text, file, key);
    }
    print_string(json, strbuf_text(&text));
}

static void print_list(struct strbuf *json, const struct godot_file *file,
                       const struct variant *list)
{
    size_t step = list->type == VARIANT_INTEGERS ? 4 : 1;
    bool has_keys = list->type == VARIANT_DICTIONARY;
    STRBUF_ADD(json, has_keys ? "{" : "[");
    for (size_t i = 0; i < list->count; i += step) {
        STRBUF_ADD(json, i ? "," : "");
        if (list->type == VARIANT_NUMBERS) {
            print_number(json, list->numbers[i]);
        } else if (list->type == VARIANT_BYTES) {
            print_number(json, list->bytes[i]);
        } else if (list->type == VARIANT_INTEGERS) {
            print_number(json, (int32_t)little_endian_32(list->bytes + i));
        } else {
            if (has_keys) {
                print_key(json, file, &list->items[i++]);
                STRBUF_ADD(json, ":");
            }
            value_print_json(json, file, &list->items[i]);
        }
    }
    STRBUF_ADD(json, has_keys ? "}" : "]");
}

void value_print_json(struct strbuf *json, const struct godot_file *file,
                      const struct variant *value)
{
    if (value_as_string(file, value)) {
        print_string(json, value_as_string(file, value));
    } else if (value->type == VARIANT_NULL) {
        STRBUF_ADD(json, "null");
    } else if (value->type == VARIANT_BOOL) {
        STRBUF_ADD(json, value->number != 0 ? "true" : "false");
    } else if (value->type == VARIANT_NUMBER) {
        print_number(json, value->number);
    } else {
        print_list(json, file, value);
    }
}
