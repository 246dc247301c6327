#include "check/init/guess.h"

#include "base/text.h"
#include "check/init/guesser.h"

bool guesser_is_in_most_levels(const struct guesser *guesser, const struct spread *spread)
{
    return spread->levels * 2 > guesser->survey->level_count;
}

bool group_shows_sign(const struct item_group *group, const struct sign *sign)
{
    const struct item_label *label = &group->labels[sign->slot];
    return label->key && (sign->forms & FORM_BIT(group->form)) &&
           (!sign->meanings || (sign->meanings & MEANING_BIT(label->meaning)));
}

bool term_takes_group(const struct term_draft *term, const struct item_group *group,
                      enum label_slot slot)
{
    const struct item_label *label = &group->labels[slot];
    return label->key && text_equal(label->key, term->key) && term_draft_has(term, label->value);
}

struct strbuf guesser_write_selector(struct guesser *guesser, const struct term_draft *term,
                                     const struct sign *sign, veto_test *veto)
{
    static const char *const kinds[] = {
        [FORM_CELL] = "cell",
        [FORM_TILE_OBJECT] = "tile",
        [FORM_POINT] = "point",
    };
    struct term_list left_out = {0};
    for (size_t i = 0; i < guesser->survey->groups.count; i++) {
        const struct item_group *group = guesser->survey->groups.items[i];
        if (!term_takes_group(term, group, sign->slot)) {
            continue;
        }
        struct item_label reason = veto(guesser, i, sign);
        if (sign->forms & FORM_BIT(group->form)) {
            if (reason.key) {
                term_list_add(&left_out, guesser->arena, reason.key, reason.value);
            }
        } else {
            term_list_add(&left_out, guesser->arena, "kind", kinds[group->form]);
        }
    }
    struct strbuf selector = {.arena = guesser->arena};
    term_draft_write(term, "=", sign->meanings != 0, &selector);
    for (size_t i = 0; i < left_out.terms.count; i++) {
        STRBUF_ADD(&selector, ",");
        term_draft_write(left_out.terms.items[i], "!=", false, &selector);
    }
    return selector;
}

struct guesses guess_sets(const struct survey *survey, struct arena *arena)
{
    struct guesser guesser = {
        .survey = survey,
        .arena = arena,
        .is_in_a_set = ARENA_NEW(arena, bool, survey->groups.count),
    };
    guesser.guesses.is_in_a_set = guesser.is_in_a_set;
    guesser.solid = spread_new(survey, arena);
    if (!arena->failed) {
        guess_start(&guesser);
        guess_solid(&guesser);
    }
    return guesser.guesses;
}
