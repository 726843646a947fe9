writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:13:38Z'
    generation: 1
    name: export
    namespace: e2e-missed-slots-15be27
    resourceVersion: '5430'
    uid: cf692cac-11c9-46aa-8c74-866b4e122445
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
    - lastTransitionTime: '2026-12-31T05:13:39Z'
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
    creationTimestamp: '2026-12-31T05:13:39Z'
    generation: 1
    name: hourly
    namespace: e2e-missed-slots-15be27
    resourceVersion: '5457'
    uid: 02097fc8-8bf1-4a5c-9459-c3cd1e58820a
  spec:
    actions:
    - job: export
    missedSlots: All
    schedule: 14 * * * *
    startOnCreation: true
    type: Scheduled
  status:
    activationTime: '2026-12-31T05:13:39.558144Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:13:39Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    lastChain: hourly-20261231-051400-wc6mflizlq
    lastChainState: RUNNING
    lastChainTime: '2026-12-31T05:14:00.193121Z'
    lastSlot: '2026-12-31T05:14:00Z'
    lastSlotChainUid: 25395921-9d4f-4647-937e-02ba1a3bccdc
    message: It fires on its schedule.
    nextSlot: '2026-12-31T06:14:00Z'
    observedGeneration: 1
    reason: SwitchedOn
    scheduleId: 855158d3fc6d
    state: ACTIVATED
- apiVersion: runcue.dev/v1
  kind: Chain
  metadata:
    annotations:
      runcue.dev/made-by: 02097fc8-8bf1-4a5c-9459-c3cd1e58820a
    creationTimestamp: '2026-12-31T05:14:00Z'
    generation: 1
    labels:
      runcue.dev/trigger: hourly
    name: hourly-20261231-051400-wc6mflizlq
    namespace: e2e-missed-slots-15be27
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Trigger
      name: hourly
      uid: 02097fc8-8bf1-4a5c-9459-c3cd1e58820a
    resourceVersion: '5468'
    uid: 25395921-9d4f-4647-937e-02ba1a3bccdc
  spec:
    scheduledTime: '2026-12-31T05:14:00Z'
    trigger: hourly
  status:
    cause: Schedule
    completionTime: '2026-12-31T05:14:04.233897Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:14:04Z'
      message: Every step that ran succeeded.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:14:04Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: Every step that ran succeeded.
    observedGeneration: 1
    plan:
      triggers:
      - name: hourly
        steps:
        - job: export
    reason: Succeeded
    startTime: '2026-12-31T05:14:00.193121Z'
    state: SUCCEEDED
    steps:
    - job: export
      name: export
      run: export-fmtgtdhvrp
      runUid: 967ac4d8-63b3-4a3e-8cb9-fba884eb9251
      state: SUCCEEDED
      trigger: hourly
    triggers:
    - name: hourly
      state: FIRED
    uid: 25395921-9d4f-4647-937e-02ba1a3bccdc
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/made-by: 25395921-9d4f-4647-937e-02ba1a3bccdc
    creationTimestamp: '2026-12-31T05:14:00Z'
    generation: 1
    labels:
      runcue.dev/chain: hourly-20261231-051400-wc6mflizlq
      runcue.dev/job: export
      runcue.dev/trigger: hourly
    name: export-fmtgtdhvrp
    namespace: e2e-missed-slots-15be27
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Chain
      name: hourly-20261231-051400-wc6mflizlq
      uid: 25395921-9d4f-4647-937e-02ba1a3bccdc
    resourceVersion: '5467'
    uid: 967ac4d8-63b3-4a3e-8cb9-fba884eb9251
  spec:
    job: export
  status:
    attempts:
    - batchJob: export-1-kf2hvsnxjo
      completionTime: '2026-12-31T05:14:03.892140Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: export-1-kf2hvsnxjo-qsk6z
      reason: Succeeded
      runningSince: '2026-12-31T05:14:02Z'
      startTime: '2026-12-31T05:14:00.718886Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:14:03.892349Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:14:03Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:14:03Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    reason: Succeeded
    startTime: '2026-12-31T05:14:00.718874Z'
    state: SUCCEEDED
    uid: 967ac4d8-63b3-4a3e-8cb9-fba884eb9251
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: export-1-kf2hvsnxjo
    namespace: e2e-missed-slots-15be27
    uid: aaf3b8e9-a76b-4d73-8384-64065e116777
    resourceVersion: '5455'
    generation: 1
    creationTimestamp: '2026-12-31T05:14:00Z'
    labels:
      runcue.dev/chain: hourly-20261231-051400-wc6mflizlq
      runcue.dev/job: export
      runcue.dev/run: export-fmtgtdhvrp
      runcue.dev/trigger: hourly
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:14:00.718874Z","attempts":[{"number":1,"batchJob":"export-1-kf2hvsnxjo","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:14:00.718886Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","true","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"export-fmtgtdhvrp"},{"name":"RUNCUE_JOB","value":"export"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:14:00Z"},{"name":"RUNCUE_TRIGGER","value":"hourly"},{"name":"RUNCUE_CHAIN","value":"hourly-20261231-051400-wc6mflizlq"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/trigger":"hourly","runcue.dev/chain":"hourly-20261231-051400-wc6mflizlq","runcue.dev/job":"export","runcue.dev/run":"export-fmtgtdhvrp"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: export-fmtgtdhvrp
      uid: 967ac4d8-63b3-4a3e-8cb9-fba884eb9251
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: aaf3b8e9-a76b-4d73-8384-64065e116777
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: aaf3b8e9-a76b-4d73-8384-64065e116777
          batch.kubernetes.io/job-name: export-1-kf2hvsnxjo
          controller-uid: aaf3b8e9-a76b-4d73-8384-64065e116777
          job-name: export-1-kf2hvsnxjo
          runcue.dev/batch-job: export-1-kf2hvsnxjo
          runcue.dev/chain: hourly-20261231-051400-wc6mflizlq
          runcue.dev/job: export
          runcue.dev/run: export-fmtgtdhvrp
          runcue.dev/trigger: hourly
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
            value: export-fmtgtdhvrp
          - name: RUNCUE_JOB
            value: export
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:14:00Z'
          - name: RUNCUE_TRIGGER
            value: hourly
          - name: RUNCUE_CHAIN
            value: hourly-20261231-051400-wc6mflizlq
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
    startTime: '2026-12-31T05:14:00Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: export-1-kf2hvsnxjo-qsk6z
    generateName: export-1-kf2hvsnxjo-
    namespace: e2e-missed-slots-15be27
    uid: 04cf3a7a-f843-435d-9396-ba6893072921
    resourceVersion: '5469'
    creationTimestamp: '2026-12-31T05:14:00Z'
    labels:
      batch.kubernetes.io/controller-uid: aaf3b8e9-a76b-4d73-8384-64065e116777
      batch.kubernetes.io/job-name: export-1-kf2hvsnxjo
      controller-uid: aaf3b8e9-a76b-4d73-8384-64065e116777
      job-name: export-1-kf2hvsnxjo
      runcue.dev/batch-job: export-1-kf2hvsnxjo
      runcue.dev/chain: hourly-20261231-051400-wc6mflizlq
      runcue.dev/job: export
      runcue.dev/run: export-fmtgtdhvrp
      runcue.dev/trigger: hourly
    annotations:
      runcue.dev/containers: main
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: export-1-kf2hvsnxjo
      uid: aaf3b8e9-a76b-4d73-8384-64065e116777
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
        value: export-fmtgtdhvrp
      - name: RUNCUE_JOB
        value: export
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:14:00Z'
      - name: RUNCUE_TRIGGER
        value: hourly
      - name: RUNCUE_CHAIN
        value: hourly-20261231-051400-wc6mflizlq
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
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:14:03Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:14:01Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:14:01Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:14:01Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:14:01Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.98
    podIPs:
    - ip: 10.240.0.98
    startTime: '2026-12-31T05:14:01Z'
    containerStatuses:
    - name: main
      state:
        terminated:
          exitCode: 0
          reason: Completed
          startedAt: '2026-12-31T05:14:02Z'
          finishedAt: '2026-12-31T05:14:02Z'
          containerID: containerd://b63d688ad8ff6d0bbc45b4fbd1f9349b3b7009326b6625ee5b6d3463929de155
      lastState: {}
      ready: false
      restartCount: 0
      image: docker.io/library/busybox:1.36
      imageID: sha256:16b8a7fae8d56b9f1382e53b316e6d1f74bd2f7cf46aeff6aa7aa4a25db55e7b
      containerID: containerd://b63d688ad8ff6d0bbc45b4fbd1f9349b3b7009326b6625ee5b6d3463929de155
      started: false
    qosClass: BestEffort
takenAt: '2026-12-31T05:14:06Z'
