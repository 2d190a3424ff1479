"""Schedules that another program wrote."""
import unittest

from cli import METRICS, Case

GRAPH = "tasks: [{name: a, work: 2}, {name: b, work: 4}]\nedges: [{from: a, to: b}]"
PLATFORM = """node_types:
- {name: p, count: 2, levels: [1, 2], dynamic_power: {capacitance: 1, exponent: 3}}"""
FAST = "task,node\na,p-0\nb,p-0\n"
SLOW = "task,node,frequency\na,p-0,1\nb,p-1,1\n"


class Import(Case):
    def experiment(self, file, rest="workloads: ../two.yaml"):
        self.write("two.yaml", GRAPH)
        self.write("p.yaml", PLATFORM)
        entry = f"schedulers:\n- {{name: import, file: {file}}}"
        return self.write("{e} [1]/e.yaml", f"platform: ../p.yaml\n{entry}\n{rest}")

    def makespans(self, *words, **options):
        return [row["makespan"] for row in self.front(*words, **options)]

    def test_a_front_comes_back_as_it_went_out(self):
        rows = self.front("g.yaml", "--scheduler", "weighted,on-demand", "--points", 4)
        for row in rows:
            self.write(
                f"{row['scheduler']}/{row['id']}.csv",
                self.call("schedule", "out", row["id"]).stdout,
            )
        entries = "{name: import, file: weighted}, {name: import, file: on-demand}"
        imported = self.front("g.yaml", "--scheduler", entries, out="imported")
        self.assertEqual(
            [[row[name] for name in METRICS] for row in imported],
            [[row[name] for name in METRICS] for row in rows],
        )

    def test_a_folder_a_glob_a_list_and_one_file_give_the_same_front(self):
        self.write("{e} [1]/r/1.csv", FAST)
        self.write("{e} [1]/r/2.CSV", SLOW)
        self.write("{e} [1]/r/rival.py", "print()")
        self.write(
            "{e} [1]/mixed.csv",
            "schedule,task,node,frequency\nx,a,p-0,\ny,a,p-0,1\nx,b,p-0,\ny,b,p-1,1\n",
        )
        self.write(
            "{e} [1]/merged.csv",
            "Schedule;Task;Node;Frequency\r\n1;a;p-0;2\r\n;b;p-0;2\r\n2;a;p-0;1\r\n;b;p-1;1\r\n",
        )
        for file in ("r", "'r/[12].*'", "[r/1.csv, r/2.CSV]", "mixed.csv", "merged.csv"):
            self.assertEqual(self.makespans(self.experiment(file)), ["6", "12"])
            self.assertEqual(self.makespans("out/resolved.yaml", out="again"), ["6", "12"])
        self.refused("evaluate", "{e} [1]/e.yaml", "{e} [1]/mixed.csv", saying="holds 2 schedules")

    def test_each_run_reads_its_own_files_and_fails_alone(self):
        rest = "workloads: ../two.yaml\nrepeats: 2\nconstraints: {deadline: {sweep: [10, 20]}}"
        experiment = self.experiment("'{stem}-{constraints.deadline}-{run}.csv'", rest)
        self.write("{e} [1]/two-10-0.csv", SLOW)
        self.write("{e} [1]/two-20-0.csv", SLOW)
        self.write("{e} [1]/two-20-1.csv", "task,node,start\na,p-0,0\nb,p-1,1\n")
        messages = self.call("run", experiment, "--out", "out", status=1).stderr
        statuses = [row["status"] for row in self.table("out/runs.csv")]
        self.assertEqual(statuses, ["not-found", "failed", "done", "failed"])
        self.assertIn("no file matches '{e} [1]/two-10-1.csv'", messages)
        self.assertIn("two-20-1.csv:3: task 'b' starts at 1, before its input from 'a'", messages)
        for name in ("two-10-1", "two-20-0", "two-20-1"):
            self.write(f"{{e}} [1]/{name}.csv", FAST)
        self.assertEqual(self.makespans(experiment), ["12", "6", "6", "6"])
        self.assertIn("1 of 4 runs came from", self.summary)

    def test_titles_may_have_units_and_times_may_be_rounded(self):
        self.write(
            "{e} [1]/s.csv",
            "# task,node,Frequency (MHz),Start [ms]\nb,p-0,2000,3999\na,p-0,1000,0\n",
        )
        done = self.call("run", self.experiment("s.csv"), "--out", "out", status=1)
        self.assertRegex(done.stderr, "s.csv:2: task 'b' starts at 3.999, .*'starts: order'")
        self.assertEqual(self.makespans(self.experiment("s.csv, starts: order")), ["8"])

    def test_slips_are_reported(self):
        self.refused("run", self.experiment("''"), saying="e.yaml:3: file cannot be empty")
        self.refused("run", "g.yaml", "--scheduler", "import", saying="import needs 'file'")
        self.refused(
            "run", self.experiment("'{stm}.csv'"), saying="e.yaml:3: unknown placeholder 'stm'"
        )
        self.write("{e} [1]/s.csv", "task,node,finish\na,p-0,2\nb,p-0,5\n")
        for _ in range(2):
            done = self.call("run", self.experiment("s.csv"), "--out", "out")
            self.assertIn("s.csv:3: the finish of 1 task is not the model's", done.stderr)


if __name__ == "__main__":
    unittest.main()
