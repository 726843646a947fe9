{{- $labels := merge (include "runcue.labels" . | fromYaml) (.Values.monitoring.labels | default dict) }}
{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "runcue.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "runcue.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: health
      path: /metrics
      # Otherwise Prometheus replaces a metric's namespace label with the operator's namespace.
      honorLabels: true
{{- end }}
{{- if .Values.monitoring.prometheusRule }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "runcue.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- toYaml $labels | nindent 4 }}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "runcue.name" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (dict) $labels (dict "grafana_dashboard" "1") | toYaml | nindent 4 }}
data:
  runcue.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}
