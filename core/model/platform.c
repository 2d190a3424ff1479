#include "core/model/platform.h"

#include <stdlib.h>

#include "core/base/bounds.h"

void mosched_platform_free(mosched_platform *platform) {
    if (platform) {
        ms_names_free(&platform->type_names);
        ms_names_free(&platform->node_names);
        ms_arena_free(&platform->arena);
        free(platform);
    }
}

static mosched_status count_nodes(mosched_platform *platform, mosched_error *error) {
    for (size_t i = 0; i < platform->type_count; i++) {
        const ms_node_type *type = &platform->types[i];
        const size_t index = ms_names_add(&platform->type_names, ms_span_of(type->name));
        if (index == MS_NONE) {
            return MS_NO_MEMORY(error);
        }
        if (index != i) {
            return MS_BAD(error, type->place, "duplicate node type '%.300s'", type->name);
        }
        platform->node_count += type->count;
        if (platform->node_count > MS_MAX_NODES) {
            return MS_BAD(error, type->place, "too many nodes: the limit is %d", MS_MAX_NODES);
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_platform_finish(mosched_platform *platform, ms_place place,
                                  mosched_error *error) {
    MS_TRY(count_nodes(platform, error));
    if (platform->node_count == 0) {
        return MS_BAD(error, place, "the platform has no nodes");
    }
    platform->type_of = MS_NEW(&platform->arena, uint16_t, platform->node_count);
    ms_text name = {0};
    bool fine = platform->type_of != NULL;
    for (size_t type = 0, node = 0; type < platform->type_count; type++) {
        for (size_t i = 0; fine && i < platform->types[type].count; i++) {
            platform->type_of[node++] = (uint16_t)type;
            ms_text_truncate(&name, 0);
            ms_text_addf(&name, "%s-%zu", platform->types[type].name, i);
            fine =
                !name.failed && ms_names_add(&platform->node_names, ms_text_span(&name)) != MS_NONE;
        }
    }
    ms_text_free(&name);
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static void digest_reals(ms_digest *digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ms_digest_real(digest, numbers[i]);
    }
}

static void digest_state(ms_digest *digest, const ms_power_state *state) {
    const double numbers[] = {state->steady, state->inverse_tau, state->watts,
                              state->joules_per_degree};
    digest_reals(digest, numbers, MS_COUNT(numbers));
}

static void digest_type(ms_digest *digest, const ms_node_type *type) {
    const double numbers[] = {(double)type->count, (double)type->cores, (double)type->level_count,
                              type->speed,         type->rent,          type->enter_time,
                              type->wake_time,     type->longest_idle,  type->unused_watts};
    ms_digest_string(digest, type->name);
    digest_reals(digest, numbers, MS_COUNT(numbers));
    digest_reals(digest, type->wear.parameters, MS_COUNT(type->wear.parameters));
    for (size_t i = 0; i < MS_REST_STATES; i++) {
        digest_state(digest, &type->rest[i]);
    }
    for (size_t i = 0; i < type->level_count; i++) {
        ms_digest_real(digest, type->levels[i].frequency);
        ms_digest_real(digest, type->levels[i].fault_rate);
        digest_state(digest, &type->levels[i].state);
    }
}

void ms_platform_digest(const mosched_platform *platform, ms_digest *digest) {
    const double numbers[] = {
        (double)platform->type_count, platform->bandwidth,      platform->latency,
        platform->link_fault_rate,    platform->cooling_factor, platform->price_per_joule};
    digest_reals(digest, numbers, MS_COUNT(numbers));
    for (size_t i = 0; i < platform->type_count; i++) {
        digest_type(digest, &platform->types[i]);
    }
}

size_t mosched_platform_node_count(const mosched_platform *platform) {
    return platform->node_count;
}

const char *mosched_platform_node_name(const mosched_platform *platform, size_t node) {
    return ms_names_get(&platform->node_names, node);
}

size_t mosched_platform_node_type(const mosched_platform *platform, size_t node) {
    return platform->type_of[node];
}

const char *mosched_platform_type_name(const mosched_platform *platform, size_t type) {
    return platform->types[type].name;
}

size_t mosched_platform_type_count(const mosched_platform *platform) {
    return platform->type_count;
}

size_t mosched_platform_type_cores(const mosched_platform *platform, size_t type) {
    return platform->types[type].cores;
}

size_t mosched_platform_level_count(const mosched_platform *platform, size_t node) {
    return ms_type_of(platform, node)->level_count;
}

double mosched_platform_frequency(const mosched_platform *platform, size_t node, size_t level) {
    return ms_type_of(platform, node)->levels[level].frequency;
}
