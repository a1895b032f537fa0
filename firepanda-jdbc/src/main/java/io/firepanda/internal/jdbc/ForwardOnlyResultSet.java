package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.vector.Batch;
import java.io.InputStream;
import java.net.URL;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import org.jspecify.annotations.Nullable;

/** Refuses scrolling, and the getters for types that no column has. */
abstract class ForwardOnlyResultSet extends ReadOnlyResultSet {

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {
        // There is nothing for this to change.
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchSize(int value) {
        // There is nothing for this to change.
    }

    @Override
    public int getFetchSize() {
        return Batch.MODEST_ROWS;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    @Deprecated
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    @Deprecated
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("getCursorName");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw SqlErrors.unsupported("beforeFirst");
    }

    @Override
    public void afterLast() throws SQLException {
        throw SqlErrors.unsupported("afterLast");
    }

    @Override
    public boolean first() throws SQLException {
        throw SqlErrors.unsupported("first");
    }

    @Override
    public boolean last() throws SQLException {
        throw SqlErrors.unsupported("last");
    }

    @Override
    public boolean absolute(int value) throws SQLException {
        throw SqlErrors.unsupported("absolute");
    }

    @Override
    public boolean relative(int value) throws SQLException {
        throw SqlErrors.unsupported("relative");
    }

    @Override
    public boolean previous() throws SQLException {
        throw SqlErrors.unsupported("previous");
    }

    @Override
    public boolean rowUpdated() throws SQLException {
        throw SqlErrors.unsupported("rowUpdated");
    }

    @Override
    public boolean rowInserted() throws SQLException {
        throw SqlErrors.unsupported("rowInserted");
    }

    @Override
    public boolean rowDeleted() throws SQLException {
        throw SqlErrors.unsupported("rowDeleted");
    }

    @Override
    public void insertRow() throws SQLException {
        throw SqlErrors.unsupported("insertRow");
    }

    @Override
    public void deleteRow() throws SQLException {
        throw SqlErrors.unsupported("deleteRow");
    }

    @Override
    public void refreshRow() throws SQLException {
        throw SqlErrors.unsupported("refreshRow");
    }

    @Override
    public void cancelRowUpdates() throws SQLException {
        throw SqlErrors.unsupported("cancelRowUpdates");
    }

    @Override
    public void moveToInsertRow() throws SQLException {
        throw SqlErrors.unsupported("moveToInsertRow");
    }

    @Override
    public void moveToCurrentRow() throws SQLException {
        throw SqlErrors.unsupported("moveToCurrentRow");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public URL getURL(int column) throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public URL getURL(String label) throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("getRowId");
    }

    @Override
    public RowId getRowId(String label) throws SQLException {
        throw SqlErrors.unsupported("getRowId");
    }

    @Override
    public NClob getNClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public NClob getNClob(String label) throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public SQLXML getSQLXML(int column) throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }

    @Override
    public SQLXML getSQLXML(String label) throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw SqlErrors.unsupported("Fetching other than forward");
        }
    }
}
