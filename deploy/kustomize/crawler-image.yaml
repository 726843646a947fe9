# Makes an overlay's `images` also change the image that crawlers run.
images:
  - kind: Deployment
    path: spec/template/metadata/annotations/runcue.dev\/crawler-image
