# What does each power policy save on a half-used machine, and how much longer do its users wait?
# For a real log, name its file instead: --set workloads=my-machine.swf
workloads:
  - {generate: jobs, size: 5000, processors: 128, load: 0.5}
constraints:
  max_mean_wait: {times: 1.1} # 10% more than with every node always on
schedulers:
  - name: easy
    power:
      sweep:
        - always-on
        - idle-timeout
        - adaptive-interval
        - adaptive-rate
        - cap-utilization
        - cap-slowdown
        - forecast
