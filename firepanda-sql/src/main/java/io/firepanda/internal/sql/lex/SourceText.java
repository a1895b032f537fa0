package io.firepanda.internal.sql.lex;

import io.firepanda.errors.SyntaxException;

/** SQL text, and how an error shows a place in it. */
public record SourceText(String text) {
    private static final int CONTEXT = 60;

    /** A message, followed by the line that holds an offset and a caret under the place. */
    public String pointAt(String message, int offset) {
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        int lineEnd = text.indexOf('\n', offset) < 0 ? text.length() : text.indexOf('\n', offset);
        int from = Math.max(lineStart, offset - CONTEXT);
        int to = Math.min(lineEnd, offset + CONTEXT);
        long line =
                text.chars().limit(lineStart).filter(letter -> letter == '\n').count() + 1;
        String before = "LINE " + line + ": " + (from > lineStart ? "..." : "") + text.substring(from, offset);
        String shown = before + text.substring(offset, to) + (to < lineEnd ? "..." : "");
        return message + "\n\n" + shown.replace('\t', ' ').stripTrailing() + "\n"
                + " ".repeat(before.codePointCount(0, before.length())) + "^";
    }

    public SyntaxException syntaxError(String message, int offset) {
        return new SyntaxException(pointAt(message, offset));
    }
}
