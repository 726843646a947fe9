# One job copies twelve tables, four at a time, and a report follows the last of them.
#   runcue fire copy-tables --wait
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: copy-table}
spec:
  maxConcurrentRuns: 4
  defaultArguments: {mode: append}
  template:
    spec:
      containers:
        - {name: main, image: "busybox:1.36", command: [echo, copying]}
---
apiVersion: runcue.dev/v1
kind: Job
metadata: {name: count-rows}
spec:
  template:
    spec:
      containers:
        - {name: main, image: "busybox:1.36", command: [echo, counting]}
---
apiVersion: runcue.dev/v1
kind: Trigger
metadata: {name: copy-tables}
spec:
  type: OnDemand
  actions:
    - job: copy-table
      forEach:
        as: table
        values: [orders, customers, products, prices, stock, shops, suppliers, invoices, payments, refunds, shipments, reviews]
    - {job: count-rows, after: [copy-table]}
