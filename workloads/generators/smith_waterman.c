/* Smith-Waterman alignment in n x n blocks of b x b cells.
 *
 * With linear gap costs a cell needs its three neighbours, so a block needs the edge of the block
 * to its left, the edge of the one above, and a corner: 2 n (n - 1) + (n - 1)^2 edges. With general
 * gap costs a cell scans its whole row and column, so a block needs every block to its left and
 * above, whole: n^2 (n - 1) + (n - 1)^2 edges, and work that grows along the diagonal. */
#include "core/text/fields.h"
#include "workloads/generator.h"

static const mosched_option OPTIONS[] = {
    MS_SIZE_OPTION("the number of blocks along a side", "10", 1),
    {"gap", "the gap costs", MOSCHED_OPTION_CHOICE, "linear",
     .choices = MS_KEYS("linear", "general")},
    {"block", "the number of cells along a block's side", MOSCHED_OPTION_INTEGER, "100", .low = 1,
     .high = 1e9},
    MS_COST_OPTIONS,
};

static void draw(ms_drawing *d) {
    const size_t n = ms_drawing_count(d, "size");
    const bool general = ms_equal(mosched_options_text(d->options, "gap"), "general");
    const double side = (double)n;
    const double cells = (double)ms_drawing_count(d, "block");
    const double data = general ? cells * cells : cells;
    const size_t reach = general ? n : 1;
    if (!ms_drawing_fits(d, side * side, (side - 1) * ((general ? side : 2) * side + side - 1))) {
        return;
    }
    for (size_t row = 0; row < n; row++) {
        for (size_t column = 0; column < n; column++) {
            const size_t task = ms_draw_task(d, general ? (double)(row + column + 1) : 1,
                                             "block-%zu-%zu", row + 1, column + 1);
            for (size_t back = 1; back <= reach; back++) {
                ms_draw_edge(d, back <= column ? task - back : MS_NONE, task, data);
                ms_draw_edge(d, back <= row ? task - back * n : MS_NONE, task, data);
            }
            ms_draw_edge(d, row && column ? task - n - 1 : MS_NONE, task, 1);
        }
    }
}

const ms_generator ms_smith_waterman_generator = {
    .descriptor = {MOSCHED_DESCRIBES(ms_generator, MOSCHED_KIND_GENERATOR),
                   .name = "smith-waterman", .summary = "a blocked wavefront of sequence alignment",
                   .options = OPTIONS, .option_count = MS_COUNT(OPTIONS)},
    .draw = draw,
};
