{{- /*
RBAC can't limit a patch to spec.stop. This policy keeps someone who may only run from changing the metadata
that Kubernetes or the operator acts on. It exempts whoever may delete the object, which covers the operator,
the garbage collector and restore tools without a list of their names.
*/}}
{{- $install := .Values.admissionPolicy.install }}
{{- if ternary $install .Values.crds.install (kindIs "bool" $install) }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ include "runcue.qualifiedName" . }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [runcue.dev]
        apiVersions: ["*"]
        resources: [chains, runs, triggerevents]
        operations: [CREATE, UPDATE]
  variables:
    - name: mayDelete
      expression: authorizer.requestResource.check('delete').allowed()
    - name: isNew
      expression: request.operation == 'CREATE'
    - name: after
      expression: dyn(object.metadata)
    - name: before
      expression: "variables.isNew ? dyn({}) : dyn(oldObject.metadata)"
    {{- /* What the command line may set on a new object, and what it may remove later. */}}
    {{- $settable := dict "labels" (list "runcue.dev/backfill") "annotations" (list "runcue.dev/unreported" "runcue.dev/parallel" "runcue.dev/requested-by") }}
    {{- $dashboard := printf "system:serviceaccount:%s:%s-dashboard" .Release.Namespace (include "runcue.name" .) }}
    {{- $removable := dict "labels" (list) "annotations" (list "runcue.dev/unreported") }}
    {{- range $field := list "labels" "annotations" }}
    - name: {{ $field }}After
      expression: "has(variables.after.{{ $field }}) ? variables.after.{{ $field }} : dyn({})"
    - name: {{ $field }}Before
      expression: "has(variables.before.{{ $field }}) ? variables.before.{{ $field }} : dyn({})"
    - name: {{ $field }}Refused
      expression: >-
        variables.{{ $field }}After.filter(key, key.startsWith('runcue.dev/')
          && !(variables.isNew && key in {{ get $settable $field | toJson }})
          && !(key in variables.{{ $field }}Before && variables.{{ $field }}Before[key] == variables.{{ $field }}After[key]))
        + variables.{{ $field }}Before.filter(key, key.startsWith('runcue.dev/')
          && !(key in variables.{{ $field }}After) && !(key in {{ get $removable $field | toJson }}))
    {{- end }}
    - name: requester
      expression: "'runcue.dev/requested-by' in variables.annotationsAfter ? string(variables.annotationsAfter['runcue.dev/requested-by']) : ''"
    - name: requesterBefore
      expression: "'runcue.dev/requested-by' in variables.annotationsBefore ? string(variables.annotationsBefore['runcue.dev/requested-by']) : ''"
  validations:
    # Only operators may write a Run's status, so that right covers the operators of other releases too.
    - expression: >-
        !variables.isNew || variables.requester in ['', request.userInfo.username]
        || request.userInfo.username in {{ append (.Values.admissionPolicy.trustedRequesters | default list) $dashboard | toJson }}
        || authorizer.group('runcue.dev').resource('runs').subresource('status').namespace(request.namespace).check('update').allowed()
      messageExpression: "'The annotation runcue.dev/requested-by must name you, ' + request.userInfo.username + ', or be left out.'"
      reason: Forbidden
    - expression: variables.isNew || variables.requester == variables.requesterBefore
      message: The annotation runcue.dev/requested-by can't change.
      reason: Forbidden
    # Kubernetes deletes an object whose owner does not exist. A new object may belong to another program's object.
    - expression: >-
        (variables.isNew
          ? variables.after.?ownerReferences.orValue([]).all(owner, !owner.apiVersion.startsWith('runcue.dev/'))
          : variables.after.?ownerReferences == variables.before.?ownerReferences)
        || variables.mayDelete
      message: Only someone who may delete the object may set its ownerReferences.
      reason: Forbidden
    # A finalizer would block pruning.
    - expression: variables.after.?finalizers.orValue([]) == variables.before.?finalizers.orValue([]) || variables.mayDelete
      message: Only someone who may delete the object may set its finalizers.
      reason: Forbidden
    # An object with a generateName is pruned, after which a GitOps tool would create and run it again.
    - expression: variables.isNew || variables.after.?generateName == variables.before.?generateName || variables.mayDelete
      message: Only someone who may delete the object may change its generateName.
      reason: Forbidden
    {{- range $field := list "labels" "annotations" }}
    {{- /* A messageExpression has no authorizer, so the variables that it reads must not use one. */}}
    - expression: >-
        size(variables.{{ $field }}Refused) == 0 || variables.mayDelete
        {{- if eq $field "annotations" }}
        || (variables.annotationsRefused.all(key, key == 'runcue.dev/archived') && authorizer.requestResource.check('archive').allowed())
        {{- end }}
      messageExpression: >-
        'Only someone who may delete the object may set or remove ' + string(variables.{{ $field }}Refused[0]) + ' in its {{ $field }}.'
      reason: Forbidden
    {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "runcue.qualifiedName" . }}
  labels: {{- include "runcue.labels" . | nindent 4 }}
spec:
  policyName: {{ include "runcue.qualifiedName" . }}
  validationActions: [Deny]
{{- end }}
