# Each rule drops the replica's labels, so that an alert stays the same one when another replica leads.
groups:
  - name: runcue-operator
    rules:
      - alert: RuncueNoLeader
        expr: max by (job) (runcue_leader) == 0 or absent(runcue_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Runcue leads, so nothing new starts.
          description: Read the operator's log, and see who holds its Lease.
      - alert: RuncueApiErrors
        # Not 403, 409 or 422: quotas, races and bad definitions cause those.
        expr: |
          sum by (job) (rate(runcue_api_errors_total{code=~"0|401|429|5.."}[5m]))
            / sum by (job) (rate(runcue_api_requests_total[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | humanizePercentage }} of Runcue''s requests to the API server fail.'
          description: They are tried again, so work is late and not lost. The operator's log has the errors.
      - alert: RuncueQueueBacklog
        expr: sum by (job) (runcue_queue_depth) > 200
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Runcue is {{ $value }} passes behind.
          description: Give it more processor time, raise maxRequests, or split its namespaces between releases.
      - alert: RuncueReceiverFailing
        expr: sum by (job) (rate(runcue_receiver_requests_total{code="503"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Runcue's receiver can't store events.
          description: It tells senders to try again, but they may give up. The receiver's log has the errors.
  - name: runcue-pipelines
    rules:
      - alert: RuncueTriggerInTrouble
        expr: max by (namespace, kind, name, reason) (runcue_trigger_unhealthy)
        labels: {severity: warning}
        annotations:
          summary: 'Trigger {{ $labels.name }} needs repair: {{ $labels.reason }}.'
          description: runcue why trigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueDeadlineMissed
        expr: max by (namespace, kind, name) (runcue_trigger_late_slots)
        labels: {severity: warning}
        annotations:
          summary: 'Trigger {{ $labels.name }} has missed its deadline. Late slots: {{ $value }}.'
          description: runcue why trigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueSlotOverdue
        expr: max by (namespace, kind, name) (runcue_trigger_overdue_seconds) > 900
        labels: {severity: warning}
        annotations:
          summary: A slot of trigger {{ $labels.name }} has waited {{ $value | humanizeDuration }}.
          description: runcue status trigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueSlotsSkipped
        # The count differs from an hour ago. Not increase(): the series begins at 1, and moves between replicas.
        expr: |
          max by (namespace, kind, name) (runcue_trigger_skipped_slots)
            unless max by (namespace, kind, name) (runcue_trigger_skipped_slots)
              == max by (namespace, kind, name) (last_over_time(runcue_trigger_skipped_slots[1d] offset 1h))
        labels: {severity: warning}
        annotations:
          summary: Trigger {{ $labels.name }} has skipped slots in the last hour.
          description: kubectl events --for rctrigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueWaitingLong
        # An hour in all. A chain that has waited for upstream is old already, and gets 15 minutes in the queue.
        expr: max by (namespace, kind, name) (runcue_longest_wait_seconds) > 2700
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Work of {{ $labels.kind }} {{ $labels.name }} has waited {{ $value | humanizeDuration }} to start.
          description: runcue status -n {{ $labels.namespace }}
      - alert: RuncueEventsWaitingLong
        expr: max by (namespace, kind, name) (runcue_trigger_event_wait_seconds) > 2700
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: An event of trigger {{ $labels.name }} has waited {{ $value | humanizeDuration }} for a chain.
          description: runcue why trigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueEventsRefused
        expr: max by (namespace, kind, name) (runcue_trigger_waiting_events) >= 1000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Trigger {{ $labels.name }} has {{ $value }} events waiting, and refuses new ones.
          description: runcue why trigger/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueRunningLong
        expr: max by (namespace, kind, name) (runcue_runs_past_notify_after)
        labels: {severity: warning}
        annotations:
          summary: A run of {{ $labels.kind }} {{ $labels.name }} has outlasted its notifyAfter.
          description: runcue status {{ $labels.kind | toLower }}/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueContinuousJobFailing
        expr: max by (namespace, kind, name) (runcue_continuous_job_unhealthy)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Continuous job {{ $labels.name }} keeps failing, or can't start.
          description: runcue status continuousjob/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueWorkDeleted
        expr: max by (namespace, kind, name) (runcue_ended_by_deletion)
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.kind }} {{ $labels.name }} was deleted or replaced, which ended its unfinished work.'
          description: kubectl get events --field-selector reason=WorkDeleted -n {{ $labels.namespace }}
      - alert: RuncueDefinitionNotReady
        expr: max by (namespace, kind, name, reason) (runcue_not_ready)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.kind }} {{ $labels.name }} is not ready: {{ $labels.reason }}.'
          description: runcue status {{ $labels.kind | toLower }}/{{ $labels.name }} -n {{ $labels.namespace }}
      - alert: RuncueArchiveBehind
        expr: max by (namespace) (runcue_archive_lag_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Work that ended {{ $value | humanizeDuration }} ago in {{ $labels.namespace }} is not archived yet.
          description: kubectl get pods -A -l app.kubernetes.io/name=runcue-archiver
      - alert: RuncueArchiveLost
        expr: max by (namespace, kind, name) (runcue_archive_lost)
        labels: {severity: critical}
        annotations:
          summary: Work of {{ $labels.kind }} {{ $labels.name }} was pruned before it was archived.
          description: runcue status {{ $labels.kind | toLower }}/{{ $labels.name }} -n {{ $labels.namespace }}
