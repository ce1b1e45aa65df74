package org.cosmicrim.io;

import com.google.gson.JsonObject;

/** Brings the texts in a model or checkpoint of an earlier format up to date. The weights never change. */
final class ModelMigrations {
    private ModelMigrations() {}

    /** Format 1 had only the default network, in one stage, for exact masses in real space and one set of conditions. */
    static void fromFormat1(Archive archive) {
        archive.editJson("card.json", card -> {
            completeArchitecture(card);
            card.getAsJsonObject("conditions").addProperty("redshiftSpace", false);
            card.getAsJsonObject("conditions").addProperty("massScatter", 0);
        });
        archive.editJson("run.json", run -> {
            completeArchitecture(run.getAsJsonObject("plan"));
            run.getAsJsonObject("plan").add("variety", new JsonObject());
        });
    }

    private static void completeArchitecture(JsonObject owner) {
        JsonObject architecture = owner.getAsJsonObject("architecture");
        architecture.addProperty("cell", "DEFAULT");
        architecture.addProperty("start", "STANDARD");
        architecture.addProperty("stages", 1);
    }
}
