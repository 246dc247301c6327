/* The parts of `collide check`: its rules, its baselines, its report and --init. */
#pragma once

#include "../command.h"
#include "../operand.h"
#include "../rules_option.h"
#include "check/session.h"

/* Takes the rules from the command line, --rules, the nearest rules file, or the built-in checks.
 */
bool choose_rules(struct options *options, struct collide_error *err);

/* Reads --baseline, if it is given, and makes sure that --write-baseline harms nothing. */
bool prepare_baselines(const struct options *options, struct baseline *old,
                       struct collide_error *err);

/* Applies --baseline to the session and names its stale entries. If the run had no error, it also
 * writes --write-baseline. */
bool apply_baselines(const struct options *options, struct session *session, struct baseline *old,
                     struct collide_error *err);

/* Writes the outcome in the chosen format, having told it the paths of the rules and the baseline.
 */
bool write_report(const struct options *options, struct outcome *outcome, struct output *out,
                  struct collide_error *err);

/* Writes a report that holds only the fault which stopped the check, so that CI shows it and no
 * older report stands. It leaves a file alone that may be an input. */
void report_fault(const struct options *options, const struct collide_error *fault,
                  struct output *out);

/* Makes sure that --init can go ahead. */
bool prepare_init(const struct options *options, struct collide_error *err);

/* Writes RULES_FILE, unless it exists. */
bool create_rules_file(const char *text, struct collide_error *err);
