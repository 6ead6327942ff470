package sc2eis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import eis.iilang.Function;
import eis.iilang.Parameter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The Python process that plays one game. It ends when its input does; see host.py. */
final class Child {
    private static final int STOP_SECONDS = 20; // in which it finishes a recording

    private final Process process;
    private final OutputStream input;
    private final Mail frames = new Mail(), answers = new Mail();
    private static final String SEE_STDERR = "sc2eis has ended, and has said why on stderr";
    volatile String failure = SEE_STDERR;
    volatile Parameter lastProperties;
    volatile boolean hasEnded;

    /** `onEnd` is run once the process has ended. */
    Child(Runnable onEnd) throws IOException {
        var command = new ProcessBuilder(python(), "-P", "-m", "sc2eis", "eis-host");
        process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        input = process.getOutputStream();
        var reader = new Thread(() -> read(onEnd), "sc2eis reader");
        reader.setDaemon(true);
        reader.start();
    }

    private static String python() throws IOException {
        try (var recorded = Child.class.getResourceAsStream("python.txt")) {
            String builder = new String(recorded.readAllBytes(), UTF_8);
            return System.getenv().getOrDefault("SC2EIS_PYTHON", builder);
        }
    }

    private void read(Runnable onEnd) {
        var output = new InputStreamReader(process.getInputStream(), UTF_8);
        try (var lines = new BufferedReader(output)) {
            for (String line; (line = lines.readLine()) != null; ) {
                var message = (Function) Json.read(line);
                List<Parameter> parts = message.getParameters();
                if (message.getName().equals("failure")) {
                    failure = Json.text(parts.get(0));
                } else if (message.getName().equals("properties")) {
                    lastProperties = parts.get(0);
                } else {
                    (message.getName().equals("frame") ? frames : answers).put(parts);
                }
            }
        } catch (IOException | IndexOutOfBoundsException cutShort) {
            // It was killed, perhaps within a line.
        } finally {
            int status = process.onExit().join().exitValue();
            if (status > 2 && failure.equals(SEE_STDERR)) { // none of its own
                System.err.println(failure = "sc2eis was killed, with the status " + status + ".");
            }
            frames.put(null);
            answers.put(null);
            hasEnded = true;
            onEnd.run();
        }
    }

    /** Null once the process has ended. */
    List<Parameter> nextFrame() {
        return frames.take();
    }

    /** Null once the process has ended. */
    List<Parameter> ask(String name, Parameter... parts) {
        synchronized (answers) {
            tell(name, parts);
            return answers.take();
        }
    }

    synchronized void tell(String name, Parameter... parts) {
        try {
            input.write((Json.write(new Function(name, parts)) + "\n").getBytes(UTF_8));
            input.flush();
        } catch (IOException ended) {
            // The reader finds that out too.
        }
    }

    void stop() {
        try {
            input.close();
        } catch (IOException ended) {
            // As wanted.
        }
        process.onExit().completeOnTimeout(process, STOP_SECONDS, SECONDS).join();
        process.destroyForcibly().onExit().join();
    }

    /** Messages, and then null for ever. */
    private static final class Mail {
        private final BlockingQueue<Optional<List<Parameter>>> queue = new LinkedBlockingQueue<>();

        void put(List<Parameter> message) {
            queue.add(Optional.ofNullable(message));
        }

        List<Parameter> take() {
            try {
                List<Parameter> message = queue.take().orElse(null);
                if (message == null) {
                    put(null);
                }
                return message;
            } catch (InterruptedException stopped) {
                // An answer that was left behind would go to the next who asks.
                List<Parameter> message = take();
                Thread.currentThread().interrupt();
                return message;
            }
        }
    }
}
