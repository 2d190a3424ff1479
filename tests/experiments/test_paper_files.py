"""The report's LaTeX, figures and folders: with hostile names, and beside a user's own files."""
import fcntl
import json
import os
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from cli import Case

NAMES = [
    "`touch ran`\"; system('touch ran')",
    "\\input{absent} $&#_^~%s{",
    '=1+1,"x"',
    "../../Up <b>&#x3c;]]> \\U+41 @a",
    "ε-Żółć þ 调度 \U0001f600",
    "[up] b x3c u 41 a",
    "A b",
    "a B",
]
PLAIN = "platform: p.yaml\nworkloads: [g.yaml]\nschedulers: [heft, cpop]"


def marks(path):
    """What an SVG draws. Its groups vary with what gnuplot drew before."""
    parts = ElementTree.parse(path).iter()
    return [(part.tag, part.attrib, part.text) for part in parts if not part.tag.endswith("}g")]


class Files(Case):
    def start(self, experiment=PLAIN, out="out"):
        self.call("run", self.write("e.yaml", experiment), "--out", out)

    def hostile(self, out="out"):
        experiment = {
            "platform": "p.yaml",
            "workloads": [{"file": "g.yaml", "label": name} for name in NAMES[:5]],
            "objectives": ["makespan", "energy", "cost"],
            "schedulers": [{"name": "heft", "label": name} for name in NAMES],
        }
        self.start(json.dumps(experiment, ensure_ascii=False), out)

    def undrawn(self, *flags, path="", status=0):
        return self.call("report", "out", *flags, env=os.environ | {"PATH": path}, status=status)

    def names(self, folder):
        return {path.name for path in (self.folder / folder).iterdir()}

    def test_names_in_csv_and_in_file_names(self):
        self.hostile()
        self.undrawn()
        header = list(self.table("out/tables/hypervolume.csv")[0])
        self.assertEqual(header[1:], [f"'{name}" if name[0] == "=" else name for name in NAMES])
        paths = [row["jmetal"] for row in self.table("out/exports/index.csv")]
        self.assertEqual(len(set(paths)), 5 * len(NAMES))
        for path in paths:
            self.assertRegex(path, r"^jmetal(/[a-z0-9][a-z0-9-]*){2}/FUN0\.csv$")
            self.assertTrue(self.read(f"out/exports/{path}"))

    def test_names_reach_no_command(self):
        self.hostile()
        self.undrawn()
        for script in (self.folder / "out/figures").glob("*.gp"):
            self.assertNotRegex(script.read_text("ascii"), r"[`@']")
        table = self.read("out/tables/hypervolume.tex").decode()
        self.assertNotIn("\\input", table)
        self.assertIn("\\textbackslash{}input$\\{$absent$\\}$ \\$\\&\\#\\_", table)

    @unittest.skipUnless(shutil.which("pdflatex"), "needs pdflatex")
    def test_latex_compiles(self):
        self.hostile()
        self.undrawn()
        done = subprocess.run(
            ["pdflatex", "-halt-on-error", "-draftmode", "all.tex"],
            cwd=self.folder / "out/tables",
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        self.assertEqual(done.returncode, 0, done.stdout[-1000:])
        self.assertNotRegex(done.stdout, b"Overfull|too large")

    @unittest.skipUnless(shutil.which("gnuplot"), "needs gnuplot")
    def test_gnuplot_draws_names_as_they_are(self):
        out = '`touch ran` "1"'
        self.hostile(out)
        self.call("report", out, "--figures", 1)
        figures = self.folder / out / "figures"
        index = self.table(f"{out}/figures/index.csv")
        self.assertEqual(len(index), 10)
        for row in index:
            self.assertTrue((figures / f"{row['figure']}.pdf").read_bytes().startswith(b"%PDF"))
            drawing = ElementTree.parse(figures / f"{row['figure']}.svg").getroot()
            texts = {text.strip().replace("\u2060", "") for text in drawing.itertext()}
            self.assertLessEqual(set(NAMES), texts)
        self.assertEqual(list(self.folder.rglob("ran")), [])
        drawn = marks(figures / "ranks-igd.svg")
        (figures / "ranks-igd.svg").unlink()
        subprocess.run(["gnuplot", "-d", "ranks-igd.gp"], cwd=figures, check=True)
        self.assertEqual(marks(figures / "ranks-igd.svg"), drawn)

    def test_a_swept_unit_is_no_entity(self):
        self.start(
            'platform: {node_types: [{name: {sweep: ["1&#x<", "2&#x<", "3&#x<"]}, count: 2}]}\n'
            "workloads: [g.yaml]\nschedulers: [heft]"
        )
        self.undrawn()
        (script,) = (self.folder / "out/figures").glob("sweep*.gp")
        self.assertIn(r"name (\046\342\201\240\043x\074)", script.read_text())  # & U+2060 #x<

    def test_without_gnuplot_the_scripts_remain(self):
        self.start()
        self.assertIn("gnuplot is not installed", self.undrawn().stderr)
        self.write("bin/gnuplot", "#!/bin/sh\necho 'line 3: unknown terminal' >&2\nexit 1\n")
        (self.folder / "bin/gnuplot").chmod(0o755)
        self.assertIn("unknown terminal", self.undrawn(path=str(self.folder / "bin")).stderr)
        self.assertEqual({name.split(".")[1] for name in self.names("out/figures")}, {"gp", "csv"})

    def test_large_tables_are_cut_and_figures_are_bounded(self):
        seeds = ", ".join(map(str, range(50)))
        self.start(
            PLAIN.replace(
                "g.yaml", f"{{generate: fft, size: 2, seed: {{sweep: [{seeds}]}}}}"
            ).replace("p.yaml", "mixed12")
        )
        self.assertIn("figures are drawn for 12 of 50 problems", self.undrawn().stderr)
        table = self.read("out/tables/hypervolume.tex").decode()
        self.assertEqual((table.count("\\begin{table*}"), table.count("Mean rank")), (2, 1))
        self.assertEqual(re.findall(r"seed (\d+)", table), seeds.split(", "))

    def test_stale_files_go_and_the_users_stay(self):
        self.start()
        self.write("out/tables/igd.tex", "mine")
        self.assertIn("tables/igd.kept-1.tex", self.undrawn().stderr)
        self.write("out/tables/igd.tex", "edited")
        self.write("out/tables/notes.txt", "notes")
        self.write("out/tables/coverage.tex", "edited, and stale")
        self.start(PLAIN.replace(", cpop", ""))
        self.undrawn()
        self.assertEqual(self.names("out/exports/jmetal"), {"heft"})
        self.assertNotIn("coverage.csv", self.names("out/tables"))
        kept = ("igd.kept-1.tex", "igd.kept-2.tex", "notes.txt", "coverage.tex")
        self.assertEqual(
            [self.read(f"out/tables/{name}") for name in kept],
            [b"mine", b"edited", b"notes", b"edited, and stale"],
        )
        self.assertNotIn("kept", self.undrawn("--alpha", 0.01).stderr)

    def test_a_report_that_stopped_is_not_taken_for_the_users(self):
        self.start()
        self.write("out/figures", "in the way")
        self.assertIn("cannot write", self.undrawn(status=1).stderr)
        (self.folder / "out/figures").unlink()
        self.assertNotIn("kept", self.undrawn("--alpha", 0.01).stderr)

    def test_one_report_at_a_time(self):
        self.start()
        self.undrawn()
        handle = os.open(self.folder / "out/.mosched-report", os.O_RDONLY)
        self.addCleanup(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX)
        self.assertIn("another report", self.undrawn(status=1).stderr)


if __name__ == "__main__":
    unittest.main()
