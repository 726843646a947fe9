# Generated from operator/runcue/api by `make crds`. Don't edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.runcue.dev
spec:
  group: runcue.dev
  scope: Namespaced
  names:
    kind: Pool
    listKind: PoolList
    singular: pool
    plural: pools
    shortNames:
    - rcpool
    - rcpools
    categories:
    - runcue
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Size
      jsonPath: .spec.size
      type: integer
      priority: 0
    - name: In use
      jsonPath: .status.inUse
      type: integer
      priority: 0
    - name: Waiting
      jsonPath: .status.waiting
      type: integer
      priority: 0
    - name: Age
      jsonPath: .metadata.creationTimestamp
      type: date
      priority: 0
    - name: Message
      jsonPath: .status.message
      type: string
      priority: 1
    schema:
      openAPIV3Schema:
        type: object
        description: A Pool limits how many runs of the Jobs and Crawlers that name it are alive at the same time,
          across all pipelines of its namespace.
        required:
        - spec
        properties:
          apiVersion:
            type: string
            description: Always runcue.dev/v1.
          kind:
            type: string
            description: Always Pool.
          metadata:
            type: object
          spec:
            properties:
              size:
                description: How many runs may have a live attempt at the same time. Lowering it stops nothing.
                  With 0, no further attempt starts.
                maximum: 1000
                minimum: 0
                type: integer
            required:
            - size
            type: object
            description: The size of the pool.
          status:
            properties:
              observedGeneration:
                description: The metadata.generation that this status describes. It is -1 until the operator has
                  seen the object.
                type: integer
              conditions:
                description: Standard conditions, which kubectl wait, Helm and Flux can read.
                items:
                  properties:
                    type:
                      description: The name of the condition. Ready and Stalled have the meanings that kstatus gives
                        them. Chains and Runs also have Finished. ContinuousJobs also have Healthy and UpToDate.
                      type: string
                    status:
                      description: Whether the condition is true.
                      enum:
                      - 'True'
                      - 'False'
                      type: string
                    reason:
                      description: Why the condition is true or false, in one word.
                      type: string
                    message:
                      description: Why the condition is true or false, in a sentence.
                      type: string
                    lastTransitionTime:
                      description: When the condition last changed between true and false.
                      format: date-time
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  - lastTransitionTime
                  type: object
                type: array
              reason:
                description: Why the object is in its current state, in one word.
                type: string
              message:
                description: Why the object is in its current state, and what would change that.
                type: string
              operatorLease:
                description: The Lease of the operator that wrote this status, as NAMESPACE/NAME. runcue status
                  and runcue why read it to tell whether an operator is running.
                type: string
              inUse:
                description: How many places are held. It can exceed the size after the size was lowered.
                type: integer
              holders:
                description: The names of the Runs that hold the places. A deleted Run is listed until its pod has
                  ended.
                items:
                  type: string
                type: array
              waiting:
                description: How many Runs wait to start an attempt in this pool.
                type: integer
              nextInQueue:
                description: The names of up to ten Runs that get the next free places, in order.
                items:
                  type: string
                type: array
            type: object
            description: Which runs hold the pool's places, and how many wait for one.
            x-kubernetes-map-type: atomic
            default:
              observedGeneration: -1
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63
          message: shorten the name to 63 characters
