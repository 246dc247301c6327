#include "check/init/init.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "check/init/globs.h"
#include "check/init/guess.h"
#include "check/init/terms.h"
#include "check/init/trial.h"
#include "check/message.h"
#include "load/format.h"

enum {
    MOST_ACTORS = 12,  /* classes or layers in that set */
    FAULT_ONE_IN = 10, /* a rule that more of the items break does not suit the game */
};

struct rules_draft {
    const struct init_input *input;
    struct arena *arena;
    struct survey survey;
    struct guesses guesses;
    struct strbuf sets, rules; /* members so far, each with a comma before it */
    size_t rule_count;
    bool is_sealed;
    bool is_godot; /* all the maps are Godot scenes */
};

size_t init_count_levels(const struct init_input *input)
{
    size_t count = 0;
    for (size_t m = 0; m < input->map_count; m++) {
        for (size_t i = 0; i < input->maps[m].spaces.count; i++) {
            count += input->maps[m].spaces.items[i]->levels.count;
        }
    }
    return count;
}

/* Adds a string for one text, and an array for several. */
static void write_texts(struct strbuf *out, string_array texts)
{
    STRBUF_ADD(out, texts.count > 1 ? "[" : "");
    for (size_t i = 0; i < texts.count; i++) {
        STRBUF_ADD(out, i > 0 ? ", " : "", quote_json(out->arena, texts.items[i]));
    }
    STRBUF_ADD(out, texts.count > 1 ? "]" : "");
}

static void add_set(struct rules_draft *draft, const char *name, string_array selectors)
{
    if (selectors.count > 0) {
        STRBUF_ADD(&draft->sets, ",\n    \"", name, "\": ");
        write_texts(&draft->sets, selectors);
    }
}

/* Skips the comma before the first member. */
static const char *members(const struct strbuf *buffer)
{
    return buffer->text.count ? strbuf_text(buffer) + 1 : "";
}

static struct rule_trial new_trial(const struct rules_draft *draft, size_t most_findings)
{
    return (struct rule_trial){.maps = draft->input->maps,
                               .map_count = draft->input->map_count,
                               .most_findings = most_findings};
}

/* Writes the rule, given as the members of its object, unless it has more findings than
 * `most_faults`. With any it is a warning. Tells whether it was written. */
static bool offer_rule(struct rules_draft *draft, const char *name, const char *comment,
                       const char *rule, size_t most_faults)
{
    struct rule_trial trial = new_trial(draft, most_faults);
    if (!rule_trial_run(&trial, members(&draft->sets), rule, draft->arena)) {
        return false;
    }
    STRBUF_ADD(&draft->rules, ",\n    {\n      \"name\": \"", name, "\",\n      \"comment\": \"",
               comment);
    if (trial.findings > 0) {
        STRBUF_ADD(&draft->rules, " Mend what it finds, and then make it an error.\",\n",
                   "      \"severity\": \"warning");
    }
    STRBUF_ADD(&draft->rules, "\",\n      ", rule, "\n    }");
    draft->rule_count++;
    return true;
}

#define CLEAR_OF_SOLID "\"never\": \"overlaps\", \"against\": \"@solid\""
#define WALKING "\"against\": \"@solid\", \"settle\": true"

/* Painted ground in which most starts stand is a floor that is seen from above. */
static bool starts_lie_in_solid(struct rules_draft *draft)
{
    const struct guesses *guesses = &draft->guesses;
    if (!guesses->solid_is_painted || !guesses->solid.count || !guesses->start.count) {
        return false;
    }
    struct rule_trial trial = new_trial(draft, guesses->start.count / 2);
    const char *rule = "\"select\": \"@start\", \"never\": \"inside\", \"against\": \"@solid\"";
    rule_trial_run(&trial, members(&draft->sets), rule, draft->arena);
    return trial.findings > trial.most_findings;
}

static void draft_sets(struct rules_draft *draft)
{
    add_set(draft, "solid", draft->guesses.solid.selectors);
    add_set(draft, "start", draft->guesses.start.selectors);
    if (starts_lie_in_solid(draft)) {
        draft->guesses.solid = (struct guessed_set){0};
        draft->sets = (struct strbuf){.arena = draft->arena};
        add_set(draft, "start", draft->guesses.start.selectors);
    }
}

static void draft_start_rules(struct rules_draft *draft)
{
    size_t most_faults = 1 + draft->guesses.start.count / FAULT_ONE_IN;
    offer_rule(draft, "one-start", "Each level has exactly one start.",
               "\"select\": \"@start\", \"check\": \"count\", \"min\": 1, \"max\": 1", 0);
    offer_rule(draft, "start-in-bounds", "A start lies within its level.",
               "\"select\": \"@start\", \"always\": \"inside\", \"against\": \"@bounds\"",
               most_faults);
    if (draft->guesses.solid.count == 0) {
        return;
    }
    /* In Godot things are placed by eye, and a body may pass through what its mask leaves out. */
    offer_rule(draft, "start-clear", "No start is in a wall.",
               draft->is_godot ? "\"select\": \"@start\", " CLEAR_OF_SOLID ", \"tolerance\": 1"
                               : "\"select\": \"@start\", " CLEAR_OF_SOLID,
               draft->is_godot ? 0 : most_faults);
    draft->is_sealed =
        offer_rule(draft, "sealed",
                   "No way leads from a start out of the level. Give the player's size as body.",
                   "\"select\": \"@start\", \"check\": \"sealed\", " WALKING, 0);
}

/* A class or a layer of objects. */
struct actor_kind {
    const char *name;
    size_t count, position;
    bool is_ruled_out;
};

struct actor_search {
    enum label_slot slot;
    struct hash_table by_name;
    ARRAY(struct actor_kind *) kinds;
};

static void rule_out_actor(void *context, const struct item *item)
{
    struct actor_search *search = context;
    const struct attributes *attributes = item->attributes;
    const char *name =
        search->slot == LABEL_CLASS ? attributes->class_name : attributes->layer->name;
    struct actor_kind *kind = hash_table_get(&search->by_name, name, strlen(name));
    if (kind) {
        kind->is_ruled_out = true;
    }
}

static void list_actor_kinds(struct rules_draft *draft, struct actor_search *search)
{
    for (size_t i = 0; i < draft->survey.groups.count; i++) {
        const struct item_group *group = draft->survey.groups.items[i];
        const char *name = group->labels[search->slot].value;
        void **slot = hash_table_slot(&search->by_name, draft->arena, name, strlen(name));
        if (slot && !*slot) {
            struct actor_kind fresh = {name, 0, i, !name[0] || name_is_scenery(name)};
            *slot = arena_copy(draft->arena, &fresh, sizeof fresh);
            (void)ARRAY_PUSH_IN(draft->arena, &search->kinds, *slot);
        }
        if (!slot || draft->arena->failed) {
            return;
        }
        struct actor_kind *kind = *slot;
        kind->count += group->count;
        kind->is_ruled_out |= group->form == FORM_CELL || draft->guesses.is_in_a_set[i];
    }
}

static int compare_commonest_first(const void *left, const void *right)
{
    const struct actor_kind *a = *(struct actor_kind *const *)left;
    const struct actor_kind *b = *(struct actor_kind *const *)right;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->position, b->position);
}

/* A selector for the commonest classes or layers of objects of which none overlaps a wall, or NULL
 * if there are none. */
static const char *find_actors(struct rules_draft *draft, enum label_slot slot, const char *key)
{
    struct actor_search search = {.slot = slot};
    list_actor_kinds(draft, &search);
    struct rule_trial trial = new_trial(draft, SIZE_MAX);
    trial.visit = rule_out_actor;
    trial.context = &search;
    const char *rule =
        slot == LABEL_CLASS
            ? "\"select\": \"kind!=cell,class=?*\", \"except\": \"@solid\", " CLEAR_OF_SOLID
            : "\"select\": \"kind!=cell\", \"except\": \"@solid\", " CLEAR_OF_SOLID;
    if (draft->arena->failed ||
        !rule_trial_run(&trial, members(&draft->sets), rule, draft->arena)) {
        return NULL;
    }
    ARRAY_SORT(&search.kinds, compare_commonest_first);
    struct term_list chosen = {0};
    for (size_t i = 0, taken = 0; i < search.kinds.count && taken < MOST_ACTORS; i++) {
        if (!search.kinds.items[i]->is_ruled_out) {
            term_list_add(&chosen, draft->arena, key, search.kinds.items[i]->name);
            taken++;
        }
    }
    if (chosen.terms.count == 0) {
        return NULL;
    }
    struct strbuf selector = {.arena = draft->arena};
    term_draft_write(chosen.terms.items[0], "=", false, &selector);
    return strbuf_text(&selector);
}

static void draft_actor_rules(struct rules_draft *draft)
{
    const char *actors = find_actors(draft, LABEL_CLASS, "class");
    if (!actors) {
        actors = find_actors(draft, LABEL_LAYER, "layer");
    }
    if (!actors) {
        return;
    }
    add_set(draft, "actors", (string_array){&actors, 1, 1});
    offer_rule(draft, "actors-clear", "The set actors has the objects that keep out of walls.",
               "\"select\": \"@actors\", " CLEAR_OF_SOLID, 0);
    if (draft->guesses.start.count > 0) {
        offer_rule(
            draft, "actors-reachable",
            "No actor is walled off from the start. Give the player's size as body.",
            "\"select\": \"@actors\", \"check\": \"reachable\", \"from\": \"@start\", " WALKING, 0);
    }
}

/* One sentence. `what` is for a set that could not be guessed. */
static void describe_guess(const struct rules_draft *draft, const char *name, const char *what,
                           const struct guessed_set *set, struct strbuf *out)
{
    size_t levels = init_count_levels(draft->input);
    if (set->count == 0) {
        strbuf_printf(out, "Nothing plainly marks %s, so there is no set %s.", what, name);
    } else {
        strbuf_printf(out, "The set %s is a guess, with %zu item%s in %zu of %zu map%s.", name,
                      set->count, plural(set->count), set->level_count, levels, plural(levels));
    }
}

static const char *describe_guesses(const struct rules_draft *draft, const char *separator)
{
    struct strbuf text = {.arena = draft->arena};
    describe_guess(draft, "solid", "the walls", &draft->guesses.solid, &text);
    STRBUF_ADD(&text, separator);
    describe_guess(draft, "start", "where the player starts", &draft->guesses.start, &text);
    return strbuf_text(&text);
}

static const char *write_comment(const struct rules_draft *draft)
{
    const struct guesses *guesses = &draft->guesses;
    struct strbuf text = {.arena = draft->arena};
    STRBUF_ADD(&text, describe_guesses(draft, " "));
    if (guesses->solid.count > 0 && guesses->first_tile_is_open) {
        STRBUF_ADD(&text, " Tile 0 fills the collision layer, so it is taken for open ground.");
    }
    if (guesses->solid.count > 0) {
        STRBUF_ADD(&text, " Look at the walls with: collide draw -s @solid -o walls.svg MAP.");
    }
    if (guesses->solid.count == 0 || guesses->start.count == 0) {
        STRBUF_ADD(&text, " For names to make a set from, run: collide list --summary FOLDER.");
    }
    STRBUF_ADD(&text, " Rules to try next: link, for doors; ",
               draft->is_sealed ? "" : "sealed and ",
               "reachable, with settle and the player's body. See collide-rules(5).");
    return quote_json(draft->arena, strbuf_text(&text));
}

static bool write_globs(const struct rules_draft *draft, const char *key, string_array typed,
                        struct strbuf *out, struct collide_error *err)
{
    string_array stored = {0};
    if (!globs_for_rules_file(typed, draft->input->operands, draft->arena, &stored, err)) {
        return false;
    }
    if (stored.count > 0) {
        STRBUF_ADD(out, "  \"", key, "\": ");
        write_texts(out, stored);
        STRBUF_ADD(out, ",\n");
    }
    return true;
}

static bool write_convert(const struct rules_draft *draft, struct strbuf *out,
                          struct collide_error *err)
{
    const struct init_input *input = draft->input;
    if (!input->filter) {
        return true;
    }
    const char *here = path_real_folder(draft->arena, ".", err);
    const char *filter = here ? path_from(draft->arena, here, input->filter, err) : NULL;
    string_array files = {0};
    if (!filter || !globs_for_files(input->found, here, draft->arena, &files, err)) {
        return false;
    }
    if (input->filter[0] == '/' && text_starts_with(filter, "../")) {
        filter = input->filter; /* an installed one stays where it is when the project moves */
    }
    if (files.count > 0) {
        STRBUF_ADD(out, "  \"convert\": [{\"files\": ");
        write_texts(out, files);
        STRBUF_ADD(out, ", \"jq\": ", quote_json(draft->arena, filter), "}],\n");
    }
    return true;
}

static void write_defaults(struct strbuf *out)
{
    const char *separator = "";
    STRBUF_ADD(out, "  \"defaults\": {");
    for (const struct rule_kind *const *kind = rule_kinds; *kind; kind++) {
        if ((*kind)->built_in.opt_in) {
            STRBUF_ADD(out, separator, "\"", (*kind)->name, "\": true");
            separator = ", ";
        }
    }
    STRBUF_ADD(out, "},\n");
}

static const char *write_file(const struct rules_draft *draft, struct collide_error *err)
{
    const struct file_globs *globs = &draft->input->globs;
    struct strbuf text = {.arena = draft->arena};
    STRBUF_ADD(&text, "{\n  \"version\": 1,\n  \"comment\": ", write_comment(draft), ",\n");
    if (!write_globs(draft, "include", globs->include, &text, err) ||
        !write_globs(draft, "exclude", globs->exclude, &text, err) ||
        !write_convert(draft, &text, err)) {
        return NULL;
    }
    write_defaults(&text);
    STRBUF_ADD(&text, "  \"sets\": {", members(&draft->sets), draft->sets.text.count ? "\n  " : "",
               "},\n  \"rules\": [", members(&draft->rules), draft->rule_count ? "\n  " : "",
               "]\n}\n");
    return strbuf_text(&text);
}

bool init_draft_rules(const struct init_input *input, struct arena *arena, struct init_result *out,
                      struct collide_error *err)
{
    struct rules_draft draft = {input, arena, .sets.arena = arena, .rules.arena = arena};
    draft.survey = survey_maps(input->maps, input->map_count, arena);
    draft.is_godot = true;
    for (size_t i = 0; i < input->map_count; i++) {
        draft.is_godot &=
            input->maps[i].spaces.count == 0 || input->maps[i].format == &godot_format;
    }
    draft.guesses = (draft.is_godot ? guess_godot_sets : guess_sets)(&draft.survey, arena);
    if (arena->failed) {
        return error_memory(err);
    }
    draft_sets(&draft);
    if (draft.guesses.start.count > 0) {
        draft_start_rules(&draft);
    }
    if (draft.guesses.solid.count > 0) {
        draft_actor_rules(&draft);
    }
    out->summary = describe_guesses(&draft, "\n");
    out->text = write_file(&draft, err);
    return out->text && (!arena->failed || error_memory(err));
}
