/* Words for syntax errors, with a hint where the cause is a common mistake. None says where. */
#pragma once

#include "base/error.h"

/* Sets "expected WHAT, found ...", quoting the text or naming its end. Gives false. */
bool syntax_expected(const char *what, const char *text, struct collide_error *err);

/* Says why cJSON stopped near `stop`, and returns the place of the fault. */
const char *syntax_diagnose_json(const char *text, const char *stop, struct collide_error *err);
