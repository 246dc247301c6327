#include "check/init/terms.h"

#include <string.h>

#include "base/text.h"
#include "map/selector.h"

enum {
    MOST_SPELLED_OUT = 6
};

void term_list_add(struct term_list *list, struct arena *arena, const char *key, const char *value)
{
    void **slot = hash_table_slot(&list->by_key, arena, key, strlen(key));
    if (slot && !*slot) {
        struct term_draft *fresh =
            arena_copy(arena, &(struct term_draft){.key = key}, sizeof *fresh);
        if (fresh && ARRAY_PUSH_IN(arena, &list->terms, fresh)) {
            *slot = fresh;
        }
    }
    struct term_draft *term = slot ? *slot : NULL;
    if (term && hash_table_add(&term->known, arena, value, strlen(value))) {
        (void)ARRAY_PUSH_IN(arena, &term->values, value);
    }
}

bool term_draft_has(const struct term_draft *term, const char *value)
{
    return hash_table_has(&term->known, value, strlen(value));
}

static const char *with_any_digits(const char *glob, struct arena *arena)
{
    struct strbuf widened = {.arena = arena};
    for (; *glob; glob++) {
        const char same[] = {*glob, '\0'};
        STRBUF_ADD(&widened, is_digit(*glob) ? "[0-9]" : same);
    }
    return strbuf_text(&widened);
}

void term_draft_write(const struct term_draft *term, const char *operator_text, bool any_number,
                      struct strbuf *out)
{
    struct hash_table written = {0};
    STRBUF_ADD(out, term->key, operator_text);
    for (size_t i = 0; i < term->values.count; i++) {
        const char *glob = selector_quote(out->arena, term->values.items[i]);
        if (glob && any_number && term->values.count > MOST_SPELLED_OUT) {
            glob = with_any_digits(glob, out->arena);
        }
        if (glob && hash_table_add(&written, out->arena, glob, strlen(glob))) {
            STRBUF_ADD(out, i > 0 ? "|" : "", glob);
        }
    }
}
