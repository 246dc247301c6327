/* Puts one question to the library and to the oracle. The property tests and a fuzzer share it. */
#pragma once

#include "frame.h"
#include "oracle.h"

struct trial {
    struct model a, b;
    struct oracle_options options;
};

/* How many answers were compared, so that a test can tell that it tested something. */
struct tally {
    size_t verdicts[COLLIDE_INSIDE + 1][VERDICT_TRUE + 1];
    size_t pushes;
};

enum {
    LAST_WIDE_FRAME = 2,  /* the later ones are for models within +-9 */
    LAST_QUICK_FRAME = 6, /* the later ones make many edges, to have them indexed */
    FRAME_COUNT = 10,
};
extern const struct frame trial_frames[FRAME_COUNT];

/* Picks one, not the first, that keeps the trial within range and quick. */
const struct frame *trial_frame(const struct trial *trial, struct dice *dice);

/* Compares the relations in both orders, and the measures, in the first frame and in `other`.
 * On a difference it prints the question as a command line, and gives false. */
bool trial_run(const struct trial *trial, const struct frame *other, struct tally *tally);
