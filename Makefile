# `make demo` and `make test` do all their own set-up. docs/contributing/development.md describes every target.
#
#   make demo                                   on a new local cluster, removed afterwards (needs root)
#   make demo CLUSTER=DIR                       on the local cluster in DIR, started if need be and kept
#   make demo KUBECONFIG=FILE IMAGE=NAME:TAG    on a cluster of your own that can get that image
#   make e2e KUBERNETES_VERSION=1.31            on a local cluster of another version

.PHONY: demo test lint unit e2e e2e-long engines bench dist crds docs lock setup git uv
.NOTPARALLEL:

UV_HOME := $(HOME)/.cache/runcue-uv
export PATH := $(CURDIR)/.venv/bin:$(PATH):$(UV_HOME)/bin

# The tests start Python thousands of times, and each start would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

# Only an argument counts. An inherited KUBECONFIG may well point at production.
argument = $(if $(filter command line,$(origin $1)),$($1))

ifneq ($(call argument,KUBECONFIG),)
OWN_IMAGE = $(or $(call argument,IMAGE),$(error KUBECONFIG needs IMAGE=NAME:TAG too; see docs/contributing/development.md))
ON_CLUSTER = env -u RUNCUE_E2E_CLUSTER RUNCUE_E2E_KUBECONFIG="$$(realpath $(KUBECONFIG))" RUNCUE_E2E_IMAGE=$(OWN_IMAGE)
else
ON_CLUSTER = e2e/cluster/with-cluster $(addprefix --keep ,$(call argument,CLUSTER))
endif

demo: setup
	@$(ON_CLUSTER) e2e/demo

ALONE_TESTS = .venv/bin/pytest e2e -m "alone and not long" --durations=3
PARALLEL_TESTS = .venv/bin/pytest e2e -m "not alone and not long" -n 4 --dist loadgroup --no-loadscope-reorder --durations=25

# Starting the cluster and running the `alone` tests leave a core idle, so lint and unit run meanwhile. The parallel
# tests need every core. They wait for the end of that output, on descriptor 3, whose last line tells of success.
test: setup git
	{ make -o setup lint unit 2>&1 && echo passed; } | $(ON_CLUSTER) sh -c \
		'$(ALONE_TESTS) && awk "{ print; last = \$$0 } END { exit last != \"passed\" }" <&3 && $(PARALLEL_TESTS)' 3<&0 </dev/null

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

unit: setup
	@command -v lua5.1 >/dev/null && command -v promtool >/dev/null || e2e/cluster/install-packages lua5.1 prometheus
	@command -v chromium >/dev/null && command -v firefox >/dev/null || e2e/cluster/install-packages chromium firefox-esr fonts-dejavu-core
	.venv/bin/pytest tests -n 2 --dist worksteal --durations=15

e2e: setup git
	$(ON_CLUSTER) sh -c '$(ALONE_TESTS) && $(PARALLEL_TESTS)'

# The group `heavy` is the largest, so it starts first, and the other worker takes the tests that mostly wait.
e2e-long: setup git
	$(ON_CLUSTER) sh -c '.venv/bin/pytest e2e -m "alone and long" -s --durations=3 && \
		.venv/bin/pytest e2e -m "not alone and long" -n 2 --dist loadgroup -raP --durations=25'

engines: setup
	.venv/bin/pytest tests/engines

bench: setup
	$(ON_CLUSTER) .venv/bin/python -m bench $(PARTS)

dist: setup
	rm -rf dist
	deploy/dist dist $(call argument,REPOSITORY)

crds: setup
	.venv/bin/python -m runcue.api.crds crds

docs: setup
	.venv/bin/python -m docs.generate

COMPILE = env uv pip compile -q --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command 'make lock' pyproject.toml --all-extras

lock: uv
	$(COMPILE) --group dev -o locks/dev.txt
	$(COMPILE) -c locks/dev.txt -o locks/image.txt

setup: uv
	@test -x .venv/bin/python || uv venv -q --python '>=3.11' .venv
	@echo '-e .' | uv pip sync -q --python .venv locks/dev.txt -

git:
	@command -v git >/dev/null || e2e/cluster/install-packages git

uv:
	@command -v uv >/dev/null || { \
		python3 -c 'import ensurepip' 2>/dev/null || e2e/cluster/install-packages python3-venv; \
		python3 -m venv $(UV_HOME) && $(UV_HOME)/bin/pip install -q --disable-pip-version-check uv; }
