writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:28:05Z'
    generation: 1
    name: load
    namespace: e2e-between-retries-269bd8
    resourceVersion: '6991'
    uid: ad06118b-4b78-4f1b-9841-78cf3637ffe8
  spec:
    defaultArguments:
      table: orders
    maxRetries: 2
    retryDelay: 5m
    template:
      spec:
        automountServiceAccountToken: false
        containers:
        - command:
          - sh
          - -c
          - exit 1
          - sh
          image: busybox:1.36
          name: main
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:07Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 1
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/uid: 85368a8e-5bff-4014-87a2-921b7b8fd5ce
    creationTimestamp: '2026-12-31T05:28:09Z'
    generateName: load-
    generation: 1
    labels:
      runcue.dev/job: load
    name: load-7tb7w
    namespace: e2e-between-retries-269bd8
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Job
      name: load
      uid: ad06118b-4b78-4f1b-9841-78cf3637ffe8
    resourceVersion: '7119'
    uid: 85368a8e-5bff-4014-87a2-921b7b8fd5ce
  spec:
    job: load
  status:
    arguments:
      table: orders
    attempts:
    - batchJob: load-1-ety2juns4x
      completionTime: '2026-12-31T05:28:26.153879Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: load-1-ety2juns4x-kpc2s
      reason: ExitCode
      runningSince: '2026-12-31T05:28:16Z'
      startTime: '2026-12-31T05:28:11.144578Z'
      state: FAILED
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:11Z'
      message: Attempt 1 of 3 failed; the next starts at 2026-12-31T05:33:26Z. Container
        main exited with code 1.
      reason: Retrying
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:11Z'
      reason: Retrying
      status: 'False'
      type: Finished
    definition:
      maxRetries: 2
      retryDelay: 5m
      tasks:
      - startTimeout: 15m
        template:
          metadata:
            annotations:
              runcue.dev/containers: main
            labels:
              runcue.dev/job: load
              runcue.dev/run: load-7tb7w
          spec:
            automountServiceAccountToken: false
            containers:
            - args:
              - --table
              - orders
              command:
              - sh
              - -c
              - exit 1
              - sh
              env:
              - name: ARG_TABLE
                value: orders
              - name: RUNCUE_RUN
                value: load-7tb7w
              - name: RUNCUE_JOB
                value: load
              - name: RUNCUE_SCHEDULED_TIME
                value: '2026-12-31T05:28:09Z'
              image: busybox:1.36
              name: main
            restartPolicy: Never
        timeout: 2d
    message: Attempt 1 of 3 failed; the next starts at 2026-12-31T05:33:26Z. Container
      main exited with code 1.
    observedGeneration: 1
    reason: Retrying
    startTime: '2026-12-31T05:28:11.144568Z'
    state: WAITING
    uid: 85368a8e-5bff-4014-87a2-921b7b8fd5ce
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-ety2juns4x
    namespace: e2e-between-retries-269bd8
    uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
    resourceVersion: '7149'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:11Z'
    labels:
      runcue.dev/job: load
      runcue.dev/run: load-7tb7w
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:11.144568Z","arguments":{"table":"orders"},"attempts":[{"number":1,"batchJob":"load-1-ety2juns4x","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:11.144578Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","exit
        1","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"ARG_TABLE","value":"orders"},{"name":"RUNCUE_RUN","value":"load-7tb7w"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:09Z"}],"args":["--table","orders"]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/job":"load","runcue.dev/run":"load-7tb7w"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"maxRetries":2,"retryDelay":"5m"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-7tb7w
      uid: 85368a8e-5bff-4014-87a2-921b7b8fd5ce
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
          batch.kubernetes.io/job-name: load-1-ety2juns4x
          controller-uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
          job-name: load-1-ety2juns4x
          runcue.dev/batch-job: load-1-ety2juns4x
          runcue.dev/job: load
          runcue.dev/run: load-7tb7w
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - exit 1
          - sh
          args:
          - --table
          - orders
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_TABLE
            value: orders
          - name: RUNCUE_RUN
            value: load-7tb7w
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:09Z'
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        activeDeadlineSeconds: 172800
        dnsPolicy: ClusterFirst
        automountServiceAccountToken: false
        securityContext: {}
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: Failed
  status:
    conditions:
    - type: FailureTarget
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:27Z'
      lastTransitionTime: '2026-12-31T05:28:27Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:35Z'
      lastTransitionTime: '2026-12-31T05:28:35Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:28:12Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-ety2juns4x-kpc2s
    generateName: load-1-ety2juns4x-
    namespace: e2e-between-retries-269bd8
    uid: c2ddaab1-8a9c-4a29-91d1-68c36d1e3f6d
    resourceVersion: '7141'
    creationTimestamp: '2026-12-31T05:28:13Z'
    labels:
      batch.kubernetes.io/controller-uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
      batch.kubernetes.io/job-name: load-1-ety2juns4x
      controller-uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
      job-name: load-1-ety2juns4x
      runcue.dev/batch-job: load-1-ety2juns4x
      runcue.dev/job: load
      runcue.dev/run: load-7tb7w
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-ety2juns4x
      uid: 2cdded6f-039c-486c-abc9-c6e5829da65b
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - exit 1
      - sh
      args:
      - --table
      - orders
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_TABLE
        value: orders
      - name: RUNCUE_RUN
        value: load-7tb7w
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:09Z'
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    activeDeadlineSeconds: 172800
    dnsPolicy: ClusterFirst
    serviceAccountName: default
    serviceAccount: default
    automountServiceAccountToken: false
    nodeName: node
    securityContext: {}
    schedulerName: default-scheduler
    tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 300
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 300
    priority: 0
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
  status:
    phase: Failed
    conditions:
    - type: PodReadyToStartContainers
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:19Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:15Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:15Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:15Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:15Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.116
    podIPs:
    - ip: 10.240.0.116
    startTime: '2026-12-31T05:28:15Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:28:16Z'
          finishedAt: '2026-12-31T05:28:16Z'
          containerID: containerd://a8dd56b6ea81aedfbba650e176d988ff5ba9ea33ea2ca1158ffc1a6efac24b6b
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://a8dd56b6ea81aedfbba650e176d988ff5ba9ea33ea2ca1158ffc1a6efac24b6b
      started: false
    qosClass: BestEffort
takenAt: '2026-12-31T05:28:39Z'
