#!/usr/bin/env bash
# Joins the spectra that the tasks of reconstruct.sbatch wrote, and fails if any task's are missing.
#
#   sbatch --dependency=afterany:ARRAY_JOB merge.sbatch RESULTS
#
#SBATCH --job-name=cosmicrim-merge
#SBATCH --mem=1G
#SBATCH --time=10
set -euo pipefail
results=$1

exec "${COSMICRIM:-cosmicrim}" merge "$results"/spectra-shard-*.json -o "$results/spectra.json"
