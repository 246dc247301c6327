/* What a folder search makes of a file whose extension belongs to no format of maps. */
#pragma once

#include "base/error.h"

enum file_content {
    CONTENT_MAP,     /* or a broken or unreadable file that may have been one */
    CONTENT_SCENE,   /* GeoJSON, or a scene with "shapes" */
    CONTENT_SHAPES,  /* any other scene, which may as well be one shape or a list of points */
    CONTENT_UNKNOWN, /* it may hold geometry, but is not read */
    CONTENT_OTHER,
    CONTENT_NO_MEMORY, /* memory ran out before it could be told */
};

/* For CONTENT_UNKNOWN, `warning` is set to a whole warning that says why. */
enum file_content file_content_of(const char *path, struct collide_error *warning);

/* As file_content_of(), for a file that a user names, whatever its extension. CONTENT_OTHER and
 * CONTENT_UNKNOWN are left for what is, or was meant to be, JSON of another kind. */
enum file_content file_content_of_any(const char *path);
