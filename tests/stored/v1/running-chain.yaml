writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:27:40Z'
    generation: 1
    name: extract
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6862'
    uid: 29db3790-294d-4f31-8b8c-33b5ec2c42a4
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
    - lastTransitionTime: '2026-12-31T05:27:41Z'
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
    creationTimestamp: '2026-12-31T05:27:41Z'
    generation: 1
    name: alert
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6864'
    uid: fb837902-8c03-4283-be29-d22db970aa03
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
    - lastTransitionTime: '2026-12-31T05:27:42Z'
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
    creationTimestamp: '2026-12-31T05:27:41Z'
    generation: 1
    name: load
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6861'
    uid: 4b56479d-37c5-412f-a596-ae49474d4935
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
    - lastTransitionTime: '2026-12-31T05:27:41Z'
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
    creationTimestamp: '2026-12-31T05:27:42Z'
    generation: 1
    name: publish
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6866'
    uid: 29443e48-323a-46b7-97a5-a20174c91a9a
  spec:
    argumentsFrom:
      rows:
        output: rows
        step: extract
    defaultArguments:
      region: us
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
    - lastTransitionTime: '2026-12-31T05:27:42Z'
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
    creationTimestamp: '2026-12-31T05:27:42Z'
    generation: 1
    name: extracted
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6869'
    uid: 322b296e-755b-469e-8f4f-4051d544213d
  spec:
    actions:
    - job: load
    startOnCreation: true
    type: Conditional
    when:
      all:
      - job: extract
  status:
    activationTime: '2026-12-31T05:27:42.951979Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:42Z'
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
    creationTimestamp: '2026-12-31T05:27:42Z'
    generation: 1
    name: start
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6889'
    uid: 263ad48b-86e4-4ec3-83ec-79356c8972e9
  spec:
    actions:
    - job: extract
    type: OnDemand
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:42Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    lastChain: start-fkzcx
    lastChainState: RUNNING
    lastChainTime: '2026-12-31T05:27:44.733445Z'
    message: 'It fires when asked: runcue fire start, or create a Chain.'
    observedGeneration: 1
    reason: OnDemand
    state: CREATED
- apiVersion: runcue.dev/v1
  kind: Trigger
  metadata:
    creationTimestamp: '2026-12-31T05:27:43Z'
    generation: 1
    name: failed
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6874'
    uid: 8426d8cb-e7b4-48e4-a7f4-1404e31e59c3
  spec:
    actions:
    - job: alert
    startOnCreation: true
    type: Conditional
    when:
      chain:
      - FAILED
  status:
    activationTime: '2026-12-31T05:27:43.566474Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:43Z'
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
    creationTimestamp: '2026-12-31T05:27:43Z'
    generation: 1
    name: loaded
    namespace: e2e-running-chain-1e58ad
    resourceVersion: '6873'
    uid: fe2dd725-3795-4f83-99e9-04220e83adac
  spec:
    actions:
    - job: publish
    startOnCreation: true
    type: Conditional
    when:
      all:
      - job: load
  status:
    activationTime: '2026-12-31T05:27:43.276990Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:43Z'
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
      runcue.dev/uid: 3224178f-b980-4b80-a744-07a762bb95d4
    creationTimestamp: '2026-12-31T05:27:44Z'
    generateName: start-
    generation: 1
    labels:
      runcue.dev/trigger: start
    name: start-fkzcx
    namespace: e2e-running-chain-1e58ad
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: start
      uid: 263ad48b-86e4-4ec3-83ec-79356c8972e9
    resourceVersion: '6934'
    uid: 3224178f-b980-4b80-a744-07a762bb95d4
  spec:
    arguments:
      region: eu
    trigger: start
  status:
    cause: Request
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:44Z'
      message: Now at load.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:27:44Z'
      reason: Running
      status: 'False'
      type: Finished
    message: Now at load.
    observedGeneration: 1
    plan:
      triggers:
      - name: start
        steps:
        - arguments:
            region: eu
          job: extract
      - name: extracted
        steps:
        - job: load
        when:
          all:
          - job: extract
      - name: loaded
        steps:
        - arguments:
            region: eu
          job: publish
        when:
          all:
          - job: load
      - name: failed
        steps:
        - job: alert
        when:
          chain:
          - FAILED
    reason: Running
    startTime: '2026-12-31T05:27:44.733445Z'
    state: RUNNING
    steps:
    - job: extract
      name: extract
      run: extract-pewz33lozm
      runUid: b3705875-02fa-4aaf-9039-09ddb3bad46c
      state: SUCCEEDED
      trigger: start
    - job: load
      name: load
      run: load-jvghlxitwg
      runUid: d0633bda-4cb4-466d-8fbe-410a4bf0208f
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
    - message: waits for the chain's other steps to end
      name: failed
      state: PENDING
    uid: 3224178f-b980-4b80-a744-07a762bb95d4
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/uid: 7517e46c-0434-4f2a-a750-d21390a3755e
    creationTimestamp: '2026-12-31T05:27:59Z'
    generateName: start-
    generation: 1
    labels:
      runcue.dev/trigger: start
    name: start-gk8pd
    namespace: e2e-running-chain-1e58ad
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: start
      uid: 263ad48b-86e4-4ec3-83ec-79356c8972e9
    resourceVersion: '6953'
    uid: 7517e46c-0434-4f2a-a750-d21390a3755e
  spec:
    trigger: start
  status:
    cause: Request
    conditions:
    - lastTransitionTime: '2026-12-31T05:28:00Z'
      message: 'Waiting for its turn: trigger start has 1 chain at a time (maxConcurrentChains).'
      reason: Queued
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:28:00Z'
      reason: Queued
      status: 'False'
      type: Finished
    message: 'Waiting for its turn: trigger start has 1 chain at a time (maxConcurrentChains).'
    observedGeneration: 1
    reason: Queued
    state: WAITING
    uid: 7517e46c-0434-4f2a-a750-d21390a3755e
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 3224178f-b980-4b80-a744-07a762bb95d4
    creationTimestamp: '2026-12-31T05:27:44Z'
    generation: 1
    labels:
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: extract
      runcue.dev/trigger: start
    name: extract-pewz33lozm
    namespace: e2e-running-chain-1e58ad
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: start-fkzcx
      uid: 3224178f-b980-4b80-a744-07a762bb95d4
    resourceVersion: '6899'
    uid: b3705875-02fa-4aaf-9039-09ddb3bad46c
  spec:
    arguments:
      region: eu
    job: extract
  status:
    arguments:
      region: eu
    attempts:
    - batchJob: extract-1-2l6cbtiglo
      completionTime: '2026-12-31T05:27:48.992065Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: extract-1-2l6cbtiglo-xttkm
      reason: Succeeded
      runningSince: '2026-12-31T05:27:46Z'
      startTime: '2026-12-31T05:27:45.128115Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:27:48.992303Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:48Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:27:48Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    outputs:
      rows: '42'
    reason: Succeeded
    startTime: '2026-12-31T05:27:45.128104Z'
    state: SUCCEEDED
    uid: b3705875-02fa-4aaf-9039-09ddb3bad46c
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/cause: extract=SUCCEEDED
      runcue.dev/cause-message: 'extract SUCCEEDED: It exited with code 0.'
      runcue.dev/made-by: 3224178f-b980-4b80-a744-07a762bb95d4
    creationTimestamp: '2026-12-31T05:27:50Z'
    generation: 1
    labels:
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: load
      runcue.dev/trigger: extracted
    name: load-jvghlxitwg
    namespace: e2e-running-chain-1e58ad
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: start-fkzcx
      uid: 3224178f-b980-4b80-a744-07a762bb95d4
    resourceVersion: '6932'
    uid: d0633bda-4cb4-466d-8fbe-410a4bf0208f
  spec:
    job: load
  status:
    attempts:
    - batchJob: load-1-mtw7w7hy2e
      message: Pod load-1-mtw7w7hy2e-jslq6 is running.
      node: node
      number: 1
      pod: load-1-mtw7w7hy2e-jslq6
      reason: Running
      runningSince: '2026-12-31T05:27:53Z'
      startTime: '2026-12-31T05:27:50.399679Z'
      state: RUNNING
    conditions:
    - lastTransitionTime: '2026-12-31T05:27:50Z'
      message: Pod load-1-mtw7w7hy2e-jslq6 is running.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:27:50Z'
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
              runcue.dev/chain: start-fkzcx
              runcue.dev/job: load
              runcue.dev/run: load-jvghlxitwg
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
                value: load-jvghlxitwg
              - name: RUNCUE_JOB
                value: load
              - name: RUNCUE_SCHEDULED_TIME
                value: '2026-12-31T05:27:44Z'
              - name: RUNCUE_TRIGGER
                value: extracted
              - name: RUNCUE_CHAIN
                value: start-fkzcx
              - name: RUNCUE_CAUSE
                value: extract=SUCCEEDED
              - name: RUNCUE_CAUSE_MESSAGE
                value: 'extract SUCCEEDED: It exited with code 0.'
              image: busybox:1.36
              name: main
            restartPolicy: Never
        timeout: 2d
    message: Pod load-1-mtw7w7hy2e-jslq6 is running.
    observedGeneration: 1
    reason: Running
    startTime: '2026-12-31T05:27:50.399674Z'
    state: RUNNING
    uid: d0633bda-4cb4-466d-8fbe-410a4bf0208f
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: extract-1-2l6cbtiglo
    namespace: e2e-running-chain-1e58ad
    uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
    resourceVersion: '6922'
    generation: 1
    creationTimestamp: '2026-12-31T05:27:45Z'
    labels:
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: extract
      runcue.dev/run: extract-pewz33lozm
      runcue.dev/trigger: start
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:27:45.128104Z","arguments":{"region":"eu"},"attempts":[{"number":1,"batchJob":"extract-1-2l6cbtiglo","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:27:45.128115Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","echo
        ''{\"rows\": 42}'' >/dev/termination-log","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"ARG_REGION","value":"eu"},{"name":"RUNCUE_RUN","value":"extract-pewz33lozm"},{"name":"RUNCUE_JOB","value":"extract"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:27:44Z"},{"name":"RUNCUE_TRIGGER","value":"start"},{"name":"RUNCUE_CHAIN","value":"start-fkzcx"}],"args":["--region","eu"]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"start","runcue.dev/chain":"start-fkzcx","runcue.dev/job":"extract","runcue.dev/run":"extract-pewz33lozm"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: extract-pewz33lozm
      uid: b3705875-02fa-4aaf-9039-09ddb3bad46c
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
          batch.kubernetes.io/job-name: extract-1-2l6cbtiglo
          controller-uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
          job-name: extract-1-2l6cbtiglo
          runcue.dev/batch-job: extract-1-2l6cbtiglo
          runcue.dev/chain: start-fkzcx
          runcue.dev/job: extract
          runcue.dev/run: extract-pewz33lozm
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
          args:
          - --region
          - eu
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: ARG_REGION
            value: eu
          - name: RUNCUE_RUN
            value: extract-pewz33lozm
          - name: RUNCUE_JOB
            value: extract
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:27:44Z'
          - name: RUNCUE_TRIGGER
            value: start
          - name: RUNCUE_CHAIN
            value: start-fkzcx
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
      lastProbeTime: '2026-12-31T05:27:51Z'
      lastTransitionTime: '2026-12-31T05:27:51Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:27:54Z'
      lastTransitionTime: '2026-12-31T05:27:54Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:27:45Z'
    completionTime: '2026-12-31T05:27:51Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-mtw7w7hy2e
    namespace: e2e-running-chain-1e58ad
    uid: e5221d14-515e-4358-b5c0-044b6015326b
    resourceVersion: '6926'
    generation: 1
    creationTimestamp: '2026-12-31T05:27:50Z'
    labels:
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: load
      runcue.dev/run: load-jvghlxitwg
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:27:50.399674Z","attempts":[{"number":1,"batchJob":"load-1-mtw7w7hy2e","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:27:50.399679Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","trap
        ''echo terminated; exit 0'' TERM; echo started; sleep 3600 & wait","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"load-jvghlxitwg"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:27:44Z"},{"name":"RUNCUE_TRIGGER","value":"extracted"},{"name":"RUNCUE_CHAIN","value":"start-fkzcx"},{"name":"RUNCUE_CAUSE","value":"extract=SUCCEEDED"},{"name":"RUNCUE_CAUSE_MESSAGE","value":"extract
        SUCCEEDED: It exited with code 0."}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"extracted","runcue.dev/chain":"start-fkzcx","runcue.dev/job":"load","runcue.dev/run":"load-jvghlxitwg"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-jvghlxitwg
      uid: d0633bda-4cb4-466d-8fbe-410a4bf0208f
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e5221d14-515e-4358-b5c0-044b6015326b
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: e5221d14-515e-4358-b5c0-044b6015326b
          batch.kubernetes.io/job-name: load-1-mtw7w7hy2e
          controller-uid: e5221d14-515e-4358-b5c0-044b6015326b
          job-name: load-1-mtw7w7hy2e
          runcue.dev/batch-job: load-1-mtw7w7hy2e
          runcue.dev/chain: start-fkzcx
          runcue.dev/job: load
          runcue.dev/run: load-jvghlxitwg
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
            value: load-jvghlxitwg
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:27:44Z'
          - name: RUNCUE_TRIGGER
            value: extracted
          - name: RUNCUE_CHAIN
            value: start-fkzcx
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
    startTime: '2026-12-31T05:27:50Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: extract-1-2l6cbtiglo-xttkm
    generateName: extract-1-2l6cbtiglo-
    namespace: e2e-running-chain-1e58ad
    uid: 30fe6103-a023-4dc7-aeec-4e6aa8ef240e
    resourceVersion: '6919'
    creationTimestamp: '2026-12-31T05:27:45Z'
    labels:
      batch.kubernetes.io/controller-uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
      batch.kubernetes.io/job-name: extract-1-2l6cbtiglo
      controller-uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
      job-name: extract-1-2l6cbtiglo
      runcue.dev/batch-job: extract-1-2l6cbtiglo
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: extract
      runcue.dev/run: extract-pewz33lozm
      runcue.dev/trigger: start
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: extract-1-2l6cbtiglo
      uid: e19734dc-edc4-4e13-bfda-e146da1f47a4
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
      args:
      - --region
      - eu
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: ARG_REGION
        value: eu
      - name: RUNCUE_RUN
        value: extract-pewz33lozm
      - name: RUNCUE_JOB
        value: extract
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:27:44Z'
      - name: RUNCUE_TRIGGER
        value: start
      - name: RUNCUE_CHAIN
        value: start-fkzcx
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
      lastTransitionTime: '2026-12-31T05:27:49Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:45Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:45Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:45Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:45Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.112
    podIPs:
    - ip: 10.240.0.112
    startTime: '2026-12-31T05:27:45Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          message: '{"rows": 42}

            '
          startedAt: '2026-12-31T05:27:46Z'
          finishedAt: '2026-12-31T05:27:46Z'
          containerID: containerd://9678bb4fc3cea919e2de8f299baa982f5138c7ef51ab5b51ff3e7e2c24bbdb37
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://9678bb4fc3cea919e2de8f299baa982f5138c7ef51ab5b51ff3e7e2c24bbdb37
      started: false
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: load-1-mtw7w7hy2e-jslq6
    generateName: load-1-mtw7w7hy2e-
    namespace: e2e-running-chain-1e58ad
    uid: c9ef826f-25d7-48ed-bd87-1566c2bdb4b8
    resourceVersion: '6925'
    creationTimestamp: '2026-12-31T05:27:51Z'
    labels:
      batch.kubernetes.io/controller-uid: e5221d14-515e-4358-b5c0-044b6015326b
      batch.kubernetes.io/job-name: load-1-mtw7w7hy2e
      controller-uid: e5221d14-515e-4358-b5c0-044b6015326b
      job-name: load-1-mtw7w7hy2e
      runcue.dev/batch-job: load-1-mtw7w7hy2e
      runcue.dev/chain: start-fkzcx
      runcue.dev/job: load
      runcue.dev/run: load-jvghlxitwg
      runcue.dev/trigger: extracted
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: load-1-mtw7w7hy2e
      uid: e5221d14-515e-4358-b5c0-044b6015326b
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
        value: load-jvghlxitwg
      - name: RUNCUE_JOB
        value: load
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:27:44Z'
      - name: RUNCUE_TRIGGER
        value: extracted
      - name: RUNCUE_CHAIN
        value: start-fkzcx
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
      lastTransitionTime: '2026-12-31T05:27:54Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:51Z'
    - type: Ready
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:54Z'
    - type: ContainersReady
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:54Z'
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:27:51Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.113
    podIPs:
    - ip: 10.240.0.113
    startTime: '2026-12-31T05:27:51Z'
    containerStatuses:
    - name: main
      state:
        running:
          startedAt: '2026-12-31T05:27:53Z'
      lastState: {}
      ready: true
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://2afb8d3999399c7753197e61d976e356ca8f9800b9cdc363d01fffdbf2ad5e40
      started: true
    qosClass: BestEffort
takenAt: '2026-12-31T05:28:03Z'
