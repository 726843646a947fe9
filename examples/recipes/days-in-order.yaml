# Each day's balance builds on the day before, so a day starts only when the one before it has succeeded.
#   runcue backfill balances --from 2025-03-01 --to 2025-03-31
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: carry-forward}
spec:
  argumentsFrom:
    day: {scheduledTime: "%Y-%m-%d", offset: -1d}
  template:
    spec:
      containers:
        - {name: main, image: "busybox:1.36", command: [echo, carrying]}
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: balances}
spec:
  type: Scheduled
  schedule: "0 3 * * *"
  startOnCreation: true
  waitFor: [{trigger: balances}]
  deadline: {at: "07:00"}
  actions: [{job: carry-forward}]
