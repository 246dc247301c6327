#include "options.h"

static const char *const color_choices[] = {"auto", "always", "never"};

#define RELATIONS .choices = relation_names, .choice_count = RELATION_COUNT

const struct option_spec option_specs[OPTION_TOTAL] = {
    [OPTION_RELATION] = {"relation", 'r', VALUE_CHOICE, "NAME",
                         .help = "hits (default), overlaps, touches, contains or inside",
                         RELATIONS},
    [OPTION_MARGIN] = {"margin", 'm', VALUE_TEXT, "D",
                       .help = "grow the first shape by the radius D"},
    [OPTION_TOLERANCE] = {"tolerance", 't', VALUE_TEXT, "T",
                          .help = "forgive T along x and y (overlaps, contains, inside)"},
    [OPTION_OUTLINE] = {"outline", .help = "let each area stand for its outline alone"},
    [OPTION_SELECT] = {"select", 's', VALUE_TEXT, "SELECTOR",
                       .help = "take only these items; may be repeated"},
    [OPTION_AGAINST] = {"against", 'a', VALUE_FILE, "WHAT",
                        .help = "what to test them against; may be repeated"},
    [OPTION_NEVER] = {"never", 0, VALUE_CHOICE, "RELATION",
                      .help = "find the items for which the relation holds", RELATIONS},
    [OPTION_ALWAYS] = {"always", 0, VALUE_CHOICE, "RELATION",
                       .help = "find the items for which it does not hold", RELATIONS},
    [OPTION_RULES] = {"rules", 0, VALUE_FILE, "FILE", .help = "take the rules from FILE"},
    [OPTION_INIT] = {"init", .help = "write a starter .collide.json for these maps"},
    [OPTION_STRICT] = {"strict", .help = "fail on warnings too"},
    [OPTION_BASELINE] = {"baseline", 0, VALUE_FILE, "FILE",
                         .help = "fail only on findings that are not in FILE"},
    [OPTION_WRITE_BASELINE] = {"write-baseline", 0, VALUE_FILE, "FILE",
                               .help = "store today's findings in FILE"},
    [OPTION_ALLOW_UNMATCHED] = {"allow-unmatched",
                                .help = "only warn of a selector that matches nothing"},
    [OPTION_SUMMARY] = {"summary", .help = "count layers, classes, kinds and properties"},
    [OPTION_COUNT] = {"count", 'c', .help = "print only how many"},
    [OPTION_JSON] = {"json", 'j', .help = "print JSON, a value a line"},
    [OPTION_FORMAT] = {"format", 'f', VALUE_FORMAT, "NAME", .help = "print in this format"},
    [OPTION_OUTPUT] = {"output", 'o', VALUE_FILE, "FILE",
                       .help = "write the results to FILE, whole or not at all"},
    [OPTION_QUIET] = {"quiet", 'q', .help = "print no results; the exit status tells"},
    [OPTION_COLOR] = {"color", 0, VALUE_CHOICE, "WHEN", .help = "auto (default), always or never",
                      .choices = color_choices, .choice_count = COUNT_OF(color_choices)},
    [OPTION_THREADS] = {"threads", 0, VALUE_TEXT, "N",
                        .help = "threads for a big job (default: one a core)"},
    [OPTION_HELP] = {"help", 'h', .help = "show help"},
    [OPTION_VERSION] = {"version", 'V', .help = "show the version"},
};

const char *const format_names[FORMAT_TOTAL] = {"text",  "json",   "wkt",  "geojson", "sarif",
                                                "junit", "github", "html", "svg"};
