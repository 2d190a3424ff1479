/* docs/model.md, read literally: each node's temperature, energy and wear as one ODE, integrated
 * numerically. It uses no closed form, and none of the library's math. */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include "core/model/metrics.h"
#include "tests/support/world.h"

enum { TEMPERATURE, JOULES, WEAR, VARIABLES };

typedef struct node_model {
    const world *w;
    const world_type *t;
    double watts;
    bool awake, running;
    double celsius, peak;
    double *metrics;
} node_model;

static double power_at(const node_model *n, double celsius) {
    return n->watts + (n->awake && n->t->heats ? n->t->leakage * (celsius - n->t->reference) : 0);
}

static double warming(const node_model *n, double celsius) {
    return n->t->heats ? (power_at(n, celsius) - (celsius - n->w->room) / n->t->resistance) /
                             n->t->heat_capacity
                       : 0;
}

/* Wear is relative to the permanent rate, so that one tolerance suits all three variables. */
static int slopes(double time, const double *y, double *dy, void *context) {
    (void)time;
    const node_model *n = context;
    const double kelvin = y[TEMPERATURE] + 273.15;
    dy[TEMPERATURE] = warming(n, y[TEMPERATURE]);
    dy[JOULES] = power_at(n, y[TEMPERATURE]);
    dy[WEAR] = n->running ? exp(n->t->activation_energy / 8.617333262e-5 *
                                (1 / (n->t->reference + 273.15) - 1 / kelvin))
                          : 0;
    return GSL_SUCCESS;
}

static void stay(node_model *n, double watts, bool awake, bool running, double seconds) {
    if (seconds <= 0) {
        return;
    }
    n->watts = watts;
    n->awake = awake;
    n->running = running;
    const gsl_odeiv2_system system = {slopes, NULL, VARIABLES, n};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 1e-4, 1e-16, 1e-11);
    double y[VARIABLES] = {n->celsius, 0, 0};
    double time = 0;
    assert_int_equal(gsl_odeiv2_driver_apply(driver, &time, seconds, y), GSL_SUCCESS);
    gsl_odeiv2_driver_free(driver);
    n->celsius = y[TEMPERATURE];
    n->peak = fmax(n->peak, n->celsius);
    n->metrics[MOSCHED_ENERGY] += y[JOULES];
    n->metrics[MOSCHED_BUSY_ENERGY] += running ? y[JOULES] : 0;
    n->metrics[MOSCHED_HAZARD] += n->t->permanent_rate * y[WEAR];
}

/* By bisection on the heat balance. */
static double idle_equilibrium(node_model *n) {
    double low = -200;
    double high = 1e5;
    n->watts = n->t->idle_power;
    n->awake = true;
    for (int i = 0; i < 200; i++) {
        *(warming(n, (low + high) / 2) > 0 ? &low : &high) = (low + high) / 2;
    }
    return n->t->heats ? low : n->t->reference;
}

static void rest(node_model *n, double gap) {
    const world_type *t = n->t;
    const double shorter = gap / (1 + 1e-9);
    const double asleep = shorter - t->enter_time - t->wake_time;
    const double sleeping =
        t->enter_time * t->enter_power + asleep * t->sleep_power + t->wake_time * t->wake_power;
    if (t->sleeps && t->sleep_power < t->idle_power && asleep > 0 &&
        sleeping < shorter * t->idle_power) {
        stay(n, t->enter_power, false, false, t->enter_time);
        stay(n, t->sleep_power, false, false, gap - t->enter_time - t->wake_time);
        stay(n, t->wake_power, false, false, t->wake_time);
    } else {
        stay(n, t->idle_power, true, false, gap);
    }
}

static double duration_of(const world *w, mosched_step step) {
    const world_task *task = &w->tasks[step.task];
    const world_type *t = &w->types[w->type_of[step.node]];
    const double top = task->has_times ? task->times[w->type_of[step.node]] : task->work / t->speed;
    return top *
           (task->beta * t->frequency[t->levels - 1] / t->frequency[step.level] + 1 - task->beta);
}

static void run(node_model *n, size_t level, double seconds) {
    const world_type *t = n->t;
    const double *x = t->by_voltage ? t->voltage : t->frequency;
    const double drop =
        t->levels > 1 ? (x[t->levels - 1] - x[level]) / (x[t->levels - 1] - x[0]) : 0;
    stay(n, t->power[level], true, true, seconds);
    n->metrics[MOSCHED_HAZARD] += t->transient_rate * pow(10, t->sensitivity * drop) * seconds;
    n->metrics[MOSCHED_RENT] += t->price * seconds / 3600;
}

static void follow_node(const world *w, const mosched_schedule *schedule, size_t node,
                        double *metrics) {
    node_model n = {.w = w, .t = &w->types[w->type_of[node]], .metrics = metrics};
    n.celsius = n.peak = idle_equilibrium(&n);
    double clock = 0;
    bool used = false;
    for (size_t i = 0; i < w->task_count; i++) {
        const mosched_step step = mosched_schedule_step(schedule, i);
        if (step.node == node) {
            rest(&n, mosched_schedule_start(schedule, i) - clock);
            run(&n, step.level, duration_of(w, step));
            clock = mosched_schedule_start(schedule, i) + duration_of(w, step);
            used = true;
        }
    }
    if (used) {
        rest(&n, metrics[MOSCHED_MAKESPAN] - clock);
        metrics[MOSCHED_PEAK_TEMPERATURE] = fmax(metrics[MOSCHED_PEAK_TEMPERATURE], n.peak);
    } else {
        stay(&n, n.t->sleeps ? n.t->sleep_power : n.t->idle_power, !n.t->sleeps, false,
             metrics[MOSCHED_MAKESPAN]);
    }
}

/* Also checks that each task's inputs arrive in time. */
static void follow_data(const world *w, const mosched_schedule *schedule, double *metrics) {
    size_t node[MOST_TASKS] = {0};
    double start[MOST_TASKS] = {0};
    double finish[MOST_TASKS] = {0};
    for (size_t i = 0; i < w->task_count; i++) {
        const mosched_step step = mosched_schedule_step(schedule, i);
        node[step.task] = step.node;
        start[step.task] = mosched_schedule_start(schedule, i);
        finish[step.task] = start[step.task] + duration_of(w, step);
        metrics[MOSCHED_MAKESPAN] = fmax(metrics[MOSCHED_MAKESPAN], finish[step.task]);
    }
    for (size_t i = 0; i < w->task_count; i++) {
        const world_task *task = &w->tasks[i];
        assert_true(start[i] >= task->release);
        for (size_t j = 0; j < task->parent_count; j++) {
            const bool remote = node[task->parent[j]] != node[i];
            const double seconds = remote ? w->latency + task->bytes[j] / w->bandwidth : 0;
            assert_true(start[i] >= (finish[task->parent[j]] + seconds) * (1 - 1e-12));
            metrics[MOSCHED_HAZARD] += w->link_rate * seconds;
            metrics[MOSCHED_TRANSFERRED_BYTES] += remote ? task->bytes[j] : 0;
        }
    }
}

void world_reference(const world *w, const mosched_schedule *schedule, double *metrics) {
    for (mosched_metric metric = 0; ms_is_graph_metric(metric); metric++) {
        metrics[metric] = metric == MOSCHED_PEAK_TEMPERATURE ? -INFINITY : 0;
    }
    follow_data(w, schedule, metrics);
    for (size_t node = 0; node < w->node_count; node++) {
        follow_node(w, schedule, node, metrics);
    }
    metrics[MOSCHED_ENERGY] *=
        w->pue > 0 ? w->pue : 1 + 1 / (0.0068 * w->room * w->room + 0.0008 * w->room + 0.458);
    metrics[MOSCHED_RELIABILITY] = exp(-metrics[MOSCHED_HAZARD]);
    metrics[MOSCHED_ENERGY_COST] = metrics[MOSCHED_ENERGY] / 3.6e6 * w->electricity_price;
    metrics[MOSCHED_COST] = metrics[MOSCHED_RENT] + metrics[MOSCHED_ENERGY_COST];
}
