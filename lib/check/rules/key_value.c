#include "check/rules/key_value.h"

#include <string.h>

#include "base/decimal.h"
#include "base/text.h"
#include "check/message.h"

enum {
    VALUE_BYTES_SHOWN = 80
};

const char *describe_value_key(const struct selector_key *key, struct named_value value,
                               struct arena *arena)
{
    if (!selector_key_has_path(key)) {
        return key->text;
    }
    struct strbuf buffer = {.arena = arena};
    strbuf_printf(&buffer, "%.*s.%s", (int)strcspn(key->text, "."), key->text, value.name);
    return strbuf_text(&buffer);
}

const char *describe_value(const char *text, struct arena *arena)
{
    size_t shown = (size_t)text_excerpt(text, VALUE_BYTES_SHOWN);
    struct decimal number;
    bool is_number = decimal_parse(text, text + shown, &number) && !text[shown] &&
                     !is_space(text[0]) && !is_space(text[shown - 1]);
    if (is_number || text_find(text, selector_truth_names, COUNT_OF(selector_truth_names)) >= 0) {
        return text;
    }
    const char *excerpt = arena_strndup(arena, text, shown);
    struct strbuf buffer = {.arena = arena};
    STRBUF_ADD(&buffer, quote_json(arena, excerpt ? excerpt : ""), text[shown] ? "..." : "");
    return strbuf_text(&buffer);
}
