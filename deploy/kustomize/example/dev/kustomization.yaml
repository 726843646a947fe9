resources: [../base]
namePrefix: dev-
patches:
  - patch: |
      apiVersion: runcue.dev/v1
      kind: Trigger
      metadata: {name: nightly}
      spec: {schedule: "@hourly"}
