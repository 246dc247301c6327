/* Reports of a check, to a given stream. The caller looks for write errors on the stream. */
#pragma once

#include <stdio.h>

#include "check/finding.h"

void report_text(FILE *out, const struct outcome *outcome, bool color);
void report_json(FILE *out, const struct outcome *outcome);

/* These fail only when memory runs out. */
bool report_sarif(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_junit(FILE *out, const struct outcome *outcome, struct collide_error *err);
bool report_github(FILE *out, const struct outcome *outcome, struct collide_error *err);

/* Draws each map that the outcome has kept. */
bool report_html(FILE *out, const struct outcome *outcome, struct collide_error *err);
