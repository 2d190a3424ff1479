#include "workloads/readers/sacct_guess.h"

#include <math.h>
#include <stdio.h>

#include "core/text/words.h"
#include "workloads/readers/sacct_align.h"

#define XDMOD_MIDDLE                                                                               \
    "Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,ExitCode,State,NNodes,NCPUS,"    \
    "ReqCPUS,"
#define XDMOD_END "Timelimit,NodeList,JobName"

/* The longest first, because a job's name at the end could swallow further columns. */
static const struct {
    const char *tool, *format;
} TOOLS[] = {
    {"jobinfo", "JobID,JobName,User,Partition,NodeList,NNodes,NCPUS,NTasks,State,Submit,Start,End,"
                "Timelimit,Elapsed,TotalCPU,UserCPU,SystemCPU,ReqMem,,TRESUsageInTot,"
                "TRESUsageOutTot,,,,,,Comment,Comment"},
    {"Open XDMoD",
     "JobID,JobIDRaw,Cluster,Partition,QOS," XDMOD_MIDDLE "ReqMem,ReqTRES,AllocTRES," XDMOD_END},
    {"Open XDMoD", "JobID,JobIDRaw,Cluster,Partition," XDMOD_MIDDLE
                   "ReqMem,ReqGRES,ReqTRES,AllocTRES," XDMOD_END},
    {"Open XDMoD",
     "JobID,JobIDRaw,Cluster,Partition," XDMOD_MIDDLE "ReqMem,ReqGRES,ReqTRES," XDMOD_END},
    {"Open XDMoD", "JobID,JobIDRaw,Cluster,Partition," XDMOD_MIDDLE "ReqMem," XDMOD_END},
    {"Open XDMoD", "JobID,Cluster,Partition," XDMOD_MIDDLE XDMOD_END},
};

bool ms_sacct_find_separator(ms_span line, size_t most_misfits, ms_sacct_layout *layout) {
    ms_sacct_separator best = {"", false};
    ms_sacct_cells cells;
    size_t fewest = most_misfits + 1;
    for (size_t i = 0; fewest && ms_sacct_separator_at(line, i, &layout->separator); i++) {
        ms_sacct_split(&layout->separator, line, &cells);
        const size_t misfits = ms_sacct_align(layout, &cells);
        if (misfits < fewest) {
            fewest = misfits;
            best = layout->separator;
        }
    }
    layout->separator = best;
    return fewest <= most_misfits;
}

const char *ms_sacct_match_tool(ms_span line, ms_sacct_layout *layout) {
    for (size_t i = 0; i < MS_COUNT(TOOLS); i++) {
        ms_sacct_name_columns(ms_span_of(TOOLS[i].format), layout);
        if (ms_sacct_find_separator(line, 0, layout)) {
            return TOOLS[i].tool;
        }
    }
    return NULL;
}

/* The separator under which the line has most dates, which must be two or more, after an id. */
static bool separate_dates(ms_span line, ms_sacct_separator *best, ms_sacct_cells *cells) {
    ms_sacct_separator separator;
    size_t most = 1;
    for (size_t i = 0; ms_sacct_separator_at(line, i, &separator); i++) {
        size_t dates = 0;
        ms_sacct_split(&separator, line, cells);
        for (size_t cell = 1; cell < cells->count; cell++) {
            double time = NAN;
            dates += ms_sacct_date(cells->items[cell], &time) && !isnan(time);
        }
        if (dates > most && ms_sacct_fits(MS_SACCT_ID, cells->items[0])) {
            most = dates;
            *best = separator;
        }
    }
    if (most > 1) {
        ms_sacct_split(best, line, cells);
    }
    return most > 1;
}

bool ms_sacct_looks_like_row(ms_span line) {
    ms_sacct_separator separator;
    ms_sacct_cells cells;
    return memchr(line.data, ':', line.length) && separate_dates(line, &separator, &cells);
}

/* What one column held in the rows of jobs. */
typedef struct evidence {
    size_t dates, counts, states, resources; /* cells with such a value */
    size_t blanks, round_minutes;
    double date_sum; /* over the rows with no blank date, less their first date */
    double count_sum;
    const char *name;
} evidence;

typedef struct survey {
    size_t rows, width;
    evidence columns[MS_SACCT_MOST_COLUMNS];
} survey;

static void note_cell(evidence *e, ms_span cell) {
    double number = NAN;
    if (ms_sacct_date(cell, &number)) {
        e->blanks += isnan(number) != 0;
        e->dates += isnan(number) == 0;
    } else if (ms_sacct_count(cell, &number)) {
        e->counts++;
        e->count_sum += number;
    } else if (ms_sacct_duration(cell, 1, &number)) {
        e->round_minutes += number > 0 && fmod(number, 60) == 0;
    }
    e->states += ms_sacct_fits(MS_SACCT_STATE, cell);
    e->resources += ms_sacct_resource(cell, "cpu=").length != 0;
}

static bool is_only(const survey *s, const evidence *e, size_t cells) {
    return cells && cells + e->blanks == s->rows;
}

static void note_dates(survey *s, const ms_sacct_cells *cells) {
    double times[MS_SACCT_MOST_COLUMNS] = {0};
    double first = NAN;
    for (size_t i = 1; i < s->width; i++) {
        if (is_only(s, &s->columns[i], s->columns[i].dates)) {
            if (!ms_sacct_date(cells->items[i], &times[i]) || isnan(times[i])) {
                return;
            }
            first = isnan(first) ? times[i] : first;
            times[i] -= first;
        }
    }
    for (size_t i = 1; i < s->width; i++) {
        s->columns[i].date_sum += times[i];
    }
}

static void note_cells(survey *s, const ms_sacct_cells *cells) {
    s->rows++;
    for (size_t i = 1; i < s->width; i++) {
        note_cell(&s->columns[i], cells->items[i]);
    }
}

/* Steps are passed over, and so is a last line that the head may cut off. */
static void visit_rows(survey *s, ms_span head, const ms_sacct_separator *separator,
                       void (*visit)(survey *, const ms_sacct_cells *)) {
    ms_sacct_cells cells;
    const char *end = head.data + head.length;
    while (head.length) {
        const ms_span line = ms_take_line(&head);
        ms_sacct_split(separator, line, &cells);
        if (cells.count == s->width && line.data + line.length < end &&
            ms_sacct_fits(MS_SACCT_ID, cells.items[0]) &&
            !memchr(cells.items[0].data, '.', cells.items[0].length)) {
            visit(s, &cells);
        }
    }
}

typedef enum content { DATES, COUNTS, LIMITS, STATES, RESOURCES } content;

static bool holds(const survey *s, const evidence *e, content wanted) {
    const size_t cells[] = {[DATES] = e->dates,
                            [COUNTS] = e->counts,
                            [LIMITS] = e->round_minutes,
                            [STATES] = e->states,
                            [RESOURCES] = e->resources};
    return is_only(s, e, cells[wanted]);
}

/* Names the columns with this content in order of their sums, if there are as many as names. */
static bool name_by_rank(survey *s, content wanted, size_t count, const char *const *names) {
    evidence *found[MS_SACCT_MOST_COLUMNS];
    size_t found_count = 0;
    for (size_t i = 1; i < s->width; i++) {
        evidence *e = &s->columns[i];
        if (holds(s, e, wanted)) {
            size_t at = found_count++;
            for (; at &&
                   found[at - 1]->date_sum + found[at - 1]->count_sum > e->date_sum + e->count_sum;
                 at--) {
                found[at] = found[at - 1];
            }
            found[at] = e;
        }
    }
    for (size_t i = 0; found_count == count && i < count; i++) {
        found[i]->name = names[i];
    }
    return found_count == count;
}

#define NAME_BY_RANK(s, content, ...)                                                              \
    name_by_rank(s, content, MS_COUNT(((const char *const[]){__VA_ARGS__})),                       \
                 (const char *const[]){__VA_ARGS__})

/* A second column of counts could be the nodes, but as well a priority or a user's number. */
static bool name_columns(survey *s) {
    s->columns[0].name = "JobID";
    NAME_BY_RANK(s, LIMITS, "Timelimit");
    NAME_BY_RANK(s, STATES, "State");
    return (NAME_BY_RANK(s, DATES, "Submit", "Start", "End") ||
            NAME_BY_RANK(s, DATES, "Submit", "Eligible", "Start", "End")) &&
           (NAME_BY_RANK(s, RESOURCES, "AllocTRES") ||
            NAME_BY_RANK(s, RESOURCES, "ReqTRES", "ReqTRES") || NAME_BY_RANK(s, COUNTS, "NCPUS"));
}

bool ms_sacct_infer_columns(ms_span head, ms_sacct_layout *layout) {
    ms_sacct_cells cells;
    bool separated = false;
    for (ms_span rest = head; rest.length && !separated;) {
        separated = separate_dates(ms_take_line(&rest), &layout->separator, &cells);
    }
    if (!separated || cells.count > MS_SACCT_MOST_COLUMNS) {
        return false;
    }
    survey s = {.width = cells.count};
    visit_rows(&s, head, &layout->separator, note_cells);
    visit_rows(&s, head, &layout->separator, note_dates);
    if (!name_columns(&s)) {
        return false;
    }
    char names[MS_SACCT_MOST_COLUMNS + 100];
    int length = 0;
    for (size_t i = 0; i < s.width; i++) {
        length += snprintf(names + length, sizeof names - (size_t)length, "%s,",
                           s.columns[i].name ? s.columns[i].name : "");
    }
    ms_sacct_name_columns((ms_span){names, (size_t)length - 1}, layout);
    return true;
}
