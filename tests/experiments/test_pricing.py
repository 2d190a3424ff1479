"""`pricing` in an experiment, and the price command."""
import re
import shutil
import unittest

from cli import EXAMPLES, ROOT, Case

SELLERS = """platform:
  node_types: [{name: a, price: 2}, {name: b, price: 1.5}, {name: c, price: 1}, {name: d, count: 0}]
pricing: {game: bertrand, price_sensitivity: 1, quality: {a: 5, b: 4, c: 3}}
"""
BIDDERS = """platform: {node_types: [{name: n, count: 9}]}
pricing:
  game: proportional-share
  users: {x: {values: 3}, y: {values: {n: 2}}, z: {values: 1.5/h}}
"""
USERS = """platform: p.yaml
workloads: [{file: g.yaml, label: x}, {file: g.yaml, label: y.json}]
constraints: {budget: {times: 3}}
pricing: {game: proportional-share, users: {y: {budget: 1.25}}}
schedulers: [heft]
"""


class Priced(Case):
    def price(self, *settings, status=0):
        return self.json("price", "e.yaml", *(f"--set={s}" for s in settings), status=status)

    def refuse(self, setting, saying):
        self.refused("price", "e.yaml", "--set", setting, saying=saying)

    def near(self, numbers, expected, delta):
        for number, wanted in zip(numbers, expected, strict=True):
            self.assertAlmostEqual(number, wanted, delta=delta)


class Sellers(Priced):
    def setUp(self):
        super().setUp()
        self.write("e.yaml", SELLERS)

    def test_known_prices_need_no_workload(self):
        market = self.price()
        self.near(market["prices"].values(), (3.644305, 2.922082, 2.266384, 0), 5e-7)
        self.assertEqual((market["converged"], list(market["sellers"])), (True, ["a", "b", "c"]))
        self.assertLess(market["max_gain"], 1e-20)
        self.assertRegex(self.call("price", "e.yaml").stdout, r"\n  a +1 +2 +3\.644305 ")
        twins = self.price(
            "platform.node_types=[{name: a, price: 1}, {name: b, price: 1}]",
            "pricing={game: bertrand, price_sensitivity: 4, quality: {a: 8, b: 8}}",
        )
        self.near(twins["prices"].values(), (1.472927, 1.472927), 5e-7)

    def test_an_owner_takes_one_higher_markup(self):
        prices = self.price("pricing.owners={acme: [a, b]}")["prices"]
        self.assertAlmostEqual(prices["a"] - 2, prices["b"] - 1.5)
        self.assertGreater(prices["a"], 3.7)

    def test_the_defaults(self):
        market = self.price(
            "platform.node_types.a={name: a, price: 2, speed: 2, idle_power: 8}",
            "platform.node_types.b.idle_power=1",
            "platform.node_types.b.faults={transient_rate: 1e-6}",
            "platform.node_types.c.idle_power=2",
            "pricing={game: bertrand, quality: {c: -1}}",
        )
        self.near([s["quality"] for s in market["sellers"].values()], (4.5, 3, -1), 1e-12)
        self.assertAlmostEqual(market["price_sensitivity"], 2 / 1.5)

    def test_a_game_that_does_not_converge_is_not_used(self):
        for setting in ("pricing.max_rounds=2", "pricing.quality.a=1e18"):
            market = self.price(setting, status=1)
            self.assertFalse(market["converged"])
            self.assertGreater(market["max_gain"], 1e-9)
            words = ("e.yaml", "--set", setting, "--set", "workloads=g.yaml")
            self.assertIn("NOT an equilibrium", self.call("price", *words, status=1).stdout)
            self.assertIn("its max_gain is", self.call("run", *words, status=1).stderr)
            self.assertFalse((self.folder / "results").exists())

    def test_bad_input(self):
        self.refuse("pricing=null", "no game sets the prices")
        self.refuse("pricing=bertrand", "must be a map such as {game: bertrand}")
        self.refuse("pricing.game=bertand", "did you mean 'bertrand'?")
        self.refuse("pricing.qualities=1", "did you mean 'quality'?")
        self.refuse("pricing.users={}", "unknown key 'users' in bertrand")
        self.refuse("pricing.price_sensitivity=0", "price_sensitivity must be")
        self.refuse("pricing.owners={p: a, q: [a]}", "'a' already belongs to 'p'")
        self.refuse("pricing.quality.a={sweep: [1, 2]}", "pricing.quality.a is swept")
        self.refuse("platform.node_types.c.name=cc", "e.yaml:3: unknown node type 'c'; did you")

    def test_every_command_uses_the_prices(self):
        self.write("e.yaml", "workloads: g.yaml\nschedulers: heft\npricing: {game: bertrand}")
        types = [
            f"--set=platform.node_types.{t}.price={p}" for t, p in self.price()["prices"].items()
        ]
        by_hand = ("e.yaml", "--set=pricing=null", *types)
        (row,) = self.front("e.yaml")
        self.assertIn("max_gain", self.summary)
        self.confirm(row, "e.yaml")
        self.confirm(row, *by_hand)
        self.assertEqual(
            self.json("bound", "e.yaml", "--quick"), self.json("bound", *by_hand, "--quick")
        )
        self.assertEqual(self.front("out/resolved.yaml", out="again"), [row])
        self.front("e.yaml", "--set=pricing.game=none")
        self.assertFalse((self.folder / "out/prices.csv").exists())
        self.assertEqual(self.read("out/earlier/1/prices.csv"), self.read("again/prices.csv"))

    def test_sweeps_make_columns(self):
        self.write(
            "e.yaml",
            "workloads: [g.yaml, g.yaml]\nschedulers: heft\n"
            "pricing: {sweep: [null, {game: bertrand, owners: {sweep: [null, '=me']}}]}",
        )
        rows = self.front("e.yaml")
        self.assertEqual([row["pricing.owners"] for row in rows], ["", "null", "'=me"] * 2)
        self.assertTrue(float(rows[0]["cost"]) < float(rows[1]["cost"]) < float(rows[2]["cost"]))
        owners = [row["owner"] for row in self.table("out/prices.csv")]
        self.assertEqual(owners, ["turbo", "general", "eco", "'=me", "'=me", "'=me"])
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)
        self.assertTrue(self.price("pricing={game: bertrand}")["converged"])
        self.refused("bound", "e.yaml", "--workload", "g.yaml", saying="pricing is swept")


class Users(Priced):
    def setUp(self):
        super().setUp()
        self.write("e.yaml", USERS)

    def test_known_shares_need_no_workload(self):
        self.write("e.yaml", BIDDERS)
        for count in (1, 9):
            market = self.price(f"platform.node_types.n.count={count}")
            users = market["users"].values()
            self.near([user["shares"]["n"] for user in users], (5 / 9, 1 / 3, 1 / 9), 1e-12)
            self.near((market["prices"]["n"], market["efficiency_loss"]), (4 / 3, 1 / 6), 1e-12)
        self.assertEqual([user["nodes"]["n"] for user in users], [5, 3, 1])
        self.assertAlmostEqual(
            self.price("pricing.users.x.allowance=2")["users"]["x"]["bids"]["n"], 2
        )
        self.price("pricing.users.x.allowance=2", "pricing.max_rounds=1", status=1)
        self.refuse("pricing.users.x.budget=1", "give 'x' an 'allowance'")
        self.refuse("pricing.users=null", "no one bids")

    def test_equal_users_take_turns(self):
        market = self.price(
            "pricing.users=null", "platform.node_types.count=1", "constraints.budget=9"
        )
        nodes = [list(user["nodes"].values()) for user in market["users"].values()]
        self.assertEqual(nodes, [[1, 0], [0, 1]])

    def test_each_front_is_on_the_users_own_nodes_and_budget(self):
        market = self.price()
        self.assertEqual(self.json("price", "e.yaml", "--workload", "y"), market)
        (listed,) = self.front("g.yaml", "--platform", "p.yaml", "--scheduler", "heft")
        rows = self.front("e.yaml")
        self.assertIn("efficiency loss", self.summary)
        self.assertEqual([float(row["budget"]) for row in rows], [3 * float(listed["cost"]), 1.25])
        for row in rows:
            self.confirm(row, "e.yaml", "--workload", row["workload"])
            won = market["users"][row["workload"]]["nodes"]
            self.assertEqual(
                {step["node"] for step in self.table("point.csv")},
                {f"{name}-{i}" for name, count in won.items() for i in range(count)},
            )
        self.assertEqual(sum(int(row["nodes"]) for row in self.table("out/prices.csv")), 5)
        self.assertEqual(self.front("out/resolved.yaml", out="again"), rows)

    def test_values_and_allowances_come_from_the_budget(self):
        self.write("t.yaml", "tasks: [{name: s, times: {a: 1 h, b: 4 h}}, {name: t, work: 3 h}]")
        self.write(
            "e.yaml",
            "workloads: t.yaml\nconstraints: {budget: 12}\npricing: {game: proportional-share}\n"
            "platform:\n  electricity_price: 0.5\n"
            "  node_types: [{name: a, idle_power: 1 kW}, {name: b}, {name: c}]",
        )
        user = self.price()["users"]["t.yaml"]
        self.near(user["values"].values(), (12 / 4 - 0.5, 12 / 7, 9 / 3), 1e-12)
        self.assertAlmostEqual(user["allowance"], 12 / 4)
        self.assertEqual(
            self.price("pricing.users.t.values.a=0")["users"]["t.yaml"]["stranded"], False
        )
        self.assertTrue(
            self.price("pricing.users.t.values={a: 0, b: 0}")["users"]["t.yaml"]["stranded"]
        )

    def test_a_user_without_nodes_does_not_stop_the_others(self):
        poor = ("e.yaml", "--set", "pricing.users.y.budget=0.01")
        done = self.call("run", *poor, "--out", "out")
        for text in (done.stdout, done.stderr):
            self.assertIn("y.json won too few nodes", text)
        self.assertEqual([row["workload"] for row in self.table("out/runs.csv")], ["x"])
        self.assertIn("too few", self.call("bound", *poor, "--workload", "y", status=1).stderr)
        self.assertIn(
            "nothing to schedule", self.call("run", *poor, "--budget", 0, status=1).stderr
        )

    def test_stranding_knows_groups_and_ties(self):
        # Two equal bidders get one node in each group, and each calls its own n-0 and n-1.
        self.write(
            "e.yaml",
            "workloads: [{file: t.yaml, label: x}, {file: g.yaml, label: y}]\n"
            "pricing: {game: proportional-share, users: {x: {values: 9}, y: {values: 9}}}\n"
            "platform:\n  groups: [{name: r}, {name: s}]\n"
            "  node_types: [{name: n, count: 4, group: [r, s]}]",
        )
        for task, stranded in (
            ("times: {n: 1}", False),
            ("times: {n@s: 1}, node: n-1", False),
            ("times: {n@r: 1}, node: n-1", True),
            ("work: 1, node: n-2", True),
        ):
            self.write("t.yaml", f"tasks: [{{name: a, {task}}}]")
            self.assertEqual(self.price()["users"]["x"]["stranded"], stranded, task)
            self.assertIn(f"{2 - stranded} run", self.call("run", "e.yaml", "--dry-run").stderr)

    def test_an_override_finds_a_name_with_a_dot(self):
        market = self.price("pricing.users={y.json: {budget: 1}}", "pricing.users.y.json.budget=2")
        self.assertEqual(market["users"]["y.json"]["budget"], 2)

    def test_a_swept_budget_is_a_market_each_and_a_seed_is_not(self):
        sweeps = ("--budget", "{sweep: [1, 2]}", "--seed", "{sweep: [1, 2]}")
        self.assertEqual(len(self.front("e.yaml", *sweeps)), 8)
        budgets = [row["constraints.budget"] for row in self.table("out/prices.csv")]
        self.assertEqual(budgets, ["1"] * 4 + ["2"] * 4)
        for command in ("price", "bound"):
            self.refused(
                command, "e.yaml", "--workload", "x", *sweeps[:2], saying="budget is swept"
            )
        self.price("seed={sweep: [1, 2]}")

    def test_bad_input(self):
        self.refuse("constraints=null", "the user 'x' has nothing to bid by")
        self.refuse("pricing.users.xx={}", "unknown workload 'xx'; did you mean 'x'?")
        self.refuse("pricing.users={y: {}, y.json: {}}", "'y.json' is given twice")
        self.refuse("pricing.users.x.value=1", "did you mean 'values'?")
        self.refuse("pricing.users.x.values=-1", "values cannot be negative")
        self.refuse("workloads.x.beta={sweep: [0, 1]}", "each workload is one user")


class Examples(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)

    def test_less_competition_buys_a_worse_front(self):
        fronts = {}
        for row in self.front("competition.yaml"):
            self.assertEqual(row["feasible"], "true")
            fronts.setdefault(row["pricing"], []).append(row)
        times, energies = (
            [min(float(row[name]) for row in front) for front in fronts.values()]
            for name in ("makespan", "energy")
        )
        self.assertTrue(energies[0] * 1.05 < energies[1] < energies[2] / 1.5, energies)
        self.assertGreater(times[2], 1.02 * max(times[:2]))

    def test_every_user_gets_a_front(self):
        self.assertEqual(len({row["workload"] for row in self.front("users.yaml")}), 3)

    def test_the_manuals_markets(self):
        page = (ROOT / "docs/markets.md").read_text("utf-8")
        for block in re.findall("```yaml\n(.*?)```", page, re.DOTALL):
            self.assertTrue(self.json("price", self.write("e.yaml", block))["converged"])


if __name__ == "__main__":
    unittest.main()
