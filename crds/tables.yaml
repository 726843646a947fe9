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
    - name: Unread
      jsonPath: .status.unreadFiles
      type: integer
      priority: 1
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
        description: A table that a crawler found. It is not deleted when its crawler is.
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
                description: The group that the table belongs to in the catalogue. Queries use it as the schema's
                  name.
                type: string
              name:
                description: The table's name in queries.
                type: string
              location:
                description: 'The table''s folder or file. For a SQL table, this is the database''s URL without
                  a login, followed by # and the table''s name.'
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
                description: The format of the table's files, or the kind of database that holds it.
              options:
                additionalProperties:
                  type: string
                description: How to read the table's files, such as their delimiter and whether they have a header.
                type: object
              columns:
                description: The table's columns, without the partition keys.
                items:
                  properties:
                    name:
                      description: The column's name in queries.
                      type: string
                    type:
                      description: The column's Hive type, such as bigint or array<struct<id:string>>.
                      type: string
                    source:
                      type: string
                      description: The column's name in the files, or the key in the folders' names. It is set only
                        if it differs from name.
                    depth:
                      type: integer
                      description: Which folder below the location holds this partition key's value, counting from
                        1. It is set only for folders that are bare values, as in 2024/05, and not for key=value
                        folders.
                  required:
                  - name
                  - type
                  type: object
                maxItems: 2000
                type: array
              partitionKeys:
                description: The columns whose values are in the names of the table's folders, outermost first.
                items:
                  properties:
                    name:
                      description: The column's name in queries.
                      type: string
                    type:
                      description: The column's Hive type, such as bigint or array<struct<id:string>>.
                      type: string
                    source:
                      type: string
                      description: The column's name in the files, or the key in the folders' names. It is set only
                        if it differs from name.
                    depth:
                      type: integer
                      description: Which folder below the location holds this partition key's value, counting from
                        1. It is set only for folders that are bare values, as in 2024/05, and not for key=value
                        folders.
                  required:
                  - name
                  - type
                  type: object
                type: array
              include:
                description: Patterns for the table's files below the location, such as **/*.csv. The list is empty
                  if the location is one file.
                items:
                  type: string
                type: array
              exclude:
                description: Patterns for files that match include but don't belong to the table.
                items:
                  type: string
                type: array
              oddFiles:
                description: The files that need other options than the rest, for example because they have another
                  delimiter.
                items:
                  properties:
                    path:
                      description: The file's path below the table's location.
                      type: string
                    options:
                      additionalProperties:
                        type: string
                      description: How to read this file. These options replace the table's.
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
            description: Where the table is, and its schema.
          status:
            properties:
              files:
                type: integer
                description: How many files the table has.
              bytes:
                type: integer
                description: The total size of the table's files.
              partitions:
                type: integer
                description: How many partitions the table has.
              unreadFiles:
                type: integer
                description: How many of the table's files the schema does not cover, because the last crawl took
                  a sample or ran out of time. After running out of time, the next crawl goes on with these files.
              sampled:
                description: Whether the schema comes from a sample of the files, because the target sets sample.
                type: boolean
              deprecated:
                description: Whether the last crawl no longer found the table.
                type: boolean
              notApplied:
                description: How the store differs from the spec. The crawler's onChange or onMissing kept the crawl
                  from applying this difference.
                type: string
              changes:
                description: The latest changes to the table's schema, oldest first.
                items:
                  properties:
                    time:
                      description: When a crawl found the change.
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
            x-kubernetes-map-type: atomic
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63
          message: shorten the name to 63 characters
