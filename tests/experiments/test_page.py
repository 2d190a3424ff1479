"""report.html in headless Chromium, with real clicks and keys."""
import csv
import io
import json
import math
import os
import unittest
from xml.etree import ElementTree

from browser import Browser, skip_without_browser
from cli import BUILD, Case
from machine_room import TASKS, write_machine_room

HOSTILE = "</script><img src=x onerror=console.log(1)><!-- ' \" & $(x)"
CAMPAIGN = """
workloads: [g.yaml, {generate: fft, size: 4}]
schedulers: [heft, {name: nsga2, evaluations: 400, points: 20, trace: true}]
repeats: 3
"""
# Where the markers of a plot are on the screen, from the paths that draw them.
MARKERS = """(() => {
  const plot = document.querySelector("#fronts figure svg");
  plot.scrollIntoView({block: "center"});
  const paths = [...plot.querySelectorAll("path[fill-opacity], path[fill='#fff']")];
  return paths.flatMap((path) => [...path.getAttribute("d").matchAll(/M(\\S+) ([^m]+)/g)])
    .map(([, x, y]) => new DOMPoint(+x, +y).matrixTransform(plot.getScreenCTM()))
    .map(({x, y}) => [x, y]);
})()"""
CUT_OFF = """[...document.querySelectorAll("figure text")].filter((text) => {
  const [own, all] = [text, text.closest("figure")].map((e) => e.getBoundingClientRect());
  return own.left < all.left - 1 || own.right > all.right + 1 || own.bottom > all.bottom + 1;
}).map((text) => text.textContent)"""


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


def texts(selector):
    return browser.evaluate(
        f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)"
    )


def text(selector):
    return " ".join(texts(selector))


def middle_of(selector, saying="", alone=False):
    return browser.evaluate(
        f"""(() => {{
          const element = [...document.querySelectorAll({json.dumps(selector)})]
            .filter((e) => {json.dumps(not alone)} || e.textContent === {json.dumps(saying)})
            .find((e) => e.textContent.includes({json.dumps(saying)}));
          element.scrollIntoView({{block: "center"}});
          const box = element.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }})()"""
    )


def selected():
    return text("#schedule h2 small").split(":")[0].removeprefix("Point ")


def best(rows, metric):
    return min(rows, key=lambda row: float(row[metric]))


class Page(Case):
    def report(self, *flags, out="out", fragment=""):
        without_gnuplot = {**os.environ, "PATH": str(self.folder)}
        self.said = self.call("report", out, *flags, env=without_gnuplot)
        self.page = self.folder / out / "report.html"
        browser.open(self.page, fragment)
        self.check_health()

    def check_health(self):
        self.assertEqual(browser.complaints(), [])
        markup = browser.evaluate("document.querySelector('main').innerHTML")
        self.assertNotRegex(markup, "NaN|undefined|Infinity|null")

    def tearDown(self):
        self.check_health()

    def go(self, fragment):
        browser.evaluate(f"location.hash = {json.dumps(fragment)}")
        browser.evaluate("new Promise((done) => setTimeout(done, 20))")
        browser.settle()

    def check_accounts(self, row):
        joules = {"J": 1, "kJ": 1e3, "kWh": 3.6e6, "MWh": 3.6e9}[texts("#accounts thead th")[1]]
        for table, wanted in (1, float(row["energy"]) / joules), (2, float(row["cost"])):
            cells = texts(f"#accounts > div:nth-of-type({table}) td:nth-child(2)")
            *items, total = (0 if cell.startswith("<") else float(cell) for cell in cells)
            self.assertAlmostEqual(total / wanted, 1, delta=1e-3)
            self.assertAlmostEqual(sum(items) / wanted, 1, delta=5e-4 * len(items))

    def test_a_campaign_on_graphs(self):
        everything = self.front(self.write("e.yaml", CAMPAIGN))
        rows = [row for row in everything if row["workload"] == "g.yaml"]
        self.report()
        self.assertIn(f"{len(everything)} points, each with its schedule", self.said.stdout)
        self.assertIn("repeats are too few", text("#warnings"))
        self.assertIn("g.yaml", text("#provenance tbody"))
        self.assertIn("Hypervolume", text("#tables"))
        self.assertEqual(len(texts("#fronts figure")), 4)
        self.assertEqual(len(texts("#indicators figure")), 7)
        self.assertIn("Evaluations", text("#indicators figure:only-child"))
        self.assertIn("Nash compromise", text("#schedule h2"))
        self.check_clicks(rows)
        self.check_schedule(best(rows, "hazard"))
        self.check_keys(rows)
        self.check_saving()
        self.go(f"#point={everything[-1]['id']}")
        self.assertEqual(selected(), everything[-1]["id"])
        self.assertIn("fft", text("#fronts h2"))
        self.go("#point=99999")
        self.assertIn("No point has this id", text("#schedule"))

    def check_clicks(self, rows):
        browser.click(*max(browser.evaluate(MARKERS), key=lambda spot: spot[1]))
        self.assertEqual(selected(), best(rows, "energy")["id"])
        self.assertEqual(browser.evaluate("location.hash"), f"#point={selected()}")
        lowest_end = browser.evaluate(
            """(() => {
              const plot = document.querySelector("[aria-label='parallel coordinates']");
              plot.scrollIntoView({block: "center"});
              const ends = [...plot.querySelectorAll("g[stroke-opacity] path")].map((path) =>
                DOMPoint.fromPoint(path.getPointAtLength(1e6)).matrixTransform(plot.getScreenCTM()));
              return ends.map(({x, y}) => [x + 3, y + 3]).sort((a, b) => b[1] - a[1])[0];
            })()"""
        )
        browser.click(*lowest_end)
        self.assertEqual(selected(), best(rows, "hazard")["id"])

    def check_schedule(self, row):
        self.check_accounts(row)
        steps = list(csv.DictReader(io.StringIO(self.call("schedule", "out", row["id"]).stdout)))
        step = max(steps, key=lambda step: float(step["finish"]) - float(step["start"]))
        self.assertRegex(text("#schedule svg"), r"Power \(k?W\).*Temperature \(°C\)")
        x, y = middle_of("#schedule svg svg text", step["task"])
        browser.mouse("mouseMoved", x, y)
        name, place, span = text("#tooltip").split("\n")
        self.assertEqual(name, step["task"])
        self.assertEqual(place, f"on {step['node']} at {step['frequency']} GHz")
        self.assertAlmostEqual(float(span.split()[-2]), float(step["finish"]), delta=1)
        whole = text("#schedule svg")
        browser.mouse("mousePressed", x - 10, y)
        browser.mouse("mouseReleased", x + 10, y)
        self.assertNotEqual(text("#schedule svg"), whole)
        browser.click(x, y, clicks=2)
        self.assertEqual(text("#schedule svg"), whole)

    def check_keys(self, rows):
        browser.evaluate("document.querySelectorAll('#fronts figure svg')[2].focus()")
        browser.press("Home")  # of hazard against energy
        self.assertEqual(selected(), best(rows, "energy")["id"])
        browser.press("ArrowRight")
        self.assertGreater(
            float(rows[int(selected())]["energy"]), float(best(rows, "energy")["energy"])
        )
        browser.click(*middle_of("#fronts label", "nsga2"))
        self.assertEqual(len(browser.evaluate(MARKERS)), 1)

    def check_saving(self):
        spot = middle_of("#fronts figure button")
        saved = browser.download(lambda: browser.click(*spot), self.folder)
        words = list(ElementTree.parse(saved).getroot().itertext())
        self.assertLessEqual({"Makespan (s)", "heft", "HEFT"}, set(words))

    def test_names_stay_text_and_objectives_may_be_constant(self):
        tasks = [{"name": HOSTILE, "work": 10}, {"name": "__proto__", "work": 0}]
        graph = self.write("h.json", json.dumps({"tasks": tasks}))
        experiment = {
            "workloads": [{"file": graph, "label": HOSTILE}],
            "platform": {"node_types": [{"name": HOSTILE, "count": 2}, {"name": "b"}]},
            "schedulers": [{"name": "heft", "label": HOSTILE}, "cpop"],
            "objectives": ["makespan", "energy", "hazard", "cost", "peak_temperature"],
        }
        self.front(self.write("e.json", json.dumps(experiment)), out="<b> it's")
        self.report(out="<b> it's")
        self.assertNotIn(b"onerror", self.page.read_bytes())
        self.assertEqual(texts("img, b"), [])
        self.assertEqual(len(texts("#fronts figure")), 11)
        for part in "#fronts h2", "#fronts .legend", "#schedule h2", "#schedule svg", "#tables":
            self.assertIn(HOSTILE, text(part))
        self.assertIn("mosched schedule '<b> it'\\''s' 0", texts("#schedule code"))

    def test_a_machine_room_with_shared_nodes(self):
        row = self.front(write_machine_room(self))[-1]
        self.report(fragment=f"#point={row['id']}")
        self.check_accounts(row)
        for item in "Rest of billing periods", "Transfers", "g CO₂", "twin@back":
            self.assertIn(item, text("#accounts"))
        self.assertIn(f"sets the room to {row['room_temperature']} °C", text("#schedule"))
        named = set(texts("#schedule svg svg text"))
        self.assertGreater(len(named), len(TASKS) / 2)
        for task in (task for task in TASKS if task["name"] in named and task["work"] > 60):
            browser.mouse("mouseMoved", *middle_of("#schedule svg svg text", task["name"], True))
            self.assertRegex(text("#tooltip"), f"{task['name']}\non {task['cores']} cores? of twin")

    def test_a_job_log(self):
        self.call("generate", "jobs", "size=80", "--out", "l.swf")
        rows = self.front("l.swf", "--power", "always-on,idle-timeout")
        self.report()
        browser.click(*max(browser.evaluate(MARKERS), key=lambda spot: spot[1]))
        self.assertEqual(selected(), rows[1]["id"])
        self.check_accounts(rows[1])
        self.assertIn("Asleep", text("#accounts"))
        for title in "Power (", "Waiting (jobs)", "Held (cores)", "Awake (nodes)", "(°C)", "Job":
            self.assertIn(title, text("#schedule svg"))
        for path in (self.folder / "out/cells").glob("*-series.csv.gz"):
            path.unlink()
        self.report()
        self.assertIn("schedulers.series=1h", text("#schedule .notice"))

    def test_a_job_that_ran_twice_has_one_lane(self):
        self.write("l.swf", "; MaxProcs: 2\n7 0 0 100 2 -1 -1 2 100\n8 5 0 50 1 -1 -1 1 50\n")
        self.write("f.csv", "node,failure,repair\nnode-1,60,90\n")
        self.front("l.swf", "--set", "schedulers.failures={name: recorded, file: f.csv}")
        self.report()
        self.assertIn("killed", text("#schedule svg"))
        # A lane's name, and then that on each of its runs.
        self.assertEqual([texts("#schedule svg text").count(name) for name in "78"], [3, 2])

    def test_one_objective_with_failed_and_infeasible_runs(self):
        experiment = f"""
workloads: [g.yaml]
objectives: [makespan]
constraints: {{deadline: {{sweep: [1, 1e6]}}}}
plugins: [{BUILD / "tests/faulty.so"}]
schedulers: [overlapper, heft, {{name: nsga2, evaluations: 200}}]
repeats: 2
"""
        self.call("run", self.write("e.yaml", experiment), "--out", "out", status=1)
        self.report()
        self.assertEqual(browser.evaluate("document.getElementById('problem').value"), "1")
        self.go("#problem=0")
        self.assertIn("heft, nsga2: 2 runs found nothing within", text("#fronts .notice"))
        self.assertNotIn("limit", texts("#fronts .legend label"))  # it is far off the axis
        self.assertIn("overlapper: 2 runs failed (", text("#fronts .notice"))
        self.assertIn("breaks a limit", text("#schedule .notice"))
        self.assertRegex(text("#schedule .notice"), r"Makespan is [\d.]+ s, and its limit 1 s")
        self.assertIn("nothing to measure", text("#indicators"))
        self.go("#problem=1")
        browser.click(*min(browser.evaluate(MARKERS), key=lambda spot: spot[1]))
        self.assertIn("heft", text("#schedule h2"))
        self.assertIn("no front", text("#indicators"))
        self.assertIn("schedulers.trace=true", text("#indicators"))

    def test_a_reliability_limit_is_drawn_and_no_label_is_cut_off(self):
        flags = "--scheduler", "nsga2", "--evaluations", 400
        hazards = sorted(float(row["hazard"]) for row in self.front("g.yaml", *flags, out="free"))
        limit = f"constraints.min_reliability={math.exp(-hazards[len(hazards) // 4])}"
        self.front("g.yaml", *flags, "--set", limit)
        self.report()
        self.assertEqual(len(texts("#fronts .limit")), 3)  # in two pairs, and on a parallel axis
        self.assertIn("limit", texts("#fronts .legend label"))
        self.assertEqual(browser.evaluate(CUT_OFF), [])
        self.assertIn("IGD 0", " ".join(texts("#indicators dt, #indicators dd")))

    def test_a_broken_cap_is_named(self):
        self.call("generate", "jobs", "size=3", "--out", "l.swf")
        self.front("l.swf", "--set", "schedulers.power_cap=1")
        self.report()
        self.assertIn("budget is broken by 3 runs of a job", " ".join(texts("#schedule .notice")))

    def test_a_page_keeps_its_size_and_the_schedules_that_matter(self):
        flags = "--scheduler", "nsga2", "--evaluations", 400, "--set", "repeats=6"
        rows = self.front("g.yaml", *flags)
        self.report("--page-size", "250kB")
        self.assertLess(self.page.stat().st_size, 250_000)
        self.assertIn("schedule not in this page", text("#fronts .legend"))
        self.assertIn(f"compromise: Nash {selected()} ", " ".join(self.summary.split()))
        browser.click(*middle_of("#fronts button", "Best energy"))
        self.check_accounts(best(rows, "energy"))
        last = rows[-2]["id"]
        self.go(f"#point={last}")
        self.assertIn("Makespan", text("#schedule .facts"))
        self.assertIn(f"mosched report out --point {last}", texts("#schedule code"))
        self.report("--page-size", "250kB", "--point", last, fragment=f"#point={last}")
        self.check_accounts(rows[-2])
        self.refused("report", "out", "--point", len(rows), saying="no point has the id")
        self.refused("report", "out", "--page-size", "1kB", saying="--page-size")


if __name__ == "__main__":
    skip_without_browser()
    unittest.main()
