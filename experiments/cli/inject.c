#include <omp.h>
#include <sys/stat.h>

#include "core/base/bounds.h"
#include "core/model/schedule_csv.h"
#include "experiments/cli/cli.h"
#include "experiments/report/injection.h"
#include "experiments/store/manifest.h"
#include "experiments/store/stored_point.h"
#include "reliability/inject_results.h"

enum { PIECE_BYTES = 1 << 16 };

#define FOR_GRAPHS                                                                                 \
    "faults are injected into task graphs; for a job log, give its scheduler the option "          \
    "'failures'"

typedef struct parts {
    ms_experiment experiment;
    ms_plan plan;
    ms_stored_point point; /* of a folder; else it only holds the problem and the schedule */
    mosched_injection *injection;
} parts;

static mosched_status read_settings(const cli_call *call, mosched_injection_settings *s,
                                    mosched_error *error) {
    double seed = (double)s->seed;
    double retries = (double)s->retries;
    s->threads = ms_min_size((size_t)omp_get_max_threads(), MS_MAX_THREADS);
    MS_TRY(cli_get_count(call, "--trials", MS_MOST_TRIALS, &s->trials, error));
    MS_TRY(cli_get_count(call, "--threads", MS_MAX_THREADS, &s->threads, error));
    MS_TRY(cli_get_number(call, "--seed", MS_BETWEEN(MS_WHOLE, 0, MS_LARGEST_WHOLE), &seed, error));
    MS_TRY(cli_get_number(call, "--retries", MS_BETWEEN(MS_WHOLE, 0, MS_MOST_RETRIES), &retries,
                          error));
    MS_TRY(cli_get_number(call, "--repair-time", MS_BETWEEN(MS_SECONDS, 0, MS_MOST_REPAIR_TIME),
                          &s->repair_time, error));
    s->seed = (uint64_t)seed;
    s->retries = (size_t)retries;
    return cli_get_number(call, "--rate-scale", MS_BETWEEN(MS_PLAIN, 0, MS_MOST_RATE_SCALE),
                          &s->rate_scale, error);
}

/* `limits` may be NULL, for none. */
static mosched_status set_limits(mosched_problem *problem, const double *limits,
                                 mosched_error *error) {
    for (size_t i = 0; i < MS_GRAPH_LIMIT_COUNT; i++) {
        MS_TRY(mosched_problem_set_limit(problem, MS_LIMITS[i].metric, limits ? limits[i] : NAN,
                                         error));
    }
    return MOSCHED_OK;
}

static mosched_status load_files(cli_call *call, parts *p, mosched_error *error) {
    const ms_experiment_request request = {.without_schedulers = true,
                                           .only_workload = cli_value(call, "--workload")};
    const ms_place place = {call->operands[0], 0};
    MS_TRY(cli_load_experiment(call, request, &p->experiment, error));
    MS_TRY(cli_check_one_machine(call, &p->experiment, error));
    const ms_case *only = &p->experiment.cases.items[0];
    MS_TRY(only->workload->log ? MS_BAD(error, place, FOR_GRAPHS) : MOSCHED_OK);
    MS_TRY(ms_case_problem(only, &p->point.problem, error));
    if (cli_limits_are_swept(&p->experiment)) {
        MS_TRY(set_limits(p->point.problem, NULL, error));
        MS_TRY(ms_note(call->notes, error, place,
                       "the limits are swept, so they were not checked; choose them with --set"));
    }
    MS_TRY(mosched_schedule_create(p->point.problem, &p->point.schedule, error));
    return ms_schedule_read_csv(call->operands[1], p->point.schedule, call->notes, error);
}

/* A stored point's workload and platform are fixed, but a flag may judge it by another limit. */
static mosched_status read_limit_flag(cli_call *call, const cli_given *given, ms_limit_rule *rules,
                                      mosched_error *error) {
    static const char PREFIX[] = "constraints.";
    ms_override override = {.key = ""};
    ms_value value;
    MS_TRY(given->flag->sets ? cli_override_of(call, given, &override, error) : MOSCHED_OK);
    for (size_t i = 0; i < MS_GRAPH_LIMIT_COUNT && ms_starts_with(override.key, PREFIX); i++) {
        if (ms_equal(override.key + strlen(PREFIX), MS_LIMITS[i].key)) {
            MS_TRY(ms_override_value(&override, &call->arena, &value, error));
            rules[i] = (ms_limit_rule){.form = MS_LIMIT_NONE, .number = NAN};
            return value.kind == MS_VALUE_NULL
                       ? MOSCHED_OK
                       : ms_limit_read(&value, &MS_LIMITS[i], &rules[i], error);
        }
    }
    return MS_BAD(error, ((ms_place){call->operands[0], 0}),
                  "%s cannot change a stored point, of which only a graph's limits may be set; "
                  "give an experiment and the point's schedule instead",
                  given->flag->name);
}

static mosched_status limit_point(cli_call *call, const ms_plan_problem *stored,
                                  mosched_problem *problem, mosched_error *error) {
    ms_limit_rule rules[MS_LIMIT_COUNT] = {0};
    double limits[MS_LIMIT_COUNT];
    mosched_metrics heft;
    bool is_changed = false;
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        rules[i].form = isnan(stored->limits[i]) ? MS_LIMIT_NONE : MS_LIMIT_ABSOLUTE;
        rules[i].number = limits[i] = stored->limits[i];
    }
    for (const cli_given *given = call->given; given < call->given + call->given_count; given++) {
        if (given->flag->sets || ms_equal(given->flag->name, "--workload")) {
            MS_TRY(read_limit_flag(call, given, rules, error));
            is_changed = true;
        }
    }
    MS_TRY(is_changed ? ms_limits_resolve(problem, rules, limits, &heft, error) : MOSCHED_OK);
    return set_limits(problem, limits, error);
}

static mosched_status load_point(cli_call *call, parts *p, mosched_error *error) {
    const ms_place place = {call->operands[0], 0};
    double id = 0;
    MS_TRY(ms_stored_point_load(call->registry, place.file, call->operands[1], &p->point, error));
    MS_TRY(p->point.schedule ? MOSCHED_OK : MS_BAD(error, place, FOR_GRAPHS));
    MS_TRY(ms_manifest_read(place.file, &p->plan, error));
    MS_TRY(
        ms_quantity_parse(call->operands[1], MS_NOT_NEGATIVE(MS_WHOLE), "ID", place, &id, error));
    for (const ms_plan_run *r = p->plan.runs; r < p->plan.runs + p->plan.run_count; r++) {
        if (id >= (double)r->first_id && id < (double)(r->first_id + r->points)) {
            return limit_point(call, r->problem, p->point.problem, error);
        }
    }
    return MS_BAD(error, place, "no run in " MS_MANIFEST " has this point");
}

static mosched_status print_trials(const ms_injection_report *report, ms_text *out,
                                   mosched_error *error) {
    for (size_t i = 0; i < report->settings->trials; i++) {
        ms_injection_write_row(report, i, out);
        MS_TRY(ms_text_check(out, error));
        if (out->bytes.count >= PIECE_BYTES) {
            MS_TRY(cli_print(ms_text_span(out), error));
            ms_text_truncate(out, 0);
        }
    }
    return MOSCHED_OK;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static mosched_status inject(cli_call *call, parts *p, mosched_error *error) {
    mosched_injection_settings settings = MOSCHED_DEFAULT_INJECTION;
    if (cli_value(call, "--json") && cli_value(call, "--csv")) {
        return MS_BAD(error, MS_NOWHERE, "give only one of --json and --csv");
    }
    MS_TRY(read_settings(call, &settings, error));
    MS_TRY(is_folder(call->operands[0]) ? load_point(call, p, error) : load_files(call, p, error));
    MS_TRY(mosched_inject(p->point.schedule, &settings, &p->injection, error));
    const ms_injection_report report = {p->injection, &settings, p->point.problem};
    if (cli_value(call, "--csv")) {
        return print_trials(&report, &call->out, error);
    }
    if (cli_value(call, "--json")) {
        ms_injection_write_json(&report, &call->out);
    } else {
        ms_injection_write_text(&report, &call->out);
    }
    return MOSCHED_OK;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    parts p = {0};
    const mosched_status status = inject(call, &p, error);
    mosched_injection_free(p.injection);
    ms_stored_point_free(&p.point);
    ms_plan_free(&p.plan);
    ms_experiment_free(&p.experiment);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--trials", "N", "how often to run the schedule; 10000 by default", NULL},
    {"--seed", "N", "the number that the trials' faults derive from; 1 by default", NULL},
    {"--threads", "N", "one for each core by default; they change no result", NULL},
    {"--retries", "N", "of one task or transfer, before a trial gives up; 100 by default", NULL},
    {"--repair-time", "T", "how long a permanent fault takes its node down; 0 by default", NULL},
    {"--rate-scale", "X", "multiplies every fault rate, for hazards too small to see", NULL},
    CLI_JSON_FLAG,
    {"--csv", NULL, "print one row for each trial", NULL},
    {"--workload", "LABEL", "which workload, where the experiment has several", NULL},
    {0},
};

const cli_command cli_inject = {
    .name = "inject",
    .operands = {"FILE", "SCHEDULE.csv"},
    .summary = "run a schedule many times under sampled faults",
    .details =
        "Takes a graph's schedule as 'evaluate' does, or a stored point: mosched inject DIR ID.\n"
        "A trial is a success if no fault strikes, and the success rate is tested against the\n"
        "model's reliability. Struck tasks and transfers run again, and later tasks shift; the\n"
        "distributions of makespan, energy and cost include that.",
    .flags = {FLAGS, cli_experiment_flags, cli_reading_flags},
    .run = run,
};
