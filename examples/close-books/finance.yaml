# The finance team closes yesterday's books once every hour of that day has been loaded.
# Berlin's 30 March 2025 had 23 hours. To try that day:
#   runcue fire close-books -n finance --scheduled-time 2025-03-31T05:00
#   runcue why close-books -n finance
#   runcue backfill hourly -n data --from 2025-03-29T23:00Z --to 2025-03-30T21:00Z
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: close, namespace: finance}
spec:
  argumentsFrom:
    day: {scheduledTime: "%Y-%m-%d", offset: -1d}
  template:
    spec:
      containers:
        - {name: main, image: "busybox:1.36", command: [echo, closing]}
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: close-books, namespace: finance}
spec:
  type: Scheduled
  schedule: "0 5 * * *"
  timeZone: Europe/Berlin
  startOnCreation: true
  waitFor:
    - {trigger: hourly, namespace: data, period: Day, offset: -1d}
  deadline: {at: "08:00"}
  actions: [{job: close}]
