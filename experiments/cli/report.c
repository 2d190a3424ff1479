#include "core/base/quantity.h"
#include "experiments/cli/cli.h"
#include "experiments/paper/paper.h"
#include "experiments/report/page/page.h"
#include "experiments/store/manifest.h"

typedef struct report {
    ms_study_settings settings;
    ms_page_request request;
    ms_plan plan;
    ms_paper paper;
    ms_page_contents contents;
    size_t page_bytes;
} report;

static mosched_status read_size(const cli_call *call, const char *flag, ms_quantity range,
                                size_t *size, mosched_error *error) {
    double number = (double)*size;
    MS_TRY(cli_get_number(call, flag, range, &number, error));
    *size = (size_t)number;
    return MOSCHED_OK;
}

static mosched_status read_settings(const cli_call *call, report *r, mosched_error *error) {
    ms_study_settings *s = &r->settings;
    s->baseline = cli_value(call, "--baseline");
    s->linear = cli_value(call, "--linear") != NULL;
    MS_TRY(cli_get_number(call, "--alpha", MS_ANY(MS_PLAIN), &s->alpha, error));
    MS_TRY(cli_get_number(call, "--reference-point", MS_ANY(MS_PLAIN), &s->reference_point, error));
    MS_TRY(read_size(call, "--reference-size", MS_BETWEEN(MS_WHOLE, 1, 1e9), &s->reference_size,
                     error));
    MS_TRY(read_size(call, "--figures", MS_BETWEEN(MS_WHOLE, 0, 1e9), &s->figure_problems, error));
    return read_size(call, "--page-size", MS_BETWEEN(MS_BYTES, 2e5, 5e8), &r->request.bytes, error);
}

static mosched_status read_wanted(cli_call *call, report *r, mosched_error *error) {
    const size_t points = ms_plan_point_count(&r->plan);
    size_t *ids = MS_NEW(&call->arena, size_t, call->given_count);
    MS_TRY(ids ? MOSCHED_OK : MS_NO_MEMORY(error));
    r->request.wanted = ids;
    for (const cli_given *given = call->given; given < call->given + call->given_count; given++) {
        double id = 0;
        if (!ms_equal(given->flag->name, "--point")) {
            continue;
        }
        MS_TRY(ms_quantity_parse(given->value, MS_NOT_NEGATIVE(MS_WHOLE), "--point", MS_NOWHERE,
                                 &id, error));
        if (id >= (double)points) {
            return MS_BAD(error, ((ms_place){r->request.folder, 0}),
                          "no point has the id %.80s; " MS_FRONTS " has %zu, numbered from 0",
                          given->value, points);
        }
        ids[r->request.wanted_count++] = (size_t)id;
    }
    return MOSCHED_OK;
}

static mosched_status write_files(const cli_call *call, report *r, ms_report_files *files,
                                  mosched_error *error) {
    MS_TRY(ms_paper_write(&r->plan, &r->settings, files, call->notes, &r->paper, error));
    ms_text html = {0};
    mosched_status status = ms_page_write(&r->request, &html, &r->contents, error);
    r->page_bytes = html.bytes.count;
    if (status == MOSCHED_OK) {
        status = ms_report_files_put(files, MS_PAGE, &html, error);
    }
    ms_text_free(&html);
    return status;
}

static void add_path(ms_text *out, const char *folder, const char *name) {
    ms_text_add_printable(out, folder);
    ms_text_addf(out, "%s%s", ms_ends_with(folder, "/") ? "" : "/", name);
}

static void add_contents(const report *r, ms_text *out) {
    const size_t points = ms_plan_point_count(&r->plan);
    const double bytes = (double)r->page_bytes;
    add_path(out, r->request.folder, MS_PAGE);
    ms_text_addf(out, " (%s): ", ms_scaled(bytes, ms_scale_for(bytes, MS_BYTES), 3).text);
    if (r->contents.schedules == points) {
        ms_text_addf(out, "%zu point%s, each with its schedule\n", points, ms_plural(points));
        return;
    }
    if (r->contents.points < points) {
        ms_text_addf(out, "%zu of ", r->contents.points);
    }
    ms_text_addf(out, "%zu point%s, %zu with a schedule; --point ID adds one\n", points,
                 ms_plural(points), r->contents.schedules);
}

static mosched_status sum_up(cli_call *call, const report *r, mosched_error *error) {
    const ms_paper *paper = &r->paper;
    for (size_t i = 0; i < paper->study.warnings.count; i++) {
        MS_TRY(ms_note(call->notes, error, MS_NOWHERE, "%s", paper->study.warnings.items[i]));
    }
    if (r->contents.problems < r->plan.problem_count) {
        MS_TRY(ms_note(call->notes, error, MS_NOWHERE,
                       "the page has room for %zu of %zu problem%s; raise --page-size for more",
                       r->contents.problems, r->plan.problem_count,
                       ms_plural(r->plan.problem_count)));
    }
    add_contents(r, &call->out);
    add_path(&call->out, r->request.folder, "tables");
    ms_text_addf(&call->out, ": %zu tables, as LaTeX and CSV\n", paper->sheets.list.count);
    add_path(&call->out, r->request.folder, "figures");
    ms_text_addf(&call->out, ": %zu gnuplot script%s%s\n", paper->figures,
                 ms_plural(paper->figures), paper->is_drawn ? ", drawn as PDF and SVG" : "");
    add_path(&call->out, r->request.folder, "exports");
    ms_text_add(&call->out, ": the fronts, for moocore and jMetal\n");
    return MOSCHED_OK;
}

static mosched_status make_report(cli_call *call, report *r, mosched_error *error) {
    MS_TRY(read_settings(call, r, error));
    MS_TRY(ms_manifest_read(r->request.folder, &r->plan, error));
    MS_TRY(read_wanted(call, r, error));
    ms_report_files *files = NULL;
    mosched_status status = ms_report_files_open(r->request.folder, call->notes, &files, error);
    if (status == MOSCHED_OK) {
        status = write_files(call, r, files, error);
    }
    MS_TRY(ms_report_files_close(files, status, error));
    return sum_up(call, r, error);
}

static mosched_status run(cli_call *call, mosched_error *error) {
    report r = {.settings = MS_STUDY_DEFAULTS};
    r.request = (ms_page_request){call->registry, call->operands[0], &r.paper.study,
                                  &r.paper.sheets, .bytes = MS_PAGE_BYTES};
    const mosched_status status = make_report(call, &r, error);
    ms_paper_free(&r.paper);
    ms_plan_free(&r.plan);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--baseline", "NAME", "the scheduler that the others are tested against; default: the first",
     NULL},
    {"--alpha", "P", "the tests' level of significance; default: 0.05", NULL},
    {"--reference-point", "R",
     "the hypervolume's, from the ideal at 0 to the nadir at 1; default: 1.1", NULL},
    {"--linear", NULL, "normalize objectives as they are, and not their logarithms", NULL},
    {"--reference-size", "N", "the most points of a problem's reference set; default: 1000", NULL},
    {"--figures", "N", "how many problems get figures of their own; default: 12", NULL},
    {"--point", "ID", "put this point's schedule in the page; may be repeated", NULL},
    {"--page-size", "BYTES", "the most that the page may take; default: 19 MB", NULL},
    {0},
};

const cli_command cli_report = {
    .name = "report",
    .operands = {"DIR"},
    .summary = "write a result folder's page, tables and figures",
    .details =
        "Writes DIR/report.html, which opens offline: the fronts, each point's schedule, and\n"
        "the statistics. Beside it go tables/ in LaTeX and CSV, figures/ with their gnuplot\n"
        "scripts, and exports/ for other tools. It needs only the result folder.",
    .flags = {FLAGS},
    .run = run,
};
