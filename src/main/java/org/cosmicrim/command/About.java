package org.cosmicrim.command;

import org.cosmicrim.Installation;
import org.cosmicrim.task.Engines;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "About CosmicRIM",
        description = "Gives the version, the engines that run here, and what to cite.",
        headless = true)
public final class About extends CosmicCommand {
    @Parameter(type = ItemIO.OUTPUT, description = "The text.")
    public String text;

    @Override
    protected void execute() {
        text = """
                CosmicRIM %s, on Java %s
                Recovers the Universe's initial density field from halo catalogues.

                Engines, fastest first:
                %s

                Please cite "CosmicRIM: Reconstructing Early Universe by Combining Differentiable \
                Simulations with Recurrent Inference Machines", arXiv:2104.12864.
                Free software under the GNU GPL, version 3 or later.\
                """.formatted(Installation.version(), Runtime.version(), String.join("\n", Engines.report()));
    }
}
