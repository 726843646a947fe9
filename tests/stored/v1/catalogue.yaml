writtenBy: e8873b0
kubernetes: v1.31.4
objects:
- apiVersion: runcue.dev/v1
  kind: Crawler
  metadata:
    creationTimestamp: '2026-12-31T05:26:39Z'
    generation: 2
    name: lake
    namespace: e2e-catalogue-861508
    resourceVersion: '6709'
    uid: 451d17e2-f8c0-49cb-94bf-896e59f7aa10
  spec:
    database: lake
    targets:
    - path: /lake
    template:
      spec:
        containers:
        - resources:
            limits:
              cpu: 50m
          volumeMounts:
          - mountPath: /lake
            name: lake
        volumes:
        - configMap:
            items:
            - key: orders-1.csv
              path: orders/day=2027-01-04/part-0.csv
            - key: orders-2.csv
              path: orders/day=2027-01-05/part-0.csv
            - key: empty
              path: orders/_SUCCESS
            - key: shops.csv
              path: shops/export.csv
            - key: clicks.jsonl
              path: clicks/part-0.jsonl
            name: lake-data
          name: lake
  status:
    conditions:
    - lastTransitionTime: '2026-12-31T05:26:39Z'
      message: The definition is valid.
      reason: Valid
      status: 'True'
      type: Ready
    message: The definition is valid.
    observedGeneration: 2
    reason: Valid
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/uid: e1c9114a-a159-47ce-8cf8-d8e563352b4b
    creationTimestamp: '2026-12-31T05:26:39Z'
    generateName: lake-
    generation: 1
    labels:
      runcue.dev/crawler: lake
    name: lake-qtlpz
    namespace: e2e-catalogue-861508
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Crawler
      name: lake
      uid: 451d17e2-f8c0-49cb-94bf-896e59f7aa10
    resourceVersion: '6706'
    uid: e1c9114a-a159-47ce-8cf8-d8e563352b4b
  spec:
    crawler: lake
  status:
    attempts:
    - batchJob: lake-1-cyzzdckegm
      completionTime: '2026-12-31T05:26:46.500088Z'
      exitCode: 0
      message: It exited with code 0.
      node: node
      number: 1
      pod: lake-1-cyzzdckegm-nkhsh
      reason: Succeeded
      runningSince: '2026-12-31T05:26:42Z'
      startTime: '2026-12-31T05:26:40.299722Z'
      state: SUCCEEDED
    completionTime: '2026-12-31T05:26:46.500362Z'
    conditions:
    - lastTransitionTime: '2026-12-31T05:26:46Z'
      message: It exited with code 0.
      reason: Succeeded
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:26:46Z'
      reason: Succeeded
      status: 'True'
      type: Finished
    message: It exited with code 0.
    observedGeneration: 1
    outputs:
      changed: '0'
      created: '3'
      deleted: '0'
      deprecated: '0'
      examples: '{"created":["clicks","orders","shops"]}'
      logged: '0'
      unchanged: '0'
      unreadable: '0'
    reason: Succeeded
    startTime: '2026-12-31T05:26:40.299691Z'
    state: SUCCEEDED
    uid: e1c9114a-a159-47ce-8cf8-d8e563352b4b
- apiVersion: runcue.dev/v1
  kind: Run
  metadata:
    annotations:
      runcue.dev/uid: 3d8ff18d-fb72-4410-bd66-b114e3717c73
    creationTimestamp: '2026-12-31T05:26:47Z'
    generateName: lake-
    generation: 1
    labels:
      runcue.dev/crawler: lake
    name: lake-v5rzk
    namespace: e2e-catalogue-861508
    ownerReferences:
    - apiVersion: runcue.dev/v1
      controller: true
      kind: Crawler
      name: lake
      uid: 451d17e2-f8c0-49cb-94bf-896e59f7aa10
    resourceVersion: '6736'
    uid: 3d8ff18d-fb72-4410-bd66-b114e3717c73
  spec:
    crawler: lake
  status:
    attempts:
    - batchJob: lake-1-num6uka4gr
      message: Pod lake-1-num6uka4gr-lbjpf is running.
      node: node
      number: 1
      pod: lake-1-num6uka4gr-lbjpf
      reason: Running
      runningSince: '2026-12-31T05:26:50Z'
      startTime: '2026-12-31T05:26:48.441137Z'
      state: RUNNING
    conditions:
    - lastTransitionTime: '2026-12-31T05:26:48Z'
      message: Pod lake-1-num6uka4gr-lbjpf is running.
      reason: Running
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-31T05:26:48Z'
      reason: Running
      status: 'False'
      type: Finished
    definition:
      tasks:
      - startTimeout: 15m
        template:
          metadata:
            annotations:
              runcue.dev/containers: crawl
            labels:
              runcue.dev/crawler: lake
              runcue.dev/run: lake-v5rzk
          spec:
            automountServiceAccountToken: true
            containers:
            - args: []
              command:
              - runcue
              - crawl
              - --as-crawler
              env:
              - name: RUNCUE_RUN
                value: lake-v5rzk
              - name: RUNCUE_SCHEDULED_TIME
                value: '2026-12-31T05:26:47Z'
              - name: RUNCUE_CRAWLER
                value: lake
              - name: RUNCUE_CRAWLER_SPEC
                value: '{"database":"lake","targets":[{"path":"/lake"}]}'
              image: localhost/runcue:e8873b0
              name: crawl
              resources:
                limits:
                  cpu: 50m
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
                runAsNonRoot: true
              volumeMounts:
              - mountPath: /lake
                name: lake
              - mountPath: /tmp
                name: runcue-scratch
            restartPolicy: Never
            securityContext:
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: runcue-crawler
            volumes:
            - configMap:
                items:
                - key: orders-1.csv
                  path: orders/day=2027-01-04/part-0.csv
                - key: orders-2.csv
                  path: orders/day=2027-01-05/part-0.csv
                - key: empty
                  path: orders/_SUCCESS
                - key: shops.csv
                  path: shops/export.csv
                - key: clicks.jsonl
                  path: clicks/part-0.jsonl
                name: lake-data
              name: lake
            - emptyDir: {}
              name: runcue-scratch
        timeout: 1d
    message: Pod lake-1-num6uka4gr-lbjpf is running.
    observedGeneration: 1
    reason: Running
    startTime: '2026-12-31T05:26:48.441110Z'
    state: RUNNING
    uid: 3d8ff18d-fb72-4410-bd66-b114e3717c73
- apiVersion: runcue.dev/v1
  kind: Table
  metadata:
    creationTimestamp: '2026-12-31T05:26:44Z'
    generation: 1
    labels:
      runcue.dev/crawler: lake
    name: lake.clicks
    namespace: e2e-catalogue-861508
    resourceVersion: '6700'
    uid: 9c2baf3d-c13d-493e-9336-703cf54624cd
  spec:
    columns:
    - name: page
      type: string
    - name: visitor
      type: struct<id:bigint,tags:array<string>>
    database: lake
    format: json
    include:
    - '*.jsonl'
    location: /lake/clicks/
    name: clicks
  status:
    bytes: 108
    files: 1
    partitions: 0
- apiVersion: runcue.dev/v1
  kind: Table
  metadata:
    creationTimestamp: '2026-12-31T05:26:44Z'
    generation: 1
    labels:
      runcue.dev/crawler: lake
    name: lake.orders
    namespace: e2e-catalogue-861508
    resourceVersion: '6702'
    uid: f9967e29-a0d3-4337-978c-3e8b9d242e8c
  spec:
    columns:
    - name: order_id
      type: bigint
    - name: customer
      type: string
    - name: amount
      type: double
    - name: coupon
      type: string
    database: lake
    format: csv
    include:
    - day=*/*.csv
    location: /lake/orders/
    name: orders
    options:
      delimiter: ','
      fields: '["order_id", "customer", "amount", "coupon"]'
      header: 'true'
    partitionKeys:
    - name: day
      type: date
  status:
    bytes: 116
    files: 2
    partitions: 2
- apiVersion: runcue.dev/v1
  kind: Table
  metadata:
    creationTimestamp: '2026-12-31T05:26:44Z'
    generation: 1
    labels:
      runcue.dev/crawler: lake
    name: lake.shops
    namespace: e2e-catalogue-861508
    resourceVersion: '6701'
    uid: a62ce77b-9d7d-4617-8c14-7b6300caf20b
  spec:
    columns:
    - name: Shop
      type: string
    - name: Postal code
      type: string
    - name: Floor area
      type: double
    database: lake
    format: csv
    include:
    - '*.csv'
    location: /lake/shops/
    name: shops
    options:
      decimal: ','
      delimiter: ;
      fields: '["Shop", "Postal code", "Floor area"]'
      header: 'true'
  status:
    bytes: 68
    files: 1
    partitions: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: lake-1-cyzzdckegm
    namespace: e2e-catalogue-861508
    uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
    resourceVersion: '6731'
    generation: 1
    creationTimestamp: '2026-12-31T05:26:40Z'
    labels:
      runcue.dev/crawler: lake
      runcue.dev/run: lake-qtlpz
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:26:40.299691Z","attempts":[{"number":1,"batchJob":"lake-1-cyzzdckegm","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:26:40.299722Z"}],"definition":{"tasks":[{"template":{"spec":{"containers":[{"name":"crawl","image":"localhost/runcue:e8873b0","volumeMounts":[{"mountPath":"/lake","name":"lake"},{"name":"runcue-scratch","mountPath":"/tmp"}],"command":["runcue","crawl","--as-crawler"],"args":[],"env":[{"name":"RUNCUE_RUN","value":"lake-qtlpz"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:26:39Z"},{"name":"RUNCUE_CRAWLER","value":"lake"},{"name":"RUNCUE_CRAWLER_SPEC","value":"{\"database\":\"lake\",\"targets\":[{\"path\":\"/lake\"}]}"}],"securityContext":{"allowPrivilegeEscalation":false,"readOnlyRootFilesystem":true,"capabilities":{"drop":["ALL"]},"runAsNonRoot":true}}],"volumes":[{"configMap":{"items":[{"key":"orders-1.csv","path":"orders/day=2027-01-04/part-0.csv"},{"key":"orders-2.csv","path":"orders/day=2027-01-05/part-0.csv"},{"key":"empty","path":"orders/_SUCCESS"},{"key":"shops.csv","path":"shops/export.csv"},{"key":"clicks.jsonl","path":"clicks/part-0.jsonl"}],"name":"lake-data"},"name":"lake"},{"name":"runcue-scratch","emptyDir":{}}],"securityContext":{"seccompProfile":{"type":"RuntimeDefault"}},"serviceAccountName":"runcue-crawler","automountServiceAccountToken":true,"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/crawler":"lake","runcue.dev/run":"lake-qtlpz"},"annotations":{"runcue.dev/containers":"crawl"}}},"timeout":"1d","startTimeout":"15m"}]}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: lake-qtlpz
      uid: e1c9114a-a159-47ce-8cf8-d8e563352b4b
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
          batch.kubernetes.io/job-name: lake-1-cyzzdckegm
          controller-uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
          job-name: lake-1-cyzzdckegm
          runcue.dev/batch-job: lake-1-cyzzdckegm
          runcue.dev/crawler: lake
          runcue.dev/run: lake-qtlpz
        annotations:
          runcue.dev/containers: crawl
      spec:
        volumes:
        - name: lake
          configMap:
            name: lake-data
            items:
            - key: orders-1.csv
              path: orders/day=2027-01-04/part-0.csv
            - key: orders-2.csv
              path: orders/day=2027-01-05/part-0.csv
            - key: empty
              path: orders/_SUCCESS
            - key: shops.csv
              path: shops/export.csv
            - key: clicks.jsonl
              path: clicks/part-0.jsonl
            defaultMode: 420
        - name: runcue-scratch
          emptyDir: {}
        containers:
        - name: crawl
          image: localhost/runcue:e8873b0
          command:
          - runcue
          - crawl
          - --as-crawler
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: lake-qtlpz
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:26:39Z'
          - name: RUNCUE_CRAWLER
            value: lake
          - name: RUNCUE_CRAWLER_SPEC
            value: '{"database":"lake","targets":[{"path":"/lake"}]}'
          resources: {}
          volumeMounts:
          - name: lake
            mountPath: /lake
          - name: runcue-scratch
            mountPath: /tmp
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
          securityContext:
            capabilities:
              drop:
              - ALL
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        activeDeadlineSeconds: 86400
        dnsPolicy: ClusterFirst
        serviceAccountName: runcue-crawler
        serviceAccount: runcue-crawler
        automountServiceAccountToken: true
        securityContext:
          seccompProfile:
            type: RuntimeDefault
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: Failed
  status:
    conditions:
    - type: SuccessCriteriaMet
      status: 'True'
      lastProbeTime: '2026-12-31T05:26:48Z'
      lastTransitionTime: '2026-12-31T05:26:48Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    - type: Complete
      status: 'True'
      lastProbeTime: '2026-12-31T05:26:50Z'
      lastTransitionTime: '2026-12-31T05:26:50Z'
      reason: CompletionsReached
      message: Reached expected number of succeeded pods
    startTime: '2026-12-31T05:26:40Z'
    completionTime: '2026-12-31T05:26:48Z'
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: lake-1-num6uka4gr
    namespace: e2e-catalogue-861508
    uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
    resourceVersion: '6719'
    generation: 1
    creationTimestamp: '2026-12-31T05:26:48Z'
    labels:
      runcue.dev/crawler: lake
      runcue.dev/run: lake-v5rzk
    annotations:
      runcue.dev/run-status: '{"startTime":"2026-12-31T05:26:48.441110Z","attempts":[{"number":1,"batchJob":"lake-1-num6uka4gr","state":"STARTING","reason":"Starting","message":"Its
        pod is starting.","startTime":"2026-12-31T05:26:48.441137Z"}],"definition":{"tasks":[{"template":{"spec":{"containers":[{"name":"crawl","image":"localhost/runcue:e8873b0","resources":{"limits":{"cpu":"50m"}},"volumeMounts":[{"mountPath":"/lake","name":"lake"},{"name":"runcue-scratch","mountPath":"/tmp"}],"command":["runcue","crawl","--as-crawler"],"args":[],"env":[{"name":"RUNCUE_RUN","value":"lake-v5rzk"},{"name":"RUNCUE_SCHEDULED_TIME","value":"2026-12-31T05:26:47Z"},{"name":"RUNCUE_CRAWLER","value":"lake"},{"name":"RUNCUE_CRAWLER_SPEC","value":"{\"database\":\"lake\",\"targets\":[{\"path\":\"/lake\"}]}"}],"securityContext":{"allowPrivilegeEscalation":false,"readOnlyRootFilesystem":true,"capabilities":{"drop":["ALL"]},"runAsNonRoot":true}}],"volumes":[{"configMap":{"items":[{"key":"orders-1.csv","path":"orders/day=2027-01-04/part-0.csv"},{"key":"orders-2.csv","path":"orders/day=2027-01-05/part-0.csv"},{"key":"empty","path":"orders/_SUCCESS"},{"key":"shops.csv","path":"shops/export.csv"},{"key":"clicks.jsonl","path":"clicks/part-0.jsonl"}],"name":"lake-data"},"name":"lake"},{"name":"runcue-scratch","emptyDir":{}}],"securityContext":{"seccompProfile":{"type":"RuntimeDefault"}},"serviceAccountName":"runcue-crawler","automountServiceAccountToken":true,"restartPolicy":"Never"},"metadata":{"labels":{"runcue.dev/crawler":"lake","runcue.dev/run":"lake-v5rzk"},"annotations":{"runcue.dev/containers":"crawl"}}},"timeout":"1d","startTimeout":"15m"}]}}'
    ownerReferences:
    - apiVersion: runcue.dev/v1
      kind: Run
      name: lake-v5rzk
      uid: 3d8ff18d-fb72-4410-bd66-b114e3717c73
      controller: true
  spec:
    parallelism: 1
    completions: 1
    backoffLimit: 0
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
    manualSelector: false
    template:
      metadata:
        creationTimestamp: null
        labels:
          batch.kubernetes.io/controller-uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
          batch.kubernetes.io/job-name: lake-1-num6uka4gr
          controller-uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
          job-name: lake-1-num6uka4gr
          runcue.dev/batch-job: lake-1-num6uka4gr
          runcue.dev/crawler: lake
          runcue.dev/run: lake-v5rzk
        annotations:
          runcue.dev/containers: crawl
      spec:
        volumes:
        - name: lake
          configMap:
            name: lake-data
            items:
            - key: orders-1.csv
              path: orders/day=2027-01-04/part-0.csv
            - key: orders-2.csv
              path: orders/day=2027-01-05/part-0.csv
            - key: empty
              path: orders/_SUCCESS
            - key: shops.csv
              path: shops/export.csv
            - key: clicks.jsonl
              path: clicks/part-0.jsonl
            defaultMode: 420
        - name: runcue-scratch
          emptyDir: {}
        containers:
        - name: crawl
          image: localhost/runcue:e8873b0
          command:
          - runcue
          - crawl
          - --as-crawler
          env:
          - name: RUNCUE_ATTEMPT
            value: '1'
          - name: RUNCUE_RUN
            value: lake-v5rzk
          - name: RUNCUE_SCHEDULED_TIME
            value: '2026-12-31T05:26:47Z'
          - name: RUNCUE_CRAWLER
            value: lake
          - name: RUNCUE_CRAWLER_SPEC
            value: '{"database":"lake","targets":[{"path":"/lake"}]}'
          resources:
            limits:
              cpu: 50m
          volumeMounts:
          - name: lake
            mountPath: /lake
          - name: runcue-scratch
            mountPath: /tmp
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
          securityContext:
            capabilities:
              drop:
              - ALL
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
        restartPolicy: Never
        terminationGracePeriodSeconds: 30
        activeDeadlineSeconds: 86400
        dnsPolicy: ClusterFirst
        serviceAccountName: runcue-crawler
        serviceAccount: runcue-crawler
        automountServiceAccountToken: true
        securityContext:
          seccompProfile:
            type: RuntimeDefault
        schedulerName: default-scheduler
    completionMode: NonIndexed
    suspend: false
    podReplacementPolicy: Failed
  status:
    startTime: '2026-12-31T05:26:48Z'
    active: 1
    terminating: 0
    uncountedTerminatedPods: {}
    ready: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: lake-1-cyzzdckegm-nkhsh
    generateName: lake-1-cyzzdckegm-
    namespace: e2e-catalogue-861508
    uid: 78b91332-eb7a-444d-bf0f-44ed7a202dee
    resourceVersion: '6727'
    creationTimestamp: '2026-12-31T05:26:40Z'
    labels:
      batch.kubernetes.io/controller-uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
      batch.kubernetes.io/job-name: lake-1-cyzzdckegm
      controller-uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
      job-name: lake-1-cyzzdckegm
      runcue.dev/batch-job: lake-1-cyzzdckegm
      runcue.dev/crawler: lake
      runcue.dev/run: lake-qtlpz
    annotations:
      runcue.dev/containers: crawl
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: lake-1-cyzzdckegm
      uid: a864025f-0e31-47c0-b078-6aa3b1e232eb
      controller: true
      blockOwnerDeletion: true
  spec:
    volumes:
    - name: lake
      configMap:
        name: lake-data
        items:
        - key: orders-1.csv
          path: orders/day=2027-01-04/part-0.csv
        - key: orders-2.csv
          path: orders/day=2027-01-05/part-0.csv
        - key: empty
          path: orders/_SUCCESS
        - key: shops.csv
          path: shops/export.csv
        - key: clicks.jsonl
          path: clicks/part-0.jsonl
        defaultMode: 420
    - name: runcue-scratch
      emptyDir: {}
    - name: kube-api-access-mw86w
      projected:
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            name: kube-root-ca.crt
            items:
            - key: ca.crt
              path: ca.crt
        - downwardAPI:
            items:
            - path: namespace
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
        defaultMode: 420
    containers:
    - name: crawl
      image: localhost/runcue:e8873b0
      command:
      - runcue
      - crawl
      - --as-crawler
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: lake-qtlpz
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:26:39Z'
      - name: RUNCUE_CRAWLER
        value: lake
      - name: RUNCUE_CRAWLER_SPEC
        value: '{"database":"lake","targets":[{"path":"/lake"}]}'
      resources: {}
      volumeMounts:
      - name: lake
        mountPath: /lake
      - name: runcue-scratch
        mountPath: /tmp
      - name: kube-api-access-mw86w
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
      securityContext:
        capabilities:
          drop:
          - ALL
        runAsNonRoot: true
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    activeDeadlineSeconds: 86400
    dnsPolicy: ClusterFirst
    serviceAccountName: runcue-crawler
    serviceAccount: runcue-crawler
    automountServiceAccountToken: true
    nodeName: node
    securityContext:
      seccompProfile:
        type: RuntimeDefault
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
      lastTransitionTime: '2026-12-31T05:26:47Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:40Z'
      reason: PodCompleted
    - type: Ready
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:45Z'
      reason: PodCompleted
    - type: ContainersReady
      status: 'False'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:45Z'
      reason: PodCompleted
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:40Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.110
    podIPs:
    - ip: 10.240.0.110
    startTime: '2026-12-31T05:26:40Z'
    containerStatuses:
    - name: crawl
      state:
        terminated:
          exitCode: 0
          reason: Completed
          message: '{"created":3,"changed":0,"deprecated":0,"deleted":0,"logged":0,"unchanged":0,"unreadable":0,"examples":{"created":["clicks","orders","shops"]}}'
          startedAt: '2026-12-31T05:26:42Z'
          finishedAt: '2026-12-31T05:26:45Z'
          containerID: containerd://c9e42cf33d4afda596ee77f0b94ac99640b9c1d6553658a65fabbf72a01e883c
      lastState: {}
      ready: false
      restartCount: 0
      image: localhost/runcue:e8873b0
      imageID: sha256:80aa724435fb7c15edb9a75913adf95597aad2464e5b4e7effd22546d40ddc4a
      containerID: containerd://c9e42cf33d4afda596ee77f0b94ac99640b9c1d6553658a65fabbf72a01e883c
      started: false
      volumeMounts:
      - name: lake
        mountPath: /lake
      - name: runcue-scratch
        mountPath: /tmp
      - name: kube-api-access-mw86w
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        readOnly: true
        recursiveReadOnly: Disabled
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    name: lake-1-num6uka4gr-lbjpf
    generateName: lake-1-num6uka4gr-
    namespace: e2e-catalogue-861508
    uid: 8913c3ee-fdd9-4646-a29b-db3ce771d309
    resourceVersion: '6735'
    creationTimestamp: '2026-12-31T05:26:48Z'
    labels:
      batch.kubernetes.io/controller-uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
      batch.kubernetes.io/job-name: lake-1-num6uka4gr
      controller-uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
      job-name: lake-1-num6uka4gr
      runcue.dev/batch-job: lake-1-num6uka4gr
      runcue.dev/crawler: lake
      runcue.dev/run: lake-v5rzk
    annotations:
      runcue.dev/containers: crawl
    ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: lake-1-num6uka4gr
      uid: a9d6c71d-ede4-4f54-a1cc-c5d1d878746e
      controller: true
      blockOwnerDeletion: true
    finalizers:
    - batch.kubernetes.io/job-tracking
  spec:
    volumes:
    - name: lake
      configMap:
        name: lake-data
        items:
        - key: orders-1.csv
          path: orders/day=2027-01-04/part-0.csv
        - key: orders-2.csv
          path: orders/day=2027-01-05/part-0.csv
        - key: empty
          path: orders/_SUCCESS
        - key: shops.csv
          path: shops/export.csv
        - key: clicks.jsonl
          path: clicks/part-0.jsonl
        defaultMode: 420
    - name: runcue-scratch
      emptyDir: {}
    - name: kube-api-access-wfwrk
      projected:
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            name: kube-root-ca.crt
            items:
            - key: ca.crt
              path: ca.crt
        - downwardAPI:
            items:
            - path: namespace
              fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
        defaultMode: 420
    containers:
    - name: crawl
      image: localhost/runcue:e8873b0
      command:
      - runcue
      - crawl
      - --as-crawler
      env:
      - name: RUNCUE_ATTEMPT
        value: '1'
      - name: RUNCUE_RUN
        value: lake-v5rzk
      - name: RUNCUE_SCHEDULED_TIME
        value: '2026-12-31T05:26:47Z'
      - name: RUNCUE_CRAWLER
        value: lake
      - name: RUNCUE_CRAWLER_SPEC
        value: '{"database":"lake","targets":[{"path":"/lake"}]}'
      resources:
        limits:
          cpu: 50m
        requests:
          cpu: 50m
      volumeMounts:
      - name: lake
        mountPath: /lake
      - name: runcue-scratch
        mountPath: /tmp
      - name: kube-api-access-wfwrk
        readOnly: true
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      imagePullPolicy: IfNotPresent
      securityContext:
        capabilities:
          drop:
          - ALL
        runAsNonRoot: true
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
    restartPolicy: Never
    terminationGracePeriodSeconds: 30
    activeDeadlineSeconds: 86400
    dnsPolicy: ClusterFirst
    serviceAccountName: runcue-crawler
    serviceAccount: runcue-crawler
    automountServiceAccountToken: true
    nodeName: node
    securityContext:
      seccompProfile:
        type: RuntimeDefault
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
      lastTransitionTime: '2026-12-31T05:26:51Z'
    - type: Initialized
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:48Z'
    - type: Ready
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:51Z'
    - type: ContainersReady
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:51Z'
    - type: PodScheduled
      status: 'True'
      lastProbeTime: null
      lastTransitionTime: '2026-12-31T05:26:48Z'
    hostIP: 10.231.0.2
    hostIPs:
    - ip: 10.231.0.2
    podIP: 10.240.0.111
    podIPs:
    - ip: 10.240.0.111
    startTime: '2026-12-31T05:26:48Z'
    containerStatuses:
    - name: crawl
      state:
        running:
          startedAt: '2026-12-31T05:26:50Z'
      lastState: {}
      ready: true
      restartCount: 0
      image: localhost/runcue:e8873b0
      imageID: sha256:80aa724435fb7c15edb9a75913adf95597aad2464e5b4e7effd22546d40ddc4a
      containerID: containerd://e56fa54d57da8c41c692e3b9cb5c51b6b12ad3f7186344bc9e6de0a36c51e184
      started: true
      volumeMounts:
      - name: lake
        mountPath: /lake
      - name: runcue-scratch
        mountPath: /tmp
      - name: kube-api-access-wfwrk
        mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        readOnly: true
        recursiveReadOnly: Disabled
    qosClass: Burstable
takenAt: '2026-12-31T05:26:52Z'
