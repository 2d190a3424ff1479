# Two schedulers under two deadlines, with three seeds each.
platform: small-lab.yaml
workloads: [variant-calling.yaml]
objectives: [energy, cost]
constraints:
  deadline: {sweep: [{times: 1.2}, 1 h]}
  max_temperature: 85 °C
schedulers:
  - heft
  - {name: fusion, evaluations: 10000, points: 40}
repeats: 3
