/* Makes each file of a stream of scenes a map of the session. */
#pragma once

#include "check/session.h"

/* Replaces each loaded map that `holds_maps` with its parts, which have empty results. The others
 * keep theirs. The streams move to session->streams. Fails when memory runs out. */
bool session_split_streams(struct session *session, struct collide_error *err);
