#include "app/claim.h"

#include <stdatomic.h>
#include <sys/param.h>

#include "app/dispatch.h"
#include "app/pool.h"
#include "app/stale.h"
#include "app/timing.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/text.h"

/* A submission that seems to bring the server down is given up at last. */
enum { MOST_ATTEMPTS = 10 };

typedef struct {
    AppPool *pool;
    Claims claims;
    atomic_size_t finished;
} Leftovers;

static bool load(App *app, const Submission *submission, Source *source, Problem *problem,
                 Judgement *judgement, Error *error)
{
    Digest fingerprint;
    source->language = config_language(&app->config, submission->language, error);
    if (!source->language || !stale_problem(app, submission, &app->arena, problem, error) ||
        !problem_require_tests(problem, error) || !timing_settle(app, problem, error) ||
        !stale_fingerprint(app, problem, source->language, &fingerprint, error))
        return false;
    judgement->fingerprint = arena_string(&app->arena, fingerprint.hex);
    return true;
}

static bool settle(App *app, const Claim *claim, ClaimGrader *grader, void *context, Error *error)
{
    if (claim->attempts >= MOST_ATTEMPTS)
        return history_interrupt(app->history, claim->judgement,
                                 "the server died each time that it graded this", error);
    Submission submission;
    Source source;
    if (!history_get(app->history, claim->submission, &app->arena, &submission, error) ||
        !history_source(app->history, claim->submission, &app->arena, &source, error))
        return false;
    SCOPED_ERROR(fault);
    Problem problem = {0};
    Judgement judgement = {.id = claim->judgement, .all = claim->all};
    GradeJob job = {.problem = &problem, .source = &source, .all = claim->all};
    if (!load(app, &submission, &source, &problem, &judgement, &fault)) {
        problem = (Problem){0};
        judgement.report = (Report){.verdict = VERDICT_JE,
                                    .message = text_safe(&app->arena, bytes_of(fault.message)),
                                    .max_score = submission.judgement.report.max_score};
    } else if (!grader(context, app, &job, &judgement, error)) {
        return false;
    }
    if (judgement.report.verdict == VERDICT_JE && interrupt_requested())
        return fail_interrupted(error);
    return history_finish(app->history, &judgement, &problem, error);
}

bool claim_settle(App *app, const Claim *claim, ClaimGrader *grader, void *context, Error *error)
{
    if (settle(app, claim, grader, context, error))
        return true;
    backlog_put_back(app->history, claim->judgement);
    return false;
}

static bool try_workers(void *context, App *app, GradeJob *job, Judgement *judgement, Error *error)
{
    (void)context;
    return dispatch_try(app, job, &app->arena, judgement, error);
}

static bool finish_one(void *context, size_t index)
{
    Leftovers *leftovers = context;
    const Claim *claim = &leftovers->claims.items[index];
    App *app = pool_borrow(leftovers->pool, true);
    bool adopted;
    if (backlog_adopt(app->history, claim->judgement, &adopted, NULL) && adopted &&
        claim_settle(app, claim, try_workers, NULL, NULL))
        atomic_fetch_add(&leftovers->finished, 1);
    pool_return(leftovers->pool, app);
    return !interrupt_requested();
}

static bool finish_all(App *app, Arena *arena, Leftovers *leftovers, Error *error)
{
    History *history = app_history(app, error);
    if (!history || !backlog_abandoned(history, arena, &leftovers->claims, error))
        return false;
    if (!leftovers->claims.count)
        return true;
    size_t width = MIN(leftovers->claims.count, dispatch_width(app, 1));
    leftovers->pool = pool_open(app, width, error);
    if (!leftovers->pool)
        return false;
    parallel_for(leftovers->claims.count, width, finish_one, leftovers);
    pool_close(leftovers->pool);
    return true;
}

void claim_abandoned(App *app)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(error);
    Leftovers leftovers = {0};
    if (!dispatch_is_remote(app) || interrupt_requested())
        return;
    if (!finish_all(app, &arena, &leftovers, &error))
        app_notify(app, "cannot finish what earlier commands left queued: %s", error.message);
    size_t finished = atomic_load(&leftovers.finished);
    if (finished)
        app_notify(app, "finished %zu submission%s that an earlier command left queued", finished,
                   string_plural(finished));
}
