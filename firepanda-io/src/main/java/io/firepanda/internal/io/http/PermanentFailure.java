package io.firepanda.internal.io.http;

import java.io.IOException;

/** A failure that a second attempt would only repeat. Its message holds no secret. */
public final class PermanentFailure extends IOException {
    private static final long serialVersionUID = 1L;

    public PermanentFailure(String reason) {
        super(reason);
    }
}
