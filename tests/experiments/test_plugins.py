"""Plugins, from the experiment file and the command line."""
import json
import shutil
import subprocess
import unittest

from cli import BUILD, EXAMPLES, ROOT, Case

EXAMPLE = (EXAMPLES / "plugins/example.c").read_text()


class Plugins(Case):
    def setUp(self):
        super().setUp()
        for name in ("example.so", "faulty.so"):
            shutil.copy(BUILD / "tests" / name, self.folder)

    def compile(self, name, source):
        command = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", "-xc", "-", "-o", name]
        subprocess.run(command, input=source.encode(), cwd=self.folder, check=True)
        return name

    def statuses(self):
        return {row["scheduler"]: row["status"] for row in self.table("out/runs.csv")}

    def test_the_example_is_short_listed_and_saves_energy(self):
        self.assertLessEqual(len(EXAMPLE.splitlines()), 60)
        self.write("e/e.yaml", "plugins: ../example.so\nworkloads: ../g.yaml\nschedulers: example")
        for source in (("--plugin", "example.so"), ("e/e.yaml", "--plugin", "./example.so")):
            listed = self.json("list", *source)["schedulers"][-1]
            self.assertEqual((listed["name"], listed["options"][0]["default"]), ("example", 2))
        (mine,) = self.front("e/e.yaml")
        (again,) = self.front("out/resolved.yaml", out="again")
        self.assertEqual(mine, again)
        self.confirm(mine, "e/e.yaml")
        (heft,) = self.front("g.yaml", "--scheduler", "heft", out="heft")
        self.assertLess(float(mine["energy"]), float(heft["energy"]))

    def test_only_a_rebuilt_plugin_runs_again(self):
        words = ("g.yaml", "--plugin", "mine.so", "--scheduler", "heft,example")
        self.compile("mine.so", EXAMPLE)
        before = self.front(*words)
        self.front(*words)
        self.assertIn("2 of 2 runs came from", self.summary)
        self.compile("mine.so", EXAMPLE.replace("/ 1000", "/ 10"))
        self.assertNotEqual(self.front(*words)[1], before[1])
        self.assertIn("1 of 2 runs came from", self.summary)
        roles = [source["role"] for source in json.loads(self.read("out/manifest.json"))["inputs"]]
        self.assertIn("plugin", roles)

    def test_an_invalid_schedule_names_its_task_and_rule(self):
        self.write("two.yaml", "tasks: [{name: a, work: 1}, {name: b, work: 2}]")
        words = ("two.yaml", "--plugin", "faulty.so", "--scheduler", "overlapper,heft")
        done = self.call("run", *words, "--out", "out", status=1)
        self.assertIn("its schedule is invalid: task 'b' overlaps 'a' on", done.stderr)
        self.assertEqual(self.statuses(), {"overlapper": "failed", "heft": "done"})

    def test_a_plugin_that_cannot_be_loaded_lets_the_other_runs_finish(self):
        def changed(name, old, new):
            return self.compile(name, EXAMPLE.replace(old, new))

        newer = "#define MOSCHED_ABI_VERSION 7\nstatic const mosched_option OPTIONS"
        unknown = "void mosched_new(void); mosched_new(); mosched_upward_ranks("
        faults = {
            "missing.so": "No such file",
            self.write("source.c", EXAMPLE): "compile it first",
            self.write("cut.so", self.read("example.so")[:5000]): "cut short",
            ".": "not a file",
            changed("abi.so", "static const mosched_option OPTIONS", newer): "ABI version 7",
            changed("new.so", "mosched_upward_ranks(", unknown): "built for another version",
            changed("none.so", "MOSCHED_PLUGIN(&example.descriptor);", ""): "no MOSCHED_PLUGIN",
            changed("preset.so", '"2"', '"-2"'): "patience",
        }
        for plugin, cause in faults.items():
            self.write(
                "e.yaml",
                f"workloads: g.yaml\nplugins: ['{plugin}']\n"
                "schedulers: [{name: example, patience: 3}, heft]",
            )
            done = self.call("run", "e.yaml", "--out", "out", status=1)
            self.assertIn(f"e.yaml:2: cannot load the plugin '{plugin}'", done.stderr)
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.statuses(), {"example": "failed", "heft": "done"})
            self.refused("list", "--plugin", plugin, saying=cause)
            self.refused("run", "e.yaml", "--scheduler", "example", saying=cause)
        done = self.call("run", "e.yaml", "--scheduler", "heft", "--out", "out", status=1)
        self.assertIn("every run finished, but 1 plugin could not be loaded", done.stderr)

    def test_a_plugin_replaces_a_built_in_but_not_another_plugin(self):
        self.compile("mine.so", EXAMPLE.replace('"example"', '"peft"'))
        done = self.call("list", "--plugin", "mine.so")
        self.assertIn("its 'peft' takes the place of the built-in one", done.stderr)
        self.assertRegex(done.stdout, r"\n  peft +like HEFT")
        self.assertEqual(done.stdout.count("  peft "), 1)
        self.compile("copy.so", EXAMPLE)
        self.refused("list", "--plugin", "example.so", "--plugin", "copy.so", saying="already has")

    def test_a_misspelt_option_fails_the_run(self):
        self.compile("mine.so", EXAMPLE.replace('(run), "patience"', '(run), "patiense"'))
        done = self.call("run", "g.yaml", "--plugin", "mine.so", "--scheduler", "example", status=1)
        self.assertIn("asked for the option 'patiense'", done.stderr)

    def test_options_are_typed_and_a_changed_input_runs_again(self):
        def experiment(options):
            text = "plugins: [../faulty.so]\nworkloads: ../g.yaml\nschedulers:\n- {name: echo, %s}"
            return self.write("e/e.yaml", text % options)

        self.refused("run", experiment("offset: 1"), saying="e.yaml:4: echo needs 'table'")
        self.refused("run", experiment("colours: [red, gren]"), saying="did you mean 'green'")
        self.refused("run", experiment("colours: [red, red]"), saying="'red' twice")
        experiment("colours: [blue, red], offset: -2.5, table: t.bin")
        for content, reused in ((b"\0a", False), (b"\0a", True), (b"\0b", False)):
            self.write("e/t.bin", content)
            done = self.call("run", "e/e.yaml", "--out", "out")
            self.assertIn("echo: 2 colours from number 2, offset -2.5, table e/t.bin", done.stderr)
            self.assertEqual("came from" in done.stdout, reused)


if __name__ == "__main__":
    unittest.main()
