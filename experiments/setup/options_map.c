#include "experiments/setup/options_map.h"

#include "core/model/option_value.h"
#include "core/text/fields.h"
#include "core/text/writer.h"

/* A list is one text, with separators. */
static mosched_status join(const ms_value *list, char separator, ms_text *text,
                           mosched_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        MS_TRY(ms_expect(&list->items[i], MS_VALUE_SCALAR, "a name", error));
        ms_text_add(text, list->items[i].text);
        if (separator == ',' || i + 1 < list->count) { /* "4," is a list of one name, not a count */
            ms_text_add_char(text, separator);
        }
    }
    return MOSCHED_OK;
}

static mosched_status spell(const mosched_option *option, const ms_value *value, ms_text *text,
                            mosched_error *error) {
    if (value->kind == MS_VALUE_LIST &&
        (option->type == MOSCHED_OPTION_TEXT || option->type == MOSCHED_OPTION_CHOICES ||
         option->type == MOSCHED_OPTION_PATH)) {
        MS_TRY(join(value, option->type == MOSCHED_OPTION_PATH ? '\n' : ',', text, error));
    } else if (option->type == MOSCHED_OPTION_METRICS && !value->text) {
        ms_yaml_write_inline(text, value);
    } else {
        MS_TRY(ms_expect(value, MS_VALUE_SCALAR, option->name, error));
        ms_text_add(text, value->text);
    }
    return ms_text_check(text, error);
}

mosched_status ms_option_give(ms_option_setter set, mosched_options *options,
                              const mosched_option *option, const ms_value *value,
                              mosched_error *error) {
    ms_text text = {0};
    mosched_status status = spell(option, value, &text, error);
    if (status == MOSCHED_OK) {
        status = ms_error_locate(error, set(options, option->name, ms_text_string(&text), error),
                                 value->place);
    }
    ms_text_free(&text);
    return status;
}

mosched_status ms_option_named(const mosched_descriptor *descriptor, const ms_value *item,
                               const mosched_option **option, mosched_error *error) {
    size_t index = MS_NONE;
    const mosched_status status = ms_option_find(descriptor, item->key, &index, error);
    *option = ms_option_at(descriptor, index);
    return ms_error_locate(error, status, item->place);
}

mosched_status ms_options_from_map(const mosched_descriptor *descriptor, const ms_value *map,
                                   const char *const *others, mosched_options **options,
                                   mosched_error *error) {
    MS_TRY(mosched_options_create(descriptor, options, error));
    for (const ms_value *item = map->items; item < map->items + map->count; item++) {
        const mosched_option *option = NULL;
        const char *const *other = others;
        while (*other && !ms_equal(*other, item->key)) {
            other++;
        }
        MS_TRY(*other ? MOSCHED_OK : ms_option_named(descriptor, item, &option, error));
        if (option && item->kind != MS_VALUE_NULL) {
            MS_TRY(ms_option_give(mosched_options_set, *options, option, item, error));
        }
    }
    return MOSCHED_OK;
}
