// Sorting by place, and friends-of-friends. Points are counted into n³ cells, and `starts` says where each cell's points
// begin in the sorted order. For groups, cells are no narrower than the linking length, and points are joined in a
// forest over their sorted places.
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
constexpr unsigned WARP = 0xffffffff;

__device__ float wrapped(float position, float side) {
  const float inside = position - side * floorf(position / side);
  return inside > 0 && inside < side ? inside : 0;
}

__device__ float4 wrappedPoint(const float* positions, size_t count, unsigned i, float side) {
  return make_float4(wrapped(positions[i], side), wrapped(positions[count + i], side), wrapped(positions[2 * count + i], side), __int_as_float(i));
}

__device__ int band(float position, float scale, int n) { return min(n - 1, (int)(position * scale)); }

// Cells are numbered brick by brick, with x running fastest both in a brick and among the bricks.
#define CELLS int n, int wide, int tall, int deep, float side, float scale
#define CELL_OF(point) cellOf(point, n, wide, tall, deep, scale)

__device__ int cellOf(float4 point, int n, int wide, int tall, int deep, float scale) {
  const int x = band(point.x, scale, n), y = band(point.y, scale, n), z = band(point.z, scale, n);
  const int brick = (z / deep * ((n + tall - 1) / tall) + y / tall) * ((n + wide - 1) / wide) + x / wide;
  return ((brick * deep + z % deep) * tall + y % tall) * wide + x % wide;
}

// The counts are zero at first.
KERNEL rankInCell(unsigned count, CELLS, const float* __restrict__ positions, int* counts, int* __restrict__ ranks) {
  const unsigned i = THREAD;
  if (i < count) ranks[i] = atomicAdd(counts + CELL_OF(wrappedPoint(positions, count, i, side)), 1);
}

// In this kernel and the next, a warp takes a run of counts.
KERNEL sumRuns(unsigned threads, int run, const int* __restrict__ counts, int* __restrict__ totals) {
  if (THREAD >= threads) return;
  int total = 0;
  for (int i = threadIdx.x % 32; i < run; i += 32) total += counts[THREAD / 32 * run + i];
  for (int apart = 16; apart > 0; apart /= 2) total += __shfl_xor_sync(WARP, total, apart);
  if (threadIdx.x % 32 == 0) totals[THREAD / 32] = total;
}

// Replaces each count by the sum of those before it, given that sum for each run.
KERNEL accumulateRuns(unsigned threads, int run, const int* __restrict__ before, int* __restrict__ counts) {
  if (THREAD >= threads) return;
  const int lane = threadIdx.x % 32;
  int next = before[THREAD / 32];
  for (int i = lane; i < run; i += 32) {
    const int own = counts[THREAD / 32 * run + i];
    int upTo = own;
    for (int apart = 1; apart < 32; apart *= 2) {
      const int below = __shfl_up_sync(WARP, upTo, apart);
      if (lane >= apart) upTo += below;
    }
    counts[THREAD / 32 * run + i] = next + upTo - own;
    next += __shfl_sync(WARP, upTo, 31);
  }
}

// The fourth number of a sorted point is its own index.
KERNEL sortByCell(unsigned count, CELLS, const float* __restrict__ positions, const int* __restrict__ starts,
                  const int* __restrict__ ranks, float4* __restrict__ sorted, int* __restrict__ parents) {
  const unsigned i = THREAD;
  if (i >= count) return;
  const float4 point = wrappedPoint(positions, count, i, side);
  sorted[starts[CELL_OF(point)] + ranks[i]] = point;
  parents[i] = i;
}

// Copies the points and their rates to their sorted places, as planes.
KERNEL moveByCell(unsigned count, CELLS, const float* __restrict__ positions, const int* __restrict__ starts, const int* __restrict__ ranks,
                  const float* __restrict__ rates, float* __restrict__ newPositions, float* __restrict__ newRates) {
  const unsigned i = THREAD;
  if (i >= count) return;
  const int place = starts[CELL_OF(wrappedPoint(positions, count, i, side))] + ranks[i];
#pragma unroll
  for (size_t a = 0; a < 3; a++) {
    newPositions[a * count + place] = positions[a * count + i];
    newRates[a * count + place] = rates[a * count + i];
  }
}

// Also shortens the path. Any ancestor is a valid parent, so a race does no harm.
__device__ int rootOf(int* parents, int place) {
  int above = parents[place];
  while (above != place) {
    const int further = parents[above];
    if (further != above) parents[place] = further;
    place = above;
    above = further;
  }
  return place;
}

// Returns a member of the joint group, near its root. A stale read only makes the exchange fail, and tell the truth.
__device__ int join(int* parents, int one, int another) {
  while (true) {
    const int a = rootOf(parents, one), b = rootOf(parents, another), low = min(a, b), high = max(a, b);
    if (low == high) return low;
    one = atomicCAS(parents + high, high, low);
    if (one == high) return low;
    another = low;
  }
}

// Each point meets those at lower places in the cells that it can reach. Bricks are whole rows along x.
KERNEL link(unsigned count, int n, float side, float scale, float reach, const int* __restrict__ starts, const float4* __restrict__ sorted, int* parents) {
  const int i = THREAD;
  if (i >= count) return;
  const float4 own = sorted[i];
  const auto cell = [&](float position) { return (int)floorf(position * scale); };
  const auto turns = [&](int index) { return index < 0 ? -1 : index >= n ? 1 : 0; };
  const float wide = 1.001f * reach;
  int group = i;
  for (int z = cell(own.z - wide); z <= cell(own.z + wide); z++) {
    for (int y = cell(own.y - wide); y <= cell(own.y + wide); y++) {
      const int* row = starts + ((z - turns(z) * n) * n + y - turns(y) * n) * n;
      const float atY = own.y - turns(y) * side, atZ = own.z - turns(z) * side;
      const int first = cell(own.x - wide), last = cell(own.x + wide);
      for (int turn = turns(first); turn <= turns(last); turn++) {
        const float atX = own.x - turn * side;
        const int end = min(i, row[min(last - turn * n + 1, n)]);
        for (int j = row[max(first - turn * n, 0)]; j < end; j++) {
          const float4 other = sorted[j];
          const float dx = other.x - atX, dy = other.y - atY, dz = other.z - atZ;
          if (dx * dx + dy * dy + dz * dz <= reach * reach && parents[j] != group) group = join(parents, group, j);
        }
      }
    }
  }
}

// `members` is zero at first.
KERNEL countMembers(unsigned count, const int* __restrict__ parents, int* __restrict__ roots, int* members) {
  const unsigned i = THREAD;
  if (i >= count) return;
  int root = i;
  while (parents[root] != root) root = parents[root];
  roots[i] = root;
  const unsigned alike = __match_any_sync(__activemask(), root);
  if (threadIdx.x % 32 == __ffs(alike) - 1) atomicAdd(members + root, __popc(alike));
}

// Replaces each count by the group's number, or by −1 for one that is too small.
KERNEL numberGroups(unsigned count, int fewest, int* members, int* numbered) {
  const unsigned i = THREAD;
  if (i < count) members[i] = members[i] >= fewest ? atomicAdd(numbered, 1) : -1;
}

// The sums are zero at first. Their planes are the members, the root's position, the offsets from that, and the rates.
KERNEL sumGroups(unsigned count, float side, int groups, const float4* __restrict__ sorted, const int* __restrict__ roots,
                 const int* __restrict__ numbers, const float* __restrict__ rates, float* sums) {
  const unsigned i = THREAD;
  const int group = i < count ? numbers[roots[i]] : -1;
  float terms[10] = {};
  if (group >= 0) {
    const float4 own = sorted[i], root = sorted[roots[i]];
    const float at[] = {own.x, own.y, own.z}, from[] = {root.x, root.y, root.z};
    terms[0] = 1;
#pragma unroll
    for (int a = 0; a < 3; a++) {
      terms[1 + a] = roots[i] == i ? from[a] : 0;
      terms[4 + a] = at[a] - from[a] - side * rintf((at[a] - from[a]) / side);
      terms[7 + a] = rates[a * (size_t)count + __float_as_int(own.w)];
    }
  }
  // Neighbours are mostly of one group, so the warp adds up each of its groups first.
  for (unsigned left = __ballot_sync(WARP, group >= 0); left != 0;) {
    const int current = __shfl_sync(WARP, group, __ffs(left) - 1);
    left &= ~__ballot_sync(WARP, group == current);
#pragma unroll
    for (int t = 0; t < 10; t++) {
      float sum = group == current ? terms[t] : 0;
      for (int apart = 16; apart > 0; apart /= 2) sum += __shfl_xor_sync(WARP, sum, apart);
      if (threadIdx.x % 32 == t && sum != 0) atomicAdd(sums + t * groups + current, sum);
    }
  }
}
