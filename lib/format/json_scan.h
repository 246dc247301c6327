/* Steps over JSON text without parsing it. Nothing here decides whether a text is valid. */
#pragma once

#include <stdbool.h>

/* Steps from an opening quote past the closing one, or to the NUL. */
const char *json_skip_string(const char *text);

/* Does the first line that is not blank close all the brackets that it opens? */
bool json_line_is_whole(const char *text);
