// The middle of a Poisson solve, in one pass over memory where a library takes three: the FFT along z, the division by
// k², and the inverse FFT.
//
// Defined by the caller:
//   LONG, SHORT   powers of two whose product is nz, with SHORT ≤ LONG ≤ 32
//   COLUMNS       neighbouring columns that a block takes
//
// SHORT threads share a column. In real space and in k alike, thread t holds the numbers t, t + SHORT, t + 2·SHORT, …
constexpr int DEPTH = LONG * SHORT, THREADS = COLUMNS * SHORT;

__device__ float2 times(float2 a, float2 b) { return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// Times exp(−2πi·steps/32), for a constant below 16.
__device__ __forceinline__ float2 turned(float2 value, int steps) {
  constexpr float COSINES[] = {1, 0.980785280f, 0.923879533f, 0.831469612f, 0.707106781f, 0.555570233f, 0.382683432f, 0.195090322f};
  if (steps >= 8) value = make_float2(value.y, -value.x);
  return steps % 8 == 0 ? value : times(value, make_float2(COSINES[steps % 8], -COSINES[8 - steps % 8]));
}

// Cooley and Tukey's FFT of every STRIDE-th number, in registers.
template <int COUNT, int STRIDE>
__device__ __forceinline__ void transformOwn(float2* values) {
  if constexpr (COUNT > 1) {
    transformOwn<COUNT / 2, 2 * STRIDE>(values);
    transformOwn<COUNT / 2, 2 * STRIDE>(values + STRIDE);
    float2 joined[COUNT];
#pragma unroll
    for (int k = 0; k < COUNT / 2; k++) {
      const float2 even = values[2 * k * STRIDE], odd = turned(values[(2 * k + 1) * STRIDE], 32 / COUNT * k);
      joined[k] = make_float2(even.x + odd.x, even.y + odd.y);
      joined[k + COUNT / 2] = make_float2(even.x - odd.x, even.y - odd.y);
    }
#pragma unroll
    for (int k = 0; k < COUNT; k++) values[k * STRIDE] = joined[k];
  }
}

// The four-step FFT: transform, twiddle, transpose among the column's threads, and transform again.
__device__ __forceinline__ void transformColumn(float2 (&values)[LONG], const float2* twiddles) {
  __shared__ float table[LONG][SHORT + 1][COLUMNS]; // padded, so that a warp meets every bank
  constexpr int EACH = LONG / SHORT;
  const int t = threadIdx.x / COLUMNS, column = threadIdx.x % COLUMNS;
  transformOwn<LONG, 1>(values);
#pragma unroll
  for (int k = 1; k < LONG; k++) values[k] = times(values[k], twiddles[k * t]);
#pragma unroll
  for (int part = 0; part < 2; part++) {
#pragma unroll
    for (int k = 0; k < LONG; k++) table[k][t][column] = part ? values[k].y : values[k].x;
    __syncthreads();
#pragma unroll
    for (int i = 0; i < LONG; i++) (part ? values[i].y : values[i].x) = table[t + i % EACH * SHORT][i / EACH][column];
    __syncthreads();
  }
#pragma unroll
  for (int first = 0; first < EACH; first++) transformOwn<SHORT, EACH>(values + first);
}

// In radians a cell.
__device__ float squaredWavenumber(int index, int side) {
  const float k = 6.283185307f / side * min(index, side - index);
  return k * k;
}

// It also divides by the cell count, which the unnormalised transforms bring in.
extern "C" __global__ void __launch_bounds__(THREADS, THREADS > 128 ? 512 / THREADS : 4)
solveColumns(int nx, int ny, float2* sheets) {
  __shared__ float2 twiddles[DEPTH];
  const int pitch = nx / 2 + 1, columns = pitch * ny;
  const int t = threadIdx.x / COLUMNS, column = blockIdx.x * COLUMNS + threadIdx.x % COLUMNS;
  float2* own = sheets + (size_t)t * columns + min(column, columns - 1);
  float2 values[LONG];
#pragma unroll
  for (int i = 0; i < LONG; i++) values[i] = own[(size_t)i * SHORT * columns];
  for (int i = threadIdx.x; i < DEPTH; i += THREADS) sincospif(-2.0f / DEPTH * i, &twiddles[i].y, &twiddles[i].x);
  __syncthreads();
  transformColumn(values, twiddles);

  // The inverse is the conjugate of the conjugate's transform.
  const float across = squaredWavenumber(column % pitch, nx) + squaredWavenumber(column / pitch, ny);
#pragma unroll
  for (int i = 0; i < LONG; i++) {
    const float squared = across + squaredWavenumber(t + i * SHORT, DEPTH);
    const float factor = squared == 0 ? 0 : __fdividef(1, squared * ((float)nx * ny * DEPTH));
    values[i] = make_float2(factor * values[i].x, -factor * values[i].y);
  }
  transformColumn(values, twiddles);
  if (column >= columns) return;
#pragma unroll
  for (int i = 0; i < LONG; i++) own[(size_t)i * SHORT * columns] = make_float2(values[i].x, -values[i].y);
}
