# Generated from operator/runcue/api by `make crds`. Don't edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tables.runcue.dev
spec:
  group: runcue.dev
  scope: Namespaced
  names:
    kind: Table
    listKind: TableList
    singular: table
    plural: tables
    shortNames:
    - rctable
    - rctables
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Database
      jsonPath: .spec.database
      type: string
      priority: 0
    - name: Table
      jsonPath: .spec.name
      type: string
      priority: 0
    - name: Format
      jsonPath: .spec.format
      type: string
      priority: 0
    - name: Files
      jsonPath: .status.files
      type: integer
      priority: 0
    - name: Deprecated
      jsonPath: .status.deprecated
      type: boolean
      priority: 0
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
      priority: 0
    - name: Location
      jsonPath: .spec.location
      type: string
      priority: 1
    schema:
      openAPIV3Schema:
        type: object
        description: A table that a crawler found. It outlives its crawler.
        required:
        - spec
        properties:
          apiVersion:
            type: string
            description: Always runcue.dev/v1.
          kind:
            type: string
            description: Always Table.
          metadata:
            type: object
          spec:
            properties:
              database:
                description: The catalogue's name for the group of tables that it is in.
                type: string
              name:
                description: Its name in queries.
                type: string
              location:
                description: Its folder or file; or its database, without a password, and its name there.
                type: string
              format:
                enum:
                - csv
                - json
                - parquet
                - orc
                - avro
                - delta
                - iceberg
                - postgresql
                - mysql
                - sqlite
                type: string
                description: How it is stored.
              options:
                additionalProperties:
                  type: string
                description: What a reader needs to know of its files, such as delimiter and header.
                type: object
              columns:
                description: Its columns, without the partition keys.
                items:
                  properties:
                    name:
                      description: Its name in queries.
                      type: string
                    type:
                      description: Its Hive type, such as bigint or array<struct<id:string>>.
                      type: string
                    source:
                      type: string
                      description: Its name in the files, or its key in the folders' names, where that is not its
                        name in queries.
                    depth:
                      type: integer
                      description: 'For a partition key whose folders are bare values, as in 2024/05: which folder
                        below the location it is, from 1. Without it, the folders are key=value.'
                  required:
                  - name
                  - type
                  type: object
                maxItems: 2000
                type: array
              partitionKeys:
                description: The columns whose values are in its folders' names, outermost first.
                items:
                  properties:
                    name:
                      description: Its name in queries.
                      type: string
                    type:
                      description: Its Hive type, such as bigint or array<struct<id:string>>.
                      type: string
                    source:
                      type: string
                      description: Its name in the files, or its key in the folders' names, where that is not its
                        name in queries.
                    depth:
                      type: integer
                      description: 'For a partition key whose folders are bare values, as in 2024/05: which folder
                        below the location it is, from 1. Without it, the folders are key=value.'
                  required:
                  - name
                  - type
                  type: object
                type: array
              include:
                description: Patterns for its files below the location, such as **/*.csv. None where the location
                  is one file.
                items:
                  type: string
                type: array
              exclude:
                description: Patterns for files that match include but are no part of it.
                items:
                  type: string
                type: array
              oddFiles:
                description: The files that were saved another way than the rest, as with another delimiter.
                items:
                  properties:
                    path:
                      description: Its path below the table's location.
                      type: string
                    options:
                      additionalProperties:
                        type: string
                      description: What a reader needs to know of it, in place of the table's options.
                      type: object
                  required:
                  - path
                  type: object
                type: array
            required:
            - database
            - name
            - location
            - format
            - columns
            type: object
            description: Where it is, and its schema.
          status:
            properties:
              files:
                type: integer
                description: How many files it has.
              bytes:
                type: integer
                description: Their size.
              partitions:
                type: integer
                description: How many partitions it has.
              deprecated:
                description: Whether the last crawl no longer found it.
                type: boolean
              notApplied:
                description: How the store differs from the spec, which its crawler's onChange or onMissing lets
                  stand.
                type: string
              changes:
                description: The latest changes of its schema, oldest first.
                items:
                  properties:
                    time:
                      description: When a crawl found it.
                      format: date-time
                      type: string
                    message:
                      description: What changed.
                      type: string
                  required:
                  - time
                  - message
                  type: object
                type: array
            type: object
            description: What the last crawl counted, and what has changed.
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63
          message: shorten the name to 63 characters
