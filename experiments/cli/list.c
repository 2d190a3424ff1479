#include "core/model/options.h"
#include "core/text/fields.h"
#include "core/text/writer.h"
#include "experiments/cli/cli.h"
#include "experiments/report/columns.h"

static const struct {
    const char *title;
    mosched_kind kind;
} SECTIONS[] = {{"schedulers", MOSCHED_KIND_SCHEDULER},
                {"generators", MOSCHED_KIND_GENERATOR},
                {"formats", MOSCHED_KIND_READER},
                {"platforms", MOSCHED_KIND_PLATFORM}};

static bool is_number(mosched_option_type type) {
    return type == MOSCHED_OPTION_INTEGER || type == MOSCHED_OPTION_REAL ||
           type == MOSCHED_OPTION_DURATION || type == MOSCHED_OPTION_BANDWIDTH;
}

/* A search's effort has a default, but no preset, since `seconds` lifts it. */
static bool is_effort(const mosched_descriptor *descriptor, const mosched_option *option) {
    return descriptor->features & MOSCHED_FEATURE_SEARCH && ms_equal(option->name, "evaluations");
}

static void write_option_json(ms_json *json, const mosched_options *defaults, size_t index) {
    const mosched_option *option = ms_option_at(defaults->descriptor, index);
    ms_json_open(json, NULL, MS_JSON_ONE_LINE_MAP);
    ms_json_string(json, "name", option->name);
    ms_json_string(json, "type", ms_option_type_name(option->type));
    if (option->type == MOSCHED_OPTION_FLAG) {
        ms_json_flag(json, "default", mosched_options_flag(defaults, option->name));
    } else if (is_number(option->type)) {
        ms_json_number(json, "default",
                       is_effort(defaults->descriptor, option)
                           ? (double)ms_options_evaluations(defaults)
                           : mosched_options_number(defaults, option->name, NAN));
        ms_json_number(json, "min", option->low);
        ms_json_number(json, "max", ms_option_high(option));
    } else {
        const ms_value preset =
            option->preset ? ms_value_string(option->preset, MS_NOWHERE) : (ms_value){0};
        ms_json_value(json, "default", &preset);
    }
    ms_json_flag(json, "required", option->required);
    if (option->choices) {
        ms_json_open(json, "choices", MS_JSON_LIST);
        for (const char *const *choice = option->choices; *choice; choice++) {
            ms_json_string(json, NULL, *choice);
        }
        ms_json_close(json);
    }
    ms_json_string(json, "summary", option->summary);
    ms_json_close(json);
}

static mosched_status write_descriptor_json(ms_json *json, const mosched_descriptor *descriptor,
                                            mosched_error *error) {
    mosched_options *defaults = NULL;
    MS_TRY(mosched_options_create(descriptor, &defaults, error));
    ms_json_open(json, NULL, MS_JSON_MAP);
    ms_json_string(json, "name", descriptor->name);
    ms_json_string(json, "summary", descriptor->summary);
    ms_json_open(json, "options", MS_JSON_LIST);
    for (size_t i = 0; ms_option_at(descriptor, i); i++) {
        write_option_json(json, defaults, i);
    }
    ms_json_close(json);
    ms_json_close(json);
    mosched_options_free(defaults);
    return MOSCHED_OK;
}

static mosched_status write_json(const mosched_registry *registry, ms_text *out,
                                 mosched_error *error) {
    ms_json json = {.out = out};
    const mosched_descriptor *descriptor = NULL;
    ms_json_open(&json, NULL, MS_JSON_MAP);
    for (size_t section = 0; section < MS_COUNT(SECTIONS); section++) {
        ms_json_open(&json, SECTIONS[section].title, MS_JSON_LIST);
        for (size_t i = 0; (descriptor = mosched_registry_at(registry, SECTIONS[section].kind, i));
             i++) {
            MS_TRY(write_descriptor_json(&json, descriptor, error));
        }
        ms_json_close(&json);
    }
    ms_json_open(&json, "policies", MS_JSON_LIST); /* task graphs have none */
    ms_json_close(&json);
    ms_json_open(&json, "metrics", MS_JSON_LIST);
    for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
        ms_json_open(&json, NULL, MS_JSON_ONE_LINE_MAP);
        ms_json_string(&json, "name", mosched_metric_name(metric));
        ms_json_string(&json, "summary", ms_metric_summary(metric));
        ms_json_close(&json);
    }
    ms_json_close(&json);
    ms_json_close(&json);
    return MOSCHED_OK;
}

static void add_option_row(const mosched_descriptor *descriptor, const mosched_option *option,
                           ms_text *rows) {
    ms_text_addf(rows, "  %s%s", option->name, option->required ? " (required)" : "");
    if (is_effort(descriptor, option)) {
        ms_text_addf(rows, ": %s", ms_exact((double)ms_usual_evaluations(descriptor)).text);
    } else if (option->preset) {
        ms_text_add(rows, ": ");
        ms_text_add_printable(rows, option->preset);
    }
    ms_text_add_char(rows, '\t');
    ms_text_add_printable(rows, option->summary);
    for (size_t i = 0; option->choices && option->choices[i]; i++) {
        ms_text_add(rows, i ? ", " : ": ");
        ms_text_add_printable(rows, option->choices[i]);
    }
    ms_text_add_char(rows, '\n');
}

static void add_descriptor_rows(const mosched_descriptor *descriptor, ms_text *rows) {
    const mosched_option *option = NULL;
    ms_text_addf(rows, "%s\t", descriptor->name);
    ms_text_add_printable(rows, descriptor->summary);
    ms_text_add_char(rows, '\n');
    for (size_t i = 0; (option = ms_option_at(descriptor, i)); i++) {
        if (option != &MS_SLACK_OPTION) {
            add_option_row(descriptor, option, rows);
        }
    }
}

static void write_text(const mosched_registry *registry, ms_text *out) {
    ms_text rows = {0};
    const mosched_descriptor *descriptor = NULL;
    for (size_t section = 0; section < MS_COUNT(SECTIONS); section++) {
        for (size_t i = 0; (descriptor = mosched_registry_at(registry, SECTIONS[section].kind, i));
             i++) {
            add_descriptor_rows(descriptor, &rows);
        }
        if (SECTIONS[section].kind == MOSCHED_KIND_SCHEDULER) {
            ms_text_add(&rows, "(each of these)\n");
            add_option_row(mosched_registry_at(registry, MOSCHED_KIND_SCHEDULER, 0),
                           &MS_SLACK_OPTION, &rows);
        }
        ms_text_addf(out, "%s:\n", SECTIONS[section].title);
        ms_columns_write(&rows, 0, out);
        ms_text_add_char(out, '\n');
    }
    for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
        ms_text_addf(&rows, "%s\t%s\n", mosched_metric_name(metric), ms_metric_summary(metric));
    }
    ms_text_add(out, "metrics:\n");
    ms_columns_write(&rows, 0, out);
}

static mosched_status load_plugins(cli_call *call, mosched_error *error) {
    const ms_experiment_request request = {.registry = call->registry,
                                           .path = call->operand_count ? call->operands[0] : NULL,
                                           .plugins = cli_plugins(call)};
    ms_plugins plugins = {.notes = call->notes};
    mosched_status status = request.plugins
                                ? ms_experiment_plugins(&request, &call->arena, &plugins, error)
                                : MS_NO_MEMORY(error);
    if (status == MOSCHED_OK && plugins.failures.count) {
        status = MS_BAD(error, MS_NOWHERE, "%s", plugins.failures.items[0]);
    }
    ms_plugins_free(&plugins);
    return status;
}

static mosched_status run(cli_call *call, mosched_error *error) {
    if (call->operand_count > 1) {
        return MS_BAD(error, MS_NOWHERE, "list takes one experiment at most");
    }
    MS_TRY(load_plugins(call, error));
    if (cli_value(call, "--json")) {
        return write_json(call->registry, &call->out, error);
    }
    write_text(call->registry, &call->out);
    return MOSCHED_OK;
}

static const cli_flag FLAGS[] = {CLI_JSON_FLAG, CLI_PLUGIN_FLAG, {0}};

const cli_command cli_list = {
    .name = "list",
    .more = "[EXPERIMENT]",
    .summary = "show the schedulers, generators, formats, platforms and metrics",
    .details = "Shows all that an experiment can name, with the options and their defaults.\n"
               "That includes the schedulers of --plugin, and of the plugins of an experiment.",
    .flags = {FLAGS},
    .run = run,
};
