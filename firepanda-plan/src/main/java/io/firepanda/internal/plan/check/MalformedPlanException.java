package io.firepanda.internal.plan.check;

import io.firepanda.errors.SyntaxException;

/** A plan that breaks a rule of its form. Unless the plan came from outside, that is a fault of the engine. */
public final class MalformedPlanException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    MalformedPlanException(String problem) {
        super(problem);
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedPlanException(problem);
        }
    }

    /** The error for the user, where the plan was read from JSON. */
    public SyntaxException ofJson() {
        return new SyntaxException("The JSON is not a valid plan. " + getMessage(), this);
    }
}
