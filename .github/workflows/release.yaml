# Pushing a tag such as v1.2.3 publishes that version to this repository's releases and packages.
# This workflow passes actionlint, but has never run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - uses: azure/setup-helm@v5
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4

      - name: Name the version and the image
        run: |
          echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
          echo "REPOSITORY=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_ENV"

      - name: Build, and require the tag to be the project's version
        run: |
          make dist REPOSITORY="$REPOSITORY"
          ls "dist/runcue-$VERSION-py3-none-any.whl" "dist/runcue-$VERSION.tgz"

      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - name: Publish the image
        run: docker buildx build --platform linux/amd64,linux/arm64 --tag "$REPOSITORY:$VERSION" --push .

      - name: Publish the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md dist/*
