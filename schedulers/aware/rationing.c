#include "schedulers/aware/rationing.h"

#include "schedulers/toolkit/builder.h"
#include "schedulers/toolkit/list_run.h"
#include "schedulers/toolkit/pace.h"

#define ROUNDING 1e-12  /* of the allowance: sums of the same amounts may differ by this much */
#define AGREEMENT 1e-9  /* between estimates and the evaluator, where the paper's model holds */
#define SCAN_FACTOR 0.7 /* a hazard's range spans orders of magnitude, so the scan is geometric */

enum { SCAN_STEPS = 20, BISECTIONS = 8, USUAL_PASSES = 25 };

const mosched_option MS_RATIONING_OPTIONS[] = {
    {"calibrate", "adjust the allowance until the whole model, not the estimates, keeps the limit",
     MOSCHED_OPTION_FLAG, .preset = "true"},
    MS_PATIENT_WITHOUT_PRESET};

typedef struct rationer {
    const ms_rationing *rule;
    mosched_run *run;
    const mosched_problem *problem;
    const size_t *order;
    ms_range *ranges; /* by task */
    ms_range all;
    bool pays_periods; /* an amount depends on when the task runs */
    bool pays_inputs;  /* and on where its parents ran */
    bool has_extras;   /* either, for costs, which no estimate foresees */
    uint32_t *hosted;  /* by node: one more than the last task that had a parent there */
    double limit;      /* as a hazard, if it is on reliability */
    double *held;      /* by task: what is held back for those after it */
    double allowance;  /* of the pass at hand */
    double spent;
    double share; /* of the task at hand */
} rationer;

/* For walking a range of nodes that begins with a type, or is one node. */
static size_t end_of_type(const rationer *r, size_t first) {
    return first + ms_type_of(r->problem->platform, first)->count;
}

static ms_range range_of(const rationer *r, size_t task) {
    const ms_node_range nodes = ms_nodes_for(r->problem, task);
    ms_range range = {INFINITY, -INFINITY};
    for (size_t node = nodes.first; node < nodes.end; node = end_of_type(r, node)) {
        double above = INFINITY;
        for (size_t level = ms_top_level(r->problem, node) + 1; level-- > 0;) {
            const mosched_step step = {(uint32_t)task, (uint16_t)node, (uint16_t)level};
            const double amount = mosched_problem_estimate(r->problem, step, r->rule->limited);
            if (amount < above) {
                range = (ms_range){ms_min(range.least, amount), ms_max(range.most, amount)};
                above = r->rule->only_thrifty_levels ? amount : INFINITY;
            }
        }
    }
    return range;
}

/* The network's faults and the extras depend on the tasks before; the rest only on the step. */
static double amount_of(const mosched_builder *builder, mosched_placement placement,
                        const void *context) {
    const rationer *r = context;
    if (r->has_extras) {
        const double transfers =
            r->pays_inputs ? mosched_builder_marginal(builder, placement, MOSCHED_TRANSFER_COST)
                           : 0;
        return mosched_builder_marginal(builder, placement, MOSCHED_RENT) + transfers +
               mosched_problem_estimate(r->problem, placement.step, MOSCHED_ENERGY_COST);
    }
    return r->rule->limited == MOSCHED_RELIABILITY
               ? mosched_builder_marginal(builder, placement, MOSCHED_HAZARD)
               : mosched_problem_estimate(r->problem, placement.step, r->rule->limited);
}

static double goal_within_share(const mosched_builder *builder, mosched_placement placement,
                                const void *context) {
    const rationer *r = context;
    if (amount_of(builder, placement, r) > r->share) {
        return INFINITY;
    }
    return r->rule->goal == MOSCHED_MAKESPAN
               ? placement.finish
               : mosched_problem_estimate(r->problem, placement.step, r->rule->goal);
}

/* The node's highest level with the least price; that is infinite if the task cannot run there. */
static double cheapest_level(const rationer *r, mosched_builder *builder, mosched_price price,
                             mosched_step *step) {
    const mosched_step top = *step;
    double lowest = INFINITY;
    for (size_t level = top.level + 1U;
         mosched_problem_can_run(r->problem, top.task, top.node) && level-- > 0;) {
        const mosched_placement timeless = {{top.task, top.node, (uint16_t)level}, 0, 0};
        const double asked = price(builder, timeless, r);
        *step = asked < lowest ? timeless.step : *step;
        lowest = ms_min(lowest, asked);
    }
    return lowest;
}

static void mark_hosts(const rationer *r, const mosched_builder *builder, size_t task) {
    const mosched_graph *graph = r->problem->graph;
    for (size_t i = graph->first_parent[task]; i < graph->first_parent[task + 1]; i++) {
        r->hosted[builder->placed[graph->edges.items[i].from].step.node] = (uint32_t)task + 1;
    }
}

/* Of the nodes from `first` on that give the task the same amounts: those of one type, but for any
 * that spares it a transfer. */
static size_t end_of_equals(const rationer *r, size_t task, size_t first, size_t type_end) {
    if (!r->pays_inputs) {
        return type_end;
    }
    size_t end = first + 1;
    while (r->hosted[first] != task + 1 && end < type_end && r->hosted[end] != task + 1) {
        end++;
    }
    return end;
}

/* As mosched_builder_cheapest, whose ties go to the earlier finish. Where the amounts are equal, so
 * is every price but the finish, and each node need only be tried at one level. */
static mosched_placement cheapest(const rationer *r, mosched_builder *builder, size_t task,
                                  mosched_price price) {
    if (r->pays_periods) {
        return mosched_builder_cheapest(builder, task, MOSCHED_INSERT, MOSCHED_ALL_LEVELS, price,
                                        r);
    }
    const ms_node_range nodes = ms_nodes_for(r->problem, task);
    mosched_placement best = ms_no_placement(task);
    double lowest = INFINITY;
    ms_builder_find_arrival(builder, task);
    if (r->pays_inputs) {
        mark_hosts(r, builder, task);
    }
    for (size_t first = nodes.first, end = 0, type_end = 0; first < nodes.end; first = end) {
        type_end = first < type_end ? type_end : ms_min_size(end_of_type(r, first), nodes.end);
        end = end_of_equals(r, task, first, type_end);
        mosched_step step = {(uint32_t)task, (uint16_t)first,
                             (uint16_t)ms_top_level(r->problem, first)};
        const double asked = cheapest_level(r, builder, price, &step);
        if (asked > lowest || asked == INFINITY) {
            continue;
        }
        const double seconds = ms_duration(&r->problem->tables, step);
        best.finish = asked < lowest ? INFINITY : best.finish;
        lowest = asked;
        for (size_t node = first; node < end; node++) {
            if (ms_builder_arrival(builder, node) + seconds < best.finish) {
                const double start = ms_builder_start(builder, node, seconds, MOSCHED_INSERT);
                step.node = (uint16_t)node;
                best = start + seconds < best.finish
                           ? (mosched_placement){step, start, start + seconds}
                           : best;
            }
        }
    }
    return best;
}

static mosched_placement place(mosched_builder *builder, size_t task, void *context) {
    rationer *r = context;
    r->share = r->allowance - r->spent - r->held[task] + ROUNDING * fabs(r->allowance);
    mosched_placement placement = cheapest(r, builder, task, goal_within_share);
    if (isinf(placement.finish)) {
        placement = cheapest(r, builder, task, amount_of);
    }
    r->spent += amount_of(builder, placement, r);
    return placement;
}

/* Never less is held back than the later tasks need at the least. */
static void build(rationer *r, double allowance) {
    const size_t tasks = ms_task_count(r->problem);
    double reserves = 0;
    double needs = 0;
    for (size_t i = tasks; i-- > 0;) {
        const size_t task = r->order[i];
        r->held[task] = ms_max(reserves, needs);
        needs += r->ranges[task].least;
        reserves +=
            isinf(allowance) ? 0 : r->rule->reserve(r->ranges[task], r->all, allowance, tasks);
    }
    r->allowance = allowance;
    r->spent = 0;
    mosched_builder_fill(mosched_run_builder(r->run), r->order, place, r);
}

typedef struct trial {
    double allowance;
    double used; /* by the evaluator */
    bool keeps;
} trial;

static trial try_allowance(rationer *r, double allowance) {
    build(r, allowance);
    const mosched_metrics *metrics = mosched_evaluate_plan(
        mosched_run_evaluator(r->run), mosched_builder_plan(mosched_run_builder(r->run)));
    const mosched_metric limited = r->rule->limited;
    const double value = mosched_metrics_get(metrics, limited);
    const double limit = mosched_problem_limit(r->problem, limited);
    mosched_effort_spend(mosched_run_effort(r->run), 1);
    return limited == MOSCHED_RELIABILITY
               ? (trial){allowance, mosched_metrics_get(metrics, MOSCHED_HAZARD), value >= limit}
               : (trial){allowance, value, value <= limit};
}

/* The larger allowance that keeps the limit, or else the nearer miss. */
static trial better(trial a, trial b) {
    if (a.keeps != b.keeps) {
        return a.keeps ? a : b;
    }
    return (a.keeps ? a.allowance >= b.allowance : a.used <= b.used) ? a : b;
}

static bool may_go_on(const rationer *r) {
    return mosched_effort_left(mosched_run_effort(r->run)) > 0;
}

/* A scan from above, since less allowance can mean a longer schedule and so more energy. */
static double calibrated(rationer *r) {
    const trial plain = try_allowance(r, r->limit);
    if (plain.keeps && fabs(plain.used - r->spent) <= AGREEMENT * fabs(plain.used)) {
        return r->limit;
    }
    trial best = better(try_allowance(r, INFINITY), plain);
    double above = INFINITY; /* the least allowance that was tried above the best */
    double span = (r->has_extras ? ms_max(r->limit, r->all.most) : r->all.most) - r->all.least;
    for (size_t i = 1; i <= SCAN_STEPS && may_go_on(r); i++) {
        const double allowance = r->all.least + (i < SCAN_STEPS ? span : 0);
        if (best.keeps && best.allowance >= allowance) {
            break;
        }
        const trial tried = try_allowance(r, allowance);
        best = better(best, tried);
        above = tried.keeps ? above : allowance;
        span *= SCAN_FACTOR;
    }
    for (size_t i = 0; i < BISECTIONS && best.keeps && isfinite(above) && may_go_on(r); i++) {
        const trial tried = try_allowance(r, (best.allowance + above) / 2);
        best = better(best, tried);
        above = tried.keeps ? above : tried.allowance;
    }
    return best.allowance;
}

/* Of the amounts in one pass, as pace.h counts it. */
static double work_of_pass(const rationer *r) {
    enum { AMOUNT_WORK = 45, INPUT_WORK = 6 };
    const size_t nodes = ms_node_count(r->problem);
    double levels = 0;
    double work = 0;
    for (size_t node = 0; node < nodes; node++) {
        levels += (double)r->problem->tables.nodes[node].levels / (double)nodes;
    }
    for (size_t task = 0; task < ms_task_count(r->problem); task++) {
        const ms_node_range allowed = ms_nodes_for(r->problem, task);
        const size_t inputs =
            r->pays_inputs ? mosched_graph_parent_count(r->problem->graph, task) : 0;
        const size_t unequal = r->pays_periods ? nodes : r->problem->tables.type_count + 2 * inputs;
        work += (double)ms_min_size(unequal, allowed.end - allowed.first) * levels *
                (AMOUNT_WORK + INPUT_WORK * (double)inputs);
    }
    return work;
}

static mosched_status check_size(const rationer *r, bool calibrates, mosched_error *error) {
    if (!r->pays_periods && !r->pays_inputs) {
        return MOSCHED_OK;
    }
    const ms_pace pace = {
        r->run,
        r->pays_periods ? "with billing periods it prices every level of every node for each task"
                        : "it weighs all of a task's inputs on the node of each of its parents",
        .advice = calibrates ? "use fusion or 'calibrate: false'" : "use fusion"};
    return ms_pace_afford(&pace, work_of_pass(r) * (calibrates ? USUAL_PASSES : 1), error);
}

mosched_status ms_run_rationing(mosched_run *run, const ms_rationing *rule, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    const double limit = mosched_problem_limit(problem, rule->limited);
    const bool rations_cost = rule->limited == MOSCHED_COST;
    rationer r = {.rule = rule,
                  .run = run,
                  .problem = problem,
                  .ranges = MS_RUN_NEW(run, ms_range, ms_task_count(problem)),
                  .held = MS_RUN_NEW(run, double, ms_task_count(problem)),
                  .hosted = MS_RUN_NEW(run, uint32_t, ms_node_count(problem)),
                  .pays_periods = rations_cost && ms_bills_by_period(problem->platform),
                  .pays_inputs = rations_cost ? ms_transfers_may_cost(problem)
                                              : rule->limited == MOSCHED_RELIABILITY &&
                                                    problem->platform->link_fault_rate > 0,
                  .limit = INFINITY};
    r.has_extras = rations_cost && (r.pays_periods || r.pays_inputs);
    MS_TRY(r.ranges && r.held && r.hosted ? ms_run_order(run, NULL, &r.order, error)
                                          : MS_NO_MEMORY(error));
    for (size_t task = 0; task < ms_task_count(problem); task++) {
        r.ranges[task] = range_of(&r, task);
        r.all = (ms_range){r.all.least + r.ranges[task].least, r.all.most + r.ranges[task].most};
    }
    if (isnan(limit)) {
        mosched_run_warn(run, "there is no %s, so nothing is rationed", rule->limit_name);
    } else {
        r.limit = rule->limited == MOSCHED_RELIABILITY ? -ms_log(limit) : limit;
    }
    const bool calibrates =
        isfinite(r.limit) && mosched_options_flag(mosched_run_options(run), "calibrate");
    MS_TRY(check_size(&r, calibrates, error));
    build(&r, calibrates ? calibrated(&r) : r.limit);
    return mosched_run_propose_built(run, mosched_run_builder(run), error);
}
