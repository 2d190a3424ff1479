"""Experiment files: sweeps, labels, overrides, and what is said about bad ones."""
import csv
import hashlib
import itertools
import json
import unittest

from cli import Case

SWEPT = """platform: lab/p.yaml
workloads: [{file: "g.y*", beta: {sweep: [0.5, 1]}}]
constraints: {deadline: {sweep: [null, 2 h]}}
schedulers: [heft, {name: nsga2, points: 1, evaluations: {sweep: [10, 20]}}]
repeats: 2
"""


class Sweeps(Case):
    def setUp(self):
        super().setUp()
        self.write(
            "lab/p.yaml", self.read("p.yaml").replace(b"count: 2", b"count: {sweep: [0, 2]}")
        )
        self.write("e.yaml", SWEPT)

    def test_each_combination_is_a_run_with_its_columns(self):
        rows = self.front("e.yaml")
        columns = (
            "workloads.beta",
            "platform.node_types.server.count",
            "deadline",
            "schedulers.evaluations",
            "run",
        )
        expected = list(itertools.product(("0.5", "1"), "02", ("", "7200"), ("", "10", "20"), "01"))
        runs = self.table("out/runs.csv")
        for table in (rows, runs):
            self.assertEqual([tuple(row[c] for c in columns) for row in table], expected)
        self.assertEqual(len({run["seed"] for run in runs}), len(runs))
        self.assertEqual(len(list((self.folder / "out/plots").iterdir())), 8)
        self.confirm(
            rows[8],
            "e.yaml",
            "--set",
            "workloads.beta=0.5",
            "--deadline",
            "2h",
            "--set",
            "platform.node_types.server.count=0",
        )

    def test_the_resolved_experiment_repeats_the_run(self):
        rows = self.front("e.yaml", "--set", "platform.room.temperature=27")
        (self.folder / "lab/p.yaml").unlink()
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)
        manifest = json.loads(self.read("out/manifest.json"))
        self.assertIn(
            {
                "role": "workload",
                "path": str(self.folder / "g.yaml"),
                "sha256": hashlib.sha256(self.read("g.yaml")).hexdigest(),
            },
            manifest["inputs"],
        )
        self.write("g.yaml", self.read("g.yaml") + b"# edited")
        self.refused("run", "out/resolved.yaml", saying="g.yaml' has changed")
        self.assertEqual(self.call("--version").stdout, f"mosched {manifest['mosched']}\n")

    def test_evaluate_asks_which_one(self):
        self.refused("evaluate", "e.yaml", "none.csv", saying="workloads.beta is swept")

    def test_whole_entries_and_seeds_can_be_swept(self):
        self.write(
            "e.yaml",
            "platform: {sweep: [p.yaml, mixed12]}\nworkloads: g.yaml\nseed: {sweep: [1, 2]}\n"
            "schedulers: [{name: {sweep: [heft, nsga2]}}]",
        )
        self.front("e.yaml", "--evaluations", 5)
        self.assertEqual(
            [
                (run["platform"], run["base_seed"], run["scheduler"])
                for run in self.table("out/runs.csv")
            ],
            list(itertools.product(("p.yaml", "mixed12"), "12", ("heft", "nsga2"))),
        )


class Labels(Case):
    def test_labels_are_the_shortest_that_differ(self):
        for path in (
            "x[1]/a/v1/w.yaml",
            "x[1]/a/v2/w.yaml",
            "x[1]/b/v2/w.yaml",
            "x[1]/b/v2/u.yaml",
        ):
            self.write(path, "tasks: [{name: t, work: 1}]")
        self.write(
            "x[1]/e.yaml", "workloads: ['*/*/*.yaml', b/v2/u.yaml]\nschedulers: [heft, heft]"
        )
        rows = self.front("x[1]/e.yaml")
        self.assertEqual(
            [row["workload"] for row in rows[::2]],
            ["v1/w.yaml", "a/v2/w.yaml", "u.yaml", "b/v2/w.yaml", "u.yaml#2"],
        )
        self.assertEqual([row["scheduler"] for row in rows[:2]], ["heft", "heft#2"])
        self.confirm(rows[0], "x[1]/e.yaml", "--workload", "v1/w")
        self.refused("evaluate", "x[1]/e.yaml", "point.csv", saying="choose one with --workload")

    def test_overrides_reach_one_item_or_all(self):
        self.write(
            "e.yaml", "workloads: [g.yaml]\nschedulers: [heft, nsga2, {name: nsga2, label: b.c}]"
        )
        self.front(
            "e.yaml",
            "--set",
            "schedulers.evaluations=7",
            "--set=schedulers.b.c.evaluations=9",
            "--set",
            "workloads.0.label=w",
            "--set",
            "platform.node_types.price=0",
        )
        self.assertEqual(
            [(run["workload"], run["evaluations"]) for run in self.table("out/runs.csv")],
            [("w", "1"), ("w", "7"), ("w", "9")],
        )
        self.assertEqual(
            {(row["rent"], row["platform"]) for row in self.table("out/fronts.csv")},
            {("0", "mixed12-changed")},
        )

    def test_overrides_reach_defaults(self):
        self.write(
            "m.yaml",
            "tasks: [{name: a, times: {x: 1}}, {name: b, times: {y: 1}}]\n"
            "edges: [{from: a, to: b, bytes: 6}]",
        )
        (row,) = self.front(
            "m.yaml",
            "--set",
            "platform.network.bandwidth=2",
            "--evaluations",
            5,
            "--set",
            "objectives.1=cost",
        )
        self.assertEqual(row["makespan"], "5")
        self.assertIn(b"objectives: [makespan, cost, hazard]", self.read("out/resolved.yaml"))

    def test_an_effort_flag_replaces_the_files_effort(self):
        self.write("e.yaml", "workloads: [g.yaml]\nschedulers: [{name: nsga2, seconds: 1 us}]")
        self.front("e.yaml", "--evaluations", 700)
        self.assertEqual(self.table("out/runs.csv")[0]["evaluations"], "700")
        self.front("out/resolved.yaml", "--seconds", 0.01)
        self.assertIn(b"evaluations: null", self.read("out/resolved.yaml"))


class NestedOverrides(Case):
    def seeds(self, text, *changes):
        """A run's seed derives from its whole problem."""
        self.write("e.yaml", text)
        words = [word for change in changes for word in ("--set", change)]
        listed = self.call("run", "e.yaml", "--dry-run", *words).stdout
        return [row["seed"] for row in csv.DictReader(listed.splitlines())]

    def test_they_mean_what_the_file_would_say(self):
        logs = "workloads: [{generate: jobs, size: 5, speedup: %s}, {generate: jobs, size: 6%s}]"
        log = "workloads: [{generate: jobs, size: 5, speedup: %s}]"
        flows = "workloads: [{workflows: %s}]"
        nodes = "workloads: [g.yaml]\nplatform: {node_types: [{name: a%s}, {name: b%s}]}"
        grow = "workloads.speedup.grow=1"
        amdahl = "{name: amdahl, grow: 1}"
        sleep = ", sleep: {power: 3}"
        for before, change, after in (
            (logs % ("amdahl", ""), grow, logs % (amdahl, ", speedup: {grow: 1}")),
            (log % "{sweep: [amdahl, null]}", grow, log % f"{{sweep: [{amdahl}, {{grow: 1}}]}}"),
            (
                log % "null",
                "workloads.speedup.grow={sweep: [1, 2]}",
                log % "{grow: {sweep: [1, 2]}}",
            ),
            (
                flows % "[g.yaml]",
                "workloads.workflows.g.yaml.arrivals=[0, 9]",
                flows % "[{file: g.yaml, arrivals: [0, 9]}]",
            ),
            (
                flows % "{sweep: [[{file: g.yaml, arrivals: {count: 2, every: 9}}]]}",
                "workloads.workflows.arrivals.count=3",
                flows % "[{file: g.yaml, arrivals: {count: 3, every: 9}}]",
            ),
            (nodes % ("", ""), "platform.node_types.sleep.power=3", nodes % (sleep, sleep)),
            (
                nodes % (", levels: [2]", ""),
                "platform.node_types.a.levels.power=7",
                nodes % (", levels: [{frequency: 2, power: 7}]", ""),
            ),
        ):
            with self.subTest(change):
                changed = self.seeds(before, change)
                self.assertEqual(changed, self.seeds(after))
                self.assertNotEqual(changed, self.seeds(before))

    def test_a_slip_is_named(self):
        self.write("e.yaml", "workloads: [{generate: jobs, size: 5}]")
        for key, saying in (
            ("jbos.size", "unknown list item 'jbos'; did you mean 'jobs'?"),
            ("1.size", "unknown list item '1'; expected jobs"),
            ("speedpu.grow", "unknown key 'speedpu'; did you mean 'speedup'?"),
            ("speedup.gorw", "did you mean 'grow'?"),
        ):
            self.refused("run", "e.yaml", "--set", f"workloads.{key}=1", saying=saying)


class Cases(Case):
    def test_ideal_times_count_tied_tasks(self):
        # a takes 1 s on its slow node, then b takes 4 s there or 2 s on the fast one.
        self.write(
            "g.yaml",
            "tasks: [{name: a, work: 1, node: slow-1}, {name: b, work: 4}]\n"
            "edges: [{from: a, to: b}]",
        )
        self.write("p.yaml", "node_types: [{name: slow, count: 2}, {name: fast, speed: 2}]")
        self.front("g.yaml", "--platform", "p.yaml", "--scheduler", "heft")
        (problem,) = json.loads(self.read("out/manifest.json"))["problems"]
        self.assertEqual((problem["critical_path"], problem["serial_time"]), (1 + 2, 1 + 4))

    def test_threads_keep_the_order_of_warnings_and_faults(self):
        def listed(threads, status):
            done = self.call("run", "e.yaml", "--dry-run", "--threads", threads, status=status)
            return done.stdout, done.stderr

        def graph(index, last):
            tasks = "".join(f"{{name: t{i}, work: 1}}, " for i in range(300 * (index % 3 == 0)))
            self.write(f"w{index}.yaml", f"tasks: [{tasks}{{name: z, {last}}}]\nedges:")

        for index in range(8):
            graph(index, "work: 1, release: 2, deadline: 1")
        self.write("e.yaml", "workloads: [w*.yaml]\nschedulers: [heft]\nplatform: p.yaml")
        plain = listed(1, 0)
        self.assertEqual(plain[1].count("has nothing after it"), 8)  # from reading
        self.assertEqual(plain[1].count("before its release"), 8)  # from making the problem
        self.assertEqual(listed(4, 0), plain)
        for fault in ("work: 1, node: none", "work: -1"):
            graph(3, fault)  # the larger, so the later to fail
            graph(4, fault)
            self.assertRegex(listed(4, 2)[1], "^mosched: w3.yaml:1: ")


class BadInput(Case):
    def test_each_fault_names_its_line_and_leaves_no_folder(self):
        many = "{sweep: [" + ",".join(map(str, range(1, 1001))) + "]}"
        for line, saying in (
            (
                "sheduler: [heft]",
                "unknown key 'sheduler' in an experiment; did you mean 'schedulers'?",
            ),
            ("schedulers: [nsga]", "unknown scheduler 'nsga'; did you mean 'nsga2'?"),
            (
                "schedulers: [{name: nsga2, evalutions: 5}]",
                "unknown key 'evalutions' for nsga2; did you mean 'evaluations'?",
            ),
            ("schedulers: [{name: heft, points: 5}]", "unknown key 'points' for heft"),
            ("schedulers: [{name: nsga2, seeding: maybe}]", "seeding must be true or false"),
            (
                "schedulers: [{name: nsga2, points: [1, 2]}]",
                "points must be a single value, but is a list",
            ),
            (
                "schedulers: [{name: heft, label: a}, {name: nsga2, label: a}]",
                "the label 'a' would stand",
            ),
            ("schedulers: []", "schedulers cannot be empty"),
            ("schedulers:", "'schedulers' has no value"),
            ("schedulers: [heft, {name: ns", "the text is cut off"),
            ("objectives: [makespan, enrgy]", "unknown metric 'enrgy'; did you mean 'energy'?"),
            ("objectives: [hazard, reliability]", "the objective 'hazard' is given twice"),
            ("constraints: {deadline: -5}", "deadline cannot be negative"),
            ("constraints: {budget: .inf}", "budget must be a finite number"),
            ("constraints: {min_reliability: 99}", "min_reliability is 99, past the limit of 1"),
            ("constraints: {min_reliability: {times: 2}}", "min_reliability works out to 1.9"),
            ("constraints: {budget: {sweep: []}}", "a sweep needs at least one value"),
            (f"constraints: {{budget: {many}, deadline: {many}}}", "the sweeps make too many"),
            (
                "platform: mixed21",
                "no such file, and unknown platform 'mixed21'; did you mean 'mixed12'?",
            ),
            ("platform: absent.yaml", "cannot open 'absent.yaml'"),
            ("repeats: 0", "repeats must be at least 1"),
            ("version: 2", "this is format version 2"),
        ):
            with self.subTest(line[:60]):
                self.write("e.yaml", "workloads: [g.yaml]\n" + line)
                self.refused("run", "e.yaml", "--out", "out", saying="e.yaml:2: " + saying)
        self.assertFalse((self.folder / "out").exists())

    def test_a_later_bad_workload_stops_the_run_before_it_starts(self):
        self.write("bad.yaml", "tasks:\n- {name: a, work: -1}")
        for name, saying in (
            ("bad.yaml", "bad.yaml:2: the work"),
            ("no*", "e.yaml:1: no file matches"),
        ):
            self.write("e.yaml", f"workloads: [g.yaml, {name}]")
            self.refused("run", "e.yaml", "--out", "out", saying=saying)
        self.assertFalse((self.folder / "out").exists())

    def test_an_empty_section_earns_a_warning(self):
        self.write("g.yaml", "tasks: [{name: a, work: 1}]\nedges:\n")
        self.write("e.yaml", "workloads: [g.yaml]\nschedulers: [heft]\nconstraints:\n")
        warnings = self.call("run", "e.yaml").stderr
        self.assertIn("g.yaml:2: 'edges' has nothing after it", warnings)
        self.assertIn("e.yaml:3: 'constraints' has nothing after it", warnings)

    def test_a_misspelt_graph_is_not_taken_for_an_experiment(self):
        self.refused("run", self.write("g.yaml", "task: []"), saying="did you mean 'tasks'?")

    def test_an_experiment_is_not_taken_for_a_workload(self):
        self.write("e.yaml", "workloads: [other.json]")
        self.write("other.json", '{"schedulers": ["heft"]}')
        for words in (("inspect", "other.json"), ("run", "e.yaml"), ("inspect", "p.yaml")):
            self.refused(*words, saying="this is an experiment or a platform, but a graph")

    def test_an_oversized_file_is_refused_unread(self):
        with open(self.folder / "huge.json", "wb") as file:
            file.truncate(9 << 30)
        self.refused("run", "huge.json", saying="huge.json: the file is too large")


if __name__ == "__main__":
    unittest.main()
