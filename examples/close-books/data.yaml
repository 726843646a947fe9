# The data team loads one hour of orders every hour, and lets the finance team wait for those loads.
#   kubectl create namespace data && kubectl create namespace finance
#   kubectl apply -f examples/close-books/
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: load-orders, namespace: data}
spec:
  argumentsFrom:
    hour: {scheduledTime: "%Y-%m-%dT%H%z"}
  maxConcurrentRuns: 4
  template:
    spec:
      containers:
        - {name: main, image: "busybox:1.36", command: [echo, loading]}
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: hourly, namespace: data}
spec:
  type: Scheduled
  schedule: "0 * * * *"
  startOnCreation: true
  maxConcurrentChains: 5
  sharedWith: [finance]
  actions: [{job: load-orders}]
