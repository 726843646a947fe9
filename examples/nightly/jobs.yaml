# The securityContext lines are what the `restricted` Pod Security level asks for.
---
# A list of tables can pass the 4 KiB of a termination log, so this job prints its outputs.
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: list-tables}
spec:
  outputs: Log
  pool: source-db
  passArgumentsAs: Env
  template:
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: source, configMap: {name: shop-tables}}]
      containers:
        - name: main
          image: busybox:1.36
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: source, mountPath: /source}]
          command:
            - sh
            - -ec
            - |
              tables=$(ls /source | sed 's/\(.*\)\.csv/"\1"/' | paste -sd ,)
              echo "$RUNCUE_OUTPUTS_PREFIX {\"tables\": [$tables]}"
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: extract-table}
spec:
  pool: source-db
  maxConcurrentRuns: 20
  maxRetries: 2
  noRetryOnExitCodes: [42]
  passArgumentsAs: Env
  template:
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: source, configMap: {name: shop-tables}}]
      containers:
        - name: main
          image: busybox:1.36
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: source, mountPath: /source}]
          command:
            - sh
            - -ec
            - |
              [ -e "/source/$ARG_TABLE.csv" ] || { echo "no such table: $ARG_TABLE"; exit 42; }
              rows=$(tail -n +2 "/source/$ARG_TABLE.csv" | wc -l)
              echo "extracted $rows rows of $ARG_TABLE"
              echo "{\"rows\": $rows}" >/dev/termination-log
---
apiVersion: runcue.dev/v1
kind: Crawler
metadata: {name: landing-zone}
spec:
  database: shop
  targets: [{path: /landing}]
  template:
    spec:
      containers:
        - volumeMounts: [{name: landing, mountPath: /landing}]
      volumes:
        - name: landing
          configMap:
            name: shop-tables
            items:
              - {key: customers.csv, path: customers/part-0.csv}
              - {key: orders.csv, path: orders/part-0.csv}
              - {key: products.csv, path: products/part-0.csv}
---
# It succeeds with either verdict. If it crashes, neither branch is taken.
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: check-extracts}
spec:
  defaultArguments: {min-rows: "1"}
  passArgumentsAs: Env
  template:
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: busybox:1.36
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          command:
            - sh
            - -ec
            - |
              verdict=ok
              for rows in $(echo "$ARG_ROWS" | tr '[],' '   '); do
                [ "$rows" -ge "$ARG_MIN_ROWS" ] || verdict=bad
              done
              echo "rows $ARG_ROWS, at least $ARG_MIN_ROWS each: $verdict"
              echo "{\"verdict\": \"$verdict\"}" >/dev/termination-log
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: publish-day}
spec:
  argumentsFrom:
    day: {scheduledTime: "%Y-%m-%d", offset: -1d}
  passArgumentsAs: Env
  template:
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: busybox:1.36
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          command:
            - sh
            - -ec
            - |
              echo "published $ARG_DAY"
---
# It ends by failing, so that the slot counts as failed and no other pipeline builds on this day.
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: quarantine-day}
spec:
  argumentsFrom:
    day: {scheduledTime: "%Y-%m-%d", offset: -1d}
  passArgumentsAs: Env
  template:
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: busybox:1.36
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          command:
            - sh
            - -ec
            - |
              echo "quarantined $ARG_DAY"
              exit 1
