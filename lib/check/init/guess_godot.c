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
    {LABEL_NAME, MEANS_PLAYER, true},
};

struct set_builder {
    struct guessed_set set;
    struct hash_table levels;
};

static void add_group(struct set_builder *builder, const struct item_group *group,
                      struct arena *arena)
{
    builder->set.count += group->count;
    for (size_t i = 0; i < group->levels.count; i++) {
        const size_t *level = &group->levels.items[i].level;
        builder->set.level_count += hash_table_add(&builder->levels, arena, level, sizeof *level);
    }
}

static bool shows_sign(const struct item_group *group, const struct start_sign *sign)
{
    const struct item_label *label = &group->labels[sign->slot];
    bool has_form = sign->is_body ? group->is_loose_body : group->form == FORM_POINT;
    /* The root of the player's own scene is not placed anywhere. */
    bool is_root = group->labels[LABEL_LAYER].value[0] == '\0';
    return label->key && label->meaning == sign->meaning && has_form && !is_root;
}

static struct guessed_set guess_start(const struct survey *survey, const struct start_sign *sign,
                                      bool *is_in_a_set, struct arena *arena)
{
    struct set_builder start = {0};
    struct term_list marks = {0};
    for (size_t i = 0; i < survey->groups.count; i++) {
        const struct item_group *group = survey->groups.items[i];
        if (shows_sign(group, sign)) {
            const struct item_label *label = &group->labels[sign->slot];
            term_list_add(&marks, arena, label->key, label->value);
            add_group(&start, group, arena);
            is_in_a_set[i] = true;
        }
    }
    if (marks.terms.count > 0) {
        struct strbuf selector = {.arena = arena};
        term_draft_write(marks.terms.items[0], "=", true, &selector);
        STRBUF_ADD(&selector, sign->is_body ? ",kind=body,solid=false" : ",kind=point",
                   sign->slot == LABEL_CLASS ? "" : ",id!=.");
        (void)ARRAY_PUSH_IN(arena, &start.set.selectors, strbuf_text(&selector));
    }
    return start.set;
}

struct guesses guess_godot_sets(const struct survey *survey, struct arena *arena)
{
    bool *is_in_a_set = ARENA_NEW(arena, bool, survey->groups.count);
    struct guesses guesses = {.is_in_a_set = is_in_a_set};
    struct set_builder solid = {0};
    for (size_t i = 0; is_in_a_set && i < survey->groups.count; i++) {
        if (survey->groups.items[i]->is_solid) {
            add_group(&solid, survey->groups.items[i], arena);
            is_in_a_set[i] = true;
        }
    }
    if (solid.set.count > 0) {
        (void)ARRAY_PUSH_IN(arena, &solid.set.selectors, "solid=true");
    }
    guesses.solid = solid.set;
    for (size_t i = 0; is_in_a_set && !guesses.start.count && i < COUNT_OF(start_signs); i++) {
        guesses.start = guess_start(survey, &start_signs[i], is_in_a_set, arena);
    }
    return guesses;
}
