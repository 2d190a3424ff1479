# Three users bid for one cluster, and each gets a front on the nodes that it wins.
platform: mixed12
workloads:
  - {file: variant-calling.yaml, label: clinic}
  - {file: variant-calling.yaml, label: lab}
  - {file: variant-calling.yaml, label: student}
constraints:
  budget: {times: 2} # twice what HEFT's schedule costs on the whole cluster at the listed prices
pricing:
  game: proportional-share
  users:
    clinic: {budget: {times: 2.5}}
    student: {budget: {times: 1.7}}
schedulers: [{name: fusion, evaluations: 10000}]
