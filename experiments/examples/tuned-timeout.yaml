# The front of waiting, energy and wear that a timeout, spare nodes and the queue's order can reach.
workloads:
  - {generate: jobs, size: 5000, processors: 128, load: 0.5}
objectives: [mean_bounded_slowdown, energy, hazard]
constraints:
  max_mean_wait: {times: 1.25}
schedulers:
  - {name: easy, label: ten-minutes, power: {name: idle-timeout, timeout: 10 min}}
  - name: easy
    label: tuned
    evaluations: 200
    points: 20
    queue_order: {search: [submit, shortest]}
    power:
      name: idle-timeout
      timeout: {search: {from: 1 min, to: 6 h}}
      spare: {search: {from: 0, to: 32}}
