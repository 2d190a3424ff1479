/* The types that the scripts share. They are joined into one, in the order of their names, so only
 * main.js acts while it loads. First come the items that the C files write. */
"use strict";

/**
 * @typedef {[text: string, detail: string, mark: string, isBest: number]} Cell
 *
 * @typedef {object} Sheet
 * @property {string} key
 * @property {string} title
 * @property {string} caption
 * @property {number} labels how many columns name a row
 * @property {number} rowCount of the whole body, which may be cut short here
 * @property {string[]} header
 * @property {Cell[][]} body
 * @property {Cell[][]} footer
 *
 * @typedef {[front: number, empty: number, failed: number, absent: number]} Outcomes
 * @typedef {{key: string, title: string, moreIsBetter: boolean}} Measure
 *
 * @typedef {object} Overview
 * @property {boolean} onLogs
 * @property {string} reference HEFT, or its like for a log
 * @property {number} points
 * @property {Record<string, {unit: string, summary: string}>} metrics
 * @property {Measure[]} measures
 * @property {{name: string, searches: boolean, outcomes: Outcomes}[]} schedulers
 * @property {string[]} colours
 * @property {string} runBy
 * @property {string} reportBy
 * @property {number} baseline
 * @property {number} alpha
 * @property {number} referencePoint
 * @property {boolean} linear
 * @property {number} inputCount
 * @property {[role: string, name: string, hash: string][]} inputs
 * @property {number} warningCount
 * @property {string[]} warnings
 * @property {Sheet[]} sheets
 * @property {[name: string, points: number][]} problems
 *
 * @typedef {object} Index what the page holds
 * @property {number[]} blocks each problem's, or -1
 * @property {number} opening the problem to show first
 * @property {number} points
 * @property {number} schedules
 *
 * @typedef {object} Entry one scheduler on one problem
 * @property {number[]} points by run
 * @property {Outcomes} outcomes
 * @property {number} pooled the size of its runs' joint front
 * @property {Record<string, {runs: (number|null)[], box?: (number|null)[]}>} measures
 * @property {[evaluations: number, low: number, median: number, high: number][]} curve
 * @property {string} [failure]
 *
 * @typedef {object} StoredProblem
 * @property {string} workload
 * @property {string} platform
 * @property {string} goal
 * @property {number} size
 * @property {number} repeats
 * @property {number} objectives how many of the first columns
 * @property {number[]} reference by column
 * @property {Record<string, number>} limits
 * @property {number[]} roles the compromises and each objective's best, from its first id; or -1
 * @property {number} layout its block, or -1
 * @property {Entry[]} entries
 * @property {number[]} gaps between the ids of its points
 * @property {number[]} flags
 * @property {number[]} blocks of their schedules, or -1
 * @property {Record<string, number[]>} columns
 *
 * @typedef {object} Layout
 * @property {string[]} tasks
 * @property {string[]} nodes
 * @property {{name: string, count: number, lanes: number, frequencies: number[]}[]} types
 *   `lanes` are a node's cores if tasks can share it, and else 1
 * @property {boolean} choosesRoom its temperature is a decision
 *
 * @typedef {{range: [number, number], steps: number[]}} PackedCurve
 *
 * @typedef {object} Gantt bars, by node and then by start
 * @property {number} whole the ticks in the makespan
 * @property {number[]} counts of bars, by node
 * @property {number[]} contents a task, or minus a state of rest
 * @property {number[]} levels
 * @property {number[]} shifts the ticks from the end of the node's bar before; may be negative
 * @property {number[]} ticks
 * @property {number[]} [firstCores] these two only if tasks share nodes
 * @property {number[]} [cores] a task whose cores are not neighbours has several bars in a row
 *
 * @typedef {object} Details what every schedule has
 * @property {Record<string, number>} metrics
 * @property {number[][]} accounts by node type, in the order of ENERGY_ITEMS and then BILL
 *
 * @typedef {Details & {gantt: Gantt, power: PackedCurve,
 *                      heat: {type: ?number, curve: PackedCurve}[]}} GraphDetails
 *
 * @typedef {[name: string, submit: number, wait: number, runtime: number, cores: number,
 *   outcome?: string]} Job one run; the next run of a "killed" job follows it
 * @typedef {"power"|"waiting"|"held"|"awake"|"temperature"} SeriesKey
 * @typedef {Details & {chosen: Record<string, string|number>, jobs?: Job[],
 *                      series?: {interval: number} & Record<SeriesKey, PackedCurve>}} LogDetails
 */

/**
 * What the scripts make of them.
 *
 * @typedef {Overview & {index: Index, folder: string}} Report
 *
 * @typedef {object} Point
 * @property {number} id
 * @property {number} scheduler
 * @property {number} run
 * @property {boolean} isPooled
 * @property {boolean} isFeasible
 * @property {number} block
 * @property {number[]} values by the problem's metrics
 *
 * @typedef {StoredProblem & {number: number, metrics: string[], points: Point[],
 *                            notable: {title: string, point: Point}[]}} Problem
 *
 * @typedef {{name: string, size: number}} Unit
 * @typedef {{at: (value: number) => number, ticks: {value: number, text: string}[],
 *            title: string, low: number, high: number}} Axis
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Record<string, string|number>} Attributes
 * @typedef {{text: string, path: string, look: Attributes}} Key one of a legend
 */
