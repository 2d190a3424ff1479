# What does one budget buy when the nodes are sold at cost, by three rivals, or by one owner?
platform: mixed12
workloads: [variant-calling.yaml]
objectives: [makespan, energy]
constraints:
  budget: 1.7 # absolute, since a relative one would rise with the prices
pricing:
  sweep:
    - {game: none}
    - {game: bertrand}
    - {game: bertrand, owners: cartel}
schedulers: [{name: fusion, evaluations: 20000}]
