/* A failure log has either the time of each failure, or each unit's lifetime. */
#include <strings.h>

#include "core/text/fields.h"
#include "experiments/fit/piece.h"
#include "experiments/fit/survival.h"

enum { TIME, LIFETIME, FAILED, COUNT, COMPONENT, EVENT, NODE };
enum { SHAPE, SCALE, SIGMA, MEDIAN, MEAN, PERMANENT_RATE };
enum { TELLING_ROWS = 6 }; /* fewer may ascend by chance */

/* With a column that says whether a unit failed, its time is its life. */
static bool lists_instants(const ms_fit_sample *sample) {
    return sample->columns[TIME] && !sample->columns[FAILED];
}

static mosched_status note_left_out(const ms_fitting *fitting, const ms_fit *fit, size_t count,
                                    const char *which, mosched_error *error) {
    return count && !fit->group
               ? ms_note(fitting->notes, error, (ms_place){fitting->request.path, 0},
                         "left out %zu row%s %s", count, ms_plural(count), which)
               : MOSCHED_OK;
}

/* Also puts the rows in the order of time. */
static mosched_status drop_repairs(ms_fitting *fitting, ms_fit *fit, mosched_error *error) {
    ms_fit_sample *sample = &fit->sample;
    const size_t before = sample->count;
    size_t *rows = MS_NEW(&fitting->arena, size_t, before);
    size_t count = 0;
    for (size_t i = 0; rows && i < before; i++) {
        rows[count] = i;
        count += !sample->columns[EVENT] || sample->columns[EVENT][i] == 0;
    }
    if (!rows || !ms_sample_take(sample, rows, count, &fitting->arena) ||
        !ms_sample_sort(sample, TIME, &fitting->arena)) {
        return MS_NO_MEMORY(error);
    }
    return note_left_out(fitting, fit, before - count, "whose event is a repair", error);
}

/* The rows that end a life or a gap of some length, in its order, with that length in LIFETIME.
 * Failures at one instant count as one. */
static mosched_status find_lives(ms_fitting *fitting, const ms_fit *fit, ms_fit_sample *lives,
                                 mosched_error *error) {
    *lives = fit->sample;
    const bool instants = lists_instants(lives);
    const double *times = lives->columns[lives->columns[TIME] ? TIME : LIFETIME];
    size_t *rows = MS_NEW(&fitting->arena, size_t, lives->count);
    double *lengths = MS_NEW(&fitting->arena, double, lives->count);
    size_t count = 0;
    size_t empty = 0;
    for (size_t i = instants; rows && lengths && i < lives->count; i++) {
        lengths[i] = times[i] - (instants ? times[i - 1] : 0);
        rows[count] = i;
        count += lengths[i] > 0;
        empty += lengths[i] <= 0;
    }
    lives->columns[LIFETIME] = lengths;
    lives->columns[COUNT] = instants ? NULL : lives->columns[COUNT];
    if (!rows || !lengths || !ms_sample_take(lives, rows, count, &fitting->arena) ||
        !ms_sample_sort(lives, LIFETIME, &fitting->arena)) {
        return MS_NO_MEMORY(error);
    }
    return note_left_out(
        fitting, fit, empty,
        instants ? "at the same instant as another failure" : "with no time in service", error);
}

/* Unless --nodes is given, a log covers the nodes that it names. */
static mosched_status count_nodes(ms_fitting *fitting, ms_fit_sample log, mosched_error *error) {
    if (!log.columns[NODE] || !isnan(fitting->options.nodes)) {
        return MOSCHED_OK;
    }
    MS_TRY(ms_sample_sort(&log, NODE, &fitting->arena) ? MOSCHED_OK : MS_NO_MEMORY(error));
    size_t count = 1;
    for (size_t i = 1; i < log.count; i++) {
        count += log.columns[NODE][i] != log.columns[NODE][i - 1];
    }
    fitting->options.nodes = (double)count;
    return ms_note(fitting->notes, error, (ms_place){fitting->request.path, 0},
                   "permanent_rate is per node, for the %zu that the log names; if others never "
                   "failed, give --nodes",
                   count);
}

/* A title such as "hours" may also stand over the times of a log. */
static mosched_status question_lives(const ms_fitting *fitting, const ms_fit_sample *rows,
                                     mosched_error *error) {
    const char *title = fitting->data.sources[LIFETIME].title;
    const double *lives = rows->columns[LIFETIME];
    bool ascend = lives && !rows->columns[FAILED] && rows->count >= TELLING_ROWS &&
                  !ms_value_get(fitting->request.titles, "lifetime") &&
                  strncasecmp(title, "life", 4) != 0;
    for (size_t i = 1; ascend && i < rows->count; i++) {
        ascend = lives[i] >= lives[i - 1];
    }
    return ascend ? ms_note(fitting->notes, error, (ms_place){fitting->request.path, 0},
                            "each row is read as one unit's life; if the rows are a log's times of "
                            "failure, add --columns '{time: %.80s}'",
                            title)
                  : MOSCHED_OK;
}

/* From the first failure of the whole log to the last. */
static double span_of_log(const ms_fitting *fitting) {
    const ms_fit_sample *all = &fitting->overall.sample;
    return all->columns[TIME][all->count - 1] - all->columns[TIME][0];
}

/* A component's own gaps leave out the time before its first failure and after its last. */
static ms_estimate node_rate(const ms_fitting *fitting, const ms_fit *fit,
                             const ms_life_data *data) {
    const double level = fitting->options.level;
    const ms_estimate rate = ms_allow_for_long_lives(ms_observed_failure_rate(data, level), data,
                                                     fit->parameters[SHAPE].value, level);
    const char *node_title = fitting->data.sources[NODE].title;
    const bool is_one_node =
        fit->group && node_title && ms_equal(node_title, fitting->data.group_title);
    double factor = is_one_node || isnan(fitting->options.nodes) ? 1 : 1 / fitting->options.nodes;
    if (fit->group && lists_instants(&fit->sample) && data->count) {
        factor *= (double)(data->count + 1) / span_of_log(fitting) / rate.value;
    }
    return ms_estimate_times(rate, factor);
}

static int by_aic(const void *left, const void *right) {
    const ms_ranked_law *a = left;
    const ms_ranked_law *b = right;
    return a->aic != b->aic ? MS_ORDER(a->aic, b->aic) : MS_ORDER(a->law, b->law);
}

static mosched_status fit_lifetimes(ms_fitting *fitting, ms_fit *fit, mosched_error *error) {
    ms_fit_sample lives = fit->sample;
    ms_life_fit laws[MS_LIFE_LAWS];
    if (lives.columns[TIME] && lives.columns[LIFETIME]) {
        return MS_BAD(error, ((ms_place){fitting->request.path, 0}),
                      "the file has both times of failure and lifetimes; leave one out, as with "
                      "--columns '{time: null}'");
    }
    fit->law = lists_instants(&lives) ? "the gaps between failures, under three laws"
                                      : "the units' lives, under three laws";
    fit->x =
        (ms_fit_axis){lists_instants(&lives) ? "gap between failures" : "life", NULL, MS_SECONDS};
    fit->curve_names = ms_life_law_names;
    if (!fit->group) {
        MS_TRY(lists_instants(&lives) ? count_nodes(fitting, lives, error)
                                      : question_lives(fitting, &lives, error));
    }
    MS_TRY(lists_instants(&lives) ? drop_repairs(fitting, fit, error) : MOSCHED_OK);
    MS_TRY(find_lives(fitting, fit, &lives, error));
    const ms_life_data data = {
        lives.count, lives.columns[LIFETIME], lives.columns[FAILED], lives.columns[COUNT], NULL, 0};
    for (ms_life_law law = 0; law < MS_LIFE_LAWS; law++) {
        MS_TRY(ms_fit_life(&data, law, fitting->options.level, &laws[law], error));
        if (!isnan(laws[law].aic)) {
            fit->ranking[fit->ranked++] =
                (ms_ranked_law){law, laws[law].log_likelihood, laws[law].aic, 0};
        }
    }
    ms_sort(fit->ranking, fit->ranked, sizeof *fit->ranking, by_aic);
    for (size_t i = 0; i < fit->ranked; i++) {
        const ms_fit_point like = {.curve = fit->ranking[i].law,
                                   .use = i ? MS_POINT_CURVE_ONLY : MS_POINT_FITTED};
        fit->ranking[i].distance =
            ms_add_survival_points(fit, &data, lives.lines, &laws[like.curve], like);
    }
    fit->parameters[SHAPE] = laws[MS_LIFE_WEIBULL].spread;
    fit->parameters[SCALE] = laws[MS_LIFE_WEIBULL].scale;
    fit->parameters[SIGMA] = laws[MS_LIFE_LOGNORMAL].spread;
    fit->parameters[MEDIAN] = laws[MS_LIFE_LOGNORMAL].scale;
    fit->parameters[MEAN] = laws[MS_LIFE_EXPONENTIAL].scale;
    fit->parameters[PERMANENT_RATE] = node_rate(fitting, fit, &data);
    for (size_t i = 0; !lives.count && lists_instants(&lives) && i <= PERMANENT_RATE; i++) {
        fit->parameters[i] = MS_UNIDENTIFIED("a gap takes two failures");
    }
    return MOSCHED_OK;
}

static mosched_status place_lifetimes(const ms_fitting *fitting, const ms_fit *fit, ms_piece *piece,
                                      mosched_error *error) {
    (void)error;
    if (ms_is_known(fit->parameters[PERMANENT_RATE])) {
        ms_piece_set_number(piece, "faults", "permanent_rate",
                            fit->parameters[PERMANENT_RATE].value);
        piece->remark = lists_instants(&fit->sample) && isnan(fitting->options.nodes)
                            ? "the log is taken as one node's; else give --nodes"
                            : "permanent_rate is taken to hold at the reference temperature";
    }
    return MOSCHED_OK;
}

static const char *const FLAGS[] = {"--type", "--nodes", NULL};

const ms_fit_kind ms_lifetimes_kind = {
    .name = "lifetimes",
    .columns = {{"time",
                 {"timestamp", "date", "day", "start", "failure_time"},
                 MS_EITHER,
                 MS_CELL_INSTANT,
                 MS_MEASURED(MS_SECONDS, -1e30, false),
                 .unit = "s",
                 .vague_alias = "failure"},
                {"lifetime",
                 {"hours", "days", "years"},
                 MS_EITHER,
                 MS_CELL_NUMBER,
                 MS_MEASURED(MS_SECONDS, 0, false),
                 .unit = "s"},
                MS_FAILED_COLUMN(MS_OPTIONAL),
                MS_COUNT_COLUMN,
                {"component", {NULL}, MS_OPTIONAL, .kind = MS_CELL_LABEL},
                {"event", {NULL}, MS_OPTIONAL, .kind = MS_CELL_EVENT},
                {"node", {"host", "hostname", "node_id"}, MS_OPTIONAL, .kind = MS_CELL_LABEL}},
    .parameters = {{"shape", "", 0},
                   {"scale", "s", 0},
                   {"sigma", "", 0},
                   {"median", "s", 0},
                   {"mean", "s", 0},
                   {"permanent_rate", "/s", 0}},
    .flags = FLAGS,
    .y = MS_SHARE_AXIS,
    .residual = MS_SHARE_RESIDUAL_AXIS,
    .pools_groups = true,
    .fit = fit_lifetimes,
    .place = place_lifetimes,
};
