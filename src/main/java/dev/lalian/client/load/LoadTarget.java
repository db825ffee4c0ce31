package dev.lalian.client.load;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.load.files.LoadFiles;
import java.time.LocalDate;
import org.apache.hc.core5.http.HttpEntity;

/** What all loads of one command have in common. */
record LoadTarget(String table, String mode, ReadingFlags reading, LoadFlags flags) {
    /** Without the parameters of {@link #flags}. */
    ApiCall loadOf(LocalDate date) {
        return reading.addTo(
                ApiCall.post("tables", table, "loads").with("date", date).with("mode", mode));
    }

    HttpEntity bodyOf(LoadFiles files) {
        return files.body(reading.contentType());
    }
}
