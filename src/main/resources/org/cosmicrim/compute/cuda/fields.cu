// Reductions, Fourier multipliers, cloud-in-cell and data movement. Engine.java says what each computes.
// Blocks have THREADS threads, and a kernel that takes one item a thread has the item count as its first argument.
#define THREADS 256
#define WARP 0xffffffff
#define KERNEL extern "C" __global__ void
#define EACH(i, count) \
  const unsigned i = blockIdx.x * THREADS + threadIdx.x; \
  if (i >= count) return

__device__ int wrap(int index, int side) {
  if (index >= 0 && index < side) return index;
  index %= side;
  return index < 0 ? index + side : index;
}

// Adds to *total the sum of the values of those threads whose numbers are equal modulo `lanes`, a power of two.
__device__ void addUp(float value, int lanes, float* total, bool wanted) {
  __shared__ float partial[THREADS];
  partial[threadIdx.x] = value;
  __syncthreads();
  for (int half = THREADS / 2; half >= lanes; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x < lanes && wanted) atomicAdd(total, partial[threadIdx.x]);
}

// blockIdx.y is the plane and blockIdx.z a run of `lanes` channels. The sums start at zero.
KERNEL sumRows(int rows, int channels, int lanes, const float* values, float* sums) {
  const int channel = blockIdx.z * lanes + threadIdx.x % lanes, rowsAtOnce = THREADS / lanes;
  const float* column = values + (size_t)blockIdx.y * rows * channels + channel;
  float sum = 0;
  if (channel < channels) {
#pragma unroll 8
    for (size_t row = blockIdx.x * rowsAtOnce + threadIdx.x / lanes; row < rows; row += gridDim.x * rowsAtOnce)
      sum += column[row * channels];
  }
  addUp(sum, lanes, sums + blockIdx.y * channels + channel, channel < channels);
}

KERNEL lookUp(unsigned count, int knotCount, const float* knots, const float* coordinates, float* values) {
  EACH(i, count);
  const int low = min((int)coordinates[i], knotCount - 2);
  values[i] = knots[low] + (coordinates[i] - low) * (knots[low + 1] - knots[low]);
}

// blockIdx.y is the knot. Neighbouring values share their knots, so a histogram's atomics would all collide.
KERNEL bin(unsigned count, const float* values, const float* coordinates, float* knots) {
  float sum = 0;
#pragma unroll 8
  for (unsigned i = blockIdx.x * THREADS + threadIdx.x; i < count; i += gridDim.x * THREADS)
    sum += values[i] * fmaxf(0, 1 - fabsf(coordinates[i] - blockIdx.y));
  addUp(sum, 1, knots + blockIdx.y, true);
}

// The same for many knots, which start at zero.
KERNEL scatter(unsigned count, int knotCount, const float* values, const float* coordinates, float* knots) {
  EACH(i, count);
  const int low = min((int)coordinates[i], knotCount - 2);
  const float upper = values[i] * (coordinates[i] - low);
  atomicAdd(knots + low, values[i] - upper);
  atomicAdd(knots + low + 1, upper);
}

KERNEL multiplyModes(unsigned modes, int nx, int planes, int imaginary, const float* __restrict__ table,
                     const float2* __restrict__ spectrum, float2* __restrict__ spectra) {
  EACH(i, modes);
  const int x = i % (nx / 2 + 1);
  const float perTwin = x == 0 || 2 * x == nx ? 1.0f : 0.5f;
  float2 mode = spectrum[i];
  if (imaginary) mode = make_float2(-mode.y, mode.x);
#pragma unroll 3
  for (size_t at = i, p = 0; p < planes; p++, at += modes)
    spectra[at] = make_float2(perTwin * table[at] * mode.x, perTwin * table[at] * mode.y);
}

KERNEL gatherModes(unsigned modes, int planes, int imaginary, const float* __restrict__ table,
                   const float2* __restrict__ spectra, float2* __restrict__ spectrum) {
  EACH(i, modes);
  float2 sum = make_float2(0, 0);
#pragma unroll 3
  for (size_t at = i, p = 0; p < planes; p++, at += modes) {
    const float2 mode = spectra[at];
    sum.x += table[at] * mode.x;
    sum.y += table[at] * mode.y;
  }
  spectrum[i] = imaginary ? make_float2(sum.y, -sum.x) : sum;
}

// In radians a cell.
__device__ float wavenumber(int index, int side) { return 6.283185307f * min(index, side - index) / side; }

// Also divides by the cell count, which the two unnormalised transforms bring in.
KERNEL divideByLaplacian(unsigned modes, int nx, int ny, int nz, float2* spectrum) {
  EACH(i, modes);
  const int row = i / (nx / 2 + 1);
  const float kx = wavenumber(i % (nx / 2 + 1), nx), ky = wavenumber(row % ny, ny), kz = wavenumber(row / ny, nz);
  const float factor = i == 0 ? 0 : 1 / ((kx * kx + ky * ky + kz * kz) * nx * ny * nz);
  spectrum[i] = make_float2(factor * spectrum[i].x, factor * spectrum[i].y);
}

// From the values two cells and one cell below, and one and two above.
__device__ float difference(float lowest, float lower, float higher, float highest) {
  return (8 * (higher - lower) - (highest - lowest)) * (1.0f / 12);
}

KERNEL differentiate(unsigned cells, int nx, int ny, int nz, int planes, const float* __restrict__ fields,
                     float* __restrict__ slopes) {
  EACH(i, cells);
  const int sides[] = {nx, ny, nz}, strides[] = {1, nx, nx * ny};
#pragma unroll
  for (int a = 0; a < 3; a++) {
    const int index = i / strides[a] % sides[a];
    const float* line = fields + a % planes * (size_t)cells + (i - index * strides[a]);
    const auto at = [&](int away) { return line[wrap(index + away, sides[a]) * strides[a]]; };
    slopes[a * (size_t)cells + i] = difference(at(-2), at(-1), at(1), at(2));
  }
}

// The eight cells round a point. Bit a of a corner's number picks the upper cell on axis a.
struct Cloud {
  int offset[3][2];
  float share[3][2];

  __device__ Cloud(const float* positions, size_t point, size_t count, float scale, int nx, int ny, int nz) {
    const int sides[] = {nx, ny, nz}, strides[] = {1, nx, nx * ny};
#pragma unroll
    for (int a = 0; a < 3; a++) {
      const float position = __fmul_rn(positions[a * count + point], scale), below = floorf(position);
      const int low = wrap((int)below, sides[a]);
      offset[a][0] = low * strides[a];
      offset[a][1] = low + 1 == sides[a] ? 0 : (low + 1) * strides[a];
      share[a][1] = position - below;
      share[a][0] = 1 - share[a][1];
    }
  }

  __device__ int cell(int corner) const { return offset[0][corner & 1] + offset[1][corner >> 1 & 1] + offset[2][corner >> 2]; }

  // The corner's weight or, for an axis from 0 to 2, that weight's derivative along it.
  __device__ float weight(int corner, int derivative = -1) const {
    float product = 1;
#pragma unroll
    for (int a = 0; a < 3; a++) product *= a == derivative ? (corner >> a & 1 ? 1.0f : -1.0f) : share[a][corner >> a & 1];
    return product;
  }
};

#define POINTS unsigned count, int nx, int ny, int nz, float scale, const float* __restrict__ positions, int planes
#define EACH_CLOUD \
  EACH(i, count); \
  const Cloud cloud(positions, i, count, scale, nx, ny, nz); \
  const size_t cells = (size_t)nx * ny * nz

// Two threads share a point, and take the lower and the upper cells along x. Those mostly lie in one sector of memory,
// which is then asked for once.
#define EACH_HALF_CLOUD \
  const unsigned i = blockIdx.x * (THREADS / 2) + threadIdx.x / 2; \
  if (i >= count) return; \
  const Cloud cloud(positions, i, count, scale, nx, ny, nz); \
  const bool upper = threadIdx.x % 2; \
  const int x = upper ? cloud.offset[0][1] : cloud.offset[0][0]; \
  const float shareX = upper ? cloud.share[0][1] : cloud.share[0][0]

// Gives the first of some lanes the sums of their values, by adding up pairs, then pairs of pairs, and so on.
__device__ void addAmong(unsigned lanes, float (&values)[4]) {
  const int lane = threadIdx.x % 32;
  int rank = __popc(lanes & ((1u << lane) - 1));
  for (unsigned later = lanes & (~1u << lane); __any_sync(WARP, later); rank /= 2) {
#pragma unroll
    for (int i = 0; i < 4; i++) {
      const float next = __shfl_sync(WARP, values[i], __ffs(later) - 1);
      if (later) values[i] += next;
    }
    later &= ~__ballot_sync(WARP, rank % 2);
  }
}

// The fields start at zero. Atomic additions are the limit, so a warp first adds up its points that share their cells.
KERNEL paint(POINTS, const float* __restrict__ weights, float* fields) {
  EACH_HALF_CLOUD;
  const unsigned alike = __match_any_sync(WARP, x + cloud.offset[1][0] + cloud.offset[2][0]);
  for (size_t p = 0; p < planes; p++, fields += (size_t)nx * ny * nz) {
    const float weight = weights[p * count + i] * shareX;
    float rows[4];
#pragma unroll
    for (int row = 0; row < 4; row++) rows[row] = weight * cloud.share[1][row % 2] * cloud.share[2][row / 2];
    addAmong(alike, rows);
    if (threadIdx.x % 32 != __ffs(alike) - 1) continue;
#pragma unroll
    for (int row = 0; row < 4; row++) atomicAdd(fields + (x + cloud.offset[1][row % 2] + cloud.offset[2][row / 2]), rows[row]);
  }
}

KERNEL readOut(POINTS, const float* __restrict__ fields, float* __restrict__ values) {
  EACH_CLOUD;
  for (size_t p = 0; p < planes; p++) {
    float sum = 0;
#pragma unroll
    for (int corner = 0; corner < 8; corner++) sum += fields[p * cells + cloud.cell(corner)] * cloud.weight(corner);
    values[p * count + i] = sum;
  }
}

KERNEL readWithSlopes(POINTS, const float* __restrict__ fields, const float* __restrict__ weights,
                      float* __restrict__ values, float* __restrict__ slopes) {
  EACH_CLOUD;
  float sums[3] = {};
  for (size_t p = 0; p < planes; p++) {
    const float weight = weights[p * count + i] * scale;
    float sum = 0;
#pragma unroll
    for (int corner = 0; corner < 8; corner++) {
      const float value = fields[p * cells + cloud.cell(corner)];
      sum += value * cloud.weight(corner);
#pragma unroll
      for (int a = 0; a < 3; a++) sums[a] += weight * value * cloud.weight(corner, a);
    }
    values[p * count + i] = sum;
  }
#pragma unroll
  for (int a = 0; a < 3; a++) slopes[a * (size_t)count + i] = sums[a];
}

// The differences along an axis need six cells on each of the four lines round a point. Along x, each thread takes every
// other one of the six.
KERNEL readGradient(POINTS, const float* __restrict__ field, float* __restrict__ gradients) {
  EACH_HALF_CLOUD;
  const int strides[] = {1, nx, nx * ny}, ends[] = {nx, nx * ny, nx * ny * nz};
  int along[3][6];
#pragma unroll
  for (int a = 0; a < 3; a++) {
    along[a][2] = cloud.offset[a][0];
    along[a][3] = cloud.offset[a][1];
#pragma unroll
    for (int j = 0; j < 2; j++) {
      along[a][1 - j] = (along[a][2 - j] == 0 ? ends[a] : along[a][2 - j]) - strides[a];
      along[a][4 + j] = along[a][3 + j] + strides[a] == ends[a] ? 0 : along[a][3 + j] + strides[a];
    }
  }
  float lines[3][6] = {};
#pragma unroll
  for (int j = 0; j < 6; j++) {
#pragma unroll
    for (int side = 0; side < 2; side++) {
      lines[1][j] += shareX * cloud.share[2][side] * field[x + along[1][j] + along[2][2 + side]];
      lines[2][j] += shareX * cloud.share[1][side] * field[x + along[1][2 + side] + along[2][j]];
    }
  }
#pragma unroll
  for (int j = 0; j < 6; j += 2) {
    const int own = j == 2 ? x : upper ? along[0][j + 1] : along[0][j];
    float sum = 0;
#pragma unroll
    for (int row = 0; row < 4; row++)
      sum += cloud.share[1][row % 2] * cloud.share[2][row / 2] * field[own + along[1][2 + row % 2] + along[2][2 + row / 2]];
    lines[0][j] = upper ? 0 : sum;
    lines[0][j + 1] = upper ? sum : 0;
  }
#pragma unroll
  for (int a = 0; a < 3; a++) {
    const float* line = lines[a];
    const float half = cloud.share[a][0] * difference(line[0], line[1], line[3], line[4])
                     + cloud.share[a][1] * difference(line[1], line[2], line[4], line[5]);
    const float whole = half + __shfl_xor_sync(WARP, half, 1);
    if (!upper) gradients[a * (size_t)count + i] = scale * whole;
  }
}

KERNEL multiplyOut(unsigned cells, int nx, int ny, int nz, int planes, const float* __restrict__ factors, float* __restrict__ products) {
  EACH(i, cells);
  const int x = i % nx, y = i / nx % ny, z = i / nx / ny;
  for (size_t p = 0; p < planes; p++, factors += nx + ny + nz) products[p * cells + i] = factors[x] * (factors[nx + y] * factors[nx + ny + z]);
}

// `width` counts a cell's items, of whichever size.
template <typename Item>
__device__ void foldItem(unsigned i, int nx, int ny, int width, int back, const Item* input, Item* output) {
  const unsigned cell = i / width, x = cell % nx, y = cell / nx % ny, z = cell / nx / ny;
  const size_t coarse = ((size_t)(z / 2) * (ny / 2) + y / 2) * (nx / 2) + x / 2;
  const size_t packed = (coarse * 8 + z % 2 * 4 + y % 2 * 2 + x % 2) * width + i % width;
  if (back) output[i] = input[packed];
  else output[packed] = input[i];
}

KERNEL fold1(unsigned count, int nx, int ny, int width, int back, const float* input, float* output) {
  EACH(i, count);
  foldItem(i, nx, ny, width, back, input, output);
}

KERNEL fold4(unsigned count, int nx, int ny, int width, int back, const float4* input, float4* output) {
  EACH(i, count);
  foldItem(i, nx, ny, width, back, input, output);
}

// For cuDNN, which pads only with zeros.
KERNEL padPeriodically(unsigned count, int nx, int ny, int nz, int channels, int halo, const float* input, float* padded) {
  EACH(i, count);
  const int wide = nx + 2 * halo, tall = ny + 2 * halo, cell = i / channels;
  const int x = wrap(cell % wide - halo, nx), y = wrap(cell / wide % tall - halo, ny), z = wrap(cell / wide / tall - halo, nz);
  padded[i] = input[(((size_t)z * ny + y) * nx + x) * channels + i % channels];
}

// Between our kernels, (tap, input, output), and cuDNN's filters, (output, tap, input).
KERNEL reorderFilter(unsigned count, int taps, int inputs, int outputs, int transposed, int back, float* kernel, float* filter) {
  EACH(i, count);
  const int out = i % outputs, in = i / outputs % inputs, tap = i / outputs / inputs;
  const int at = transposed ? (in * taps + taps - 1 - tap) * outputs + out : (out * taps + tap) * inputs + in;
  if (back) kernel[i] = filter[at];
  else filter[at] = kernel[i];
}
