#!/usr/bin/env bash
# Reconstructs a folder of mocks on an array of tasks, each of which takes its share from Slurm's variables.
# Submit it again after a failure or a time limit: finished outputs are skipped. See docs/batches.md.
#
#   sbatch reconstruct.sbatch MOCKS RESULTS [options for 'cosmicrim reconstruct']
#
#SBATCH --job-name=cosmicrim
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=2:00:00
set -euo pipefail
mocks=$1 results=$2
shift 2

exec "${COSMICRIM:-cosmicrim}" reconstruct "$mocks" -o "$results/" --spectra "$results/spectra.json" "$@"
