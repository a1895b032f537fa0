package io.firepanda.errors;

/** SQL text that does not parse. The message shows the line, with a caret under the place. */
public final class SyntaxException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public SyntaxException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public SyntaxException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "42601";
    }
}
