# A clean-up runs however the chain ends. It keeps the scratch area of a failed chain, which a retry needs.
#   runcue fire rebuild --wait
#   runcue fire rebuild --arg code=1 --wait
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: build-index}
spec:
  defaultArguments: {code: "0"}
  template:
    spec:
      containers:
        - name: main
          image: "busybox:1.36"
          command: [sh, -c, 'echo "working in scratch/$RUNCUE_ORIGINAL_CHAIN"; exit "$ARG_CODE"']
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: drop-scratch}
spec:
  timeout: 10m    # neither a stop nor a chainTimeout ends a final step
  template:
    spec:
      containers:
        - name: main
          image: "busybox:1.36"
          command:
            - sh
            - -c
            - |
              [ "$RUNCUE_CAUSE" = chain=SUCCEEDED ] && verb=dropping || verb=keeping
              echo "$verb scratch/$RUNCUE_ORIGINAL_CHAIN"
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: rebuild}
spec:
  type: OnDemand
  workflow: index
  actions: [{job: build-index}]
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: rebuild-over}
spec:
  type: Conditional
  startOnCreation: true
  workflow: index    # without it, this would follow every chain that has no workflow
  when: {chain: [SUCCEEDED, FAILED, STOPPED]}
  actions: [{job: drop-scratch}]
