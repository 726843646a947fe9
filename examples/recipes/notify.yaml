# One channel hears of every failure, missed deadline and unhealthy stream in the namespace. It needs a Secret:
#   kubectl create secret generic notify --from-literal=RUNCUE_NOTIFY_URLS=slack://TOKEN/CHANNEL
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: send-alert}
spec:
  maxRetries: 5
  timeout: 5m
  template:
    spec:
      containers:
        - name: main
          image: "runcue:dev" # the image that your operator runs
          command: [runcue, notify]
          envFrom: [{secretRef: {name: notify}}]
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: alerts}
spec:
  type: Event
  startOnCreation: true
  source:
    runcue: {types: [ChainFailed, DeadlineMissed, ContinuousJobUnhealthy, ContinuousJobRecovered]}
  # A storm of failures becomes one message: it goes once 30s pass without another, or after 5m at the latest.
  batch: {quiet: 30s, window: 5m}
  actions: [{job: send-alert}]
