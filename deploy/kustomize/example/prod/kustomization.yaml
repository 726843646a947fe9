resources: [../base]
images: [{name: busybox, newTag: "1.37"}]
configMapGenerator:
  - {name: settings, behavior: merge, literals: [BUCKET=lake]}
patches:
  - patch: |
      apiVersion: runcue.dev/v1
      kind: Job
      metadata: {name: load}
      spec:
        template:
          spec:
            containers:
              - name: main
                env: [{name: THREADS, value: "8"}]
                resources: {requests: {memory: 1Gi}}
