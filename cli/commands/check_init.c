/* The option --init of a check, which writes a first rules file. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "load/discover.h"

#define EXISTS RULES_FILE ": exists, and will not be overwritten"

bool prepare_init(const struct options *options, struct collide_error *err)
{
    uint64_t harmless = OPTION_BIT(OPTION_INIT) | OPTION_BIT(OPTION_QUIET) |
                        OPTION_BIT(OPTION_COLOR) | OPTION_BIT(OPTION_THREADS) |
                        OPTION_BIT(OPTION_INCLUDE) | OPTION_BIT(OPTION_EXCLUDE) |
                        OPTION_BIT(OPTION_JQ);
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (options->given & ~harmless & OPTION_BIT(id)) {
            return error_set(err, "--init writes " RULES_FILE ", and does not go with --%s",
                             option_specs[id].name);
        }
    }
    struct stat info;
    const char *filter = options->value[OPTION_JQ];
    if (filter &&
        (strcmp(filter, "-") == 0 || (stat(filter, &info) == 0 && !S_ISREG(info.st_mode)))) {
        return error_set(err, "--init needs the filter of --jq in a file, which " RULES_FILE
                              " will name");
    }
    return lstat(RULES_FILE, &info) != 0 || error_set(err, EXISTS);
}

/* Not through output_open(), which would replace a file that has appeared meanwhile. */
bool create_rules_file(const char *text, struct collide_error *err)
{
    FILE *file = fopen(RULES_FILE, "wx");
    if (!file) {
        return errno == EEXIST ? error_set(err, EXISTS)
                               : error_set(err, RULES_FILE ": %s", strerror(errno));
    }
    bool written = fputs(text, file) != EOF;
    if (fclose(file) != 0 || !written) {
        error_set(err, RULES_FILE ": %s", strerror(errno));
        unlink(RULES_FILE);
        return false;
    }
    return true;
}
