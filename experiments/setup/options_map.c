#include "experiments/setup/options_map.h"

#include "core/model/options.h"
#include "core/text/fields.h"
#include "core/text/writer.h"

/* Frees the text. */
static mosched_status set_text(mosched_options *options, const ms_value *item, ms_text *text,
                               mosched_error *error) {
    const mosched_status status =
        text->failed ? MS_NO_MEMORY(error)
                     : mosched_options_set(options, item->key, ms_text_string(text), error);
    ms_text_free(text);
    return ms_error_locate(error, status, item->place);
}

/* A list is one text, with separators. */
static mosched_status set_list(mosched_options *options, const ms_value *list, char separator,
                               mosched_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        MS_TRY(ms_expect(&list->items[i], MS_VALUE_SCALAR, "a name", error));
    }
    ms_text text = {0};
    for (size_t i = 0; i < list->count; i++) {
        ms_text_add(&text, list->items[i].text);
        if (separator == ',' || i + 1 < list->count) { /* "4," is a list of one name, not a count */
            ms_text_add_char(&text, separator);
        }
    }
    return set_text(options, list, &text, error);
}

static mosched_status set_option(mosched_options *options, const ms_value *item,
                                 mosched_error *error) {
    const mosched_option *option =
        ms_option_at(options->descriptor, ms_option_index(options->descriptor, item->key));
    if (option && item->kind == MS_VALUE_NULL) {
        return MOSCHED_OK;
    }
    if (option && item->kind == MS_VALUE_LIST &&
        (option->type == MOSCHED_OPTION_TEXT || option->type == MOSCHED_OPTION_CHOICES ||
         option->type == MOSCHED_OPTION_PATH)) {
        return set_list(options, item, option->type == MOSCHED_OPTION_PATH ? '\n' : ',', error);
    }
    if (option && option->type == MOSCHED_OPTION_METRICS && !item->text) {
        ms_text text = {0};
        ms_yaml_write_inline(&text, item);
        return set_text(options, item, &text, error);
    }
    if (option && !item->text) {
        return ms_expect(item, MS_VALUE_SCALAR, item->key, error);
    }
    return ms_error_locate(error, mosched_options_set(options, item->key, item->text, error),
                           item->place);
}

mosched_status ms_options_from_map(const mosched_descriptor *descriptor, const ms_value *map,
                                   const char *const *others, mosched_options **options,
                                   mosched_error *error) {
    MS_TRY(mosched_options_create(descriptor, options, error));
    for (size_t i = 0; i < map->count; i++) {
        const char *const *other = others;
        while (*other && !ms_equal(*other, map->items[i].key)) {
            other++;
        }
        MS_TRY(*other ? MOSCHED_OK : set_option(*options, &map->items[i], error));
    }
    return MOSCHED_OK;
}
