package dev.lalian.client.http;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import org.apache.hc.client5.http.ConnectTimeoutException;

/** One try of a call has failed in a way that may pass. */
final class ServiceUnreached extends RuntimeException {
    private final boolean mayHaveArrived;

    ServiceUnreached(String cause, boolean mayHaveArrived) {
        super(cause);
        this.mayHaveArrived = mayHaveArrived;
    }

    static ServiceUnreached after(IOException failure) {
        if (failure instanceof ConnectException || failure instanceof ConnectTimeoutException) {
            return new ServiceUnreached("Nothing takes connections there.", false);
        }
        return failure instanceof UnknownHostException
                ? new ServiceUnreached("The host's name is unknown.", false)
                : new ServiceUnreached("The connection was lost: " + failure.getMessage() + ".", true);
    }

    /** Whether the service may have carried the call out all the same. */
    boolean mayHaveArrived() {
        return mayHaveArrived;
    }
}
