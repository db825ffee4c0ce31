package dev.lalian.client.shell;

/** How a command ends. */
public enum ExitStatus {
    DONE(0, "the work is in"),
    REFUSED(1, "the work was refused, or a file or database of yours failed"),
    WRONG_USAGE(2, "wrong usage"),
    SERVICE_AWAY(3, "the service stayed away; run the same command again");

    private final int number;
    private final String meaning;

    ExitStatus(int number, String meaning) {
        this.number = number;
        this.meaning = meaning;
    }

    public int number() {
        return number;
    }

    public String meaning() {
        return meaning;
    }
}
