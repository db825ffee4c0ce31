package dev.lalian.backup;

import dev.lalian.access.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Backup", description = "Everything that is stored, as one file.")
@RestController
class BackupController {

    private static final String TYPE = "application/zstd";

    private final Backups backups;

    BackupController(Backups backups) {
        this.backups = backups;
    }

    @Operation(
            summary = "Download a backup",
            description =
                    "Tables, extracts, views, summaries, tokens and the audit trail, as they were at one moment. It needs the role admin, for all tables, and an unmasked token if one has masks. To restore it, start the service on an empty database with `--lalian.restore=<file>`.",
            responses =
                    @ApiResponse(
                            responseCode = "200",
                            description = "The backup. If it fails midway, the connection is dropped.",
                            content = @Content(mediaType = TYPE, schema = @Schema(type = "string", format = "binary"))))
    @GetMapping("/api/v1/backup")
    void downloadBackup(Caller caller, HttpServletResponse response) throws IOException {
        response.setContentType(TYPE);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                "attachment; filename=\"lalian-%s.zst\"".formatted(LocalDate.now(ZoneOffset.UTC)));
        backups.write(caller, response.getOutputStream());
    }
}
