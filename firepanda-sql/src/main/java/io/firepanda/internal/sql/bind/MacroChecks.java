package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in a new macro that no call could mend. */
record MacroChecks(Catalog catalog, PlanBuilder builder) {
    void check(Definition.Macro macro) {
        Set<List<Optional<DataType>>> signatures = new HashSet<>();
        for (SqlMacro.Overload overload : macro.overloads()) {
            if (!signatures.add(Lists.map(overload.parameters(), parameter -> Optional.ofNullable(parameter.type())))) {
                throw new BindingException("Two forms of the macro take the same arguments");
            }
            Map<String, Unbound> standIns = standIns(overload.parameters());
            if (!macro.isTable()) {
                checkNames(overload, standIns);
            }
        }
    }

    /** A NULL for each parameter. */
    private Map<String, Unbound> standIns(List<SqlMacro.Parameter> parameters) {
        Map<String, Unbound> standIns = new HashMap<>();
        boolean followsDefault = false;
        for (SqlMacro.Parameter parameter : parameters) {
            String name = Identifiers.quote(parameter.name());
            if (standIns.put(Identifiers.fold(parameter.name()), RowExpressions.NULL) != null) {
                throw new BindingException("The macro has the parameter " + name + " twice");
            } else if (parameter.fallback() == null && followsDefault) {
                throw new BindingException(
                        "The parameter " + name + " follows one with a default, and so needs one too");
            } else if (parameter.fallback() != null) {
                followsDefault = true;
                DataType type = builder.evaluate(parameter.fallback()).type();
                if (parameter.type() != null
                        && Coercion.implicitCost(Argument.of(type), parameter.type()) == Coercion.NONE) {
                    throw new BindingException(
                            "The default of " + name + " is of type " + type + ", and not " + parameter.type());
                }
            }
        }
        return standIns;
    }

    /**
     * With NULLs for arguments any other error may be the NULLs' fault, so only a name that stands for nothing counts.
     */
    private void checkNames(SqlMacro.Overload overload, Map<String, Unbound> standIns) {
        Unbound body = catalog.parseExpression(overload.body(), standIns);
        BindingException error = errorOf(body);
        if (error != null && builder.blamed(error).stream().limit(1).anyMatch(this::isUnknown)) {
            throw error;
        }
        for (String name : error == null && body.anyMatch(Unbound::isSubquery) ? standIns.keySet() : Set.<String>of()) {
            Map<String, Unbound> others = new HashMap<>(standIns);
            others.remove(name);
            Unbound open = catalog.parseExpression(overload.body(), others);
            if (!open.equals(body) && errorOf(open) == null) {
                throw new BindingException("The parameter " + Identifiers.quote(name)
                        + " has the name of a column that the macro's subquery reads");
            }
        }
    }

    private boolean isUnknown(Object blamed) {
        return blamed instanceof Unbound.Name
                || blamed instanceof Relation.Named
                || (blamed instanceof Unbound.Call call
                        && !FunctionRegistry.isReserved(call.function())
                        && catalog.function(call.function()) == null
                        && catalog.macro(List.of(call.function()), false) == null);
    }

    private @Nullable BindingException errorOf(Unbound body) {
        try {
            builder.build(Select.of(List.of(body), null));
            return null;
        } catch (BindingException error) {
            return error;
        } catch (DataException raisedForNull) {
            return new BindingException("The body raises for NULL", raisedForNull);
        }
    }
}
