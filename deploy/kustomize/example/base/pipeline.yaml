apiVersion: runcue.dev/v1
kind: Pool
metadata: {name: warehouse}
spec: {size: 2}
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: extract}
spec:
  template:
    spec:
      containers:
        - name: main
          image: busybox
          command: [sh, -c, 'echo "extracting to $BUCKET"']
          envFrom: [{configMapRef: {name: settings}}]
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: load}
spec:
  pool: warehouse
  template:
    spec:
      containers:
        - name: main
          image: busybox
          command: [sh, -c, 'echo "loading with $THREADS threads, in $MODE mode"']
          env: [{name: THREADS, value: "1"}, {name: MODE, value: append}]
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: nightly}
spec:
  type: Scheduled
  schedule: "0 2 * * *"
  startOnCreation: true
  actions:
    - job: extract
    - {job: load, after: [extract]}
