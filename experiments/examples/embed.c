/* Uses the library from a program: prints the front of a workload on the default cluster. */
#include <stdio.h>

#include <mosched/mosched.h>

static void print_front(const mosched_front *front) {
    for (size_t i = 0; i < mosched_front_count(front); i++) {
        const mosched_metrics *metrics = mosched_front_metrics(front, i);
        printf("%.0f s, %.0f J\n", mosched_metrics_get(metrics, MOSCHED_MAKESPAN),
               mosched_metrics_get(metrics, MOSCHED_ENERGY));
    }
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "variant-calling.yaml";
    const mosched_metric objectives[] = {MOSCHED_MAKESPAN, MOSCHED_ENERGY};
    mosched_error error;
    mosched_registry *registry = NULL;
    mosched_graph *graph = NULL;
    mosched_platform *platform = NULL;
    mosched_problem *problem = NULL;
    const mosched_descriptor *fusion = NULL;
    mosched_options *options = NULL;
    mosched_front *front = NULL;

    /* MOSCHED_OK is 0, so the chain stops at the first failure. */
    const bool failed =
        mosched_registry_create(&registry, &error) || mosched_register_builtins(registry, &error) ||
        mosched_graph_load(registry, path, NULL, &graph, &error) ||
        mosched_platform_load(registry, "mixed12", NULL, &platform, &error) ||
        mosched_problem_create(graph, platform, NULL, &problem, &error) ||
        mosched_problem_set_objectives(problem, objectives, 2, &error) ||
        mosched_registry_find(registry, MOSCHED_KIND_SCHEDULER, "fusion", &fusion, &error) ||
        mosched_options_create(fusion, &options, &error) ||
        mosched_options_set(options, "points", "5", &error) ||
        mosched_solve(problem, options, NULL, &front, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    } else {
        print_front(front);
    }

    mosched_front_free(front);
    mosched_options_free(options);
    mosched_problem_free(problem);
    mosched_platform_free(platform);
    mosched_graph_free(graph);
    mosched_registry_free(registry);
    return failed;
}
