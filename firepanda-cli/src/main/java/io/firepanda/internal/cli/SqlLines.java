package io.firepanda.internal.cli;

import io.firepanda.internal.sql.lex.Lexer;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when an entry is whole, and which word the cursor is in. */
final class SqlLines implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !DotCommand.isOne(line) && Lexer.needsMore(line)) {
            throw new EOFError(-1, -1, "The statement has no semicolon yet");
        }
        int start = cursor;
        while (start > 0
                && (Character.isUnicodeIdentifierPart(line.charAt(start - 1)) || line.charAt(start - 1) == '"')) {
            start--;
        }
        return new Word(line, DotCommand.isOne(line) && start == 1 ? 0 : start, cursor);
    }

    @Override
    public boolean isEscapeChar(char letter) {
        return false;
    }

    /** The part of a name from {@code start} to the cursor. */
    private record Word(String line, int start, int cursor) implements CompletingParsedLine {
        @Override
        public String word() {
            return line.substring(start, cursor);
        }

        @Override
        public int wordCursor() {
            return cursor - start;
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word());
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return wordCursor();
        }

        @Override
        public int rawWordLength() {
            return wordCursor();
        }
    }
}
