#!/usr/bin/env bash
# Builds the collide that this action came with, and puts it on the PATH of the job's later steps.
set -euo pipefail

build=$RUNNER_TEMP/collide-build
make -s -C "$GITHUB_ACTION_PATH/../../.." -j "$(getconf _NPROCESSORS_ONLN)" BUILD="$build" \
    deps "$build/collide"
echo "$build" >>"$GITHUB_PATH"
