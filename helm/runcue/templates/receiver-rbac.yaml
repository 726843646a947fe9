{{- if .Values.receiver.enabled }}
{{- $account := printf "%s-receiver" (include "runcue.name" .) }}
{{- $role := printf "%s.receiver" (include "runcue.qualifiedName" .) }}
{{- $labels := include "runcue.labels" . | fromYaml }}
apiVersion: v1
kind: ServiceAccount
metadata: {{ dict "name" $account "namespace" .Release.Namespace "labels" $labels | toJson }}
{{- range $namespace := .Values.namespaces | default (list "") }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
{{- $metadata := dict "name" $role "labels" $labels }}
{{- if $namespace }}
{{- $_ := set $metadata "namespace" $namespace }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{ toJson $metadata }}
rules:
  - apiGroups: [runcue.dev]
    resources: [triggers]
    verbs: [get, list, watch]
  - apiGroups: [runcue.dev]
    resources: [triggerevents]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{ toJson $metadata }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $role }}}
subjects:
  - {kind: ServiceAccount, name: {{ $account }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
{{- end }}
