/* Tells JSON in a format of somebody's own from a shape or a scene with a mistake in it. */
#pragma once

#include "format/document.h"

/* Call it after reading the document has failed with err at its item number `position`. If the
 * document was never meant as a scene, it replaces the message with one that says so. Gives false.
 */
bool foreign_explain(const struct json *doc, size_t position, struct collide_error *err);
