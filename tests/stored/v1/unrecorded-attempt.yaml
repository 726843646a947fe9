writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T05:28:17Z'
    generation: 1
    name: load
    namespace: e2e-unrecorded-attempt-ddb3e9
    resourceVersion: '7054'
    uid: 66885287-638e-4923-9bd2-eea87df28f23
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
    - lastTransitionTime: '2026-12-31T05:28:18Z'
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
      runcue.dev/uid: f1aa71a0-63b9-4442-954f-774ad521948d
    creationTimestamp: '2026-12-31T05:28:25Z'
    generateName: load-
    generation: 1
    labels:
      runcue.dev/job: load
    name: load-s2rvx
    namespace: e2e-unrecorded-attempt-ddb3e9
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Job
      name: load
      uid: 66885287-638e-4923-9bd2-eea87df28f23
    resourceVersion: '7123'
    uid: f1aa71a0-63b9-4442-954f-774ad521948d
  spec:
    job: load
  status:
    observedGeneration: -1
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: load-1-hmjmq75khi
    namespace: e2e-unrecorded-attempt-ddb3e9
    uid: 2c61409d-c1c3-406f-ac52-ecefce4bf343
    resourceVersion: '7146'
    generation: 1
    creationTimestamp: '2026-12-31T05:28:32Z'
    labels:
      runcue.dev/job: load
      runcue.dev/run: load-s2rvx
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:28:31.426877Z","attempts":[{"number":1,"batchJob":"load-1-hmjmq75khi","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:28:31.426888Z"}],"definition":{"tasks":[{"template":{"spec":{"automountServiceAccountToken":false,"containers":[{"command":["sh","-c","true","sh"],"image":"busybox:1.36","name":"main","env":[{"name":"RUNCUE_RUN","value":"load-s2rvx"},{"name":"RUNCUE_JOB","value":"load"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:28:25Z"}]}],"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/job":"load","runcue.dev/run":"load-s2rvx"},"annotations":{"runcue.dev/containers":"main"}}},"timeout":"2d","startTimeout":"15m"}],"retryDelay":"10s"}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: load-s2rvx
      uid: f1aa71a0-63b9-4442-954f-774ad521948d
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 2c61409d-c1c3-406f-ac52-ecefce4bf343
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: 2c61409d-c1c3-406f-ac52-ecefce4bf343
          batch.kubernetes.io/job-name: load-1-hmjmq75khi
          controller-uid: 2c61409d-c1c3-406f-ac52-ecefce4bf343
          job-name: load-1-hmjmq75khi
          runcue.dev/batch-job: load-1-hmjmq75khi
          runcue.dev/job: load
          runcue.dev/run: load-s2rvx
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
            value: load-s2rvx
          - name: RUNCUE_JOB
            value: load
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:28:25Z'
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
    startTime: '2026-12-31T05:28:32Z'
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
takenAt: '2026-12-31T05:28:40Z'
