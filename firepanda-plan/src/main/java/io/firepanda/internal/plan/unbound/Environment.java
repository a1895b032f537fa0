package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What resolving a query needs from the session that runs it. Names match in any letter case. */
public interface Environment {
    /** The table or registered frame of this name, if there is one. */
    Source.@Nullable Stored table(String name);

    /** The query of the view of this name, if there is one. */
    @Nullable
    Relation view(String name);

    /** The names of all tables and views, to suggest when one is misspelt. */
    Collection<String> names();

    /** The host's function of this folded name, if there is one. */
    default @Nullable JavaScalar function(String name) {
        return null;
    }

    /** The host's table function of this folded name, if there is one. */
    default @Nullable HostTableFunction tableFunction(String name) {
        return null;
    }

    /** The type that CREATE TYPE gave this name, if any. */
    default @Nullable DataType type(String name) {
        return null;
    }

    /** The type that a text such as {@code DECIMAL(9,2)[]} names; null if it names none. */
    default @Nullable DataType parseType(String text) {
        return TypeDescriptor.simpleType(text);
    }

    /** Finds the files and their schema. */
    FileSource open(FileReference files);

    /** The rows of a plan that is not yet lowered. It finds the values of a PIVOT. */
    List<List<Value>> run(LogicalPlan plan);

    ConstantEvaluator evaluator();
}
