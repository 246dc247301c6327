/* Turns the globs of --include and --exclude into those of a rules file. */
#pragma once

#include "load/operand.h"

/* A typed glob may match a path from the folder that is searched, but a stored one starts at the
 * rules file. Gives, in the arena, globs that choose the same files of the operands' folders from
 * a rules file in the working folder. */
bool globs_for_rules_file(string_array typed, string_array operands, struct arena *arena,
                          string_array *out, struct collide_error *err);

/* Gives globs for these maps and for those that will join them: all files of that extension in each
 * one's folder. In `here`, the working folder as path_real_folder() gives it, much else is kept, so
 * a map that was named there stands only for itself. */
bool globs_for_files(map_operand_array maps, const char *here, struct arena *arena,
                     string_array *out, struct collide_error *err);
