package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.vector.Batch;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.util.Map;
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
        return Batch.CAPACITY;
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
    public BigDecimal getBigDecimal(int column, int second) throws SQLException {
        throw SqlErrors.unsupported("getBigDecimal");
    }

    @Override
    public InputStream getAsciiStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getAsciiStream");
    }

    @Override
    @Deprecated
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public InputStream getBinaryStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getBinaryStream");
    }

    @Override
    @Deprecated
    public BigDecimal getBigDecimal(String label, int second) throws SQLException {
        throw SqlErrors.unsupported("getBigDecimal");
    }

    @Override
    public InputStream getAsciiStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getAsciiStream");
    }

    @Override
    @Deprecated
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public InputStream getBinaryStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getBinaryStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("getCursorName");
    }

    @Override
    public Reader getCharacterStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getCharacterStream");
    }

    @Override
    public Reader getCharacterStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getCharacterStream");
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
    public void setFetchDirection(int value) throws SQLException {
        throw SqlErrors.unsupported("setFetchDirection");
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
    public Object getObject(int column, Map<String, Class<?>> typeMap) throws SQLException {
        throw SqlErrors.unsupported("getObject");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(int column) throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public Object getObject(String label, Map<String, Class<?>> typeMap) throws SQLException {
        throw SqlErrors.unsupported("getObject");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(String label) throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(String label) throws SQLException {
        throw SqlErrors.unsupported("getClob");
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
    public Reader getNCharacterStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getNCharacterStream");
    }

    @Override
    public Reader getNCharacterStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getNCharacterStream");
    }
}
