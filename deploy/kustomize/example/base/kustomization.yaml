resources: [pipeline.yaml]
components: [../../pipelines]
configMapGenerator:
  - {name: settings, literals: [BUCKET=scratch]}
