#include "tests/support/site.h"

#include "core/model/log.h"
#include "core/model/options.h"

static size_t up_to(mosched_random *random, size_t most) {
    return 1 + mosched_random_below(random, (uint32_t)most);
}

static void add_type(const site_type *t, size_t index, ms_text *text) {
    ms_text_addf(
        text,
        "- {name: t%zu, partitions: p%zu, count: %zu, cores: %zu, speed: %.17g, price: %.17g, "
        "idle_power: %.17g, reference_temperature: 50, levels: [{frequency: 1, power: %.17g}, "
        "{frequency: 2, power: %.17g}], faults: {transient_rate: 1e-6, sensitivity: 1, "
        "permanent_rate: 2e-6, activation_energy: 0.7, per_cycle: 1e-5}",
        index, index, t->count, t->cores, t->speed, t->price, t->idle_power, t->power[0],
        t->power[1]);
    if (t->sleeps) {
        ms_text_addf(
            text,
            ", sleep: {power: %.17g, enter_time: %.17g, enter_power: %.17g, wake_time: %.17g, "
            "wake_power: %.17g}",
            0.1 * t->idle_power, t->enter_time, 1.1 * t->idle_power, t->wake_time,
            1.3 * t->idle_power);
    }
    ms_text_add(text, t->heats
                          ? ", thermal: {resistance: 0.25, heat_capacity: 200, leakage: 0.4}}\n"
                          : "}\n");
}

static void draw_platform(site *s, mosched_random *random, unsigned traits) {
    ms_text text = {0};
    ms_text_addf(&text,
                 "room: {temperature: %g, cooling: %g}\nelectricity_price: %g\nnode_types:\n",
                 SITE_ROOM, SITE_PUE, SITE_ELECTRICITY);
    s->type_count = traits & SITE_MIXED ? 1 + up_to(random, SITE_TYPES - 1) : 1;
    for (size_t i = 0; i < s->type_count; i++) {
        site_type *t = &s->types[i];
        t->count = up_to(random, SITE_NODES / s->type_count);
        t->cores = up_to(random, 4);
        t->speed = (double)up_to(random, 4) / 2;
        t->price = uniform(random, 0, 2);
        t->idle_power = uniform(random, 50, 100);
        t->power[0] = t->idle_power + uniform(random, 20, 50);
        t->power[1] = t->power[0] + uniform(random, 10, 80);
        t->sleeps = i == 0 || up_to(random, 3) > 1;
        t->heats = traits & SITE_HEATED && (i == 0 || up_to(random, 3) > 1);
        t->enter_time = 5 * (double)(up_to(random, 4) - 1);
        t->wake_time = 10 * (double)(up_to(random, 4) - 1);
        for (size_t node = 0; node < t->count; node++) {
            s->type_of[s->node_count++] = i;
        }
        add_type(t, i, &text);
    }
    OK(mosched_platform_parse(ms_text_string(&text), NULL, &s->platform, &error));
    ms_text_free(&text);
}

/* Times are multiples of five, so that much happens at once. The first job always fits. */
static void draw_job(const site *s, mosched_random *random, unsigned traits, size_t job,
                     double submit) {
    const size_t type = up_to(random, s->type_count) - 1;
    const size_t cores = s->types[type].count * s->types[type].cores;
    const size_t width = job ? up_to(random, up_to(random, cores + (s->type_count - 1) * 3)) : 1;
    const double runtime = 5 * (double)up_to(random, 20);
    const double factor = (double)up_to(random, 6) / 2;
    OK(mosched_log_add_job(s->log, ms_exact((double)job).text, submit, runtime, width, &error));
    OK(mosched_log_set(s->log, job, MOSCHED_JOB_ESTIMATE, factor * runtime, &error));
    OK(mosched_log_set(s->log, job, MOSCHED_JOB_WAIT, 5 * (double)up_to(random, 9), &error));
    OK(mosched_log_set(s->log, job, MOSCHED_JOB_BETA, (double)(up_to(random, 3) - 1) / 2, &error));
    if (traits & SITE_MIXED && up_to(random, 3) == 1) {
        OK(mosched_log_set_label(s->log, job, MOSCHED_JOB_PARTITION,
                                 (const char[]){'p', (char)('0' + type), '\0'}, &error));
    }
    if (traits & SITE_SHAPED && up_to(random, 3) == 1) {
        OK(mosched_log_set(s->log, job, MOSCHED_JOB_NODES, (double)up_to(random, width), &error));
    }
    if (traits & SITE_SHAPED && up_to(random, 3) == 1) {
        OK(mosched_log_set(s->log, job, MOSCHED_JOB_WHOLE_NODES, 1, &error));
    }
}

static void finish(site *s) {
    OK(mosched_log_finish(s->log, &error));
    OK(mosched_problem_create_batch(s->log, s->platform, NULL, &s->problem, &error));
}

site site_random(mosched_random *random, unsigned traits) {
    site s = {0};
    double submit = 1000;
    const size_t longest_pause = up_to(random, 30);
    draw_platform(&s, random, traits);
    OK(mosched_log_create(&s.log, &error));
    s.log->keeps_overruns = traits & SITE_OVERRUNS;
    for (size_t job = 0; job < SITE_JOBS; job++) {
        draw_job(&s, random, traits, job, submit);
        submit += 5 * (double)(up_to(random, up_to(random, longest_pause)) - 1);
    }
    finish(&s);
    return s;
}

site site_from(const char *platform, const stated_job *jobs, size_t count,
               void (*more)(mosched_log *log)) {
    site s = {0};
    OK(mosched_platform_parse(platform, NULL, &s.platform, &error));
    OK(mosched_log_create(&s.log, &error));
    for (size_t i = 0; i < count; i++) {
        OK(mosched_log_add_job(s.log, ms_exact((double)i).text, jobs[i].submit, jobs[i].runtime,
                               jobs[i].width, &error));
        OK(mosched_log_set(s.log, i, MOSCHED_JOB_ESTIMATE, jobs[i].estimate, &error));
    }
    if (more) {
        more(s.log);
    }
    finish(&s);
    return s;
}

void site_free(site *s) {
    mosched_problem_free(s->problem);
    mosched_log_free(s->log);
    mosched_platform_free(s->platform);
}

const mosched_descriptor *builtin(mosched_kind kind, const char *name) {
    const mosched_descriptor *found = NULL;
    OK(mosched_registry_find(builtins(), kind, name, &found, &error));
    return found;
}

mosched_options *batch_options(const mosched_descriptor *scheduler, const char *const *settings) {
    mosched_options *options = NULL;
    OK(mosched_options_create(scheduler, &options, &error));
    while (settings && settings[0]) {
        const mosched_option *option =
            ms_option_at(scheduler, ms_option_index(scheduler, settings[0]));
        mosched_options *policy = NULL;
        if (option->type != MOSCHED_OPTION_POLICY) {
            OK(mosched_options_set(options, settings[0], settings[1], &error));
            settings += 2;
            continue;
        }
        OK(mosched_options_create(builtin(option->kind, settings[1]), &policy, &error));
        for (settings += 2; settings[0] && settings[0][0] == '.'; settings += 2) {
            OK(mosched_options_set(policy, settings[0] + 1, settings[1], &error));
        }
        OK(mosched_options_set_policy(options, option->name, policy, &error));
        mosched_options_free(policy);
    }
    return options;
}

mosched_replay *replay_of(const site *s, const char *scheduler, const char *const *settings) {
    mosched_options *options = batch_options(builtin(MOSCHED_KIND_SCHEDULER, scheduler), settings);
    mosched_replay *replay = NULL;
    OK(mosched_simulate(s->problem, options, NULL, NULL, &replay, &error));
    mosched_options_free(options);
    return replay;
}
