// A periodic convolution, or its transpose. It follows tile.cu, with PLANES = SIDE.

// A warp computes this many neighbouring rows of one z.
constexpr int ROWS = TILE_ROWS / WARPS;

// Weights are fetched this many taps in y before their use, to hide the cache's delay.
constexpr int AHEAD = COLUMNS > 2 ? (SIDE > 1 && ROWS * COLUMNS < 32 ? 2 : 1) : SIDE;
constexpr int UNROLLED_STEPS = STEPS * SIDE * ROWS * COLUMNS <= 512 ? STEPS : 1;

// Puts the kernel in the order in which lanes take it: (chunk, step, tap in y, run of outputs, lane).
KERNEL packKernel(unsigned count, int transposed, const float* __restrict__ kernel, uint2* __restrict__ packed) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int lane = i % 32, out = i / 32 % RUNS * 8 + lane / 4, stage = i / (32 * RUNS);
  const int dy = stage % SIDE, step = stage / SIDE % STEPS, chunk = stage / SIDE / STEPS;
  float w[4] = {};
#pragma unroll
  for (int j = 0; j < 4; j++) {
    const int octet = 2 * step + j / 2, tap = tapOf(octet, dy);
    const int in = chunk * CHUNK + octet % OCTETS_A_TAP * 8 + lane % 4 * 2 + j % 2;
    if (octet < OCTETS && in < INPUTS && out < OUTPUTS)
      w[j] = kernel[transposed ? ((TAPS - 1 - tap) * OUTPUTS + out) * INPUTS + in : (tap * INPUTS + in) * OUTPUTS + out];
  }
  packed[i] = make_uint2(pack(w[0], w[1]), pack(w[2], w[3]));
}

// blockIdx.x is the tile, and blockIdx.y picks the outputs. It reads up to SIDE stages past the packed kernel's end.
KERNEL __launch_bounds__(THREADS, ((SIDE * COLUMNS > 10 || ROWS > 4) && WARPS <= 8 ? 256 : 512) / THREADS)
convolve(int nx, int ny, int nz, const float* __restrict__ input, const uint2* __restrict__ packed, float* __restrict__ output) {
  const Tile tile(blockIdx.x, nx, ny);
  const int lane = threadIdx.x % 32, firstY = threadIdx.x / 32 * ROWS % TILE_Y, ownZ = threadIdx.x / 32 * ROWS / TILE_Y;
  const uint2* weights = packed + blockIdx.y * COLUMNS * 32 + lane;
  uint2 b[SIDE][COLUMNS];
#pragma unroll
  for (int dy = 0; dy < AHEAD; dy++, weights += 32 * RUNS) {
#pragma unroll
    for (int c = 0; c < COLUMNS; c++) b[dy][c] = __ldg(weights + 32 * c);
  }
  float sums[ROWS][COLUMNS][4] = {};
  for (int chunk = 0; chunk < CHUNKS; chunk++) {
    if (chunk > 0) __syncthreads();
#pragma unroll 6
    for (int i = threadIdx.x; i < INPUT_CELLS * OCTETS_A_TAP; i += THREADS) {
      const int cell = i / OCTETS_A_TAP, octet = i % OCTETS_A_TAP;
      shared[cell * CELL + octet] = loadOctet<INPUTS>(input, inputCell(cell, 0, tile, nx, ny, nz), chunk * CHUNK + 8 * octet);
    }
    __syncthreads();
#pragma unroll UNROLLED_STEPS
    for (int step = 0; step < STEPS; step++) {
      const int start = (ownZ * TALL + firstY) * ROW + lane % 16 * CELL + (lane < 16 ? octetOffset(2 * step) : octetOffset(2 * step + 1));
      unsigned a[ROWS + SIDE - 1][4];
#pragma unroll
      for (int r = 0; r < ROWS + SIDE - 1; r++)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(a[r][0]), "=r"(a[r][1]), "=r"(a[r][2]), "=r"(a[r][3]) : "r"(address(start + r * ROW)));
#pragma unroll
      for (int dy = 0; dy < SIDE; dy++, weights += 32 * RUNS) {
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) {
          const uint2 now = b[dy][c];
          b[(dy + AHEAD) % SIDE][c] = __ldg(weights + 32 * c);
#pragma unroll
          for (int r = 0; r < ROWS; r++) multiplyAdd(sums[r][c], a[r + dy], now);
        }
      }
    }
  }
#pragma unroll
  for (int r = 0; r < ROWS; r++) {
#pragma unroll
    for (int half = 0; half < 2; half++) {
      const int x = tile.x + 8 * half + lane / 4, y = tile.y + firstY + r, z = tile.z + ownZ;
      if (x >= nx || y >= ny || z >= nz) continue;
      float* cell = output + (size_t)((z * ny + y) * nx + x) * OUTPUTS;
#pragma unroll
      for (int c = 0; c < COLUMNS; c++) {
        const int out = (blockIdx.y * COLUMNS + c) * 8 + lane % 4 * 2;
        if constexpr (OUTPUTS % 8 == 0) {
          *(float2*)(cell + out) = make_float2(sums[r][c][2 * half], sums[r][c][2 * half + 1]);
        } else {
          if (out < OUTPUTS) cell[out] = sums[r][c][2 * half];
          if (out + 1 < OUTPUTS) cell[out + 1] = sums[r][c][2 * half + 1];
        }
      }
    }
  }
}
