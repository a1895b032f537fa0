package io.firepanda.jdbc;

import io.firepanda.types.DataType;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares generated patterns of {@code strftime}, {@code strptime}, {@code format} and {@code printf} with DuckDB. */
class PatternDifferentialTest {
    private static final String DATE_FIELDS = "a;A;w;u;d;-d;b;h;B;m;-m;y;-y;Y;Y;Y;G;j;-j;U;W;V;x";
    private static final String TIME_FIELDS = "H;-H;I;-I;p;M;-M;S;-S;f;g;z;X;T;c;%";
    private static final String SEPARATORS = " ; ; ;-;/;;:;, ;  ;T;é";

    /** DuckDB heeds only %w beside %U and %W, and only %u beside %G and %V. */
    private static final String WEEKDAY_THAT_DUCKDB_DROPS = "(?=.*%[UW])(?=.*%[aAu]).*|(?=.*%[GV])(?=.*%[aAw]).*";

    /** Where DuckDB departs from C and Python, and we do not. */
    private static final String FORMATTING_ACCIDENTS = "(format|printf).*("
            + String.join(
                    "|",
                    // It takes a separator of thousands to mean a decimal integer, whatever the letter.
                    "([%$:<>^=#0+ -][,_]|''|t[. ,])[^,]*([xXobBcsn]|%}|[eEfFgG][}|%]*', '[^']*'::\\w*INT|\\.[0-9]+[^,]*, '[^']*'::\\w*INT)",
                    "%[0-9$]*[,_][0-9]*%",
                    // It takes a BOOLEAN with a separator or leading zeros for a number.
                    "[:%][^}]*[0,_.' ][^,]*', '(true|false)'",
                    // It has its own rules for the general notation with no digits, or with #.
                    "\\.0?[hlz]*[gGn}]",
                    "#[^,]*[gGn}]",
                    "#[^}]*}",
                    "#[^,]*\\.0?[hlz]*[eEfF]",
                    "#[^,]*[bBxX][^,]*, '0'",
                    // It pads infinity and NaN as text, and prints other digits past the 17th of a huge number.
                    "'-?(inf|nan)'::[FD]",
                    "[fF].*e308",
                    // Of two signs it takes the last.
                    "\\+ ")
            + ").*";

    private final RandomValues random = new RandomValues();

    private static void run(Supplier<String> expressions) throws SQLException {
        try (Differential both =
                new Differential("Invalid type specifier \"[ius]\"", "requires (numeric|signed) argument")) {
            for (int count = Differential.cases(800); count > 0; count--) {
                String expression = Stream.generate(expressions)
                        .filter(drawn -> drawn != null && !drawn.matches(FORMATTING_ACCIDENTS))
                        .findFirst()
                        .orElseThrow();
                both.compareValue(expression);
            }
        }
    }

    private static String quote(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    private String timeField() {
        return random.pick(random.oneIn(3) ? TIME_FIELDS : DATE_FIELDS);
    }

    @Test
    void strftime() throws SQLException {
        run(() -> {
            String pattern = Stream.generate(() -> random.pick(SEPARATORS) + "%"
                            + (random.oneIn(20) ? random.pick("Z;Z;e;-Y;-f;D;") : timeField()))
                    .limit(1 + random.below(4))
                    .collect(Collectors.joining());
            DataType type = random.pick(List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ));
            String value = switch (random.below(3)) {
                case 0 -> random.edge(type);
                case 1 -> random.ordinary(type);
                default -> random.pick("0044-03-15 (BC);0001-12-31 (BC);0999-01-01;12345-06-07;2020-12-31;2018-12-31");
            };
            return "strftime(" + quote(value) + "::" + type + ", " + quote(pattern) + ")";
        });
    }

    @Test
    void strptime() throws SQLException {
        run(() -> {
            StringBuilder pattern = new StringBuilder();
            StringBuilder text = new StringBuilder(random.pick(";;;; "));
            for (int fields = 1 + random.below(4); fields > 0; fields--) {
                String field = timeField();
                String separator = field.equals("z") && fields > 1
                        ? " "
                        : fields > 1 ? random.pick(SEPARATORS) : random.pick(";;;;;;;/");
                pattern.append('%').append(field).append(separator);
                text.append(textOf(random.oneIn(40) ? timeField() : field))
                        .append(random.oneIn(20) ? random.pick(SEPARATORS) : separator);
            }
            return pattern.toString().matches(WEEKDAY_THAT_DUCKDB_DROPS)
                    ? null
                    : random.pick("try_;try_;") + "strptime(" + quote(text) + ", " + quote(pattern) + ")";
        });
    }

    private String textOf(String field) {
        return random.pick(
                switch (field.charAt(field.length() - 1)) {
                    case 'a' -> "Mon;sun;THU;Sat";
                    case 'A' -> "Monday;sunday;FRIDAY";
                    case 'b', 'h' -> "Jan;feb;DEC";
                    case 'B' -> "January;february;May";
                    case 'w', 'u' -> "0;1;3;6;7";
                    case 'd' -> "1;07;15;29;31";
                    case 'm', 'I' -> "1;02;7;11;12;12;0";
                    case 'y' -> "0;24;68;69;99";
                    case 'Y', 'G' -> "2024;2023;2021;2018;1900;0001;99;0";
                    case 'j' -> "1;060;75;365;366";
                    case 'U', 'W', 'V' -> "0;1;01;10;52;53";
                    case 'H' -> "0;09;12;13;23;24";
                    case 'M', 'S' -> "0;05;30;59;59;60";
                    case 'p' -> "AM;PM;pm";
                    case 'f', 'g' -> "0;5;012;999;123456";
                    case 'z' -> "+00;-05;+0530;-03:30;+01:02:03;+2";

                    case 'x' -> "2024-02-29;2023-2-3";
                    case 'X', 'T' -> "00:00:00;13:4:5";
                    case 'c' -> "2024-02-29 23:59:59";
                    default -> "%";
                });
    }

    @Test
    void format() throws SQLException {
        run(() -> {
            int kind = random.below(4);
            String field = random.pick(";;;0") + ":" + rarely("<;>;^;*<;0>;x^;=;_=") + rarely("+;-; ;,;_;';t.;t ;t,")
                    + rarely("#") + rarely("0") + random.pick(";;1;8;14") + precision(kind) + letter(kind);
            return "format(" + quote(rarely("a;{{;}}") + "{" + field + "}" + rarely("|;%")) + ", " + value(kind) + ")";
        });
    }

    @Test
    void printf() throws SQLException {
        run(() -> {
            int kind = random.below(4);
            String letter = letter(kind);
            String field = rarely("1$")
                    + rarely("-;+; ;#;0")
                    + rarely("-;+; ;#;0;,;_;'")
                    + random.pick(";;1;8;14")
                    + precision(kind)
                    + (random.oneIn(8) ? random.pick("h;hh;l;ll;z") : "")
                    + (letter.isEmpty() ? "s" : letter);
            return "printf(" + quote(rarely("a;%%;{}") + "%" + field + rarely("|")) + ", " + value(kind) + ")";
        });
    }

    private String rarely(String choices) {
        return random.oneIn(4) ? random.pick(choices) : "";
    }

    /** The kinds of argument are 0 for integers, 1 and 2 for fractions, and 3 for all others. */
    private String precision(int kind) {
        return kind == 0 && !random.oneIn(4) ? "" : random.pick(";;;.0;.1;.2;.5;.17;.");
    }

    private String letter(int kind) {
        return random.pick(
                switch (random.oneIn(12) ? random.below(4) : kind) {
                    case 0 -> ";d;d;d;x;X;o;b;B;i;u;n";
                    case 1, 2 -> ";f;f;f;F;e;E;g;G;n;%";
                    default -> ";s";
                });
    }

    private String value(int kind) {
        DataType type = random.pick(RandomValues.TYPES.stream()
                .filter(each -> kind == 0
                        ? each.isInteger()
                        : kind == 3 ? !each.isNumeric() : each.isNumeric() && !each.isInteger())
                .toList());
        return kind == 2
                ? random.pick("1234.5;-9876543.21;0.000012345;100;1e15;1e16;999.9996;0.5") + "::DOUBLE"
                : quote(random.edge(type)) + "::" + type;
    }
}
