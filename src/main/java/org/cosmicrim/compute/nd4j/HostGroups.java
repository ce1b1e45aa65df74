package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Groups;

/** Sums over the members of each friends-of-friends group. Groups come in the order of their leaders. */
final class HostGroups {
    private HostGroups() {}

    static Groups of(Groups.Linking linking, int points, float[] positions, float[] rates) {
        float side = linking.side();
        int[] leaders = FriendsOfFriends.leaders(points, positions, side, linking.reach());
        int[] members = new int[leaders.length];
        for (int leader : leaders) {
            members[leader]++;
        }
        int[] kept = IntStream.range(0, members.length)
                .filter(i -> members[i] >= linking.fewest())
                .toArray();
        int count = kept.length;
        int[] sizes = Arrays.stream(kept).map(leader -> members[leader]).toArray();
        int[] groupOfLeader = members; // reused, since it is as long as the points are many
        Arrays.fill(groupOfLeader, -1);
        IntStream.range(0, count).forEach(group -> groupOfLeader[kept[group]] = group);

        float[] centres = new float[3 * count];
        float[] meanRates = new float[3 * count];
        IntStream.range(0, 3).parallel().forEach(axis -> {
            int plane = axis * leaders.length;
            double[] offsetSums = new double[count];
            double[] rateSums = new double[count];
            for (int i = 0; i < leaders.length; i++) {
                int group = groupOfLeader[leaders[i]];
                if (group >= 0) {
                    double offset = positions[plane + i] - positions[plane + leaders[i]];
                    offsetSums[group] += offset - side * Math.rint(offset / side);
                    rateSums[group] += rates[plane + i];
                }
            }
            for (int group = 0; group < count; group++) {
                centres[axis * count + group] =
                        (float) (positions[plane + kept[group]] + offsetSums[group] / sizes[group]);
                meanRates[axis * count + group] = (float) (rateSums[group] / sizes[group]);
            }
        });
        return new Groups(sizes, centres, meanRates);
    }
}
