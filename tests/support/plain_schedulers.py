"""The schedulers as docs/schedulers.md defines them: naive, in exact fractions, and written apart
from the C. Each takes a Problem and returns a Schedule.

Tasks and nodes are their positions in the files. `min` and `max` return the first of equals, and
that settles ties.
"""
import math
import statistics
from collections import namedtuple
from fractions import Fraction
from functools import cache

# `times` maps a node type to the time at the top level; `parents` maps a task to its bytes.
Task = namedtuple("Task", "times release parents")
# `levels` go from the top one down. `price` is per second.
Node = namedtuple("Node", "name type levels price")
Level = namedtuple("Level", "frequency power fault_rate")
Step = namedtuple("Step", "task node level start finish")


class Problem:
    """A graph on a platform with no idle power, heat or sleep."""

    def __init__(self, tasks, nodes, bandwidth, latency, joule_price):
        self.tasks = tasks
        self.nodes = nodes
        self.bandwidth = bandwidth
        self.latency = latency
        self.joule_price = joule_price
        self.in_file = range(len(tasks))
        self.sorted = []
        for task in self.in_file:
            self.sort_in(task)

    def sort_in(self, task):
        """Ancestors that the file lists too late move up to just before the task."""
        if task not in self.sorted:
            for parent in sorted(self.parents(task)):
                self.sort_in(parent)
            self.sorted.append(task)

    def ready(self, placed, order):
        return [t for t in order if t not in placed and all(p in placed for p in self.parents(t))]

    def parents(self, task):
        return self.tasks[task].parents

    @cache
    def children(self, task):
        return [child for child in self.in_file if task in self.parents(child)]

    @cache
    def hosts(self, task):
        return [n for n, node in enumerate(self.nodes) if node.type in self.tasks[task].times]

    def choices(self, task):
        return [(node, level) for node in self.hosts(task) for level in self.nodes[node].levels]

    @cache
    def time(self, task, node, level=None):
        top = self.nodes[node].levels[0]
        at_top = Fraction(self.tasks[task].times[self.nodes[node].type])
        return at_top * top.frequency / (level or top).frequency

    @cache
    def mean_time(self, task):
        return statistics.mean(self.time(task, node) for node in self.hosts(task))

    def median_time(self, task):
        return statistics.median(self.time(task, node) for node in self.hosts(task))

    @cache
    def transfer(self, parent, child):
        if len(self.nodes) == 1:
            return 0
        return self.latency + Fraction(self.parents(child)[parent], self.bandwidth)

    @cache
    def energy(self, task, node, level):
        return self.time(task, node, level) * level.power

    @cache
    def cost(self, task, node, level):
        rent = self.time(task, node, level) * self.nodes[node].price
        return rent + self.energy(task, node, level) * self.joule_price

    @cache
    def hazard(self, task, node, level):
        return self.time(task, node, level) * level.fault_rate


class Schedule(dict):
    """Each placed task's Step."""

    def __init__(self, problem):
        self.problem = problem

    def add(self, step):
        self[step.task] = step

    def makespan(self):
        return max(step.finish for step in self.values())

    def remote_parents(self, task, node):
        return [parent for parent in self.problem.parents(task) if self[parent].node != node]

    def bytes_in(self, task, node):
        return sum(self.problem.parents(task)[p] for p in self.remote_parents(task, node))

    def bytes_moved(self):
        return sum(self.bytes_in(step.task, step.node) for step in self.values())

    def attempt(self, task, node, insert, level=None):
        problem = self.problem
        level = level or problem.nodes[node].levels[0]
        time = problem.time(task, node, level)
        ready = max(
            [problem.tasks[task].release]
            + [self[p].finish for p in problem.parents(task)]
            + [self[p].finish + problem.transfer(p, task) for p in self.remote_parents(task, node)]
        )
        others = [step for step in self.values() if step.node == node]
        starts = [ready] + [step.finish for step in others if step.finish > ready]
        if insert:
            start = min(
                s for s in starts if all(o.finish <= s or s + time <= o.start for o in others)
            )
        else:
            start = max(starts)
        return Step(task, node, level, start, start + time)

    def attempts(self, task, insert):
        return [self.attempt(task, node, insert) for node in self.problem.hosts(task)]

    def earliest_finish(self, task, insert):
        return min(self.attempts(task, insert), key=lambda step: step.finish)

    def earliest_start(self, task, insert):
        return min(self.attempts(task, insert), key=lambda step: (step.start, step.finish))


# Ranks


def paths_to_the_end(problem, time, transfer):
    length = {}
    for task in reversed(problem.sorted):
        onward = [transfer(task, child) + length[child] for child in problem.children(task)]
        length[task] = time(task) + max(onward, default=0)
    return length


def upward_ranks(problem):
    return paths_to_the_end(problem, problem.mean_time, problem.transfer)


def static_levels(problem, time):
    return paths_to_the_end(problem, time, lambda parent, child: 0)


def downward_ranks(problem):
    rank = {}
    for task in problem.sorted:
        ways = [
            rank[parent] + problem.mean_time(parent) + problem.transfer(parent, task)
            for parent in problem.parents(task)
        ]
        rank[task] = max(ways, default=0)
    return rank


# A fixed priority and a placement rule


def by_priority(problem, priority, place):
    schedule = Schedule(problem)
    while ready := problem.ready(schedule, problem.sorted):
        schedule.add(place(schedule, max(ready, key=priority)))
    return schedule


def heft(problem):
    return by_priority(problem, upward_ranks(problem).get, lambda s, t: s.earliest_finish(t, True))


def cpop(problem):
    up, down = upward_ranks(problem), downward_ranks(problem)
    path = [max(problem.ready([], problem.in_file), key=up.get)]
    while children := problem.children(path[-1]):
        path.append(max(children, key=lambda child: problem.transfer(path[-1], child) + up[child]))

    def merit(node):
        times = [problem.time(task, node) for task in path if node in problem.hosts(task)]
        return len(times), -sum(times)

    chosen = max(range(len(problem.nodes)), key=merit)

    def place(schedule, task):
        if task in path and chosen in problem.hosts(task):
            return schedule.attempt(task, chosen, True)
        return schedule.earliest_finish(task, True)

    return by_priority(problem, lambda task: up[task] + down[task], place)


def peft(problem):
    @cache
    def optimistic(task, node):
        def through(child, host):
            transfer = 0 if host == node else problem.transfer(task, child)
            return transfer + problem.time(child, host) + optimistic(child, host)

        return max(
            (min(through(c, host) for host in problem.hosts(c)) for c in problem.children(task)),
            default=Fraction(0),
        )

    def priority(task):
        return statistics.mean(optimistic(task, node) for node in problem.hosts(task))

    def place(schedule, task):
        steps = schedule.attempts(task, True)
        return min(steps, key=lambda s: (s.finish + optimistic(task, s.node), s.finish))

    return by_priority(problem, priority, place)


def hlfet(problem):
    level = static_levels(problem, problem.mean_time)
    return by_priority(problem, level.get, lambda s, t: s.earliest_start(t, False))


def mcp(problem):
    rank = upward_ranks(problem)

    def priority(task):
        # The infinity puts the shorter of two lists that agree first.
        children = sorted((rank[child] for child in problem.children(task)), reverse=True)
        return [rank[task], *children, math.inf]

    return by_priority(problem, priority, lambda s, t: s.earliest_start(t, True))


def hps_fcsc(problem, attributes=("rank", "output", "children"), tolerance=0):
    up, down = upward_ranks(problem), downward_ranks(problem)
    value = {
        "rank": up.get,
        "level": static_levels(problem, problem.mean_time).get,
        "path": lambda task: up[task] + down[task],
        "early": lambda task: -down[task],
        "work": problem.mean_time,
        "children": lambda task: len(problem.children(task)),
        "output": lambda task: sum(problem.parents(c)[task] for c in problem.children(task)),
        "input": lambda task: sum(problem.parents(task).values()),
    }
    priority = {task: [value[name](task) for name in attributes] for task in problem.in_file}

    def one_pass(patience):
        def place(schedule, task):
            wait_per_byte = patience * problem.mean_time(task) / (value["input"](task) or 1)

            def price(step):
                moved = schedule.bytes_in(task, step.node)
                return step.finish + wait_per_byte * moved, moved, step.finish

            return min(schedule.attempts(task, True), key=price)

        return by_priority(problem, priority.get, place)

    passes = [one_pass(0)] + [one_pass(Fraction(4) ** power) for power in range(-3, 3)]
    short = [s for s in passes if s.makespan() <= passes[0].makespan() * (1 + tolerance)]
    return min(short, key=lambda s: (s.bytes_moved(), s.makespan()))


# Every ready task is tried at each step


def by_trial(problem, place, urgency):
    schedule = Schedule(problem)
    while ready := problem.ready(schedule, problem.in_file):
        steps = [place(schedule, task, insert=False) for task in ready]
        schedule.add(max(steps, key=lambda step: urgency(schedule, step)))
    return schedule


def etf(problem):
    level = static_levels(problem, problem.mean_time)
    return by_trial(problem, Schedule.earliest_start, lambda _, s: (-s.start, level[s.task]))


def dls(problem):
    level = static_levels(problem, problem.median_time)

    def urgency(_, step):
        fixed = level[step.task] + problem.median_time(step.task)
        return fixed - step.finish, fixed

    return by_trial(problem, Schedule.earliest_finish, urgency)


def min_min(problem):
    return by_trial(problem, Schedule.earliest_finish, lambda _, step: -step.finish)


def max_min(problem):
    return by_trial(problem, Schedule.earliest_finish, lambda _, step: step.finish)


def sufferage(problem):
    def urgency(schedule, step):
        finishes = sorted(s.finish for s in schedule.attempts(step.task, False)) + [math.inf]
        return finishes[1] - finishes[0]

    return by_trial(problem, Schedule.earliest_finish, urgency)


def on_demand(problem, overhead):
    schedule = Schedule(problem)
    idle_since = [0] * len(problem.nodes)
    queue = []
    now = 0

    def joins(task):
        finishes = [schedule[parent].finish for parent in problem.parents(task)]
        return max([problem.tasks[task].release, *finishes])

    while ready := problem.ready(schedule, problem.in_file):
        now = max(now, min(max(idle_since[n], joins(t)) for t in ready for n in problem.hosts(t)))
        queue += sorted((t for t in ready if joins(t) <= now and t not in queue), key=joins)
        _, node, place = min(
            (idle_since[n], n, place) for place, t in enumerate(queue) for n in problem.hosts(t)
        )
        task = queue.pop(place)
        now += overhead
        fetches = [problem.transfer(p, task) for p in schedule.remote_parents(task, node)]
        start = now + max(fetches, default=0)
        idle_since[node] = start + problem.time(task, node)
        schedule.add(Step(task, node, problem.nodes[node].levels[0], start, idle_since[node]))
    return schedule


# Under one limit


def least(problem, amount, task):
    return min(amount(task, node, level) for node, level in problem.choices(task))


def rationed(problem, allowance, amount, reserve, aim):
    needs = [least(problem, amount, task) for task in problem.in_file]

    def used(step):
        return amount(step.task, step.node, step.level)

    def place(schedule, task):
        later = [other for other in problem.in_file if other != task and other not in schedule]
        held = max(sum(reserve[t] for t in later), sum(needs[t] for t in later))
        left = allowance - sum(map(used, schedule.values())) - held
        steps = [schedule.attempt(task, node, True, level) for node, level in problem.choices(task)]
        fitting = [step for step in steps if used(step) <= left]
        if fitting:
            return min(fitting, key=lambda step: (aim(step), step.finish))
        return min(steps, key=lambda step: (used(step), step.finish))

    return by_priority(problem, upward_ranks(problem).get, place)


def mslecc(problem, energy_budget):
    reserve = [least(problem, problem.energy, task) for task in problem.in_file]
    return rationed(problem, energy_budget, problem.energy, reserve, lambda step: step.finish)


def mslbl(problem, budget):
    def most(task):
        # A level that is cheaper than all above it is never the dearest on its node.
        return max(problem.cost(task, n, problem.nodes[n].levels[0]) for n in problem.hosts(task))

    low = [least(problem, problem.cost, task) for task in problem.in_file]
    high = [most(task) for task in problem.in_file]
    share = (budget - sum(low)) / ((sum(high) - sum(low)) or 1)
    reserve = [a + share * (b - a) for a, b in zip(low, high)]
    return rationed(problem, budget, problem.cost, reserve, lambda step: step.finish)


def esrg(problem, min_reliability):
    hazard = Fraction(-math.log(min_reliability))
    share = hazard / len(problem.tasks)
    reserve = [share] * len(problem.tasks)
    return rationed(
        problem, hazard, problem.hazard, reserve, lambda s: problem.energy(s.task, s.node, s.level)
    )
