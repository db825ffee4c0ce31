package dev.lalian.client.load;

/**
 * The {@code sourceDigest} of a backfill's load, by which a later run knows what this one has sent.
 *
 * @param digest of the files, and of the options that say what they are and how they are read
 * @param waivers the options that a held load keeps until it is activated
 */
record SourceDigest(String digest, String waivers) {
    private static final String START = "backfill ";
    private static final String KEPT = " hold";

    /** With --hold, the load keeps the waivers that a backfill otherwise gives to its correction. */
    static SourceDigest of(String digest, LoadFlags flags, boolean replaces, boolean isKept) {
        return new SourceDigest(
                digest,
                (replaces ? " replace" : "")
                        + (flags.maxNullPercent == null ? "" : " nulls=" + flags.maxNullPercent)
                        + (isKept && flags.maxDeletePercent != null ? " deletes=" + flags.maxDeletePercent : "")
                        + (isKept && flags.allowGap ? " gap" : "")
                        + (isKept ? KEPT : ""));
    }

    static boolean isOfBackfill(LoadReceipt load) {
        return load.sourceDigest().startsWith(START);
    }

    /** Whether a backfill held it only to activate it, and not because its user said --hold. */
    static boolean isPassing(LoadReceipt load) {
        return isOfBackfill(load) && !load.sourceDigest().endsWith(KEPT);
    }

    String text() {
        return START + digest + waivers;
    }

    boolean hasSameFilesAs(LoadReceipt load) {
        return load.sourceDigest().startsWith(START + digest);
    }
}
