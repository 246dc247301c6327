/* A Godot scene says what is solid, so only the start is guessed. */
#include "base/text.h"
#include "check/init/guess.h"
#include "check/init/terms.h"

/* The player itself comes before a point that marks its place. */
static const struct start_sign {
    enum label_slot slot;
    enum name_meaning meaning;
    bool is_body;
} start_signs[] = {
    {LABEL_CLASS, MEANS_PLAYER, true},  {LABEL_TAG, MEANS_PLAYER, true},
    {LABEL_CLASS, MEANS_PLAYER, false}, {LABEL_NAME, MEANS_PLAYER, false},
    {LABEL_CLASS, MEANS_START, false},  {LABEL_NAME, MEANS_START, false},
    {LABEL_NAME, MEANS_PLAYER, true},   {LABEL_CLASS, MEANS_SPAWN, false},
    {LABEL_NAME, MEANS_SPAWN, false},
};

static bool shows_sign(const struct item_group *group, const struct start_sign *sign)
{
    const struct item_label *label = &group->labels[sign->slot];
    bool has_form = sign->is_body ? group->is_loose_body : group->form == FORM_POINT;
    /* The root of the player's own scene is not placed anywhere. */
    bool is_root = group->labels[LABEL_LAYER].value[0] == '\0';
    return label->key && label->meaning == sign->meaning && has_form && !is_root;
}

/* A later sign wins if it marks just one item in far more levels: the player may be placed in only
 * one test scene, or hold further bodies. May be NULL. */
static const struct start_sign *choose_start_sign(const struct survey *survey, struct arena *arena,
                                                  struct spread *best_spread)
{
    const struct start_sign *best = NULL;
    for (size_t s = 0; s < COUNT_OF(start_signs); s++) {
        const struct start_sign *sign = &start_signs[s];
        struct spread spread = spread_new(survey, arena);
        for (size_t i = 0; i < survey->groups.count; i++) {
            if (shows_sign(survey->groups.items[i], sign)) {
                spread_add(&spread, survey->groups.items[i]);
            }
        }
        bool may_be_of_monsters =
            sign->meaning == MEANS_SPAWN && spread.levels_with_one * 2 <= spread.levels;
        bool is_better = spread.levels >= best_spread->levels &&
                         spread.levels_with_one > 2 * best_spread->levels_with_one;
        if (spread.items > 0 && !may_be_of_monsters && (!best || is_better)) {
            best = sign;
            *best_spread = spread;
        }
    }
    return best;
}

static struct guessed_set find_start(const struct survey *survey, bool *is_in_a_set,
                                     struct arena *arena)
{
    struct spread spread = {0};
    const struct start_sign *sign = choose_start_sign(survey, arena, &spread);
    struct guessed_set start = {.count = spread.items, .level_count = spread.levels};
    struct term_list marks = {0};
    for (size_t i = 0; sign && i < survey->groups.count; i++) {
        const struct item_group *group = survey->groups.items[i];
        if (shows_sign(group, sign)) {
            const struct item_label *label = &group->labels[sign->slot];
            term_list_add(&marks, arena, label->key, label->value);
            is_in_a_set[i] = true;
        }
    }
    if (marks.terms.count > 0) {
        struct strbuf selector = {.arena = arena};
        term_draft_write(marks.terms.items[0], "=", true, &selector);
        STRBUF_ADD(&selector, sign->is_body ? ",kind=body,solid=false" : ",kind=point",
                   sign->slot == LABEL_CLASS ? "" : ",id!=.");
        (void)ARRAY_PUSH_IN(arena, &start.selectors, strbuf_text(&selector));
    }
    return start;
}

static struct guessed_set find_solid(const struct survey *survey, bool *is_in_a_set,
                                     struct arena *arena)
{
    struct spread spread = spread_new(survey, arena);
    for (size_t i = 0; i < survey->groups.count; i++) {
        if (survey->groups.items[i]->is_solid) {
            spread_add(&spread, survey->groups.items[i]);
            is_in_a_set[i] = true;
        }
    }
    struct guessed_set solid = {.count = spread.items, .level_count = spread.levels};
    if (solid.count > 0) {
        (void)ARRAY_PUSH_IN(arena, &solid.selectors, "solid=true");
    }
    return solid;
}

struct guesses guess_godot_sets(const struct survey *survey, struct arena *arena)
{
    bool *is_in_a_set = ARENA_NEW(arena, bool, survey->groups.count);
    struct guesses guesses = {.is_in_a_set = is_in_a_set};
    if (is_in_a_set) {
        guesses.solid = find_solid(survey, is_in_a_set, arena);
        guesses.start = find_start(survey, is_in_a_set, arena);
    }
    return guesses;
}
