/* Guesses where the player starts. */
#include "base/text.h"
#include "check/init/guesser.h"

/* A name counts only where neither class nor layer says that the item is something else. */
static struct item_label start_veto(const struct guesser *guesser, size_t position,
                                    const struct sign *sign)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    const struct item_label *layer = &group->labels[LABEL_LAYER];
    const struct item_label *class_name = &group->labels[LABEL_CLASS];
    if (sign->slot != LABEL_LAYER && name_is_of_others(layer->value)) {
        return *layer;
    }
    const unsigned fitting = MEANING_BIT(MEANS_PLAYER) | START_OR_SPAWN |
                             MEANING_BIT(MEANS_ENTRANCE) | MEANING_BIT(MEANS_ANYTHING);
    bool goes_by_name = sign->slot == LABEL_NAME || sign->slot == LABEL_LAYER;
    if (goes_by_name && !(fitting & MEANING_BIT(class_name->meaning))) {
        return *class_name;
    }
    return (struct item_label){0};
}

/* `main` says nothing by itself, but marks one entrance among others. */
static bool needs_entrance(const struct sign *sign)
{
    return (sign->meanings & MEANING_BIT(MEANS_DEFAULT_ONE)) != 0;
}

/* `spelling` is the only value of the label that counts, or NULL. */
static bool is_start(const struct guesser *guesser, size_t position, const struct sign *sign,
                     const char *spelling)
{
    const struct item_group *group = guesser->survey->groups.items[position];
    enum name_meaning class_meaning = group->labels[LABEL_CLASS].meaning;
    bool is_entrance =
        class_meaning == MEANS_ENTRANCE || (START_OR_SPAWN & MEANING_BIT(class_meaning));
    return group_shows_sign(group, sign) && (is_entrance || !needs_entrance(sign)) &&
           (!spelling || text_equal(group->labels[sign->slot].value, spelling)) &&
           !start_veto(guesser, position, sign).key;
}

static struct spread spread_of_starts(const struct guesser *guesser, const struct sign *sign,
                                      const char *spelling)
{
    struct spread spread = spread_new(guesser->survey, guesser->arena);
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        if (is_start(guesser, i, sign, spelling)) {
            spread_add(&spread, guesser->survey->groups.items[i]);
        }
    }
    return spread;
}

/* That of the group which shows the sign in most levels, or NULL. */
static const char *commonest_spelling(const struct guesser *guesser, const struct sign *sign)
{
    const char *spelling = NULL;
    size_t most = 0;
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        const struct item_group *group = guesser->survey->groups.items[i];
        if (group->levels.count > most && is_start(guesser, i, sign, NULL)) {
            spelling = group->labels[sign->slot].value;
            most = group->levels.count;
        }
    }
    return spelling;
}

static bool proves_start(const struct guesser *guesser, const struct sign *sign,
                         const struct spread *spread)
{
    return spread->levels_with_one == spread->levels &&
           (sign->proof == PROOF_NEVER_TWO || guesser_is_in_most_levels(guesser, spread));
}

/* Of the signs that hold, the one that most levels show; of those, the surest. May be NULL. */
static const struct sign *choose_start_sign(struct guesser *guesser)
{
    static const struct sign signs[] = {
        {LABEL_CLASS, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_NAME, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_TYPE_PROPERTY, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_LAYER, MEANING_BIT(MEANS_PLAYER), OBJECT_FORMS, PROOF_NONE},
        {LABEL_NAME, MEANING_BIT(MEANS_DEFAULT_ONE), OBJECT_FORMS, PROOF_NONE},
        {LABEL_CLASS, MEANING_BIT(MEANS_PLAYER), ANY_FORM, PROOF_ONE_IN_MOST},
        {LABEL_CLASS, MEANING_BIT(MEANS_START), ANY_FORM, PROOF_NEVER_TWO},
        {LABEL_CLASS, MEANING_BIT(MEANS_SPAWN), ANY_FORM, PROOF_ONE_IN_MOST},
        {LABEL_NAME, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
        {LABEL_TYPE_PROPERTY, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
        {LABEL_LAYER, START_OR_SPAWN, OBJECT_FORMS, PROOF_ONE_IN_MOST},
    };
    const struct sign *best = NULL;
    struct guessed_set *start = &guesser->guesses.start;
    for (const struct sign *sign = signs; sign < signs + COUNT_OF(signs); sign++) {
        const char *spelling = NULL;
        struct spread spread = spread_of_starts(guesser, sign, NULL);
        bool holds = sign->proof == PROOF_NONE || (!best && proves_start(guesser, sign, &spread));
        if (!holds && !best) {
            /* Beside `Start` in nearly all levels, `StartMarker` in a few is something else. */
            spelling = commonest_spelling(guesser, sign);
            struct spread alone = spread_of_starts(guesser, sign, spelling);
            holds = (spread.items - alone.items) * 2 < alone.items &&
                    proves_start(guesser, sign, &alone);
            spread = alone;
        }
        if (holds && spread.levels > start->level_count) {
            best = sign;
            guesser->start_spelling = spelling;
            start->count = spread.items;
            start->level_count = spread.levels;
        }
    }
    return best;
}

void guess_start(struct guesser *guesser)
{
    const struct sign *sign = choose_start_sign(guesser);
    if (!sign) {
        return;
    }
    struct term_list *marks = &guesser->start_marks;
    struct term_list entrances = {0};
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        if (!is_start(guesser, i, sign, guesser->start_spelling)) {
            continue;
        }
        const struct item_label *labels = guesser->survey->groups.items[i]->labels;
        guesser->start_slot = sign->slot;
        guesser->is_in_a_set[i] = true;
        term_list_add(marks, guesser->arena, labels[sign->slot].key, labels[sign->slot].value);
        if (needs_entrance(sign)) {
            term_list_add(&entrances, guesser->arena, "class", labels[LABEL_CLASS].value);
        }
    }
    for (size_t i = 0; i < marks->terms.count; i++) {
        struct strbuf selector =
            guesser_write_selector(guesser, marks->terms.items[i], sign, start_veto);
        if (entrances.terms.count > 0) {
            STRBUF_ADD(&selector, ",");
            term_draft_write(entrances.terms.items[0], "=", false, &selector);
        }
        (void)ARRAY_PUSH_IN(guesser->arena, &guesser->guesses.start.selectors,
                            strbuf_text(&selector));
    }
}
