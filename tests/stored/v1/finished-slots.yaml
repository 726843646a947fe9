writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:28:00Z'
    generation: 2
    name: export
    namespace: e2e-finished-slots-d85edc
    resourceVersion: '7506'
    uid: fa89c9e8-d613-4278-b6db-8310a42aef1e
  spec:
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
    - lastTransitionTime: '2026-12-31T05:28:00Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 2
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Trigger
  metadata:
    creationTimestamp: '2026-12-31T05:28:00Z'
    generation: 1
    name: often
    namespace: e2e-finished-slots-d85edc
    resourceVersion: '7671'
    uid: e74bf2c9-0257-43c2-9116-d1136476b7be
  spec:
    actions:
    - job: export
    missedSlots: All
    schedule: '@every 20s'
    startOnCreation: true
    type: Scheduled
  status:
    activationTime: '2026-12-31T05:28:01.005735Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:01Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    lastChain: often-20261231-052920-blm6mc2dmx
    lastChainState: RUNNING
    lastChainTime: '2026-12-31T05:29:20.055581Z'
    lastSlot: '2026-12-31T05:29:20Z'
    lastSlotChainUid: 278ae012-e0b6-404b-b788-1de37ac6d9e9
    lastSuccessTime: '2026-12-31T05:29:13.491003Z'
    message: It fires on its schedule.
    nextSlot: '2026-12-31T05:29:40Z'
    observedGeneration: 1
    reason: SwitchedOn
    scheduleId: 95c9330aaaa9
    state: ACTIVATED
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/made-by: e74bf2c9-0257-43c2-9116-d1136476b7be
    creationTimestamp: '2026-12-31T05:28:20Z'
    generation: 1
    labels:
      runcue.dev/trigger: often
    name: often-20261231-052820-6ooubswa33
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: often
      uid: e74bf2c9-0257-43c2-9116-d1136476b7be
    resourceVersion: '7157'
    uid: 9fa08fa8-6d60-4ed5-bff1-de825b08b512
  spec:
    scheduledTime: '2026-12-31T05:28:20Z'
    trigger: often
  status:
    cause: Schedule
    completionTime: '2026-12-31T05:28:36.990201Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:36Z'
      message: Every step that ran succeeded.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:36Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: Every step that ran succeeded.
    observedGeneration: 1
    plan:
      triggers:
      - name: often
        steps:
        - job: export
    reason: Succeeded
    startTime: '2026-12-31T05:28:21.412884Z'
    state: SUCCEEDED
    steps:
    - job: export
      name: export
      run: export-v66shib3zd
      runUid: 109198c2-d911-4404-8cc2-160779d2bea4
      state: SUCCEEDED
      trigger: often
    triggers:
    - name: often
      state: FIRED
    uid: 9fa08fa8-6d60-4ed5-bff1-de825b08b512
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/made-by: e74bf2c9-0257-43c2-9116-d1136476b7be
    creationTimestamp: '2026-12-31T05:28:40Z'
    generation: 1
    labels:
      runcue.dev/trigger: often
    name: often-20261231-052840-duu5efckui
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: often
      uid: e74bf2c9-0257-43c2-9116-d1136476b7be
    resourceVersion: '7298'
    uid: d400e504-7cd4-4969-a245-39a2c240cb81
  spec:
    scheduledTime: '2026-12-31T05:28:40Z'
    trigger: often
  status:
    cause: Schedule
    completionTime: '2026-12-31T05:28:53.917270Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:40Z'
      message: 'Step export FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:53Z'
      reason: StepFailed
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:53Z'
      message: 'Step export FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'True'
      type: Stalled
    message: 'Step export FAILED: Container main exited with code 1.'
    observedGeneration: 1
    plan:
      triggers:
      - name: often
        steps:
        - job: export
    reason: StepFailed
    startTime: '2026-12-31T05:28:40.595227Z'
    state: FAILED
    steps:
    - job: export
      message: Container main exited with code 1.
      name: export
      run: export-2fvofdjxur
      runUid: 58d0e107-44ce-4ffc-a51d-ea4ddf32489c
      state: FAILED
      trigger: often
    triggers:
    - name: often
      state: FIRED
    uid: d400e504-7cd4-4969-a245-39a2c240cb81
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/made-by: e74bf2c9-0257-43c2-9116-d1136476b7be
    creationTimestamp: '2026-12-31T05:29:00Z'
    generation: 1
    labels:
      runcue.dev/trigger: often
    name: often-20261231-052900-tazxm32hbc
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: often
      uid: e74bf2c9-0257-43c2-9116-d1136476b7be
    resourceVersion: '7490'
    uid: 38e095b3-7d9c-481a-b889-caba388b69bf
  spec:
    scheduledTime: '2026-12-31T05:29:00Z'
    trigger: often
  status:
    cause: Schedule
    completionTime: '2026-12-31T05:29:07.081255Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:00Z'
      message: 'Step export FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:07Z'
      reason: StepFailed
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:29:07Z'
      message: 'Step export FAILED: Container main exited with code 1.'
      reason: StepFailed
      status: 'True'
      type: Stalled
    message: 'Step export FAILED: Container main exited with code 1.'
    observedGeneration: 1
    plan:
      triggers:
      - name: often
        steps:
        - job: export
    reason: StepFailed
    startTime: '2026-12-31T05:29:00.871396Z'
    state: FAILED
    steps:
    - job: export
      message: Container main exited with code 1.
      name: export
      run: export-akmhrv2aje
      runUid: c354ad69-558c-4e46-9e82-ff36f65aa7fc
      state: FAILED
      trigger: often
    triggers:
    - name: often
      state: FIRED
    uid: 38e095b3-7d9c-481a-b889-caba388b69bf
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 166850ae-e2df-4d4d-9baa-8940d2879e7a
    creationTimestamp: '2026-12-31T05:29:10Z'
    generateName: often-
    generation: 1
    labels:
      runcue.dev/trigger: often
    name: often-v4p8x
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: often
      uid: e74bf2c9-0257-43c2-9116-d1136476b7be
    resourceVersion: '7592'
    uid: 166850ae-e2df-4d4d-9baa-8940d2879e7a
  spec:
    retry:
      of: often-20261231-052840-duu5efckui
    trigger: often
  status:
    cause: Retry
    completionTime: '2026-12-31T05:29:13.491003Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:13Z'
      message: Every step that ran succeeded.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:13Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: Every step that ran succeeded.
    observedGeneration: 1
    plan:
      scheduledTime: '2026-12-31T05:28:40Z'
      triggers:
      - name: often
        steps:
        - job: export
    reason: Succeeded
    startTime: '2026-12-31T05:29:11.277693Z'
    state: SUCCEEDED
    steps:
    - job: export
      name: export
      run: export-3w7jwou2k3
      runUid: 9b189802-a58a-4c3f-9a74-bf935c2c8086
      state: SUCCEEDED
      trigger: often
    triggers:
    - name: often
      state: FIRED
    uid: 166850ae-e2df-4d4d-9baa-8940d2879e7a
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/made-by: e74bf2c9-0257-43c2-9116-d1136476b7be
    creationTimestamp: '2026-12-31T05:29:20Z'
    generation: 1
    labels:
      runcue.dev/trigger: often
    name: often-20261231-052920-blm6mc2dmx
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: often
      uid: e74bf2c9-0257-43c2-9116-d1136476b7be
    resourceVersion: '7674'
    uid: 278ae012-e0b6-404b-b788-1de37ac6d9e9
  spec:
    scheduledTime: '2026-12-31T05:29:20Z'
    trigger: often
  status:
    cause: Schedule
    completionTime: '2026-12-31T05:29:21.422963Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:21Z'
      message: Every step that ran succeeded.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:21Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: Every step that ran succeeded.
    observedGeneration: 1
    plan:
      triggers:
      - name: often
        steps:
        - job: export
    reason: Succeeded
    startTime: '2026-12-31T05:29:20.055581Z'
    state: SUCCEEDED
    steps:
    - job: export
      name: export
      run: export-xb754kytqt
      runUid: 8c5f3816-de6e-497b-b742-2dd1cacf4293
      state: SUCCEEDED
      trigger: often
    triggers:
    - name: often
      state: FIRED
    uid: 278ae012-e0b6-404b-b788-1de37ac6d9e9
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 9fa08fa8-6d60-4ed5-bff1-de825b08b512
    creationTimestamp: '2026-12-31T05:28:22Z'
    generation: 1
    labels:
      runcue.dev/chain: often-20261231-052820-6ooubswa33
      runcue.dev/job: export
      runcue.dev/trigger: often
    name: export-v66shib3zd
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: often-20261231-052820-6ooubswa33
      uid: 9fa08fa8-6d60-4ed5-bff1-de825b08b512
    resourceVersion: '7152'
    uid: 109198c2-d911-4404-8cc2-160779d2bea4
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-5tjafexrqj
      completionTime: '2026-12-31T05:28:35.990289Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: export-1-5tjafexrqj-ffzq6
      reason: Succeeded
      runningSince: '2026-12-31T05:28:27Z'
      startTime: '2026-12-31T05:28:22.576140Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:28:35.990501Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:35Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:35Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    reason: Succeeded
    startTime: '2026-12-31T05:28:22.576129Z'
    state: SUCCEEDED
    uid: 109198c2-d911-4404-8cc2-160779d2bea4
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: d400e504-7cd4-4969-a245-39a2c240cb81
    creationTimestamp: '2026-12-31T05:28:42Z'
    generation: 1
    labels:
      runcue.dev/chain: often-20261231-052840-duu5efckui
      runcue.dev/job: export
      runcue.dev/trigger: often
    name: export-2fvofdjxur
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: often-20261231-052840-duu5efckui
      uid: d400e504-7cd4-4969-a245-39a2c240cb81
    resourceVersion: '7288'
    uid: 58d0e107-44ce-4ffc-a51d-ea4ddf32489c
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-sjqtlhi72w
      completionTime: '2026-12-31T05:28:52.311774Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: export-1-sjqtlhi72w-7nlnw
      reason: ExitCode
      runningSince: '2026-12-31T05:28:46Z'
      startTime: '2026-12-31T05:28:42.538352Z'
      state: FAILED
    completionTime: '2026-12-31T05:28:53.084653Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:43Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:53Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:28:53Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: Container main exited with code 1.
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:28:42.538346Z'
    state: FAILED
    uid: 58d0e107-44ce-4ffc-a51d-ea4ddf32489c
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 38e095b3-7d9c-481a-b889-caba388b69bf
    creationTimestamp: '2026-12-31T05:29:02Z'
    generation: 1
    labels:
      runcue.dev/chain: often-20261231-052900-tazxm32hbc
      runcue.dev/job: export
      runcue.dev/trigger: often
    name: export-akmhrv2aje
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: often-20261231-052900-tazxm32hbc
      uid: 38e095b3-7d9c-481a-b889-caba388b69bf
    resourceVersion: '7483'
    uid: c354ad69-558c-4e46-9e82-ff36f65aa7fc
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-tjzjy4kbb4
      completionTime: '2026-12-31T05:29:06.618228Z'
      exitCode: 1
      message: Container main exited with code 1.
      node: node
      number: 1
      pod: export-1-tjzjy4kbb4-gcp76
      reason: ExitCode
      runningSince: '2026-12-31T05:29:04Z'
      startTime: '2026-12-31T05:29:02.301940Z'
      state: FAILED
    completionTime: '2026-12-31T05:29:06.796731Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:02Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:06Z'
      reason: ExitCode
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T05:29:06Z'
      message: Container main exited with code 1.
      reason: ExitCode
      status: 'True'
      type: Stalled
    message: Container main exited with code 1.
    observedGeneration: 1
    reason: ExitCode
    startTime: '2026-12-31T05:29:02.301935Z'
    state: FAILED
    uid: c354ad69-558c-4e46-9e82-ff36f65aa7fc
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 166850ae-e2df-4d4d-9baa-8940d2879e7a
    creationTimestamp: '2026-12-31T05:29:11Z'
    generation: 1
    labels:
      runcue.dev/chain: often-v4p8x
      runcue.dev/job: export
      runcue.dev/trigger: often
    name: export-3w7jwou2k3
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: often-v4p8x
      uid: 166850ae-e2df-4d4d-9baa-8940d2879e7a
    resourceVersion: '7586'
    uid: 9b189802-a58a-4c3f-9a74-bf935c2c8086
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-icrxqyniyh
      completionTime: '2026-12-31T05:29:13.253686Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: export-1-icrxqyniyh-qxnzv
      reason: Succeeded
      runningSince: '2026-12-31T05:29:12Z'
      startTime: '2026-12-31T05:29:11.540349Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:29:13.253872Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:13Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:13Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    reason: Succeeded
    startTime: '2026-12-31T05:29:11.540344Z'
    state: SUCCEEDED
    uid: 9b189802-a58a-4c3f-9a74-bf935c2c8086
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 278ae012-e0b6-404b-b788-1de37ac6d9e9
    creationTimestamp: '2026-12-31T05:29:20Z'
    generation: 1
    labels:
      runcue.dev/chain: often-20261231-052920-blm6mc2dmx
      runcue.dev/job: export
      runcue.dev/trigger: often
    name: export-xb754kytqt
    namespace: e2e-finished-slots-d85edc
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: often-20261231-052920-blm6mc2dmx
      uid: 278ae012-e0b6-404b-b788-1de37ac6d9e9
    resourceVersion: '7673'
    uid: 8c5f3816-de6e-497b-b742-2dd1cacf4293
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-eas4wdrkpr
      completionTime: '2026-12-31T05:29:21.318676Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: export-1-eas4wdrkpr-dbnlz
      reason: Succeeded
      runningSince: '2026-12-31T05:29:21Z'
      startTime: '2026-12-31T05:29:20.195024Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:29:21.318870Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:29:21Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:29:21Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    reason: Succeeded
    startTime: '2026-12-31T05:29:20.195018Z'
    state: SUCCEEDED
    uid: 8c5f3816-de6e-497b-b742-2dd1cacf4293
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-5tjafexrqj
    namespace: e2e-finished-slots-d85edc
    uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
    resourceVersion: '7170'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:22Z'
    labels:
      runcue.dev/chain: often-20261231-052820-6ooubswa33
      runcue.dev/job: export
      runcue.dev/run: export-v66shib3zd
      runcue.dev/trigger: often
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:22.576129Z","attempts":[{"number":1,"batchJob":"export-1-5tjafexrqj","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:22.576140Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z) exit
        1;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-v66shib3zd"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:20Z"},{"name":"RUNCUE_TRIGGER","value":"often"},{"name":"RUNCUE_CHAIN","value":"often-20261231-052820-6ooubswa33"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"often","runcue.dev/chain":"often-20261231-052820-6ooubswa33","runcue.dev/job":"export","runcue.dev/run":"export-v66shib3zd"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-v66shib3zd
      uid: 109198c2-d911-4404-8cc2-160779d2bea4
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
          batch.kubernetes.io/job-name: export-1-5tjafexrqj
          controller-uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
          job-name: export-1-5tjafexrqj
          runcue.dev/batch-job: export-1-5tjafexrqj
          runcue.dev/chain: often-20261231-052820-6ooubswa33
          runcue.dev/job: export
          runcue.dev/run: export-v66shib3zd
          runcue.dev/trigger: often
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
            exit 1;; esac
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: export-v66shib3zd
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:20Z'
          - name: RUNCUE_TRIGGER
            value: often
          - name: RUNCUE_CHAIN
            value: often-20261231-052820-6ooubswa33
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
      lastProbeTime: '2026-12-31T05:28:37Z'
      lastTransitionTime: '2026-12-31T05:28:37Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:39Z'
      lastTransitionTime: '2026-12-31T05:28:39Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:28:23Z'
    completionTime: '2026-12-31T05:28:37Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-sjqtlhi72w
    namespace: e2e-finished-slots-d85edc
    uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
    resourceVersion: '7306'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:43Z'
    labels:
      runcue.dev/chain: often-20261231-052840-duu5efckui
      runcue.dev/job: export
      runcue.dev/run: export-2fvofdjxur
      runcue.dev/trigger: often
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:42.538346Z","attempts":[{"number":1,"batchJob":"export-1-sjqtlhi72w","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:42.538352Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z) exit
        1;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-2fvofdjxur"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:40Z"},{"name":"RUNCUE_TRIGGER","value":"often"},{"name":"RUNCUE_CHAIN","value":"often-20261231-052840-duu5efckui"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"often","runcue.dev/chain":"often-20261231-052840-duu5efckui","runcue.dev/job":"export","runcue.dev/run":"export-2fvofdjxur"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-2fvofdjxur
      uid: 58d0e107-44ce-4ffc-a51d-ea4ddf32489c
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
          batch.kubernetes.io/job-name: export-1-sjqtlhi72w
          controller-uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
          job-name: export-1-sjqtlhi72w
          runcue.dev/batch-job: export-1-sjqtlhi72w
          runcue.dev/chain: often-20261231-052840-duu5efckui
          runcue.dev/job: export
          runcue.dev/run: export-2fvofdjxur
          runcue.dev/trigger: often
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
            exit 1;; esac
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: export-2fvofdjxur
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:40Z'
          - name: RUNCUE_TRIGGER
            value: often
          - name: RUNCUE_CHAIN
            value: often-20261231-052840-duu5efckui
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
      lastProbeTime: '2026-12-31T05:28:53Z'
      lastTransitionTime: '2026-12-31T05:28:53Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:28:54Z'
      lastTransitionTime: '2026-12-31T05:28:54Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:28:43Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-tjzjy4kbb4
    namespace: e2e-finished-slots-d85edc
    uid: 79edb844-5751-4637-b346-a6fe62fd3235
    resourceVersion: '7527'
    generation: 1
    creationTimestamp: '2026-12-31T05:29:02Z'
    labels:
      runcue.dev/chain: often-20261231-052900-tazxm32hbc
      runcue.dev/job: export
      runcue.dev/run: export-akmhrv2aje
      runcue.dev/trigger: often
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:29:02.301935Z","attempts":[{"number":1,"batchJob":"export-1-tjzjy4kbb4","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:29:02.301940Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","case
        $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z) exit
        1;; esac","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-akmhrv2aje"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:29:00Z"},{"name":"RUNCUE_TRIGGER","value":"often"},{"name":"RUNCUE_CHAIN","value":"often-20261231-052900-tazxm32hbc"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"often","runcue.dev/chain":"often-20261231-052900-tazxm32hbc","runcue.dev/job":"export","runcue.dev/run":"export-akmhrv2aje"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-akmhrv2aje
      uid: c354ad69-558c-4e46-9e82-ff36f65aa7fc
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 79edb844-5751-4637-b346-a6fe62fd3235
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 79edb844-5751-4637-b346-a6fe62fd3235
          batch.kubernetes.io/job-name: export-1-tjzjy4kbb4
          controller-uid: 79edb844-5751-4637-b346-a6fe62fd3235
          job-name: export-1-tjzjy4kbb4
          runcue.dev/batch-job: export-1-tjzjy4kbb4
          runcue.dev/chain: often-20261231-052900-tazxm32hbc
          runcue.dev/job: export
          runcue.dev/run: export-akmhrv2aje
          runcue.dev/trigger: often
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
            exit 1;; esac
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: export-akmhrv2aje
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:29:00Z'
          - name: RUNCUE_TRIGGER
            value: often
          - name: RUNCUE_CHAIN
            value: often-20261231-052900-tazxm32hbc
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
      lastProbeTime: '2026-12-31T05:29:09Z'
      lastTransitionTime: '2026-12-31T05:29:09Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    - type: Failed
      status: 'True'
      lastProbeTime: '2026-12-31T05:29:10Z'
      lastTransitionTime: '2026-12-31T05:29:10Z'
      reason: BackoffLimitExceeded
      message: Job has reached the specified backoff limit
    startTime: '2026-12-31T05:29:02Z'
    failed: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-icrxqyniyh
    namespace: e2e-finished-slots-d85edc
    uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
    resourceVersion: '7610'
    generation: 1
    creationTimestamp: '2026-12-31T05:29:11Z'
    labels:
      runcue.dev/chain: often-v4p8x
      runcue.dev/job: export
      runcue.dev/run: export-3w7jwou2k3
      runcue.dev/trigger: often
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:29:11.540344Z","attempts":[{"number":1,"batchJob":"export-1-icrxqyniyh","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:29:11.540349Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","true","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-3w7jwou2k3"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:40Z"},{"name":"RUNCUE_TRIGGER","value":"often"},{"name":"RUNCUE_CHAIN","value":"often-v4p8x"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"often","runcue.dev/chain":"often-v4p8x","runcue.dev/job":"export","runcue.dev/run":"export-3w7jwou2k3"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-3w7jwou2k3
      uid: 9b189802-a58a-4c3f-9a74-bf935c2c8086
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
          batch.kubernetes.io/job-name: export-1-icrxqyniyh
          controller-uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
          job-name: export-1-icrxqyniyh
          runcue.dev/batch-job: export-1-icrxqyniyh
          runcue.dev/chain: often-v4p8x
          runcue.dev/job: export
          runcue.dev/run: export-3w7jwou2k3
          runcue.dev/trigger: often
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - 'true'
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: export-3w7jwou2k3
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:40Z'
          - name: RUNCUE_TRIGGER
            value: often
          - name: RUNCUE_CHAIN
            value: often-v4p8x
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
      lastProbeTime: '2026-12-31T05:29:15Z'
      lastTransitionTime: '2026-12-31T05:29:15Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:29:15Z'
      lastTransitionTime: '2026-12-31T05:29:15Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:29:11Z'
    completionTime: '2026-12-31T05:29:15Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-eas4wdrkpr
    namespace: e2e-finished-slots-d85edc
    uid: e000ef71-a209-4908-be48-1f38097bbafb
    resourceVersion: '7662'
    generation: 1
    creationTimestamp: '2026-12-31T05:29:20Z'
    labels:
      runcue.dev/chain: often-20261231-052920-blm6mc2dmx
      runcue.dev/job: export
      runcue.dev/run: export-xb754kytqt
      runcue.dev/trigger: often
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:29:20.195018Z","attempts":[{"number":1,"batchJob":"export-1-eas4wdrkpr","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:29:20.195024Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","true","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-xb754kytqt"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:29:20Z"},{"name":"RUNCUE_TRIGGER","value":"often"},{"name":"RUNCUE_CHAIN","value":"often-20261231-052920-blm6mc2dmx"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"often","runcue.dev/chain":"often-20261231-052920-blm6mc2dmx","runcue.dev/job":"export","runcue.dev/run":"export-xb754kytqt"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-xb754kytqt
      uid: 8c5f3816-de6e-497b-b742-2dd1cacf4293
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e000ef71-a209-4908-be48-1f38097bbafb
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: e000ef71-a209-4908-be48-1f38097bbafb
          batch.kubernetes.io/job-name: export-1-eas4wdrkpr
          controller-uid: e000ef71-a209-4908-be48-1f38097bbafb
          job-name: export-1-eas4wdrkpr
          runcue.dev/batch-job: export-1-eas4wdrkpr
          runcue.dev/chain: often-20261231-052920-blm6mc2dmx
          runcue.dev/job: export
          runcue.dev/run: export-xb754kytqt
          runcue.dev/trigger: often
        annotations:
          runcue.dev/containers: main
      spec:
        containers:
        - name: main
          image: busybox:1.36
          command:
          - sh
          - -c
          - 'true'
          - sh
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: export-xb754kytqt
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:29:20Z'
          - name: RUNCUE_TRIGGER
            value: often
          - name: RUNCUE_CHAIN
            value: often-20261231-052920-blm6mc2dmx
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
    startTime: '2026-12-31T05:29:20Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-5tjafexrqj-ffzq6
    generateName: export-1-5tjafexrqj-
    namespace: e2e-finished-slots-d85edc
    uid: 5dd5b685-98c8-4450-96e3-60f9765c9ebb
    resourceVersion: '7166'
    creationTimestamp: '2026-12-31T05:28:24Z'
    labels:
      batch.kubernetes.io/controller-uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
      batch.kubernetes.io/job-name: export-1-5tjafexrqj
      controller-uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
      job-name: export-1-5tjafexrqj
      runcue.dev/batch-job: export-1-5tjafexrqj
      runcue.dev/chain: often-20261231-052820-6ooubswa33
      runcue.dev/job: export
      runcue.dev/run: export-v66shib3zd
      runcue.dev/trigger: often
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-5tjafexrqj
      uid: 541b50ca-60ec-4c16-b429-eac8bae69ee2
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
        exit 1;; esac
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: export-v66shib3zd
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:20Z'
      - name: RUNCUE_TRIGGER
        value: often
      - name: RUNCUE_CHAIN
        value: often-20261231-052820-6ooubswa33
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
      lastTransitionTime: '2026-12-31T05:28:29Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:26Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:26Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:26Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:26Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.117
    podIPs:
    - ip: 10.240.0.117
    startTime: '2026-12-31T05:28:26Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: '2026-12-31T05:28:27Z'
          finishedAt: '2026-12-31T05:28:27Z'
          containerID: containerd://6d5db4875fe61d140b08ea7e6dfc754d309cd120c40054898f5b8837599c8b66
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://6d5db4875fe61d140b08ea7e6dfc754d309cd120c40054898f5b8837599c8b66
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-sjqtlhi72w-7nlnw
    generateName: export-1-sjqtlhi72w-
    namespace: e2e-finished-slots-d85edc
    uid: e7bd3451-07bf-441b-9e9e-f17e4df3bc1d
    resourceVersion: '7297'
    creationTimestamp: '2026-12-31T05:28:44Z'
    labels:
      batch.kubernetes.io/controller-uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
      batch.kubernetes.io/job-name: export-1-sjqtlhi72w
      controller-uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
      job-name: export-1-sjqtlhi72w
      runcue.dev/batch-job: export-1-sjqtlhi72w
      runcue.dev/chain: often-20261231-052840-duu5efckui
      runcue.dev/job: export
      runcue.dev/run: export-2fvofdjxur
      runcue.dev/trigger: often
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-sjqtlhi72w
      uid: 911b2b28-5065-47a7-9ac2-b148b1421c76
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
        exit 1;; esac
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: export-2fvofdjxur
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:40Z'
      - name: RUNCUE_TRIGGER
        value: often
      - name: RUNCUE_CHAIN
        value: often-20261231-052840-duu5efckui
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
      lastTransitionTime: '2026-12-31T05:28:49Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:45Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:45Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:45Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:28:44Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.120
    podIPs:
    - ip: 10.240.0.120
    startTime: '2026-12-31T05:28:45Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:28:46Z'
          finishedAt: '2026-12-31T05:28:46Z'
          containerID: containerd://af0ed1986aa6473392169dea240047352e194cc45615630a0e4c5737d5410de4
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://af0ed1986aa6473392169dea240047352e194cc45615630a0e4c5737d5410de4
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-tjzjy4kbb4-gcp76
    generateName: export-1-tjzjy4kbb4-
    namespace: e2e-finished-slots-d85edc
    uid: d3f943bf-7b6b-4a5a-8020-3c007825bf8a
    resourceVersion: '7522'
    creationTimestamp: '2026-12-31T05:29:03Z'
    labels:
      batch.kubernetes.io/controller-uid: 79edb844-5751-4637-b346-a6fe62fd3235
      batch.kubernetes.io/job-name: export-1-tjzjy4kbb4
      controller-uid: 79edb844-5751-4637-b346-a6fe62fd3235
      job-name: export-1-tjzjy4kbb4
      runcue.dev/batch-job: export-1-tjzjy4kbb4
      runcue.dev/chain: often-20261231-052900-tazxm32hbc
      runcue.dev/job: export
      runcue.dev/run: export-akmhrv2aje
      runcue.dev/trigger: often
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-tjzjy4kbb4
      uid: 79edb844-5751-4637-b346-a6fe62fd3235
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - case $RUNCUE_SCHEDULED_TIME in 2026-12-31T05:28:40Z|2026-12-31T05:29:00Z)
        exit 1;; esac
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: export-akmhrv2aje
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:29:00Z'
      - name: RUNCUE_TRIGGER
        value: often
      - name: RUNCUE_CHAIN
        value: often-20261231-052900-tazxm32hbc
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
      lastTransitionTime: '2026-12-31T05:29:06Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:03Z'
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:05Z'
      reason: PodFailed
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:05Z'
      reason: PodFailed
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:03Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.124
    podIPs:
    - ip: 10.240.0.124
    startTime: '2026-12-31T05:29:03Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 1
          reason: Error
          startedAt: '2026-12-31T05:29:04Z'
          finishedAt: '2026-12-31T05:29:04Z'
          containerID: containerd://fc89528c15faaac11e3dd28b10e01cdec8a9c44d2e9aeff383eaf88f5b34cb0a
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://fc89528c15faaac11e3dd28b10e01cdec8a9c44d2e9aeff383eaf88f5b34cb0a
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-icrxqyniyh-qxnzv
    generateName: export-1-icrxqyniyh-
    namespace: e2e-finished-slots-d85edc
    uid: 806245a1-86d7-4115-9896-6ad12afa1d1c
    resourceVersion: '7609'
    creationTimestamp: '2026-12-31T05:29:11Z'
    labels:
      batch.kubernetes.io/controller-uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
      batch.kubernetes.io/job-name: export-1-icrxqyniyh
      controller-uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
      job-name: export-1-icrxqyniyh
      runcue.dev/batch-job: export-1-icrxqyniyh
      runcue.dev/chain: often-v4p8x
      runcue.dev/job: export
      runcue.dev/run: export-3w7jwou2k3
      runcue.dev/trigger: often
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-icrxqyniyh
      uid: da67c6f6-f6d8-4449-a6f5-75e1f78310a4
      controller: true
      blockOwnerDeletion: true
  spec:
    containers:
    - name: main
      image: busybox:1.36
      command:
      - sh
      - -c
      - 'true'
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: export-3w7jwou2k3
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:28:40Z'
      - name: RUNCUE_TRIGGER
        value: often
      - name: RUNCUE_CHAIN
        value: often-v4p8x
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
      lastTransitionTime: '2026-12-31T05:29:13Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:11Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:11Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:11Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:11Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.126
    podIPs:
    - ip: 10.240.0.126
    startTime: '2026-12-31T05:29:11Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: '2026-12-31T05:29:12Z'
          finishedAt: '2026-12-31T05:29:12Z'
          containerID: containerd://17cc3682fbf43af8a5240419a2f042827de547eb564556b713324e1169b8a7ef
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://17cc3682fbf43af8a5240419a2f042827de547eb564556b713324e1169b8a7ef
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-eas4wdrkpr-dbnlz
    generateName: export-1-eas4wdrkpr-
    namespace: e2e-finished-slots-d85edc
    uid: 30ffb9e6-5d50-4bcc-8ec1-68ad3014b1b8
    resourceVersion: '7672'
    creationTimestamp: '2026-12-31T05:29:20Z'
    labels:
      batch.kubernetes.io/controller-uid: e000ef71-a209-4908-be48-1f38097bbafb
      batch.kubernetes.io/job-name: export-1-eas4wdrkpr
      controller-uid: e000ef71-a209-4908-be48-1f38097bbafb
      job-name: export-1-eas4wdrkpr
      runcue.dev/batch-job: export-1-eas4wdrkpr
      runcue.dev/chain: often-20261231-052920-blm6mc2dmx
      runcue.dev/job: export
      runcue.dev/run: export-xb754kytqt
      runcue.dev/trigger: often
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-eas4wdrkpr
      uid: e000ef71-a209-4908-be48-1f38097bbafb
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
      - 'true'
      - sh
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: export-xb754kytqt
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:29:20Z'
      - name: RUNCUE_TRIGGER
        value: often
      - name: RUNCUE_CHAIN
        value: often-20261231-052920-blm6mc2dmx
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
    phase: Pending
    conditions:
    - type: PodReadyToStartContainers
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:21Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:20Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:20Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:20Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:29:20Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.127
    podIPs:
    - ip: 10.240.0.127
    startTime: '2026-12-31T05:29:20Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: '2026-12-31T05:29:21Z'
          finishedAt: '2026-12-31T05:29:21Z'
          containerID: containerd://cfca66173eec892950f32085dc10b103827f614120e94b9379dc3d4308c27377
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://cfca66173eec892950f32085dc10b103827f614120e94b9379dc3d4308c27377
      started: false
    qosClass: BestEffort
takenAt: '2026-12-31T05:29:22Z'
