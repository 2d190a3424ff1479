#include "experiments/paper/canvas.h"

#include <stdio.h>

#include "core/base/math.h"
#include "experiments/paper/parts.h"
#include "experiments/report/columns.h"
#include "experiments/report/palette.h"

#define LETTER 4.7 /* a little more than the mean width of one, at 8 points */

enum { LONGEST_NAME = 36, LEGEND_SAMPLE = 16, LEGEND_GAP = 8 };

/* In double quotes gnuplot runs what is in backticks, so all but harmless bytes are in octal. That
 * includes a digit after such a byte, which would be read as part of it. */
void ms_gnuplot_add_string(ms_text *out, const char *text) {
    bool was_octal = false;
    ms_text_add_char(out, '"');
    for (; *text; text++) {
        const bool is_letter = ms_lower(*text) >= 'a' && ms_lower(*text) <= 'z';
        const bool is_digit = *text >= '0' && *text <= '9';
        was_octal = is_digit ? was_octal : !is_letter && !strchr(" .,:-+=/()[]_", *text);
        if (was_octal) {
            ms_text_addf(out, "\\%03o", (unsigned char)*text);
        } else {
            ms_text_add_char(out, *text);
        }
    }
    ms_text_add_char(out, '"');
}

static const char *name_of(const ms_canvas *canvas, size_t series) {
    return canvas->cast->study->schedulers[canvas->cast->schedulers[series]].name;
}

/* gnuplot copies "&#x" into an SVG as the start of an entity, and reads "\U+" as that of a code; an
 * invisible joiner keeps both as text. XML has no U+FFFE or U+FFFF. */
static void add_drawable(ms_text *out, const char *text) {
    for (; *text; text++) {
        const bool not_in_xml =
            ms_starts_with(text, "\xEF\xBF\xBE") || ms_starts_with(text, "\xEF\xBF\xBF");
        ms_text_add_span(out, (ms_span){not_in_xml ? "?" : text, 1});
        if (ms_starts_with(text, "&#") || ms_starts_with(text, "\\U") ||
            ms_starts_with(text, "]>")) {
            ms_text_add(out, "\xE2\x81\xA0");
        }
        text += not_in_xml ? 2 : 0;
    }
}

/* Adds any text as a quoted string that is drawn as it is. */
static void add_label_text(ms_canvas *canvas, const char *text) {
    ms_text printable = {0};
    ms_text drawable = {0};
    ms_text_add_printable(&printable, text);
    add_drawable(&drawable, ms_text_string(&printable));
    ms_gnuplot_add_string(&canvas->commands, ms_text_string(&drawable));
    canvas->commands.failed = canvas->commands.failed || printable.failed || drawable.failed;
    ms_text_free(&printable);
    ms_text_free(&drawable);
}

void ms_canvas_add_name(ms_canvas *canvas, size_t series) {
    ms_text name = {0};
    ms_add_shortened(&name, name_of(canvas, series), LONGEST_NAME);
    add_label_text(canvas, ms_text_string(&name));
    canvas->commands.failed = canvas->commands.failed || name.failed;
    ms_text_free(&name);
}

/* Capitals are wider, and the scripts of East Asia twice as wide. */
double ms_canvas_name_width(const ms_canvas *canvas, size_t series) {
    const char *name = name_of(canvas, series);
    const size_t letters = ms_text_width(ms_span_of(name));
    double extra = 0;
    for (; *name; name++) {
        extra += (unsigned char)*name >= 0xE3 ? 0.8 : ms_lower(*name) != *name ? 0.3 : 0;
    }
    return letters
               ? LETTER * (double)ms_min_size(letters, LONGEST_NAME) * (1 + extra / (double)letters)
               : 0;
}

static int marker_of(size_t series) {
    static const int MARKERS[] = {7, 5, 9, 13}; /* circle, square, triangle, diamond */
    return MARKERS[series % MS_COUNT(MARKERS)];
}

void ms_canvas_colour(ms_canvas *canvas, size_t series, double opacity) {
    ms_text_addf(&canvas->commands, " linecolor rgb \"#%02x%s\"",
                 (unsigned)lround(255 * (1 - opacity)), ms_series_colour(series) + 1);
}

void ms_canvas_marker(ms_canvas *canvas, size_t series, double size) {
    ms_text_addf(&canvas->commands, " pointtype %d pointsize %g * dot", marker_of(series),
                 size * (marker_of(series) > 7 ? 1.25 : 1));
}

void ms_canvas_begin_data(ms_canvas *canvas, size_t series) {
    ms_text_addf(&canvas->data, "$series%zu << END\n# %s: ", series,
                 canvas->cast->study->schedulers[canvas->cast->schedulers[series]].key);
}

void ms_canvas_panel(ms_canvas *canvas, ms_area frame) {
    ms_text_addf(&canvas->commands,
                 "set lmargin at screen %.4f; set rmargin at screen %.4f\n"
                 "set bmargin at screen %.4f; set tmargin at screen %.4f\n",
                 frame.left / canvas->width, (frame.left + frame.width) / canvas->width,
                 frame.bottom / canvas->height, (frame.bottom + frame.height) / canvas->height);
    canvas->frame = frame;
}

static void add_axis_title(ms_canvas *canvas, char name, const char *title, size_t tick_letters) {
    const ms_area *frame = &canvas->frame;
    const double x = name == 'x' ? frame->left + frame->width / 2
                                 : ms_max(frame->left - MS_AXIS_LEFT + 6,
                                          frame->left - 12 - LETTER * (double)tick_letters);
    const double y = name == 'x' ? frame->bottom - 21 : frame->bottom + frame->height / 2;
    ms_text_add(&canvas->commands, "set label ");
    add_label_text(canvas, title);
    ms_text_addf(&canvas->commands, " at screen %.4f, %.4f center rotate by %d\n",
                 x / canvas->width, y / canvas->height, name == 'x' ? 0 : 90);
}

/* On a linear axis all have as many decimals as the longest. */
ms_digits ms_tick_label(const ms_axis *axis, size_t tick) {
    size_t decimals = 0;
    for (size_t i = 0; i < axis->tick_count; i++) {
        const ms_digits label = ms_rounded(axis->ticks[i], 7);
        const char *point = strchr(label.text, '.');
        if (axis->logarithmic || strchr(label.text, 'e')) {
            return ms_rounded(axis->ticks[tick], 7);
        }
        decimals = point && strlen(point + 1) > decimals ? strlen(point + 1) : decimals;
    }
    ms_digits label;
    const ms_locale locale = ms_locale_enter();
    (void)snprintf(label.text, sizeof label.text, "%.*f", (int)decimals, axis->ticks[tick]);
    ms_locale_leave(locale);
    return label;
}

/* Gives the length of the longest label. Where they would touch, every other one is left out. */
static size_t add_ticks(ms_canvas *canvas, char name, const ms_axis *axis) {
    size_t letters = 0;
    for (size_t i = 0; i < axis->tick_count; i++) {
        const size_t own = strlen(ms_tick_label(axis, i).text);
        letters = own > letters ? own : letters;
    }
    const double needed = (LETTER * (double)letters + 7) * (double)axis->tick_count;
    const size_t every =
        name == 'x' && needed > canvas->frame.width && axis->tick_count > 3 ? 2 : 1;
    ms_text_addf(&canvas->commands, "set %ctics (", name);
    for (size_t i = 0; i < axis->tick_count; i++) {
        ms_text_addf(&canvas->commands, "%s\"%s\" %.9e", i ? ", " : "",
                     i % every != 0 ? "" : ms_tick_label(axis, i).text, axis->ticks[i]);
    }
    ms_text_add(&canvas->commands, ")\n");
    return letters;
}

void ms_canvas_axis(ms_canvas *canvas, char name, const ms_axis *axis, const char *title) {
    ms_text_addf(&canvas->commands, "unset logscale %c; set %crange [%.9e:%.9e]\n", name, name,
                 axis->logarithmic ? ms_pow(10, axis->from) : axis->from,
                 axis->logarithmic ? ms_pow(10, axis->to) : axis->to);
    if (axis->logarithmic) {
        ms_text_addf(&canvas->commands, "set logscale %c\n", name);
    }
    add_axis_title(canvas, name, title, add_ticks(canvas, name, axis));
}

ms_title ms_metric_title(mosched_metric metric, const ms_axis *axis) {
    const char *unit = metric == MOSCHED_HAZARD ? "expected faults" : axis->scale.unit;
    ms_title title;
    (void)snprintf(title.text, sizeof title.text, "%s%s%s%s", mosched_metric_name(metric),
                   unit[0] ? " (" : "", unit, unit[0] ? ")" : "");
    for (char *c = strchr(title.text, '_'); c; c = strchr(c, '_')) {
        *c = ' ';
    }
    return title;
}

static void add_legend_entry(ms_canvas *canvas, size_t series, double x, double y, bool with_line) {
    ms_text *out = &canvas->commands;
    y /= canvas->height;
    if (with_line) {
        ms_text_addf(out, "set arrow from screen %.4f, %.4f to screen %.4f, %.4f nohead",
                     x / canvas->width, y, (x + LEGEND_SAMPLE - 3) / canvas->width, y);
        ms_canvas_colour(canvas, series, 1);
        ms_text_add_char(out, '\n');
    }
    ms_text_addf(out, "set label \"\" at screen %.4f, %.4f point",
                 (x + (with_line ? 6.5 : 9)) / canvas->width, y);
    ms_canvas_marker(canvas, series, 1);
    ms_canvas_colour(canvas, series, 1);
    ms_text_add(out, "\nset label ");
    ms_canvas_add_name(canvas, series);
    ms_text_addf(out, " at screen %.4f, %.4f left\n", (x + LEGEND_SAMPLE) / canvas->width, y);
}

void ms_canvas_size(ms_canvas *canvas, double width, double height, uint32_t legend,
                    bool with_lines) {
    double widest = 0;
    size_t count = 0;
    for (size_t i = 0; i < canvas->cast->count; i++) {
        if (legend >> i & 1U) {
            widest = ms_max(widest, LEGEND_SAMPLE + ms_canvas_name_width(canvas, i) + LEGEND_GAP);
            count++;
        }
    }
    const size_t fitting = count ? (size_t)ms_max(1, width / widest) : 1;
    const size_t rows = (count + fitting - 1) / fitting;
    const size_t columns = rows ? (count + rows - 1) / rows : 1;
    const double left = ms_max(0, (width - (double)columns * widest) / 2);
    canvas->width = width;
    canvas->height = height + (double)rows * MS_TEXT_LINE + 4;
    for (size_t i = 0, at = 0; i < canvas->cast->count; i++) {
        if (legend >> i & 1U) {
            const size_t row = at / columns;
            add_legend_entry(canvas, i, left + (double)(at++ % columns) * widest,
                             canvas->height - 7 - (double)row * MS_TEXT_LINE, with_lines);
        }
    }
}

static void add_terminals(const ms_canvas *canvas, ms_text *out) {
    ms_text_addf(out,
                 "if (format eq \"pdf\") {\n"
                 "  set terminal pdfcairo noenhanced size %.3fin, %.3fin font \"Helvetica,8\" "
                 "fontscale 0.75 linewidth 1.2\n  dot = 0.46\n} else {\n"
                 "  set terminal svg noenhanced size %.0f, %.0f font \"Helvetica,16\" "
                 "linewidth 1.4 background \"white\"\n  dot = 0.85\n}\n",
                 canvas->width / 72, canvas->height / 72, 2 * canvas->width, 2 * canvas->height);
}

void ms_canvas_write(const ms_canvas *canvas, const char *name, ms_text *out) {
    ms_text_addf(out, "# To draw %s.pdf and .svg again: gnuplot %s.gp\nset encoding utf8\n\n%s\n",
                 name, name, ms_text_string(&canvas->data));
    ms_text_add(out, "do for [format in \"pdf svg\"] {\nreset\n");
    add_terminals(canvas, out);
    ms_text_addf(out,
                 "set output \"%s.\" . format\nset multiplot\nunset key\n"
                 "set border 3 back linewidth 0.7\nset tics out nomirror scale 0.5\n"
                 "set xtics offset 0, 0.35; set ytics offset 0.5, 0\n"
                 "set grid back linetype 1 linecolor rgb \"#e4e4e4\" linewidth 0.5\n"
                 "%sunset multiplot\nunset output\n}\n",
                 name, ms_text_string(&canvas->commands));
    out->failed = out->failed || canvas->data.failed || canvas->commands.failed;
}

void ms_canvas_free(ms_canvas *canvas) {
    ms_text_free(&canvas->data);
    ms_text_free(&canvas->commands);
    ms_text_free(&canvas->caption);
}
