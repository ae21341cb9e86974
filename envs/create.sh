#!/bin/sh
# Makes an environment: create.sh FOLDER CONDA_ENVIRONMENT_FILE PIP_REQUIREMENTS_FILE
#
# It uses $CONDA, or else the first of micromamba, mamba and conda that it finds. With none of
# them, or with CONDA set to nothing, it uses pip and $PYTHON.
set -eu
folder=$PWD/$1 conda_file=$2 pip_file=$3

fail() {
    echo "error: $*" >&2
    exit 1
}

# A tool that is only a shell function has its path in MAMBA_EXE or CONDA_EXE.
find_conda() {
    for tool in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
        if [ -n "$tool" ] && command -v "$tool"; then return; fi
    done
}

# Snakemake and numba have wheels for these versions.
has_wheels() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null
}

find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if has_wheels "$python"; then command -v "$python" && return; fi
    done
    echo python3
}

# `env create` differs between the tools and their versions, and adds the user's own channels.
# `create` does neither, so the file is split into its conda and pip packages.
with_conda() {
    command -v "$conda" >/dev/null || fail "CONDA is $conda, and there is no such program"
    # mamba 1 can misname the processor, and then finds no graph-tool. It always comes with a conda.
    case $("$conda" --version) in "mamba "[01].*) conda=$("$conda" info --base | grep '^/')/bin/conda ;; esac
    echo "Setting up $1 with $conda, from conda-forge. This takes a few minutes."
    lists=$(mktemp -d)
    trap 'rm -rf "$lists"' EXIT
    sed -n -e 's/ *#.*//' -e '/^  - pip:/d' -e '/^dependencies:/,$s/^  - //p' "$conda_file" >"$lists/conda.txt"
    sed -n 's/^      - //p' "$conda_file" >"$lists/pip.txt"
    rm -rf "$folder"
    "$conda" create --yes --quiet --override-channels --channel conda-forge \
        --prefix "$folder" --file "$lists/conda.txt" >"$lists/output" || {
        cat "$lists/output" >&2
        fail "$conda could not make the environment. To do without graph-tool and Fig 2: make CONDA="
    }
    cd "$(dirname "$conda_file")" # its paths are relative to it
    "$folder/bin/python" -m pip install --quiet --requirement "$lists/pip.txt"
}

with_pip() {
    python=${PYTHON:-$(find_python)}
    advice="Install micromamba, which brings its own Python"
    has_wheels "$python" || fail "the pip route needs Python 3.11, 3.12 or 3.13, and $python is" \
        "$("$python" --version 2>/dev/null || echo missing). $advice, or name another: make PYTHON=python3.13"
    [ "$(uname -s)-$(uname -m)" != Darwin-x86_64 ] || fail "pip has no numba for Intel Macs. $advice."
    echo "Setting up $1 with pip and $python. Without micromamba, mamba or conda there is no"
    echo "graph-tool, so Fig 2, SBM and some bundled networks will be left out."
    rm -rf "$folder"
    "$python" -m venv "$folder"
    "$folder/bin/python" -m pip install --quiet --requirement "$pip_file"
}

# GitHub's runners set CONDA to a folder.
if [ -d "${CONDA:-}" ]; then unset CONDA; fi
conda=${CONDA-$(find_conda)}
if [ -n "$conda" ]; then with_conda "$1"; else with_pip "$1"; fi
