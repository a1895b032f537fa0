package io.firepanda.internal.sql.lex;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes of an {@code E'...'} string. Octal and hexadecimal ones stand for bytes of UTF-8. */
final class Escapes {
    private static final Pattern ESCAPE =
            Pattern.compile("''|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|(.))", Pattern.DOTALL);

    private Escapes() {}

    /** The text that a string's content stands for, if that is valid. */
    static Optional<String> decode(String content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Matcher escape = ESCAPE.matcher(content);
        int copied = 0;
        for (; escape.find(); copied = escape.end()) {
            bytes.writeBytes(utf8(content.substring(copied, escape.start())));
            if (escape.group(1) != null) {
                bytes.write(Integer.parseInt(escape.group(1), 8));
            } else if (escape.group(2) != null) {
                bytes.write(Integer.parseInt(escape.group(2), 16));
            } else if (escape.group(3) != null) {
                bytes.writeBytes(utf8(Character.toString(Integer.parseInt(escape.group(3), 16))));
            } else {
                bytes.writeBytes(utf8(escape.group(4) == null ? "'" : control(escape.group(4))));
            }
        }
        bytes.writeBytes(utf8(content.substring(copied)));
        try {
            return Optional.of(StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private static String control(String letter) {
        int index = "bfnrt".indexOf(letter);
        return index < 0 ? letter : "\b\f\n\r\t".substring(index, index + 1);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
