apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "runcue.name" . }}-lease
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
rules:
  # RBAC can't limit a create to one name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ include "runcue.name" . }}]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "runcue.name" . }}-lease
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "runcue.name" . }}-lease
subjects:
  - kind: ServiceAccount
    name: {{ include "runcue.name" . }}
    namespace: {{ .Release.Namespace | quote }}
---
# runcue status and runcue why read the Lease to tell whether an operator is running. Someone who may only view
# one namespace has no rights in this one, so the Lease is readable by everyone who is signed in.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "runcue.name" . }}-lease-reader
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ include "runcue.name" . }}]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "runcue.name" . }}-lease-reader
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "runcue.name" . }}-lease-reader
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
