#include "schedulers/search/price_list.h"

ms_price_list ms_price_list_create(const ms_setting *s, ms_arena *arena) {
    return (ms_price_list){.setting = s,
                           .quotes = MS_NEW(arena, ms_quote, s->first_mode[s->types]),
                           .least = MS_NEW(arena, double, s->types)};
}

void ms_price_list_post(const ms_price_list *list, const ms_rates *rates) {
    const ms_setting *s = list->setting;
    for (size_t type = 0; type < s->types; type++) {
        for (size_t level = 0; level < ms_levels_of(s, type); level++) {
            const ms_state *state = &ms_states_of(s, type)[level];
            const double degrees = ms_max(0, state->center + state->steady - rates->hottest);
            double rate = rates->second + rates->overheating * degrees;
            for (size_t term = 0; term < MS_TERMS; term++) {
                rate += rates->terms[term] * s->rates[s->first_mode[type] + level][term];
            }
            ms_quotes_of(list, type)[level].rate = rate;
        }
    }
}

void ms_price_list_quote(const ms_price_list *list, size_t task) {
    const ms_setting *s = list->setting;
    for (size_t type = 0; type < s->types; type++) {
        ms_quote *quotes = ms_quotes_of(list, type);
        list->least[type] = INFINITY;
        for (size_t level = 0; level < ms_levels_of(s, type); level++) {
            const double seconds =
                ms_duration_in(&s->problem->tables, task, type, &ms_states_of(s, type)[level]);
            quotes[level].seconds = seconds;
            quotes[level].price = seconds < INFINITY ? quotes[level].rate * seconds : INFINITY;
            list->least[type] = ms_min(list->least[type], quotes[level].price);
        }
    }
}
