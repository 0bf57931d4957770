# SPDX-License-Identifier: GPL-2.0-only
# The work is done by the scripts in make/ and by each suite's run.sh. See docs/building.md.

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help run jdk fastdebug image dist patch update-patch clean distclean test lint format gtest jtreg jtreg-long \
        test-programs test-release test-numa stress soak conformance benchmarks bench bench-targets bench-paper \
        bench-scaling bench-steady dacapo

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z -]+:.*## / { printf "  %-36s %s\n", $$1, $$2 }' Makefile

run: jdk ## Build the JDK, then compare NumaGen with G1 on a short program
	@test/demo/run.sh

jdk: ## Build the JDK in build/jdk, or bring its VM up to date
	@make/build-jdk.sh release

fastdebug: ## The same with assertions, in build/jdk-fastdebug
	@make/build-jdk.sh fastdebug

image: ## Like jdk, and also refresh the copy of the VM that jlink uses
	@make/build-jdk.sh image

dist: image benchmarks ## Pack the JDK and numagen-bench as a tarball in build/dist
	@make/dist.sh

patch: ## Write one patch for a plain jdk25u tree to build/dist
	@make/patch.sh

update-patch: ## Write edits of OpenJDK's files in the work tree to make/upstream.patch
	@make/update-patch.sh

clean: ## Remove build/
	rm -rf build

distclean: clean ## Also remove the compiled OpenJDK from the cache
	@make/remove-tree.sh

test: ## Build, lint and run the quick part of every suite
	@make/test.sh

lint: fastdebug ## Check format and style
	@make/lint.sh

format: ## Format the C++ and Java sources
	@make/format.sh

gtest: fastdebug ## Run the unit tests (TEST=pattern selects)
	@make/gtest.sh

jtreg: jdk fastdebug ## Run our quick jtreg tests (TEST=path selects)
	@test/jtreg/run.sh $(TEST)

jtreg-long: jdk fastdebug ## Run our long jtreg tests
	@test/jtreg/run.sh :long

test-programs: jdk fastdebug ## Compare the answers of real programs with those under G1
	@test/programs/run.sh

test-release: dist ## Try the tarball, and build OpenJDK from the patch
	@test/release/run.sh full

test-numa: jdk fastdebug ## Check page placement on an emulated NUMA machine
	@test/numa/run.sh full

stress: jdk fastdebug ## Run the stress tests (MINUTES=30, VM=fastdebug or release)
	@test/stress/run.sh full

soak: jdk ## Check that a server's memory and pauses stay flat (MINUTES=60)
	@test/soak/run.sh

conformance: jdk ## Run OpenJDK's own tests under NumaGen, or resume (TEST=path selects)
	@test/conformance/run.sh full $(TEST)

bench-scaling: jdk ## Measure what would limit pauses and allocation on many cores (needs 20 GB)
	@test/scaling/run.sh full

bench-steady: jdk ## Find the highest load within a latency limit, while old data is replaced (LIVE_MB=1024)
	@jmh/run.sh $@

benchmarks bench bench-targets bench-paper dacapo: jdk ## Build and run the benchmarks: see docs/benchmarks.md
	@jmh/run.sh $@
