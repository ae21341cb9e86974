#!/bin/sh
# prepare-conda.sh FOLDER, which holds the environment wheel/. Tests reach no other host, so this
# gets conda, which Snakemake needs, and has Snakemake make the jobs' environment in FOLDER/jobs.
set -eu
folder=$PWD/$1

micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$folder/conda" conda
PATH=$folder/conda/bin:$PATH CONDA_CHANNELS=conda-forge "$folder/wheel/bin/warpact" reproduce \
    --directory "$folder/run" results/fig1.csv \
    --sdm conda --conda-prefix "$folder/jobs" --conda-create-envs-only
