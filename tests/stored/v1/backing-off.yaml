writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: ContinuousJob
  metadata:
    creationTimestamp: '2026-12-31T05:28:29Z'
    generation: 1
    name: ingest
    namespace: e2e-backing-off-5eacf2
    resourceVersion: '7328'
    uid: 20b35b57-7911-43e2-97ea-84feafb57e74
  spec:
    backoff:
      failureThreshold: 1
      initialDelay: 4m
    minInterval: 1s
    taskRetryMode: Never
    tasks:
    - name: read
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
    backoff:
      consecutiveFailures: 2
      delay: 4m
      nextRunTime: '2026-12-31T05:32:55.500216Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:35Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:55Z'
      message: '2 runs failed in a row. Task read: Container main exited with code
        1.'
      reason: BackingOff
      status: 'False'
      type: Healthy
    - lastTransitionTime: '2026-12-31T05:28:35Z'
      reason: UpToDate
      status: 'True'
      type: UpToDate
    lastFailure:
      message: 'Task read: Container main exited with code 1.'
      reason: ExitCode
      run: ingest-2-5phow3wgoo
      time: '2026-12-31T05:28:55.500216Z'
    lastStartTime: '2026-12-31T05:28:50.389109Z'
    message: 'The next run starts at 2026-12-31T05:32:55Z. 2 runs failed in a row.
      Task read: Container main exited with code 1.'
    nextTryTime: '2026-12-31T05:32:55.500216Z'
    observedGeneration: 1
    reason: BackingOff
    runNumber: 2
    state: BACKING_OFF
    tasksDigest: 1461c6c665b9
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 20b35b57-7911-43e2-97ea-84feafb57e74
    creationTimestamp: '2026-12-31T05:28:34Z'
    generation: 1
    labels:
      runcue.dev/continuous-job: ingest
    name: ingest-1-hiclqb2ewq
    namespace: e2e-backing-off-5eacf2
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: ContinuousJob
      name: ingest
      uid: 20b35b57-7911-43e2-97ea-84feafb57e74
    resourceVersion: '7237'
    uid: 1db3065f-b1d8-4a7e-80d9-b7c258e026f8
  spec:
    continuousJob: ingest
  status:
    attempts:
    - batchJob: ingest-read-1-qtncbz4sln
      completionTime: '2026-12-31T05:28:44.421801Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: ingest-read-1-qtncbz4sln-hp4c8
      reason: ExitCode
      runningSince: '2026-12-31T05:28:41Z'
      startTime: '2026-12-31T05:28:38.934112Z'
      state: FAILED
      task: read
    completionTime: '2026-12-31T05:28:45.257217Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:36Z'
      message: 'Task read: Container main exited with code 1.'
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:45Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:45Z'
      message: 'Task read: Container main exited with code 1.'
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: 'Task read: Container main exited with code 1.'
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:28:36.444631Z'
    state: FAILED
    uid: 1db3065f-b1d8-4a7e-80d9-b7c258e026f8
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 20b35b57-7911-43e2-97ea-84feafb57e74
    creationTimestamp: '2026-12-31T05:28:48Z'
    generation: 1
    labels:
      runcue.dev/continuous-job: ingest
    name: ingest-2-5phow3wgoo
    namespace: e2e-backing-off-5eacf2
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: ContinuousJob
      name: ingest
      uid: 20b35b57-7911-43e2-97ea-84feafb57e74
    resourceVersion: '7317'
    uid: 3ce3565b-7c36-4be6-84e5-08adfa5d56e2
  spec:
    continuousJob: ingest
  status:
    attempts:
    - batchJob: ingest-read-1-rv3zkjmlwn
      completionTime: '2026-12-31T05:28:54.949347Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: ingest-read-1-rv3zkjmlwn-9mp5k
      reason: ExitCode
      runningSince: '2026-12-31T05:28:53Z'
      startTime: '2026-12-31T05:28:51.645426Z'
      state: FAILED
      task: read
    completionTime: '2026-12-31T05:28:55.500216Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:50Z'
      message: 'Task read: Container main exited with code 1.'
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:55Z'
      message: 'Task read: Container main exited with code 1.'
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: 'Task read: Container main exited with code 1.'
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:28:50.389109Z'
    state: FAILED
    uid: 3ce3565b-7c36-4be6-84e5-08adfa5d56e2
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: ingest-read-1-qtncbz4sln
    namespace: e2e-backing-off-5eacf2
    uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
    resourceVersion: '7259'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:39Z'
    labels:
      runcue.dev/continuous-job: ingest
      runcue.dev/run: ingest-1-hiclqb2ewq
      runcue.dev/task: read
    annotations:
      runcue.dev/backoff-delay: 0s
      runcue.dev/consecutive-failures: '0'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: ingest-1-hiclqb2ewq
      uid: 1db3065f-b1d8-4a7e-80d9-b7c258e026f8
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
          batch.kubernetes.io/job-name: ingest-read-1-qtncbz4sln
          controller-uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
          job-name: ingest-read-1-qtncbz4sln
          runcue.dev/batch-job: ingest-read-1-qtncbz4sln
          runcue.dev/continuous-job: ingest
          runcue.dev/run: ingest-1-hiclqb2ewq
          runcue.dev/task: read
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
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: ingest-1-hiclqb2ewq
          - name: RUNCUE_JOB
            value: ingest
          - name: RUNCUE_TASK
            value: read
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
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
      lastProbeTime: '2026-12-31T05:28:47Z'
      lastTransitionTime: '2026-12-31T05:28:47Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:50Z'
      lastTransitionTime: '2026-12-31T05:28:50Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:28:39Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: ingest-read-1-rv3zkjmlwn
    namespace: e2e-backing-off-5eacf2
    uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
    resourceVersion: '7337'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:51Z'
    labels:
      runcue.dev/continuous-job: ingest
      runcue.dev/run: ingest-2-5phow3wgoo
      runcue.dev/task: read
    annotations:
      runcue.dev/backoff-delay: 0s
      runcue.dev/consecutive-failures: '1'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: ingest-2-5phow3wgoo
      uid: 3ce3565b-7c36-4be6-84e5-08adfa5d56e2
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
          batch.kubernetes.io/job-name: ingest-read-1-rv3zkjmlwn
          controller-uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
          job-name: ingest-read-1-rv3zkjmlwn
          runcue.dev/batch-job: ingest-read-1-rv3zkjmlwn
          runcue.dev/continuous-job: ingest
          runcue.dev/run: ingest-2-5phow3wgoo
          runcue.dev/task: read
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
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: ingest-2-5phow3wgoo
          - name: RUNCUE_JOB
            value: ingest
          - name: RUNCUE_TASK
            value: read
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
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
      lastProbeTime: '2026-12-31T05:28:55Z'
      lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:56Z'
      lastTransitionTime: '2026-12-31T05:28:56Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:28:52Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: ingest-read-1-qtncbz4sln-hp4c8
    generateName: ingest-read-1-qtncbz4sln-
    namespace: e2e-backing-off-5eacf2
    uid: b49156ae-b877-47d1-b5f6-fe5052fe460d
    resourceVersion: '7253'
    creationTimestamp: '2026-12-31T05:28:40Z'
    labels:
      batch.kubernetes.io/controller-uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
      batch.kubernetes.io/job-name: ingest-read-1-qtncbz4sln
      controller-uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
      job-name: ingest-read-1-qtncbz4sln
      runcue.dev/batch-job: ingest-read-1-qtncbz4sln
      runcue.dev/continuous-job: ingest
      runcue.dev/run: ingest-1-hiclqb2ewq
      runcue.dev/task: read
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: ingest-read-1-qtncbz4sln
      uid: c86c81c1-5a3c-4202-95b2-35ea573dc695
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
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: ingest-1-hiclqb2ewq
      - name: RUNCUE_JOB
        value: ingest
      - name: RUNCUE_TASK
        value: read
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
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
      lastTransitionTime: '2026-12-31T05:28:43Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:40Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:40Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:40Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:40Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.118
    podIPs:
    - ip: 10.240.0.118
    startTime: '2026-12-31T05:28:40Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:28:41Z'
          finishedAt: '2026-12-31T05:28:41Z'
          containerID: containerd://da1490e09f894d2f4b02dc31e787d4765c7064e15823b87a2af792fc47fa3158
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://da1490e09f894d2f4b02dc31e787d4765c7064e15823b87a2af792fc47fa3158
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: ingest-read-1-rv3zkjmlwn-9mp5k
    generateName: ingest-read-1-rv3zkjmlwn-
    namespace: e2e-backing-off-5eacf2
    uid: 0e95d1de-eef6-4d42-aa36-cec60abc8753
    resourceVersion: '7330'
    creationTimestamp: '2026-12-31T05:28:52Z'
    labels:
      batch.kubernetes.io/controller-uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
      batch.kubernetes.io/job-name: ingest-read-1-rv3zkjmlwn
      controller-uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
      job-name: ingest-read-1-rv3zkjmlwn
      runcue.dev/batch-job: ingest-read-1-rv3zkjmlwn
      runcue.dev/continuous-job: ingest
      runcue.dev/run: ingest-2-5phow3wgoo
      runcue.dev/task: read
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: ingest-read-1-rv3zkjmlwn
      uid: ea8b7fe1-a1c3-4e0a-847e-792239090c74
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
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: ingest-2-5phow3wgoo
      - name: RUNCUE_JOB
        value: ingest
      - name: RUNCUE_TASK
        value: read
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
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
      lastTransitionTime: '2026-12-31T05:28:54Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:52Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:52Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:52Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:52Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.121
    podIPs:
    - ip: 10.240.0.121
    startTime: '2026-12-31T05:28:52Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:28:53Z'
          finishedAt: '2026-12-31T05:28:53Z'
          containerID: containerd://bb15d1133015cbb093d37a3ae06c9d3c3824cd6809645fe74809c23bda3a4996
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://bb15d1133015cbb093d37a3ae06c9d3c3824cd6809645fe74809c23bda3a4996
      started: false
    qosClass: BestEffort
takenAt: '2026-12-31T05:28:57Z'
