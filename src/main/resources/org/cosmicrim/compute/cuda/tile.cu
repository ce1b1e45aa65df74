// What convolution.cu and kernel-gradient.cu share. Both are implicit matrix products on tensor cores (sm_80 and
// later), in bfloat16 with float sums. A block wraps a tile and its halo into shared memory, so no padded copy is made.
//
// Defined by the caller:
//   SIDE, INPUTS, OUTPUTS   the layer
//   TILE_Y, TILE_Z          the tile, which is 16 cells along x
//   PLANES                  taps along z that a block covers
//   CHUNK                   input channels in shared memory at a time, a multiple of 8
//   COLUMNS                 runs of 8 output channels that a block computes
//   WARPS                   in a block
//
// Inputs are counted in octets: 8 channels at one tap in z and x. A step takes two octets, and serves every tap in y
// from the same rows. Register layouts are those of mma.m16n8k16 and ldmatrix in the PTX manual, where a lane has
// group lane/4 and pair lane%4.
#define KERNEL extern "C" __global__ void

constexpr int THREADS = 32 * WARPS, TILE_X = 16, TILE_ROWS = TILE_Y * TILE_Z;
constexpr int TAPS = SIDE * SIDE * SIDE, HALO = SIDE / 2;
constexpr int WIDE = TILE_X + 2 * HALO, TALL = TILE_Y + 2 * HALO, DEEP = TILE_Z + PLANES - 1;
constexpr int OCTETS_A_TAP = CHUNK / 8, OCTETS = PLANES * SIDE * OCTETS_A_TAP, STEPS = (OCTETS + 1) / 2;
constexpr int CHUNKS = (INPUTS + CHUNK - 1) / CHUNK, RUNS = (OUTPUTS + 7) / 8;

// A cell takes an odd number of 16-byte octets, so that eight cells in a row lie in different banks.
constexpr int CELL = OCTETS_A_TAP | 1, ROW = WIDE * CELL;

extern __shared__ uint4 shared[];

struct Tile {
  int x, y, z;

  __device__ Tile(int number, int nx, int ny) {
    const int across = (nx + TILE_X - 1) / TILE_X, down = (ny + TILE_Y - 1) / TILE_Y;
    x = number % across * TILE_X;
    y = number / across % down * TILE_Y;
    z = number / across / down * TILE_Z;
  }
};

__device__ unsigned pack(float low, float high) {
  unsigned both;
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
  return both;
}

// Eight of a cell's channels from `first` on, with zeros past the last.
template <int CHANNELS>
__device__ uint4 loadOctet(const float* __restrict__ field, int cell, int first) {
  const float* from = field + (size_t)cell * CHANNELS + first;
  if constexpr (CHANNELS % 8 == 0) {
    const float4 a = __ldg((const float4*)from), b = __ldg((const float4*)from + 1);
    return make_uint4(pack(a.x, a.y), pack(a.z, a.w), pack(b.x, b.y), pack(b.z, b.w));
  } else {
    float v[8];
#pragma unroll
    for (int c = 0; c < 8; c++) v[c] = c < CHANNELS && first + c < CHANNELS ? __ldg(from + c) : 0;
    return make_uint4(pack(v[0], v[1]), pack(v[2], v[3]), pack(v[4], v[5]), pack(v[6], v[7]));
  }
}

// Right for two cells past either end. Further out a tile only overhangs the grid, and what it computes is not kept.
__device__ int wrapNear(int index, int side) {
  index += index < 0 ? side : index >= side ? -side : 0;
  return (unsigned)index < (unsigned)side ? index : 0;
}

constexpr int INPUT_CELLS = WIDE * TALL * DEEP;

// The grid's cell that is so far into the tile with its halo.
__device__ int inputCell(int cell, int firstPlane, Tile tile, int nx, int ny, int nz) {
  const int x = wrapNear(tile.x + cell % WIDE - HALO, nx), y = wrapNear(tile.y + cell / WIDE % TALL - HALO, ny);
  return (wrapNear(tile.z + firstPlane + cell / (WIDE * TALL) - HALO, nz) * ny + y) * nx + x;
}

// Where an octet lies from the cell that it is an input of. An odd count's last octet is repeated, with no weight.
__device__ constexpr int octetOffset(int octet) {
  const int kept = octet < OCTETS ? octet : OCTETS - 1, column = kept / OCTETS_A_TAP;
  return column / SIDE * TALL * ROW + column % SIDE * CELL + kept % OCTETS_A_TAP;
}

__device__ constexpr int tapOf(int octet, int dy) {
  const int column = octet / OCTETS_A_TAP;
  return (column / SIDE * SIDE + dy) * SIDE + column % SIDE;
}

__device__ unsigned address(int octet) { return (unsigned)__cvta_generic_to_shared(shared) + 16 * octet; }

__device__ void multiplyAdd(float (&sums)[4], const unsigned (&a)[4], uint2 b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b.x), "r"(b.y));
}
