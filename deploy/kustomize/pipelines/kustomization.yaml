# Teaches kustomize Runcue's kinds. List it under `components` in each kustomization that patches or renames them.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
openapi:
  path: merge-keys.yaml
configurations:
  - name-references.yaml
