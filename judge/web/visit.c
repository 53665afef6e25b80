#include "web/visit.h"

#include <inttypes.h>
#include <string.h>

#include "app/catalog.h"
#include "app/explain.h"
#include "app/report_json.h"
#include "app/secrecy.h"
#include "app/stale.h"
#include "compile/source.h"
#include "history/backlog.h"
#include "history/tally.h"
#include "problem/entry.h"

enum { ACCOUNT_QUEUE = 20, ADMIN_QUEUE = 10000, USUAL_ROWS = 50, MOST_ROWS = 1000 };

/* A problem's faults are the server's, and their messages name its secret tests. */
static bool blame_problem(Visit *visit)
{
    if (!visit->viewer.admin)
        visit->failure = HTTP_SERVER_ERROR;
    return false;
}

bool visit_problem(Visit *visit, const char *name, Problem *problem, Error *error)
{
    const Strings names = problem_names(visit->arena, &visit->app->folders);
    if (!strings_contain(names, name))
        return fail_visit(visit, HTTP_NOT_FOUND, error, "there is no problem '%.200s'%s", name,
                          strlen(name) > 200 ? "" : strings_suggest(visit->arena, names, name));
    return app_problem(visit->app, name, problem, error) || blame_problem(visit);
}

json_t *visit_catalog(Visit *visit, Error *error)
{
    Catalog catalog;
    if (!catalog_list(visit->app, visit->viewer.name, visit->arena, &catalog, error))
        return NULL;
    json_t *entries = json_array();
    for (size_t i = 0; i < catalog.count; i++) {
        if (catalog.entries[i].fault && !visit->viewer.admin)
            continue;
        json_t *entry = catalog_entry_json(&catalog.entries[i]);
        if (!visit->viewer.admin)
            json_object_del(entry, "path");
        json_array_append_new(entries, entry);
    }
    return entries;
}

bool visit_submission(Visit *visit, bool live, Shown *shown, Error *error)
{
    History *history = visit->app->history;
    Submission *submission = &shown->submission;
    Judgement *judgement = &submission->judgement;
    int64_t id;
    if (!units_parse_integer(visit->operand, 1, INT64_MAX, &id))
        return fail_visit(visit, HTTP_NOT_FOUND, error, "a submission is named by its number");
    if (!history_get(history, id, visit->arena, submission, error))
        return error->kind == ERROR_INPUT &&
               fail_visit(visit, HTTP_NOT_FOUND, error, "there is no submission %" PRId64, id);
    if (!secrecy_may_open(&visit->viewer, submission))
        return fail_visit(visit, HTTP_FORBIDDEN, error, "this submission is another user's");
    Strings samples;
    if (!history_sample_names(history, judgement->id, visit->arena, &samples, error))
        return false;
    if (live && judgement->status == STATUS_RUNNING)
        crew_progress(visit->site->crew, visit->arena, judgement, &samples);
    SCOPED_STALENESS(staleness, visit->app);
    shown->stale = stale_check(&staleness, submission);
    shown->explainable = secrecy_may_explain(&visit->viewer, samples, &judgement->report);
    secrecy_apply(&visit->viewer, samples, visit->arena, &judgement->report);
    return true;
}

json_t *visit_explanation(Visit *visit, Shown *shown, Error *error)
{
    if (!visit_submission(visit, false, shown, error))
        return NULL;
    if (!shown->explainable) {
        (void)fail_visit(visit, HTTP_FORBIDDEN, error,
                         "only a compile error or a failed sample can be explained to you");
        return NULL;
    }
    Explanation explanation;
    if (!explain(visit->app, &shown->submission, visit->arena, &explanation, error))
        return NULL;
    if (!visit->viewer.admin) /* they may tell of the server's files */
        explanation.notes = (Strings){0};
    return explanation_json(&shown->submission, &explanation);
}

static bool query_number(Visit *visit, const char *name, int64_t most, int64_t *value, Error *error)
{
    const char *text = request_query(visit->request, name);
    return !text || units_parse_integer(text, 1, most, value) ||
           fail_input(error, "%s takes a whole number from 1 to %" PRId64, name, most);
}

static bool read_filter(Visit *visit, HistoryFilter *filter, Error *error)
{
    const char *verdict = request_query(visit->request, "verdict");
    *filter = (HistoryFilter){.problem = request_query(visit->request, "problem"),
                              .user = request_query(visit->request, "user")};
    if (verdict && (!verdict_parse(verdict, &filter->verdict) || filter->verdict == VERDICT_SKIP))
        return fail_input(error, "verdict takes a code such as AC, WA or TLE");
    if (!visit->viewer.admin) {
        if (filter->user && !string_equal(filter->user, visit->viewer.name))
            return fail_visit(visit, HTTP_FORBIDDEN, error, "you may list only your own history");
        filter->user = visit->viewer.name;
    }
    Problem problem;
    if (filter->problem && !problem_is_path(filter->problem) &&
        app_problem(visit->app, filter->problem, &problem, NULL))
        filter->problem = problem.id;
    return query_number(visit, "before", INT64_MAX, &filter->before, error);
}

json_t *visit_history(Visit *visit, int64_t *older, Error *error)
{
    HistoryFilter filter;
    Submissions page;
    int64_t limit = USUAL_ROWS;
    if (!read_filter(visit, &filter, error) ||
        !query_number(visit, "limit", MOST_ROWS, &limit, error) ||
        !history_list(visit->app->history, &filter, (size_t)limit + 1, visit->arena, &page, error))
        return NULL;
    *older = (int64_t)page.count > limit ? page.items[limit - 1].id : 0;
    SCOPED_STALENESS(staleness, visit->app);
    json_t *rows = json_array();
    for (size_t i = 0; i < page.count && (int64_t)i < limit; i++) {
        Submission *submission = &page.items[i];
        secrecy_apply(&visit->viewer, (Strings){0}, visit->arena, &submission->judgement.report);
        json_array_append_new(
            rows, submission_json_brief(submission, stale_check(&staleness, submission)));
    }
    return rows;
}

static bool read_offer(Visit *visit, const Offer *offer, Source *source, Error *error)
{
    const Config *config = &visit->app->config;
    if ((int64_t)offer->contents.size > config->source_bytes)
        return fail_visit(visit, HTTP_TOO_LARGE, error, "the source is larger than the limit of %s",
                          units_size(visit->arena, config->source_bytes));
    if (offer->file && !entry_check_name(offer->file, "file", error))
        return false;
    const Language *language = offer->file ? config_language_of(config, offer->file) : NULL;
    if (offer->language && !(language = config_language(config, offer->language, error)))
        return false;
    if (!language)
        return fail_input(error, "choose the language");
    if (!strings_contain(visit->site->languages, language->name))
        return fail_input(error, "%s is not installed on this server; it has %s", language->name,
                          strings_join(visit->arena, visit->site->languages, ", "));
    const char *file =
        offer->file ?: arena_printf(visit->arena, "main%s", language->extensions.items[0]);
    return source_from_bytes(visit->arena, config, file, offer->contents, language->name, source,
                             error);
}

bool visit_submit(Visit *visit, const Offer *offer, int64_t *id, Error *error)
{
    Problem problem;
    Source source;
    int64_t waiting, most = visit->viewer.admin ? ADMIN_QUEUE : ACCOUNT_QUEUE;
    if (!visit_problem(visit, offer->problem, &problem, error) ||
        !read_offer(visit, offer, &source, error) ||
        !backlog_of_user(visit->app->history, visit->viewer.name, &waiting, error))
        return false;
    if (waiting >= most)
        return fail_visit(visit, HTTP_TOO_MANY, error,
                          "you have %" PRId64 " submissions waiting, which is the limit; let one "
                          "finish first",
                          waiting);
    const GradeJob job = {.problem = &problem, .source = &source, .all = offer->all};
    return crew_submit(visit->site->crew, visit->app, &job, visit->viewer.name, id, error) ||
           blame_problem(visit);
}
