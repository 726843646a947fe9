# Generated from operator/runcue/api by `make crds`. Don't edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fileindexes.runcue.dev
spec:
  group: runcue.dev
  scope: Namespaced
  names:
    kind: FileIndex
    listKind: FileIndexList
    singular: fileindex
    plural: fileindexes
    shortNames:
    - rcfileindex
    - rcfileindexes
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Files
      jsonPath: .spec.files
      type: integer
      priority: 0
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
      priority: 0
    schema:
      openAPIV3Schema:
        type: object
        description: One part of Runcue's record of the files that it has seen. Runcue writes it. If a crawler's
          parts are deleted, its next crawl reads every file again.
        required:
        - spec
        properties:
          apiVersion:
            type: string
            description: Always runcue.dev/v1.
          kind:
            type: string
            description: Always FileIndex.
          metadata:
            type: object
          spec:
            properties:
              files:
                description: How many files this part of the index has.
                type: integer
              groups:
                description: The files, grouped by their note.
                items:
                  properties:
                    note:
                      description: What is known of each of these files. A crawler keeps the files' schema here.
                      type: string
                    hashes:
                      description: A hash of 8 bytes for each file's path and version. The hashes are joined, and
                        encoded in Base64.
                      type: string
                  required:
                  - hashes
                  type: object
                type: array
            required:
            - files
            type: object
            description: The files in this part.
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63
          message: shorten the name to 63 characters
