package org.cosmicrim;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "cosmology",
            "compute",
            "field",
            "spectra",
            "forward",
            "network",
            "reconstruction",
            "io",
            "mock",
            "training",
            "export",
            "task",
            "command",
            "imagej",
            "cli");

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_JARS)
            .importPackages("org.cosmicrim");

    @Test
    void packagesUseOnlyThoseBeforeThem() {
        for (int i = 0; i < LAYERS.size(); i++) {
            String user = i == 0 ? "org.cosmicrim" : "org.cosmicrim." + LAYERS.get(i - 1) + "..";
            String[] later = LAYERS.stream()
                    .skip(i)
                    .map(layer -> "org.cosmicrim." + layer + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(user)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(SOURCE);
        }
    }

    @Test
    void nothingImportsAnEngineOrItsLibraries() {
        for (String engine :
                List.of("org.cosmicrim.compute.nd4j", "org.cosmicrim.compute.cuda", "org.cosmicrim.export.dl4j")) {
            noClasses()
                    .that()
                    .resideOutsideOfPackage(engine)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(engine)
                    .check(SOURCE);
        }
        noClasses()
                .that()
                .resideOutsideOfPackages("..compute.nd4j", "..compute.cuda", "..export.dl4j")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.nd4j..", "org.bytedeco..", "org.deeplearning4j..")
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAPackage("..compute.cuda")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.nd4j..")
                .check(SOURCE);
    }
}
