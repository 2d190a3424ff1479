/* Numbers and their units, for people. */
"use strict";

/** @type {Record<string, [from: number, name: string, size: number][]>} the first that applies */
const MULTIPLES = {
  s: [
    [864000, "days", 86400],
    [1e4, "h", 3600],
    [0.1, "s", 1],
    [1e-4, "ms", 1e-3],
    [1e-12, "µs", 1e-6],
  ],
  J: [
    [3.6e12, "GWh", 3.6e12],
    [3.6e9, "MWh", 3.6e9],
    [3.6e5, "kWh", 3.6e6],
    [1e4, "kJ", 1e3],
  ],
  W: [
    [1e6, "MW", 1e6],
    [1e4, "kW", 1e3],
  ],
  g: [
    [1e6, "t", 1e6],
    [1e3, "kg", 1e3],
  ],
  B: [
    [1e12, "TB", 1e12],
    [1e9, "GB", 1e9],
    [1e6, "MB", 1e6],
    [1e3, "kB", 1e3],
  ],
};

/** @type {Record<string, string>} for an axis, where a metric has no physical unit */
const COUNTED_IN = {
  hazard: "expected faults",
  utilization: "share of core time",
  mean_bounded_slowdown: "ratio",
  power_cycles: "count",
  node_failures: "count",
  requeues: "count",
  abandoned_jobs: "count",
  cap_breaches: "count",
  completed_jobs: "count",
  just_in_time_weight: "sum of weights",
};

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {(number|null)[]} numbers
 * @returns {[number, number]} of those that are finite; 0 if none is
 */
function extent(numbers) {
  let [low, high] = [Infinity, -Infinity];
  for (const number of numbers) {
    if (number !== null && Number.isFinite(number)) {
      [low, high] = [Math.min(low, number), Math.max(high, number)];
    }
  }
  return low <= high ? [low, high] : [0, 0];
}

/**
 * @param {string} base
 * @param {number} value
 * @returns {Unit}
 */
function unitFor(base, value) {
  const [, name, size] = (MULTIPLES[base] || []).find(([from]) => Math.abs(value) >= from) || [
    0,
    base,
    1,
  ];
  return { name, size };
}

/** @param {number} exponent */
function superscript(exponent) {
  return String(exponent).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] || "⁻");
}

/** @param {number} value */
function numberText(value, digits = 4) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
    return `${Number(mantissa)}×10${superscript(Number(exponent))}`.replace("-", "−");
  }
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  return String(rounded).replace("-", "−");
}

/**
 * @param {number} value
 * @param {string} base
 */
function quantityText(value, base, digits = 4) {
  const unit = unitFor(base, value);
  return `${numberText(value / unit.size, digits)} ${base === "money" ? "" : unit.name}`.trim();
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} metric */
function metricName(metric) {
  return metric[0].toUpperCase() + metric.slice(1).replace(/_/g, " ");
}

/**
 * @param {Report} report
 * @param {string} metric
 * @param {number} value
 */
function metricText(report, metric, value) {
  const nines = metric === "reliability" && value < 1 ? Math.floor(-Math.log10(1 - value)) : 0;
  return quantityText(value, report.metrics[metric].unit, Math.min(16, Math.max(4, 3 + nines)));
}

/**
 * What an axis calls the metric's unit.
 * @param {Report} report
 * @param {string} metric
 */
function baseUnit(report, metric) {
  return COUNTED_IN[metric] || report.metrics[metric].unit.replace("money", "currency units");
}

/**
 * @param {string} text
 * @param {number} most characters
 */
function shortened(text, most) {
  const characters = Array.from(text);
  const tail = Math.floor(most / 2); // names that are alike often differ at their ends
  return characters.length <= most
    ? text
    : `${characters.slice(0, most - tail - 1).join("")}…${characters.slice(-tail).join("")}`;
}
