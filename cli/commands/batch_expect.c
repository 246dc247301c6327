#include "batch_expect.h"

/* So that a normal may be written to six places. */
#define NORMAL_TOLERANCE (COLLIDE_UNIT / 1000000)

struct asker {
    struct line_worker *worker;
    const cJSON *id;
    const char *file;
    size_t line;
};

static void miss(const struct asker *asker, const char *what, const char *wanted, const char *got)
{
    struct line_worker *worker = asker->worker;
    const char *id = asker->id ? json_print(&worker->scratch, asker->id) : NULL;
    if (worker->scratch.failed) {
        return;
    }
    struct collide_error message;
    error_set(&message, "expected %s to be %s, but it is %s", what, wanted, got);
    if (id) {
        error_within(&message, "id %s", id);
    }
    error_at(&message, asker->file, asker->line);
    worker_note(worker, NULL, message.message);
    worker->missed++;
}

static bool holds_under(const struct batch_question *asked, enum collide_relation relation,
                        const struct target *target, struct arena *scratch)
{
    struct question question = asked->question;
    question.relation = relation;
    if (!asked->is_cast) {
        return shape_relate(asked->a, asked->b, &question, scratch);
    }
    const struct space *space;
    return batch_cast(asked, &question, target, CAST_ANY, scratch, &space).found;
}

void expect_results(struct line_worker *worker, const struct batch_question *asked,
                    const struct target *target, bool result, const char *file, size_t line)
{
    const struct asker asker = {worker, asked->id, file, line};
    for (unsigned rest = asked->asserted; rest; rest &= rest - 1) {
        enum collide_relation relation = (enum collide_relation)__builtin_ctz(rest);
        bool holds = relation == asked->question.relation
                         ? result
                         : holds_under(asked, relation, target, &worker->scratch);
        if (holds != ((asked->expected >> relation) & 1)) {
            miss(&asker, relation_names[relation], holds ? "false" : "true",
                 holds ? "true" : "false");
        }
    }
}

static const char *vector_text(struct arena *arena, bool present, vec2 v)
{
    if (!present) {
        return "null";
    }
    return arena_printf(arena, "[%s,%s]", fixed_text(v.x).text, fixed_text(v.y).text);
}

void expect_contact(struct line_worker *worker, const struct batch_question *asked,
                    const struct cast_hit *hit, const char *file, size_t line)
{
    const struct asker asker = {worker, asked->id, file, line};
    const struct expected_contact *wanted = &asked->contact;
    bool same_t = wanted->has_t == hit->found && (!hit->found || wanted->t == hit->t);
    if (wanted->asserts_t && !same_t) {
        miss(&asker, "t", wanted->has_t ? fixed_text(wanted->t).text : "null",
             hit->found ? fixed_text(hit->t).text : "null");
    }
    bool same_normal =
        wanted->has_normal == hit->has_normal &&
        (!hit->has_normal || chebyshev_distance(wanted->normal, hit->normal) <= NORMAL_TOLERANCE);
    if (wanted->asserts_normal && !same_normal) {
        miss(&asker, "normal", vector_text(&worker->scratch, wanted->has_normal, wanted->normal),
             vector_text(&worker->scratch, hit->has_normal, hit->normal));
    }
}
