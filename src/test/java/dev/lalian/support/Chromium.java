package dev.lalian.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.logging.Level;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** The one headless browser of the tests. Nothing is downloaded: it is found on PATH, or named by a property. */
final class Chromium {
    private static ChromeDriver shared;

    private Chromium() {}

    static synchronized ChromeDriver shared() {
        if (shared == null) {
            // The headless shell is Chromium without its windows, and takes little more than half the time for a page.
            Optional<Path> browser =
                    find("browser.binary", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
            Optional<Path> driver = find("browser.driver", "chromedriver", "chromedriver.exe");
            boolean found = browser.isPresent() && driver.isPresent();
            String remedy =
                    "Browser tests need Chromium and chromedriver on PATH, or -Dbrowser.binary and -Dbrowser.driver.";
            if (!found) {
                assertThat(Boolean.getBoolean("browser.required")).as(remedy).isFalse();
                System.err.println("Skipped. " + remedy);
            }
            assumeTrue(found, remedy);
            shared = start(browser.orElseThrow(), driver.orElseThrow());
            Runtime.getRuntime().addShutdownHook(new Thread(shared::quit));
        }
        return shared;
    }

    private static ChromeDriver start(Path browser, Path driver) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        // The browser ends when this pipe closes, also where the driver can stop only a script that
                        // started it.
                        "--remote-debugging-pipe",
                        "--window-size=1280,1000",
                        "--accept-lang=en");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.SEVERE);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.toFile())
                        .build(),
                options);
    }

    private static Optional<Path> find(String property, String... names) {
        if (System.getProperty(property) != null) {
            return Optional.of(Path.of(System.getProperty(property))).filter(Files::isExecutable);
        }
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(directory -> Path.of(directory, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
