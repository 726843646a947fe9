writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:28:40Z'
    generation: 1
    name: load
    namespace: e2e-pending-backfill-6013a7
    resourceVersion: '7203'
    uid: 32853d8e-031d-4bf2-b87a-a841188a8d3f
  spec:
    argumentsFrom:
      day:
        scheduledTime: '%Y-%m-%d'
    template:
      spec:
        automountServiceAccountToken: false
        containers:
        - command:
          - sh
          - -c
          - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM;
            echo started; sleep 3600 & wait;; esac
          - sh
          image: busybox:1.36
          name: main
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:42Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 1
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Trigger
  metadata:
    creationTimestamp: '2026-12-31T05:28:41Z'
    generation: 1
    name: daily
    namespace: e2e-pending-backfill-6013a7
    resourceVersion: '7206'
    uid: e1041e5b-a944-4d67-8135-72c02dbef162
  spec:
    actions:
    - job: load
    schedule: 0 2 * * *
    startOnCreation: true
    type: Scheduled
  status:
    activationTime: '2026-12-31T05:28:42.579490Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:42Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: It fires on its schedule.
    nextSlot: '2027-01-01T02:00:00Z'
    observedGeneration: 1
    reason: SwitchedOn
    scheduleId: da3395464730
    state: ACTIVATED
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: e7eb706e-f4d3-4984-a143-cb43767986ec
      runcue.dev/unreported: 'true'
    creationTimestamp: '2026-12-31T05:28:51Z'
    generateName: daily-20250301-020000-
    generation: 1
    labels:
      runcue.dev/backfill: daily-e0a71
      runcue.dev/trigger: daily
    name: daily-20250301-020000-jpjkm
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: daily
      uid: e1041e5b-a944-4d67-8135-72c02dbef162
    resourceVersion: '7362'
    uid: e7eb706e-f4d3-4984-a143-cb43767986ec
  spec:
    scheduledTime: '2025-03-01T02:00:00Z'
    trigger: daily
  status:
    cause: Backfill
    completionTime: '2026-12-31T05:28:58.568138Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:58Z'
      message: Every step that ran succeeded.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:58Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: Every step that ran succeeded.
    observedGeneration: 1
    plan:
      triggers:
      - name: daily
        steps:
        - job: load
    reason: Succeeded
    startTime: '2026-12-31T05:28:52.927359Z'
    state: SUCCEEDED
    steps:
    - job: load
      name: load
      run: load-ovufrcq5o5
      runUid: b5e2c58f-4962-43e8-b2e7-3760c0e4b0a5
      state: SUCCEEDED
      trigger: daily
    triggers:
    - name: daily
      state: FIRED
    uid: e7eb706e-f4d3-4984-a143-cb43767986ec
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 950f3224-97ab-42bb-9472-a709268c3643
      runcue.dev/unreported: 'true'
    creationTimestamp: '2026-12-31T05:28:52Z'
    generateName: daily-20250302-020000-
    generation: 1
    labels:
      runcue.dev/backfill: daily-e0a71
      runcue.dev/trigger: daily
    name: daily-20250302-020000-47zft
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: daily
      uid: e1041e5b-a944-4d67-8135-72c02dbef162
    resourceVersion: '7439'
    uid: 950f3224-97ab-42bb-9472-a709268c3643
  spec:
    scheduledTime: '2025-03-02T02:00:00Z'
    trigger: daily
  status:
    cause: Backfill
    completionTime: '2026-12-31T05:29:03.868516Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:54Z'
      message: 'Step load FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:03Z'
      reason: StepFailed
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:29:03Z'
      message: 'Step load FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'True'
      type: Stalled
    message: 'Step load FAILED: Container main exited with code 1.'
    observedGeneration: 1
    plan:
      triggers:
      - name: daily
        steps:
        - job: load
    reason: StepFailed
    startTime: '2026-12-31T05:28:58.848232Z'
    state: FAILED
    steps:
    - job: load
      message: Container main exited with code 1.
      name: load
      run: load-7yhb7jexns
      runUid: 26c5edc2-d534-4b64-8521-3de8f71730e6
      state: FAILED
      trigger: daily
    triggers:
    - name: daily
      state: FIRED
    uid: 950f3224-97ab-42bb-9472-a709268c3643
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: a22f0690-1e99-4b27-a174-6176b8c337b7
      runcue.dev/unreported: 'true'
    creationTimestamp: '2026-12-31T05:28:52Z'
    generateName: daily-20250303-020000-
    generation: 1
    labels:
      runcue.dev/backfill: daily-e0a71
      runcue.dev/trigger: daily
    name: daily-20250303-020000-mh7v5
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: daily
      uid: e1041e5b-a944-4d67-8135-72c02dbef162
    resourceVersion: '7521'
    uid: a22f0690-1e99-4b27-a174-6176b8c337b7
  spec:
    scheduledTime: '2025-03-03T02:00:00Z'
    trigger: daily
  status:
    cause: Backfill
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:54Z'
      message: Now at load.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:54Z'
      reason: Running
      status: 'False'
      type: Finished
    message: Now at load.
    observedGeneration: 1
    plan:
      triggers:
      - name: daily
        steps:
        - job: load
    reason: Running
    startTime: '2026-12-31T05:29:04.374525Z'
    state: RUNNING
    steps:
    - job: load
      name: load
      run: load-pto4hszzgc
      runUid: 374206f5-b8b4-4702-8533-50fb1f8f9e6b
      state: RUNNING
      trigger: daily
    triggers:
    - name: daily
      state: FIRED
    uid: a22f0690-1e99-4b27-a174-6176b8c337b7
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 1b5271b6-b6c2-4e89-ac6e-112db5c5437f
      runcue.dev/unreported: 'true'
    creationTimestamp: '2026-12-31T05:28:53Z'
    generateName: daily-20250304-020000-
    generation: 1
    labels:
      runcue.dev/backfill: daily-e0a71
      runcue.dev/trigger: daily
    name: daily-20250304-020000-s5svm
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: daily
      uid: e1041e5b-a944-4d67-8135-72c02dbef162
    resourceVersion: '7314'
    uid: 1b5271b6-b6c2-4e89-ac6e-112db5c5437f
  spec:
    scheduledTime: '2025-03-04T02:00:00Z'
    trigger: daily
  status:
    cause: Backfill
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:55Z'
      message: 'Waiting for its turn: trigger daily has 1 chain at a time (maxConcurrentChains).'
      reason: Queued
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: Queued
      status: 'False'
      type: Finished
    message: 'Waiting for its turn: trigger daily has 1 chain at a time (maxConcurrentChains).'
    observedGeneration: 1
    reason: Queued
    state: WAITING
    uid: 1b5271b6-b6c2-4e89-ac6e-112db5c5437f
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: e7eb706e-f4d3-4984-a143-cb43767986ec
    creationTimestamp: '2026-12-31T05:28:53Z'
    generation: 1
    labels:
      runcue.dev/chain: daily-20250301-020000-jpjkm
      runcue.dev/job: load
      runcue.dev/trigger: daily
    name: load-ovufrcq5o5
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: daily-20250301-020000-jpjkm
      uid: e7eb706e-f4d3-4984-a143-cb43767986ec
    resourceVersion: '7356'
    uid: b5e2c58f-4962-43e8-b2e7-3760c0e4b0a5
  spec:
    job: load
  status:
    arguments:
      day: '2025-03-01'
    attempts:
    - batchJob: load-1-ayzcwqcvsx
      completionTime: '2026-12-31T05:28:58.207623Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: load-1-ayzcwqcvsx-7g292
      reason: Succeeded
      runningSince: '2026-12-31T05:28:57Z'
      startTime: '2026-12-31T05:28:54.130550Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:28:58.207816Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:58Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:58Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    reason: Succeeded
    startTime: '2026-12-31T05:28:54.130540Z'
    state: SUCCEEDED
    uid: b5e2c58f-4962-43e8-b2e7-3760c0e4b0a5
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 950f3224-97ab-42bb-9472-a709268c3643
    creationTimestamp: '2026-12-31T05:28:59Z'
    generation: 1
    labels:
      runcue.dev/chain: daily-20250302-020000-47zft
      runcue.dev/job: load
      runcue.dev/trigger: daily
    name: load-7yhb7jexns
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: daily-20250302-020000-47zft
      uid: 950f3224-97ab-42bb-9472-a709268c3643
    resourceVersion: '7432'
    uid: 26c5edc2-d534-4b64-8521-3de8f71730e6
  spec:
    job: load
  status:
    arguments:
      day: '2025-03-02'
    attempts:
    - batchJob: load-1-f6qt3og2kr
      completionTime: '2026-12-31T05:29:02.975020Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: load-1-f6qt3og2kr-xqrgf
      reason: ExitCode
      runningSince: '2026-12-31T05:29:01Z'
      startTime: '2026-12-31T05:28:59.647353Z'
      state: FAILED
    completionTime: '2026-12-31T05:29:03.237019Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:00Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:03Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:29:03Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: Container main exited with code 1.
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:28:59.647347Z'
    state: FAILED
    uid: 26c5edc2-d534-4b64-8521-3de8f71730e6
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: a22f0690-1e99-4b27-a174-6176b8c337b7
    creationTimestamp: '2026-12-31T05:29:04Z'
    generation: 1
    labels:
      runcue.dev/chain: daily-20250303-020000-mh7v5
      runcue.dev/job: load
      runcue.dev/trigger: daily
    name: load-pto4hszzgc
    namespace: e2e-pending-backfill-6013a7
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: daily-20250303-020000-mh7v5
      uid: a22f0690-1e99-4b27-a174-6176b8c337b7
    resourceVersion: '7520'
    uid: 374206f5-b8b4-4702-8533-50fb1f8f9e6b
  spec:
    job: load
  status:
    arguments:
      day: '2025-03-03'
    attempts:
    - batchJob: load-1-7qraismlbv
      message: Pod load-1-7qraismlbv-cd489 is running.
      node: node
      number: 1
      pod: load-1-7qraismlbv-cd489
      reason: Running
      runningSince: '2026-12-31T05:29:06Z'
      startTime: '2026-12-31T05:29:04.917701Z'
      state: RUNNING
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:05Z'
      message: Pod load-1-7qraismlbv-cd489 is running.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:05Z'
      reason: Running
      status: 'False'
      type: Finished
    definition:
      retryDelay: 10s
      tasks:
      - startTimeout: 15m
        template:
          metadata:
            annotations:
              runcue.dev/containers: main
            labels:
              runcue.dev/chain: daily-20250303-020000-mh7v5
              runcue.dev/job: load
              runcue.dev/run: load-pto4hszzgc
              runcue.dev/trigger: daily
          spec:
            automountServiceAccountToken: false
            containers:
            - args:
              - --day
              - '2025-03-03'
              command:
              - sh
              - -c
              - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0'
                TERM; echo started; sleep 3600 & wait;; esac
              - sh
              env:
              - name: ARG_DAY
                value: '2025-03-03'
              - name: RUNCUE_RUN
                value: load-pto4hszzgc
              - name: RUNCUE_JOB
                value: load
              - name: RUNCUE_SCHEDULED_TIME
                value: '2025-03-03T02:00:00Z'
              - name: RUNCUE_TRIGGER
                value: daily
              - name: RUNCUE_CHAIN
                value: daily-20250303-020000-mh7v5
              image: busybox:1.36
              name: main
            restartPolicy: Never
        timeout: 2d
    message: Pod load-1-7qraismlbv-cd489 is running.
    observedGeneration: 1
    reason: Running
    startTime: '2026-12-31T05:29:04.917695Z'
    state: RUNNING
    uid: 374206f5-b8b4-4702-8533-50fb1f8f9e6b
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-ayzcwqcvsx
    namespace: e2e-pending-backfill-6013a7
    uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
    resourceVersion: '7422'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:54Z'
    labels:
      runcue.dev/chain: daily-20250301-020000-jpjkm
      runcue.dev/job: load
      runcue.dev/run: load-ovufrcq5o5
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:54.130540Z","arguments":{"day":"2025-03-01"},"attempts":[{"number":1,"batchJob":"load-1-ayzcwqcvsx","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:54.130550Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $ARG_DAY in *02) exit 1;; *03) trap ''echo terminated; exit 0'' TERM; echo
        started; sleep 3600 & wait;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"ARG_DAY","value":"2025-03-01"},{"name":"RUNCUE_RUN","value":"load-ovufrcq5o5"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2025-03-01T02:00:00Z"},{"name":"RUNCUE_TRIGGER","value":"daily"},{"name":"RUNCUE_CHAIN","value":"daily-20250301-020000-jpjkm"}],"args":["--day","2025-03-01"]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"daily","runcue.dev/chain":"daily-20250301-020000-jpjkm","runcue.dev/job":"load","runcue.dev/run":"load-ovufrcq5o5"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-ovufrcq5o5
      uid: b5e2c58f-4962-43e8-b2e7-3760c0e4b0a5
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
          batch.kubernetes.io/job-name: load-1-ayzcwqcvsx
          controller-uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
          job-name: load-1-ayzcwqcvsx
          runcue.dev/batch-job: load-1-ayzcwqcvsx
          runcue.dev/chain: daily-20250301-020000-jpjkm
          runcue.dev/job: load
          runcue.dev/run: load-ovufrcq5o5
          runcue.dev/trigger: daily
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM;
            echo started; sleep 3600 & wait;; esac
          - sh
          args:
          - --day
          - '2025-03-01'
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_DAY
            value: '2025-03-01'
          - name: RUNCUE_RUN
            value: load-ovufrcq5o5
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2025-03-01T02:00:00Z'
          - name: RUNCUE_TRIGGER
            value: daily
          - name: RUNCUE_CHAIN
            value: daily-20250301-020000-jpjkm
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
    - type: SuccessCriteriaMet
      status: 'True'
      lastProbeTime: '2026-12-31T05:29:01Z'
      lastTransitionTime: '2026-12-31T05:29:01Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:29:02Z'
      lastTransitionTime: '2026-12-31T05:29:02Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:28:55Z'
    completionTime: '2026-12-31T05:29:01Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-f6qt3og2kr
    namespace: e2e-pending-backfill-6013a7
    uid: 142b02d6-a982-41ea-908b-3d34f70f123c
    resourceVersion: '7504'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:59Z'
    labels:
      runcue.dev/chain: daily-20250302-020000-47zft
      runcue.dev/job: load
      runcue.dev/run: load-7yhb7jexns
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:59.647347Z","arguments":{"day":"2025-03-02"},"attempts":[{"number":1,"batchJob":"load-1-f6qt3og2kr","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:59.647353Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $ARG_DAY in *02) exit 1;; *03) trap ''echo terminated; exit 0'' TERM; echo
        started; sleep 3600 & wait;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"ARG_DAY","value":"2025-03-02"},{"name":"RUNCUE_RUN","value":"load-7yhb7jexns"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2025-03-02T02:00:00Z"},{"name":"RUNCUE_TRIGGER","value":"daily"},{"name":"RUNCUE_CHAIN","value":"daily-20250302-020000-47zft"}],"args":["--day","2025-03-02"]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"daily","runcue.dev/chain":"daily-20250302-020000-47zft","runcue.dev/job":"load","runcue.dev/run":"load-7yhb7jexns"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-7yhb7jexns
      uid: 26c5edc2-d534-4b64-8521-3de8f71730e6
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 142b02d6-a982-41ea-908b-3d34f70f123c
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 142b02d6-a982-41ea-908b-3d34f70f123c
          batch.kubernetes.io/job-name: load-1-f6qt3og2kr
          controller-uid: 142b02d6-a982-41ea-908b-3d34f70f123c
          job-name: load-1-f6qt3og2kr
          runcue.dev/batch-job: load-1-f6qt3og2kr
          runcue.dev/chain: daily-20250302-020000-47zft
          runcue.dev/job: load
          runcue.dev/run: load-7yhb7jexns
          runcue.dev/trigger: daily
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM;
            echo started; sleep 3600 & wait;; esac
          - sh
          args:
          - --day
          - '2025-03-02'
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_DAY
            value: '2025-03-02'
          - name: RUNCUE_RUN
            value: load-7yhb7jexns
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2025-03-02T02:00:00Z'
          - name: RUNCUE_TRIGGER
            value: daily
          - name: RUNCUE_CHAIN
            value: daily-20250302-020000-47zft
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
      lastProbeTime: '2026-12-31T05:29:07Z'
      lastTransitionTime: '2026-12-31T05:29:07Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:29:08Z'
      lastTransitionTime: '2026-12-31T05:29:08Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:29:00Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-7qraismlbv
    namespace: e2e-pending-backfill-6013a7
    uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
    resourceVersion: '7510'
    generation: 1
    creationTimestamp: '2026-12-31T05:29:04Z'
    labels:
      runcue.dev/chain: daily-20250303-020000-mh7v5
      runcue.dev/job: load
      runcue.dev/run: load-pto4hszzgc
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:29:04.917695Z","arguments":{"day":"2025-03-03"},"attempts":[{"number":1,"batchJob":"load-1-7qraismlbv","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:29:04.917701Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $ARG_DAY in *02) exit 1;; *03) trap ''echo terminated; exit 0'' TERM; echo
        started; sleep 3600 & wait;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"ARG_DAY","value":"2025-03-03"},{"name":"RUNCUE_RUN","value":"load-pto4hszzgc"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2025-03-03T02:00:00Z"},{"name":"RUNCUE_TRIGGER","value":"daily"},{"name":"RUNCUE_CHAIN","value":"daily-20250303-020000-mh7v5"}],"args":["--day","2025-03-03"]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"daily","runcue.dev/chain":"daily-20250303-020000-mh7v5","runcue.dev/job":"load","runcue.dev/run":"load-pto4hszzgc"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-pto4hszzgc
      uid: 374206f5-b8b4-4702-8533-50fb1f8f9e6b
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
          batch.kubernetes.io/job-name: load-1-7qraismlbv
          controller-uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
          job-name: load-1-7qraismlbv
          runcue.dev/batch-job: load-1-7qraismlbv
          runcue.dev/chain: daily-20250303-020000-mh7v5
          runcue.dev/job: load
          runcue.dev/run: load-pto4hszzgc
          runcue.dev/trigger: daily
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM;
            echo started; sleep 3600 & wait;; esac
          - sh
          args:
          - --day
          - '2025-03-03'
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_DAY
            value: '2025-03-03'
          - name: RUNCUE_RUN
            value: load-pto4hszzgc
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2025-03-03T02:00:00Z'
          - name: RUNCUE_TRIGGER
            value: daily
          - name: RUNCUE_CHAIN
            value: daily-20250303-020000-mh7v5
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
    startTime: '2026-12-31T05:29:05Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-ayzcwqcvsx-7g292
    generateName: load-1-ayzcwqcvsx-
    namespace: e2e-pending-backfill-6013a7
    uid: 91bdecd2-07ea-4c27-95d6-228ef4177086
    resourceVersion: '7412'
    creationTimestamp: '2026-12-31T05:28:55Z'
    labels:
      batch.kubernetes.io/controller-uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
      batch.kubernetes.io/job-name: load-1-ayzcwqcvsx
      controller-uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
      job-name: load-1-ayzcwqcvsx
      runcue.dev/batch-job: load-1-ayzcwqcvsx
      runcue.dev/chain: daily-20250301-020000-jpjkm
      runcue.dev/job: load
      runcue.dev/run: load-ovufrcq5o5
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-ayzcwqcvsx
      uid: bcdf4204-a49d-41de-98c5-30281c62cdd3
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM; echo
        started; sleep 3600 & wait;; esac
      - sh
      args:
      - --day
      - '2025-03-01'
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_DAY
        value: '2025-03-01'
      - name: RUNCUE_RUN
        value: load-ovufrcq5o5
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2025-03-01T02:00:00Z'
      - name: RUNCUE_TRIGGER
        value: daily
      - name: RUNCUE_CHAIN
        value: daily-20250301-020000-jpjkm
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
    phase: Succeeded
    conditions:
    - type: PodReadyToStartContainers
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:59Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:55Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:55Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.122
    podIPs:
    - ip: 10.240.0.122
    startTime: '2026-12-31T05:28:55Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: '2026-12-31T05:28:57Z'
          finishedAt: '2026-12-31T05:28:57Z'
          containerID: containerd://e5db0583c832a468f37cad2cde03d64490b087066200edd4db72141f13a1ecd7
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://e5db0583c832a468f37cad2cde03d64490b087066200edd4db72141f13a1ecd7
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-f6qt3og2kr-xqrgf
    generateName: load-1-f6qt3og2kr-
    namespace: e2e-pending-backfill-6013a7
    uid: 8c395ec5-d7ff-402b-bae2-76042a885078
    resourceVersion: '7500'
    creationTimestamp: '2026-12-31T05:29:00Z'
    labels:
      batch.kubernetes.io/controller-uid: 142b02d6-a982-41ea-908b-3d34f70f123c
      batch.kubernetes.io/job-name: load-1-f6qt3og2kr
      controller-uid: 142b02d6-a982-41ea-908b-3d34f70f123c
      job-name: load-1-f6qt3og2kr
      runcue.dev/batch-job: load-1-f6qt3og2kr
      runcue.dev/chain: daily-20250302-020000-47zft
      runcue.dev/job: load
      runcue.dev/run: load-7yhb7jexns
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-f6qt3og2kr
      uid: 142b02d6-a982-41ea-908b-3d34f70f123c
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM; echo
        started; sleep 3600 & wait;; esac
      - sh
      args:
      - --day
      - '2025-03-02'
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_DAY
        value: '2025-03-02'
      - name: RUNCUE_RUN
        value: load-7yhb7jexns
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2025-03-02T02:00:00Z'
      - name: RUNCUE_TRIGGER
        value: daily
      - name: RUNCUE_CHAIN
        value: daily-20250302-020000-47zft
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
      lastTransitionTime: '2026-12-31T05:29:03Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:00Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:00Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:00Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:00Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.123
    podIPs:
    - ip: 10.240.0.123
    startTime: '2026-12-31T05:29:00Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:29:01Z'
          finishedAt: '2026-12-31T05:29:01Z'
          containerID: containerd://e99a6e716e7a7f78acf20f56df1956bb8a8f52e553f507f58bfb75e7ba379d01
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://e99a6e716e7a7f78acf20f56df1956bb8a8f52e553f507f58bfb75e7ba379d01
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-7qraismlbv-cd489
    generateName: load-1-7qraismlbv-
    namespace: e2e-pending-backfill-6013a7
    uid: 9043ddde-9522-4d81-a9fa-53baa16de65d
    resourceVersion: '7493'
    creationTimestamp: '2026-12-31T05:29:05Z'
    labels:
      batch.kubernetes.io/controller-uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
      batch.kubernetes.io/job-name: load-1-7qraismlbv
      controller-uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
      job-name: load-1-7qraismlbv
      runcue.dev/batch-job: load-1-7qraismlbv
      runcue.dev/chain: daily-20250303-020000-mh7v5
      runcue.dev/job: load
      runcue.dev/run: load-pto4hszzgc
      runcue.dev/trigger: daily
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-7qraismlbv
      uid: 9aba3225-dff3-402b-bad4-0e7daa0c907f
      controller: true
      blockOwnerDeletion: true
    finalizers:
    - batch.kubernetes.io/job-tracking
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $ARG_DAY in *02) exit 1;; *03) trap 'echo terminated; exit 0' TERM; echo
        started; sleep 3600 & wait;; esac
      - sh
      args:
      - --day
      - '2025-03-03'
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_DAY
        value: '2025-03-03'
      - name: RUNCUE_RUN
        value: load-pto4hszzgc
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2025-03-03T02:00:00Z'
      - name: RUNCUE_TRIGGER
        value: daily
      - name: RUNCUE_CHAIN
        value: daily-20250303-020000-mh7v5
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
    phase: Running
    conditions:
    - type: PodReadyToStartContainers
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:06Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:05Z'
    - type: Ready
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:06Z'
    - type: ContainersReady
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:06Z'
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:05Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.125
    podIPs:
    - ip: 10.240.0.125
    startTime: '2026-12-31T05:29:05Z'
    containerStatuses:
    - name: main
      state:
        running:
          startedAt: '2026-12-31T05:29:06Z'
      lastState: {}
      ready: true
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://f129615d0701a77d6ee0bfa4b9ef56628c7b6516e637cf6ea20eb0efcf78afd2
      started: true
    qosClass: BestEffort
takenAt: '2026-12-31T05:29:11Z'
