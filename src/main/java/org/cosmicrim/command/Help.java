package org.cosmicrim.command;

/** The labels and descriptions of parameters that several commands have. */
public final class Help {
    public static final String BOX_LABEL = "Box side (Mpc/h)";
    public static final String BOX = "The periodic box's side along x. Default: what the image or file states.";
    static final String OTHER_SIDE = "For an oblong box. Default: the side along x.";
    static final String VALUES_LABEL = "Voxels hold";
    static final String VALUES =
            "overdensity is delta; density is 1 + delta or counts. auto tells them apart, and asks where it cannot.";
    static final String WEIGHT_LABEL = "Halos weighted by";
    static final String WEIGHT =
            "auto: what a volume states, and for a catalogue mass where it has masses. Standard reconstruction then takes a root of the mass.";
    static final String REDSHIFT = "The halos' redshift. Default: what the image or file states, or 0.";
    static final String GRID_LABEL = "Cells along x";
    static final String GRID = "Default: the multiple of 4 nearest to cells of 6.25 Mpc/h.";
    static final String POWER_LABEL = "Linear power table";
    static final String POWER = "Text with columns k [h/Mpc] and P [(Mpc/h)^3], at z = 0. Default: Eisenstein-Hu.";
    static final String CATALOGUE = "A table of halos, in any format that the command line reads.";
    static final String COLUMNS =
            "By name or number, as x,y,z[,mass][,vx,vy,vz] or as pairs such as mass=M200c. Default: told from their names.";
    static final String UNITS = "Such as kpc/h,1e10 Msun/h,km/s. Default: what the file states, or Mpc/h and km/s.";
    static final String DATASET = "The group, array or extension to read, of several in a file.";
    static final String SUBHALOS = "Keep the rows that a parent column or a flag marks as subhalos.";
    static final String GRAVITY = "pm is the particle-mesh solver.";
    static final String HALOS = "A volume of halos, or a hyperstack with one in each frame.";
    static final String SIMULATIONS = "A folder with pairs of STEM-halos.fits and STEM-initial.fits.";
    static final String BIAS = "The halos' linear bias. Default: measured from their power.";
    static final String CALIBRATED =
            "Default: what a forward-model field states, what was fitted to the bundled models' halos, or an estimate from the data.";
    static final String RECONSTRUCTED = "The linear overdensity, extrapolated to z = 0.";
    static final String WIDTH_LABEL = "Network width";
    static final String WIDTH = "Channels at full resolution. Default: 8, or 16 for the paper's network.";
    static final String STEPS_LABEL = "Network steps";
    static final String STEPS = "Recurrent steps. Default: 4, or 10 for the paper's network.";
    public static final String OVERWRITE =
            "Replace a file even if CosmicRIM did not write it, or wrote another kind of result to it.";
    public static final String NO_CHECK = "Keep a result that fails its self-check, which is otherwise an error.";
    static final String NO_CHECK_LABEL = "Keep a result that fails its self-check";
    static final String SMOOTHING =
            "The radius of the Gaussian that smooths the flow. Default: chosen from the data's noise.";
    static final String PLOT = "Also draw the table.";

    private Help() {}
}
