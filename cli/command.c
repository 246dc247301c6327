#include "command.h"

const struct command *const commands[] = {
    &polyrect_command, &linerect_command, &lineline_command, &pointinpoly_command, &test_command,
    &batch_command,    &list_command,     &query_command,    &cast_command,        &pairs_command,
    &join_command,     &check_command,    &draw_command,     &diff_command,
};

const size_t command_count = COUNT_OF(commands);
