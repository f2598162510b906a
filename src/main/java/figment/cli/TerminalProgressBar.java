package figment.cli;

import figment.job.ProgressListener;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on the terminal's last line. Other output is printed above it. */
final class TerminalProgressBar implements ProgressListener, AutoCloseable {
    private static final int STEP_COUNT = 100;
    private static final int WIDTH_COLUMNS = 79;
    private static final int REDRAW_INTERVAL_MILLIS = 100;

    private final PrintWriter terminal;
    private final Object drawLock = new Object();
    private @Nullable ProgressBar bar;
    private String currentLine = "";

    TerminalProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void onProgress(String taskName, double fraction) {
        if (bar != null && !bar.getTaskName().equals(taskName)) close();
        int step = (int) (STEP_COUNT * fraction);
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(taskName)
                    .setInitialMax(STEP_COUNT)
                    .startsFrom(step, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_INTERVAL_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::drawLine, WIDTH_COLUMNS))
                    .build();
        }
        bar.stepTo(step);
    }

    void printAbove(Runnable printAction) {
        synchronized (drawLock) {
            String savedLine = currentLine;
            drawLine("");
            printAction.run();
            drawLine(savedLine);
        }
    }

    private void drawLine(String text) {
        synchronized (drawLock) {
            if (!currentLine.isEmpty() || !text.isEmpty()) terminal.print("\r" + text + "\u001B[K");
            terminal.flush();
            currentLine = text;
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) bar.close();
        bar = null;
        drawLine("");
    }
}
