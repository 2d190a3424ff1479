"""`inject`."""
import csv
import io
import math
import re
import shlex
import shutil
import statistics
import unittest

from cli import EXAMPLES, ROOT, Case
from machine_room import write_machine_room


class Inject(Case):
    def point(self, *problem):
        row = self.front(*problem)[-1]
        self.write("s.csv", self.call("schedule", "out", row["id"]).stdout)
        return row

    def test_a_stored_point_and_its_files_give_the_same_at_any_thread_count(self):
        problem = write_machine_room(self), "--deadline", "{times: 1.1}", "--min-reliability", 0.5
        row = self.point(*problem)
        flags = "--trials", 1500, "--repair-time", "1min", "--retries", 1
        found = self.json("inject", "out", row["id"], *flags, "--threads", 1)
        self.assertEqual(
            found, self.json("inject", problem[0], "s.csv", *problem[1:], *flags, "--threads", 3)
        )
        self.assertNotEqual(found, self.json("inject", "out", row["id"], *flags, "--seed", 2))
        self.assertEqual(found["verdict"], "agrees")
        self.assertEqual(found["reliability"], float(row["reliability"]))
        self.assertEqual(list(found["limits"]), ["deadline"])
        self.assertTrue(all(found["faults"].values()) and found["gave_up"])
        rows = self.call("inject", "out", row["id"], *flags, "--csv").stdout
        self.check_trials(list(csv.DictReader(io.StringIO(rows))), found, row)
        self.assertIn("agrees with the model", self.call("inject", "out", row["id"], *flags).stdout)

    def check_trials(self, trials, found, point):
        self.assertEqual([int(trial["trial"]) for trial in trials], list(range(found["trials"])))
        self.assertEqual(sum(trial["success"] == "true" for trial in trials), found["successes"])
        for kind, count in found["faults"].items():
            self.assertEqual(sum(int(trial[f"{kind}_faults"]) for trial in trials), count)
        finished = [trial for trial in trials if trial["gave_up"] == "false"]
        self.assertEqual(len(trials) - len(finished), found["gave_up"])
        in_time = sum(float(t["makespan"]) <= found["limits"]["deadline"] for t in finished)
        self.assertEqual(in_time, found["within_limits"])
        self.assertTrue(found["successes"] < in_time < len(finished))
        for metric in "makespan", "energy", "cost", "carbon", "peak_temperature":
            values = sorted(float(trial[metric]) for trial in finished)
            self.assertEqual(found[metric]["fault_free"], float(point[metric]))
            self.assertAlmostEqual(found[metric]["mean"] / statistics.fmean(values), 1)
            self.assertEqual(found[metric]["p99"], values[math.ceil(len(values) * 99 / 100) - 1])

    def test_it_says_when_trials_show_nothing_and_its_advice_helps(self):
        self.point("g.yaml", "--scheduler", "heft")
        for scale, saying in (1e-3, "too small"), (1e12, "too large"):
            words = "inject", "out", 0, "--trials", 200
            said = self.call(*words, "--rate-scale", scale).stdout
            self.assertIn(saying, said)
            (advice,) = re.findall(r"--rate-scale (\S+)\.\n", said)
            self.assertEqual(self.json(*words, "--rate-scale", advice)["verdict"], "agrees")
        self.assertIn("Every trial gave up", said)
        self.assertIn("No fault can strike", self.call(*words, "--rate-scale", 0).stdout)

    def test_limits_of_a_stored_point_and_swept_ones(self):
        row = self.point("g.yaml", "--scheduler", "heft")
        found = self.json("inject", "out", 0, "--deadline", "{times: 0.5}")
        self.assertEqual(found["limits"], {"deadline": float(row["makespan"]) / 2})
        self.assertEqual(found["within_limits"], 0)
        self.assertEqual(self.json("inject", "out", 0, "--deadline", "null")["limits"], {})
        done = self.call("inject", "g.yaml", "s.csv", "--deadline", "{sweep: [1, 2]}")
        self.assertIn("swept", done.stderr)
        self.assertNotIn("within the limits", done.stdout)

    def test_refusals(self):
        self.point("g.yaml", "--scheduler", "heft")
        for flags in (
            ("--trials", 0),
            ("--retries", 1.5),
            ("--repair-time", "3 W"),
            ("--rate-scale", -1),
            ("--csv", "--json"),
            ("--platform", "p.yaml"),
        ):
            self.refused("inject", "out", 0, *flags, saying=flags[0])
        self.refused("inject", "out", 7, saying="7")
        self.write("short.csv", self.read("s.csv").rsplit(b"\n", 2)[0] + b"\n")
        self.assertIn("missing", self.call("inject", "g.yaml", "short.csv", status=1).stderr)
        self.call("generate", "jobs", "size=5", "--out", "l.swf")
        self.front("l.swf", out="log")
        for operands in ("l.swf", "s.csv"), ("log", 0):
            self.refused("inject", *operands, saying="option 'failures'")

    def test_the_manual(self):
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)
        page = (ROOT / "docs/injection.md").read_text("utf-8")
        commands, shown = re.search("```sh\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
        for line in commands.splitlines():
            said = self.call(*shlex.split(line)[1:]).stdout
        self.assertEqual(said, shown)


if __name__ == "__main__":
    unittest.main()
