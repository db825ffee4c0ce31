package dev.lalian.common;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that cannot be carried out. Its message names the cause and the remedy, and goes to the caller. */
public final class Refusal extends RuntimeException {
    /** The {@code Retry-After} of a refusal with status 503. */
    public static final String RETRY_SECONDS = "5";

    private final ErrorCode code;
    private final List<Fault> faults;
    private @Nullable String preface;
    private boolean needsRebuild;

    private final @Nullable Evidence evidence;

    /** What a refusal shows besides its words and its faults. */
    public interface Evidence {}

    public Refusal(ErrorCode code, String detail, List<Fault> faults) {
        this(code, detail, faults, null);
    }

    public Refusal(ErrorCode code, String detail, List<Fault> faults, @Nullable Evidence evidence) {
        super(detail);
        this.evidence = evidence;
        this.code = code;
        this.faults = List.copyOf(faults);
    }

    /** A refusal whose message is its first fault. */
    public static Refusal of(ErrorCode code, List<Fault> faults) {
        return new Refusal(code, faults.get(0).describe(), faults);
    }

    public ErrorCode code() {
        return code;
    }

    public List<Fault> faults() {
        return faults;
    }

    /** The same refusal, of another extract than the one that the caller has just sent. The preface says which, and quotes none of it. */
    public Refusal ofStoredExtract(String preface) {
        Refusal prefaced = new Refusal(code, preface + " " + getMessage(), faults);
        prefaced.preface = preface;
        return prefaced;
    }

    /** Marks the refusal of a definition that only a rebuild can put in force. */
    public Refusal needingRebuild() {
        needsRebuild = true;
        return this;
    }

    public boolean needsRebuild() {
        return needsRebuild;
    }

    /** Present if it is {@link #ofStoredExtract}. */
    public Optional<String> preface() {
        return Optional.ofNullable(preface);
    }

    public @Nullable Evidence evidence() {
        return evidence;
    }
}
