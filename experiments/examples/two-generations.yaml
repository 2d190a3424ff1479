# A centre with old and new nodes: is it enough to let only the old ones sleep?
# The figures are illustrative. With a Slurm export in place of the generated log, `partitions` ties
# each job to its nodes, and `hosts` tells on which generation its runtime was measured.
workloads:
  - {generate: jobs, size: 5000, processors: 1024, load: 0.55}
objectives: [mean_wait, cost, hazard]
platform:
  name: centre
  room: {temperature: 24, cooling: 1.35}
  electricity_price: 0.22
  node_types:
    - name: new
      count: 8
      cores: 64
      speed: 1.3
      partitions: [main, large]
      hosts: "zen*"
      idle_power: 160
      levels: [{frequency: 1.5, power: 370}, {frequency: 2.4, power: 620}]
      sleep: {power: 15, enter_time: 20, wake_time: 3 min, wake_power: 300}
      thermal: {resistance: 0.08, heat_capacity: 1500, leakage: 0.8}
      faults: {permanent_rate: 0.05 /year, activation_energy: 0.7, per_cycle: 5e-5}
    - name: old
      count: 32
      cores: 16
      speed: 0.8
      partitions: [main, legacy]
      hosts: "cn[0-9]*"
      idle_power: 110
      levels: [{frequency: 1.2, power: 200}, {frequency: 2.6, power: 330}]
      sleep: {power: 10, enter_time: 10, wake_time: 4 min, wake_power: 170}
      thermal: {resistance: 0.14, heat_capacity: 900, leakage: 0.5}
      faults: {permanent_rate: 0.15 /year, activation_energy: 0.7, per_cycle: 2e-4}
schedulers:
  - {name: easy, label: all-awake}
  - {name: easy, label: old-sleep, power: {name: idle-timeout, timeout: 30 min, node_types: old}}
  - name: easy
    label: all-sleep
    power: {name: idle-timeout, timeout: 30 min, spare: 2}
    series: 1 h # for 'mosched schedule DIR 2 --series', and --nodes
