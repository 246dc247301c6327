/* Puts one question to the library and to the oracle. The property tests and a fuzzer share it. */
#pragma once

#include "frame.h"
#include "oracle.h"

struct cross_check {
    struct model a, b;
    struct oracle_options options;
};

/* How many answers were compared, so that a test can tell that it tested something. */
struct cross_check_tally {
    size_t verdicts[COLLIDE_INSIDE + 1][VERDICT_TRUE + 1];
    size_t pushes;
};

enum {
    LAST_WIDE_FRAME = 2,  /* the later ones are for models within +-9 */
    LAST_QUICK_FRAME = 6, /* the later ones make many edges, to have them indexed */
    FRAME_COUNT = 10,
};
extern const struct model_frame cross_check_frames[FRAME_COUNT];

/* Picks one, not the first, that keeps the case within range and quick. */
const struct model_frame *cross_check_frame(const struct cross_check *check, struct dice *dice);

/* Compares the relations in both orders, and the measures, in the first frame and in `other`.
 * On a difference it prints the question as a command line, and gives false. */
bool cross_check_run(const struct cross_check *check, const struct model_frame *other,
                     struct cross_check_tally *tally);
