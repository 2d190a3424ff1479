# What can be had for less money than HEFT's schedule costs?
workloads: [variant-calling.yaml]
objectives: [makespan, energy, reliability]
constraints:
  budget: {between: 0.75} # three quarters of the way from a cheap greedy schedule's cost to HEFT's
schedulers: [fusion]
