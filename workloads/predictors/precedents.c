#include "workloads/predictors/precedents.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/math.h"

#define BURST_GAP 120.0     /* s; a longer pause between a user's jobs starts a new burst */
#define LEAST_SHARE 0x1p-8F /* of an estimate; smaller ones count alike */
#define TIMED_OUT 0.99      /* of the estimate */
#define NO_CLASS UINT32_MAX

typedef struct ms_habits {
    double last_submit;
    uint32_t submitted, burst, burst_size;
    float last_share;
} ms_habits;

/* It has no padding, so that equal keys have equal bytes. */
typedef struct class_key {
    uint32_t template, user, detail;
    float estimate;
} class_key;

bool ms_precedents_begin(ms_precedents *p, mosched_history *history) {
    const size_t users = mosched_history_label_limit(history, MOSCHED_JOB_USER) + 1;
    p->jobs = mosched_history_alloc(history, mosched_history_job_limit(history), sizeof *p->jobs);
    p->users = mosched_history_alloc(history, users, sizeof *p->users);
    return p->jobs && p->users;
}

void ms_precedents_free(ms_precedents *p) {
    ms_names_free(&p->keys);
    free(p->classes.items);
    free(p->rings.items);
}

/* 0 if the job has none. */
static uint32_t label_of(const mosched_history *history, size_t job, mosched_job_label label) {
    const size_t number = mosched_history_label_number(history, job, label);
    return number == MOSCHED_NO_LABEL ? 0 : (uint32_t)number + 1;
}

static float amount_of(const mosched_history *history, size_t job, mosched_job_attribute what) {
    const double amount = mosched_history_job(history, job, what);
    return isnan(amount) ? 0 : (float)fmin(amount, 1e30);
}

static ms_traits request_of(const mosched_history *history, size_t job) {
    ms_traits t = {.user = label_of(history, job, MOSCHED_JOB_USER),
                   .group = label_of(history, job, MOSCHED_JOB_GROUP),
                   .queue = label_of(history, job, MOSCHED_JOB_QUEUE),
                   .application = label_of(history, job, MOSCHED_JOB_APPLICATION),
                   .width = (uint32_t)mosched_history_job(history, job, MOSCHED_JOB_WIDTH),
                   .memory = amount_of(history, job, MOSCHED_JOB_MEMORY),
                   .estimate = amount_of(history, job, MOSCHED_JOB_ESTIMATE),
                   .submit = mosched_history_now(history)};
    t.log_width = ms_rough_log2((float)t.width);
    t.log_estimate = t.estimate > 0 ? ms_rough_log2(t.estimate) : 0;
    return t;
}

static void add_habits(ms_traits *t, size_t job, ms_habits *user) {
    if (!user->submitted || t->submit - user->last_submit > BURST_GAP) {
        user->burst = (uint32_t)job;
        user->burst_size = 0;
    }
    user->last_submit = t->submit;
    t->burst = user->burst;
    t->turn = user->submitted++;
    t->log_place = ms_rough_log2((float)++user->burst_size);
    t->log_previous = ms_rough_log2(LEAST_SHARE + user->last_share);
}

static bool find_class(ms_precedents *p, class_key key, uint32_t *number) {
    const size_t found = ms_names_add(&p->keys, (ms_span){(const char *)&key, sizeof key});
    *number = (uint32_t)found;
    return found != MS_NONE && (found < p->classes.count || MS_PUSH(p->classes, ((ms_class){0})));
}

bool ms_precedents_submit(ms_precedents *p, const mosched_history *history, size_t job) {
    ms_traits *t = &p->jobs[job];
    *t = request_of(history, job);
    add_habits(t, job, &p->users[t->user]);
    const class_key keys[MS_TEMPLATES] = {{MS_BY_REQUEST, t->user, t->width, t->estimate},
                                          {MS_BY_ESTIMATE, t->user, 0, t->estimate},
                                          {MS_BY_APPLICATION, t->user, t->application, 0},
                                          {MS_BY_USER, t->user, 0, 0},
                                          {MS_BY_ANYONE, 0, 0, t->estimate}};
    for (size_t i = 0; i < MS_TEMPLATES; i++) {
        t->classes[i] = NO_CLASS;
        if ((i != MS_BY_APPLICATION || t->application) && !find_class(p, keys[i], &t->classes[i])) {
            return false;
        }
    }
    t->request = t->classes[MS_BY_REQUEST];
    return true;
}

/* A ring doubles until it holds `most`. Before that it has not wrapped around. */
static bool file_job(ms_precedents *p, ms_class *class, size_t most, uint32_t job) {
    if (class->count == class->size && class->size < most) {
        const uint32_t size = class->size ? 2 * class->size : 1;
        if (!MS_RESERVE(p->rings, p->rings.count + size)) {
            return false;
        }
        memcpy(p->rings.items + p->rings.count, p->rings.items + class->ring,
               class->size * sizeof *p->rings.items);
        class->ring = (uint32_t)p->rings.count;
        class->size = size;
        p->rings.count += size;
    }
    if (class->size) {
        p->rings.items[class->ring + (class->count & (class->size - 1))] = job;
    }
    class->last = job;
    class->count++;
    return true;
}

bool ms_precedents_finish(ms_precedents *p, const mosched_history *history, size_t job) {
    ms_traits *t = &p->jobs[job];
    const double outcome = mosched_history_job(history, job, MOSCHED_JOB_OUTCOME);
    t->runtime = mosched_history_job(history, job, MOSCHED_JOB_RUNTIME);
    t->log_runtime = ms_rough_log2((float)t->runtime);
    t->rank = p->classes.items[t->request].count;
    t->failed = outcome != MOSCHED_JOB_UNKNOWN && outcome != MOSCHED_JOB_COMPLETED;
    t->timed_out = t->estimate > 0 && t->runtime >= TIMED_OUT * t->estimate;
    p->users[t->user].last_share = t->estimate > 0 ? (float)fmin(t->runtime / t->estimate, 1) : 0;
    for (size_t i = 0; i < MS_TEMPLATES; i++) {
        if (t->classes[i] != NO_CLASS &&
            !file_job(p, &p->classes.items[t->classes[i]], p->most[i], (uint32_t)job)) {
            return false;
        }
    }
    return true;
}

size_t ms_precedents_gather(ms_precedents *p, size_t job, const ms_traits **found) {
    const uint32_t mark = (uint32_t)job + 1;
    size_t count = 0;
    for (size_t i = 0; i < MS_TEMPLATES; i++) {
        const uint32_t number = p->jobs[job].classes[i];
        if (number == NO_CLASS) {
            continue;
        }
        const ms_class class = p->classes.items[number];
        const size_t taken = ms_min_size(p->most[i], class.count);
        for (size_t back = 1; back <= taken; back++) {
            const size_t at = class.ring + ((class.count - back) & (class.size - 1));
            ms_traits *precedent = &p->jobs[p->rings.items[at]];
            found[count] = precedent;
            count += precedent->gathered != mark;
            precedent->gathered = mark;
        }
    }
    return count;
}
