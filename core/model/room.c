#include "core/model/room.h"

#include <math.h>

#include "core/base/math.h"
#include "core/base/number.h"

#define STEPS_PER_DEGREE 100 /* finer than any thermostat, and short to write */

double ms_room_pick(const ms_room *room, double gene) {
    if (room->choices) {
        const double count = (double)room->choice_count;
        return room->choices[(size_t)ms_min(gene * count, count - 1)];
    }
    if (gene <= 0 || gene >= 1) {
        return gene <= 0 ? room->lowest : room->highest;
    }
    const double celsius = room->lowest + gene * (room->highest - room->lowest);
    return ms_min(ms_max(round(celsius * STEPS_PER_DEGREE) / STEPS_PER_DEGREE, room->lowest),
                  room->highest);
}

mosched_status ms_room_check(const ms_room *room, double celsius, mosched_error *error) {
    bool is_listed = !room->choices;
    for (size_t i = 0; i < room->choice_count; i++) {
        is_listed = is_listed || room->choices[i] == celsius;
    }
    if (is_listed && celsius >= room->lowest && celsius <= room->highest) {
        return MOSCHED_OK;
    }
    return ms_room_is_searched(room)
               ? MS_INVALID(error, MS_NOWHERE,
                            "the room cannot be at %s °C: the platform offers %s%s to %s °C",
                            ms_exact(celsius).text, room->choices ? "only its list from " : "",
                            ms_exact(room->lowest).text, ms_exact(room->highest).text)
               : MS_INVALID(error, MS_NOWHERE,
                            "the room cannot be at %s °C: the platform fixes it at %s °C",
                            ms_exact(celsius).text, ms_exact(room->temperature).text);
}
