#include "experiments/store/stored_point.h"

#include <unistd.h>

#include "core/text/fields.h"
#include "experiments/setup/paths.h"
#include "experiments/setup/platform_file.h"
#include "experiments/store/manifest.h"
#include "experiments/store/packed_schedule.h"
#include "mosched/setup.h"

/* Results that were moved to earlier/N share the cells of the folder above. */
static const char *home_of_cells(const char *folder, ms_arena *arena) {
    const char *own = ms_path_join(arena, folder, MS_CELLS);
    const char *shared = ms_path_join(arena, folder, "../../" MS_CELLS);
    const bool moved = own && shared && access(own, F_OK) != 0 && access(shared, F_OK) == 0;
    return moved ? ms_path_join(arena, folder, "../..") : folder;
}

static mosched_status rebuild(const mosched_registry *registry, const char *home, ms_cell *cell,
                              size_t index, ms_stored_point *point, mosched_error *error) {
    const char *graph_path = NULL;
    MS_TRY(ms_cell_graph_path(home, cell, &graph_path, error));
    MS_TRY(mosched_graph_load(registry, graph_path, NULL, &point->graph, error));
    MS_TRY(ms_platform_read(ms_value_item(&cell->root, "platform"), NULL, &point->platform, error));
    MS_TRY(mosched_problem_create(point->graph, point->platform, NULL, &point->problem, error));
    MS_TRY(mosched_schedule_create(point->problem, &point->schedule, error));
    const ms_value *packed = cell->points[index].schedule;
    return ms_error_locate(error, ms_schedule_unpack(packed->text, point->schedule, error),
                           packed->place);
}

static mosched_status find_files(const char *home, const ms_key *key, const ms_cell *cell,
                                 size_t index, ms_stored_point *point, mosched_error *error) {
    for (ms_replay_file file = 0; file < ms_replay_files_of(&cell->points[index].batch); file++) {
        point->files[file] = ms_replay_file_path(home, key, index, file, &point->arena);
    }
    return point->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

static mosched_status load_from_cell(const mosched_registry *registry, const char *folder,
                                     const char *id, ms_cell *cell, ms_stored_point *point,
                                     mosched_error *error) {
    ms_key key;
    size_t index = 0;
    MS_TRY(ms_manifest_find(folder, id, &key, &index, error));
    const char *home = home_of_cells(folder, &point->arena);
    MS_TRY(point->arena.failed ? MS_NO_MEMORY(error) : ms_cell_load(home, &key, cell, error));
    if (index >= cell->point_count) {
        return MS_BAD(error, cell->root.place, "this run has fewer points than the manifest says");
    }
    return cell->is_of_log ? find_files(home, &key, cell, index, point, error)
                           : rebuild(registry, home, cell, index, point, error);
}

mosched_status ms_stored_point_load(const mosched_registry *registry, const char *folder,
                                    const char *id, ms_stored_point *point, mosched_error *error) {
    ms_cell cell = {0};
    *point = (ms_stored_point){0};
    const mosched_status status = load_from_cell(registry, folder, id, &cell, point, error);
    ms_cell_free(&cell);
    return status;
}

void ms_stored_point_free(ms_stored_point *point) {
    mosched_schedule_free(point->schedule);
    mosched_problem_free(point->problem);
    mosched_platform_free(point->platform);
    mosched_graph_free(point->graph);
    ms_arena_free(&point->arena);
}
