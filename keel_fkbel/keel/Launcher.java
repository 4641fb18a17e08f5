import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** KEEL only runs "java -jar", so this hands its arguments to "python -m keel_fkbel". */
public final class Launcher {
    private static final String VARIABLE = "KEEL_FKBEL_PYTHON";
    private static final int NOT_STARTED = 127;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> pythons = pythons();
        for (String python : pythons) {
            List<String> command = new ArrayList<>(Arrays.asList(python, "-m", "keel_fkbel"));
            command.addAll(Arrays.asList(arguments));
            Process process;
            try {
                process = new ProcessBuilder(command).inheritIO().start();
            } catch (IOException absent) {
                continue;
            }
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
            System.exit(process.waitFor());
        }
        System.err.println("error: cannot start " + String.join(" or ", pythons) + "; set "
                + VARIABLE + " to a Python that has keel_fkbel");
        System.exit(NOT_STARTED);
    }

    /** The programs to try, in order. */
    private static List<String> pythons() throws IOException {
        String named = System.getenv(VARIABLE);
        if (named != null && !named.isEmpty()) {
            return Collections.singletonList(named);
        }
        List<String> pythons = new ArrayList<>();
        try (InputStream recorded = Launcher.class.getResourceAsStream("/python.txt")) {
            if (recorded != null) {
                InputStreamReader text = new InputStreamReader(recorded, StandardCharsets.UTF_8);
                pythons.add(new BufferedReader(text).readLine());
            }
        }
        // On Windows, python3 is often only a link to the app store.
        boolean windows = File.separatorChar == '\\';
        pythons.add(windows ? "python" : "python3");
        pythons.add(windows ? "py" : "python");
        return pythons;
    }
}
