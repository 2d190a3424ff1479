#include "workloads/readers/sacct_layout.h"

#include "core/text/words.h"

enum { MOST_CANDIDATES = 16 };

/* Of two fields with one role, the first is preferred. Those with no role are here for their kind,
 * by which a row with stray separators is lined up. */
static const ms_sacct_field FIELDS[] = {
    {"JobID", MS_SACCT_ID, MS_SACCT_JOB},
    {"JobIDRaw", MS_SACCT_ID, MS_SACCT_JOB},
    {"Cluster", MS_SACCT_WORD, MS_SACCT_CLUSTER},
    {"Submit", MS_SACCT_DATE, MS_SACCT_SUBMIT},
    {"Eligible", MS_SACCT_DATE, MS_SACCT_SUBMIT},
    {"Start", MS_SACCT_DATE, MS_SACCT_START},
    {"End", MS_SACCT_DATE, MS_SACCT_END},
    {"ElapsedRaw", MS_SACCT_DURATION, MS_SACCT_ELAPSED},
    {"Elapsed", MS_SACCT_DURATION, MS_SACCT_ELAPSED},
    {"TimelimitRaw", MS_SACCT_DURATION, MS_SACCT_LIMIT},
    {"Timelimit", MS_SACCT_DURATION, MS_SACCT_LIMIT},
    {"State", MS_SACCT_STATE, MS_SACCT_STATUS},
    {"AllocCPUS", MS_SACCT_COUNT, MS_SACCT_CPUS},
    {"NCPUS", MS_SACCT_COUNT, MS_SACCT_CPUS},
    {"ReqCPUS", MS_SACCT_COUNT, MS_SACCT_REQUESTED_CPUS},
    {"AllocTRES", MS_SACCT_TRES, MS_SACCT_RESOURCES},
    {"ReqTRES", MS_SACCT_TRES, MS_SACCT_RESOURCES},
    {"NNodes", MS_SACCT_COUNT, MS_SACCT_NODES},
    {"AllocNodes", MS_SACCT_COUNT, MS_SACCT_NODES},
    {"ReqNodes", MS_SACCT_COUNT, MS_SACCT_NODES},
    {"NodeList", MS_SACCT_LIST, MS_SACCT_HOSTS},
    {"ReqMem", MS_SACCT_WORD, MS_SACCT_MEMORY},
    {"User", MS_SACCT_WORD, MS_SACCT_USER},
    {"UID", MS_SACCT_COUNT, MS_SACCT_USER},
    {"Account", MS_SACCT_WORD, MS_SACCT_GROUP},
    {"Group", MS_SACCT_WORD, MS_SACCT_GROUP},
    {"GID", MS_SACCT_COUNT, MS_SACCT_GROUP},
    {"QOS", MS_SACCT_WORD, MS_SACCT_QUEUE},
    {"JobName", MS_SACCT_FREE, MS_SACCT_NAME},
    {"Partition", MS_SACCT_LIST, MS_SACCT_PARTITION},
    {"AdminComment", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"Comment", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"Constraints", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"Extra", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"StdErr", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"StdIn", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"StdOut", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"SubmitLine", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"SystemComment", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"WorkDir", MS_SACCT_FREE, MS_SACCT_UNUSED},
    {"Flags", MS_SACCT_LIST, MS_SACCT_UNUSED},
    {"ReqGRES", MS_SACCT_LIST, MS_SACCT_UNUSED},
    {"AllocGRES", MS_SACCT_LIST, MS_SACCT_UNUSED},
    {"TRESUsageInTot", MS_SACCT_TRES, MS_SACCT_UNUSED},
    {"TRESUsageOutTot", MS_SACCT_TRES, MS_SACCT_UNUSED},
    {"CPUTime", MS_SACCT_DURATION, MS_SACCT_UNUSED},
    {"TotalCPU", MS_SACCT_DURATION, MS_SACCT_UNUSED},
    {"UserCPU", MS_SACCT_DURATION, MS_SACCT_UNUSED},
    {"SystemCPU", MS_SACCT_DURATION, MS_SACCT_UNUSED},
    {"Suspended", MS_SACCT_DURATION, MS_SACCT_UNUSED},
    {"NTasks", MS_SACCT_COUNT, MS_SACCT_UNUSED},
    {"Priority", MS_SACCT_COUNT, MS_SACCT_UNUSED},
    {"ExitCode", MS_SACCT_WORD, MS_SACCT_UNUSED},
};

static const ms_sacct_field UNKNOWN_FIELD = {"", MS_SACCT_WORD, MS_SACCT_UNUSED};

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_alphanumeric(char c) {
    return is_letter(c) || (c >= '0' && c <= '9');
}

/* Only letters count, so that "job_id" and "JobID%20" are JobID. */
static const ms_sacct_field *field_called(ms_span title) {
    char letters[32];
    size_t length = 0;
    for (size_t i = 0; i < title.length && length < sizeof letters; i++) {
        if (is_letter(title.data[i])) {
            letters[length++] = title.data[i];
        }
    }
    for (size_t i = 0; length && i < MS_COUNT(FIELDS); i++) {
        if (ms_span_is_ignoring_case((ms_span){letters, length}, FIELDS[i].name)) {
            return &FIELDS[i];
        }
    }
    return &UNKNOWN_FIELD;
}

static ms_span trimmed_cell(const char *from, const char *to) {
    const ms_span cell = {from, (size_t)(to - from)};
    return from == to || (is_alphanumeric(*from) && is_alphanumeric(to[-1])) ? cell
                                                                             : ms_trimmed(cell);
}

/* The next separator, or `end`. */
static const char *find(const char *at, const char *end, ms_span separator) {
    for (; (size_t)(end - at) >= separator.length; at++) {
        if (*at == *separator.data &&
            (separator.length == 1 || memcmp(at, separator.data, separator.length) == 0)) {
            return at;
        }
    }
    return end;
}

/* sacct quotes nothing, but spreadsheets do. NULL unless the quotes enclose a whole cell. */
static const char *closing_quote(const char *at, const char *end, ms_span separator) {
    if (at == end || *at != '"') {
        return NULL;
    }
    for (at++; at < end; at++) {
        if (*at == '"' && (at + 1 == end || at[1] != '"')) {
            return find(at + 1, end, separator) == at + 1 ? at : NULL;
        }
        at += *at == '"';
    }
    return NULL;
}

/* The commas of "n[1-3,7]" separate no cells. */
static const char *find_outside_ranges(const char *at, const char *end) {
    for (; at < end && *at != ','; at++) {
        const char *close = at + 1;
        while (*at == '[' && close < end && *close && strchr("0123456789,-:%", *close)) {
            close++;
        }
        at = *at == '[' && close < end && *close == ']' ? close : at;
    }
    return at;
}

void ms_sacct_split(const ms_sacct_separator *separator, ms_span line, ms_sacct_cells *cells) {
    const ms_span mark = ms_span_of(separator->text);
    const bool commas = ms_span_is(mark, ",");
    const char *end = line.data + line.length;
    cells->count = 0;
    for (const char *at = line.data;; at += mark.length) {
        const bool last = cells->count == MS_SACCT_MOST_CELLS - 1;
        const char *quote = last ? NULL : closing_quote(at, end, mark);
        const char *stop = last     ? end
                           : quote  ? quote + 1
                           : commas ? find_outside_ranges(at, end)
                                    : find(at, end, mark);
        if (stop > at || !separator->repeats) {
            cells->items[cells->count++] =
                quote ? trimmed_cell(at + 1, quote) : trimmed_cell(at, stop);
        }
        if (stop == end) {
            return;
        }
        at = stop;
    }
}

void ms_sacct_cut(const ms_sacct_layout *layout, ms_span line, ms_sacct_cells *cells) {
    if (!layout->fixed_width) {
        ms_sacct_split(&layout->separator, line, cells);
        return;
    }
    cells->count = 0;
    for (size_t from = 0; cells->count < layout->count && from < line.length;) {
        const size_t end = layout->ends[cells->count];
        const size_t to = end < line.length ? end : line.length;
        cells->items[cells->count++] = trimmed_cell(line.data + from, line.data + to);
        from = to;
    }
}

/* Each run of other characters than letters and digits gives two: its first character, and all of
 * it. So "|" is found before an empty cell, and "|||" as a separator too. */
bool ms_sacct_separator_at(ms_span line, size_t index, ms_sacct_separator *separator) {
    size_t start = 0;
    size_t end = 0;
    for (size_t run = 0; run <= index / 2; run++) {
        start = end;
        while (start < line.length &&
               (is_alphanumeric(line.data[start]) || line.data[start] == '"')) {
            start++;
        }
        end = start;
        while (end < line.length && !is_alphanumeric(line.data[end]) && line.data[end] != '"') {
            end++;
        }
    }
    if (start == end || index >= MOST_CANDIDATES) {
        return false;
    }
    const ms_span marks = ms_trimmed((ms_span){line.data + start, end - start});
    const ms_span run = marks.length ? marks : (ms_span){line.data + start, 1};
    *separator = (ms_sacct_separator){.repeats = marks.length == 0 && run.data[0] == ' '};
    memcpy(separator->text, run.data,
           run.length < MS_SACCT_LONGEST_SEPARATOR ? run.length : MS_SACCT_LONGEST_SEPARATOR);
    if (index % 2 == 0) {
        const size_t first = ms_utf8_length(separator->text);
        separator->text[first ? first : 1] = '\0';
    } else if (separator->repeats) {
        separator->repeats = false;
    }
    return separator->text[0] != '\0';
}

static void take_titles(const ms_sacct_cells *titles, ms_sacct_layout *layout) {
    layout->count = titles->count < MS_SACCT_MOST_COLUMNS ? titles->count : MS_SACCT_MOST_COLUMNS;
    layout->known = 0;
    layout->fixed_width = false;
    for (size_t role = 0; role < MS_SACCT_ROLES; role++) {
        layout->columns[role] = MS_NONE;
    }
    for (size_t column = 0; column < layout->count; column++) {
        const ms_sacct_field *field = layout->fields[column] = field_called(titles->items[column]);
        size_t *best = &layout->columns[field->role];
        layout->known += field != &UNKNOWN_FIELD;
        if (field->role != MS_SACCT_UNUSED && (*best == MS_NONE || field < layout->fields[*best])) {
            *best = column;
        }
    }
}

void ms_sacct_name_columns(ms_span names, ms_sacct_layout *layout) {
    ms_sacct_cells titles;
    ms_sacct_split(&(ms_sacct_separator){",", false}, names, &titles);
    take_titles(&titles, layout);
}

/* A table of tasks may have a few of these names too, but not a submit time or a state. */
static bool is_of_sacct(const ms_sacct_layout *layout) {
    const bool submits = layout->columns[MS_SACCT_SUBMIT] != MS_NONE;
    const bool runs =
        layout->columns[MS_SACCT_STATUS] != MS_NONE || layout->columns[MS_SACCT_CPUS] != MS_NONE;
    return layout->known >= 3 && (submits || (runs && layout->columns[MS_SACCT_JOB] != MS_NONE));
}

bool ms_sacct_read_header(ms_span line, ms_sacct_layout *layout) {
    ms_sacct_layout candidate;
    ms_sacct_cells titles;
    size_t most_known = 0;
    size_t fewest = 0;
    for (size_t i = 0; ms_sacct_separator_at(line, i, &candidate.separator); i++) {
        ms_sacct_split(&candidate.separator, line, &titles);
        take_titles(&titles, &candidate);
        if (is_of_sacct(&candidate) &&
            (candidate.known > most_known ||
             (candidate.known == most_known && candidate.count < fewest))) {
            most_known = candidate.known;
            fewest = candidate.count;
            *layout = candidate;
        }
    }
    return most_known != 0;
}

bool ms_sacct_read_widths(ms_span line, ms_sacct_layout *layout) {
    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] != '-' && line.data[i] != ' ') {
            return false;
        }
    }
    if (layout->count == 0 || ms_count_words(line) != layout->count) {
        return false;
    }
    ms_span rest = line;
    for (size_t column = 0; column < layout->count; column++) {
        ms_take_word(&rest);
        layout->ends[column] = line.length - rest.length;
    }
    layout->fixed_width = true;
    return true;
}
