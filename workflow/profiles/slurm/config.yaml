# snakemake --profile workflow/profiles/slurm. docs/workflow.md says how to name an account.
executor: slurm
jobs: 100
local-cores: 2  # the login node is shared
retries: 2  # each with twice the memory and time
latency-wait: 60  # for files to show on a shared file system
slurm-status-command: squeue  # sacct needs an accounting database, which not every cluster has
