package dev.lalian;

import dev.lalian.client.CommandLineClient;
import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
@ConfigurationPropertiesScan
public class Lalian {
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    public static void main(String[] arguments) {
        if (CommandLineClient.isAskedFor(arguments)) {
            System.exit(CommandLineClient.runInThisProcess(arguments));
        }
        SpringApplication.run(Lalian.class, arguments);
    }
}
