package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.check.MalformedPlanException;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.guard.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The JSON form of a plan: its canonical form, and no data. */
public final class PlanJson {
    static final String FORMAT = "firepanda-plan";
    static final int VERSION = 1;

    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(Limits.MAX_TOKENS)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private PlanJson() {}

    /** Finds the data of a plan that is being loaded. Each method throws its own typed error if there is none. */
    public interface Sources {
        /** The frame that is registered under a name. */
        TableSource named(String name);

        /** As {@link #named}, with the ids of its rows as a last column. */
        default TableSource numbered(String name) {
            return named(name);
        }

        TableSource files(FileReference reference);

        /** The frame that the caller gives for a slot. Slots are counted from 0, as {@link #slots} lists them. */
        TableSource slot(int index);
    }

    /** A loaded plan. An optimized one may rest on the statistics of other data, and must not be run. */
    public record Document(LogicalPlan plan, boolean optimized) {}

    /** The JSON text, with one source or node a line. Equal plans with the same labels and names give the same text. */
    public static String write(LogicalPlan plan, boolean optimized) {
        return Limits.typingJvmErrors(() -> plan.arena().walk(() -> text(plan, optimized)));
    }

    private static String text(LogicalPlan plan, boolean optimized) {
        StringJoiner members = new StringJoiner(",\n", "{\n", "\n}\n");
        JsonNode document = new NodeWriter(CanonicalForm.renumber(plan)).document(optimized);
        requireReadable(document);
        for (Map.Entry<String, JsonNode> member : document.properties()) {
            JsonNode value = member.getValue();
            members.add("  \"" + member.getKey() + "\": " + (value.path(0).isObject() ? lines(value) : value));
        }
        return members.toString();
    }

    /** Refuses what {@link #read} would, so that no one stores a plan that cannot be loaded. */
    private static void requireReadable(JsonNode document) {
        StreamReadConstraints limits = MAPPER.getFactory().streamReadConstraints();
        try (JsonParser tokens = document.traverse()) {
            long count = 0;
            int depth = 0;
            for (JsonToken token = tokens.nextToken(); token != null; token = tokens.nextToken()) {
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                limits.validateNestingDepth(depth);
                limits.validateTokenCount(++count);
            }
        } catch (StreamConstraintsException problem) {
            throw tooLarge(problem);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    private static LimitExceededException tooLarge(StreamConstraintsException problem) {
        return new LimitExceededException("The plan's JSON is too large: " + problem.getOriginalMessage(), problem);
    }

    private static String lines(JsonNode array) {
        StringJoiner lines = new StringJoiner(",\n    ", "[\n    ", "\n  ]");
        array.forEach(element -> lines.add(element.toString()));
        return lines.toString();
    }

    /** The frames without a name that a plan reads, in the order of their slots. */
    public static List<TableSource> slots(LogicalPlan plan) {
        return plan.arena().walk(() -> {
            NodeWriter writer = new NodeWriter(CanonicalForm.renumber(plan));
            writer.document(false);
            return writer.slots();
        });
    }

    /**
     * Loads a plan and checks its form. Its calls are checked when a query is built on it, as those of SQL are.
     *
     * @throws SyntaxException if the text is not JSON, or not a well-formed plan
     * @throws UnsupportedFeatureException if it is of another version of the format
     * @throws BindingException if a source's columns are not those that the plan was made for
     */
    public static Document read(String json, Sources sources) {
        Element document = new Element(parse(json), "$");
        if (!document.has("format") || !document.get("format").text().equals(FORMAT)) {
            throw document.problem("\"format\" is not \"" + FORMAT + "\"");
        }
        int version = document.get("version").integer();
        if (version != VERSION) {
            throw new UnsupportedFeatureException("Version " + version
                    + " of the plan format is not supported: this release reads version " + VERSION);
        }
        LogicalPlan plan = new NodeReader(document, sources).plan();
        return new Document(
                plan.arena().walk(() -> validated(plan)),
                document.get("optimized").bool());
    }

    private static LogicalPlan validated(LogicalPlan plan) {
        try {
            PlanValidator.check(plan);

        } catch (MalformedPlanException problem) {
            throw problem.ofJson();
        }
        return plan;
    }

    static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (StreamConstraintsException problem) {
            throw tooLarge(problem);
        } catch (JsonProcessingException problem) {
            throw new SyntaxException("The plan is not valid JSON: " + problem.getOriginalMessage(), problem);
        }
    }
}
