{{/* Empty if there is no archive. */}}
{{- define "runcue.archive.url" -}}
{{- with .Values.archive -}}
{{- if and .url .persistentVolumeClaim -}}
{{- fail "Set only one of archive.url and archive.persistentVolumeClaim." -}}
{{- end -}}
{{- if and .keepFor (not (or .url .persistentVolumeClaim)) -}}
{{- fail "archive.keepFor needs archive.url or archive.persistentVolumeClaim." -}}
{{- end -}}
{{- ternary .url "/var/lib/runcue/archive" (empty .persistentVolumeClaim) -}}
{{- end -}}
{{- end }}

{{- define "runcue.archive.selector" -}}
app.kubernetes.io/name: runcue-archiver
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Entries of `env`, for a container that opens the archive. */}}
{{- define "runcue.archive.env" -}}
- name: RUNCUE_ARCHIVE
  value: {{ include "runcue.archive.url" . | quote }}
{{- with .Values.archive.env }}
{{ toYaml . }}
{{- end }}
{{- end }}
