"""mosched fit: reading measurements, saying what they cannot show, and writing platform files."""
import math
import re
import shlex
import shutil
import unittest
from xml.etree import ElementTree

from cli import EXAMPLES, ROOT, Case

LEVELS = ((1, 0.8), (1.5, 0.85), (2, 1), (3, 1.2))
BOLTZMANN = 8.617333262e-5


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def watts(frequency, voltage):
    return 40 + 20 * voltage**2 * frequency


def fault_rate(voltage):
    return 1e-6 * 10 ** (5 * (1.2 - voltage))


def heating(resistance=0.25, powers=(30, 150, 60)):
    """Rows of time, power and temperature, for 200 J/K in air of 21 °C."""
    temperature = 21
    for step in range(60):
        power = powers[step // 20]
        yield 10 * step, power, temperature
        steady = 21 + resistance * power
        temperature = steady + (temperature - steady) * math.exp(-10 / (200 * resistance))


def life_test():
    for celsius in (70, 90, 110):
        scale = 5e4 * math.exp(0.6 / BOLTZMANN * (1 / (celsius + 273.15) - 1 / 333.15))
        for rank in range(8):
            life = scale * math.sqrt(-math.log(1 - (rank + 0.5) / 8))
            yield min(life, 3e4), int(life < 3e4), 2, celsius


class Fits(Case):
    def setUp(self):
        super().setUp()
        self.write(
            "power.csv", table("frequency,voltage,power", [(f, v, watts(f, v)) for f, v in LEVELS])
        )
        self.write(
            "runtime.csv", table("frequency,time", [(f, 0.6 * 3 / f + 0.4) for f, _ in LEVELS])
        )
        self.write("thermal.csv", table("time,power,temperature", heating()))
        self.write("faults.csv", table("voltage,rate", [(v, fault_rate(v)) for v in (0.7, 1, 1.3)]))
        self.write("arrhenius.csv", table("hours,failed,count,temperature", life_test()))
        self.write("lifetimes.csv", table("time", [[t] for t in (0, 10, 40, 45, 100, 190, 200)]))

    def fit(self, kind, *words, text=None):
        return self.json("fit", kind, self.write("d.csv", text) if text else f"{kind}.csv", *words)

    def near(self, found, tolerance=1e-5, **expected):
        for name, value in expected.items():
            self.assertAlmostEqual(found[name] / value, 1, delta=tolerance, msg=name)

    def one_task(self, frequency, seconds=100, node="node-0", platform="m.yaml"):
        """The model's metrics for a task of this length at this level."""
        self.write("one.yaml", f"tasks: [{{name: a, work: {seconds}, beta: 0}}]")
        self.write("s.csv", f"task,node,frequency\na,{node},{frequency}\n")
        return self.json("evaluate", "one.yaml", "s.csv", "--platform", platform)


class Reading(Fits):
    def test_plain_files_need_no_option(self):
        self.near(self.fit("power")["parameters"], static_power=40, capacitance=20)
        self.near(self.fit("runtime")["parameters"], beta=0.6)
        self.near(self.fit("thermal")["parameters"], resistance=0.25, heat_capacity=200, ambient=21)
        self.near(
            self.fit("faults")["parameters"],
            decades_per_volt=-5,
            sensitivity=3,
            transient_rate=fault_rate(1.3),
        )
        self.near(
            self.fit("arrhenius")["parameters"],
            0.1,
            activation_energy=0.6,
            shape=2,
            scale=5e4 * 3600,
        )
        self.near(
            self.fit("lifetimes", "--nodes", 4)["parameters"], mean=200 / 6, permanent_rate=6 / 800
        )

    def test_titles_units_and_spreadsheets(self):
        rows = [(1000 * f, 1000 * v, 1000 * watts(f, v)) for f, v in LEVELS]
        plain = table("a,b,c", rows)
        units = ["--units", "{frequency: MHz, voltage: mV}", "--units", "{power: mW}"]
        german = plain.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
        for text, words in (
            (plain, ["--columns", "{frequency: a, voltage: B, power: c}", *units]),
            (table("freq_mhz,Voltage [MV],power_mw", rows), []),
            ("\ufeffRack 7\r\n" + german.replace("a;b;c", "frequency;voltage;power"), units),
            (
                table(
                    "frequency (Hz),volt,power",
                    [(f"{f} GHz", v, f"{watts(f, v)}W") for f, v in LEVELS],
                ),
                [],
            ),
            (2 * table("freq_mhz,volt_mv,power_mw", rows) + "900,800,N/A\n", []),
        ):
            self.near(
                self.fit("power", *words, text=text)["parameters"], static_power=40, capacitance=20
            )
        self.assertIn("left out 1 row", self.call("fit", "power", "d.csv").stderr)
        self.assertIn("exponent", self.fit("power", "--columns", "{voltage: null}")["parameters"])
        self.write("d.csv", table("frequency,volt_mv,power", rows))
        self.assertIn("{frequency: MHz}", self.call("fit", "power", "d.csv").stderr)

    def test_the_likely_unit_of_a_frequency_is_named(self):
        for unit, factor in (("MHz", 1e3), ("kHz", 1e6), ("Hz", 1e9)):
            self.write("d.csv", table("frequency,time", [(f * factor, 1 / f) for f, _ in LEVELS]))
            self.assertIn(f"{{frequency: {unit}}}", self.call("fit", "runtime", "d.csv").stderr)

    def test_voltages_also_give_an_exponent(self):
        rows = [(f, f**0.4, watts(f, f**0.4)) for f, _ in LEVELS]
        fit = self.fit("power", text=table("frequency,voltage,power", rows))
        self.near(fit["parameters"], static_power=40, capacitance=20, exponent=1.8)
        self.assertNotIn("exponent", fit["piece"]["node_types"][0]["dynamic_power"])
        self.assertNotIn("given", self.call("fit", "power", "d.csv").stdout)

    def test_unsorted_rows_are_sorted_but_runs_are_not_mixed(self):
        rows = list(heating())
        for column in (1, 2):
            text = table("time,power,temperature", sorted(rows, key=lambda row: row[column]))
            self.near(self.fit("thermal", text=text)["parameters"], heat_capacity=200, ambient=21)
        second = [(t + 1, p, c) for t, p, c in heating(powers=(150, 30, 90))]
        self.write("d.csv", table("time,power,temperature", rows + second))
        self.refused("fit", "thermal", "d.csv", saying="d.csv:62: the time turns back")

    def test_a_log_covers_the_nodes_that_it_names(self):
        rows = [(node, t, t + 1) for node, t in zip("abacba", (0, 10, 40, 45, 100, 200))]
        for header in ("node,failure,repair", "host,timestamp,failure"):
            fit = self.fit("lifetimes", text=table(header, rows))
            self.near(fit["parameters"], mean=40, permanent_rate=1 / 120)
        self.assertIn("for the 3 that the log names", self.call("fit", "lifetimes", "d.csv").stderr)
        fit = self.json("fit", "lifetimes", "d.csv", "--nodes", 10)
        self.near(fit["parameters"], permanent_rate=1 / 400)
        fit = self.json("fit", "lifetimes", "d.csv", "--by", "host")
        self.near(fit["groups"][0]["parameters"], permanent_rate=3 / 200)
        self.write("d.csv", table("hours", [[t + 1] for _, t, _ in rows]))
        self.assertIn("{time: hours}", self.call("fit", "lifetimes", "d.csv").stderr)
        fit = self.json("fit", "lifetimes", "d.csv", "--columns", "{time: hours}")
        self.near(fit["parameters"], mean=40 * 3600)

    def test_times_in_other_forms(self):
        rows = list(heating())
        dated = [(f"2024-03-01 10:{t // 60:02}:{t % 60:02}", p, c + 273.15) for t, p, c in rows]
        runs = [(*row, run) for row in rows for run in "ab"]
        for text in (
            table("timestamp,power,temperature (K)", dated),
            table("time,power,temperature", reversed(rows)),
            table("time,power,temperature,run", runs),
        ):
            self.near(self.fit("thermal", text=text)["parameters"], heat_capacity=200, ambient=21)
        log = table(
            "date,event", [("1/2/2024", "down"), ("1/3/2024 9:00", "up"), ("1/12/2024", "down")]
        )
        self.near(
            self.fit("lifetimes", "--units", "{time: m/d/y}", text=log)["parameters"], mean=864000
        )
        self.near(
            self.fit("lifetimes", "--units", "{time: d/m/y}", text=log)["parameters"],
            mean=304 * 86400,
        )
        self.refused("fit", "lifetimes", "d.csv", saying="d.csv:2: say how to read the date")
        self.write("d.csv", "time\n45304.4\n45306.5\n45316\n")
        self.assertIn("{time: d}", self.call("fit", "lifetimes", "d.csv").stderr)

    def test_rows_are_chosen_grouped_and_held_out(self):
        rows = [(*row, gpu) for gpu in (1, 2, 3) for row in heating(gpu / 10)]
        self.write("thermal.csv", table("time,power,temperature,gpu", rows))
        fit = self.fit("thermal", "--by", "gpu", "--test", "time>=400")
        self.near(fit["parameters"], resistance=0.2)
        self.assertEqual(
            [(g["name"], g["rows"]) for g in fit["groups"]], [("1", 40), ("2", 40), ("3", 40)]
        )
        self.assertEqual(fit["test_residuals"]["count"], 60)
        self.assertLess(fit["test_residuals"]["largest"], 1e-4)
        self.assertEqual(
            [t["name"] for t in fit["piece"]["node_types"]], ["gpu-1", "gpu-2", "gpu-3"]
        )
        for conditions in (["gpu=3.0"], ["gpu != 1, 2"], ["gpu>1", "gpu=[13]"]):
            words = [word for condition in conditions for word in ("--where", condition)]
            self.near(self.fit("thermal", *words)["parameters"], resistance=0.3)
        self.refused("fit", "thermal", "thermal.csv", saying="thermal.csv:62: the time turns back")

    def test_a_missing_reading_passes_no_comparison(self):
        rows = [(f, v, watts(f, v), 5) for f, v in LEVELS]
        rows += [(2, 1, 999, missing) for missing in ("", "N/A", "NaN")]
        fit = self.fit(
            "power", "--where", "fan>=1", text=table("frequency,voltage,power,fan", rows)
        )
        self.assertEqual(fit["rows"], 4)
        self.near(fit["parameters"], static_power=40, capacitance=20)

    def test_components(self):
        rows = [(t, "fan") for t in (0, 30, 70, 130, 200)] + [(90, "disk"), (95, "disk")]
        fit = self.fit("lifetimes", text=table("time,component", rows))
        fan, disk = fit["groups"]
        self.near(fit["parameters"], mean=200 / 6)
        self.near(fan["parameters"], mean=50)
        self.near(disk["parameters"], permanent_rate=2 / 200)
        self.assertEqual(disk["not_identified"]["shape"], "too few failures")
        criteria = [law["aic"] for law in fit["ranking"]]
        self.assertEqual((len(criteria), criteria), (3, sorted(criteria)))

    def test_residuals_and_confidence(self):
        text = table("frequency,power", [(1, 11), (1, 9), (2, 20), (2, 20)])
        fit = self.fit("power", "--exponent", 1, "--confidence", "90%", text=text)
        first = fit["residuals"]["points"][0]
        self.near(first, line=2, observed=11, fitted=10, residual=1)
        self.near(fit["residuals"], rmse=math.sqrt(0.5), largest=1)
        self.assertAlmostEqual(fit["intervals"]["capacitance"][1], 10 + 2.919986, 5)

    def test_what_the_data_cannot_show_gets_no_number(self):
        for kind, text, name, why in (
            ("power", "frequency,power\n2,50\n2,51\n2,52\n", "capacitance", "same frequency"),
            ("power", "frequency,power\n1,50\n2,70\n2,72\n", "exponent", "two frequencies"),
            ("power", "frequency,power\n1,50\n2,70\n3,72\n", "exponent", "outside 0.1 to 12"),
            ("runtime", "frequency,time\n2,5\n2,6\n", "beta", "same frequency"),
            (
                "thermal",
                table("time,power,temperature", heating(powers=[90] * 3)),
                "resistance",
                "constant",
            ),
            ("thermal", "time,power,temperature\n0,5,30\n1,50,31\n", "resistance", "too few rows"),
            ("faults", "voltage,rate\n1,0\n0.9,0\n", "sensitivity", "no row has a fault"),
            ("arrhenius", "hours,failed,temperature\n9,0,50\n9,0,80\n", "shape", "nothing failed"),
            (
                "arrhenius",
                "hours,failed,temperature\n3,1,80\n5,1,80\n9,1,80\n",
                "activation_energy",
                "one temperature",
            ),
            ("lifetimes", "time\n5\n", "mean", "two failures"),
        ):
            fit = self.fit(kind, "--plot", "p.svg", text=text)
            self.assertNotIn(name, fit["parameters"])
            self.assertIn(why, fit["not_identified"][name])
            done = self.call("fit", kind, "d.csv", "--out", "m.yaml", status=1)
            self.assertIn(why, done.stdout)
            self.assertFalse((self.folder / "m.yaml").exists())
        fit = self.fit("runtime", text="frequency,time\n1,3\n2,2\n")
        self.assertEqual((fit["parameters"], fit["intervals"]), ({"beta": 0.5}, {}))
        self.assertIn("too few rows", fit["weakly_identified"]["beta"])

    def test_bad_input(self):
        for text, saying in (
            (
                "clock,power\n1,2\n",
                "d.csv:1: the file has no column 'frequency'; its columns are clock, power",
            ),
            ("frequency,power\n", "no rows below the header"),
            (
                "frequency,power\n1,2\n2,high\n",
                "d.csv:3: power must be a finite number, not 'high'",
            ),
            ("frequency,power\n0,2\n", "d.csv:2: frequency must be above 0"),
            ("frequency,power (hp)\n1,2\n", "d.csv:1: power cannot have the unit 'hp'"),
            ("frequency,power_w,power_mw\n1,2,3\n", "both 'power_w' and 'power_mw'"),
        ):
            self.refused("fit", "power", self.write("d.csv", text), saying=saying)
        for words, saying in (
            (["--where", "voltag=1"], "did you mean 'voltage'"),
            (["--where", "voltage"], "is no condition"),
            (["--where", "voltage>9"], "no row meets"),
            (["--test", "voltage>0"], "every row meets"),
            (["--columns", "{frequncy: a}"], "did you mean 'frequency'"),
            (["--columns", "{voltage: vdd}"], "no column 'vdd'"),
            (["--ambient", 20], "does not apply"),
            (["--plot", "power.csv"], "must end in .svg"),
            (["--out", "g.yaml"], "no platform file"),
        ):
            self.refused("fit", "power", "power.csv", *words, saying=saying)
        self.refused("fit", "thermo", "power.csv", saying="did you mean 'thermal'")
        self.write("d.csv", "hours,failed,temperature\n5,3,80\n")
        self.refused("fit", "arrhenius", "d.csv", saying="d.csv:2: failed is '3'")

    def test_plots_and_files_keep_names_as_text(self):
        name = "<b>&: #x"
        self.write(
            "d.csv", table("frequency,power,kind", [(f, 9 + f**3, name) for f, _ in LEVELS])
        )
        self.call("fit", "power", "d.csv", "--by", "kind", "--plot", "p.svg", "--out", "m.yaml")
        self.assertIn(name, ElementTree.fromstring(self.read("p.svg")).itertext())
        self.near(self.one_task(2, node=f"{name}-0"), energy=1700)
        for kind in ("power", "runtime", "thermal", "faults", "arrhenius", "lifetimes"):
            self.call("fit", kind, f"{kind}.csv", "--plot", "p.svg")
            curve = ElementTree.fromstring(self.read("p.svg")).find("{*}polyline")
            self.assertGreater(len(curve.get("points").split()), 2)
            self.assertNotRegex(self.read("p.svg").decode(), r"\b(nan|inf)\b")


class Writing(Fits):
    def test_the_platform_gives_the_fitted_power(self):
        for idle in ([], ["--idle-power", 25], ["--idle-power", 45]):
            self.fit("power", "--out", "m.yaml", *idle)
            for frequency, voltage in LEVELS:
                self.near(self.one_task(frequency), energy=100 * watts(frequency, voltage))
        fit = self.fit("power", "--out", "m.json", "--columns", "{voltage: null}")
        for point in fit["residuals"]["points"]:
            self.near(self.one_task(point["x"], platform="m.json"), energy=100 * point["fitted"])

    def test_the_platform_gives_the_fitted_temperature(self):
        self.fit("thermal", "--out", "m.yaml")
        self.fit("power", "--out", "m.yaml")
        idle, busy = 21 + 0.25 * 40, 21 + 0.25 * watts(3, 1.2)
        self.near(self.one_task(3, 50), peak_temperature=busy + (idle - busy) / math.e)

    def test_the_fault_law_is_restated_for_the_platforms_levels(self):
        self.fit("power", "--out", "m.yaml")
        self.fit("faults", "--out", "m.yaml")
        for frequency, voltage in LEVELS:
            self.near(self.one_task(frequency), hazard=100 * fault_rate(voltage))
        self.fit("power", "--out", "m.yaml", "--where", "frequency=1.5,2")
        self.near(self.one_task(1.5), hazard=100 * fault_rate(0.85))
        self.assertEqual(self.read("m.yaml").count(b"power fitted to"), 1)
        done = self.call("fit", "faults", "faults.csv", "--where", "voltage>=1", "--out", "m.yaml")
        self.assertIn("extrapolated", done.stderr)

    def test_faults_alone_bring_their_levels(self):
        rows = [(f, v, fault_rate(v) * 10 ** (-0.1 * f)) for f in (1, 2, 3) for v in (0.8, 1.2)]
        self.fit("faults", "--out", "m.yaml", text=table("frequency,voltage,rate", rows))
        self.near(self.one_task(1), hazard=100 * rows[0][2])
        self.near(self.one_task(3), hazard=100 * rows[-1][2])
        self.call("fit", "faults", "d.csv", "--plot", "p.svg")
        self.assertIn("2 GHz", ElementTree.fromstring(self.read("p.svg")).itertext())

    def test_levels_without_voltages_get_the_faults_by_frequency(self):
        self.fit("power", "--out", "m.yaml", text="frequency,power\n1,11\n2,18\n3,37\n")
        rows = [(f, v, 1e-6 * 10 ** (3 - f)) for f, v in LEVELS]
        self.fit("faults", "--out", "m.yaml", text=table("frequency,voltage,rate", rows))
        self.near(self.one_task(2), hazard=100 * 1e-5)

    def test_the_permanent_rate_is_moved_to_the_reference_temperature(self):
        self.write("m.yaml", "node_types: [{name: node, reference_temperature: 85}]")
        self.fit("arrhenius", "--out", "m.yaml")
        hot = self.fit("arrhenius", "--reference-temperature", 85)["parameters"]
        self.near(self.one_task(1), hazard=100 / hot["scale"] / math.gamma(1 + 1 / hot["shape"]))
        self.fit("lifetimes", "--out", "m.yaml", "--nodes", 1000)
        self.near(self.one_task(1), hazard=100 * 6 / 200 / 1000)

    def test_a_platform_keeps_the_rest(self):
        self.refused("fit", "thermal", "thermal.csv", "--out", "p.yaml", saying="--type")
        before = self.read("p.yaml") + b"# a remark\n"
        self.write("p.yaml", before)
        desktop = self.one_task(2, node="desktop-0", platform="p.yaml")
        fit = self.fit("thermal", "--out", "p.yaml", "--type", "server")
        self.assertEqual(fit["piece"]["room"]["temperature"], "22 °C")
        thermal = fit["piece"]["node_types"][0]["thermal"]
        self.assertEqual(thermal, {"resistance": 0.25, "heat_capacity": 200, "leakage": "0.4 W/K"})
        self.assertEqual(self.one_task(2, node="desktop-0", platform="p.yaml"), desktop)
        self.assertEqual(self.read("p.yaml").splitlines()[0], before.splitlines()[0])
        self.assertEqual(self.read("p.yaml.bak"), before)
        after = self.read("p.yaml")
        self.write("d.csv", table("time,power,temperature", heating(3)))
        self.refused(
            "fit", "thermal", "d.csv", "--out", "p.yaml", "--type", "server", saying="runaway"
        )
        self.assertEqual(self.read("p.yaml"), after)
        words = ["--out", "p.yaml", "--type", "new", "--ambient", 18]
        done = self.call("fit", "thermal", "thermal.csv", *words)
        self.assertIn("with 1 new node type", done.stdout)
        self.assertIn("the room stays at 22 °C", done.stderr)

    def test_beta_goes_to_the_workloads(self):
        rows = [
            (app, f, beta * 3 / f + 1 - beta)
            for app, beta in (("a", 0.2), ("b", 0.5), ("c", 0.9))
            for f in (1, 2, 3)
        ]
        self.write("runtime.csv", table("app,frequency,time", rows))
        self.write("a.yaml", "tasks: [{name: a, work: 10}]")
        self.write(
            "e.yaml",
            "platform: {node_types: [{name: n, levels: [1, 3]}]}\n"
            "workloads: [a.yaml, {file: a.yaml, label: z}]",
        )
        self.fit("runtime", "--by", "app", "--out", "e.yaml")
        self.write("s.csv", "task,node,frequency\na,n-0,1\n")
        for label, seconds in (("a.yaml", 14), ("z", 20)):
            self.near(
                self.json("evaluate", "e.yaml", "s.csv", "--workload", label), makespan=seconds
            )
        self.refused(
            "fit", "runtime", "runtime.csv", "--out", "p.yaml", saying="option of workloads"
        )


class Manual(Case):
    def test_from_three_files_to_a_front(self):
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)
        page = (ROOT / "docs/fitting.md").read_text("utf-8")
        for line in re.search("```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
            done = self.call(*shlex.split(line)[1:])
            self.assertNotIn("warning", done.stderr)
            self.assertNotIn("identified", done.stdout)
        rows = self.table("measured/fronts.csv")
        fastest, thriftiest = (
            min(rows, key=lambda row: float(row[name])) for name in ("makespan", "energy")
        )
        self.assertGreater(float(thriftiest["hazard"]), float(fastest["hazard"]))
        self.assertLess(float(thriftiest["energy"]), float(fastest["energy"]))
        self.assertGreater(float(fastest["peak_temperature"]), 60)

    def test_built_in_platforms_print_as_files_that_give_the_same(self):
        page = (ROOT / "docs/fitting.md").read_text("utf-8")
        for platform in self.json("list")["platforms"]:
            name = platform["name"]
            text = self.call("list", "--platform", name).stdout
            named, printed = (
                self.front("g.yaml", "--scheduler", "heft", "--platform", source, out=name + out)[0]
                for source, out in ((name, "-named"), (self.write("f.yaml", text), "-printed"))
            )
            self.assertEqual(named | {"platform": ""}, printed | {"platform": ""})
            if "measured" in platform["summary"]:
                self.assertRegex(text, "(?s)github.com.*# Assumed: ")
                self.assertIn(f"| `{name}` |", page)
        self.refused("list", "--platform", "b200", saying="b200x8")


if __name__ == "__main__":
    unittest.main()
