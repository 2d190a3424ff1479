"""A run destroys nothing, and leaves nothing half written."""
import json
import resource
import shutil
import signal
import subprocess
import time
import unittest

from cli import MOSCHED, ROOT, Case

QUICK = ("g.yaml", "--evaluations", 300)


class Folder(Case):
    def files(self):
        return {
            path.relative_to(self.folder / "out").as_posix(): path.read_bytes()
            for path in (self.folder / "out").rglob("*")
            if path.is_file() and path.name != "locks"
        }

    def test_the_same_run_again_changes_nothing(self):
        self.front(*QUICK)
        before = self.files()
        self.front(*QUICK)
        self.assertIn("1 of 1 run came from this folder", self.summary)
        self.assertEqual(self.files(), before)

    def test_another_run_keeps_the_earlier_results(self):
        first = self.front(*QUICK)
        before = self.files()
        self.front(*QUICK, "--budget", 0.6)
        self.assertIn("out/earlier/1", self.summary)
        for name, content in before.items():
            self.assertEqual(self.files()[name if "/" in name else f"earlier/1/{name}"], content)
        self.confirm(first[-1], "g.yaml", out="out/earlier/1")

    def test_an_edited_table_is_kept_too(self):
        rows = self.front(*QUICK)
        self.write("out/fronts.csv", "my notes")
        self.assertEqual(self.front(*QUICK), rows)
        self.assertEqual(self.read("out/earlier/1/fronts.csv"), b"my notes")

    def test_foreign_files_are_left_alone(self):
        for name in ("fronts.csv", "manifest.json"):
            self.write(f"{name}.d/{name}", "{}")
            self.refused("run", *QUICK, "--out", f"{name}.d", saying="not a result folder")
            self.assertEqual([p.name for p in (self.folder / f"{name}.d").iterdir()], [name])
        self.refused("run", *QUICK, "--out", "g.yaml", saying="a file is in the way")

    def test_damaged_files_are_made_again(self):
        rows = self.front(*QUICK)
        (cell,) = (self.folder / "out/cells").iterdir()
        cell.write_bytes(cell.read_bytes()[:500])
        self.refused("schedule", "out", 0, saying="cut off")
        self.refused("report", "out", saying="into the folder again mends it")
        next((self.folder / "out/graphs").iterdir()).write_bytes(b"")
        self.assertEqual(self.front(*QUICK), rows)
        self.confirm(rows[0], "g.yaml")

    def test_a_manifest_that_miscounts_a_run_is_refused(self):
        count = len(self.front(*QUICK))
        manifest = json.loads(self.read("out/manifest.json"))
        for stated in (0, count + 1):
            manifest["runs"][0]["points"] = stated
            self.write("out/manifest.json", json.dumps(manifest))
            self.refused("report", "out", saying=f"but the manifest says {stated}; running")
        self.front(*QUICK)
        self.call("report", "out", "--figures", 0)

    def test_schedules_need_only_the_folder(self):
        rows = self.front(*QUICK, "--platform", "p.yaml", "--set", "workloads.beta=0.5")
        expected = self.call("schedule", "out", 3).stdout
        (self.folder / "g.yaml").unlink()
        (self.folder / "p.yaml").unlink()
        (self.folder / "out").rename(self.folder / "moved")
        self.assertEqual(self.call("schedule", "moved", 3).stdout, expected)
        self.refused("schedule", "moved", len(rows), saying=f"run from 0 to {len(rows) - 1}")
        self.refused("schedule", ".", 0, saying="not a finished result folder")

    def test_a_folder_of_format_1_keeps_opening(self):
        shutil.copytree(ROOT / "tests/experiments/format-1", self.folder / "out")
        self.assertEqual(
            self.call("schedule", "out", 0).stdout,
            "task,node,frequency,start,finish\na,n-0,2,0,4\nb,n-0,2,4,10\nc,n-1,2,5,8\n",
        )

    def test_a_folder_from_before_some_metrics_is_still_reported(self):
        self.front(*QUICK)
        self.write("out/fronts.csv", self.read("out/fronts.csv").replace(b",carbon,", b",x,", 1))
        self.assertIn("report.html", self.call("report", "out").stdout)

    def test_a_full_disk_leaves_the_earlier_results(self):
        self.front(*QUICK)
        before = self.files()
        for size in (0, 3000, 12000):
            done = self.call(
                "run",
                *QUICK,
                "--seed",
                5,
                "--out",
                "out",
                status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            )
            self.assertIn("cannot write out/", done.stderr)
            self.assertEqual({name: self.files()[name] for name in before}, before)

    def test_an_interrupted_run_keeps_its_cells_and_shows_no_tables(self):
        for stop in (signal.SIGINT, signal.SIGKILL):
            endless = subprocess.Popen(
                [
                    MOSCHED,
                    "run",
                    "g.yaml",
                    "--scheduler",
                    "heft,nsga2",
                    "--seconds",
                    "1h",
                    "--threads",
                    "1",
                    "--out",
                    "out",
                ],
                cwd=self.folder,
                stderr=subprocess.DEVNULL,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            self.addCleanup(endless.kill)
            while endless.poll() is None and not list(self.folder.glob("out/cells/*")):
                time.sleep(0.01)
            endless.send_signal(stop)
            self.assertEqual(endless.wait(), -stop)
            self.assertEqual({name.split("/")[0] for name in self.files()}, {"cells", "graphs"})
            self.front(*QUICK, "--scheduler", "heft,nsga2")
            self.assertIn("1 of 2 runs came from this folder", self.summary)
            shutil.rmtree(self.folder / "out")


if __name__ == "__main__":
    unittest.main()
