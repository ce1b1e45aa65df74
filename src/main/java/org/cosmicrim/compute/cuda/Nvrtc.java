package org.cosmicrim.compute.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import org.bytedeco.cuda.global.nvrtc;
import org.bytedeco.cuda.nvrtc._nvrtcProgram;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.SizeTPointer;

/** Compiles CUDA C++ with NVRTC, and keeps the machine code in the user's cache folder. */
final class Nvrtc {
    private static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache", "cosmicrim", "kernels");

    private final String target;

    Nvrtc(int capability) {
        target = "--gpu-architecture=sm_" + capability;
        check(nvrtc.nvrtcVersion(
                new int[1], new int[1])); // so that a missing NVRTC shows now, not halfway through a run
    }

    static String resource(String name) {
        try (InputStream stream = Objects.requireNonNull(Nvrtc.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] machineCode(String source) {
        Path cached = CACHE.resolve(digest(target + source) + ".cubin");
        try {
            return Files.readAllBytes(cached);
        } catch (IOException notCached) {
            byte[] code = compile(source);
            store(code, cached);
            return code;
        }
    }

    @SuppressWarnings("EmptyCatch") // with a read-only home, the next run compiles again
    private static void store(byte[] code, Path file) {
        try {
            Path partial = Files.createTempFile(Files.createDirectories(CACHE), "kernel", ".partial");
            Files.move(Files.write(partial, code), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
        }
    }

    private byte[] compile(String source) {
        _nvrtcProgram program = new _nvrtcProgram();
        PointerScope scope = new PointerScope();
        try (scope) {
            PointerPointer<BytePointer> none = new PointerPointer<>();
            check(nvrtc.nvrtcCreateProgram(
                    program, new BytePointer(source), new BytePointer("kernels.cu"), 0, none, none));
            SizeTPointer size = new SizeTPointer(1);
            if (nvrtc.nvrtcCompileProgram(
                            program, 3, new PointerPointer<BytePointer>(target, "--std=c++17", "--prec-div=false"))
                    != 0) {
                check(nvrtc.nvrtcGetProgramLogSize(program, size));
                byte[] log = new byte[(int) size.get()];
                check(nvrtc.nvrtcGetProgramLog(program, log));
                throw new IllegalStateException("NVRTC: " + new String(log, StandardCharsets.UTF_8).trim());
            }
            check(nvrtc.nvrtcGetCUBINSize(program, size));
            byte[] code = new byte[(int) size.get()];
            check(nvrtc.nvrtcGetCUBIN(program, code));
            return code;
        } finally {
            nvrtc.nvrtcDestroyProgram(program);
        }
    }

    private static String digest(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void check(int status) {
        if (status != nvrtc.NVRTC_SUCCESS) {
            throw new IllegalStateException(nvrtc.nvrtcGetErrorString(status).getString());
        }
    }
}
