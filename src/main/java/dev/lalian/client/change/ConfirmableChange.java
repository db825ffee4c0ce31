package dev.lalian.client.change;

import dev.lalian.client.http.ApiClient;
import java.io.IOException;

/** A change that the service can try, and then carry out. */
interface ConfirmableChange {
    /** As its commits have it. */
    String operation();

    ChangeOutcome preview(ApiClient api) throws IOException;

    /** Is refused with TABLE_CHANGED unless things stand as the preview saw them, and so also when it is sent again. */
    ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException;

    /** Such as "Roll back to 2024-03-02?" */
    String question();

    /** Why a preview is empty, as a sentence. */
    String whyNothing();
}
