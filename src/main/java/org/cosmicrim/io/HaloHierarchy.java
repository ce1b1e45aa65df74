package org.cosmicrim.io;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.HostFinder;
import org.cosmicrim.field.Hosts;
import org.cosmicrim.io.table.ColumnChoice.Role;
import org.cosmicrim.io.table.Selection;

/** Tells host halos from subhalos and satellites, by a table's parent, flag and identifier columns. */
record HaloHierarchy(Selection selection, HaloColumns halos, Consumer<String> notes) {
    /** AHF prints -1 as an unsigned number. */
    private static final Set<Float> NO_PARENT = Set.of(-1f, 0x1p64f);

    /** Removes the rows that have a parent. Hosts have a parent of -1 or, if none does and {@code zeroMarksHosts}, of 0. */
    void removeSubhalos(boolean zeroMarksHosts) {
        float[] parents = halos.getColumn(Role.PARENT);
        Optional<IntPredicate> isHost = Stream.<IntPredicate>of(
                        row -> NO_PARENT.contains(parents[row]), row -> zeroMarksHosts && parents[row] == 0)
                .filter(candidate -> IntStream.range(0, parents.length).anyMatch(candidate))
                .findFirst();
        notes.accept("subhalos: "
                + isHost.map(predicate -> halos.retainRows(predicate) + " dropped, by column " + getName(Role.PARENT))
                        .orElse("none dropped, since no row has -1 in column " + getName(Role.PARENT)));
    }

    /** Returns the hosts that a weighting by mass applies to, or empty if every row is one. */
    Optional<Hosts> findHosts(Catalogue catalogue, boolean keepSatellites) {
        float[] masses = catalogue.masses();
        if (masses == null) {
            return Optional.empty();
        }
        Optional<Hosts> hosts =
                keepSatellites ? Optional.empty() : applyFlag(Role.CENTRAL, 0).or(() -> applyFlag(Role.SATELLITE, 1));
        if (hosts.isEmpty()) {
            hosts = HostFinder.findHosts(catalogue.positions(), masses, halos.getColumn(Role.HOST), catalogue.extent());
            hosts.ifPresent(found -> noteHosts(
                    halos.count() + " rows share " + found.getCount() + " hosts and repeat their masses", found));
        }
        return hosts;
    }

    private Optional<Hosts> applyFlag(Role role, float satelliteValue) {
        float[] flags = halos.getColumn(role);
        if (IntStream.range(0, flags.length).anyMatch(row -> flags[row] != 0 && flags[row] != 1)) {
            notes.accept(
                    "satellites: column " + getName(role) + " is not used, since it has values other than 0 and 1");
            return Optional.empty();
        }
        Hosts hosts = Hosts.excludeSatellites(flags.length, row -> flags[row] == satelliteValue);
        if (hosts.getCount() == 0 || hosts.getCount() == flags.length) {
            return Optional.empty();
        }
        noteHosts(
                "column " + getName(role) + " marks " + (flags.length - hosts.getCount()) + " of " + flags.length
                        + " rows as satellites",
                hosts);
        return Optional.of(hosts);
    }

    private void noteHosts(String finding, Hosts hosts) {
        notes.accept("hosts: " + finding + ", so weights by mass use " + hosts.getCount()
                + " hosts and weights by number every row");
    }

    private String getName(Role role) {
        return Objects.requireNonNull(selection.hierarchy().get(role)).column().name();
    }
}
