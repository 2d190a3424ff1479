"""Job logs through the command: experiments, policies, searches, the folder and the summary."""
import csv
import gzip
import io
import json
import re
import shutil
import subprocess
import unittest

from cli import EXAMPLES, MOSCHED, ROOT, SHARED, Case

LOGS = SHARED / "data/logs/swf"
STATES = ("running", "idle", "entering", "asleep", "waking")
# Submit, runtime and width. On 4 processors, the third is backfilled before the second.
JOBS = ((0, 100, 3), (10, 50, 4), (20, 30, 1), (5000, 100, 2))
STREAM = "workloads: [{generate: jobs, size: 400, processors: 32, load: 0.5}]\n"
NAPPER = """
#include <mosched/batch.h>
#include <mosched/plugin.h>

static void decide(mosched_batch *batch, void *state) {
    (void)state;
    while (mosched_batch_count(batch, 0, MOSCHED_NODE_IDLE) > KEPT) {
        mosched_batch_sleep(batch, mosched_batch_first_node(batch, 0, MOSCHED_NODE_IDLE));
    }
}

static const mosched_option options[] = {{"plan", "a file", MOSCHED_OPTION_PATH}};
static const mosched_power_policy napper = {
    .descriptor = {MOSCHED_POWER_POLICY("napper", 0), .summary = "naps", MOSCHED_OPTIONS(options)},
    .calls = {.decide = decide}};

MOSCHED_PLUGIN(&napper.descriptor);
"""
# Three hosts are seen, but never in use at once.
SACCT = """JobID,Submit,Elapsed,NodeList,Partition,NNodes,NCPUS
1,2024-01-01T00:00:00,00:10:00,cn1,short,1,12
2,2024-01-01T01:00:00,00:10:00,cn2,short,1,12
3,2024-01-01T02:00:00,00:10:00,cn3,short,1,12
"""


def swf(jobs=JOBS, header="; MaxProcs: 4\n"):
    return header + "".join(
        f"{i + 1} {submit} 0 {runtime} {width} -1 -1 {width} {runtime} -1 1 1 1 1 1 -1 -1 -1\n"
        for i, (submit, runtime, width) in enumerate(jobs)
    )


class LogCase(Case):
    """Also starts with a log, l.swf."""

    def setUp(self):
        super().setUp()
        self.write("l.swf", swf())

    def printed(self, *words, out="out"):
        return list(csv.DictReader(io.StringIO(self.call("schedule", out, *words).stdout)))

    def column(self, rows, name):
        return [row[name] for row in rows]


class Defaults(LogCase):
    def test_a_log_alone_gets_easy_on_its_own_machine(self):
        (row,) = self.front("l.swf")
        self.assertEqual((row["scheduler"], row["platform"]), ("easy", "own-machine"))
        self.assertEqual(
            (row["mean_wait"], row["max_wait"], row["makespan"]), ("22.5", "90", "5100")
        )
        busy = sum(runtime * width for _, runtime, width in JOBS)
        self.assertAlmostEqual(float(row["running_energy"]), busy * 190.74, 5)
        self.assertAlmostEqual(float(row["idle_energy"]), (4 * 5100 - busy) * 95, 5)
        self.assertEqual((row["energy_saved"], row["cost_saved"]), ("0", "0"))
        self.assertGreater(min(float(row["hazard"]), float(row["cost"])), 0)
        self.assertIn("4 jobs simulated, 0 left out", self.summary)
        self.assertIn("4 nodes of 1 core, the log's own size", self.summary)
        self.assertIn(b"[mean_bounded_slowdown, energy, hazard]", self.read("out/resolved.yaml"))
        self.assertIn(b"always-on EASY", self.read("out/front.svg"))

    def test_a_pipe_is_read_once(self):
        self.call("run", "/dev/stdin", "--set", "platform.room.cooling=2", input=swf())
        self.assertEqual(self.table("results/stdin/fronts.csv")[0]["mean_wait"], "22.5")

    def test_graphs_get_no_columns_of_logs(self):
        (row,) = self.front("g.yaml", "--scheduler", "heft")
        self.assertFalse({"mean_wait", "max_mean_wait", "idle_energy", "energy_saved"} & set(row))

    def test_the_machine_has_exactly_the_processors(self):
        for processors, nodes, size in (
            (93312, 5544, "5832 nodes of 16 cores"),
            (1152, 144, "144 nodes of 8 cores"),
            (100000, 0, "50000 nodes of 2 cores"),
            (101, 10, "11 nodes with 101 cores in all"),
        ):
            header = f"; MaxProcs: {processors}\n" + (f"; MaxNodes: {nodes}\n" if nodes else "")
            self.front(self.write("m.swf", swf([(0, 10, processors)], header)))
            self.assertIn(size, self.summary)
            self.assertIn("1 job simulated", self.summary)

    def test_its_nodes_hold_jobs_with_node_counts(self):
        self.front(self.write("s.txt", SACCT), "--set", "workloads.node_counts=true")
        self.assertIn("3 jobs simulated, 0 left out", self.summary)
        self.assertIn("1 node of 12 cores", self.summary)

    def test_partitions_and_hosts_that_match_no_job_are_warned_of(self):
        self.write("s.txt", SACCT)
        for keys, warned in (
            ("partitions: [gpu, short], hosts: 'cn*'", []),
            ("partitions: shrot, hosts: 'cn*'", ["partitions"]),
            ("hosts: 'cn[01-16]x'", ["hosts"]),
        ):
            platform = f"{{node_types: [{{name: n, cores: 12, {keys}}}]}}"
            said = self.call("run", "s.txt", "--platform", platform).stderr
            self.assertEqual(re.findall(r"the (\w+) of node type 'n' match no job", said), warned)

    def test_rounding_is_not_shown_as_a_saving(self):
        self.write("l.swf", swf([(i / 7, 1 / 3, 3) for i in range(200)]))
        self.front("l.swf", "--power", "always-on,idle-timeout")
        self.assertEqual(len(re.findall(r" 0 kWh +0.0% +0 +0.0%", self.summary)), 2)

    def test_each_log_keeps_its_size_when_the_machine_is_changed(self):
        self.write("m.swf", swf(header="; MaxProcs: 8\n"))
        rows = self.front("*.swf", "--set", "platform.node_types.node.idle_power={sweep: [0, 1]}")
        self.assertEqual(self.column(rows, "idle_energy"), ["0", "19670", "0", "40070"])
        self.assertEqual(set(self.column(rows, "platform")), {"own-machine-changed"})
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)

    def test_jobs_that_are_left_out_are_counted(self):
        self.write("l.swf", swf([*JOBS, (6000, 0, 1)]))
        self.front("l.swf", "--platform", "{node_types: [{name: n, count: 3}]}")
        self.assertIn("3 jobs simulated, 2 left out", self.summary)

    def test_a_changed_fault_figure_runs_again(self):
        words = ("l.swf", "--power", "idle-timeout", "--set")
        (low,) = self.front(*words, "platform.node_types.node.faults.per_cycle=0")
        (high,) = self.front(*words, "platform.node_types.node.faults.per_cycle=0.5")
        self.assertAlmostEqual(float(high["hazard"]) - float(low["hazard"]), 4 * 0.5)
        self.assertIn("easy with idle-timeout", self.summary)

    def test_what_only_a_policy_sees_of_a_log_runs_again(self):
        plain = swf()
        first = self.front("l.swf")
        for log, words in (
            (plain, ["--overruns", "keep"]),
            (plain.replace("-1 3 100 -1", "-1 3 -1 -1"), []),  # the runtime stands in
            ("; UnixStartTime: 86400\n" + plain, []),
            ("; UnixStartTime: 90000\n" + plain, []),
        ):
            seed = self.table("out/runs.csv")[0]["seed"]
            self.write("l.swf", log)
            done = self.call("run", "l.swf", *words, "--out", "out")
            self.assertNotIn("stored results", done.stdout + done.stderr)
            self.assertEqual(self.table("out/runs.csv")[0]["seed"], seed)
            self.assertEqual(self.table("out/fronts.csv"), first)
        done = self.call("run", "l.swf", "--out", "out")
        self.assertIn("stored results", done.stdout + done.stderr)

    def test_bertrand_prices_set_the_rent(self):
        self.write("e.yaml", "workloads: l.swf\nplatform: p.yaml\npricing: {game: bertrand}")
        (priced,) = self.front("e.yaml")
        (listed,) = self.front("e.yaml", "--set", "pricing.game=none", out="listed")
        self.assertGreater(float(priced["rent"]), float(listed["rent"]))


class Refusals(LogCase):
    def test_each_names_the_line_and_the_cause(self):
        log, graph = "workloads: l.swf\n", "workloads: g.yaml\n"
        easy = log + "schedulers: {name: easy, %s}"
        nap = easy % "power: {name: idle-timeout, %s}"
        for text, saying in (
            ("workloads: [l.swf,\n g.yaml]", "'g.yaml' is a task graph, but 'l.swf' is a job log"),
            (log + "schedulers: heft", "the scheduler 'heft' is for task graphs"),
            (graph + "schedulers: easy", "the scheduler 'easy' is for job logs"),
            (graph + "objectives: [max_wait]", "the objective 'max_wait' is for job logs"),
            (graph + "constraints: {max_mean_wait: 5}", "the limit 'max_mean_wait' is for job"),
            (log + "constraints: {budget: {between: 1}}", "the form 'between' is for task graphs"),
            (log + "pricing: {game: proportional-share}", "the game 'proportional-share' is for"),
            (graph + "platform: {node_types: [{name: n, count: log}]}", "only a job log can size"),
            (log + "seed: {search: [1, 2]}", "only the options of a batch scheduler"),
            (graph + "schedulers: {name: nsga2, points: {search: [1]}}", "only the options of a"),
            (easy % "power: idle-timout", "unknown power policy 'idle-timout'; did you mean"),
            (easy % "power: [always-on]", "power must be a name or"),
            (easy % "power: {spare: 2}", "power needs 'name'"),
            (easy % "ties: {search: []}", "a search needs a list of values"),
            (nap % "timout: 5", "unknown key 'timout' for idle-timeout; did you mean 'timeout'"),
            (nap % "timeout: {search: {from: 5}}", "a search's range needs"),
            (nap % "node_types: nod", "unknown node type 'nod'"),
        ):
            with self.subTest(text):
                self.refused("run", self.write("e.yaml", text), saying=f"e.yaml:2: {saying}")

    def test_a_platform_without_room_says_what_a_job_needs(self):
        self.write("p.yaml", "node_types: [{name: n, count: 9, cores: 8, partitions: short}]")
        self.write("e.yaml", "{workloads: {file: s.csv, node_counts: true}, platform: p.yaml}")
        self.write("s.csv", SACCT)
        done = self.call("run", "e.yaml", status=2)
        self.assertIn("the first needs 12 on 1 node in the partition short", done.stderr)

    def test_a_slow_run_is_foreseen_and_stopped(self):
        log = "workloads: {generate: jobs, size: 20000, load: 3}\n"
        self.write("e.yaml", log + "schedulers: {name: conservative, seconds: 1 us}")
        first, second, *_ = self.call("run", "e.yaml", status=1).stderr.splitlines()
        self.assertIn("e.yaml:2: conservative will be slow: jobs come faster", first)
        self.assertIn("no simulation ended within the 'seconds'", second)

    def test_a_log_has_no_bounds(self):
        self.refused("bound", "l.swf", saying="bounds are for task graphs")

    def test_an_override_that_no_policy_takes(self):
        self.refused(
            "run", "l.swf", "--set", "schedulers.power.timeout=5", saying="'timeout' for always-on"
        )


class Policies(LogCase):
    def test_flags_sweep_policies_and_reach_inside(self):
        awake, napping = self.front(
            "l.swf", "--set", "schedulers.power.timeout=1000", "--power", "always-on,idle-timeout"
        )
        self.assertEqual((awake["power_cycles"], napping["power_cycles"]), ("0", "4"))
        self.assertAlmostEqual(float(napping["entering_energy"]), 4 * 6.1 * 101, 5)
        self.assertAlmostEqual(float(napping["max_wait"]), 151.52)
        saved = float(awake["energy"]) - float(napping["energy"])
        self.assertEqual(float(napping["energy_saved"]), saved)
        self.assertIn(f" {saved / 3.6e6:.4g} kWh", self.summary)
        total = sum(float(napping[f"{state}_energy"]) for state in STATES)
        self.assertAlmostEqual(total, float(napping["energy"]), 5)

    def test_an_override_by_label_keeps_the_name(self):
        self.write(
            "e.yaml",
            "workloads: l.swf\nschedulers: [{name: easy, label: a, power: idle-timeout},\n"
            " {name: fcfs, ties: {name: pyss}, power: idle-timeout}]",
        )
        rows = self.front("e.yaml", "--set", "schedulers.a.power.timeout=1d")
        self.assertEqual(self.column(rows, "power_cycles"), ["0", "4"])
        self.assertIn(b"spare: 0", self.read("out/resolved.yaml"))
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)

    def test_relative_limits_are_of_always_on_easy(self):
        (row,) = self.front("l.swf", "--scheduler", "fcfs", "--max-mean-wait", "{times: 1.5}")
        self.assertEqual((row["max_mean_wait"], row["feasible"]), ("33.75", "false"))
        self.assertEqual(self.table("out/runs.csv")[0]["status"], "not-found")
        self.assertIn("outside the limits", self.summary)

    def test_options_that_do_nothing_are_warned_of(self):
        given = ("throttle=true", "period=1h", "retries=2")
        flags = [word for option in given for word in ("--set", f"schedulers.{option}")]
        warnings = self.call("run", "l.swf", *flags).stderr
        self.assertEqual(
            re.findall(r"'(\w+)' does nothing", warnings), ["throttle", "period", "retries"]
        )
        flags += ["--set", "schedulers.period_energy=9kWh", "--set", "schedulers.failures=hazard"]
        self.assertEqual(self.call("run", "l.swf", *flags).stderr, "")

    def test_utilization_is_maximized(self):
        self.front("l.swf", "--power", "idle-timeout,always-on", "--objectives", "utilization")
        self.assertIn("mosched schedule out 1", self.summary)

    def test_they_are_listed(self):
        listed = self.json("list")
        kinds = {policy["name"]: policy["kind"] for policy in listed["policies"]}
        self.assertEqual((kinds["idle-timeout"], kinds["consolidate"]), ("power", "placement"))
        self.assertIn("easy", [scheduler["name"] for scheduler in listed["schedulers"]])
        self.assertEqual(self.call("list").stdout.count("  ties: together"), 1)

    def test_a_changed_plugin_or_input_runs_again(self):
        def run(kept, plan):
            command = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", f"-DKEPT={kept}", "-xc", "-"]
            subprocess.run(command, input=NAPPER.encode(), cwd=self.folder, check=True)
            self.write("e/plan.txt", plan)
            self.front("e/e.yaml", "--plugin", "a.out")
            return self.summary

        self.write(
            "e/e.yaml",
            "workloads: ../l.swf\nschedulers: [easy, "
            "{name: easy, power: {name: napper, plan: plan.txt}}]",
        )
        run(0, "a")
        self.assertIn("2 of 2 runs came from", run(0, "a"))
        self.assertIn("1 of 2 runs came from", run(1, "a"))
        self.assertIn("1 of 2 runs came from", run(1, "b"))

    def test_a_missing_plugin_fails_only_its_runs(self):
        done = self.call("run", "l.swf", "--plugin", "no.so", "--scheduler", "easy,mine", status=1)
        self.assertIn("no plugin that was loaded has 'mine'", done.stderr)
        self.assertEqual(
            self.column(self.table("results/l/runs.csv"), "status"), ["done", "failed"]
        )


class Searches(LogCase):
    def setUp(self):
        super().setUp()
        self.write(
            "e.yaml",
            STREAM + "schedulers:\n"
            "- {name: fcfs, power: {name: idle-timeout, timeout: {sweep: [77]}}}\n"
            "- name: easy\n  evaluations: 40\n  trace: true\n  power: {search: [always-on,\n"
            "    {name: idle-timeout, timeout: {search: {from: 1 min, to: 3 h}}}]}\n",
        )

    def test_each_point_is_what_its_options_give(self):
        swept, *rows = self.front("e.yaml")
        self.assertEqual(swept["schedulers.power.timeout"], "77")
        self.assertEqual(set(self.column(rows, "schedulers.power")), {"always-on", "idle-timeout"})
        self.assertNotIn("schedulers.power", self.table("out/runs.csv")[0])
        self.assertRegex(self.summary, r"compromise: Nash +\d+ +power idle-timeout, power.timeout")
        self.assertTrue(self.table("out/trace.csv"))
        for row in (rows[0], rows[-1]):
            timeout = row["schedulers.power.timeout"]
            power = f"{{name: idle-timeout, timeout: {timeout}}}" if timeout else "always-on"
            (alone,) = self.front("e.yaml", "--scheduler", "easy", "--power", power, out="one")
            for name in ("energy", "mean_wait", "hazard", "asleep_energy"):
                self.assertEqual(alone[name], row[name])
            self.assertEqual(self.printed(0, out="one"), self.printed(row["id"]))

    def test_a_point_that_breaks_its_cap_is_warned_of(self):
        done = self.call("run", "l.swf", "--set", "schedulers.power_cap={search: [400, 410]}")
        self.assertEqual(done.stderr.count("at a point of the front, 4 jobs would break"), 1)

    def test_a_run_that_breaks_its_cap_is_not_feasible(self):
        """Idling takes 380 W, and a core 95.74 W: 700 W allow three, and job 2 has four."""
        rows = self.front("l.swf", "--set", "schedulers.power_cap={sweep: [700, 800]}")
        self.assertEqual(self.column(rows, "cap_breaches"), ["1", "0"])
        self.assertEqual(self.column(rows, "feasible"), ["false", "true"])
        self.assertEqual(self.column(self.table("out/runs.csv"), "status"), ["not-found", "done"])
        self.assertRegex(self.summary, r"700\] .* 1 +outside the limits")
        (row,) = self.front("l.swf", "--set", "schedulers.power_cap={search: [700, 800]}")
        self.assertEqual(row["schedulers.power_cap"], "800")

    def test_rounding_keeps_no_point_on_the_front(self):
        self.write(
            "e.yaml",
            "workloads: [{generate: jobs, size: 300, processors: 16}]\n"
            "schedulers: [{name: easy, series: 1h, power_cap: {search: {from: 1 kW, to: 4 kW}}}]\n",
        )
        self.assertEqual(self.column(self.front("e.yaml"), "mean_wait"), ["2291.53", "3483.8"])

    def test_threads_resuming_and_the_resolved_file_change_no_byte(self):
        self.front("e.yaml", "--threads", 1)
        first = self.read("out/fronts.csv")
        self.front("out/resolved.yaml", "--threads", 3, out="again")
        self.assertEqual(self.read("again/fronts.csv"), first)
        next(self.folder.glob("out/cells/*-1-jobs.csv.gz")).unlink()
        self.front("e.yaml")
        self.assertIn("1 of 2 runs came from", self.summary)
        self.assertEqual(self.read("out/fronts.csv"), first)


class Schedules(LogCase):
    def test_they_need_only_the_folder(self):
        types = "[{name: a, count: 2, cores: 2, speed: 2, levels: [3]}, {name: '=b', cores: 3}]"
        self.write("l.swf", swf([(0.5, 10, 6), (20, 10, 1)], "; MaxProcs: 7\n"))
        self.front("l.swf", "--platform", f"{{node_types: {types}}}")
        (self.folder / "l.swf").unlink()
        self.assertEqual(
            self.call("schedule", "out", 0).stdout.splitlines(),
            [
                "job,submit,start,finish,width,nodes,cores,frequency",
                '1,0.5,0.5,10.5,6,"a-[0-1],=b-0",2(x3),"3(x2),1"',
                "2,20,20,25,1,a-0,1,3",
            ],
        )
        self.refused("schedule", "out", 0, "--nodes", saying="schedulers.series=1h")

    def test_the_series_and_the_nodes_add_up(self):
        (row,) = self.front("l.swf", "--set", "schedulers.series=100")
        energy = float(row["energy"])
        series, nodes = self.printed(0, "--series"), self.printed(0, "--nodes")
        self.assertAlmostEqual(sum(100 * float(sample["power"]) for sample in series), energy, 4)
        self.assertAlmostEqual(sum(float(node["energy"]) for node in nodes), energy, 4)
        for node in nodes:
            self.assertAlmostEqual(sum(float(node[f"{state}_time"]) for state in STATES), 5100)

    def test_evaluate_scores_the_starts(self):
        (row,) = self.front(self.write("e.yaml", STREAM), "--scheduler", "conservative")
        self.write("s.csv", self.call("schedule", "out", 0).stdout)
        metrics = self.json("evaluate", "e.yaml", "s.csv")
        for name in ("mean_wait", "mean_bounded_slowdown", "energy"):
            self.assertAlmostEqual(metrics[name] / float(row[name]), 1)

    def test_evaluate_takes_back_starts_with_decimals(self):
        self.write("l.swf", swf([(i / 10, (1 + i % 7) / 10, 4) for i in range(200)]))
        (row,) = self.front("l.swf")
        self.write("s.csv", self.call("schedule", "out", 0).stdout)
        metrics = self.json("evaluate", "l.swf", "s.csv")
        self.assertAlmostEqual(metrics["mean_wait"], float(row["mean_wait"]), 9)

    def test_evaluate_refuses_what_cannot_be(self):
        for rows, saying in (
            ("1,0\n2,99\n3,20\n4,5000", "s.csv:3: job '2' cannot start at 99"),
            ("1,0\n2,9", "s.csv:3: job '2' starts at 9, before it is submitted"),
            ("1,0\n1,0", "s.csv:3: job '1' is scheduled twice"),
            ("7,0", "s.csv:2: job '7' is not among"),
            ("1,0", "job '2' is not scheduled"),
        ):
            self.write("s.csv", f"job,start\n{rows}\n")
            self.assertIn(saying, self.json("evaluate", "l.swf", "s.csv", status=1)["error"])


class Examples(LogCase):
    def test_each_saves_energy(self):
        for name in ("power-policies", "tuned-timeout", "two-generations"):
            rows = self.front(EXAMPLES / f"{name}.yaml", "--evaluations", 20, out=name)
            self.assertGreater(max(float(row["energy_saved"]) for row in rows), 0, name)


@unittest.skipUnless(LOGS.is_dir(), "the reference logs are absent")
class ReferenceLogs(LogCase):
    def starts(self, point):
        command = [MOSCHED, "schedule", "out", point]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as printing:
            next(printing.stdout)
            return [float(line.split(b",", 3)[2]) for line in printing.stdout]

    def test_every_expected_row(self):
        with open(LOGS / "expected.tsv") as table:
            expected = list(csv.DictReader(table, delimiter="\t"))
        for log in dict.fromkeys(row["file"] for row in expected):
            wanted = [row for row in expected if row["file"] == log]
            schedulers = [{"name": row["scheduler"], "ties": row["ties"]} for row in wanted]
            rows = self.front(LOGS / log, "--scheduler", json.dumps(schedulers))
            self.assertEqual(len(rows), len(wanted))
            for row, want in zip(rows, wanted):
                with self.subTest(log=log, scheduler=want["scheduler"], ties=want["ties"]):
                    starts = self.starts(row["id"])
                    self.assertEqual(len(starts), int(want["jobs_simulated"]))
                    self.assertAlmostEqual(sum(starts), float(want["sum_of_starts"]), delta=0.5)
                    for name, delta in (("mean_wait", 6e-4), ("mean_bounded_slowdown", 6e-5)):
                        self.assertAlmostEqual(float(row[name]), float(want[name]), delta=delta)
            shutil.rmtree(self.folder / "out")

    def test_kth_job_for_job(self):
        for scheduler, ties in (("easy", "together"), ("easy", "pyss"), ("conservative", "pyss")):
            with gzip.open(LOGS / f"KTH-starts/{scheduler}-{ties}.csv.gz", "rt") as table:
                wanted = {row["job_id"]: float(row["start"]) for row in csv.DictReader(table)}
            words = ("--scheduler", f"{{name: {scheduler}, ties: {ties}}}")
            (row,) = self.front(LOGS / "KTH-SP2-1996-2.swf.gz", *words)
            jobs = self.printed(0)
            wait = sum(wanted[job["job"]] - float(job["submit"]) for job in jobs) / len(jobs)
            self.assertAlmostEqual(float(row["mean_wait"]) / wait, 1, delta=0.03)
            if scheduler == "easy":
                moved = [job for job in jobs if float(job["start"]) != wanted[job["job"]]]
                self.assertEqual((len(jobs), moved[:1]), (len(wanted), []))


if __name__ == "__main__":
    unittest.main()
