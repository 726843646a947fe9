# One run holds a pool's only place, and another waits for it.
takenAt: '2027-01-04T12:00:10Z'
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    name: extract
    namespace: data
    uid: uid-902
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '9'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: busybox
    pool: source-db
    maxConcurrentRuns: 5
    noRetryOnExitCodes:
    - 42
    defaultArguments:
      table: orders
  status:
    observedGeneration: 1
    conditions:
    - type: Ready
      status: 'True'
      reason: Valid
      message: The definition is valid.
      lastTransitionTime: '2027-01-04T12:00:00Z'
    reason: Valid
    message: The definition is valid.
    operatorLease: runcue/runcue
- apiVersion: runcue.dev/v1
  kind: Pool
  metadata:
    name: source-db
    namespace: data
    uid: uid-901
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '18'
  spec:
    size: 1
  status:
    observedGeneration: 1
    conditions:
    - type: Ready
      status: 'True'
      reason: Valid
      message: The definition is valid.
      lastTransitionTime: '2027-01-04T12:00:00Z'
    reason: Valid
    message: It has 1 of 1 place in use, and 1 run waiting.
    operatorLease: runcue/runcue
    inUse: 1
    holders:
    - extract-00903
    waiting: 1
    nextInQueue:
    - extract-00904
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    generateName: extract-
    name: extract-00903
    namespace: data
    uid: uid-903
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '17'
    labels:
      runcue.dev/job: extract
    annotations:
      runcue.dev/uid: uid-903
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Job
      name: extract
      uid: uid-902
      controller: true
  spec:
    job: extract
  status:
    observedGeneration: 1
    conditions:
    - type: Ready
      status: 'False'
      reason: Running
      message: Pod extract-1-jgm2d2busw-00908 is running.
      lastTransitionTime: '2027-01-04T12:00:00Z'
    - type: Finished
      status: 'False'
      reason: Running
      lastTransitionTime: '2027-01-04T12:00:00Z'
    reason: Running
    message: Pod extract-1-jgm2d2busw-00908 is running.
    operatorLease: runcue/runcue
    uid: uid-903
    startTime: '2027-01-04T12:00:00.100000Z'
    state: RUNNING
    arguments:
      table: orders
    attempts:
    - number: 1
      batchJob: extract-1-jgm2d2busw
      pod: extract-1-jgm2d2busw-00908
      node: node
      state: RUNNING
      reason: Running
      message: Pod extract-1-jgm2d2busw-00908 is running.
      startTime: '2027-01-04T12:00:00.100000Z'
      runningSince: '2027-01-04T12:00:00.100000Z'
    definition:
      tasks:
      - template:
          spec:
            containers:
            - name: main
              image: busybox
              env:
              - name: RUNCUE_RUN
                value: extract-00903
              - name: RUNCUE_JOB
                value: extract
              - name: RUNCUE_SCHEDULED_TIME
                value: '2027-01-04T12:00:00Z'
            restartPolicy: Never
          metadata:
            labels:
              runcue.dev/job: extract
              runcue.dev/run: extract-00903
            annotations:
              runcue.dev/containers: main
        passArgumentsAs: Auto
        timeout: 2d
        startTimeout: 15m
      retryDelay: 10s
      noRetryOnExitCodes:
      - 42
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    generateName: extract-
    name: extract-00904
    namespace: data
    uid: uid-904
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '11'
    labels:
      runcue.dev/job: extract
    annotations:
      runcue.dev/uid: uid-904
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Job
      name: extract
      uid: uid-902
      controller: true
  spec:
    job: extract
  status:
    observedGeneration: 1
    conditions:
    - type: Ready
      status: 'False'
      reason: Queued
      message: 'Waiting for its turn: job extract has 5 runs at a time (maxConcurrentRuns), and pool source-db has
        1 place.'
      lastTransitionTime: '2027-01-04T12:00:00Z'
    - type: Finished
      status: 'False'
      reason: Queued
      lastTransitionTime: '2027-01-04T12:00:00Z'
    reason: Queued
    message: 'Waiting for its turn: job extract has 5 runs at a time (maxConcurrentRuns), and pool source-db has
      1 place.'
    operatorLease: runcue/runcue
    uid: uid-904
    state: WAITING
- apiVersion: batch/v1
  kind: Job
  metadata:
    labels:
      velero.io/exclude-from-backup: 'true'
      runcue.dev/job: extract
      runcue.dev/run: extract-00903
      runcue.dev/pool: source-db
    annotations:
      runcue.dev/run-status: '{"startTime":"2027-01-04T12:00:00.100000Z","arguments":{"table":"orders"},"attempts":[{"number":1,"batchJob":"extract-1-jgm2d2busw","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2027-01-04T12:00:00.100000Z"}],"definition":{"tasks":[{"template":{"spec":{"containers":[{"name":"main","image":"busybox","env":[{"name":"RUNCUE_RUN","value":"extract-00903"},{"name":"RUNCUE_JOB","value":"extract"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2027-01-04T12:00:00Z"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/job":"extract","runcue.dev/run":"extract-00903"},"annotations":{"runcue.dev/containers":"main"}}},"passArgumentsAs":"Auto","timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s","noRetryOnExitCodes":[42]}}'
    name: extract-1-jgm2d2busw
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: extract-00903
      uid: uid-903
      controller: true
    namespace: data
    uid: uid-907
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '10'
  spec:
    backoffLimit: 0
    podReplacementPolicy: Failed
    template:
      spec:
        containers:
        - name: main
          image: busybox
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_TABLE
            value: orders
          - name: RUNCUE_RUN
            value: extract-00903
          - name: RUNCUE_JOB
            value: extract
          - name: RUNCUE_SCHEDULED_TIME
            value: '2027-01-04T12:00:00Z'
        restartPolicy: Never
        activeDeadlineSeconds: 172800
      metadata:
        labels:
          velero.io/exclude-from-backup: 'true'
          runcue.dev/job: extract
          runcue.dev/run: extract-00903
          runcue.dev/pool: source-db
          runcue.dev/batch-job: extract-1-jgm2d2busw
        annotations:
          karpenter.sh/do-not-disrupt: 'true'
          cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
          runcue.dev/containers: main
- apiVersion: v1
  kind: Pod
  metadata:
    labels:
      velero.io/exclude-from-backup: 'true'
      runcue.dev/job: extract
      runcue.dev/run: extract-00903
      runcue.dev/pool: source-db
      runcue.dev/batch-job: extract-1-jgm2d2busw
    annotations:
      karpenter.sh/do-not-disrupt: 'true'
      cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
      runcue.dev/containers: main
    generateName: extract-1-jgm2d2busw-
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: extract-1-jgm2d2busw
      uid: uid-907
    name: extract-1-jgm2d2busw-00908
    namespace: data
    uid: uid-908
    generation: 1
    creationTimestamp: '2027-01-04T12:00:00Z'
    resourceVersion: '16'
  spec:
    containers:
    - name: main
      image: busybox
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_TABLE
        value: orders
      - name: RUNCUE_RUN
        value: extract-00903
      - name: RUNCUE_JOB
        value: extract
      - name: RUNCUE_SCHEDULED_TIME
        value: '2027-01-04T12:00:00Z'
    restartPolicy: Never
    activeDeadlineSeconds: 172800
    nodeName: node
  status:
    phase: Running
    containerStatuses:
    - name: main
      image: busybox
      state:
        running:
          startedAt: '2027-01-04T12:00:00Z'
    conditions:
    - type: PodReadyToStartContainers
      status: 'True'
    startTime: '2027-01-04T12:00:00Z'
