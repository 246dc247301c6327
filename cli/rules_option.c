#include "rules_option.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "command.h"
#include "load/convert/conversions.h"
#include "output.h"

static bool is_set(const char *selector)
{
    return selector[0] == '@' && strcmp(selector, "@bounds") != 0;
}

/* Each text may be a selector, or else may end in one after a #. */
static bool names_a_set(string_array texts, bool may_be_selectors)
{
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i];
        const char *hash = operand_is_inline(text) ? NULL : operand_split(text);
        bool is_selector = may_be_selectors && operand_is_selector(text);
        if (is_selector ? is_set(text) : hash && is_set(hash + 1)) {
            return true;
        }
    }
    return false;
}

bool options_name_a_set(const struct options *options)
{
    return names_a_set(options->operands, false) ||
           names_a_set(options->values[OPTION_SELECT], true) ||
           names_a_set(options->values[OPTION_AGAINST], true);
}

/* The rules are looked for from the working folder, which those who name a game's folder overlook.
 */
static void mention_rules_in_folders(struct options *options)
{
    for (size_t i = 0; i < options->operands.count; i++) {
        const char *folder = options->operands.items[i];
        const char *path = arena_printf(&options->arena, "%s%s" RULES_FILE, folder,
                                        text_ends_with(folder, "/") ? "" : "/");
        if (path && *folder && access(path, F_OK) == 0) {
            print_error("note: %s is not used, as it is not at or above the working folder; give "
                        "it to --rules",
                        path);
        }
    }
}

bool options_read_rules(struct options *options, bool needed, const char **path,
                        struct collide_error *err)
{
    *path = options->value[OPTION_RULES];
    if (!*path && needed && !discover_nearest(&options->arena, RULES_FILE, path, err)) {
        return false;
    }
    if (!*path && needed) {
        mention_rules_in_folders(options);
    }
    return !*path || ruleset_read(&options->rules, *path, &options->guard, err);
}

/* Does the run search a folder, with nothing to say which of its files are maps? */
static bool searches_by_default(const struct options *options)
{
    const uint64_t choosing =
        OPTION_BIT(OPTION_RULES) | OPTION_BIT(OPTION_INCLUDE) | OPTION_BIT(OPTION_JQ);
    if ((options->given & choosing) || !(options->command->options & OPTION_BIT(OPTION_INCLUDE))) {
        return false;
    }
    for (size_t i = 0; i < options->operands.count; i++) {
        if (operand_is_folder(options->operands.items[i])) {
            return true;
        }
    }
    return false;
}

/* Warns if the nearest rules file takes files for maps that the search will pass over. A fault in
 * that file is left for `check` to report. */
static bool warn_of_unused_rules(struct options *options, struct collide_error *err)
{
    const char *path = NULL;
    struct ruleset rules = {0};
    bool is_read = discover_nearest(&options->arena, RULES_FILE, &path, err) &&
                   (!path || ruleset_read(&rules, path, NULL, err));
    if (is_read && (rules.converters.stored.count || rules.globs.include.count)) {
        print_error("%s: warning: the files that it includes or converts are passed over; give it "
                    "to --rules",
                    path);
    }
    ruleset_free(&rules);
    return is_read || err->status != COLLIDE_NO_MEMORY;
}

/* These commands take one map at a time, but several filters can run at once. */
static bool announce_operands(struct options *options, struct collide_error *err)
{
    for (size_t i = 0; i < options->operands.count; i++) {
        const char *path = operand_path(&options->arena, options->operands.items[i]);
        if (!path || !conversions_expect(options->conversions, path)) {
            return error_memory(err);
        }
        if (options->command == &diff_command) {
            options->rules.converters.versions[i] = path;
        }
    }
    return true;
}

bool options_read_sets(struct options *options, struct collide_error *err)
{
    const char *path;
    if (!options_read_rules(options, options_name_a_set(options), &path, err)) {
        return false;
    }
    if (searches_by_default(options) && !warn_of_unused_rules(options, err)) {
        return false;
    }
    if (!option_given(options, OPTION_RULES)) {
        options->rules.shapes.count = 0;
        options->rules.globs = (struct file_globs){0};
        options->rules.converters.stored.count = 0;
    }
    return !converters_exist(&options->rules.converters) || announce_operands(options, err);
}
