#include <sys/param.h>
#include <unistd.h>

#include "grade/dialogue.h"
#include "grade/run.h"

/* Packages set an output limit with one answer in mind, not a million queries. */
#define LEAST_OUTPUT_BYTES (64 * MIB)

enum { MANY_TURNS = 1000 };

static void echo_output(void *context, Bytes bytes)
{
    const Trial *trial = context;
    if (trial->echo)
        trial->echo(trial->echo_context, STDOUT_FILENO, bytes);
}

/* With `patient`, the solution may also wait for as long as the interactor may think. */
static bool converse(Run *run, bool alone, bool patient, Kept *said, Dialogue *dialogue,
                     Error *error)
{
    SCOPED_ARENA(arena);
    Trial *trial = run->trial;
    exchange_free(&dialogue->exchange);
    buffer_truncate(&said->buffer, 0);
    buffer_truncate(&run->errors.buffer, 0);
    *dialogue = (Dialogue){
        .solution = {trial->station->sandbox, run_command(run, &arena), run_error_sink(run)},
        .interactor = {.sandbox = trial->partner->sandbox, .errors = sink_keep_end(said)},
        .time_limit_ns = trial->command.limits.cpu_ns,
        .convention = trial->problem->interactor.convention,
        .output = {echo_output, trial},
        .cancel = trial->cancel,
    };
    if (!referee_call_interactor(trial->referee, run->test, &arena, &dialogue->interactor.command,
                                 error))
        return false;
    SandboxLimits *own = &dialogue->solution.command.limits;
    SandboxLimits *partner = &dialogue->interactor.command.limits;
    run->limits.output_bytes = own->output_bytes = MAX(own->output_bytes, LEAST_OUTPUT_BYTES);
    run->limits.wall_ns = own->wall_ns += patient ? partner->cpu_ns : 0;
    partner->wall_ns += own->wall_ns;

    Turn turn = grader_enter(trial->grader, alone);
    bool ok = dialogue_run(dialogue, error);
    run->crowded = grader_leave(trial->grader, turn);
    run->result = dialogue->solution.result;
    return ok;
}

/* Whether the solution ran out of wall time through the interactor's work, or the judge's. */
static bool was_kept_waiting(const Run *run, const Dialogue *dialogue)
{
    const SandboxResult *partner = &dialogue->interactor.result;
    bool partner_is_sound =
        partner->stop == SANDBOX_NOT_STOPPED || partner->stop == SANDBOX_STOP_CANCELLED;
    return run->result.stop == SANDBOX_STOP_WALL && partner_is_sound &&
           (partner->cpu_ns > run->limits.wall_ns / 4 || dialogue->exchange.turns > MANY_TURNS);
}

static bool decide(Run *run, const Dialogue *dialogue, Bytes said, Arena *arena, Outcome *outcome,
                   Error *error)
{
    const Trial *trial = run->trial;
    const char *notes = trial->station->spool_path;
    run_classify(run, arena, outcome);
    outcome->ignored_data = false;
    outcome->stalled = run->result.stop == SANDBOX_STOP_WALL;
    if (!dialogue->interactor_decides)
        return true;
    Ruling ruling;
    if (!referee_hear_interactor(trial->referee, &dialogue->interactor.result, said, notes, arena,
                                 &ruling, error))
        return false;
    if (ruling.verdict != VERDICT_AC) { /* whatever the solution did after that */
        outcome->doubtful = outcome->stalled = false;
        outcome->result.time_ns = MIN(outcome->result.time_ns, run->limits.cpu_ns);
    } else if (outcome->result.verdict != VERDICT_AC) {
        return true;
    }
    run_apply_ruling(&ruling, outcome);
    if (ruling.verdict != VERDICT_AC || !trial->problem->checker_count || !run->test->answer)
        return true;
    if (!referee_check(trial->referee, run->test, notes, trial->cancel, arena, &ruling, error))
        return false;
    run_apply_ruling(&ruling, outcome);
    return true;
}

bool run_interactive(Run *run, bool alone, Arena *arena, Outcome *outcome, Error *error)
{
    Trial *trial = run->trial;
    if (!trial->partner)
        trial->partner = grader_take_station(trial->grader, error);
    SCOPED_KEPT(said, 8 * KIB);
    Dialogue dialogue = {0};
    bool ok = trial->partner && converse(run, alone, false, &said, &dialogue, error);
    if (ok && was_kept_waiting(run, &dialogue))
        ok = converse(run, alone, true, &said, &dialogue, error);
    ok = ok && decide(run, &dialogue, buffer_bytes(&said.buffer), arena, outcome, error);
    if (ok && verdict_is_failure(outcome->result.verdict))
        outcome->result.exchange = exchange_text(&dialogue.exchange, arena);
    exchange_free(&dialogue.exchange);
    return ok;
}
