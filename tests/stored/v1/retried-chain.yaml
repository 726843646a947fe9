writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:27:57Z'
    generation: 1
    name: extract
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '6937'
    uid: 1d8c573a-b815-40ac-8b62-1f8cf6ca1a93
  spec:
    template:
      spec:
        automountServiceAccountToken: false
        containers:
        - command:
          - sh
          - -c
          - 'echo ''{"rows": 42}'' >/dev/termination-log'
          - sh
          image: busybox:1.36
          name: main
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:57Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 1
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:27:57Z'
    generation: 2
    name: load
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '7090'
    uid: df1a9749-6705-4a3a-b613-08ae74671907
  spec:
    template:
      spec:
        automountServiceAccountToken: false
        containers:
        - command:
          - sh
          - -c
          - trap 'echo terminated; exit 0' TERM; echo started; sleep 3600 & wait
          - sh
          image: busybox:1.36
          name: main
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:58Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 2
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:27:59Z'
    generation: 1
    name: publish
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '6950'
    uid: c204c3f7-8069-405e-8ccd-f0f039b5f6b0
  spec:
    argumentsFrom:
      rows:
        output: rows
        step: extract
    template:
      spec:
        automountServiceAccountToken: false
        containers:
        - command:
          - sh
          - -c
          - 'true'
          - sh
          image: busybox:1.36
          name: main
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:59Z'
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
    creationTimestamp: '2026-12-31T05:27:58Z'
    generation: 1
    name: extracted
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '6944'
    uid: 4caa91ff-31dd-474f-b2f5-909d711dad91
  spec:
    actions:
    - job: load
    startOnCreation: true
    type: Conditional
    when:
      all:
      - job: extract
  status:
    activationTime: '2026-12-31T05:27:58.966323Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:58Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: It fires when its conditions are met in a chain.
    observedGeneration: 1
    reason: SwitchedOn
    state: ACTIVATED
- apiVersion: runcue.dev/v1
  kind: Trigger
  metadata:
    creationTimestamp: '2026-12-31T05:27:58Z'
    generation: 1
    name: start
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '7191'
    uid: f1f3b230-909d-40b3-aa1b-034fba3437e2
  spec:
    actions:
    - job: extract
    type: OnDemand
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:58Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    lastChain: start-972ll
    lastChainState: RUNNING
    lastChainTime: '2026-12-31T05:28:38.811447Z'
    message: 'It fires when asked: runcue fire start, or create a Chain.'
    observedGeneration: 1
    reason: OnDemand
    state: CREATED
- apiVersion: runcue.dev/v1
  kind: Trigger
  metadata:
    creationTimestamp: '2026-12-31T05:27:59Z'
    generation: 1
    name: loaded
    namespace: e2e-retried-chain-b5fb93
    resourceVersion: '6954'
    uid: 62b1e8b9-210a-46f1-896f-1a66d26f8f3f
  spec:
    actions:
    - job: publish
    startOnCreation: true
    type: Conditional
    when:
      all:
      - job: load
  status:
    activationTime: '2026-12-31T05:28:00.188470Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:00Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: It fires when its conditions are met in a chain.
    observedGeneration: 1
    reason: SwitchedOn
    state: ACTIVATED
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 401a8495-eff8-453c-adfa-0aa0064092db
    creationTimestamp: '2026-12-31T05:28:01Z'
    generateName: start-
    generation: 1
    labels:
      runcue.dev/trigger: start
    name: start-svfb2
    namespace: e2e-retried-chain-b5fb93
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: start
      uid: f1f3b230-909d-40b3-aa1b-034fba3437e2
    resourceVersion: '7065'
    uid: 401a8495-eff8-453c-adfa-0aa0064092db
  spec:
    trigger: start
  status:
    cause: Request
    completionTime: '2026-12-31T05:28:19.167232Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:02Z'
      message: 'Step load FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:19Z'
      reason: StepFailed
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:19Z'
      message: 'Step load FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'True'
      type: Stalled
    message: 'Step load FAILED: Container main exited with code 1.'
    observedGeneration: 1
    plan:
      triggers:
      - name: start
        steps:
        - job: extract
      - name: extracted
        steps:
        - job: load
        when:
          all:
          - job: extract
      - name: loaded
        steps:
        - job: publish
        when:
          all:
          - job: load
    reason: StepFailed
    startTime: '2026-12-31T05:28:02.455285Z'
    state: FAILED
    steps:
    - job: extract
      name: extract
      run: extract-7bynmgekjx
      runUid: b64ebcf5-9b50-4e21-b4da-45f7ff2c4911
      state: SUCCEEDED
      trigger: start
    - job: load
      message: Container main exited with code 1.
      name: load
      run: load-vv34sgohnl
      runUid: 7e6bb1f4-816c-4ed6-8e3c-8accd28cc71f
      state: FAILED
      trigger: extracted
    triggers:
    - name: start
      state: FIRED
    - message: extract SUCCEEDED
      name: extracted
      reason: ConditionsMet
      state: FIRED
    - message: needs load SUCCEEDED; it FAILED
      name: loaded
      reason: ConditionsNotMet
      state: SKIPPED
    uid: 401a8495-eff8-453c-adfa-0aa0064092db
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 361c4013-5f4a-4431-aaad-f11c0b74d5ed
    creationTimestamp: '2026-12-31T05:28:36Z'
    generateName: start-
    generation: 1
    labels:
      runcue.dev/trigger: start
    name: start-972ll
    namespace: e2e-retried-chain-b5fb93
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: start
      uid: f1f3b230-909d-40b3-aa1b-034fba3437e2
    resourceVersion: '7269'
    uid: 361c4013-5f4a-4431-aaad-f11c0b74d5ed
  spec:
    retry:
      of: start-svfb2
    trigger: start
  status:
    cause: Retry
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:38Z'
      message: Now at load.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:38Z'
      reason: Running
      status: 'False'
      type: Finished
    message: Now at load.
    observedGeneration: 1
    plan:
      kept:
      - name: extract
        outputs:
          rows: '42'
        run: extract-7bynmgekjx
        trigger: start
      scheduledTime: '2026-12-31T05:28:01Z'
      triggers:
      - name: start
        steps:
        - job: extract
      - name: extracted
        steps:
        - job: load
        when:
          all:
          - job: extract
      - name: loaded
        steps:
        - job: publish
        when:
          all:
          - job: load
    reason: Running
    startTime: '2026-12-31T05:28:38.811447Z'
    state: RUNNING
    steps:
    - job: extract
      kept: true
      message: Kept from the earlier chain.
      name: extract
      run: extract-7bynmgekjx
      state: SUCCEEDED
      trigger: start
    - job: load
      name: load
      run: load-k6qwdh342h
      runUid: c3e01ab1-5920-480c-a427-65dc931a41fe
      state: RUNNING
      trigger: extracted
    triggers:
    - name: start
      state: FIRED
    - message: extract SUCCEEDED
      name: extracted
      reason: ConditionsMet
      state: FIRED
    - message: waits for load SUCCEEDED
      name: loaded
      state: PENDING
    uid: 361c4013-5f4a-4431-aaad-f11c0b74d5ed
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 401a8495-eff8-453c-adfa-0aa0064092db
    creationTimestamp: '2026-12-31T05:28:02Z'
    generation: 1
    labels:
      runcue.dev/chain: start-svfb2
      runcue.dev/job: extract
      runcue.dev/trigger: start
    name: extract-7bynmgekjx
    namespace: e2e-retried-chain-b5fb93
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: start-svfb2
      uid: 401a8495-eff8-453c-adfa-0aa0064092db
    resourceVersion: '6992'
    uid: b64ebcf5-9b50-4e21-b4da-45f7ff2c4911
  spec:
    job: extract
  status:
    attempts:
    - batchJob: extract-1-atcwk5ourp
      completionTime: '2026-12-31T05:28:08.099822Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: extract-1-atcwk5ourp-wqxx5
      reason: Succeeded
      runningSince: '2026-12-31T05:28:05Z'
      startTime: '2026-12-31T05:28:03.114930Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:28:08.100067Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:08Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:08Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    outputs:
      rows: '42'
    reason: Succeeded
    startTime: '2026-12-31T05:28:03.114919Z'
    state: SUCCEEDED
    uid: b64ebcf5-9b50-4e21-b4da-45f7ff2c4911
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/cause: extract=SUCCEEDED
      runcue.dev/cause-message: 'extract SUCCEEDED: It exited with code 0.'
      runcue.dev/made-by: 401a8495-eff8-453c-adfa-0aa0064092db
    creationTimestamp: '2026-12-31T05:28:09Z'
    generation: 1
    labels:
      runcue.dev/chain: start-svfb2
      runcue.dev/job: load
      runcue.dev/trigger: extracted
    name: load-vv34sgohnl
    namespace: e2e-retried-chain-b5fb93
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: start-svfb2
      uid: 401a8495-eff8-453c-adfa-0aa0064092db
    resourceVersion: '7052'
    uid: 7e6bb1f4-816c-4ed6-8e3c-8accd28cc71f
  spec:
    job: load
  status:
    attempts:
    - batchJob: load-1-dywl663ut5
      completionTime: '2026-12-31T05:28:17.403261Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: load-1-dywl663ut5-vckdw
      reason: ExitCode
      runningSince: '2026-12-31T05:28:12Z'
      startTime: '2026-12-31T05:28:09.450533Z'
      state: FAILED
    completionTime: '2026-12-31T05:28:18.197024Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:10Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:18Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:18Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: Container main exited with code 1.
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:28:09.450528Z'
    state: FAILED
    uid: 7e6bb1f4-816c-4ed6-8e3c-8accd28cc71f
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/cause: extract=SUCCEEDED
      runcue.dev/cause-message: 'extract SUCCEEDED: It exited with code 0.'
      runcue.dev/made-by: 361c4013-5f4a-4431-aaad-f11c0b74d5ed
    creationTimestamp: '2026-12-31T05:28:40Z'
    generation: 1
    labels:
      runcue.dev/chain: start-972ll
      runcue.dev/job: load
      runcue.dev/trigger: extracted
    name: load-k6qwdh342h
    namespace: e2e-retried-chain-b5fb93
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: start-972ll
      uid: 361c4013-5f4a-4431-aaad-f11c0b74d5ed
    resourceVersion: '7276'
    uid: c3e01ab1-5920-480c-a427-65dc931a41fe
  spec:
    job: load
  status:
    attempts:
    - batchJob: load-1-urnqnrmcbx
      message: Pod load-1-urnqnrmcbx-n9t5z is running.
      node: node
      number: 1
      pod: load-1-urnqnrmcbx-n9t5z
      reason: Running
      runningSince: '2026-12-31T05:28:44Z'
      startTime: '2026-12-31T05:28:40.331836Z'
      state: RUNNING
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:41Z'
      message: Pod load-1-urnqnrmcbx-n9t5z is running.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:41Z'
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
              runcue.dev/chain: start-972ll
              runcue.dev/job: load
              runcue.dev/run: load-k6qwdh342h
              runcue.dev/trigger: extracted
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - sh
              - -c
              - trap 'echo terminated; exit 0' TERM; echo started; sleep 3600 & wait
              - sh
              env:
              - name: RUNCUE_RUN
                value: load-k6qwdh342h
              - name: RUNCUE_JOB
                value: load
              - name: RUNCUE_SCHEDULED_TIME
                value: '2026-12-31T05:28:01Z'
              - name: RUNCUE_TRIGGER
                value: extracted
              - name: RUNCUE_CHAIN
                value: start-972ll
              - name: RUNCUE_CAUSE
                value: extract=SUCCEEDED
              - name: RUNCUE_CAUSE_MESSAGE
                value: 'extract SUCCEEDED: It exited with code 0.'
              image: busybox:1.36
              name: main
            restartPolicy: Never
        timeout: 2d
    message: Pod load-1-urnqnrmcbx-n9t5z is running.
    observedGeneration: 1
    reason: Running
    startTime: '2026-12-31T05:28:40.331830Z'
    state: RUNNING
    uid: c3e01ab1-5920-480c-a427-65dc931a41fe
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: extract-1-atcwk5ourp
    namespace: e2e-retried-chain-b5fb93
    uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
    resourceVersion: '7036'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:03Z'
    labels:
      runcue.dev/chain: start-svfb2
      runcue.dev/job: extract
      runcue.dev/run: extract-7bynmgekjx
      runcue.dev/trigger: start
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:03.114919Z","attempts":[{"number":1,"batchJob":"extract-1-atcwk5ourp","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:03.114930Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","echo
        ''{\"rows\": 42}'' >/dev/termination-log","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"extract-7bynmgekjx"},{"name":"RUNCUE_JOB","value":"extract"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:01Z"},{"name":"RUNCUE_TRIGGER","value":"start"},{"name":"RUNCUE_CHAIN","value":"start-svfb2"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"start","runcue.dev/chain":"start-svfb2","runcue.dev/job":"extract","runcue.dev/run":"extract-7bynmgekjx"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: extract-7bynmgekjx
      uid: b64ebcf5-9b50-4e21-b4da-45f7ff2c4911
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
          batch.kubernetes.io/job-name: extract-1-atcwk5ourp
          controller-uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
          job-name: extract-1-atcwk5ourp
          runcue.dev/batch-job: extract-1-atcwk5ourp
          runcue.dev/chain: start-svfb2
          runcue.dev/job: extract
          runcue.dev/run: extract-7bynmgekjx
          runcue.dev/trigger: start
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - 'echo ''{"rows": 42}'' >/dev/termination-log'
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: extract-7bynmgekjx
          - name: RUNCUE_JOB
            value: extract
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:01Z'
          - name: RUNCUE_TRIGGER
            value: start
          - name: RUNCUE_CHAIN
            value: start-svfb2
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
      lastProbeTime: '2026-12-31T05:28:11Z'
      lastTransitionTime: '2026-12-31T05:28:11Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:13Z'
      lastTransitionTime: '2026-12-31T05:28:13Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:28:03Z'
    completionTime: '2026-12-31T05:28:11Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-dywl663ut5
    namespace: e2e-retried-chain-b5fb93
    uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
    resourceVersion: '7077'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:10Z'
    labels:
      runcue.dev/chain: start-svfb2
      runcue.dev/job: load
      runcue.dev/run: load-vv34sgohnl
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:09.450528Z","attempts":[{"number":1,"batchJob":"load-1-dywl663ut5","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:09.450533Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","exit
        1","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"load-vv34sgohnl"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:01Z"},{"name":"RUNCUE_TRIGGER","value":"extracted"},{"name":"RUNCUE_CHAIN","value":"start-svfb2"},{"name":"RUNCUE_CAUSE","value":"extract=SUCCEEDED"},{"name":"RUNCUE_CAUSE_MESSAGE","value":"extract
        SUCCEEDED: It exited with code 0."}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"extracted","runcue.dev/chain":"start-svfb2","runcue.dev/job":"load","runcue.dev/run":"load-vv34sgohnl"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-vv34sgohnl
      uid: 7e6bb1f4-816c-4ed6-8e3c-8accd28cc71f
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
          batch.kubernetes.io/job-name: load-1-dywl663ut5
          controller-uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
          job-name: load-1-dywl663ut5
          runcue.dev/batch-job: load-1-dywl663ut5
          runcue.dev/chain: start-svfb2
          runcue.dev/job: load
          runcue.dev/run: load-vv34sgohnl
          runcue.dev/trigger: extracted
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
            value: load-vv34sgohnl
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:01Z'
          - name: RUNCUE_TRIGGER
            value: extracted
          - name: RUNCUE_CHAIN
            value: start-svfb2
          - name: RUNCUE_CAUSE
            value: extract=SUCCEEDED
          - name: RUNCUE_CAUSE_MESSAGE
            value: 'extract SUCCEEDED: It exited with code 0.'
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
      lastProbeTime: '2026-12-31T05:28:18Z'
      lastTransitionTime: '2026-12-31T05:28:18Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:21Z'
      lastTransitionTime: '2026-12-31T05:28:21Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:28:10Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-urnqnrmcbx
    namespace: e2e-retried-chain-b5fb93
    uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
    resourceVersion: '7281'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:40Z'
    labels:
      runcue.dev/chain: start-972ll
      runcue.dev/job: load
      runcue.dev/run: load-k6qwdh342h
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:40.331830Z","attempts":[{"number":1,"batchJob":"load-1-urnqnrmcbx","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:40.331836Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","trap
        ''echo terminated; exit 0'' TERM; echo started; sleep 3600 & wait","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"load-k6qwdh342h"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:01Z"},{"name":"RUNCUE_TRIGGER","value":"extracted"},{"name":"RUNCUE_CHAIN","value":"start-972ll"},{"name":"RUNCUE_CAUSE","value":"extract=SUCCEEDED"},{"name":"RUNCUE_CAUSE_MESSAGE","value":"extract
        SUCCEEDED: It exited with code 0."}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"extracted","runcue.dev/chain":"start-972ll","runcue.dev/job":"load","runcue.dev/run":"load-k6qwdh342h"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-k6qwdh342h
      uid: c3e01ab1-5920-480c-a427-65dc931a41fe
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
          batch.kubernetes.io/job-name: load-1-urnqnrmcbx
          controller-uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
          job-name: load-1-urnqnrmcbx
          runcue.dev/batch-job: load-1-urnqnrmcbx
          runcue.dev/chain: start-972ll
          runcue.dev/job: load
          runcue.dev/run: load-k6qwdh342h
          runcue.dev/trigger: extracted
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - trap 'echo terminated; exit 0' TERM; echo started; sleep 3600 & wait
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: load-k6qwdh342h
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:01Z'
          - name: RUNCUE_TRIGGER
            value: extracted
          - name: RUNCUE_CHAIN
            value: start-972ll
          - name: RUNCUE_CAUSE
            value: extract=SUCCEEDED
          - name: RUNCUE_CAUSE_MESSAGE
            value: 'extract SUCCEEDED: It exited with code 0.'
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
    startTime: '2026-12-31T05:28:41Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: extract-1-atcwk5ourp-wqxx5
    generateName: extract-1-atcwk5ourp-
    namespace: e2e-retried-chain-b5fb93
    uid: 44365d94-7c60-4d14-90fc-f2e0c8e77224
    resourceVersion: '7023'
    creationTimestamp: '2026-12-31T05:28:04Z'
    labels:
      batch.kubernetes.io/controller-uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
      batch.kubernetes.io/job-name: extract-1-atcwk5ourp
      controller-uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
      job-name: extract-1-atcwk5ourp
      runcue.dev/batch-job: extract-1-atcwk5ourp
      runcue.dev/chain: start-svfb2
      runcue.dev/job: extract
      runcue.dev/run: extract-7bynmgekjx
      runcue.dev/trigger: start
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: extract-1-atcwk5ourp
      uid: f2bd6af5-1b4c-4cb6-ad5e-ca52af00d1ea
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - 'echo ''{"rows": 42}'' >/dev/termination-log'
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: extract-7bynmgekjx
      - name: RUNCUE_JOB
        value: extract
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:01Z'
      - name: RUNCUE_TRIGGER
        value: start
      - name: RUNCUE_CHAIN
        value: start-svfb2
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
      lastTransitionTime: '2026-12-31T05:28:08Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:04Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:04Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:04Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:04Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.114
    podIPs:
    - ip: 10.240.0.114
    startTime: '2026-12-31T05:28:04Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          message: '{"rows": 42}

            '
          startedAt: '2026-12-31T05:28:05Z'
          finishedAt: '2026-12-31T05:28:05Z'
          containerID: containerd://09deafbf09358d24193fc8d14429cd040f270f5b0f835e0c41560a9402d234a9
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://09deafbf09358d24193fc8d14429cd040f270f5b0f835e0c41560a9402d234a9
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-dywl663ut5-vckdw
    generateName: load-1-dywl663ut5-
    namespace: e2e-retried-chain-b5fb93
    uid: 4f713c46-1c0e-4d21-9b73-45eb2f64454b
    resourceVersion: '7069'
    creationTimestamp: '2026-12-31T05:28:11Z'
    labels:
      batch.kubernetes.io/controller-uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
      batch.kubernetes.io/job-name: load-1-dywl663ut5
      controller-uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
      job-name: load-1-dywl663ut5
      runcue.dev/batch-job: load-1-dywl663ut5
      runcue.dev/chain: start-svfb2
      runcue.dev/job: load
      runcue.dev/run: load-vv34sgohnl
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-dywl663ut5
      uid: aa1c3a69-389d-488d-a012-ad78dbc57d83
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
        value: load-vv34sgohnl
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:01Z'
      - name: RUNCUE_TRIGGER
        value: extracted
      - name: RUNCUE_CHAIN
        value: start-svfb2
      - name: RUNCUE_CAUSE
        value: extract=SUCCEEDED
      - name: RUNCUE_CAUSE_MESSAGE
        value: 'extract SUCCEEDED: It exited with code 0.'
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
      lastTransitionTime: '2026-12-31T05:28:15Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:11Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:14Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:14Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:11Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.115
    podIPs:
    - ip: 10.240.0.115
    startTime: '2026-12-31T05:28:11Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:28:12Z'
          finishedAt: '2026-12-31T05:28:12Z'
          containerID: containerd://6897a3c602db3043c4d6e25118582b0d65d4d1ef219b0251b9f76a7a46393b5c
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://6897a3c602db3043c4d6e25118582b0d65d4d1ef219b0251b9f76a7a46393b5c
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-urnqnrmcbx-n9t5z
    generateName: load-1-urnqnrmcbx-
    namespace: e2e-retried-chain-b5fb93
    uid: 0ee04aa3-4aab-410a-92dd-ecabf2ebe393
    resourceVersion: '7257'
    creationTimestamp: '2026-12-31T05:28:42Z'
    labels:
      batch.kubernetes.io/controller-uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
      batch.kubernetes.io/job-name: load-1-urnqnrmcbx
      controller-uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
      job-name: load-1-urnqnrmcbx
      runcue.dev/batch-job: load-1-urnqnrmcbx
      runcue.dev/chain: start-972ll
      runcue.dev/job: load
      runcue.dev/run: load-k6qwdh342h
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-urnqnrmcbx
      uid: 766cc9f2-37bc-4055-9109-e2a2ddb5f357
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
      - trap 'echo terminated; exit 0' TERM; echo started; sleep 3600 & wait
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: load-k6qwdh342h
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:01Z'
      - name: RUNCUE_TRIGGER
        value: extracted
      - name: RUNCUE_CHAIN
        value: start-972ll
      - name: RUNCUE_CAUSE
        value: extract=SUCCEEDED
      - name: RUNCUE_CAUSE_MESSAGE
        value: 'extract SUCCEEDED: It exited with code 0.'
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
      lastTransitionTime: '2026-12-31T05:28:45Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:43Z'
    - type: Ready
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:45Z'
    - type: ContainersReady
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:45Z'
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:43Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.119
    podIPs:
    - ip: 10.240.0.119
    startTime: '2026-12-31T05:28:43Z'
    containerStatuses:
    - name: main
      state:
        running:
          startedAt: '2026-12-31T05:28:44Z'
      lastState: {}
      ready: true
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://34bde238cd3235d83ac82c285c2ad38366ffb989108b6fc3105056cf1f14d2bc
      started: true
    qosClass: BestEffort
takenAt: '2026-12-31T05:28:57Z'
