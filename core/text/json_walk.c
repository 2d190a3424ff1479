#include "core/text/json_walk.h"

#include "core/base/bounds.h"

typedef struct frame {
    const ms_json_rule *rule; /* of the container; NULL if it is skipped */
    const ms_json_rule *next; /* of the value that comes next */
    bool is_map, has_key;
    uint32_t seen; /* a bit for each of its rules that has matched */
} frame;

typedef struct walker {
    ms_json_visit visit;
    void *context;
    ms_text key;
    size_t depth;
    frame frames[MS_MAX_DEPTH + 1];
} walker;

static bool has_key(const ms_json_rule *rule, ms_span key) {
    return !rule->key || ms_span_is(key, rule->key);
}

static mosched_status take_key(walker *w, frame *top, const ms_event *event, mosched_error *error) {
    const ms_json_rule *rule = top->rule ? top->rule->inside : NULL;
    while (rule && rule->role && !has_key(rule, event->text)) {
        rule++;
    }
    top->has_key = true;
    top->next = rule && rule->role ? rule : NULL;
    if (!top->next) {
        return MOSCHED_OK;
    }
    if (!rule->key) {
        ms_text_truncate(&w->key, 0);
        ms_text_add_span(&w->key, event->text);
        return ms_text_check(&w->key, error);
    }
    const uint32_t bit = 1U << (size_t)(rule - top->rule->inside);
    if (top->seen & bit) {
        return MS_BAD(error, event->place, "the key '%s' is given twice", rule->key);
    }
    top->seen |= bit;
    return MOSCHED_OK;
}

static mosched_status take_value(walker *w, const ms_json_rule *rule, const ms_event *event,
                                 mosched_error *error) {
    static const char *const kinds[] = {[MS_EVENT_MAP] = "an object",
                                        [MS_EVENT_LIST] = "a list",
                                        [MS_EVENT_BARE] = "a single value"};
    const bool is_map = event->kind == MS_EVENT_MAP;
    const bool opens = is_map || event->kind == MS_EVENT_LIST;
    if (opens) {
        w->frames[++w->depth] =
            (frame){.rule = rule, .next = rule && !is_map ? rule->inside : NULL, .is_map = is_map};
    }
    if (!rule || (event->kind == MS_EVENT_BARE && rule->key && ms_span_is(event->text, "null"))) {
        return MOSCHED_OK;
    }
    const bool listed = event->kind == MS_EVENT_LIST && rule->kind == MS_EVENT_BARE && rule->inside;
    if (!listed && rule->kind != (opens ? event->kind : MS_EVENT_BARE)) {
        return MS_BAD(error, event->place, "%s must be %s", rule->key ? rule->key : "this item",
                      kinds[rule->kind]);
    }
    return w->visit(w->context, rule, ms_text_span(&w->key), event, error);
}

static mosched_status hear(void *context, const ms_event *event, mosched_error *error) {
    walker *w = context;
    frame *top = &w->frames[w->depth];
    if (event->kind == MS_EVENT_END) {
        w->depth--;
        return top->rule ? w->visit(w->context, top->rule, ms_text_span(&w->key), event, error)
                         : MOSCHED_OK;
    }
    if (top->is_map && !top->has_key) {
        return take_key(w, top, event, error);
    }
    top->has_key = false;
    return take_value(w, top->next, event, error);
}

mosched_status ms_json_walk(ms_input *input, const ms_json_rule *root, ms_json_visit visit,
                            void *context, mosched_error *error) {
    walker w = {.visit = visit, .context = context, .frames = {{.next = root}}};
    const mosched_status status = ms_json_stream(input, (ms_listener){hear, &w}, error);
    ms_text_free(&w.key);
    return status;
}

mosched_status ms_json_read_number(const char *name, const ms_event *event, ms_quantity quantity,
                                   double *number, mosched_error *error) {
    if (!ms_number_parse(event->text, number)) {
        return MS_BAD(error, event->place, "%s must be a finite number, not '%.*s'", name,
                      MS_SHOW(event->text));
    }
    return ms_quantity_check(*number, quantity, name, event->place, error);
}
