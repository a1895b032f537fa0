package io.firepanda.internal.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Draws how far long work has got, on one line of a terminal, and leaves nothing behind. */
record ProgressBar(PrintWriter err, BooleanSupplier isVisible) {
    /** Work that is over sooner shows no bar. */
    private static final long DELAY_MILLIS = 500;

    private static final long FRAME_MILLIS = 100;
    private static final int WIDTH = 30;

    /** Asking loads a native library, so it is left until a bar is due. */
    static boolean isStandardErrorATerminal() {
        try {
            return !"dumb".equals(System.getenv("TERM"))
                    && TerminalProvider.load("jni").isSystemStream(SystemStream.Error);
        } catch (IOException | LinkageError noLibraryForThisMachine) {
            return false;
        }
    }

    /** Does some work, of which {@code share} tells how much is done, from 0 to 1. */
    <T> T during(DoubleSupplier share, Supplier<T> work) {
        CountDownLatch done = new CountDownLatch(1);
        CompletableFuture<Void> painter = CompletableFuture.runAsync(
                () -> paint(share, done), task -> new Thread(task, "firepanda-progress").start());
        try {
            return work.get();
        } finally {
            done.countDown();
            painter.join();
        }
    }

    void during(DoubleSupplier share, Runnable work) {
        during(share, () -> {
            work.run();
            return work;
        });
    }

    private void paint(DoubleSupplier share, CountDownLatch done) {
        long start = System.nanoTime();
        try {
            if (done.await(DELAY_MILLIS, TimeUnit.MILLISECONDS) || !isVisible.getAsBoolean()) {
                return;
            }
            do {
                err.print("\r" + frame(Math.min(1, share.getAsDouble()), (System.nanoTime() - start) / 1e9));
                err.flush();
            } while (!done.await(FRAME_MILLIS, TimeUnit.MILLISECONDS));
            err.print("\r\033[K");
            err.flush();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static String frame(double share, double seconds) {
        int filled = (int) (share * WIDTH);
        return String.format(
                Locale.ROOT,
                "%3d%% %s%s %.1f s",
                (int) (share * 100),
                "█".repeat(filled),
                "░".repeat(WIDTH - filled),
                seconds);
    }
}
