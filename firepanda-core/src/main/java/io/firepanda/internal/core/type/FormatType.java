package io.firepanda.internal.core.type;

import java.util.concurrent.TimeUnit;

/** What a type is written as in Arrow and in Parquet, in terms that both formats have and that several types may share. */
public sealed interface FormatType {
    /** One format's translation. A new record does not compile until every format has a method for it. */
    interface Visitor<R> {
        R nothing();

        R bool();

        R integer(Int type);

        R floatingPoint(FloatingPoint type);

        R decimal(Decimal type);

        R bytes(Bytes type);

        R date();

        R time();

        R timestamp(Timestamp type);

        R interval();

        R list();

        R struct();

        R uuid();

        R json();

        R map();

        R array();
    }

    <R> R accept(Visitor<R> visitor);

    /** A column that holds only NULL. */
    record Null() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.nothing();
        }
    }

    record Bool() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.bool();
        }
    }

    record Int(int bits, boolean isSigned) implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.integer(this);
        }
    }

    record FloatingPoint(int bits) implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.floatingPoint(this);
        }
    }

    record Decimal(int precision, int scale) implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.decimal(this);
        }
    }

    /** Any number of bytes, which are UTF-8 if they are text. */
    record Bytes(boolean isText) implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.bytes(this);
        }
    }

    /** Days since 1970. */
    record Date() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.date();
        }
    }

    /** Microseconds since midnight. */
    record Time() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.time();
        }
    }

    /** Units since 1970. */
    record Timestamp(boolean isAdjustedToUtc, TimeUnit unit) implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.timestamp(this);
        }
    }

    /** Months, days and a time. */
    record Interval() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.interval();
        }
    }

    record List() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.list();
        }
    }

    record Struct() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.struct();
        }
    }

    /** Sixteen bytes, the most significant first. */
    record Uuid() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.uuid();
        }
    }

    record Json() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.json();
        }
    }

    record Map() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.map();
        }
    }

    /** A list of a fixed length. */
    record Array() implements FormatType {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.array();
        }
    }
}
