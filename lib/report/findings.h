/* Reports of a check, to a given stream. The caller looks for write errors on the stream. */
#pragma once

#include "check/outcome.h"
#include "format/json_write.h"

void report_text(FILE *out, const struct outcome *outcome, bool color);

/* The last line of that text. */
void report_totals(FILE *out, const struct outcome *outcome, bool color);

/* A line for each rule and severity that has findings, the gravest first. */
void report_rule_counts(FILE *out, const struct outcome *outcome, bool json);

void report_json(FILE *out, const struct outcome *outcome);

/* The members that JSON Lines and SARIF share: "level", "ids", "point" and "amount". */
void report_finding_members(struct json_writer *json, const struct finding *finding);

/* These fail only when memory runs out. The page draws each map that the outcome has kept. */
bool report_sarif(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_junit(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_github(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_gitlab(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_html(FILE *out, const struct outcome *outcome, struct collide_error *err);
