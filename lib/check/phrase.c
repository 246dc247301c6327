#include "check/phrase.h"

#include <string.h>

#include "base/text.h"
#include "format/document.h"

enum {
    USUAL_LENGTH = 128,
    CLAUSES_SHOWN = 8
};

void phrase_add(struct phrase *phrase, const char *const *pieces)
{
    char_array *text = &phrase->text;
    for (; *pieces; pieces++) {
        size_t length = strlen(*pieces);
        size_t room = text->capacity ? length + 1 : length + USUAL_LENGTH;
        if (!ARRAY_ROOM_IN(phrase->arena, text, room)) {
            return;
        }
        memcpy(text->items + text->count, *pieces, length + 1);
        text->count += length;
    }
}

void phrase_add_selector(struct phrase *phrase, const struct selector *selector)
{
    size_t count = selector->clauses.count;
    for (size_t i = 0; i < count && i <= CLAUSES_SHOWN; i++) {
        const char *text = i < CLAUSES_SHOWN ? selector->clauses.items[i].text : "others";
        PHRASE_ADD(phrase, i ? " or " : "", text);
    }
    if (selector->bounds) {
        PHRASE_ADD(phrase, count ? " or " : "", "@bounds");
    }
}

void phrase_add_against(struct phrase *phrase, const struct rule *rule)
{
    size_t before = phrase->text.count;
    phrase_add_selector(phrase, rule->against);
    for (size_t i = 0; i < rule->outsiders.count; i++) {
        PHRASE_ADD(phrase, phrase->text.count > before ? " or " : "",
                   rule->outsiders.items[i].text);
    }
}

const char *quote_json(struct arena *arena, const char *text)
{
    /* A bad byte and the U+FFFD that it becomes may be spelt differently, so mend it first. */
    char *mended = arena_alloc(arena, 3 * strlen(text) + 1);
    if (!mended) {
        return "";
    }
    char *end = mended;
    while (*text) {
        uint32_t code;
        size_t length = utf8_next(text, &code);
        size_t size = code == UTF8_INVALID ? 3 : length;
        memcpy(end, code == UTF8_INVALID ? "\xef\xbf\xbd" : text, size);
        end += size;
        text += length;
    }
    *end = '\0';
    const cJSON node = {.type = cJSON_String, .valuestring = mended};
    const char *quoted = json_print(arena, &node);
    arena->failed = arena->failed || !quoted;
    return quoted ? quoted : "";
}
