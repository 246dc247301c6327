#include "check/baseline_key.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "check/message.h"
#include "format/document.h"
#include "format/number.h"

#define MOST_DIGITS 60 /* some releases of cJSON read no longer number */

const char *const baseline_form_keys[BASELINE_FORM_COUNT] = {"items", "ids"};

/* A key must read back as it was written, so a number that is not whole is written as the double
 * that a reader gets. */
const char *baseline_spell_id(struct arena *arena, const char *id, bool is_number)
{
    const char *digits = id + (*id == '-');
    if (*digits > '0' && !digits[strspn(digits, "0123456789")] && strlen(digits) <= MOST_DIGITS) {
        return arena_strdup(arena, id);
    }
    double value;
    const char *end = id;
    const char *number =
        number_scan(&end, &value) && isfinite(value) ? json_print_number(arena, value) : NULL;
    return number && (is_number || strcmp(number, id) == 0) ? number : quote_json(arena, id);
}

static void add_label(struct strbuf *buffer, const char *key, const char *text)
{
    if (*text) {
        STRBUF_ADD(buffer, "\"", key, "\": ", quote_json(buffer->arena, text), ", ");
    }
}

const char *baseline_spell_identity(struct arena *arena, const struct item_identity *identity)
{
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, "{");
    add_label(&buffer, "layer", identity->layer);
    add_label(&buffer, "class", identity->class_name);
    add_label(&buffer, "name", identity->name);
    STRBUF_ADD(&buffer, "\"kind\": \"", item_kind_names[identity->kind], "\"");
    if (identity->has_corner) {
        STRBUF_ADD(&buffer, ", \"at\": [", fixed_text(identity->corner.x).text, ", ",
                   fixed_text(identity->corner.y).text, "]");
    }
    STRBUF_ADD(&buffer, "}");
    return strbuf_text(&buffer);
}

/* Shorter first, which puts whole numbers in their order. */
static int compare_items(const void *left, const void *right)
{
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? COMPARE(strlen(a), strlen(b)) : strcmp(a, b);
}

/* The items are sorted, since to reorder them in an editor changes no finding. A note has a key of
 * its own, or it would forgive the error that the same rule may later find in the same item. */
const char *baseline_key_text(struct arena *arena, struct baseline_key key)
{
    if (arena->failed) {
        return "";
    }
    assert(key.items.items || key.items.count == 0);
    ARRAY_SORT(&key.items, compare_items);
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, "\"level\": ", key.level ? quote_json(arena, key.level) : "null", ", \"",
               baseline_form_keys[key.form], "\": [");
    for (size_t i = 0; i < key.items.count; i++) {
        STRBUF_ADD(&buffer, i ? ", " : "", key.items.items[i]);
    }
    STRBUF_ADD(&buffer, "]");
    if (key.part) {
        STRBUF_ADD(&buffer, ", \"part\": ", quote_json(arena, key.part));
    }
    STRBUF_ADD(&buffer, key.is_note ? ", \"note\": true" : "");
    return strbuf_text(&buffer);
}

const char *baseline_key_of(struct arena *arena, const struct finding *finding,
                            enum baseline_form form)
{
    bool by_identity = form == BASELINE_BY_IDENTITY;
    const char **items = ARENA_NEW(arena, const char *, finding->item_count);
    for (size_t i = 0; items && i < finding->item_count; i++) {
        const struct finding_item *item = &finding->items[i];
        if (by_identity && item->identity) {
            items[i] = baseline_spell_identity(arena, item->identity);
        } else {
            items[i] = baseline_spell_id(arena, item->id, item->id_is_number);
        }
    }
    struct baseline_key key = {
        .form = form,
        .level = finding->level,
        .part = by_identity ? finding->part : NULL,
        .items = {items, finding->item_count, finding->item_count},
        .is_note = finding->severity == SEVERITY_NOTE,
    };
    return baseline_key_text(arena, key);
}
