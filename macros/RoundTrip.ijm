// Draws an initial field, evolves it, and recovers it. The evolved field states its bias and noise, so
// Reconstruct Initial Field needs no options, and uses annealed L-BFGS.
run("Generate Initial Field", "box=200 seed=7");
truth = getTitle();
run("Forward Model", "b1=0.5 noise=100");
run("Reconstruct Initial Field", "");
run("Compare Fields", "truth=[" + truth + "]");
