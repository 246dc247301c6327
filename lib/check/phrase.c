#include "check/phrase.h"

#include <string.h>

#include "base/text.h"
#include "format/document.h"

enum {
    CLAUSES_SHOWN = 8
};

void describe_selector_to(struct strbuf *buffer, const struct selector *selector)
{
    size_t count = selector->clauses.count;
    for (size_t i = 0; i < count && i <= CLAUSES_SHOWN; i++) {
        const char *text = i < CLAUSES_SHOWN ? selector->clauses.items[i].text : "others";
        STRBUF_ADD(buffer, i ? " or " : "", text);
    }
    if (selector->bounds) {
        STRBUF_ADD(buffer, count ? " or " : "", "@bounds");
    }
}

void describe_against_to(struct strbuf *buffer, const struct rule *rule)
{
    size_t before = buffer->text.count;
    describe_selector_to(buffer, rule->against);
    for (size_t i = 0; i < rule->outsiders.count; i++) {
        STRBUF_ADD(buffer, buffer->text.count > before ? " or " : "",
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
