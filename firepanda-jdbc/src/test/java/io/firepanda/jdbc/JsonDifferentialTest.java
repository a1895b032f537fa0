package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.types.DataType;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Calls the JSON functions on random documents and paths, sound and damaged, and casts damaged text to the types
 * that have a syntax of their own.
 */
class JsonDifferentialTest {
    private static final String SCALARS =
            "null;true;false;0;-0;7;-12;1.50;2.5;1e2;1E-7;0.1;12345678901234567890;123456789012345678901234;1e400;NaN;\"\";\"a\";\"42\";\"2024-02-29\";\"é\\n\";\"\\u00e9\\ud83d\\ude00\\/\"";
    private static final String KEYS = "a;a;b;c;d e;\\u0061;0;é";
    private static final String STEPS = ".a;.a;.b;.c;.\"d e\";.0;[0];[0];[1];[-1];[#-2];[#];.*;[*];..a;..*";
    private static final String TYPES =
            "INTEGER;UTINYINT;DOUBLE;DECIMAL(6,1);BOOLEAN;DATE;VARCHAR[];INTEGER[];INTEGER[2];STRUCT(a INTEGER);STRUCT(a VARCHAR, b JSON);MAP(VARCHAR, JSON)";

    private final RandomValues random = new RandomValues();

    @Test
    void functionsAgreeWithDuckDb() throws SQLException {
        try (Differential both = new Differential()) {
            for (int count = Differential.cases(800); count > 0; count--) {
                String call = call(quoted(damaged(document(3), 8)));
                // DuckDB keeps these numbers as text, and then neither indents them nor tests them for zero.
                if (!call.matches("(json_pretty|(?=.*BOOLEAN)).*(1e40|NaN|\\d{20}).*")) {
                    both.compareValue(call);
                }
            }
        }
    }

    @Test
    void textCastsAgreeWithDuckDb() throws SQLException {
        List<DataType> types =
                RandomValues.TYPES.subList(RandomValues.TYPES.indexOf(DataType.UTINYINT), RandomValues.TYPES.size());
        try (Differential both = new Differential()) {
            for (int count = Differential.cases(400); count > 0; count--) {
                DataType type = random.pick(types);
                String text = damaged(random.edge(type), 2);
                // DuckDB takes a space after a date for the start of a time, and what follows one in a time for a zone.
                if (!text.matches("[-\\d]+ |.*\\d: .*")) {
                    both.compareValue("TRY_CAST(" + quoted(text) + " AS " + type + ")");
                }
            }
        }
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        try (Firepanda fp = Firepanda.open()) {
            assertThat(fp.query("SELECT json_valid(repeat('[', 500) || repeat(']', 500))")
                            .collect()
                            .toList(Boolean.class))
                    .containsExactly(true);
            for (String call : List.of("json_valid(%s)", "%s::JSON", "%s -> '$..a'")) {
                assertThatThrownBy(() -> fp.query("SELECT " + call.formatted("repeat('[', 10000000)"))
                                .collect())
                        .isInstanceOf(LimitExceededException.class)
                        .hasMessageContaining("500 levels");
            }
        }
    }

    private String call(String document) {
        return switch (random.below(8)) {
            case 0 ->
                random.pick(
                                "json;json_valid;json_pretty;json_structure;json_strip_nulls;json_type;json_keys;json_array_length")
                        + "(" + document + ")";
            case 1 -> random.pick("json_contains;json_merge_patch") + "(" + document + ", " + quoted(document(2)) + ")";
            case 2 -> random.pick("CAST;TRY_CAST") + "(" + document + "::JSON AS " + random.pick(TYPES) + ")";
            case 3 ->
                random.pick("from_json;from_json_strict") + "(" + document + ", '\"" + random.pick(TYPES) + "\"')";
            case 4 ->
                "[(j -> " + path() + ")::VARCHAR, ((j -> 'a') ->> " + path()
                        + ")::VARCHAR, j ->> 0, j ->> 'b'] FROM (VALUES (" + document + "), ('1')) t(j) WHERE j <> '1'";
            case 5 ->
                "list(n::VARCHAR ORDER BY id) FROM " + random.pick("json_each;json_tree") + "(" + document + ") n";
            default ->
                random.pick(
                                "json_extract;json_extract_string;json_value;json_exists;json_type;json_keys;json_array_length")
                        + "(" + document + ", " + (random.oneIn(6) ? "[" + path() + ", " + path() + "]" : path()) + ")";
        };
    }

    private String document(int depth) {
        int shape = depth == 0 ? 0 : random.below(depth == 3 ? 8 : 3);
        Stream<String> members = Stream.generate(() ->
                        (shape == 1 ? "" : '"' + random.pick(KEYS) + "\":") + random.pick(";; ") + document(depth - 1))
                .limit(random.below(4));
        return shape == 0
                ? random.pick(SCALARS)
                : members.collect(Collectors.joining(",", shape == 1 ? "[" : "{", shape == 1 ? "]" : "}"));
    }

    private String path() {
        return quoted(
                random.oneIn(5)
                        ? random.pick("a;b;d e;/a;/a/0;/0/a;/b/;")
                        : damaged(
                                Stream.generate(() -> random.pick(STEPS))
                                        .limit(random.below(3))
                                        .collect(Collectors.joining("", "$", "")),
                                10));
    }

    /** One time in so many, a character is dropped, replaced or added. */
    private String damaged(String text, int times) {
        int at = random.below(text.length() + 1);
        return !random.oneIn(times)
                ? text
                : text.substring(0, at)
                        + random.pick(";;,;\";[;];{;};-;.;1;a;=; ")
                        + text.substring(Math.min(text.length(), at + random.below(2)));
    }

    private static String quoted(String text) {
        return "'" + text + "'";
    }
}
