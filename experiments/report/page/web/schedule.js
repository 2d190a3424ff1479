/* The section of the selected point: its metrics and, if the page holds it, its schedule. */
"use strict";

const HEAT_DASHES = ["none", "6 2", "2 2", "8 2 2 2"];

/** @type {[key: SeriesKey, name: string, unit: string][]} */
const LOG_CURVES = [
  ["power", "Power", "W"],
  ["waiting", "Waiting", "jobs"],
  ["held", "Held", "cores"],
  ["awake", "Awake", "nodes"],
  ["temperature", "Hottest node", "°C"],
];

/**
 * @param {Report} report
 * @param {GraphDetails} details
 * @param {Layout} layout
 */
function graphTimeline(report, details, layout) {
  const { makespan } = details.metrics;
  const watts = unpackCurve(details.power);
  const interval = makespan / watts.length;
  const heat = details.heat.map(({ type, curve }) => ({
    name: type === null ? "" : layout.types[type].name,
    colour: colourOf(report, (type || 0) + 1),
    dashes: HEAT_DASHES[(type || 0) % HEAT_DASHES.length],
    values: unpackCurve(curve),
  }));
  const strips = [
    graphGantt(details.gantt, layout, makespan),
    curveStrip({
      name: "Power",
      base: "W",
      curves: [{ name: "", colour: "#555555", values: watts }],
      interval,
      isAmount: true,
    }),
    curveStrip({ name: "Temperature", base: "°C", curves: heat, interval, isAmount: false }),
  ];
  const unused = details.gantt.counts.filter((count) => count === 0).length;
  const caption =
    (details.gantt.cores ? "A task’s height is its share of the node’s cores. " : "") +
    "Power is that of all nodes, with cooling. Temperature is that of the hottest node" +
    (heat[0].name ? " of each type." : ".") +
    (unused ? ` Not shown: ${counted(unused, "node")} without a task.` : "");
  return timelineFigure(strips, makespan, "Time", caption);
}

/**
 * @param {Report} report
 * @param {LogDetails} details
 */
function logTimeline(report, { series, jobs, metrics }) {
  const strips = [];
  let caption = jobs ? "" : "Too many jobs for a Gantt chart; the Chrome trace has them. ";
  if (series) {
    strips.push(
      ...LOG_CURVES.map(([key, name, base], i) =>
        curveStrip({
          name,
          base,
          interval: series.interval,
          isAmount: key !== "temperature",
          curves: [{ name: "", colour: colourOf(report, i), values: unpackCurve(series[key]) }],
        }),
      ),
    );
    caption += `Means over ${quantityText(series.interval, "s")}. `;
    caption += "Power includes cooling, and temperature is sampled.";
  }
  if (jobs) {
    strips.push(jobGantt(jobs));
  }
  return html(
    "div",
    {},
    strips.length
      ? timelineFigure(strips, metrics.makespan, "Time since the first job", caption)
      : "",
    series
      ? ""
      : notice(
          "This point has no series. To get power and the queue over time, run again with ",
          html("code", {}, "--set schedulers.series=1h"),
          ".",
        ),
  );
}

/**
 * @param {Report} report
 * @param {Problem} problem
 * @param {Point} point
 * @returns {Promise<{metrics: Record<string, number>, parts: Node[]}>}
 */
async function scheduleParts(report, problem, point) {
  if (point.block < 0) {
    const metrics = Object.fromEntries(
      problem.metrics.map((metric, k) => [metric, point.values[k]]),
    );
    return { metrics, parts: [missingNotice(report, "this point’s schedule", point.id)] };
  }
  const details = await loadItem("schedules", point.block, `point-${point.id}`);
  const layout = report.onLogs
    ? { types: [] }
    : await loadItem("schedules", problem.layout, `layout-${problem.number}`);
  const timeline = report.onLogs
    ? logTimeline(report, details)
    : graphTimeline(report, details, layout);
  const room = metricText(report, "room_temperature", details.metrics.room_temperature);
  const chosen = Object.entries(details.chosen || {})
    .map(([path, value]) => `${path} = ${value}`)
    .join(", ");
  const accounts = accountsPart(details.accounts, layout.types, details.metrics);
  const remarks = [
    chosen && `The search chose ${chosen}. Times are in seconds.`,
    layout.choosesRoom && `This schedule sets the room to ${room}.`,
  ].flatMap((remark) => (remark ? [html("p", {}, remark)] : []));
  return {
    metrics: details.metrics,
    parts: [...remarks, html("div", { class: "details" }, timeline, accounts)],
  };
}

/**
 * @param {Report} report
 * @param {string} what
 * @param {number} id
 */
function missingNotice(report, what, id) {
  return notice(
    `To stay small, this page leaves out ${what}. `,
    command(report, "report", `--point ${id}`),
    " adds it.",
  );
}

/**
 * @param {Report} report
 * @param {Problem} problem
 * @param {Record<string, number>} metrics those that the page has
 */
function missNotice(report, { limits }, metrics) {
  const breaches = Object.entries(limits)
    .filter(([metric, limit]) =>
      metric === "reliability" ? metrics[metric] < limit : metrics[metric] > limit,
    )
    .map(([metric, limit]) => {
      const [value, bound] = [metrics[metric], limit].map((x) => metricText(report, metric, x));
      return ` ${metricName(metric)} is ${value}, and its limit ${bound}.`;
    });
  if (metrics.cap_breaches > 0) {
    const runs = counted(metrics.cap_breaches, "run");
    breaches.push(` The power cap or a period’s budget is broken by ${runs} of a job.`);
  }
  return notice("This schedule breaks a limit. It is its run’s nearest miss.", ...breaches);
}

/**
 * @param {Report} report
 * @param {number} id
 */
function exportLine(report, id) {
  return html(
    "p",
    { class: "quiet exports" },
    html("span", {}, "As CSV: ", command(report, "schedule", String(id))),
    html("span", {}, "For Perfetto: ", command(report, "schedule", `${id} --trace > trace.json`)),
  );
}

/**
 * @param {string} about
 * @param {...Node} parts
 */
function fillSchedule(about, ...parts) {
  part("schedule").replaceChildren(
    html("h2", {}, "Schedule", html("small", { role: "status" }, about)),
    ...parts,
  );
}

/**
 * @param {Report} report
 * @param {Problem} problem
 * @param {Point} point
 */
async function showSchedule(report, problem, point) {
  const { metrics, parts } = await scheduleParts(report, problem, point);
  const roles = problem.notable
    .filter((notable) => notable.point === point)
    .map(({ title }) => title);
  const objectives = problem.metrics.slice(0, problem.objectives);
  const inAccounts = point.block < 0 ? [] : ["busy_energy", "rent", "energy_cost", "transfer_cost"];
  const hidden = objectives.concat(inAccounts, report.onLogs ? ["transferred_bytes"] : []);
  const others = Object.keys(metrics).filter((metric) => !hidden.includes(metric));
  const list = facts(
    objectives
      .concat(others)
      .filter((metric) => Number.isFinite(metrics[metric]))
      .map((metric) => [
        metricName(metric),
        metricText(report, metric, metrics[metric]),
        report.metrics[metric].summary,
      ]),
  );
  const miss = point.isFeasible ? [] : [missNotice(report, problem, metrics)];
  fillSchedule(
    [`Point ${point.id}: ${originOf(report, point)}`, ...roles].join(" · "),
    ...miss,
    list,
    ...parts,
    exportLine(report, point.id),
  );
}
