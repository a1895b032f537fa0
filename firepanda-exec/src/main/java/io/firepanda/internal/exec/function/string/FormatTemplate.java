package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the two template syntaxes, C's {@code %5.2f} and Python's <code>{:5.2f}</code>, and fills in a row's arguments. */
final class FormatTemplate {
    private static final int MAX_DIGITS = 9;
    private static final Pattern NO_SEPARATOR = Pattern.compile("[^,'_]");

    private final Row row;
    private final TextCursor text;
    /** The plain text since the last field. */
    private final StringBuilder out = new StringBuilder();

    private int nextArgument;
    private boolean hasNumberedField;
    private final List<Field> fields = new ArrayList<>();
    /** Whether a width or a precision came from the row, so that the template must be read again for the next. */
    private boolean readsRow;

    /** The text before a field, and the argument that it prints. {@code narrowing} is for integers. */
    private record Field(
            String before, FieldFormat format, int position, UnaryOperator<BigInteger> narrowing, boolean keepsLongs) {}

    private FormatTemplate(Row row) {
        this.row = row;
        text = new TextCursor().reset(row.data(0), row.start(0), row.length(0));
    }

    /** A constant template is read once, with the first row. */
    static ScalarKernel kernel(KernelCall call, Function<Row, FormatTemplate> reader) {
        @Nullable FormatTemplate[] last = new FormatTemplate[1];
        return Row.kernel(row -> {
            FormatTemplate known = last[0];
            FormatTemplate template =
                    known == null || known.readsRow || call.constant(0) == null ? reader.apply(row) : known;
            last[0] = template;
            row.writeBytes(bytes -> template.print(row, bytes));
        });
    }

    private void print(Row values, ByteBuilder bytes) {
        for (Field field : fields) {
            bytes.append(field.before);
            if (!field.keepsLongs || !field.format.tryAppend(values.argument(field.position), values.index(), bytes)) {
                Object value = value(values, field.position);
                bytes.append(field.format.apply(
                        value instanceof BigInteger integer ? field.narrowing.apply(integer) : value));
            }
        }
        if (out.length() > 0) {
            bytes.append(out.toString());
        }
    }

    private void addField(FieldFormat format, long number, UnaryOperator<BigInteger> narrowing, boolean keepsLongs) {
        fields.add(new Field(out.toString(), format, (int) number + 1, narrowing, keepsLongs));
        out.setLength(0);
    }

    static FormatTemplate printf(Row row) {
        FormatTemplate template = new FormatTemplate(row);
        while (template.copyUpTo("%")) {
            template.percentField();
        }
        return template;
    }

    static FormatTemplate braces(Row row) {
        FormatTemplate template = new FormatTemplate(row);
        while (template.copyUpTo("{}")) {
            template.braceField();
        }
        return template;
    }

    /** Copies plain text, in which a doubled marker stands for itself, and stops at a single marker. */
    private boolean copyUpTo(String markers) {
        while (true) {
            out.append(text.takeWhile(letter -> markers.indexOf(letter) < 0));
            if (text.atEnd()) {
                return false;
            }
            int marker = text.next();
            if (!text.take(marker)) {
                text.moveTo(text.position() - 1);
                return true;
            }
            out.append((char) marker);
        }
    }

    private void percentField() {
        text.next();
        int start = text.position();
        long position = text.number(MAX_DIGITS);
        if (position < 0 || !text.take('$')) {
            text.moveTo(start);
            position = -1;
        }
        FieldFormat format = new FieldFormat();
        String flags = text.takeWhile(letter -> "-+ #0,'_".indexOf(letter) >= 0);
        format.sign = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        format.isAlternate = flags.contains("#");
        format.separator = flags.isEmpty() ? "" : NO_SEPARATOR.matcher(flags).replaceAll("");
        long width = text.take('*') ? starArgument() : Math.max(0, text.number(MAX_DIGITS));
        format.width = SizeLimits.bytes(Math.abs((double) width));
        boolean hasPoint = text.take('.');
        format.precision = !hasPoint ? -1 : SizeLimits.bytes(text.take('*') ? starArgument() : text.number(MAX_DIGITS));
        String size = text.takeWhile(letter -> "hljztL".indexOf(letter) >= 0);
        format.type = (char) text.next();
        long number = position < 0 ? nextArgument++ : position - 1;
        Object value = argument(number);
        boolean padsWithZeros = flags.contains("0") && !(value instanceof String);
        format.align = padsWithZeros ? '=' : flags.contains("-") || width < 0 ? '<' : '>';
        format.fill = padsWithZeros ? "0" : " ";
        if (hasPoint && format.precision < 0) {
            // A point without digits separates the thousands of an integer.
            format.separator = value instanceof BigInteger ? "." : format.separator;
            format.precision = value instanceof BigInteger ? -1 : 0;
        }
        if (padsWithZeros && value instanceof BigInteger) {
            format.precision = -1;
        }
        DataType given = row.argument((int) number + 1).type();
        addField(format, number, integer -> asInC(integer, given, size, format.type), !size.startsWith("h"));
    }

    /**
     * Narrows an integer as its size letters say, and reads it as unsigned where its type letter or its own type does.
     */
    private static BigInteger asInC(BigInteger value, DataType given, String size, char type) {
        boolean isHuge = given.equals(DataType.HUGEINT);
        boolean isSigned = (type == 'd' || type == 'i')
                && !(given.isInteger() && TypeDescriptor.of(given).range().min().signum() == 0);
        int bits = switch (size) {
            case "hh" -> Byte.SIZE;
            case "h" -> Short.SIZE;
            case "", "L" -> isHuge ? 2 * Long.SIZE : Long.SIZE;
            default -> isHuge && !isSigned ? 2 * Long.SIZE : Long.SIZE;
        };
        if (value.bitLength() < bits && (isSigned || value.signum() >= 0)) {
            return value;
        }
        BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
        BigInteger unsigned = value.mod(modulus);
        return isSigned && unsigned.testBit(bits - 1) ? unsigned.subtract(modulus) : unsigned;
    }

    private void braceField() {
        if (text.next() != '{') {
            throw malformed();
        }
        hasNumberedField |= text.atDigit();
        long position = text.atDigit() ? text.number(MAX_DIGITS) : nextArgument++;
        FieldFormat format = new FieldFormat();
        if (text.take(':')) {
            alignment(format);
            format.sign = text.take('+') ? "+" : text.take(' ') ? " " : "";
            text.take('-');
            format.separator = separator();
            format.isAlternate = text.take('#');
            if (text.take('0')) {
                format.align = '=';
                format.fill = "0";
            }
            format.width = SizeLimits.bytes(Math.max(0, braceNumber()));
            format.separator = format.separator.isEmpty() ? separator() : format.separator;
            if (text.take('.')) {
                format.precision = SizeLimits.bytes(braceNumber());
                if (format.precision < 0) {
                    throw malformed();
                }
            }
            format.type = text.peek() == '}' ? FieldFormat.NONE : (char) text.next();
        }
        Object value = argument(position);
        boolean fitsValue = value instanceof String
                ? format.sign.isEmpty() && format.align != '=' && !format.isAlternate
                : value instanceof Double || format.precision < 0;
        if (!text.take('}') || !fitsValue || (hasNumberedField && nextArgument > 0)) {
            throw malformed();
        }
        addField(format, position, UnaryOperator.identity(), true);
    }

    private void alignment(FieldFormat format) {
        int start = text.position();
        int afterFill = Utf8.forward(row.data(0), start, row.end(0), 1);
        text.moveTo(afterFill);
        if (row.data(0)[afterFill - 1] != '}' && "<>^=".indexOf(text.peek()) >= 0) {
            format.fill = new String(row.data(0), start, afterFill - start, StandardCharsets.UTF_8);
        } else {
            text.moveTo(start);
        }
        if ("<>^=".indexOf(text.peek()) >= 0) {
            format.align = (char) text.next();
        }
    }

    private String separator() {
        return text.take('t') || ",_'".indexOf(text.peek()) >= 0 ? String.valueOf((char) text.next()) : "";
    }

    private long braceNumber() {
        return text.take("{}") ? starArgument() : text.number(MAX_DIGITS);
    }

    private long starArgument() {
        readsRow = true;
        if (argument(nextArgument++) instanceof BigInteger number && number.bitLength() < Integer.SIZE) {
            return number.longValue();
        }
        throw new DataException("The width or precision in '" + row.getString(0) + "' must be an integer");
    }

    private Object argument(long number) {
        if (number < 0 || number >= row.argumentCount() - 1) {
            throw new DataException("The template '" + row.getString(0) + "' needs more arguments");
        }
        return value(row, (int) number + 1);
    }

    private static Object value(Row row, int position) {
        return switch (row.argument(position).type().kind()) {
            case BOOLEAN -> row.getLong(position) != 0;
            case DOUBLE -> row.getDouble(position);
            case VARCHAR -> row.getString(position);
            default -> row.getExact(position);
        };
    }

    private DataException malformed() {
        return new DataException(
                "The template '" + row.getString(0) + "' has a field that is malformed or does not suit its argument");
    }
}
