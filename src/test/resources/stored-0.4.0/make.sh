#!/usr/bin/env bash
# Writes a file of each stored format. Run it here, with the launcher of release 0.4.0 as its argument.
set -euo pipefail
cosmicrim=$1
network=(--width 4 --steps 2 --hold-out 0)

"$cosmicrim" mock -o box --particles 96 --box 100 --steps 5 --redshift 0.25 --seed 2
for extension in fits tif npy h5; do "$cosmicrim" paint box-halos.fits -o "painted.$extension" --rsd y --mass-scatter 0.1; done

"$cosmicrim" train box-halos.fits -o plain.rim "${network[@]}" --updates 60
"$cosmicrim" export plain.rim -o plain.zip --grid 8 --step 2

# A finished run deletes its checkpoint, so that is copied while the run goes on.
"$cosmicrim" train box-halos.fits -o ranged.rim "${network[@]}" --updates 60 --checkpoint-every 50 \
  --density 5e-4,1e-3 --cell 6.25,8 --mass-scatter 0,0.2 --either-weight &
until cp ranged.rim.checkpoint unfinished.rim.checkpoint 2>/dev/null; do sleep 0.01; done
wait
for model in plain ranged; do "$cosmicrim" reconstruct box-halos.fits -o "$model-result.fits" --model "$model.rim"; done

cp box-halos.fits copy-halos.fits
for shard in 1 2; do
  "$cosmicrim" reconstruct box-halos.fits copy-halos.fits -o batch/ --method lbfgs --iterations 10 --shard "$shard/2" --spectra spectra.json
done
"$cosmicrim" merge spectra-shard-*.json -o spectra.json
mv batch/box-reconstructed.fits raw-optimum.fits
rm -r copy-halos.fits batch
"$cosmicrim" calibrate box-halos.fits -o calibration.json
