// The gradient of a periodic convolution with respect to its kernel. It follows tile.cu, with WARPS at least STEPS.

constexpr int GRADIENT_START = INPUT_CELLS * CELL, GRADIENT_CELL = COLUMNS | 1;
constexpr int INPUT_OCTETS = CHUNKS * OCTETS_A_TAP, BUFFER = GRADIENT_START + TILE_X * TILE_ROWS * GRADIENT_CELL;

// Rounds the input, and after it the output's gradient, to octets. Each is read many times, and so can be copied
// straight to shared memory.
KERNEL narrow(unsigned count, unsigned cells, const float* __restrict__ input, const float* __restrict__ outputGradient, uint4* __restrict__ octets) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, j = i - cells * INPUT_OCTETS;
  if (i < count)
    octets[i] = i < cells * INPUT_OCTETS ? loadOctet<INPUTS>(input, i / INPUT_OCTETS, i % INPUT_OCTETS * 8)
                                         : loadOctet<OUTPUTS>(outputGradient, j / RUNS, j % RUNS * 8);
}

// Bytes that are not read become zeros.
__device__ void startCopy(int to, const uint4* from, int bytes) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address(to)), "l"(from), "r"(bytes) : "memory");
}

__device__ void startLoading(int buffer, const uint4* octets, int chunk, int firstPlane, Tile tile, int nx, int ny, int nz) {
  for (int i = threadIdx.x; i < INPUT_CELLS * OCTETS_A_TAP; i += THREADS) {
    const int cell = i / OCTETS_A_TAP, octet = i % OCTETS_A_TAP;
    const int from = inputCell(cell, firstPlane, tile, nx, ny, nz) * INPUT_OCTETS + chunk * OCTETS_A_TAP + octet;
    startCopy(buffer + cell * CELL + octet, octets + from, 16);
  }
  const uint4* gradient = octets + nx * ny * nz * INPUT_OCTETS + blockIdx.y * COLUMNS;
  for (int i = threadIdx.x; i < TILE_X * TILE_ROWS * COLUMNS; i += THREADS) {
    const int cell = i / COLUMNS, c = i % COLUMNS;
    const int x = tile.x + cell % TILE_X, y = tile.y + cell / TILE_X % TILE_Y, z = tile.z + cell / (TILE_X * TILE_Y);
    const bool inside = x < nx && y < ny && z < nz;
    startCopy(buffer + GRADIENT_START + cell * GRADIENT_CELL + c, gradient + (inside ? ((z * ny + y) * nx + x) * RUNS + c : 0), inside ? 16 : 0);
  }
}

__device__ void addPair(float* outputs, int out, float first, float second) {
#if __CUDA_ARCH__ >= 900 && OUTPUTS % 8 == 0
  asm volatile("red.global.add.v2.f32 [%0], {%1,%2};" ::"l"(outputs + out), "f"(first), "f"(second) : "memory");
#else
  if (out < OUTPUTS) atomicAdd(outputs + out, first);
  if (out + 1 < OUTPUTS) atomicAdd(outputs + out + 1, second);
#endif
}

// The cells are the inner dimension, and each warp has one step. A block takes every gridDim.x-th tile; blockIdx.y
// picks the outputs, and blockIdx.z the chunk and the planes. The next tile loads meanwhile, into a second buffer.
// The result starts at zero.
KERNEL __launch_bounds__(THREADS, SIDE * COLUMNS > 12 || WARPS > 10 ? 1 : 2)
kernelGradient(int nx, int ny, int nz, int tiles, const uint4* __restrict__ octets, float* result) {
  const int lane = threadIdx.x % 32, step = threadIdx.x / 32;
  const int chunk = blockIdx.z % CHUNKS, firstPlane = blockIdx.z / CHUNKS * PLANES;
  const int start = (lane / 16 * 8 + lane % 8) * CELL + octetOffset(2 * step + lane / 8 % 2);
  float sums[SIDE][COLUMNS][4] = {};
  startLoading(0, octets, chunk, firstPlane, Tile(blockIdx.x, nx, ny), nx, ny, nz);
  for (int next = blockIdx.x + gridDim.x, buffer = 0; next < tiles + gridDim.x; next += gridDim.x, buffer = BUFFER - buffer) {
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    if (next < tiles) startLoading(BUFFER - buffer, octets, chunk, firstPlane, Tile(next, nx, ny), nx, ny, nz);
    if (step >= STEPS) continue;
    for (int z = 0; z < TILE_Z; z++) {
      unsigned a[TALL][4];
#pragma unroll
      for (int y = 0; y < TALL; y++) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(a[y][0]), "=r"(a[y][1]), "=r"(a[y][2]), "=r"(a[y][3]) : "r"(address(buffer + start + (z * TALL + y) * ROW)));
        const int row = y - (SIDE - 1);
        if (row < 0) continue;
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) {
          uint2 b;
          asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(b.x), "=r"(b.y)
                       : "r"(address(buffer + GRADIENT_START + ((z * TILE_Y + row) * TILE_X + lane % 16) * GRADIENT_CELL + c)));
#pragma unroll
          for (int dy = 0; dy < SIDE; dy++) multiplyAdd(sums[dy][c], a[row + dy], b);
        }
      }
    }
  }
#pragma unroll
  for (int half = 0; half < 2; half++) {
    const int octet = 2 * step + half, in = chunk * CHUNK + octet % OCTETS_A_TAP * 8 + lane / 4;
    if (octet >= OCTETS || in >= INPUTS) continue;
#pragma unroll
    for (int dy = 0; dy < SIDE; dy++) {
      float* outputs = result + ((firstPlane * SIDE * SIDE + tapOf(octet, dy)) * INPUTS + in) * OUTPUTS;
#pragma unroll
      for (int c = 0; c < COLUMNS; c++)
        addPair(outputs, (blockIdx.y * COLUMNS + c) * 8 + lane % 4 * 2, sums[dy][c][2 * half], sums[dy][c][2 * half + 1]);
    }
  }
}
