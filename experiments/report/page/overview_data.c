/* What the page says of the whole campaign: its schedulers, warnings, tables and provenance. */
#include "experiments/report/describe.h"
#include "experiments/report/page/data.h"
#include "experiments/report/palette.h"
#include "mosched/version.h"

enum {
    MOST_INPUTS = 1000,
    MOST_WARNINGS = 200,
    BYTES_PER_CELL = 400 /* of the page, for all sheets */
};

static const char *unit_of(ms_dimension dimension) {
    return dimension == MS_MONEY ? "money" : ms_scale_for(1, dimension).unit;
}

static void add_vocabulary(ms_json *json) {
    ms_json_open(json, "metrics", MS_JSON_MAP);
    for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
        ms_json_open(json, mosched_metric_name(metric), MS_JSON_MAP);
        ms_json_string(json, "unit", unit_of(ms_metric_dimension(metric)));
        ms_json_string(json, "summary", ms_metric_summary(metric));
        ms_json_close(json);
    }
    ms_json_close(json);
    ms_json_open(json, "measures", MS_JSON_LIST);
    for (size_t i = 0; i < MS_MEASURE_COUNT; i++) {
        ms_json_open(json, NULL, MS_JSON_MAP);
        ms_json_string(json, "key", MS_MEASURES[i].key);
        ms_json_string(json, "title", MS_MEASURES[i].title);
        ms_json_flag(json, "moreIsBetter", MS_MEASURES[i].more_is_better);
        ms_json_close(json);
    }
    ms_json_close(json);
}

static void add_schedulers(const ms_study *study, ms_json *json) {
    ms_json_open(json, "schedulers", MS_JSON_LIST);
    for (size_t i = 0; i < study->plan->scheduler_count; i++) {
        const ms_study_scheduler *scheduler = &study->schedulers[i];
        ms_json_open(json, NULL, MS_JSON_MAP);
        ms_json_string(json, "name", scheduler->name);
        ms_json_flag(json, "searches", scheduler->plan->searches);
        ms_json_open(json, "outcomes", MS_JSON_LIST);
        for (size_t outcome = 0; outcome < MS_OUTCOME_COUNT; outcome++) {
            ms_json_whole(json, (double)scheduler->outcomes[outcome]);
        }
        ms_json_close(json);
        ms_json_close(json);
    }
    ms_json_close(json);
    ms_json_open(json, "colours", MS_JSON_LIST);
    for (size_t i = 0; i == 0 || !ms_equal(ms_series_colour(i), ms_series_colour(0)); i++) {
        ms_json_string(json, NULL, ms_series_colour(i));
    }
    ms_json_close(json);
}

static void add_texts(const char *key, const char *const *texts, size_t count, ms_json *json) {
    ms_json_open(json, key, MS_JSON_LIST);
    for (size_t i = 0; i < count; i++) {
        ms_json_string(json, NULL, texts[i]);
    }
    ms_json_close(json);
}

static void add_provenance(const ms_study *study, ms_json *json) {
    const ms_plan *plan = study->plan;
    ms_json_string(json, "runBy", plan->version ? plan->version : "");
    ms_json_string(json, "reportBy", mosched_version());
    ms_json_number(json, "baseline", (double)study->baseline);
    ms_json_number(json, "alpha", study->settings.alpha);
    ms_json_number(json, "referencePoint", study->settings.reference_point);
    ms_json_flag(json, "linear", study->settings.linear);
    ms_json_number(json, "inputCount", (double)plan->input_count);
    ms_json_open(json, "inputs", MS_JSON_LIST);
    for (size_t i = 0; i < ms_min_size(plan->input_count, MOST_INPUTS); i++) {
        const ms_source_file *input = &plan->inputs[i];
        const char *slash =
            strrchr(input->path, '/'); /* a page is passed on, and folders are private */
        const char *const texts[] = {input->role, slash ? slash + 1 : input->path, input->hash.hex};
        add_texts(NULL, texts, MS_COUNT(texts), json);
    }
    ms_json_close(json);
}

static void add_row(const ms_sheet *sheet, size_t row, ms_json *json) {
    ms_json_open(json, NULL, MS_JSON_LIST);
    for (size_t column = 0; column < sheet->columns; column++) {
        const ms_sheet_cell *cell = &ms_sheet_row(sheet, row)[column];
        ms_json_open(json, NULL, MS_JSON_LIST);
        ms_json_string(json, NULL, cell->text ? cell->text : "");
        ms_json_string(json, NULL, cell->detail ? cell->detail : "");
        ms_json_string(json, NULL, cell->mark ? cell->mark : "");
        ms_json_whole(json, cell->is_best);
        ms_json_close(json);
    }
    ms_json_close(json);
}

static void add_sheet(const ms_sheet *sheet, size_t most_cells, ms_json *json) {
    const size_t body = sheet->rows - sheet->footer_rows;
    ms_json_open(json, NULL, MS_JSON_MAP);
    ms_json_string(json, "key", sheet->key);
    ms_json_string(json, "title", sheet->title);
    ms_json_string(json, "caption", sheet->caption ? sheet->caption : "");
    ms_json_number(json, "labels", (double)sheet->label_columns);
    ms_json_number(json, "rowCount", (double)body);
    add_texts("header", sheet->header, sheet->columns, json);
    ms_json_open(json, "body", MS_JSON_LIST);
    for (size_t row = 0; row < body && row * sheet->columns < most_cells; row++) {
        add_row(sheet, row, json);
    }
    ms_json_close(json);
    ms_json_open(json, "footer", MS_JSON_LIST);
    for (size_t row = body; row < sheet->rows; row++) {
        add_row(sheet, row, json);
    }
    ms_json_close(json);
    ms_json_close(json);
}

void ms_overview_data(const ms_page_request *request, ms_json *json) {
    const ms_study *study = request->study;
    const size_t sheets = request->sheets->list.count;
    ms_json_flag(json, "onLogs", study->plan->on_logs);
    ms_json_string(json, "reference", ms_reference_name(study->plan->on_logs));
    ms_json_number(json, "points", (double)ms_plan_point_count(study->plan));
    add_vocabulary(json);
    add_schedulers(study, json);
    add_provenance(study, json);
    ms_json_number(json, "warningCount", (double)study->warnings.count);
    add_texts("warnings", study->warnings.items, ms_min_size(study->warnings.count, MOST_WARNINGS),
              json);
    ms_json_open(json, "sheets", MS_JSON_LIST);
    for (size_t i = 0; i < sheets; i++) {
        add_sheet(&request->sheets->list.items[i], request->bytes / BYTES_PER_CELL / sheets, json);
    }
    ms_json_close(json);
}
