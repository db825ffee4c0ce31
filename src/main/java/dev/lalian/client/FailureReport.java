package dev.lalian.client;

import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** Says why a command has failed. */
final class FailureReport {
    /** A parameter of the API in a message: {@code replace=true}, or {@code maxDeletePercent} alone. */
    private static final Pattern PARAMETER =
            Pattern.compile("\\b[a-z]+(?:[A-Z][a-z]+)+\\b(?:=false)?|\\b[a-z]+(?:=false|(?==))");

    /** What MariaDB's driver says to caching_sha2_password, without TLS and with a certificate that it cannot verify. */
    private static final Pattern NO_WAY_FOR_PASSWORD =
            Pattern.compile("RSA public key is not available|cannot send password in clear");

    private FailureReport() {}

    static CommandFailure ofFile(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return CommandFailure.refusal("%s does not exist.", String.valueOf(failure.getMessage()));
        }
        return failure instanceof AccessDeniedException
                ? CommandFailure.refusal("%s: permission denied.", String.valueOf(failure.getMessage()))
                : CommandFailure.refusal(
                        "A file could not be read or written: %s",
                        Objects.toString(failure.getMessage(), failure.toString()));
    }

    static CommandFailure ofDatabase(SQLException failure) {
        String message = String.valueOf(failure.getMessage()).replaceAll("\\s*\\R\\s*", " ");
        return CommandFailure.refusal(
                "The database of --jdbc failed: %s%s",
                message,
                NO_WAY_FOR_PASSWORD.matcher(message).find()
                        ? " MySQL 8 takes a password only encrypted. Add ?sslMode=verify-ca&serverSslCert=ca.pem to the URL or, on a network that you trust, ?allowPublicKeyRetrieval=true without sslMode."
                        : "");
    }

    static void print(CommandFailure failure, CommandSpec command, Printer printer) {
        failure.lines().forEach(line -> printer.notice("%s", line));
        if (failure instanceof ApiRefusal) {
            List<String> options = optionsNamedIn(String.valueOf(failure.getMessage()), command);
            if (!options.isEmpty()) {
                printer.notice("On the command line, %s.", String.join(", and ", options));
            }
        }
        printer.document(failure.document());
    }

    /** The service's remedies name parameters, which have other spellings here. */
    private static List<String> optionsNamedIn(String detail, CommandSpec command) {
        return PARAMETER
                .matcher(detail)
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(parameter -> command.optionsMap().containsKey(optionFor(parameter))
                        || command.negatedOptionsMap().containsKey(optionFor(parameter)))
                .map(parameter -> parameter + " is " + optionFor(parameter))
                .toList();
    }

    private static String optionFor(String parameter) {
        return "--"
                + parameter
                        .replaceFirst("(.*)=false", "no-$1")
                        .replaceAll("[A-Z]", "-$0")
                        .toLowerCase(Locale.ROOT);
    }
}
