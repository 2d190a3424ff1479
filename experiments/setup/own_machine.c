#include "experiments/setup/own_machine.h"

#include "core/base/bounds.h"
#include "core/text/fields.h"

#define FROM_LOG "log"

/* Results name it, so its figures must never change. The powers, the times of the transitions and
 * the levels are those of Batsim's platform cluster_energy_128.xml, which gives speeds and no
 * frequencies: a level's frequency here is its share of the top speed. The faults and the price of
 * electricity are illustrative: a fault in ten busy years, and one in 10,000 power cycles. */
static const char DOCUMENT[] =
    "electricity_price: 0.25\n"
    "node_types:\n"
    "  - name: node\n"
    "    count: " FROM_LOG "\n"
    "    cores: " FROM_LOG "\n"
    "    idle_power: 95\n"
    "    levels:\n"
    "      - {frequency: 1, power: 190.74}\n"
    "      - {frequency: 0.8896, power: 171.02}\n"
    "      - {frequency: 0.8368, power: 165.62}\n"
    "      - {frequency: 0.8057, power: 160.47}\n"
    "      - {frequency: 0.7622, power: 155.73}\n"
    "      - {frequency: 0.7249, power: 151.3}\n"
    "      - {frequency: 0.6878, power: 146.92}\n"
    "      - {frequency: 0.6468, power: 142.95}\n"
    "      - {frequency: 0.6078, power: 138.93}\n"
    "      - {frequency: 0.5863, power: 135.37}\n"
    "      - {frequency: 0.5009, power: 132.52}\n"
    "      - {frequency: 0.4921, power: 128.87}\n"
    "      - {frequency: 0.4498, power: 125.88}\n"
    "    sleep: {power: 9.75, enter_time: 6.1, enter_power: 101, wake_time: 151.52, "
    "wake_power: 125.17}\n"
    "    faults: {transient_rate: 0.1 /year, sensitivity: 1, per_cycle: 1e-4}\n";

mosched_status ms_own_machine(ms_arena *arena, ms_value *document, mosched_error *error) {
    return ms_document_parse(ms_span_of(DOCUMENT), (ms_place){MS_OWN_MACHINE, 1}, arena, document,
                             error);
}

/* `is_size` says that the value stands for a count or cores. */
static const ms_value *find_log(const ms_value *value, bool is_size) {
    if (value->kind == MS_VALUE_SCALAR) {
        return is_size && ms_equal(value->text, FROM_LOG) ? value : NULL;
    }
    const ms_value *found = NULL;
    for (size_t i = 0; !found && i < value->count; i++) {
        const char *key = value->kind == MS_VALUE_MAP ? value->items[i].key : "";
        found =
            find_log(&value->items[i], is_size || ms_equal(key, "count") || ms_equal(key, "cores"));
    }
    return found;
}

const ms_value *ms_size_from_log(const ms_value *document) {
    return find_log(document, false);
}

static bool is_from_log(const ms_value *type, const char *key) {
    const char *text = ms_value_text(type, key);
    return text && ms_equal(text, FROM_LOG);
}

static size_t processors_of(const mosched_log *log) {
    size_t most = log->processors;
    for (size_t i = 0; !log->processors && i < log->jobs.count; i++) {
        most = log->jobs.items[i].width > most ? log->jobs.items[i].width : most;
    }
    return most;
}

/* A job that is tied to a number of nodes needs its share on each. */
static size_t fewest_cores(const mosched_log *log, size_t processors) {
    size_t fewest = (processors + MS_MAX_NODES - 1) / MS_MAX_NODES;
    for (size_t i = 0; i < log->jobs.count; i++) {
        const ms_logged_job *job = &log->jobs.items[i];
        const size_t each = job->nodes ? (job->width - 1) / job->nodes + 1 : 0;
        fewest = each > fewest && job->width <= processors ? each : fewest;
    }
    return fewest;
}

/* The mean of the log's nodes. A machine of mixed nodes has no whole mean, so a somewhat smaller
 * number that divides its processors is taken, if there is one. */
static size_t cores_per_node(const mosched_log *log, size_t processors) {
    const size_t fewest = fewest_cores(log, processors);
    const size_t mean = log->nodes ? processors / log->nodes : 0;
    for (size_t cores = mean; cores >= fewest && 2 * cores > mean; cores--) {
        if (processors % cores == 0) {
            return cores;
        }
    }
    return mean > fewest ? mean : fewest;
}

static ms_value with_count(ms_arena *arena, const ms_value *type, const char *key, size_t count) {
    const ms_value *given = ms_value_item(type, key);
    ms_text digits = {0};
    ms_text_addf(&digits, "%zu", count);
    return ms_value_with(
        arena, type, key,
        ms_value_bare(ms_text_keep(&digits, arena), (given ? given : type)->place));
}

static ms_value rest_type(ms_arena *arena, const ms_value *type, size_t cores) {
    ms_text name = {0};
    ms_text_addf(&name, "%s-rest", ms_value_text(type, "name"));
    ms_value rest = ms_value_with(arena, type, "name",
                                  ms_value_string(ms_text_keep(&name, arena), type->place));
    rest = with_count(arena, &rest, "count", 1);
    return with_count(arena, &rest, "cores", cores);
}

mosched_status ms_size_for_log(const mosched_log *log, ms_arena *arena, ms_value *document,
                               mosched_error *error) {
    const ms_value *list = ms_value_get(document, "node_types");
    const ms_value *wish = list ? ms_size_from_log(list) : NULL;
    if (!wish || list->kind != MS_VALUE_LIST) {
        return MOSCHED_OK;
    }
    if (list->count > 1) {
        return MS_BAD(error, wish->place,
                      "only a platform of one node type can take its size from the log");
    }
    const size_t processors = processors_of(log);
    ms_value types[2] = {list->items[0]};
    size_t cores = 1;
    size_t type_count = 1;
    if (is_from_log(types, "cores")) {
        types[0] = with_count(arena, types, "cores", cores_per_node(log, processors));
    }
    MS_TRY(arena->failed ? MS_NO_MEMORY(error)
                         : ms_get_count(types, "cores", 1, UINT32_MAX, &cores, error));
    if (is_from_log(types, "count")) {
        types[0] = with_count(arena, types, "count", processors / cores);
        if (processors % cores && ms_value_text(types, "name")) {
            types[type_count++] = rest_type(arena, types, processors % cores);
        }
    }
    *document = ms_value_with(arena, document, "node_types",
                              ms_value_list(arena, types, type_count, list->place));
    return arena->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}
