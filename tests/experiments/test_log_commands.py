"""inspect, generate and convert, on job logs."""
import csv
import gzip
import unittest

from cli import SHARED, Case

LOGS = SHARED / "data/logs"
SMALL = """; MaxProcs: 4
1 0 0 100 2 -1 -1 2 60 -1 1 1 1 1 1 1 -1 -1
2 50 0 10 8 -1 -1 8 60 -1 1 1 1 1 1 1 -1 -1
3 60 0 -1 1 -1 -1 1 60 -1 5 1 1 1 1 1 -1 -1
4 100 0 20 4 -1 -1 4 60 -1 1 2 1 1 1 1 -1 -1
"""


class Logs(Case):
    def test_inspect_counts_what_the_machine_cannot_run(self):
        about = self.json("inspect", self.write("a.swf", SMALL))
        keys = ("jobs", "skipped", "processors", "span", "load", "jobs_cut", "work_cut")
        self.assertEqual([about[key] for key in keys], [2, 2, 4, 100, 0.5, 1, 80])
        self.assertEqual(about["skipped_by_reason"], {"no_runtime": 1, "too_wide": 1})
        self.assertEqual(self.json("inspect", "a.swf", "--processors", 8)["jobs"], 3)
        self.assertIn("wider than the machine", self.call("inspect", "a.swf").stdout)

    def test_saved_forms_read_alike(self):
        clean = self.json("inspect", self.write("a", SMALL))
        header, rows = SMALL.split("\n", 1)
        for content in (
            "\ufeff" + SMALL.replace("\n", "\r\n") + "\r\n",
            SMALL.encode("utf-16"),
            gzip.compress(SMALL.encode()),
            header + "\n" + rows.replace(" ", ","),
        ):
            self.assertEqual(self.json("inspect", self.write("a", content)), clean)

    def test_convert_takes_a_window(self):
        self.call("convert", self.write("a.swf", SMALL), "--from", "1min", "--out", "b.swf.gz")
        self.assertEqual(self.json("inspect", "b.swf.gz")["first_submit"], 100)
        self.refused("convert", "g.yaml", "--out", "g.swf", saying="cannot be written as swf")

    def test_generated_logs_keep_their_load_cycle_and_seed(self):
        text = self.call("generate", "jobs", "load=0.8", "processors=64").stdout
        about = self.json("inspect", self.write("a.swf", text))
        self.assertEqual([about[key] for key in ("jobs", "skipped", "jobs_cut")], [10000, 0, 0])
        self.assertAlmostEqual(about["load"], 0.8, 4)
        hours = [int(row.split()[1]) // 3600 % 24 for row in text.splitlines() if row[0] != ";"]
        self.assertGreater(hours.count(14), 2.5 * hours.count(2))
        again = ("generate", "jobs", "load=0.8", "processors=64")
        self.assertEqual(self.call(*again).stdout, text)
        self.assertNotEqual(self.call(*again, "seed=2").stdout, text)


@unittest.skipUnless(LOGS.is_dir(), "the reference logs are absent")
class PublicLogs(Case):
    def test_the_archive(self):
        with open(LOGS / "swf/expected.tsv") as table:
            rows = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
        for name, row in rows.items():
            about = self.json("inspect", LOGS / "swf" / name)
            self.assertEqual(about["jobs"], int(row["jobs_simulated"]), name)
            self.assertEqual(about["processors"], int(row["processors"]), name)

    def test_other_formats(self):
        for name, counts in {
            "swf/alea-wagap-2013.swf.gz": (17898, 2),
            "sacct/rug_snowman_delim.txt": (10, 10),
            "sacct/slurm2sql_1.csv": (2, 0),
            "sacct/ubccr_sacct_dump2101.log": (6, 7),
            "sacct/ubccr_sacct_simple.log": (4, 0),
            "sacct/xdmod_phillips.log.gz": (4024, 261),
            "batsim/test_batsim_paper_workload_seed1.json": (800, 0),
            "batsim/test_walltime.json": (44, 0),
        }.items():
            about = self.json("inspect", LOGS / name)
            self.assertEqual((about["jobs"], about["skipped"]), counts, name)


if __name__ == "__main__":
    unittest.main()
