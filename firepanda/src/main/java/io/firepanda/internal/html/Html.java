package io.firepanda.internal.html;

/** Escapes text for the content of an element or a quoted attribute. */
public final class Html {
    private Html() {}

    /** Text that is safe in an element, or in a quoted attribute. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
