package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.DataType;
import java.math.BigInteger;

/** Types numeric literals: the narrowest of INTEGER, BIGINT and HUGEINT, a DECIMAL of the digits written, or DOUBLE. */
final class Numbers {
    private Numbers() {}

    static Unbound literal(Tokens tokens, Token token, boolean negative) {
        String text = token.text();
        String signed = negative ? "-" + text : text;
        int point = text.indexOf('.');
        if (text.indexOf('e') >= 0
                || text.indexOf('E') >= 0
                || (point >= 0 && text.length() - 1 > DataType.MAX_PRECISION)) {
            return new Unbound.Literal(new Value(DataType.DOUBLE, Double.parseDouble(signed)));
        } else if (point >= 0) {
            DataType type = DataType.decimal(text.length() - 1, text.length() - 1 - point);
            return new Unbound.Literal(Value.exact(type, new BigInteger(signed.replace(".", ""))));
        }
        // Converting takes time in the square of the digits, so one that cannot fit is not converted.
        boolean isTooLong = text.chars().dropWhile(digit -> digit == '0').count() > DataType.MAX_PRECISION + 1;
        BigInteger value = isTooLong ? null : new BigInteger(signed);
        if (value == null || value.bitLength() >= 2 * Long.SIZE) {
            throw tokens.unsupported("An integer outside the range of HUGEINT", token);
        }
        return new Unbound.Literal(integer(value));
    }

    /** The negation of an expression, which for an integer literal is again a literal. */
    static Unbound negate(Unbound operand) {
        if (operand instanceof Unbound.Literal literal && literal.value().type().isInteger()) {
            BigInteger negated = literal.value().unscaled().negate();
            if (negated.bitLength() < 2 * Long.SIZE) {
                return new Unbound.Literal(integer(negated));
            }
        }
        return Unbound.call("-", operand);
    }

    private static Value integer(BigInteger value) {
        int bits = value.bitLength();
        return Value.exact(
                bits < Integer.SIZE ? DataType.INTEGER : bits < Long.SIZE ? DataType.BIGINT : DataType.HUGEINT, value);
    }
}
